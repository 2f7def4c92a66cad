"""What the server knows of the browser at the other end."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

import panel as pn


@dataclass(frozen=True)
class Client:
    address: str
    is_local: bool  # on the server's own computer, and not through a proxy
    is_connected: Callable[[], bool] = lambda: True

    @classmethod
    def of(
        cls, peer: str, headers: Mapping[str, str], is_connected: Callable[[], bool]
    ) -> "Client":
        """Anyone can write a header, so only a proxy on this computer is believed."""
        lower = {name.lower(): text for name, text in headers.items()}
        passed_on = lower.get("x-forwarded-for") or lower.get("x-real-ip", "")
        if not is_loopback(peer):
            return cls(peer, False, is_connected)
        if passed_on:
            return cls(passed_on.rpartition(",")[2].strip(), False, is_connected)
        return cls(peer, is_loopback_link(f"//{lower.get('host', '')}"), is_connected)

    @classmethod
    def current(cls) -> "Client":
        """The one whose page is being built."""
        context: Any = pn.state.curdoc and pn.state.curdoc.session_context

        def is_connected() -> bool:
            return bool(context.session and context.session.connection_count)

        return cls.of(context.request.remote_ip, context.request.headers, is_connected)


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def is_loopback_link(link: str) -> bool:
    return is_loopback(urlsplit(link).hostname or "")
