"""The neighbours of some uses of a word: the words that could best stand in their place."""

from collections.abc import Sequence
from weakref import WeakKeyDictionary

import numpy as np

from latinlab.embedding import Embedding, largest, unit_rows
from latinlab.uses.contexts import space_of

FEWEST_USES = 5  # for a list of neighbours; with fewer it would show only what each passage is about
CANDIDATES = 12_000  # the commonest words: rarer ones have unsure vectors, and would explain nothing
CLOSE = 30  # so many of a word's usual neighbours may be listed, even peoples and other parts of speech
# The word's own vector is added to the mean of n uses, which is about .3 long, at USUAL + UNSURE / n.
USUAL, UNSURE = 0.05, 0.5
FIELD = 100  # usual neighbours, which between them cover a word's senses
NAME_SHARE = 0.8  # a word with a capital in more of its uses, such as Rhodius, counts as a name

# Latin adjectives serve as nouns, so the two are one kind.
_PERSON, _PEOPLE = 5, 6  # a person or a place; and Saraceni or Christianus, which may stand for a common noun
_KINDS = {"noun": 0, "adjective": 0, "verb": 1, "adverb": 2, "numeral": 3, "other": 4, "name": _PERSON}

_candidates: WeakKeyDictionary[Embedding, tuple[np.ndarray, np.ndarray]] = WeakKeyDictionary()


class Substitutes:
    """Ranks the words that might replace each of some words, given its rows in an embedding, if it has any.

    A context also points to the people in it and to the verbs that go with it. These say little about
    the word, so a substitute must be of its own part of speech, or among its closest usual neighbours.
    """

    def __init__(self, emb: Embedding, rows: Sequence[np.ndarray], parts_of_speech: Sequence[str]) -> None:
        self.emb = emb
        self.vectors, kinds = _candidates_of(emb)
        centre, names = space_of(emb).centre, kinds >= _PERSON
        self.own = unit_rows(np.array([(unit_rows(emb.vectors[each]) - centre).sum(axis=0) for each in rows]))
        closeness = self.own @ self.vectors.T
        close = largest(closeness, min(CLOSE, len(kinds)))
        closeness -= 2 * names.astype(np.float32)  # a field is made of ordinary words
        self._usual = largest(closeness, min(FIELD, len(kinds)))
        self.allowed = np.empty(closeness.shape, bool)
        for allowed, own, near, part in zip(self.allowed, rows, close, parts_of_speech, strict=True):
            allowed[:] = kinds == _KINDS[part] if part != "other" else ~names
            if len(own):
                allowed[near[kinds[near] != _PERSON]] = True
                allowed[own[own < len(kinds)]] = False

    def field(self, word: int = 0) -> np.ndarray | None:
        """The directions in which a word's usual neighbours differ from one another; None if it has none."""
        vectors = self.vectors[self._usual[word]]
        return vectors - vectors.mean(axis=0) if self.own[word].any() else None

    def nearest(
        self, means: np.ndarray, counts: np.ndarray | None, k: int
    ) -> list[tuple[np.ndarray, np.ndarray]]:
        """For each mean of so many uses, the rows of up to k nearest words, and their cosines.

        There is a mean for each word, or any number of them for a single word. With no counts, the word's
        own vector is not added.
        """
        if counts is not None:
            means = means + (USUAL + UNSURE / counts[:, None]).astype(np.float32) * self.own
        cosines = np.where(self.allowed, unit_rows(means) @ self.vectors.T, -np.inf)
        best = largest(cosines, min(k, len(self.vectors)))
        found = zip(best, np.take_along_axis(cosines, best, axis=1), strict=True)
        return [(rows[values > -np.inf], values[values > -np.inf]) for rows, values in found]

    def can_list(self, mean: np.ndarray, count: int) -> bool:
        """Whether the neighbours of a mean of so many uses would be more than noise."""
        return count >= FEWEST_USES and bool(mean.any()) and self.emb.reliability.usable

    def lists(self, means: np.ndarray, counts: np.ndarray, k: int) -> list[str]:
        """Each mean's neighbours as one string, which is empty if they would be noise."""
        lists = []
        for (rows, _), mean, count in zip(self.nearest(means, counts, k), means, counts, strict=True):
            shown = [self.emb.shown(self.emb.words[row]) for row in rows.tolist()]
            lists.append(", ".join(shown) if self.can_list(mean, count) else "")
        return lists


def _candidates_of(emb: Embedding) -> tuple[np.ndarray, np.ndarray]:
    """The centred unit vectors of the commonest words, and the kind of word that each is."""
    if emb not in _candidates:
        words, capitals = emb.words[:CANDIDATES], emb.capitalised[:CANDIDATES] > NAME_SHARE
        kinds = np.array([_KINDS[emb.part_of_speech(word)] for word in words])
        plural = np.array([word.endswith(("i", "ae")) for word in words])
        kinds[np.where(kinds == _PERSON, plural, capitals)] = _PEOPLE
        vectors = unit_rows(unit_rows(emb.vectors[:CANDIDATES]) - space_of(emb).centre)
        _candidates[emb] = vectors, kinds.astype(np.int8)
    return _candidates[emb]
