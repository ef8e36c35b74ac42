"""The default method: PPMI and SVD cut down for speed, with a little help from each word's relatives."""

import numpy as np
from scipy import sparse

from latinlab.embedding import centred
from latinlab.models.balance import balanced
from latinlab.models.cooccurrence import count, window_weights
from latinlab.models.factorise import reweigh, truncated_svd
from latinlab.models.job import Job
from latinlab.models.relatives import relatives_mean
from latinlab.models.svd import CONTEXTS, ppmi, with_values

RELATIVES = 0.2  # the weight of a word's relatives; more would fill its list with them
# In the SVD, a row's length is its word's count to this power, so that rare words' noise sets no axis...
ROW_POWER = 0.35
ROW_CEILING = 300  # ...up to this count, so that the commonest words set none either
PASSES = 2  # of the randomised SVD: later ones move only directions that hardly matter


def quick(job: Job, dim: int, window: int, context: str) -> np.ndarray:
    """Only common words serve as contexts, and the SVD takes fewer passes."""
    counts = count(balanced(job), window_weights(window, context, "linear"), CONTEXTS)
    vectors = condense(job, ppmi(counts), dim)
    return vectors + RELATIVES * relatives_mean(job, vectors)


def condense(job: Job, matrix: sparse.csr_array, dim: int, passes: int = PASSES) -> np.ndarray:
    """Centred U·√S of a matrix with a row for each word. The matrix is rescaled in place."""
    squares = with_values(matrix, matrix.data**2)  # matrix.power would first sort every row
    lengths = np.sqrt(squares.sum(axis=1) + 1e-9)
    scale = np.minimum(job.counts, ROW_CEILING) ** ROW_POWER / lengths
    matrix.data *= np.repeat(scale.astype(np.float32), np.diff(matrix.indptr))
    return centred(reweigh(*truncated_svd(job, matrix, dim, passes), power=0.5))
