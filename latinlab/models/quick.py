"""The default method: PPMI and SVD cut down for speed, with a little help from words that share letters."""

import numpy as np
from scipy import sparse

from latinlab.embedding import unit_rows
from latinlab.models.cooccurrence import count, window_weights
from latinlab.models.factorise import multiply, reweigh, truncated_svd
from latinlab.models.job import Job
from latinlab.models.svd import CONTEXTS, ppmi
from latinlab.subwords import ngrams


def quick(job: Job, dim: int, window: int, context: str) -> np.ndarray:
    """Only common words serve as contexts, and the SVD takes fewer passes."""
    counts = count(job, window_weights(window, context, "linear"), CONTEXTS)
    vectors = condense(job, ppmi(counts), dim)
    return vectors + 0.15 * relatives(job, vectors)


def centred(vectors: np.ndarray) -> np.ndarray:
    """Unit vectors, without the direction that all words share."""
    vectors = unit_rows(vectors)
    return unit_rows(vectors - vectors.mean(axis=0))


def condense(job: Job, matrix: sparse.csr_array, dim: int) -> np.ndarray:
    """Centred U·√S. Rows are scaled in place, so that neither the commonest nor the rarest set the axes."""
    lengths = np.sqrt(matrix.power(2).sum(axis=1) + 1e-9)
    scale = np.minimum(job.counts, 300) ** 0.35 / lengths
    matrix.data *= np.repeat(scale.astype(np.float32), np.diff(matrix.indptr))
    return centred(reweigh(*truncated_svd(job, matrix, dim, passes=3), power=0.5))


def relatives(job: Job, vectors: np.ndarray) -> np.ndarray:
    """For each word, the direction of the others that share its n-grams: fastText's idea, by counting.

    Each n-gram stands for the mean of the words that have it, shrunk towards zero if they are few or rare.
    """
    numbers: dict[str, int] = {}
    runs = [[numbers.setdefault(run, len(numbers)) for run in ngrams(word)] for word in job.words]
    ends = np.cumsum([0, *map(len, runs)], dtype=np.int32)
    columns = np.fromiter((number for row in runs for number in row), np.int32)
    has = sparse.csr_array((np.ones(len(columns), np.float32), columns, ends), (job.size, len(numbers)))
    has.sum_duplicates()
    has.data[:] = 1
    has = has[:, np.flatnonzero(has.sum(axis=0) > 1)]
    say = np.sqrt(np.minimum(job.counts, 100), dtype=np.float32)
    shares = sparse.csr_array(has * (1 / (has.T @ say + 20)))
    weighted = say[:, None] * vectors
    everyone = multiply(job, shares, multiply(job, has.T.tocsr(), weighted))
    return unit_rows(everyone - shares.sum(axis=1)[:, None] * weighted)
