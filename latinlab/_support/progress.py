"""A progress bar for long work."""

import io
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

PROGRESS = {"latinlab": "progress"}  # marks a bar among a notebook's outputs

Listener = Callable[[str, float], object]  # is told what is being done, and what share of it is
_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


@contextmanager
def reporting(listener: Listener) -> Iterator[None]:
    """Within this block progress goes to `listener` instead of a bar. It can stop the work by raising."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def progress(iterable: Iterable[Any] | None = None, **options: Any) -> Any:
    """A progress bar that shows in notebooks and terminals, stays out of logs, and clears itself."""
    from tqdm import tqdm

    if listener := _listener.get():
        return _relay(listener, iterable, options)
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if hasattr(shell, "kernel"):
        return tqdm(iterable, leave=False, file=_Line(), ncols=90, **options)
    return tqdm(iterable, leave=False, disable=not (sys.stderr and sys.stderr.isatty()), **options)


def _relay(listener: Listener, iterable: Iterable[Any] | None, options: dict[str, Any]) -> Any:
    """A bar that tells a listener instead of drawing itself."""
    from tqdm import tqdm

    class Relay(tqdm):
        def refresh(self, *_: Any, **__: Any) -> None:  # tqdm's own would keep its lock after an error
            listener(self.desc, min(1, self.n / self.total) if self.total else 0)

    return Relay(iterable, leave=False, file=io.StringIO(), **options | {"miniters": 1})


class _Line:
    """A line of a cell's output that is rewritten in place.

    tqdm's own notebook bar is a widget, which a saved notebook goes on showing as "Loading widget...".
    """

    encoding = "utf-8"

    def __init__(self) -> None:
        from IPython.display import display

        self._shown = display({"text/plain": ""}, raw=True, display_id=True, metadata=PROGRESS)

    def write(self, text: str) -> None:
        if text.startswith("\r"):  # the rest only moves a terminal's cursor
            line = {"text/plain": text.strip()} if text.strip() else {}
            self._shown.update(line, raw=True, metadata=PROGRESS)
