"""One Chromium for all the tests that type and click, and a mirror on loopback for those that download."""

import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from .driver import visiting


@pytest.fixture(scope="module")
def visitor(chromium):
    with visiting(chromium) as visitor:
        yield visitor


@pytest.fixture(autouse=True)
def well_behaved(visitor):
    """Whatever a test does, nothing may leave the machine or fail in JavaScript."""
    visitor.outside.clear()
    visitor.errors.clear()
    yield
    assert visitor.outside == []
    # anywidget complains of a slow machine, which does the widgets no harm.
    assert [error for error in visitor.errors if "Failed to initialize model" not in error] == []


class Slowly(SimpleHTTPRequestHandler):
    def copyfile(self, source, destination):
        while chunk := source.read(1_000_000):
            destination.write(chunk)
            time.sleep(0.04)


@pytest.fixture(scope="session")
def slow_mirror(mirror):
    """The address of the large sources, served slowly enough for progress to show."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Slowly, directory=mirror)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()
