"""The recipe of the shipped vectors: models that err in different ways, joined (see docs/models.md).

Every number was chosen on the development halves of the test sets, and by reading lists of neighbours.
"""

from dataclasses import replace

import numpy as np
from scipy import sparse

from latinlab.embedding import centred, unit_rows
from latinlab.models.balance import balanced
from latinlab.models.cooccurrence import count, window_weights
from latinlab.models.factorise import multiply, principal_axes, reweigh
from latinlab.models.job import Job
from latinlab.models.lbl import vlbl
from latinlab.models.quick import condense
from latinlab.models.relatives import relatives_mean
from latinlab.models.svd import ppmi, with_values

# The weight of each view of a word.
BY_PLACE = 1.2  # contexts told apart by side and distance find words that can stand in each other's place
BY_WINDOW = 1.0  # a plain window finds words on one subject, which analogies need
BY_CLASS = 1.2  # nearby words of the same part of speech are often items of one list
PREDICTED = 1.0  # vLBL errs differently from counting, and helps synonyms most

PLACES = ({-1: 1.0}, {1: 1.0}, {-2: 1.0, -3: 0.5}, {2: 1.0, 3: 0.5})  # beyond three words, order says little
PASSES = 3  # of each view's randomised SVD: one more than quick can afford
PREDICTED_SHARE = 2 / 3  # of the dimensions, for vLBL, which takes most of the time
NEGATIVE, SAMPLE = 10, 1e-4  # vLBL's noise words and subsampling, as is usual for a corpus of this size
WHITENING = 0.35  # the power of the singular values: below 1, no direction drowns the others

PARTNERS = 0.5  # the weight of the words that "and" and "or" join to a word; categories gain most from it
ENOUGH_PARTNERS, ENOUGH_CONTEXTS = 10, 20  # with fewer, a word's partners or its view by class count for less
# The weight of a word's relatives falls from the first figure, for a word that has no evidence of its own,
# to the second, for a common word, whose list they would only crowd. It is halfway at HALFWAY uses.
RELATIVES_RARE, RELATIVES_COMMON, HALFWAY = 0.7, 0.1, 130
PART_OF_SPEECH = 0.25  # the weight of a mark that keeps nouns with nouns and names with names

CONJUNCTIONS = {"et", "ac", "atque", "aut", "uel", "nec", "neque", "siue", "seu"}
ENCLITICS = {"que", "ue"}


def best(job: Job, dim: int, window: int, epochs: int) -> np.ndarray:
    """Join four views of each word, move it towards its partners and relatives, and mark its class."""
    job = balanced(replace(job, checkpoint=None, shared={}))
    vocabulary = job.corpus.vocabulary(job.unit)
    classes = np.unique([vocabulary.part_of_speech(word) for word in job.words], return_inverse=True)[1]
    vectors = _joined(job, classes, dim, window, epochs)
    partners = _partners(job)
    rarity = 1 / (1 + job.counts / HALFWAY)
    weight = (RELATIVES_COMMON + (RELATIVES_RARE - RELATIVES_COMMON) * rarity).astype(np.float32)[:, None]
    vectors = unit_rows(
        vectors
        + PARTNERS * _confidence(partners, ENOUGH_PARTNERS) * unit_rows(multiply(job, partners, vectors))
        + weight * relatives_mean(job, vectors)
    )
    marks = np.eye(classes.max() + 1, dtype=np.float32)[classes]
    return principal_axes(np.hstack([vectors, PART_OF_SPEECH * (marks - marks.mean(axis=0))]), dim)[0]


def _joined(job: Job, classes: np.ndarray, dim: int, window: int, epochs: int) -> np.ndarray:
    by_place = sparse.hstack([ppmi(count(job, weights)) for weights in PLACES], format="csr")
    views = [BY_PLACE * condense(job, by_place, dim, PASSES)]
    del by_place
    counts = count(job, window_weights(window, "symmetric", "linear"))
    views.append(BY_WINDOW * condense(job, ppmi(counts), dim, PASSES))
    by_class = ppmi(_of_same_class(counts, classes))
    views.append(BY_CLASS * _confidence(by_class, ENOUGH_CONTEXTS) * condense(job, by_class, dim, PASSES))
    del counts, by_class
    job.shared.clear()
    predicted = vlbl(job, max(1, int(PREDICTED_SHARE * dim)), window, epochs, NEGATIVE, SAMPLE)
    joined = np.hstack([*views, PREDICTED * centred(predicted)])
    del views
    joined -= joined.mean(axis=0)
    return unit_rows(reweigh(*principal_axes(joined, dim), power=WHITENING))


def _of_same_class(counts: sparse.csr_array, classes: np.ndarray) -> sparse.csr_array:
    """Only the counts of two different words with one part of speech."""
    words, contexts = counts.tocoo(copy=False).coords
    kept = with_values(
        counts, counts.data * ((classes[words] == classes[contexts]) & (words != contexts))
    ).copy()
    kept.eliminate_zeros()
    return kept


def _confidence(matrix: sparse.csr_array, enough: int) -> np.ndarray:
    """A column that rises from 0 for an empty row to 1 for a row with `enough` entries."""
    return np.sqrt(np.minimum(np.diff(matrix.indptr) / enough, 1), dtype=np.float32)[:, None]


def _partners(job: Job) -> sparse.csr_array:
    """PPMI of the pairs in "X et Y" and "X Yque": words that are joined so tend to be things of one kind."""
    between, after = (np.isin([*job.words, ""], list(words)) for words in (CONJUNCTIONS, ENCLITICS))
    pairs = [np.empty((0, 2), np.int32)]
    for block in job.blocks(1_000_000):
        stream = job.stream(block, gap=2)
        pairs.append(stream[np.flatnonzero(between[stream])[:, None] + np.array([-1, 1])])
        pairs.append(stream[np.flatnonzero(after[stream])[:, None] + np.array([-2, -1])])
    found = np.concatenate(pairs)
    first, second = found[(found < job.size).all(axis=1)].T
    counts = sparse.csr_array((np.ones(len(first), np.float32), (first, second)), (job.size, job.size))
    return ppmi(counts + counts.T)
