"""Runs Panel's server with our page and a health endpoint."""

import gc
import sys
import webbrowser
from collections.abc import Callable, Mapping
from urllib.parse import quote

import panel as pn
from bokeh.core.templates import get_env
from bokeh.util.token import generate_secret_key
from panel.io.server import get_server
from tornado.web import RequestHandler

from centroid_lab.app.lessons.catalogue import LESSONS
from centroid_lab.app.server.options import Options
from centroid_lab.app.site import build_app
from centroid_lab.app.site.chrome import LOGO
from centroid_lab.app.ui.surface import Surface
from centroid_lab.assets import read_asset

_PING_SECONDS = 20  # keeps proxies from closing a quiet connection, and finds dead ones


class Health(RequestHandler):
    def get(self) -> None:
        self.set_header("Cache-Control", "no-store")
        self.write({"status": "ok"})


def serve(
    options: Options, build: Callable[[Mapping[str, str]], Surface], opened: str = ""
) -> None:
    """Serve until Ctrl+C. `build` makes a visitor's page from the query of their address.

    `opened` is the address to open in a browser, if it is not the home page.
    """
    template = get_env().from_string(read_asset("server/page.html"))
    pn.config.browser_info = False

    def visit() -> Surface:
        document = pn.state.curdoc
        assert document is not None
        document.template = template
        document.template_variables["icon"] = f"data:image/svg+xml,{quote(LOGO)}"
        # The page shows a lost connection itself, and reloads at the same step.
        document.config.update(reconnect_session=False, notify_connection_status=False)
        arguments = pn.state.session_args
        return build({name: sent[-1].decode(errors="replace") for name, sent in arguments.items()})

    server = get_server(
        {"/": visit},
        address=options.address,
        port=options.port,
        prefix=options.prefix,
        websocket_origin=list(options.hosts),
        title="Centroid Lab",
        location=False,
        extra_patterns=[("/health", Health)],
        include_cookies=[],  # or each visitor's cookies are copied into the page's token
        include_headers=["Host", "X-Forwarded-For", "X-Real-Ip"],
        # Those headers travel in the token, so a visitor must not be able to write their own.
        sign_sessions=True,
        secret_key=generate_secret_key().encode(),
        websocket_ping_interval=_PING_SECONDS,
    )
    for lesson in LESSONS:  # so that no visitor waits for imports and thumbnails
        build_app({"lesson": lesson})
    gc.freeze()  # all that is loaded by now stays, and need not be scanned by each collection
    sys.setswitchinterval(0.001)  # a click waits this long for a worker thread to give way
    server.start()
    print(f"Centroid Lab is at {options.url}  (Ctrl+C stops it)", flush=True)
    if options.open_browser:
        server.io_loop.run_in_executor(None, webbrowser.open, opened or options.local_url)
    server.io_loop.start()
