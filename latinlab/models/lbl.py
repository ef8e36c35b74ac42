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
    noise_table = np.repeat(np.arange(job.size, dtype=np.int32), np.ceil(met * 2e6 / met.sum()).astype(int))

    def batch(block: tuple[int, int], remaining: float, rng: np.random.Generator) -> float:
        windows = job.windows(block, window, sample, rng)
        noise = noise_table[
            rng.integers(len(noise_table), size=(len(windows), 2 * window + 1 if inverse else 1, negative))
        ]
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
    prediction, gradient = np.zeros_like(inputs[0]), np.zeros_like(inputs[0])
    for n, window in enumerate(windows):
        # vLBL makes one prediction from all the places; ivLBL makes one for each place.
        for turn in range(len(window) if inverse else 1):
            target = window[turn if inverse else middle]
            if inverse and (turn == middle or target == blank):
                continue
            used = range(turn, turn + 1) if inverse else range(len(window))
            prediction[:] = 0
            for place in used:
                source = window[middle if inverse else place]
                if place != middle and source != blank:
                    for d in range(len(prediction)):
                        prediction[d] += places[place, d] * inputs[source, d]
            loss += _contrast(prediction, gradient, target, noise[n, turn], outputs, biases, log_noise, rate)
            for place in used:
                source = window[middle if inverse else place]
                if place != middle and source != blank:
                    weights, vector = places[place], inputs[source]
                    for d in range(len(prediction)):
                        weight = weights[d]
                        weights[d] += gradient.dtype.type(PLACE_SHARE) * gradient[d] * vector[d]
                        vector[d] += gradient[d] * weight
    return loss


@kernel
def _contrast(
    prediction: np.ndarray,
    gradient: np.ndarray,
    target: int,
    noise: np.ndarray,
    outputs: np.ndarray,
    biases: np.ndarray,
    log_noise: np.ndarray,
    rate: float,
) -> float:
    """Tell the true word from noise by σ(prediction · q + b - log k·P_noise), and fill in `gradient`."""
    likelihood = 1.0
    gradient[:] = 0
    for n in range(len(noise) + 1):
        word = target if n == 0 else noise[n - 1]
        probability = 1 / (1 + np.exp(log_noise[word] - biases[word] - dot(prediction, outputs[word])))
        likelihood *= probability if n == 0 else 1 - probability
        change = rate * ((n == 0) - probability)
        add(gradient, change, outputs[word])
        add(outputs[word], change, prediction)
        biases[word] += change
    return -np.log(likelihood + 1e-300)
