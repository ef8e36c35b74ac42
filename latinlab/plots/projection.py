"""Flatten vectors to two or three dimensions, by PCA or t-SNE."""

from numbers import Real

import numpy as np

from latinlab.errors import LatinlabError
from latinlab.study.layout import tsne


def principal(vectors: np.ndarray, dims: int = 2, fit: int | None = None) -> tuple[np.ndarray, np.ndarray]:
    """The vectors' first principal components, and the share of the variance that each explains.

    With `fit`, that many vectors choose the view and the rest are only drawn in it.
    """
    centred = vectors - vectors[:fit].mean(axis=0)
    _, sizes, directions = np.linalg.svd(centred[:fit], full_matrices=False)
    directions = directions[:dims][sizes[:dims] > 1e-9]
    # A direction's sign is arbitrary and differs between machines: make its largest entry positive.
    directions *= np.sign([row[np.abs(row).argmax()] for row in directions])[:, None]
    points = np.pad(centred @ directions.T, [(0, 0), (0, dims - len(directions))])
    return points, (points**2).sum(axis=0) / ((centred**2).sum() or 1.0)


def usable_perplexity(perplexity: float | None, count: int) -> float:
    """The perplexity asked for, or one that suits `count` points; t-SNE needs it below their number."""
    if perplexity is None:
        return max(1, min(30, (count - 1) // 3))
    if not isinstance(perplexity, Real) or not perplexity >= 1:
        raise LatinlabError(f"perplexity must be a number of 1 or more, not {perplexity!r}.")
    return max(1, min(perplexity, count - 1))


def neighbour_embedding(vectors: np.ndarray, dims: int, perplexity: float, seed: int) -> np.ndarray:
    """t-SNE of unit vectors, scaled to lie between -1 and 1."""
    if len(vectors) <= dims + 1:
        return principal(vectors, dims)[0]  # so few points fit exactly, with nothing to trade off
    return tsne(vectors, dims, perplexity, seed)
