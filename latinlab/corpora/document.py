"""A text on its way into a corpus: its labels, its running Latin and the places that can be cited."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

Place = tuple[int, str]  # an offset in a text, and the reference that holds from there to the next place


class Labels(NamedTuple):
    """What is known of a text. Centuries BC are negative."""

    author: str = ""
    work: str = ""
    century: int | None = None
    period: str = ""
    genre: str = ""


@dataclass(frozen=True)
class Document:
    """Running text, ready to be cut into sentences."""

    labels: Labels
    body: str
    places: Sequence[Place] = ()  # in order
    keeps_lines: bool = False  # its line breaks are the author's or editor's, not a typist's
    starts: Sequence[int] = ()  # of its sentences, where they are known beforehand
    continues: bool = False  # it is a later part of the document before
