"""Weigh each use of a word so that no author or genre decides its vector.

Nearly half of the uses of libertas in the Latin Library are in the law codes, where it is the status of a
freed slave. Uses by one writer repeat each other, so many of them are not much more evidence than a few.
"""

from dataclasses import replace

import numpy as np

from latinlab.models.job import Job
from latinlab.models.kernels import kernel

DAMPING = 0.7  # each of a source's n uses of a word weighs n ** -DAMPING, so together they grow only slowly
UNDAMPED = 20  # fewer uses weigh as this many do: in a small text, unequal weights would only add noise


def balanced(job: Job) -> Job:
    """The job with a weight for each token. A word's weights have a mean of 1, as they do with one source."""
    texts, edges = job.corpus.texts, job.text.sentence_starts[job.text.text_starts]
    # The jurists quote one another and share their formulas, so they count as one writer.
    sources = texts.author.where(texts.author != "", texts.work).mask(texts.genre == "law", "law")
    weights = np.empty(len(job.text.ids), np.float32)
    uses, totals = np.zeros(len(job.text.words), np.int64), np.zeros(len(job.text.words))
    by_uses = np.arange(job.text.counts[0] + 1, dtype=np.float32).clip(UNDAMPED) ** -DAMPING
    for rows in texts.groupby(sources).indices.values():
        _damp(job.text.ids, np.column_stack([edges[rows], edges[rows + 1]]), by_uses, uses, totals, weights)
    weights *= (job.text.counts / totals).astype(np.float32)[job.text.ids]
    return replace(job, weights=weights)


@kernel
def _damp(
    ids: np.ndarray,
    spans: np.ndarray,
    by_uses: np.ndarray,
    uses: np.ndarray,
    totals: np.ndarray,
    weights: np.ndarray,
) -> None:
    """Fill in one source's weights and add them to each word's total. `uses` comes and goes as zeros."""
    for start, end in spans:
        for word in ids[start:end]:
            uses[word] += 1
    for start, end in spans:
        for place in range(start, end):
            weights[place] = by_uses[uses[ids[place]]]
            totals[ids[place]] += weights[place]
    for start, end in spans:
        for word in ids[start:end]:
            uses[word] = 0
