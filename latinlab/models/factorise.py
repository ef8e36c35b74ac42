"""Truncated SVD of a large sparse matrix, by random projection (Halko, Martinsson and Tropp 2011).

scikit-learn's randomized_svd is the same algorithm, but SciPy's sparse product uses one core and no vector
instructions, and that product is nearly all of the work.
"""

import numpy as np
from scipy import linalg, sparse

from latinlab._support.progress import progress
from latinlab.models.job import Job
from latinlab.models.kernels import add, kernel

_SPARE = 20  # directions followed beyond those wanted, which makes the last wanted ones accurate


def truncated_svd(
    job: Job, matrix: sparse.csr_array, dim: int, passes: int = 4, centre: bool = False
) -> tuple[np.ndarray, np.ndarray]:
    """U·S and S for the `dim` largest singular values. With `centre`, of the matrix less its mean row: PCA.

    A matrix of lower rank than `dim` gives zeros in the last columns.
    """
    mean = np.asarray(matrix.mean(axis=0), np.float32) if centre else None
    flipped = matrix.T.tocsr()

    def project(basis: np.ndarray) -> np.ndarray:
        rows = multiply(job, matrix, basis)
        return rows if mean is None else np.subtract(rows, mean @ basis, out=rows)

    # Start from random sums of the rows, which cost little and are half a pass ahead of random numbers.
    rows, width = matrix.shape[0], min(dim + _SPARE, *matrix.shape)
    sums = sparse.csr_array((job.start(rows, scale=1), (job.rng.permutation(rows) % width, np.arange(rows))))
    basis = (sums @ matrix).toarray().T
    with progress(range(passes), desc=f"{job.label}: factorising", unit="pass") as bar:
        for _ in bar:
            # Projected rows of a centred matrix sum to zero, so the way back needs no centring.
            basis = linalg.qr(multiply(job, flipped, project(basis)), mode="economic", check_finite=False)[0]
    return principal_axes(project(basis), dim)


def principal_axes(rows: np.ndarray, dim: int) -> tuple[np.ndarray, np.ndarray]:
    """U·S and S of a tall dense matrix, from the eigenvectors of its small Gram matrix."""
    squares, axes = np.linalg.eigh((rows.T @ rows).astype(np.float64))
    squares, axes = squares[::-1][:dim].clip(0), axes[:, ::-1][:, :dim]
    lacking = dim - len(squares)
    axes = np.pad(axes, ((0, 0), (0, lacking))).astype(np.float32)
    return rows @ axes, np.pad(np.sqrt(squares), (0, lacking)).astype(np.float32)


def reweigh(vectors: np.ndarray, singular: np.ndarray, power: float) -> np.ndarray:
    """Turn U·S into U·S^power. Below 1, the first few directions stop drowning the others."""
    real = singular > 1e-3 * singular[0]
    return vectors * np.where(real, np.where(real, singular, 1) ** np.float32(power - 1), 0)


def multiply(job: Job, matrix: sparse.csr_array, dense: np.ndarray) -> np.ndarray:
    """matrix @ dense, shared among the workers."""
    dense = np.ascontiguousarray(dense, np.float32)
    product = np.zeros((matrix.shape[0], dense.shape[1]), np.float32)
    edges = np.unique([0, *np.searchsorted(matrix.indptr, np.arange(0, matrix.nnz, 200_000)), len(product)])

    def rows(span: tuple[int, int]) -> None:
        _multiply(matrix.data, matrix.indices, matrix.indptr[span[0] :], dense, product[span[0] : span[1]])

    list(job.run(rows, zip(edges[:-1], edges[1:], strict=True)))
    return product


@kernel
def _multiply(
    values: np.ndarray, columns: np.ndarray, ends: np.ndarray, dense: np.ndarray, out: np.ndarray
) -> None:
    for row in range(len(out)):
        for entry in range(ends[row], ends[row + 1]):
            add(out[row], values[entry], dense[columns[entry]])
