"""Count, rescale the counts, and keep their strongest directions: the SVD family and HPCA.

SVD, SVD-S and SVD-L are the baselines of Pennington, Socher and Manning (2014), who keep the 10,000 commonest
words as contexts. PPMI-SVD follows Levy, Goldberg and Dagan (2015), and HPCA Lebret and Collobert (2014).
Departure: the SVD is randomised, so its last directions are approximate.
"""

from collections.abc import Callable
from functools import partial

import numpy as np
from scipy import sparse

from latinlab.models.cooccurrence import count, window_weights
from latinlab.models.factorise import reweigh, truncated_svd
from latinlab.models.job import Job

CONTEXTS = 10_000


def with_values(counts: sparse.csr_array, values: np.ndarray) -> sparse.csr_array:
    """The same cells holding other values."""
    return sparse.csr_array(
        (values.astype(np.float32, copy=False), counts.indices, counts.indptr), counts.shape
    )


def _row_totals(counts: sparse.csr_array) -> np.ndarray:
    """For each cell that is not empty, the sum of its row."""
    return np.repeat(counts.sum(axis=1), np.diff(counts.indptr))


def ppmi(counts: sparse.csr_array, smoothing: float = 0.75) -> sparse.csr_array:
    """max(0, log P(context | word) / P(context)), P(context) smoothed so that rare ones count for less."""
    expected = counts.sum(axis=0) ** np.float32(smoothing)
    expected /= expected.sum() or 1
    values = np.log(counts.data / (_row_totals(counts) * expected[counts.indices])).clip(0)
    matrix = with_values(counts, values).copy()
    matrix.eliminate_zeros()
    return matrix


def hellinger(counts: sparse.csr_array) -> sparse.csr_array:
    """The square root of P(context | word), under which straight-line distance is Hellinger's."""
    return with_values(counts, np.sqrt(counts.data / _row_totals(counts)))


def _rescaled_svd(
    rescale: Callable[..., np.ndarray], job: Job, dim: int, window: int, context: str
) -> np.ndarray:
    counts = count(job, window_weights(window, context, "flat"), CONTEXTS)
    return truncated_svd(job, with_values(counts, rescale(counts.data)), dim)[0]


svd = partial(_rescaled_svd, np.asarray)
svd_s = partial(_rescaled_svd, np.sqrt)
svd_l = partial(_rescaled_svd, np.log1p)


def ppmi_svd(job: Job, dim: int, window: int, context: str) -> np.ndarray:
    """U·√S of the PPMI matrix, with every word as a context and near ones counting for more."""
    counts = count(job, window_weights(window, context, "linear"))
    return reweigh(*truncated_svd(job, ppmi(counts), dim), power=0.5)


def hpca(job: Job, dim: int, window: int, context: str) -> np.ndarray:
    """Principal components of the Hellinger matrix."""
    counts = count(job, window_weights(window, context, "flat"), CONTEXTS)
    return truncated_svd(job, hellinger(counts), dim, centre=True)[0]
