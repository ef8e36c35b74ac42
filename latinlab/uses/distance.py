"""How far apart two samples of uses are, with an interval and a p-value that allow for bursts.

The distance is the squared distance between the two mean vectors. Written out, that is a sum of dot products
of pairs of uses. Leaving out each use's product with itself removes the bias of a small sample, and leaving
out all pairs from one stretch of text removes that of a passage which repeats a word in one connection.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import gammaincc, stdtrit

from latinlab.uses.contexts import sums

STRETCHES = 16  # that each side is cut into, at most: enough to judge the spread, and each as long as can be
LARGEST_SHARE = 0.45  # a text is cut only if it holds more than this share of one side's uses
LENGTHS = 4_000, 1_000, 200  # tokens: it is cut into the longest of these that give enough stretches
FEWEST_STRETCHES = 3


class Distance(NamedTuple):
    """A distance with its 95% interval, and the chance of one so large if the two sides did not differ."""

    distance: float
    low: float
    high: float
    p: float
    chance: float  # its standard deviation if the two sides did not differ
    length: float  # the mean of the two means' squared lengths


def stretches(tokens: np.ndarray, texts: np.ndarray, second: np.ndarray) -> np.ndarray:
    """The stretch of each use, given its token's number, its text's, and whether it is on the second side."""
    text = np.unique(texts, return_inverse=True)[1]
    share = 1 / np.bincount(second)[second.astype(int)]
    largest = np.maximum(np.bincount(text, share * second), np.bincount(text, share * ~second))
    for length in LENGTHS:
        cuts = np.where(largest[text] > LARGEST_SHARE, tokens // length, 0)
        piece = np.unique(text * (cuts.max() + 1) + cuts, return_inverse=True)[1]
        shares = np.bincount(piece, share)
        middles = np.cumsum(shares) - shares / 2
        stretch = np.unique((middles * STRETCHES).astype(int), return_inverse=True)[1][piece]
        if min(len(np.unique(stretch[side])) for side in (second, ~second)) >= FEWEST_STRETCHES:
            break
    return stretch


def distance(vectors: np.ndarray, stretch: np.ndarray, second: np.ndarray) -> Distance | None:
    """The Distance between the two sides' vectors, or None if one side lies in too few stretches."""
    n = stretch.max() + 1
    cell = stretch + n * second
    counts = np.bincount(cell, minlength=2 * n).astype(float)
    if np.count_nonzero(counts.reshape(2, n), axis=1).min() < FEWEST_STRETCHES:
        return None
    totals = sums(vectors, cell, 2 * n).astype(float)
    means = totals.reshape(2, n, -1).sum(axis=1) / counts.reshape(2, n).sum(axis=1, keepdims=True)
    mean = totals.sum(axis=0) / len(vectors)
    totals -= counts[:, None] * mean
    # By side, stretch, side and stretch: the sum of the products between two cells, and their number.
    apart = ~np.eye(n, dtype=bool)[None, :, None, :]
    products, pairs = (
        (both.reshape(2, n, 2, n) * apart) for both in (totals @ totals.T, np.outer(counts, counts))
    )
    signs = np.array([[1, -1], [-1, 1]])
    terms = np.einsum("asbt,ab->st", products, signs / pairs.sum(axis=(1, 3)))
    value = terms.sum()
    chance, p = _sign_test(terms, value)

    def without_each(cells: np.ndarray) -> np.ndarray:
        return cells.sum(axis=(1, 3)) - np.einsum("asbt->sab", cells) - np.einsum("asbt->tab", cells)

    jackknife = (n - 1) * (signs * without_each(products) / without_each(pairs)).sum(axis=(1, 2)).var()
    # The jackknife counts twice the part of the variance that is there even with no difference.
    reach = stdtrit(n - 1, 0.975) * np.sqrt(max(jackknife - chance**2, chance**2))
    length = (means.mean(axis=0) ** 2).sum() + value / 4
    return Distance(float(value), float(value - reach), float(value + reach), p, chance, float(length))


def _sign_test(terms: np.ndarray, value: float) -> tuple[float, float]:
    """The spread of the sum of `terms` if each stretch's sign is random, and its chance of `value`.

    This is the wild bootstrap. Its first three moments are known, so a gamma curve takes the place of draws.
    """
    spread = np.sqrt(2 * (terms**2).sum())
    if spread < 1e-9:
        return 0.0, 1.0
    shape = 4 / max(8 * np.trace(terms @ terms @ terms) / spread**3, 0.01) ** 2
    return float(spread), float(gammaincc(shape, max(shape + np.sqrt(shape) * value / spread, 0)))
