"""Measure how differently two corpora use a word, or each of thousands.

A use is compared by its *profile*: how well each of the word's usual neighbours would fit in its place.
Those neighbours cover the word's senses, so a profile follows the sense more than the subject of the passage.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from latinlab._support.progress import progress
from latinlab.corpora import Corpus
from latinlab.embedding import Embedding, unit_rows
from latinlab.embedding.geometry import lengths
from latinlab.uses.contexts import Contexts, contexts_of, thinned
from latinlab.uses.distance import Distance, distance, stretches
from latinlab.uses.substitutes import FEWEST_USES, NAME_SHARE, Substitutes

SURVEYED = 300  # uses of each word on each side
_WORDS_AT_ONCE = 64
_NEIGHBOURS = 5


class Sample(NamedTuple):
    """Some uses, with the weighted total of the vectors in the context of each."""

    contexts: Contexts
    places: np.ndarray
    totals: np.ndarray

    @classmethod
    def at(cls, contexts: Contexts, places: np.ndarray) -> "Sample":
        return cls(contexts, places, contexts.bags(places) @ contexts.space.vectors)


def measure(samples: Sequence[Sample], field: np.ndarray | None) -> Distance | None:
    """The Distance between the profiles of two samples, or None if they are too small."""
    totals = np.concatenate([sample.totals for sample in samples])
    profiles = unit_rows(totals if field is None else totals @ field.T)
    known = profiles.any(axis=1)
    second = (np.arange(len(totals)) >= len(samples[0].places))[known]
    if np.bincount(second, minlength=2).min() < FEWEST_USES:
        return None
    texts = np.concatenate([sample.contexts.texts(sample.places) for sample in samples])[known]
    if samples[0].contexts is not samples[1].contexts:
        texts += second * len(samples[0].contexts.text_starts)
    tokens = np.concatenate([sample.places[:, 0] for sample in samples])[known]
    return distance(profiles[known], stretches(tokens, texts, second), second)


def shared_words(earlier: Corpus, later: Corpus, min_count: int) -> pd.DataFrame:
    """The counts of the lemmas, other than names, that both corpora use `min_count` times or more."""
    a, b = earlier.encoded(), later.encoded()
    columns = {
        "earlier_count": pd.Series(a.counts, a.words)[a.latin & ~(a.capitalised > NAME_SHARE)],
        "later_count": pd.Series(b.counts, b.words),
    }
    table = pd.concat(columns, axis=1, join="inner")
    return table[(table.earlier_count >= min_count) & (table.later_count >= min_count)]


def survey(earlier: Corpus, later: Corpus, keys: Sequence[str], emb: Embedding) -> pd.DataFrame:
    """For each lemma that can be measured, the fields of its Distance, and its neighbours on each side."""
    sides = [(contexts_of(corpus.store, emb), _places(corpus, keys)) for corpus in (earlier, later)]
    rows = {}
    starts = range(0, len(keys), _WORDS_AT_ONCE)
    for start in progress(starts, desc="Comparing words", unit=" batches") if len(starts) > 20 else starts:
        batch = slice(start, start + _WORDS_AT_ONCE)
        own = [
            np.union1d(*(contexts.rows(places[i]) for contexts, places in sides))
            for i in range(len(keys))[batch]
        ]
        substitutes = Substitutes(emb, own, list(map(earlier.vocabulary().part_of_speech, keys[batch])))
        (first, before), (second, after) = (
            _sampled(contexts, places[batch], substitutes) for contexts, places in sides
        )
        for i, key in enumerate(keys[batch]):
            if measured := measure([first[i], second[i]], substitutes.field(i)):
                rows[key] = (*measured, before[i], after[i])
    columns = [*Distance._fields, "earlier_neighbours", "later_neighbours"]
    return pd.DataFrame(list(rows.values()), list(rows), columns).astype(
        dict.fromkeys(Distance._fields, float)
    )


def _places(corpus: Corpus, keys: Sequence[str]) -> list[np.ndarray]:
    """The places of up to SURVEYED uses of each of some lemmas, from one pass over the corpus."""
    store = corpus.store
    type_key = pd.Index(keys).get_indexer(store.lemmas).astype(np.int32)[store.type_lemma]
    kept = np.repeat(corpus.kept, np.diff(store.sentence_starts))
    places = np.flatnonzero(kept & (type_key >= 0)[store.tokens])
    words = type_key[store.tokens[places]]
    # The columns of a sparse matrix are sorted by counting, which is far quicker than an argsort.
    by_word = sparse.csr_array((places, words, np.arange(len(places) + 1)), (len(places), len(keys))).tocsc()
    each = np.split(by_word.data, by_word.indptr[1:-1])
    return [thinned(found, SURVEYED)[:, None].repeat(2, axis=1) for found in each]


def _sampled(
    contexts: Contexts, places: Sequence[np.ndarray], substitutes: Substitutes
) -> tuple[list[Sample], list[str]]:
    """A Sample of each of some words, and its neighbours there."""
    counts, together = np.array(list(map(len, places))), np.concatenate(places)
    bags = contexts.bags(together)
    totals = bags @ contexts.space.vectors
    # Each word's mean vector, less the habits of its texts, with no second array as large as `totals`.
    word = np.repeat(np.arange(len(places)), counts)
    shares = 1 / (lengths(totals) * counts[word].astype(np.float32))
    by_use = sparse.csr_array((shares, (word, np.arange(len(word)))))
    by_text = (shares * bags.sum(axis=1), (word, contexts.texts(together)))
    means = by_use @ totals - sparse.csr_array(by_text, (len(places), len(contexts.habits))) @ contexts.habits
    pieces = zip(places, np.split(totals, counts.cumsum()[:-1]), strict=True)
    return [Sample(contexts, *piece) for piece in pieces], substitutes.lists(means, counts, _NEIGHBOURS)
