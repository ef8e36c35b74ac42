"""The Score type, its interval, and the paired test of whether two scores really differ."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from latinlab._support.tables import Table, noted
from latinlab.errors import LatinlabError, choose, listed

RESAMPLES = 2_000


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
        """The 95% interval, by resampling the units. One unit alone cannot narrow it."""
        if len(self.tally) < 2:
            return 0.0, 1.0
        return _interval(_resampled(self.tally), len(self.tally))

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
    """How far `second` is above `first`, with a 95% interval and a two-sided p-value.

    Both are scored on the same resamples. The p-value is the share of random swaps of the two models'
    results, unit by unit, that give a gap as wide as the real one.
    """
    a, b = first.tally.align(second.tally, join="inner", axis=0)
    if len(a) < 2:
        raise LatinlabError(f"The two scores for {first.name} share too few questions to compare.")
    gaps = (b.hits / b.questions.sum() - a.hits / a.questions.sum()).to_numpy(float)
    rng = np.random.default_rng(0)
    swapped = np.array([rng.choice([-1.0, 1.0], len(gaps)) @ gaps for _ in range(RESAMPLES)])
    p = (1 + np.sum(np.abs(swapped) >= abs(gaps.sum()) - 1e-12)) / (1 + RESAMPLES)
    low, high = _interval(_resampled(b) - _resampled(a), len(a))
    return {"difference": float(gaps.sum()), "low": low, "high": high, "p": float(p)}


def _resampled(tally: pd.DataFrame) -> np.ndarray:
    hits, questions = tally.hits.to_numpy(float), tally.questions.to_numpy(float)
    rng = np.random.default_rng(0)
    draws = (rng.integers(len(hits), size=(RESAMPLES // 20, len(hits))) for _ in range(20))
    return np.concatenate([hits[draw].sum(axis=1) / questions[draw].sum(axis=1) for draw in draws])


def _interval(values: np.ndarray, units: int) -> tuple[float, float]:
    """Hesterberg's expanded percentile interval: the plain one is too narrow when units are few."""
    from scipy.special import ndtr, stdtrit

    tail = ndtr(np.sqrt(units / (units - 1)) * stdtrit(units - 1, 0.025))
    low, high = np.quantile(values, [tail, 1 - tail])
    return float(low), float(high)
