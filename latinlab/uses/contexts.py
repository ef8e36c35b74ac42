"""A vector for one use of a word, made from the vectors of the words round it.

This is the "à la carte" embedding of Khodak et al. (2018): a weighted sum of the context's vectors, times
one matrix that turns a typical context into the word that it surrounds. They fit the matrix by regression on
a large corpus. Here it comes from the embedding alone, so a few pages are read just as a library is: if a
word w draws each context word c in proportion to exp(w . c), its mean context is about Cov(c) w, and the
matrix is the inverse of that covariance.
"""

from functools import cached_property
from itertools import pairwise
from weakref import WeakKeyDictionary

import numpy as np
from scipy import sparse

from latinlab._support.threads import limit_threads
from latinlab.corpora.store import Store
from latinlab.embedding import Embedding, unit_rows

WINDOW = 8  # words on each side, within the sentence
COMMON_SHARE = 1e-3  # a word that makes up this share of all text has half the weight of a rare one
NAME_WEIGHT = 0.3  # who takes part in a story says little about what its words mean
RIDGE = 1.0  # times the mean variance; less lets directions of mere noise grow
TEXT_PRIOR = 2_000  # tokens: a shorter text says too little about its own habits to have them taken off
CONTEXT_VOCABULARY = 100_000  # of an embedding; rarer ones would cost memory and seldom be met
ENOUGH = 1_000  # uses: more would not change a list of neighbours
SMALL_GROUP = 30  # uses; in a larger one, those that agree are the very ones that tell
FULL_VOTES = 0.75  # the share of a small group that counts in full; those that agree more count for less

_LEAST_AGREEMENT = 0.05
_OFFSETS = np.r_[-WINDOW:0, 1 : WINDOW + 1]
_NEARNESS = (np.abs(_OFFSETS) ** -0.5).astype(np.float32)
_BLOCK = 5_000


class Space:
    """What each word of an embedding adds to the vector of a use near it, and with what weight."""

    def __init__(self, emb: Embedding) -> None:
        limit_threads()
        counts = (emb.counts if emb.counts.any() else 1 / np.arange(1, len(emb) + 1))[:CONTEXT_VOCABULARY]
        shares = counts / counts.sum()
        names = np.nan_to_num(emb.capitalised[:CONTEXT_VOCABULARY])
        rarity = COMMON_SHARE / (COMMON_SHARE + shares)
        self.weights = (rarity * (1 - (1 - NAME_WEIGHT) * names)).astype(np.float32)
        met = (shares * self.weights / (shares @ self.weights)).astype(np.float32)
        self.vectors = unit_rows(emb.vectors[:CONTEXT_VOCABULARY])
        self.centre = met @ self.vectors
        self.vectors -= self.centre
        covariance = sum((self.vectors[rows].T * met[rows]) @ self.vectors[rows] for rows in blocks(len(met)))
        scale = np.trace(covariance) / emb.dim or 1
        matrix = np.linalg.inv(covariance / scale + RIDGE * np.eye(emb.dim, dtype=np.float32))
        for rows in blocks(len(met)):
            self.vectors[rows] = self.vectors[rows] @ matrix


_spaces: WeakKeyDictionary[Embedding, Space] = WeakKeyDictionary()
_contexts: WeakKeyDictionary[Embedding, WeakKeyDictionary[Store, "Contexts"]] = WeakKeyDictionary()


def space_of(emb: Embedding) -> Space:
    """The Space of an embedding, which is kept for as long as the embedding is."""
    if emb not in _spaces:
        _spaces[emb] = Space(emb)
    return _spaces[emb]


def contexts_of(store: Store, emb: Embedding) -> "Contexts":
    """The Contexts of a text and an embedding, which are kept for as long as both are."""
    known = _contexts.setdefault(emb, WeakKeyDictionary())
    if store not in known:
        known[store] = Contexts(store, emb)
    return known[store]


