"""A progress bar for long work."""

import sys
from collections.abc import Iterable
from typing import Any

PROGRESS = {"latinlab": "progress"}  # marks a bar among a notebook's outputs


def progress(iterable: Iterable[Any] | None = None, **options: Any) -> Any:
    """A progress bar that shows in notebooks and terminals, stays out of logs, and clears itself."""
    from tqdm import tqdm

    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if hasattr(shell, "kernel"):
        return tqdm(iterable, leave=False, file=_Line(), ncols=90, **options)
    return tqdm(iterable, leave=False, disable=not (sys.stderr and sys.stderr.isatty()), **options)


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
