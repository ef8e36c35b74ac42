"""Operations on arrays of vectors that every layer shares."""

import numpy as np


def lengths(vectors: np.ndarray) -> np.ndarray:
    """What to divide each vector by: its length, or 1 if it has none."""
    norms = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))
    return norms + (norms == 0)


def unit_rows(vectors: np.ndarray) -> np.ndarray:
    """Vectors scaled to length one, so that their dot products are cosines."""
    return vectors / lengths(vectors)[..., None]


def centred(vectors: np.ndarray) -> np.ndarray:
    """Unit vectors, without the direction that they all share."""
    vectors = unit_rows(vectors)
    return unit_rows(vectors - vectors.mean(axis=0))


def largest(scores: np.ndarray, k: int) -> np.ndarray:
    """The columns of each row's k largest scores, in order. A tie goes to the earlier column.

    >>> largest(np.array([[0.1, 0.9, 0.5, 0.9]]), 3).tolist()
    [[1, 3, 2]]
    """
    floors = np.partition(scores, -k, axis=1)[:, -k, None]
    rows, columns = np.divmod(np.flatnonzero(scores >= floors), scores.shape[1])
    ranked = columns[np.lexsort((-scores[rows, columns], rows))]
    return ranked[rows.searchsorted(np.arange(len(scores)))[:, None] + np.arange(k)]
