"""How the exercises of lessons 1 to 6, on making vectors, are marked."""

from collections.abc import Sequence

import numpy as np

from latinlab.embedding import load_embedding, unit_rows
from latinlab.exercises import Exercise, Function, equals, same
from latinlab.models import toy
from latinlab.subwords import ngrams
from latinlab.text import split_sentences, tokenize


def _near_essedum(word: str) -> bool:
    emb = load_embedding()
    return emb.resolve(word).word in set(emb.neighbours("essedum", k=3).word)


def _between_lion_and_king(eagle: Sequence[float]) -> bool:
    mine, lion, king = unit_rows(np.array([eagle, (2, 3.5), (4, 1)], float))
    return mine @ lion > 0.9 and mine @ king > lion @ king


def _all_cosines(function: Function) -> bool:
    table = np.random.default_rng(0).normal(size=(5, 3))
    return same(function(table, 2 * table[1]), unit_rows(table) @ unit_rows(table[1]))


def _teaches_consul(sentences: str) -> bool:
    if any({"consul", "rex"} <= set(tokenize(sentence)) for sentence in split_sentences(sentences)):
        return False
    # In ten dimensions, unlike the lesson's two, no word lands beside the king by luck.
    history = toy.learn(toy.TINY_TEXT + sentences, steps=600, dim=10)
    vectors = dict(zip(history.words, unit_rows(history.vectors[-1]), strict=True))
    return "consul" in vectors and vectors["consul"] @ vectors["rex"] > 0.6


def _cbow_guess(function: Function) -> bool:
    inputs, outputs = np.random.default_rng(0).normal(size=(2, 6, 3))
    return same(function(inputs, outputs, [1, 4]), toy.softmax(outputs @ (inputs[1] + inputs[4]) / 2))


def _coined(word: str) -> bool:
    forms = load_embedding("full-fasttext-forms")
    return word not in forms and forms.similarity(word, "imperator") > 0.7


def _unseen_vector(function: Function) -> bool:
    table = np.random.default_rng(0).normal(size=(97, 3))

    def bucket_of(piece: str) -> int:
        return sum(piece.encode()) % len(table)

    rows = [table[bucket_of(piece)] for piece in ngrams("amabamini")]
    return same(function("amabamini", table, bucket_of), np.mean(rows, axis=0))


def _glove_loss(function: Function) -> bool:
    counts, random = np.array([[0, 3, 25], [2, 0, 0], [12, 1, 4]]), np.random.default_rng(0)
    (v, u), (b, b_prime) = random.normal(size=(2, 3, 2)), random.normal(size=(2, 3))
    gaps = v @ u.T + b[:, None] + b_prime - np.log(counts.clip(1))
    return same(function(counts, v, u, b, b_prime), np.sum((counts / 10).clip(0, 1) ** 0.75 * gaps**2) / 2)


EXERCISES = {
    "1.1": Exercise(
        _near_essedum, "Type essedum into the explorer, and copy a word from the top of the table."
    ),
    "1.2": Exercise(equals("amarus"), "Type dulcis into the explorer, and look for the gloss 'bitter'."),
    "1.3": Exercise(equals({"est", "omnis", "in", "partes"}), "Take two words on each side of divisa."),
    "2.1": Exercise(equals(0.96), "Multiply slot by slot and add up. Then divide by both lengths."),
    "2.2": Exercise(_between_lion_and_king, "On the picture, aim between lion and king, nearer to the lion."),
    "2.3": Exercise(equals([2, 3.5]), "Write two numbers in square brackets. What does 0 times a row leave?"),
    "2.4": Exercise(_all_cosines, "Start from table @ vector. np.linalg.norm takes axis=1."),
    "3.1": Exercise(equals(["senatus", "populus", "que", "romanus"]), "There is a token for each of SPQR."),
    "3.2": Exercise(
        lambda pair: sorted(word.strip().lower() for word in pair) == ["voluit", "volvit"],
        'Write each of the six with u for v. Give the two as they are printed above, like ["one", "two"].',
    ),
    "3.3": Exercise(equals(20_000), "Count times rank is the same for every word. Write no comma."),
    "4.1": Exercise(
        equals(18), "A word in the middle has four neighbours, but those near the ends have fewer."
    ),
    "4.2": Exercise(equals(0.3), "Add the learning rate times the gradient, and mind its sign."),
    "4.3": Exercise(_teaches_consul, "Copy a sentence about the king, and put Consul in his place."),
    "4.4": Exercise(
        _cbow_guess, "Average inputs[context] with .mean(axis=0), score it, and take the softmax."
    ),
    "5.1": Exercise(
        equals(["<le", "lex", "ex>"]), 'Mark the ends first. Write a list such as ["<ab", "abc"].'
    ),
    "5.2": Exercise(_coined, "Keep most of the pieces of imperator, and add an ending of your own."),
    "5.3": Exercise(equals("c"), "Which of the three could show that the neighbour was luck?"),
    "5.4": Exercise(_unseen_vector, "ll.ngrams(word) lists the pieces. Take the mean of their rows."),
    "6.1": Exercise(equals(2), "Give portus the same share of the 2,000 words as it has of the corpus."),
    "6.2": Exercise(
        equals(["portus", "mare", "et"]), "For each word, divide what was seen by what was expected."
    ),
    "6.3": Exercise(_glove_loss, "i, j = np.nonzero(x) gives the pairs that met. Remember the half."),
}
