"""Why are two words close? Because of the company that they both keep."""

import numpy as np
import pandas as pd

from latinlab._support.tables import Table, noted
from latinlab.corpora import Corpus, Encoded, require_corpus
from latinlab.corpora.concordance import occurrences, sentence_bounds
from latinlab.errors import require_int

_PRIOR = 2  # added to both counts, so that a rare word met once does not top the list


def shared_contexts(
    corpus: Corpus, a: str, b: str, unit: str = "lemma", window: int = 5, n: int = 8
) -> Table:
    """The words that stand near both `a` and `b` more often than chance, with how often they do.

    `strength` is the smaller of the two words' log2((seen + 2) / (expected + 2)): a cautious PMI.
    """
    window, n = require_int("window", window, 1, 100), require_int("n", n)
    encoded, vocabulary = require_corpus(corpus).encoded(unit), corpus.vocabulary(unit)
    readings = [vocabulary.resolve(word) for word in (a, b)]
    rows = [vocabulary.index[reading.key] for reading in readings]
    seen = np.array([_company(encoded, row, window) for row in rows])
    expected = seen.sum(axis=1, keepdims=True) * encoded.counts / len(encoded.ids)
    strength = np.log2((seen + _PRIOR) / (expected + _PRIOR)).min(axis=0)
    strength[rows] = 0
    found = np.flatnonzero(strength > 0)
    best = found[np.argsort(-strength[found], kind="stable")[:n]]
    words = vocabulary.describe([encoded.words[row] for row in best])[["word", "gloss"]]
    counts = pd.DataFrame(seen[:, best].T, columns=[f"near {reading.word}" for reading in readings])
    table = pd.concat([words, counts], axis=1).assign(strength=strength[best].round(2))
    how_many = "These stand" if len(best) else "No word stands"
    notes = [reading.note for reading in readings if reading.note]
    notes.append(f"{how_many} unusually often within {window} words of both, in {corpus.name!r}.")
    return noted(table, " ".join(notes))


def _company(encoded: Encoded, row: int, window: int) -> np.ndarray:
    """How often each word stands within `window` of word number `row`, in the same sentence."""
    at = occurrences(encoded, row)
    start, end = sentence_bounds(encoded, at)
    places = (at + offset for offset in range(-window, window + 1) if offset)
    near = np.concatenate([encoded.ids[place[(start <= place) & (place < end)]] for place in places])
    return np.bincount(near, minlength=len(encoded.words))
