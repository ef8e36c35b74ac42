"""A baseline that has read no text: vectors made from the letters of each word."""

import numpy as np

from latinlab.embedding import Embedding, load_embedding, require_embedding, unit_rows
from latinlab.subwords import ngrams

_DIM = 300  # at this size, words with nothing in common have cosines within about 0.1 of zero


def spelling_baseline(emb: Embedding | None = None) -> Embedding:
    """The words of `emb`, or of the best shipped vectors, placed by spelling alone.

    Two words are near if they share runs of two to four letters. Whatever a test gives these vectors, it
    gives for spelling and not for meaning.
    """
    from sklearn.feature_extraction.text import TfidfVectorizer

    emb = load_embedding() if emb is None else require_embedding(emb)
    runs = TfidfVectorizer(analyzer=lambda word: ngrams(word, 2, 4)).fit_transform(emb.words).tocoo()
    # Each run is added to one random dimension with a random sign, which roughly keeps the cosines.
    rng = np.random.default_rng(0)
    places, signs = rng.integers(_DIM, size=runs.shape[1]), rng.choice([-1, 1], runs.shape[1])
    vectors = np.zeros((len(emb), _DIM), np.float32)
    np.add.at(vectors, (runs.row, places[runs.col]), runs.data * signs[runs.col])
    info = {"name": "spelling alone"}
    return Embedding(emb.words, unit_rows(vectors), emb.counts, emb.capitalised, emb.unit, info)
