"""The Score type, its interval, and the paired test of whether two scores really differ."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from latinlab._support.tables import Table, noted
from latinlab.embedding import Embedding
from latinlab.errors import LatinlabError, choose, listed
from latinlab.evaluation.statistics import gap_interval, least_p, paired_p, share_interval

# Below this coverage, what is left of a test is a few very common words, which say nothing of the rest.
LEAST_COVERAGE = 0.2


def cautioned(emb: Embedding, coverage: float, note: str = "") -> str:
    """A score's note, led by a warning if the vectors are noise. On a mere remnant these get no score."""
    usable, warning = emb.reliability
    if usable:
        return note.strip()
    if coverage < LEAST_COVERAGE:
        raise LatinlabError(f"{warning} They cover only {coverage:.0%} of this test, too little for a score.")
    return f"{warning} {note.strip()}".strip()


def in_half(label: str, half: str | None) -> bool:
    """Whether an item belongs to the "dev" half of a test set, for choosing settings, or the "test" half."""
    if half is None:
        return True
    return (zlib.crc32(label.encode()) >> 8) % 2 == (choose("half", half, ["dev", "test"]) == "test")


@dataclass(frozen=True, eq=False, repr=False)
class Score:
    """A share of right answers, with what is needed to judge it.

    Questions that share words are not independent, so `tally` groups them into units that nearly are
    (categories, sections or words). It has a row for each, with its `hits` and its number of `questions`.
    """

    name: str
    tally: pd.DataFrame
    chance: float
    coverage: float
    missed: tuple[str, ...] = ()
    by_category: pd.DataFrame = field(default_factory=Table)
    note: str = ""

    @property
    def value(self) -> float:
        """The score itself."""
        return float(self.tally.hits.sum() / self.tally.questions.sum())

    @property
    def questions(self) -> int:
        """How many questions were asked."""
        return int(self.tally.questions.sum())

    @cached_property
    def interval(self) -> tuple[float, float]:
        """The 95% interval for the score on other units of the same sort. One unit cannot narrow it."""
        return share_interval(_counts(self.tally))

    @property
    def low(self) -> float:
        """The lower end of the interval."""
        return self.interval[0]

    @property
    def high(self) -> float:
        """The upper end of the interval."""
        return self.interval[1]

    def __float__(self) -> float:
        return self.value

    def row(self) -> dict[str, object]:
        """The score as a row of a tidy table."""
        names = ["value", "low", "high", "chance", "coverage"]
        return {"measure": self.name} | {name: getattr(self, name) for name in names}

    def table(self) -> Table:
        """The score as a table to read."""
        return as_table([self])

    def __repr__(self) -> str:
        return repr(self.table())

    def _repr_html_(self) -> str:
        return self.table()._repr_html_()


def as_table(scores: Iterable[Score]) -> Table:
    """A row for each score, under a note of the words that were missed."""
    rows, notes = [], []
    for score in scores:
        rows.append(score.row())
        notes.append(score.note)
        if score.missed:
            notes.append(f"Not in the vocabulary: {listed(score.missed, 'and', most=12)}.")
    frame = pd.DataFrame(rows).set_index("measure").rename_axis(None)
    return noted(frame, " ".join(filter(None, dict.fromkeys(notes))))


def difference(first: Score, second: Score) -> dict[str, float]:
    """How far `second` is above `first` on the units that both have, with a 95% interval and a two-sided p.

    `least_p` is the lowest p that so many units can give. With five or fewer it is above 0.05.
    """
    if not (isinstance(first, Score) and isinstance(second, Score)):
        raise LatinlabError("Give two scores, such as odd_one_out_game(emb) or top_k_game(emb).precision.")
    a, b = map(_counts, first.tally.align(second.tally, join="inner", axis=0))
    if len(a) < 2 or not (a.any() and b.any()):
        raise LatinlabError(f"The two scores for {first.name} share too few questions to compare.")
    gap, low, high = gap_interval(a, b)
    return {"difference": gap, "low": low, "high": high, "p": paired_p(a, b), "least_p": least_p(len(a))}


def _counts(tally: pd.DataFrame) -> np.ndarray:
    return tally[["hits", "questions"]].to_numpy(float)
