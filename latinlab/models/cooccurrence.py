"""The one counter behind every count model: how often does each word occur near each other word?"""

import numpy as np
from scipy import sparse

from latinlab._support.progress import progress
from latinlab.errors import LatinlabError
from latinlab.models.job import Job
from latinlab.models.kernels import kernel

_BLOCK = 1_000_000
_AHEAD = 64  # uses whose surroundings are fetched together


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
    key = (job.size, columns, tuple(weights.items()), job.weights is None)
    if job.shared.get("counted") != key:
        job.shared.clear()
        job.shared.update(counts=_count(job, weights, columns), counted=key)
    return job.shared["counts"]


def _count(job: Job, weights: dict[int, float], columns: int) -> sparse.csr_array:
    stream = np.concatenate(list(job.run(job.stream, job.blocks(_BLOCK))))
    firsts = np.concatenate([[0], np.cumsum(job.counts)])
    given = np.ones(0, np.float32) if job.weights is None else job.weights[job.text.ids < job.size]
    places, shares = _concordance(stream, given, firsts)
    reach = range(1, 1 + max(map(abs, weights)))
    sides = np.array(
        [[weights.get(side * distance, 0) for distance in reach] for side in (-1, 1)], np.float64
    )

    def rows(span: tuple[int, int]) -> sparse.csr_array:
        parts = _count_rows(stream, places, shares, firsts[span[0] : span[1] + 1], sides, job.size, columns)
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
def _concordance(
    stream: np.ndarray, weights: np.ndarray, firsts: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The places of word w in the stream, and what each counts for, at firsts[w]:firsts[w + 1].

    `weights` has a number for each word of the stream, or is empty if all count the same.
    """
    places, shares = np.empty(firsts[-1], np.uint32), np.empty(firsts[-1], np.float32)
    free, token = firsts[:-1].copy(), 0
    for place, word in enumerate(stream):
        if word < len(free):
            places[free[word]] = place
            shares[free[word]] = weights[token] if len(weights) else 1
            free[word] += 1
            token += 1
    return places, shares


@kernel
def _count_rows(
    stream: np.ndarray,
    places: np.ndarray,
    shares: np.ndarray,
    firsts: np.ndarray,
    sides: np.ndarray,
    blank: int,
    columns: int,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Fill one word's row at a time, so that no table of pairs is ever held or sorted."""
    most = min((firsts[-1] - firsts[0]) * sides.size, (len(firsts) - 1) * columns) + 1
    values, found, ends = (
        np.empty(most, np.float32),
        np.empty(most, np.int32),
        np.zeros(len(firsts), np.int32),
    )
    row, filled, adjacent = np.zeros(blank), 0, np.empty((_AHEAD, 2), np.int32)
    for word in range(len(firsts) - 1):
        for first in range(firsts[word], firsts[word + 1], _AHEAD):
            uses = range(first, min(first + _AHEAD, firsts[word + 1]))
            # The uses lie far apart in memory, so fetching many before counting any halves the time.
            for use in uses:
                adjacent[use - first] = stream[places[use] - 1], stream[places[use] + 1]
            for use in uses:
                for side in range(2):
                    other = adjacent[use - first, side]
                    for distance in range(sides.shape[1]):
                        if other == blank:
                            break
                        weight = sides[side, distance] * shares[use]
                        found[filled] = other  # kept only if it is new to the row: quicker than a branch
                        filled += (row[other] == 0) & (other < columns) & (weight > 0)
                        row[other] += weight
                        other = stream[places[use] + (2 * side - 1) * (distance + 2)]
        for entry in range(ends[word], filled):
            values[entry], row[found[entry]] = row[found[entry]], 0
        ends[word + 1] = filled
    return values[:filled].copy(), found[:filled].copy(), ends
