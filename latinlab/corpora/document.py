"""A text on its way into a corpus: its labels, its running Latin and the places that can be cited."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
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
    file: str = ""  # for a text that is cited by its file and line instead
    first_line: int = 1
    continues: bool = False  # it is a later part of the document before

    def cited(self) -> Sequence[Place]:
        """Its places, or those of its lines."""
        if not self.file:
            return self.places
        lines = self.body.split("\n")
        starts = accumulate((len(line) + 1 for line in lines), initial=0)
        numbered = enumerate(zip(starts, lines, strict=False), self.first_line)
        return [(start, f"{self.file}:{number}") for number, (start, line) in numbered if line]

    def parts(self, size: int) -> Iterator["Document"]:
        """Parts of `size` characters or somewhat more, each ending at the best break in reach."""
        start, line = 0, self.first_line
        while start < len(self.body):
            limit = start + size
            breaks = (self.body.find(mark, limit, limit + size) for mark in (".\n", ". ", "\n\n", " ", "\n"))
            end = next((found + 1 for found in breaks if found >= 0), limit + size)
            first, last = (
                bisect_right(self.places, at, key=lambda place: place[0]) for at in (start, end - 1)
            )
            places = [(max(at - start, 0), cited) for at, cited in self.places[max(first - 1, 0) : last]]
            yield replace(
                self, body=self.body[start:end], places=places, first_line=line, continues=start > 0
            )
            start, line = end, line + self.body.count("\n", start, end)
