"""Why are two words close? Because of the company that they both keep."""

import numpy as np
import pandas as pd

from latinlab._support.tables import Table, noted
from latinlab.corpora import Corpus, Encoded
from latinlab.embedding import is_name
from latinlab.errors import LatinlabError, require_int
from latinlab.text import entry, fold, lemmatize

_PRIOR = 2  # added to both counts, so that a rare word met once does not top the list


def shared_contexts(
    corpus: Corpus, a: str, b: str, unit: str = "lemma", window: int = 5, n: int = 8
) -> Table:
    """The words that stand near both `a` and `b` more often than chance, with how often they do.

    `strength` is the smaller of the two words' log2((seen + 2) / (expected + 2)): a cautious PMI.
    """
    window, n = require_int("window", window, 1, 100), require_int("n", n)
    text = corpus.encoded(unit)
    rows = [_row(text, word, unit, corpus.name) for word in (a, b)]
    seen = np.array([_company(text, row, window) for row in rows])
    expected = seen.sum(axis=1, keepdims=True) * text.counts / len(text.ids)
    strength = np.log2((seen + _PRIOR) / (expected + _PRIOR)).min(axis=0)
    strength[rows] = 0
    found = np.flatnonzero(strength > 0)
    best = found[np.argsort(-strength[found], kind="stable")[:n]]

    def described(row: int) -> tuple[str, str]:
        return entry(text.words[row], unit, is_name(text.capitalised[row]))[:2]

    (first, _), (second, _) = map(described, rows)
    table = pd.DataFrame(
        [(*described(row), *seen[:, row], round(strength[row], 2)) for row in best],
        columns=["word", "gloss", f"near {first}", f"near {second}", "strength"],
    )
    how_many = "These stand" if len(best) else "No word stands"
    return noted(table, f"{how_many} unusually often within {window} words of both, in {corpus.name!r}.")


def _row(text: Encoded, word: str, unit: str, name: str) -> int:
    key = fold(word.strip())
    for reading in (word, key, *(lemmatize([key]) if key and unit == "lemma" else [])):
        if reading in text.words:
            return text.words.index(reading)
    raise LatinlabError(f"{word!r} does not occur in the corpus {name!r}. Try a larger corpus.")


def _company(text: Encoded, row: int, window: int) -> np.ndarray:
    """How often each word stands within `window` of word number `row`, in the same sentence."""
    at = np.flatnonzero(text.ids == row)
    sentence = text.sentence_starts.searchsorted(at, side="right")
    start, end = text.sentence_starts[sentence - 1], text.sentence_starts[sentence]
    places = (at + offset for offset in range(-window, window + 1) if offset)
    near = np.concatenate([text.ids[place[(start <= place) & (place < end)]] for place in places])
    return np.bincount(near, minlength=len(text.words))
