"""How the exercises of lessons 10 to 12, on comparing models, settings and periods, are marked."""

import numpy as np
from scipy.linalg import orthogonal_procrustes

from latinlab.exercises import Exercise, Function, equals, same
from latinlab.study.results import load_results


def _cw_loss(function: Function) -> bool:
    random = np.random.default_rng(0)
    hidden, output = random.normal(size=(4, 6)), random.normal(size=4)
    for windows in random.normal(size=(20, 2, 3, 2)):
        good, bad = np.tanh(windows.reshape(2, -1) @ hidden.T) @ output
        if not same(function(*windows, hidden, output), max(0, 1 - good + bad)):
            return False
    return True


def _best_window(window: int) -> bool:
    rows = load_results("sweeps").query("sweep == 'window' and series == 'glove'")
    return same(window, int(rows[rows.measure == "semantic analogies"].groupby("x").value.mean().idxmax()))


def _aligned(function: Function) -> bool:
    a, b = np.random.default_rng(0).normal(size=(2, 7, 3))
    return same(function(a, b), a @ orthogonal_procrustes(a, b)[0])


EXERCISES = {
    "10.1": Exercise(equals("fasttext"), "Look down the column of syntactic analogies in the Latin table."),
    "10.2": Exercise(
        equals(2 / 32, tolerance=0.005),
        "Five coins can fall in 2 * 2 * 2 * 2 * 2 ways. In what share are they all heads or all tails?",
    ),
    "10.3": Exercise(_cw_loss, "window.ravel() lays the rows end to end. The loss is never below 0."),
    "10b.1": Exercise(equals("b"), "How far apart are the three seeds? Measure each change by that."),
    "10b.2": Exercise(
        _best_window, 'Run draw("window", "semantic analogies"), and follow the line for glove.'
    ),
    "10b.3": Exercise(
        lambda function: same(function({2: 0.2, 5: 0.5, 8: 0.4}, {2: 0.1, 5: 0.3, 8: 0.6}), 0.3),
        "Pick the setting by its score in dev, and look that setting up in test.",
    ),
    "11.1": Exercise(
        equals(["B-PERS", "I-PERS", "B-GRP", "B-LOC", "O"]),
        "Give one tag for each word. The two words of his name are one entity.",
    ),
    "11.2": Exercise(equals(2 / 3, tolerance=0.01), "Count the entities that are right, true and found."),
    "11.3": Exercise(
        lambda function: same(
            function(["B-LOC", "B-LOC", "O", "B-PERS", "I-PERS", "I-PERS"]),
            [(0, 1, "LOC"), (1, 2, "LOC"), (3, 6, "PERS")],
        ),
        "Start a new entity at each B-, and lengthen the last one at each I-.",
    ),
    "12.1": Exercise(equals("first"), "Set each word's loss beside what it loses when nothing has happened."),
    "12.2": Exercise(equals("spiritus"), "The table puts the word that changed most first."),
    "12.3": Exercise(_aligned, "np.linalg.svd gives u, s and vt. Multiply a by the rotation."),
}
