"""Log-bilinear models (Mnih and Kavukcuoglu 2013), trained by noise-contrastive estimation.

vLBL predicts a word from its context and ivLBL each context word from the word. Unlike CBOW and skip-gram,
they scale each input vector by weights that belong to its place in the window, and so know word order.
Departures: plain gradient steps at a falling rate instead of AdaGrad; very common words are often skipped;
and a word's vector is the sum of its input and output vectors.
"""

from functools import partial

import numpy as np

from latinlab.models.job import Job
from latinlab.models.kernels import add, dot, kernel

RATE = 0.05
PLACE_SHARE = 0.02  # the weights of a place take part in every step, so they move by this share of the rate


def _train(
    inverse: bool, job: Job, dim: int, window: int, epochs: int, negative: int, sample: float
) -> np.ndarray:
    inputs, outputs = job.start(job.size, dim, scale=0.5 / dim), np.zeros((job.size, dim), np.float32)
    places = np.full((2 * window + 1, dim), 1 if inverse else (2 * window) ** -0.5, np.float32)
    # Noise is drawn from the words as training meets them, and the model starts by predicting just that.
    met = np.minimum(job.counts, np.sqrt(job.counts * sample * len(job.text.ids))) if sample else job.counts
    biases = np.log(met / met.sum()).astype(np.float32)
    log_noise = biases + np.float32(np.log(negative))
    urn = np.repeat(np.arange(job.size, dtype=np.int32), np.ceil(met * 2e6 / met.sum()).astype(int))

    def batch(block: tuple[int, int], remaining: float, rng: np.random.Generator) -> float:
        windows = job.windows(block, window, sample, rng)
        noise = urn[rng.integers(len(urn), size=(len(windows), 2 * window + 1 if inverse else 1, negative))]
        return step(windows, noise, inputs, outputs, places, biases, log_noise, RATE * remaining, inverse)

    return job.descend(batch, job.blocks(10_000), epochs, lambda: inputs + outputs)


vlbl, ivlbl = partial(_train, False), partial(_train, True)


@kernel
def step(
    windows: np.ndarray,
    noise: np.ndarray,
    inputs: np.ndarray,
    outputs: np.ndarray,
    places: np.ndarray,
    biases: np.ndarray,
    log_noise: np.ndarray,
    rate: float,
    inverse: bool,
) -> float:
    """Learn from each window in turn, and return the loss."""
    loss, middle, blank = 0.0, windows.shape[1] // 2, len(inputs)
    guess, pull = np.zeros_like(inputs[0]), np.zeros_like(inputs[0])
    for n, window in enumerate(windows):
        # vLBL makes one prediction from all the places; ivLBL makes one for each place.
        for turn in range(len(window) if inverse else 1):
            target = window[turn if inverse else middle]
            if inverse and (turn == middle or target == blank):
                continue
            used = range(turn, turn + 1) if inverse else range(len(window))
            guess[:] = 0
            for place in used:
                source = window[middle if inverse else place]
                if place != middle and source != blank:
                    for d in range(len(guess)):
                        guess[d] += places[place, d] * inputs[source, d]
            loss += _contrast(guess, pull, target, noise[n, turn], outputs, biases, log_noise, rate)
            for place in used:
                source = window[middle if inverse else place]
                if place != middle and source != blank:
                    weights, vector = places[place], inputs[source]
                    for d in range(len(guess)):
                        weight = weights[d]
                        weights[d] += pull.dtype.type(PLACE_SHARE) * pull[d] * vector[d]
                        vector[d] += pull[d] * weight
    return loss


@kernel
def _contrast(
    guess: np.ndarray,
    pull: np.ndarray,
    target: int,
    noise: np.ndarray,
    outputs: np.ndarray,
    biases: np.ndarray,
    log_noise: np.ndarray,
    rate: float,
) -> float:
    """Tell the true word from noise by σ(guess · q + b - log k·P_noise); `pull` gets the guess's step."""
    likelihood = 1.0
    pull[:] = 0
    for n in range(len(noise) + 1):
        word = target if n == 0 else noise[n - 1]
        belief = 1 / (1 + np.exp(log_noise[word] - biases[word] - dot(guess, outputs[word])))
        likelihood *= belief if n == 0 else 1 - belief
        change = rate * ((n == 0) - belief)
        add(pull, change, outputs[word])
        add(outputs[word], change, guess)
        biases[word] += change
    return -np.log(likelihood + 1e-300)
