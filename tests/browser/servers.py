"""Start a Jupyter or Voila server, and wait until it answers. Only the standard library is needed."""

import re
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

PATIENCE = 120  # seconds: generous, for a busy machine
_ADDRESS = re.compile(r"http://(?:127\.0\.0\.1|localhost):([1-9]\d*)/\S*(?=\s)")


def free_port() -> int:
    """A port to give a server. Left to choose one with --port=0, some versions report it as 0."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def answers(port: int) -> bool:
    """Whether the program that was given this port is listening yet."""
    with suppress(OSError), socket.create_connection(("127.0.0.1", port), timeout=1):
        return True
    return False


@contextmanager
def serving(
    command: Sequence[str | Path], folder: Path, env: Mapping[str, str] | None = None
) -> Iterator[str]:
    """Run `command` in `folder` on a free port, and yield the address that it prints, with any token."""
    with tempfile.TemporaryDirectory() as scratch:
        log = Path(scratch, "server.log")
        with log.open("wb") as output:
            started = [*map(str, command), f"--port={free_port()}"]
            server = subprocess.Popen(started, cwd=folder, env=env, stdout=output, stderr=output)
        try:
            yield _address(server, log)
        finally:
            server.terminate()
            server.wait(PATIENCE)


def _address(server: subprocess.Popen, log: Path) -> str:
    deadline = time.monotonic() + PATIENCE
    while server.poll() is None and time.monotonic() < deadline:
        time.sleep(0.05)
        printed = log.read_text(encoding="utf-8", errors="replace")
        for address in _ADDRESS.finditer(printed):
            if answers(int(address[1])):
                return address[0].replace("localhost", "127.0.0.1")
    raise RuntimeError(f"The server did not start:\n{log.read_text(encoding='utf-8', errors='replace')}")
