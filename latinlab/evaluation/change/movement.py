"""Four measures of how far each word moved between two sets of vectors, and how far it was expected to."""

import numpy as np
import pandas as pd

from latinlab.embedding import Embedding, require_embedding, unit_rows
from latinlab.errors import LatinlabError, require_int

MEASURES = {
    "drift": "how much less similar a word's neighbours on one side are to it on the other",
    "profile": "the cosine distance between its similarities to those neighbours (Hamilton et al. 2016)",
    "overlap": "the share of its neighbours that it does not keep (Gonen et al. 2020)",
    "procrustes": "the cosine distance between its two vectors, once one space is turned to fit the other",
}
FEWEST_WORDS = 10
BLOCK = 500  # words at a time

_LANDMARKS = 3_000  # neighbours are sought among the commonest shared words, whose vectors are the surest
_NEIGHBOURS = 50
_FLOOR = 1e-3  # a distance below this is rounding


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
    if len(table) < FEWEST_WORDS:
        raise LatinlabError(
            f"{earlier.name} and {later.name} share {len(table)} words that occur {min_count} times or more, "
            f"and {FEWEST_WORDS} are needed. Use more text, or a lower min_count."
        )
    table = table.iloc[np.argsort(_scarcity(table), kind="stable")]
    a, b = (_centred(emb.unit_vectors[[emb.index[key] for key in table.index]]) for emb in (earlier, later))
    left, _, right = np.linalg.svd(a.T @ b, full_matrices=False)
    blocks = [_neighbourhoods(a, b, start) for start in range(0, len(table), BLOCK)]
    table[["drift", "profile", "overlap"]] = np.concatenate(blocks)
    return table.assign(procrustes=1 - np.einsum("ij,ij->i", a @ (left @ right), b))


def excess(moved: pd.DataFrame, measure: str, noise: pd.DataFrame | None = None) -> pd.Series:
    """log2 of each word's distance over the distance expected of it.

    Most words keep their meaning, so the expectation is fitted to the words themselves. It rests on their
    counts and, given the `movement` between two halves of one period, on how unsteady each word was there.
    """
    scarcity = _scarcity(moved)
    causes = [np.ones(len(moved)), scarcity, scarcity**2]
    if noise is not None:
        causes.append(excess(noise, measure).reindex(moved.index, fill_value=0).to_numpy())
    design, distance = np.column_stack(causes), np.log2(moved[measure].astype(float).clip(_FLOOR))
    return (distance - design @ np.linalg.lstsq(design, distance, rcond=None)[0]).round(6) + 0.0


def _scarcity(table: pd.DataFrame) -> np.ndarray:
    """The log of 1/m + 1/n, with which the variance of a difference between two samples grows."""
    by_rank = len(table) / np.arange(1, len(table) + 1)  # Zipf's law stands in for unknown counts
    m, n = (np.where(table[side] > 0, table[side], by_rank) for side in ("earlier_count", "later_count"))
    return np.log(1 / m + 1 / n)


def _centred(vectors: np.ndarray) -> np.ndarray:
    return unit_rows(vectors - vectors.mean(axis=0))


def _neighbourhoods(a: np.ndarray, b: np.ndarray, start: int) -> np.ndarray:
    """Drift, profile and overlap for a block of words."""
    cosines = [side[start : start + BLOCK] @ side[:_LANDMARKS].T for side in (a, b)]
    k = min(_NEIGHBOURS, len(a) // 5)
    for side in cosines:
        np.fill_diagonal(side[:, start:], -1)  # a word is not its own neighbour
    both = np.hstack([np.argpartition(side, -k, axis=1)[:, -k:] for side in cosines])
    before, after = (np.take_along_axis(side, both, axis=1) for side in cosines)
    drift = ((before - after)[:, :k].mean(axis=1) + (after - before)[:, k:].mean(axis=1)) / 2
    profile = 1 - np.einsum("ij,ij->i", unit_rows(before), unit_rows(after))
    kept = (np.diff(np.sort(both, axis=1), axis=1) == 0).sum(axis=1)
    return np.column_stack([drift, profile, 1 - kept / k])
