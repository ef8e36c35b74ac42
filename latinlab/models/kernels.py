"""The inner loops that compiled models share."""

import numba
import numpy as np

# Reordering sums lets the compiler use vector instructions; nogil lets threads run kernels side by side.
kernel = numba.njit(
    cache=True,
    nogil=True,
    fastmath={"reassoc", "contract", "nsz", "arcp"},
    error_model="numpy",
    forceinline=True,
)


@kernel
def dot(a: np.ndarray, b: np.ndarray) -> float:
    """a · b, without the cost of a call to BLAS."""
    total = a[0] * b[0]
    for i in range(1, len(a)):
        total += a[i] * b[i]
    return total


@kernel
def add(target: np.ndarray, scale: float, source: np.ndarray) -> None:
    """target += scale * source, without making an array in between."""
    factor = target.dtype.type(scale)
    for i in range(len(target)):
        target[i] += factor * source[i]
