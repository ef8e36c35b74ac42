"""Small networks that learn to score a true window of text above one whose middle word was swapped.

CW is Collobert and Weston (2008). HSMN (Huang, Socher, Manning and Ng 2012) adds a second network, which scores
the word against the idf-weighted mean vector of its document.
Departures: 32 hidden units, not 100; swapped-in words are drawn by frequency, and very common words are often
skipped. HSMN has one prototype per word and swaps the middle word, not the last; it takes plain gradient steps;
its documents are stretches of about 2,000 words, and no gradient passes through their means.
"""

from functools import partial

import numpy as np

from latinlab.models.job import Job
from latinlab.models.kernels import add, dot, kernel

HIDDEN, DOCUMENT = 32, 2_000
RATE = 0.2
NETWORK_SHARE = 0.01  # the networks take part in every step, so they move by this share of the rate


def _train(with_document: bool, job: Job, dim: int, window: int, epochs: int, sample: float) -> np.ndarray:
    vectors = job.start(job.size + 1, dim, scale=0.1)  # the last row stands for the edge of a sentence
    # A hidden unit's row: its weights on the context, then on the word, then its bias and its output weight.
    local = job.start(HIDDEN, (2 * window + 1) * dim + 2, scale=dim**-0.5)
    wide = job.start(HIDDEN if with_document else 0, 2 * dim + 2, scale=dim**-0.5)
    blocks = job.blocks(DOCUMENT)
    documents = np.zeros(job.size + 1)
    for block in blocks:
        documents[np.unique(job.stream(block))] += 1
    idf = np.log1p(len(blocks) / documents).astype(np.float32)

    def batch(some: list[tuple[int, int]], remaining: float, rng: np.random.Generator) -> float:
        pieces = [rows for block in some if len(rows := job.windows(block, window, sample, rng))]
        if not pieces:
            return 0.0
        means = np.array(
            [idf[p[:, window]] @ vectors[p[:, window]] / idf[p[:, window]].sum() for p in pieces]
        )
        windows, within = np.concatenate(pieces), np.repeat(np.arange(len(pieces)), list(map(len, pieces)))
        order, swapped = rng.permutation(len(windows)), rng.permutation(windows[:, window])
        return step(windows[order], swapped, means, within[order], vectors, local, wide, RATE * remaining)

    # Each batch mixes documents from all over the corpus, so that a swapped-in word can be off the topic.
    batches = [blocks[first :: 1 + len(blocks) // 16] for first in range(1 + len(blocks) // 16)]
    return job.descend(batch, batches, epochs, lambda: vectors[:-1].copy())


cw, hsmn = partial(_train, False), partial(_train, True)


@kernel
def step(
    windows: np.ndarray,
    swapped: np.ndarray,
    means: np.ndarray,
    within: np.ndarray,
    vectors: np.ndarray,
    local: np.ndarray,
    wide: np.ndarray,
    rate: float,
) -> float:
    """One step for each window on max(0, 1 - score(true) + score(swapped)). Returns the loss."""
    loss, middle, dim = 0.0, windows.shape[1] // 2, vectors.shape[1]
    context = np.zeros((2 * middle, dim), vectors.dtype)
    context_pull, word_pulls = np.zeros_like(context), np.zeros((2, dim), vectors.dtype)
    words, unused = np.zeros_like(word_pulls), np.zeros_like(vectors[0])
    hidden, wide_hidden = np.zeros((len(local), 2), vectors.dtype), np.zeros((len(wide), 2), vectors.dtype)
    for n, window in enumerate(windows):
        context[:], words[:] = 0, 0
        for place in range(2 * middle):
            add(context[place], 1, vectors[window[place + (place >= middle)]])
        add(words[0], 1, vectors[window[middle]])
        add(words[1], 1, vectors[swapped[n]])
        mean = means[within[n]]
        margin = _margin(local, context.ravel(), words, hidden) + _margin(wide, mean, words, wide_hidden)
        if margin >= 1:
            continue
        loss += 1 - margin
        context_pull[:], word_pulls[:] = 0, 0
        _widen(local, context.ravel(), words, hidden, context_pull.ravel(), word_pulls, rate * NETWORK_SHARE)
        _widen(wide, mean, words, wide_hidden, unused, word_pulls, rate * NETWORK_SHARE)
        for place in range(2 * middle):
            add(vectors[window[place + (place >= middle)]], rate, context_pull[place])
        add(vectors[window[middle]], rate, word_pulls[0])
        add(vectors[swapped[n]], rate, word_pulls[1])
    return loss


@kernel
def _margin(network: np.ndarray, context: np.ndarray, words: np.ndarray, hidden: np.ndarray) -> float:
    """The true word's score less the swapped one's, through one layer of hard tanh."""
    margin = 0.0
    for h, unit in enumerate(network):
        shared = dot(context, unit) + unit[-2]
        for which in range(2):
            hidden[h, which] = min(1, max(-1, shared + dot(words[which], unit[len(context) :])))
        margin += unit[-1] * (hidden[h, 0] - hidden[h, 1])
    return margin


@kernel
def _widen(
    network: np.ndarray,
    context: np.ndarray,
    words: np.ndarray,
    hidden: np.ndarray,
    context_pull: np.ndarray,
    word_pulls: np.ndarray,
    rate: float,
) -> None:
    """Step the network up the margin's gradient, and add the inputs' gradients to their pulls."""
    for h, unit in enumerate(network):
        slopes = unit[-1] if abs(hidden[h, 0]) < 1 else 0.0, -unit[-1] if abs(hidden[h, 1]) < 1 else 0.0
        on_context, on_word = unit[: len(context)], unit[len(context) : -2]
        both = slopes[0] + slopes[1]
        if both != 0:
            add(context_pull, both, on_context)
            add(on_context, rate * both, context)
            unit[-2] += rate * both
        for which in range(2):
            add(word_pulls[which], slopes[which], on_word)
        for which in range(2):
            add(on_word, rate * slopes[which], words[which])
        unit[-1] += rate * (hidden[h, 0] - hidden[h, 1])
