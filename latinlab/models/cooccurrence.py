"""The one counter behind every count model: how often does each word occur near each other word?"""

import numpy as np
from scipy import sparse

from latinlab._support.progress import progress
from latinlab.errors import LatinlabError
from latinlab.models.job import Job
from latinlab.models.kernels import kernel

_BLOCK = 1_000_000


def window_weights(window: int, context: str, decay: str) -> dict[int, float]:
    """What a context word counts for, by its place before (negative) or after the word.

    >>> window_weights(2, "left", "harmonic")
    {-2: 0.5, -1: 1.0}
    """
    places = [place for place in range(-window, 0 if context == "left" else window + 1) if place]
    weigh = {
        "flat": lambda d: 1.0,
        "harmonic": lambda d: 1 / d,
        "linear": lambda d: (window + 1 - d) / window,
    }
    return {place: weigh[decay](abs(place)) for place in places}


def count(job: Job, weights: dict[int, float], contexts: int | None = None) -> sparse.csr_array:
    """Words by context words, within sentences. Only the commonest `contexts` words get a column.

    The job keeps the result for the next run that asks for the same, so callers must not change it.
    """
    columns = min(job.size, contexts or job.size)
    key = (job.size, columns, tuple(weights.items()))
    if job.shared.get("counted") != key:
        job.shared.clear()
        job.shared.update(counts=_count(job, weights, columns), counted=key)
    return job.shared["counts"]


def _count(job: Job, weights: dict[int, float], columns: int) -> sparse.csr_array:
    stream = np.concatenate(list(job.run(job.stream, job.blocks(_BLOCK))))
    firsts = np.concatenate([[0], np.cumsum(job.counts)])
    places = _places(stream, firsts)
    reach = range(1, 1 + max(map(abs, weights)))
    sides = np.array(
        [[weights.get(side * distance, 0) for distance in reach] for side in (-1, 1)], np.float64
    )

    def rows(span: tuple[int, int]) -> sparse.csr_array:
        parts = _count_rows(stream, places, firsts[span[0] : span[1] + 1], sides, job.size, columns)
        return sparse.csr_array(parts, shape=(span[1] - span[0], columns))

    edges = np.unique([*np.searchsorted(firsts, np.arange(0, firsts[-1], _BLOCK // 4)), job.size])
    with progress(total=len(edges) - 1, desc=f"{job.label}: counting", unit="batch") as bar:
        counts = sparse.vstack(
            list(job.run(rows, zip(edges[:-1], edges[1:], strict=True), bar)), format="csr"
        )
    if not counts.nnz:
        raise LatinlabError(
            "No two common words share a sentence in this text. Add text, or lower min_count."
        )
    return counts


@kernel
def _places(stream: np.ndarray, firsts: np.ndarray) -> np.ndarray:
    """A concordance: the places of word w in the stream are places[firsts[w]:firsts[w + 1]]."""
    places, free = np.empty(firsts[-1], np.uint32), firsts[:-1].copy()
    for place, word in enumerate(stream):
        if word < len(free):
            places[free[word]] = place
            free[word] += 1
    return places


@kernel
def _count_rows(
    stream: np.ndarray, places: np.ndarray, firsts: np.ndarray, sides: np.ndarray, blank: int, columns: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Fill one word's row at a time, so that no table of pairs is ever held or sorted."""
    most = min((firsts[-1] - firsts[0]) * sides.size, (len(firsts) - 1) * columns) + 1
    values, found, ends = (
        np.empty(most, np.float32),
        np.empty(most, np.int32),
        np.zeros(len(firsts), np.int32),
    )
    row, filled = np.zeros(blank), 0
    for word in range(len(firsts) - 1):
        for place in places[firsts[word] : firsts[word + 1]]:
            for side in range(2):
                for distance in range(sides.shape[1]):
                    other, weight = stream[place + (2 * side - 1) * (distance + 1)], sides[side, distance]
                    if other == blank:
                        break
                    found[filled] = other  # kept only if it is new to the row: quicker than a branch
                    filled += (row[other] == 0) & (other < columns) & (weight > 0)
                    row[other] += weight
        for entry in range(ends[word], filled):
            values[entry], row[found[entry]] = row[found[entry]], 0
        ends[word + 1] = filled
    return values[:filled].copy(), found[:filled].copy(), ends
