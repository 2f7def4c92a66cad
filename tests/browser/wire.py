"""A visitor without a browser: it loads the page and speaks its websocket, as the scripts do."""

import asyncio
import base64
import html
import itertools
import json
import re
from concurrent.futures import ThreadPoolExecutor
from functools import wraps

from bokeh.core.serialization import Serializer
from tornado.httpclient import AsyncHTTPClient, HTTPRequest
from tornado.websocket import websocket_connect

_CHUNK = 768 * 1024
_IDS = itertools.count()


def in_own_loop(test):
    """Runs an async test on a thread of its own, as Playwright keeps a loop on the main one."""

    @wraps(test)
    def run(*arguments, **named):
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, test(*arguments, **named)).result()

    return run


class Visitor:
    """`secrets` stands for the browser's storage, so a second visitor given it is a reload."""

    def __init__(self, secrets=None, records=False):
        self.secrets = dict(secrets or {})
        self.parts, self.commands, self.query = {}, {}, ""
        self.heard = [] if records else None  # all that the server sends
        self._changed = asyncio.Event()
        self._answered = self._count = 0

    async def open(self, address, query="", headers=None, token=None):
        loader = AsyncHTTPClient(max_clients=200)
        page = await loader.fetch(f"{address}?{query}", headers=headers, request_timeout=120)
        token = token or re.search(r'"token":"([^"]+)"', page.body.decode())[1]
        request = HTTPRequest(
            f"ws{address.removeprefix('http')}ws?{query}",
            headers={"Origin": "/".join(address.split("/")[:3]), **(headers or {})},
            connect_timeout=120,
            request_timeout=120,
        )
        self._socket = await websocket_connect(
            request, subprotocols=["bokeh", token], max_message_size=2**30
        )
        self._socket.protocol.set_nodelay(True)  # as browsers do
        await self._read()
        self._write("PULL-DOC-REQ", {})
        self._surface = (await self._read())["doc"]["roots"][0]["id"]
        self._reader = asyncio.ensure_future(self._listen())
        self._event("document_ready")
        greeting = {"query": query, "address": address, "tab": self.secrets, "browser": {}}
        await self.send(greeting=greeting)
        return self

    def close(self):
        self._reader.cancel()
        self._socket.close()

    @property
    def page(self):
        """The HTML on screen."""

        def filled(name):
            inner = re.compile(r'data-part="([^"]+)">')
            return inner.sub(lambda at: at[0] + filled(html.unescape(at[1])), self.parts[name])

        return filled("")

    @property
    def status(self):
        return html.unescape(re.search(r'role="status"[^>]*>([^<]*)', self.page)[1])

    @property
    def room(self):
        return re.search(r"room=(\w+)", self.query)[1]

    @property
    def join_query(self):
        return html.unescape(re.search(r'href="[^"?]*\?(room=[^"]*)"', self.page)[1])

    def action(self, key):
        """The name of the control with this label, or this key."""
        wanted = re.escape(html.escape(key))
        return html.unescape(re.search(f'data-\\w+="([^"/]*/{wanted})"', self.page)[1])

    async def send(self, **message):
        self._count = number = self._count + 1
        data = Serializer().encode({**message, "number": number})
        self._event("data_event", ["model", {"id": self._surface}], ["data", data])
        await self.until(lambda: self._answered >= number)

    async def press(self, key, value=""):
        await self.send(action=self.action(key), value=value)

    async def click_plot(self, *places):
        for place in places:
            await self.press("Clustering plot", {"kind": "click", "path": [place], "handle": -1})

    async def upload(self, key, name, content):
        action = self.action(key)
        for at in range(0, len(content), _CHUNK):
            piece = base64.b64encode(content[at : at + _CHUNK]).decode()
            ends = {"first": at == 0, "last": at + _CHUNK >= len(content)}
            chunk = {"name": name, "size": len(content), "content": piece, **ends}
            await self.send(action=action, chunk=chunk)

    async def until(self, condition, seconds=90):
        async with asyncio.timeout(seconds):
            while not condition():
                self._changed.clear()
                await self._changed.wait()

    async def sees(self, text):
        await self.until(lambda: text in html.unescape(self.page))

    def _write(self, kind, content):
        for frame in ({"msgid": str(next(_IDS)), "msgtype": kind}, {}, content):
            self._socket.write_message(json.dumps(frame))

    def _event(self, name, *entries):
        event = {"type": "event", "name": name, "values": {"type": "map", "entries": entries}}
        sent = {"kind": "MessageSent", "msg_type": "bokeh_event", "msg_data": event}
        self._write("PATCH-DOC", {"events": [sent]})

    async def _frame(self):
        if (frame := await self._socket.read_message()) is None:
            raise ConnectionError("The server closed the connection.")
        return frame

    async def _read(self):
        header, _, content = [await self._frame() for _ in range(3)]
        for _ in range(2 * json.loads(header).get("num_buffers", 0)):
            await self._socket.read_message()
        if self.heard is not None:
            self.heard.append(content)
        return json.loads(content)

    async def _listen(self):
        while True:
            for event in (await self._read()).get("events", ()):
                if event["kind"] == "MessageSent":
                    self._receive(_plain(event["msg_data"]["values"])["data"])

    def _receive(self, message):
        self.parts.update(message["html"])
        for details in message["commands"]:
            self.commands[details["command"]] = details
            if details["command"] == "remember":
                self.secrets[details["name"]] = details["secret"]
            elif details["command"] == "address":
                self.query = details["query"]
        self._answered = message["answers"] or self._answered
        self._changed.set()


def _plain(value):
    if isinstance(value, list):
        return [_plain(each) for each in value]
    if isinstance(value, dict) and value.get("type") == "map":
        return {name: _plain(each) for name, each in value.get("entries", ())}
    return value
