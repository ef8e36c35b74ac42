"""Result tables that carry a note, and their safe export to spreadsheets."""

import html

import pandas as pd

_DISPLAY = (
    "display.max_colwidth",
    None,
    "display.precision",
    3,
)  # whole passages, and no digits of mere noise


class Table(pd.DataFrame):
    """A DataFrame shown under a note, such as which lemma a typed word was read as."""

    _metadata = ["note"]
    note = ""

    @property
    def _constructor(self) -> type["Table"]:
        return Table

    def __repr__(self) -> str:
        with pd.option_context(*_DISPLAY):
            return f"{self.note}\n{super().__repr__()}" if self.note else super().__repr__()

    def _repr_html_(self) -> str:
        caption = f'<p class="mathjax_ignore tex2jax_ignore"><em>{html.escape(self.note)}</em></p>'
        # The classes stop a pair of dollar signs in a user's word from being typeset as a formula.
        with pd.option_context(*_DISPLAY):
            table = f'<div class="mathjax_ignore tex2jax_ignore">{super()._repr_html_()}</div>'
        return caption + table if self.note else table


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


def to_csv(frame: pd.DataFrame, sep: str = ",") -> str:
    """The frame as CSV, without its index and with every cell inert."""
    return frame.map(inert).rename(columns=inert).to_csv(index=False, sep=sep, lineterminator="\n")
