"""A few WebDriver BiDi commands, which drive an ordinary Firefox. Playwright needs a build of its own."""

import json
import subprocess
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from typing import Any

import websocket

from .actions import until
from .servers import PATIENCE, answers, free_port

_ENTER = "\ue007"


class Firefox:
    """One tab."""

    def __init__(self, connection: websocket.WebSocket) -> None:
        self._connection, self._ids = connection, count()
        self._call("session.new", capabilities={})
        self._tab = self._call("browsingContext.create", type="tab")["context"]

    def goto(self, address: str) -> None:
        self._call("browsingContext.navigate", context=self._tab, url=address, wait="none")

    def resize(self, width: int, height: int) -> None:
        self._call(
            "browsingContext.setViewport", context=self._tab, viewport={"width": width, "height": height}
        )

    def evaluate(self, function: str) -> Any:
        """What a JavaScript function makes of the page's root element."""
        return json.loads(
            self._evaluate(f"JSON.stringify(({function})(document.documentElement) ?? null)")["value"]
        )

    def shows(self, selector: str) -> bool:
        return self._element(selector)["type"] == "node"

    def click(self, selector: str) -> None:
        until(lambda: self.shows(selector))
        origin = {"type": "element", "element": {"sharedId": self._element(selector)["sharedId"]}}
        move = {"type": "pointerMove", "x": 0, "y": 0, "origin": origin}
        self._perform(
            "pointer", [move, *({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))]
        )

    def enter(self, selector: str, text: str) -> None:
        self.click(selector)
        self.evaluate("() => document.activeElement.select()")
        self._perform(
            "key", [{"type": kind, "value": key} for key in text + _ENTER for kind in ("keyDown", "keyUp")]
        )

    def _element(self, selector: str) -> dict[str, Any]:
        """The first element on show that matches, scrolled into view."""
        every = f"[...document.querySelectorAll({json.dumps(selector)})]"
        return self._evaluate(f"{every}.find(each => each.checkVisibility() && !each.scrollIntoView(false))")

    def _evaluate(self, expression: str) -> dict[str, Any]:
        target = {"context": self._tab}
        return self._call("script.evaluate", expression=expression, target=target, awaitPromise=False)[
            "result"
        ]

    def _perform(self, device: str, actions: list[dict[str, Any]]) -> None:
        source = {"type": device, "id": device, "actions": actions}
        self._call("input.performActions", context=self._tab, actions=[source])

    def _call(self, method: str, **params: Any) -> dict[str, Any]:
        self._connection.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        reply = json.loads(self._connection.recv())
        assert reply["type"] == "success", reply
        return reply["result"]


@contextmanager
def firefox(program: str, profile: Path) -> Iterator[Firefox]:
    """Start Firefox with a new profile, in which it can look up no host."""
    (profile / "user.js").write_text('user_pref("network.dns.disabled", true);', encoding="utf-8")
    port = free_port()
    command = [program, "--headless", "--no-remote", "--profile", profile, f"--remote-debugging-port={port}"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as browser:
        try:
            until(lambda: answers(port))
            address = f"ws://127.0.0.1:{port}/session"
            with closing(websocket.create_connection(address, PATIENCE, suppress_origin=True)) as connection:
                yield Firefox(connection)
        finally:
            browser.terminate()
