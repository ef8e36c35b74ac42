"""The neighbours of some uses of a word: the words that could best stand in their place."""

from collections.abc import Collection
from weakref import WeakKeyDictionary

import numpy as np

from latinlab.embedding import Embedding, largest, unit_rows
from latinlab.uses.contexts import space_of

FEWEST_USES = 5  # for a list of neighbours; with fewer it would show only what each passage is about
CANDIDATES = 15_000  # the commonest words: rarer ones have unsure vectors, and would explain nothing
CLOSE = 30  # so many of a word's usual neighbours may be listed, even names and other parts of speech
# The word's own vector is added to the mean of n uses, which is about .3 long, at USUAL + UNSURE / n.
USUAL, UNSURE = 0.05, 0.5

_candidates: WeakKeyDictionary[Embedding, tuple[np.ndarray, np.ndarray]] = WeakKeyDictionary()


class Substitutes:
    """Ranks the words that might replace one word, which has the given rows of an embedding, or none.

    A context also points to the people in it and to the verbs that go with it. These say little about
    the word, so a substitute must be of its own part of speech, or among its usual neighbours.
    """

    def __init__(self, emb: Embedding, rows: Collection[int], part_of_speech: str) -> None:
        self.emb = emb
        self.vectors, kinds = _candidates_of(emb)
        kind = _kind(part_of_speech, False)
        self.allowed = kinds != "name" if kind == "other" else kinds == kind
        self.allowed |= (kinds == "noun") & (kind == "name")
        self.own = np.zeros(emb.dim, np.float32)
        if rows:
            self.own = unit_rows((unit_rows(emb.vectors[list(rows)]) - space_of(emb).centre).sum(axis=0))
            self.allowed[largest((self.vectors @ self.own)[None], min(CLOSE, len(kinds)))[0]] = True
            self.allowed[[row for row in rows if row < len(kinds)]] = False

    def nearest(self, means: np.ndarray, counts: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
        """For each mean of so many uses, the rows of its k nearest words, and their cosines."""
        weights = (USUAL + UNSURE / np.maximum(counts, 1)).astype(np.float32)
        cosines = unit_rows(means + weights[:, None] * self.own) @ self.vectors.T
        cosines[:, ~self.allowed] = -np.inf
        k = min(k, int(self.allowed.sum()))
        rows = largest(cosines, k) if k else np.zeros((len(means), 0), int)
        return rows, np.take_along_axis(cosines, rows, axis=1)

    def can_list(self, mean: np.ndarray, count: int) -> bool:
        """Whether the neighbours of a mean of so many uses would be more than noise."""
        return count >= FEWEST_USES and bool(mean.any()) and self.emb.reliability.usable

    def lists(self, means: np.ndarray, counts: np.ndarray, k: int) -> list[str]:
        """Each mean's neighbours as one string, which is empty if they would be noise."""
        rows, _ = self.nearest(means, counts, k)
        return [
            ", ".join(self.emb.shown(self.emb.words[row]) for row in found)
            if self.can_list(mean, count)
            else ""
            for found, mean, count in zip(rows.tolist(), means, counts.tolist(), strict=True)
        ]


def _candidates_of(emb: Embedding) -> tuple[np.ndarray, np.ndarray]:
    """The centred unit vectors of the commonest words, and the kind of word that each is."""
    if emb not in _candidates:
        parts = map(emb.part_of_speech, emb.words[:CANDIDATES])
        kinds = list(map(_kind, parts, emb.capitalised[:CANDIDATES] > 0.8))
        _candidates[emb] = (
            unit_rows(unit_rows(emb.vectors[:CANDIDATES]) - space_of(emb).centre),
            np.array(kinds),
        )
    return _candidates[emb]


def _kind(part_of_speech: str, capitalised: bool) -> str:
    """Latin adjectives serve as nouns, and those with a capital, such as Rhodius, as names."""
    return "name" if capitalised else "noun" if part_of_speech == "adjective" else part_of_speech
