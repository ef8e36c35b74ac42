"""GloVe (Pennington, Socher and Manning 2014): fit word · context + two biases to the log of their count.

Departures: AdaGrad keeps one sum of squared gradients per vector instead of one per number, which halves the
memory that each step touches; and the weights level off at a count of 10, as in Stanford's demonstration on a
corpus of our size, instead of the paper's 100.
"""

import numpy as np

from latinlab.models.cooccurrence import count, window_weights
from latinlab.models.job import Job
from latinlab.models.kernels import dot, kernel

CEILING, POWER, RATE = 10.0, 0.75, 0.05
_BATCH = 250_000


def glove(job: Job, dim: int, window: int, epochs: int, context: str) -> np.ndarray:
    """The sum of each word's two vectors, as the paper recommends."""
    counts = count(job, window_weights(window, context, "harmonic")).tocoo(copy=False)
    order = np.arange(counts.nnz, dtype=np.uint32)
    job.rng.shuffle(order)
    batches = []
    for cells in np.array_split(order, 1 + counts.nnz // _BATCH):
        values = counts.data[cells]
        weights = np.minimum(values / CEILING, 1) ** POWER
        batches.append((counts.row[cells], counts.col[cells] + job.size, np.log(values), weights))
    del counts, order
    vectors = job.start(2 * job.size, dim, scale=0.5 / dim)  # the words, then the contexts
    biases, squares = np.zeros(2 * job.size, np.float32), np.ones((2 * job.size, 2), np.float32)

    def batch(cells: tuple[np.ndarray, ...], remaining: float, rng: np.random.Generator) -> float:
        words, contexts, logs, weights = cells
        return step(words, contexts, logs, weights, vectors, biases, squares, np.float32(RATE))

    return job.descend(batch, batches, epochs, lambda: vectors[: job.size] + vectors[job.size :])


@kernel
def step(
    words: np.ndarray,
    contexts: np.ndarray,
    logs: np.ndarray,
    weights: np.ndarray,
    vectors: np.ndarray,
    biases: np.ndarray,
    squares: np.ndarray,
    rate: np.float32,
) -> float:
    """One AdaGrad step for each cell on ½ · weight · (w · c + b_w + b_c - log count)². Returns the loss."""
    loss, dim = 0.0, vectors.shape[1]
    for cell in range(len(words)):
        i, j = words[cell], contexts[cell]
        w, c = vectors[i], vectors[j]
        error = dot(w, c) + biases[i] + biases[j] - logs[cell]
        slope = weights[cell] * error
        loss += 0.5 * slope * error
        w_step, c_step = rate * slope / np.sqrt(squares[i, 0]), rate * slope / np.sqrt(squares[j, 0])
        squares[i, 0] += (rate * slope) ** 2 * dot(c, c) / dim
        squares[j, 0] += (rate * slope) ** 2 * dot(w, w) / dim
        for d in range(dim):
            w[d], c[d] = w[d] - w_step * c[d], c[d] - c_step * w[d]
        for row in (i, j):
            biases[row] -= rate * slope / np.sqrt(squares[row, 1])
            squares[row, 1] += (rate * slope) ** 2
    return loss
