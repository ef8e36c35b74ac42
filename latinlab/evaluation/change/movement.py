"""Four measures of how far each word moved between two sets of vectors, and how far it was expected to."""

import numpy as np
import pandas as pd
from scipy.linalg import orthogonal_procrustes

from latinlab._support.threads import limit_threads
from latinlab.embedding import Embedding, centred, largest, require_embedding, unit_rows
from latinlab.errors import LatinlabError, require_int

MEASURES = {
    "drift": "how much less similar a word's neighbours on one side are to it on the other",
    "profile": "the cosine distance between its similarities to those neighbours (Hamilton et al. 2016)",
    "overlap": "the share of its neighbours that it does not keep (Gonen et al. 2020)",
    "procrustes": "the cosine distance between its two vectors, once one space is turned to fit the other",
}
FEWEST_SHARED = 10
ROWS_AT_ONCE = 500  # words at a time

_LANDMARKS = 3_000  # neighbours are sought among the commonest shared words, whose vectors are the surest
_NEIGHBOURS = 50
_TYPICAL = 0.95  # the share of words that are assumed to have kept their meaning
_LEAST_SPREAD = 0.025  # a little above the spread of drifts between halves, so that less is not magnified
_STEADY_USES = 30  # with 60 uses a side, half of a word's unexpected movement is believed
_GRAMMATICAL = 0.005  # a word with this share of both texts moves with their subjects; half is believed
_CHANCE = 2.5  # standard deviations: about the most that any word reaches between halves of one corpus


def movement(earlier: Embedding, later: Embedding, min_count: int = 5) -> pd.DataFrame:
    """For each key that both sides use `min_count` times or more, its two counts and each of the MEASURES."""
    if require_embedding(earlier).unit != require_embedding(later).unit:
        raise LatinlabError(
            f"{earlier.name} holds {earlier.unit}s and {later.name} holds {later.unit}s. Use one unit."
        )
    min_count = require_int("min_count", min_count)
    sides = {"earlier_count": earlier, "later_count": later}
    table = pd.concat({name: pd.Series(e.counts, e.words) for name, e in sides.items()}, axis=1, join="inner")
    table = table[((table >= min_count) | (table == 0)).all(axis=1)]  # published vectors come without counts
    if len(table) < FEWEST_SHARED:
        raise LatinlabError(
            f"{earlier.name} and {later.name} share {len(table)} words that occur {min_count} times or more, "
            f"and {FEWEST_SHARED} are needed. Use more text, or a lower min_count."
        )
    table = table.iloc[np.argsort(np.reciprocal(_counts(table)).sum(axis=0), kind="stable")]
    limit_threads()
    dim = max(earlier.dim, later.dim)
    a, b = (np.pad(centred(e.vectors_of(table.index)), [(0, 0), (0, dim - e.dim)]) for e in (earlier, later))
    blocks = [_neighbourhoods(a, b, start) for start in range(0, len(table), ROWS_AT_ONCE)]
    table[["drift", "profile", "overlap", "tightness"]] = np.concatenate(blocks)
    return table.assign(procrustes=1 - np.einsum("ij,ij->i", a @ orthogonal_procrustes(a, b)[0], b))


def excess(moved: pd.DataFrame, measure: str, noise: pd.DataFrame | None = None) -> pd.Series:
    """How much further each word moved than was expected of it. Chance seldom gives more than 1.

    Words whose vectors are unsure are drawn towards 0: the rarest, the very commonest and, given the
    `movement` between two halves of one period as `noise`, those that were unsteady there.
    """
    unsteady = np.zeros(len(moved))
    if noise is not None:
        between_halves = _unexpected(noise, measure, np.zeros(len(noise)))
        unsteady = between_halves.reindex(moved.index, fill_value=0).to_numpy() / _spread(between_halves)
    unexpected, (m, n) = _unexpected(moved, measure, unsteady), _counts(moved)
    share = np.minimum(m / m.sum(), n / n.sum())
    doubt = (1 + _STEADY_USES * (1 / m + 1 / n)) * (1 + share / _GRAMMATICAL) * np.maximum(unsteady, 1)
    return (unexpected / (doubt * _CHANCE * _spread(unexpected))).round(4) + 0.0


def _unexpected(moved: pd.DataFrame, measure: str, unsteady: np.ndarray) -> pd.Series:
    """Each word's distance, less the distance expected of it.

    Most words keep their meaning, so the expectation is fitted to the words themselves. It rests on their
    counts, on how `unsteady` they are, and on how close their neighbours are.
    """
    scarcity, distance = np.log(np.reciprocal(_counts(moved)).sum(axis=0)), moved[measure].astype(float)
    causes = [np.ones(len(moved)), scarcity, scarcity**2, unsteady]
    # The words that moved most are left out of the last fit, which could otherwise explain them away.
    typical = _residuals(distance, causes, distance.notna()).rank(pct=True) <= _TYPICAL
    return _residuals(distance, [*causes, moved.tightness, scarcity * moved.tightness], typical)


def _spread(unexpected: pd.Series) -> float:
    return max(float(unexpected.std()), _LEAST_SPREAD)


def _residuals(values: pd.Series, causes: list[np.ndarray], fitted: pd.Series) -> pd.Series:
    """What is left of all the values after a regression on the `fitted` ones."""
    design = np.column_stack(causes)
    return values - design @ np.linalg.lstsq(design[fitted], values[fitted], rcond=None)[0]


def _counts(table: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """Each word's count on each side. Zipf's law stands in for unknown ones, with 5 for the rarest word."""
    by_rank = 5 * len(table) / np.arange(1, len(table) + 1)
    m, n = (np.where(table[side] > 0, table[side], by_rank) for side in ("earlier_count", "later_count"))
    return m, n


def _neighbourhoods(a: np.ndarray, b: np.ndarray, start: int) -> np.ndarray:
    """Drift, profile and overlap for a block of words, and their neighbours' cosine where it is higher."""
    cosines = [side[start : start + ROWS_AT_ONCE] @ side[:_LANDMARKS].T for side in (a, b)]
    k = min(_NEIGHBOURS, len(a) // 5)
    for side in cosines:
        np.fill_diagonal(side[:, start:], -1)  # a word is not its own neighbour
    both = np.hstack([largest(side, k) for side in cosines])
    before, after = (np.take_along_axis(side, both, axis=1) for side in cosines)
    drift = ((before - after)[:, :k].mean(axis=1) + (after - before)[:, k:].mean(axis=1)) / 2
    profile = 1 - np.einsum("ij,ij->i", unit_rows(before), unit_rows(after))
    kept = (np.diff(np.sort(both, axis=1), axis=1) == 0).sum(axis=1)
    tightness = np.maximum(before[:, :k].mean(axis=1), after[:, k:].mean(axis=1))
    return np.column_stack([drift, profile, 1 - kept / k, tightness])
