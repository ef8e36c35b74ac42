"""Result tables that carry a note, and whose text stays text on a page and in a spreadsheet."""

import html
import re
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

import pandas as pd

_TINY = 1e-3
_FORMULA = re.compile(r"\s*(?:[=+@]|-(?![^\W\d_]*\Z))")  # but -que is only a word
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")  # which a workbook cannot hold


class Table(pd.DataFrame):
    """A DataFrame shown under a note, such as which lemma a typed word was read as."""

    _metadata = ["note"]
    note = ""

    @property
    def _constructor(self) -> type["Table"]:
        return Table

    @property
    def _constructor_sliced(self) -> type["Column"]:
        return Column

    def __repr__(self) -> str:
        with self._display():
            table = "" if self._is_withheld else repr(self._with(_on_one_line))
        return "\n".join(filter(None, [self.note, table]))

    def _repr_html_(self) -> str:
        with self._display():
            table = "" if self._is_withheld else self._with(_on_one_line)._repr_html_()
        caption = f"<p><em>{html.escape(self.note)}</em></p>" if self.note else ""
        # The classes stop a pair of dollar signs in a user's word from being typeset as a formula.
        return f'<div class="mathjax_ignore tex2jax_ignore">{caption}{table}</div>'

    def to_csv(self, *arguments: Any, **options: Any) -> Any:
        """As pandas does, with every cell inert."""
        return self._with(inert).to_csv(*arguments, **options)

    def to_excel(self, *arguments: Any, **options: Any) -> None:
        """As pandas does, with every cell inert."""
        self._with(inert).to_excel(*arguments, **options)

    @property
    def _is_withheld(self) -> bool:
        """Whether the note stands in place of rows."""
        return bool(self.note) and not len(self)

    def _with(self, change: Callable[[object], object]) -> pd.DataFrame:
        """A plain DataFrame in which all text, that of the labels too, has been changed."""
        frame = pd.DataFrame(self).rename(index=change, columns=change)
        frame = frame.rename_axis(index=change, columns=change)
        for place, (_, column) in enumerate(frame.items()):
            if not pd.api.types.is_numeric_dtype(column):
                frame.isetitem(place, column.map(change))
        return frame

    def _display(self) -> AbstractContextManager[object]:
        """Whole passages, no digits of mere noise, and 0.00029 where pandas would write 2.900e-04."""
        options: dict[str, object] = {"display.max_colwidth": None, "display.precision": 3}
        sizes = abs(self.select_dtypes("floating").to_numpy(float))
        if ((sizes > 0) & (sizes < _TINY)).any():
            options["display.float_format"] = lambda x: f"{x:z.{5 if 0 < abs(x) < _TINY else 3}f}"
        return pd.option_context(options)


class Column(pd.Series):
    """One column or row of a Table, which is as safe to export as the whole."""

    @property
    def _constructor(self) -> type["Column"]:
        return Column

    @property
    def _constructor_expanddim(self) -> type[Table]:
        return Table

    def to_csv(self, *arguments: Any, **options: Any) -> Any:
        """As pandas does, with every cell inert."""
        return self.to_frame().to_csv(*arguments, **options)

    def to_excel(self, *arguments: Any, **options: Any) -> None:
        """As pandas does, with every cell inert."""
        self.to_frame().to_excel(*arguments, **options)


def noted(frame: pd.DataFrame, note: str) -> Table:
    """The frame, to be shown under `note`."""
    table = Table(frame)
    table.note = note
    return table


def inert(cell: object) -> object:
    """A cell that a spreadsheet will show as it is, not run as a formula.

    >>> inert("=rex"), inert("-1+A1"), inert("-que"), inert(-1.5)
    ("'=rex", "'-1+A1", '-que', -1.5)
    """
    if not isinstance(cell, str):
        return cell
    cell = _CONTROL.sub("", cell)
    return f"'{cell}" if _FORMULA.match(cell) else cell


def _on_one_line(cell: object) -> object:
    """Verse as a footnote quotes it, where pandas would print a backslash and an n."""
    return cell.replace("\n", " / ") if isinstance(cell, str) else cell