class Contexts:
    """The contexts of a store's tokens. `places` has a row for each use: its first and last token."""

    def __init__(self, store: Store, emb: Embedding) -> None:
        self.space = space_of(emb)
        # The arrays are kept and not the store itself, which would then never be freed.
        self.tokens, self.type_lemma = store.tokens, store.type_lemma
        self.sentence_starts = store.sentence_starts
        self.text_starts = store.sentence_starts[store.text_starts]
        words, type_word = store.vocabulary(emb.unit)
        rows = np.array([emb.index.get(word, CONTEXT_VOCABULARY) for word in words], np.int32)[type_word]
        self.type_row = np.where(rows < CONTEXT_VOCABULARY, rows, 0)
        self.type_weight = self.space.weights[self.type_row] * (rows < CONTEXT_VOCABULARY)

    def texts(self, places: np.ndarray) -> np.ndarray:
        """The number of the text that each use lies in."""
        return self.text_starts.searchsorted(places[:, 0], side="right") - 1

    def bags(self, places: np.ndarray) -> sparse.csr_array:
        """For each use, the weight in its context of each word of the embedding."""
        firsts, lasts = places[:, :1], places[:, 1:]
        following = self.sentence_starts.searchsorted(firsts, side="right")
        near = np.where(_OFFSETS < 0, firsts, lasts) + _OFFSETS
        inside = (self.sentence_starts[following - 1] <= near) & (near < self.sentence_starts[following])
        types = self.tokens.take(near, mode="clip")
        inside &= self.type_lemma[types] != self.type_lemma[self.tokens[firsts]]  # not the word itself again
        weights = self.type_weight[types] * _NEARNESS * inside
        starts = np.arange(len(places) + 1, dtype=np.int32) * len(_OFFSETS)
        shape = len(places), len(self.space.weights)
        bags = sparse.csr_array((weights.ravel(), self.type_row[types].ravel(), starts), shape)
        bags.eliminate_zeros()
        return bags

    def rows(self, places: np.ndarray) -> np.ndarray:
        """The embedding's rows for the words that are used at these places."""
        types = self.tokens[places[:, :1] + np.arange(places[0, 1] - places[0, 0] + 1)]
        return np.unique(self.type_row[types][self.type_weight[types] > 0])

    def vectors(self, places: np.ndarray, scale: np.ndarray | None = None) -> np.ndarray:
        """A unit vector for each use, or zeros if no word of its context has a vector.

        `scale` multiplies the weight of each word of the embedding.
        """
        vectors = np.empty((len(places), len(self.space.centre)), np.float32)
        for rows in blocks(len(places)):
            bags = self.bags(places[rows])
            if scale is not None:
                bags.data *= scale[bags.indices]
            usual = bags.sum(axis=1)[:, None] * self.habits[self.texts(places[rows])]
            vectors[rows] = unit_rows(bags @ self.space.vectors - usual)
        return vectors

    def mean(self, places: np.ndarray) -> np.ndarray:
        """The mean vector of some uses. In a small group it is turned away from any few that are alike.

        Five jurists who all speak of wills would otherwise outvote twenty authors in various words.
        """
        vectors = self.vectors(thinned(places, ENOUGH))
        total = vectors.sum(axis=0)
        if len(vectors) > SMALL_GROUP:
            return total / len(vectors)
        agreement = np.einsum("ij,ij->i", vectors, unit_rows(total - vectors))
        most = max(float(np.quantile(agreement, FULL_VOTES)), _LEAST_AGREEMENT)
        return (
            unit_rows((most / np.maximum(agreement, most)) @ vectors) * np.linalg.norm(total) / len(vectors)
        )

    @cached_property
    def habits(self) -> np.ndarray:
        """Each text's mean context: its subject, cast and pet words, which surround all its words alike."""
        totals = []
        for start, end in pairwise(self.text_starts.tolist()):
            types = self.tokens[start:end]
            weights = np.bincount(self.type_row.take(types), self.type_weight.take(types))
            rows = np.flatnonzero(weights > 0)
            trust = (end - start) / (end - start + TEXT_PRIOR)
            totals.append((rows.astype(np.int32), (trust * weights[rows] / weights.sum()).astype(np.float32)))
        words, shares = map(np.concatenate, zip(*totals, strict=True))
        starts = np.cumsum([0, *(len(rows) for rows, _ in totals)], dtype=np.int32)
        bags = sparse.csr_array((shares, words, starts), (len(totals), len(self.space.weights)))
        return bags @ self.space.vectors


def blocks(length: int) -> list[slice]:
    """Cut rows of vectors into blocks, so that temporary copies stay small."""
    return [slice(start, start + _BLOCK) for start in range(0, length, _BLOCK)]


def thinned(rows: np.ndarray, most: int) -> np.ndarray:
    """No more than `most` of the rows, evenly spaced.

    >>> thinned(np.arange(10), 4).tolist()
    [0, 2, 5, 7]
    """
    return rows if len(rows) <= most else rows[np.arange(most) * len(rows) // most]


def sums(vectors: np.ndarray, groups: np.ndarray, n: int) -> np.ndarray:
    """The sum of the vectors in each of `n` groups."""
    members = np.ones(len(groups), vectors.dtype), groups, np.arange(len(groups) + 1)
    return sparse.csc_array(members, (n, len(groups))) @ vectors
