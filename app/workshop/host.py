"""One process's workshop: its rooms, and who may open one."""

import asyncio
from dataclasses import dataclass, field

from centroid_lab.app.workshop.client import Client
from centroid_lab.app.workshop.model.codes import is_key
from centroid_lab.app.workshop.model.room import Room
from centroid_lab.app.workshop.model.rooms import Rooms

_SWEEP_SECONDS = 60


@dataclass
class Workshop:
    rooms: Rooms = field(default_factory=Rooms)
    key: str = field(default="", repr=False)  # with none, only this computer can open rooms
    address: str = ""  # where other devices find the server
    _sweeper: asyncio.Task[None] | None = None

    def lets_host(self, client: Client, offered_key: object) -> bool:
        return client.is_local or bool(self.key and is_key(offered_key, self.key))

    def open_room(self) -> Room:
        room = self.rooms.open()
        if self._sweeper is None or self._sweeper.done():
            self._sweeper = asyncio.ensure_future(self._sweep())
        return room

    async def _sweep(self) -> None:
        """So that a room expires on time even if nobody does anything."""
        while len(self.rooms):
            await asyncio.sleep(_SWEEP_SECONDS)
            self.rooms.expire()
