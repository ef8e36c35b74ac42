"""How the exercises of lessons 7 to 9, on judging vectors, are marked."""

from collections.abc import Sequence
from itertools import permutations

import numpy as np

from latinlab.embedding import load_embedding, unit_rows
from latinlab.embedding.expressions import parse
from latinlab.exercises import Exercise, Function, equals, same
from latinlab.plots.projection import principal
from latinlab.text import fold
from latinlab.wordlists.categories import read_categories


def _fools_the_model(words: Sequence[str]) -> bool:
    emb = load_embedding()
    birds = {emb.find(bird) for bird in read_categories()["birds"]}
    are_birds = [emb.resolve(word).key in birds for word in words]
    return are_birds == [True, True, True, False] and emb.odd_one_out(words) != words[-1]


def _loses_nothing(words: Sequence[str]) -> bool:
    emb = load_embedding()
    keys = list({emb.resolve(word).key for word in words})
    return len(keys) >= 3 and principal(unit_rows(emb[keys]))[1].sum() > 0.999


def _parts_cold_from_hot(poles: Sequence[str]) -> bool:
    emb, cold, hot = load_embedding(), ["nix", "glacies", "hiems"], ["ignis", "flamma", "aestas"]
    start, end = unit_rows(emb[poles])
    before, after = (unit_rows(emb[words]) @ (end - start) for words in (cold, hot))
    return not {emb.resolve(pole).word for pole in poles} & {*cold, *hot} and before.max() < after.min()


def _variance_kept(function: Function) -> bool:
    points = np.random.default_rng(0).normal(3, 1, size=(8, 5))
    return all(same(function(points, dims), principal(points, dims)[1].sum()) for dims in (1, 3))


def _cos_mul(function: Function) -> bool:
    table = unit_rows(np.random.default_rng(0).normal(size=(30, 6)))
    near = (table @ table.T + 1) / 2
    for a, b, c in permutations(range(5), 3):
        ranking = np.argsort(-near[b] * near[c] / (near[a] + 0.001))
        if function(table, a, b, c) != next(row for row in ranking if row not in (a, b, c)):
            return False
    return True


EXERCISES = {
    "7.1": Exercise(equals(0.1), "How many words are there to choose from?"),
    "7.2": Exercise(
        equals([0.2, 0.6]), "Gold is not its own neighbour, so how many metals were there to find?"
    ),
    "7.3": Exercise(
        _fools_the_model,
        "Include the owl. For the outsider, take something that goes with birds: nidus (nest).",
    ),
    "8.1": Exercise(equals("b"), "Can a shadow make two points further apart than they are?"),
    "8.2": Exercise(_loses_nothing, "A stool with three legs never wobbles, whatever the floor."),
    "8.3": Exercise(
        _parts_cold_from_hot, "The cold end comes first. Try nouns, such as frigus (cold) and ardor (heat)."
    ),
    "8.4": Exercise(_variance_kept, "Centre the points, and square the singular values from np.linalg.svd."),
    "9.1": Exercise(
        lambda typed: (
            sorted((sign, fold(word)) for sign, word in parse(typed))
            == [(-1, "pater"), (1, "filius"), (1, "mater")]
        ),
        "For 'a is to b as c is to what?' the sum is b - a + c.",
    ),
    "9.2": Exercise(equals("superlative"), "Which relation can fastText read from the letters alone?"),
    "9.3": Exercise(
        equals({"speculum", "monile"}), "Run leaning(new_words, new_pairs), and take the two highest numbers."
    ),
    "9.4": Exercise(_cos_mul, "Set the scores of rows a, b and c to -np.inf before you take the argmax."),
}
