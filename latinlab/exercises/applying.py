"""How the exercises of lessons 13 to 15, on putting vectors to use, are marked."""

from collections.abc import Callable
from itertools import permutations, product

import numpy as np

from latinlab.corpora import Corpus
from latinlab.embedding import load_embedding, unit_rows
from latinlab.exercises import Exercise, equals, same
from latinlab.text import lemmatize, tokenize
from latinlab.uses import uses
from latinlab.uses.search import search

_CLEARLY = 0.1  # of cosine: a context of mere function words leans to one side or the other by less
_TIME = "Fugit irreparabile tempus."
_OTHER_PASSAGES = (
    "Sopor occupat artus. Excutior somno. Arma virumque cano. "
    "Sternimur optatae gremio telluris ad undam sortiti remos, "
    "passimque in litore sicco corpora curamus; fessos sopor irrigat artus."
)


def _lemmas(latin: str) -> set[str]:
    return set(lemmatize(tokenize(latin)))


def _is_cavalry(sentence: object) -> bool:
    if not isinstance(sentence, str):
        return False
    if len(tokenize(sentence)) < 3 or _lemmas(sentence) & _lemmas("exercitus avis"):
        return False
    found = uses("ala", Corpus.from_text(sentence, "your context"))
    army, bird = unit_rows(found.emb[["exercitus", "avis"]]) @ found.vectors[0]
    return bool(army > bird + _CLEARLY)


def _finds_time(query: object) -> bool:
    if not isinstance(query, str):
        return False
    emb = load_embedding()
    asked = {emb.resolve(word).key for word in tokenize(query)}  # English is refused here
    found = search(query, Corpus.from_text(f"{_OTHER_PASSAGES} {_TIME}"), k=1, emb=emb)
    return list(found.passage) == [_TIME] and not asked & _lemmas(_TIME)


def _self_attention(function: Callable[..., np.ndarray]) -> bool:
    rng = np.random.default_rng(0)
    x, to_query, to_key, to_value = (rng.normal(0, 0.7, shape) for shape in [(5, 6), (6, 4), (6, 4), (6, 3)])
    rows = [np.average(x @ to_value, axis=0, weights=np.exp(x @ to_key @ (q / 2))) for q in x @ to_query]
    return same(function(x, to_query, to_key, to_value), rows)


def _best_window(function: Callable[[np.ndarray, int], float]) -> bool:
    cosines = np.array([[0.9, 0.1, 0.2, 0.0, 0.1, 0.6], [0.1, 0.2, 0.1, 0.8, 0.5, 0.3]])
    scores = {1: 0.5, 2: 0.55, 3: 0.7, 4: 0.85}
    return all(same(function(cosines, width), score) for width, score in scores.items())


def _corrected_distance(function: Callable[[np.ndarray, np.ndarray], float]) -> bool:
    a, b = np.split(np.random.default_rng(0).normal(size=(9, 3)), [4])
    pairs = permutations(a, 2), permutations(b, 2), product(a, b)
    within_a, within_b, between = (np.mean([x @ y for x, y in each]) for each in pairs)
    return same(function(a, b), within_a + within_b - 2 * between)


EXERCISES: dict[str, Exercise] = {
    "13.1": Exercise(
        equals([0.75, 0.25]), "Find the two weights first. The answer is a list of two numbers."
    ),
    "13.2": Exercise(
        _is_cavalry, "Put it in quotation marks, among words such as miles (soldier) and legio."
    ),
    "13.3": Exercise(equals(0.2), "What is left of the differences between scores that are multiplied by 0?"),
    "13.4": Exercise(_self_attention, "The scores are queries @ keys.T, and each row's weights add up to 1."),
    "14.1": Exercise(equals(0.7), "Keep the largest number in each row, and average those."),
    "14.2": Exercise(_finds_time, "Try Latin for a stretch of time and for going, such as aetas and abit."),
    "14.3": Exercise(equals(0.6), "What share of the five would a reader of ten results have seen?"),
    "14.4": Exercise(_best_window, "Score each cosines[:, start : start + width], the last one included."),
    "15.1": Exercise(equals([2, 6]), "How many times does 10,000 go into each author's words?"),
    "15.2": Exercise(equals("b"), "The p-value speaks of chance. What do the ordinary words speak of?"),
    "15.3": Exercise(equals("Caesar"), "Run the call in a new cell, and read the rows of the three authors."),
    "15.4": Exercise(_corrected_distance, "Without its diagonal, a @ a.T has len(a) * (len(a) - 1) entries."),
}
