"""Result tables that carry a note, and whose text stays text on a page and in a spreadsheet."""

import html
from contextlib import AbstractContextManager
from typing import Any

import pandas as pd

_TINY = 1e-3


class Table(pd.DataFrame):
    """A DataFrame shown under a note, such as which lemma a typed word was read as."""

    _metadata = ["note"]
    note = ""

    @property
    def _constructor(self) -> type["Table"]:
        return Table

    def __repr__(self) -> str:
        with self._display():
            return f"{self.note}\n{super().__repr__()}" if self.note else super().__repr__()

    def _repr_html_(self) -> str:
        caption = f'<p class="mathjax_ignore tex2jax_ignore"><em>{html.escape(self.note)}</em></p>'
        # The classes stop a pair of dollar signs in a user's word from being typeset as a formula.
        with self._display():
            table = f'<div class="mathjax_ignore tex2jax_ignore">{super()._repr_html_()}</div>'
        return caption + table if self.note else table

    def to_csv(self, *arguments: Any, **options: Any) -> Any:
        """As pandas does, with every cell inert."""
        return self._inert().to_csv(*arguments, **options)

    def to_excel(self, *arguments: Any, **options: Any) -> None:
        """As pandas does, with every cell inert."""
        self._inert().to_excel(*arguments, **options)

    def _inert(self) -> pd.DataFrame:
        frame = pd.DataFrame(self).rename(index=inert, columns=inert)
        for place, (_, column) in enumerate(frame.items()):
            if not pd.api.types.is_numeric_dtype(column):
                frame.isetitem(place, column.map(inert))
        return frame

    def _display(self) -> AbstractContextManager[object]:
        """Whole passages, no digits of mere noise, and 0.00029 where pandas would write 2.900e-04."""
        options: dict[str, object] = {"display.max_colwidth": None, "display.precision": 3}
        sizes = abs(self.select_dtypes("floating").to_numpy(float))
        if ((sizes > 0) & (sizes < _TINY)).any():
            options["display.float_format"] = lambda x: f"{x:z.{5 if 0 < abs(x) < _TINY else 3}f}"
        return pd.option_context(options)


def noted(frame: pd.DataFrame, note: str) -> Table:
    """The frame, to be shown under `note`."""
    table = Table(frame)
    table.note = note
    return table


def inert(cell: object) -> object:
    """A cell that a spreadsheet will show as it is, not run as a formula.

    >>> inert("=rex"), inert("rex"), inert(-1.5)
    ("'=rex", 'rex', -1.5)
    """
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")) else cell
