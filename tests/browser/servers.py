"""Servers on loopback, for tests and benchmarks."""

import shutil
import socket
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

COMMAND = [sys.executable, "-P", "-m", "centroid_lab.app.cli"]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def running(command, port, may_log_errors=False, **options):
    """Run a server until the block ends. A traceback in its output is a failure."""
    with tempfile.TemporaryFile("w+") as log:
        process = subprocess.Popen(command, stdout=log, stderr=log, **options)
        try:
            _wait_for(port, process)
            yield process
        finally:
            process.terminate()
            process.wait(30)
            log.seek(0)
            output = log.read()
            print(output)
        assert may_log_errors or "Traceback" not in output, output


@contextmanager
def app_server(*arguments, port=None, command="serve", **options):
    port = port or free_port()
    where = "--no-browser", "--address", "127.0.0.1", "--port", str(port)
    with running([*COMMAND, command, *where, *arguments], port, **options):
        yield f"http://127.0.0.1:{port}/"


@contextmanager
def folder_server(folder):
    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@contextmanager
def export_server():
    """An exported folder, below a sub-path of a static host."""
    with tempfile.TemporaryDirectory() as root, folder_server(root) as host:
        subprocess.run([*COMMAND, "export", f"{root}/lab"], check=True)
        yield f"{host}lab/"


def npm_package(name, major, tmp_path_factory):
    """The folder of a package that only tests need."""
    folder = tmp_path_factory.mktemp("npm")
    command = [shutil.which("npm"), "install", "--prefix", folder, f"{name}@{major}"]
    subprocess.run(command, check=True)
    return folder / "node_modules" / name


def _wait_for(port, process):
    deadline = time.monotonic() + 120
    while process.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)
    raise RuntimeError("The server did not start.")
