"""Each kernel's step against finite differences of a loss written out from its paper."""

import numpy as np
import pytest

from latinlab.models import glove, lbl, ranking

TINY = 1e-7  # a rate so small that a step is the gradient and nothing more
WORDS, DIM = 7, 4
WINDOWS = np.array([[0, 1, 2, 3, 4], [WORDS, 5, 6, 1, WORDS], [2, 2, 0, 6, 3]], np.int32)


def assert_descends(loss, step, parameters, shares):
    """`step` returns `loss`, and moves each parameter down its gradient by its share of the rate."""
    moved = [array.copy() for array in parameters]
    assert step(*moved) == pytest.approx(loss(*parameters), rel=1e-5)
    for array, after, share in zip(parameters, moved, shares, strict=True):
        gradient = np.zeros_like(array)
        for where in np.ndindex(array.shape):
            values = []
            for nudge in (1e-6, -2e-6):
                array[where] += nudge
                values.append(loss(*parameters))
            array[where] += 1e-6
            gradient[where] = (values[0] - values[1]) / 2e-6
        assert not array.size or np.abs(gradient).max() > 0.01
        np.testing.assert_allclose((array - after) / (TINY * share), gradient, atol=1e-4, rtol=1e-3)


def test_glove():
    rng = np.random.default_rng(0)
    i, j = np.array([0, 1, 2, 0]), np.array([4, 5, 4, 6])
    logs, weights = rng.random(4) * 3, rng.random(4)

    def loss(vectors, biases):
        return 0.5 * weights @ ((vectors[i] * vectors[j]).sum(axis=1) + biases[i] + biases[j] - logs) ** 2

    def step(vectors, biases):
        return glove.step(i, j, logs, weights, vectors, biases, np.ones((WORDS, 2)), TINY)

    assert_descends(loss, step, [rng.normal(size=(WORDS, DIM)), rng.normal(size=WORDS)], [1, 1])


@pytest.mark.parametrize("inverse", [False, True], ids=["vlbl", "ivlbl"])
def test_log_bilinear(inverse):
    rng = np.random.default_rng(1)
    noise, log_noise = rng.integers(WORDS, size=(3, 5, 2), dtype=np.int32), rng.normal(size=WORDS)

    def loss(inputs, outputs, places, biases):
        def contrast(guess, target, decoys):
            belief = 1 / (1 + np.exp(-(outputs @ guess + biases - log_noise)))
            return -np.log(belief[target]) - np.log(1 - belief[decoys]).sum()

        total = 0
        for window, decoys in zip(WINDOWS, noise, strict=True):
            around = [place for place in (0, 1, 3, 4) if window[place] != WORDS]
            if inverse:
                total += sum(contrast(places[p] * inputs[window[2]], window[p], decoys[p]) for p in around)
            else:
                total += contrast(sum(places[p] * inputs[window[p]] for p in around), window[2], decoys[0])
        return total

    def step(*parameters):
        return lbl.step(WINDOWS, noise, *parameters, log_noise, TINY, inverse)

    parameters = [rng.normal(size=shape) / 2 for shape in [(WORDS, DIM), (WORDS, DIM), (5, DIM), WORDS]]
    assert_descends(loss, step, parameters, [1, 1, lbl.PLACE_SHARE, 1])


@pytest.mark.parametrize("contexts", [[4 * DIM], [4 * DIM, DIM]], ids=["cw", "hsmn"])
def test_ranking(contexts):
    rng = np.random.default_rng(2)
    swapped, means = np.array([5, 0, 1]), rng.normal(size=(3, DIM))

    def networks(arrays):
        return [ranking.Network(*arrays[first : first + 4]) for first in range(0, len(arrays), 4)]

    def loss(vectors, *arrays):
        def score(n, word):
            inputs = [vectors[np.delete(WINDOWS[n], 2)].ravel(), means[n]]
            return sum(
                net.output
                @ np.clip(net.on_context @ context + net.on_word @ vectors[word] + net.biases, -1, 1)
                for net, context in zip(networks(arrays), inputs, strict=False)
            )

        return sum(max(0, 1 - score(n, WINDOWS[n, 2]) + score(n, swapped[n])) for n in range(3))

    def step(vectors, *arrays):
        return ranking.step(WINDOWS, swapped, means, vectors, networks(arrays), TINY)

    shapes = [(WORDS + 1, DIM), *(shape for width in contexts for shape in [(8, width), (8, DIM), 8, 8])]
    parameters = [rng.normal(size=shape) / 2 for shape in shapes]
    assert_descends(loss, step, parameters, [1] + [ranking.NETWORK_SHARE] * (len(shapes) - 1))
