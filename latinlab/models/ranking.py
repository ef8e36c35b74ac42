"""Small networks that learn to score a true window of text above one whose middle word was swapped.

CW is Collobert and Weston (2008). HSMN (Huang, Socher, Manning and Ng 2012) adds a second network, which
scores the word against the idf-weighted mean vector of its document.
Departures: 32 hidden units, not 100; swapped-in words are drawn by frequency; very common words are often
skipped. HSMN has one prototype per word, and shares CW's hard tanh, middle word and plain gradient steps.
Its documents are stretches of about 2,000 words, and no gradient passes through their means.
"""

from functools import partial
from typing import NamedTuple

import numpy as np

from latinlab.models.job import Job
from latinlab.models.kernels import add, kernel

HIDDEN, DOCUMENT = 32, 2_000
RATE = 0.05
NETWORK_SHARE = 0.05  # the networks take part in every step, so they move by this share of the rate


class Network(NamedTuple):
    """score = output · hard tanh(on_context @ context + on_word @ word + biases); a row a hidden unit."""

    on_context: np.ndarray
    on_word: np.ndarray
    biases: np.ndarray
    output: np.ndarray


def _network(job: Job, context: int, dim: int) -> Network:
    on_context, on_word, output = (
        job.start(HIDDEN, *width, scale=dim**-0.5) for width in [[context], [dim], []]
    )
    # Start each unit at the bend of its hard tanh: where it is straight, the context cancels out of the loss.
    return Network(on_context, on_word, np.ones(HIDDEN, np.float32), output)


def _train(with_document: bool, job: Job, dim: int, window: int, epochs: int, sample: float) -> np.ndarray:
    vectors = job.start(job.size + 1, dim, scale=0.1)  # the last row stands for the edge of a sentence
    networks = [_network(job, 2 * window * dim, dim), *([_network(job, dim, dim)] if with_document else [])]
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
        return sum(
            step(windows[few], swapped[few], means[within[few]], vectors, networks, RATE * remaining)
            for few in np.array_split(order, 1 + len(order) // 256)
        )

    # Each batch mixes documents from all over the corpus, so that a swapped-in word can be off the topic.
    batches = [blocks[first :: 1 + len(blocks) // 16] for first in range(1 + len(blocks) // 16)]
    return job.descend(batch, batches, epochs, lambda: vectors[:-1].copy())


cw, hsmn = partial(_train, False), partial(_train, True)


def step(
    windows: np.ndarray,
    swapped: np.ndarray,
    means: np.ndarray,
    vectors: np.ndarray,
    networks: list[Network],
    rate: float,
) -> float:
    """One step on the sum of max(0, 1 - score(true) + score(swapped)) over some windows. Returns that sum.

    The first network reads the rest of the window, and the second, if there is one, the document's mean.
    """
    middle, dim = windows.shape[1] // 2, vectors.shape[1]
    around, pair = np.delete(windows, middle, axis=1), np.array([windows[:, middle], swapped])
    words = vectors[pair]
    contexts = [vectors[around].reshape(len(windows), -1), means][: len(networks)]
    hidden = [
        np.clip(context @ network.on_context.T + words @ network.on_word.T + network.biases, -1, 1)
        for network, context in zip(networks, contexts, strict=True)
    ]
    true, false = np.sum([h @ network.output for network, h in zip(networks, hidden, strict=True)], axis=0)
    losses = np.maximum(0, 1 - true + false)
    signs = np.array([np.sign(losses), -np.sign(losses)])  # the true score goes up, the swapped one down
    for network, context, layer in zip(networks, contexts, hidden, strict=True):
        slopes = signs[:, :, None] * network.output * (np.abs(layer) < 1)  # hard tanh is flat beyond ±1
        both = slopes[0] + slopes[1]
        if network is networks[0]:
            _add_rows(vectors, around.ravel(), rate, (both @ network.on_context).reshape(-1, dim))
        _add_rows(vectors, pair.ravel(), rate, (slopes @ network.on_word).reshape(-1, dim))
        gradients = Network(
            on_context=both.T @ context,
            on_word=slopes[0].T @ words[0] + slopes[1].T @ words[1],
            biases=both.sum(axis=0),
            output=signs[0] @ (layer[0] - layer[1]),
        )
        for parameter, gradient in zip(network, gradients, strict=True):
            parameter += rate * NETWORK_SHARE * gradient
    return float(losses.sum())


@kernel
def _add_rows(vectors: np.ndarray, rows: np.ndarray, rate: float, changes: np.ndarray) -> None:
    """vectors[rows] += rate * changes, counting a row as often as it is named."""
    for n, row in enumerate(rows):
        add(vectors[row], rate, changes[n])
