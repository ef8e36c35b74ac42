"""The recipe of the shipped vectors: models that err in different ways, joined (see docs/models.md)."""

from dataclasses import replace

import numpy as np
from scipy import sparse

from latinlab.embedding import unit_rows
from latinlab.models.cooccurrence import count, window_weights
from latinlab.models.factorise import multiply, principal_axes, reweigh
from latinlab.models.job import Job
from latinlab.models.lbl import vlbl
from latinlab.models.quick import centred, condense, relatives
from latinlab.models.svd import hellinger, ppmi

PLACES = ({-1: 1.0}, {1: 1.0}, {-2: 1.0, -3: 0.5}, {2: 1.0, 3: 0.5})
CONJUNCTIONS = {"et", "ac", "atque", "aut", "uel", "nec", "neque", "siue", "seu"}
ENCLITICS = {"que", "ue"}


def best(job: Job, dim: int, window: int, epochs: int) -> np.ndarray:
    """Join four views of each word, lean on its relatives and partners, and mark its class and its rarity."""
    job = replace(job, checkpoint=None, shared={})
    partners = _partners(job)
    blurred = dim // 6
    vectors = _joined(job, partners, dim - blurred, window, epochs)
    known = np.sqrt(np.minimum(np.diff(partners.indptr) / 10, 1), dtype=np.float32)[:, None]
    trust = (0.12 + 0.65 * 30 / (30 + job.counts**0.7)).astype(np.float32)[:, None]  # rare words lean more
    vectors += 0.45 * known * unit_rows(multiply(job, partners, vectors)) + trust * relatives(job, vectors)
    capitals = np.nan_to_num(job.text.capitalised[: job.size])[:, None]
    marked = np.hstack([unit_rows(vectors), 0.2 * _endings(job), 0.28 * (capitals - capitals.mean())])
    # A random direction of its own lowers a rare word's cosine with everything, so it crowds fewer lists.
    blur = (
        unit_rows(job.start(job.size, blurred, scale=1)) * np.sqrt(2 / job.counts, dtype=np.float32)[:, None]
    )
    return np.hstack([principal_axes(marked, dim - blurred)[0], blur])


def _joined(job: Job, partners: sparse.csr_array, dim: int, window: int, epochs: int) -> np.ndarray:
    by_place = sparse.hstack([ppmi(count(job, weights)) for weights in PLACES], format="csr")
    views = [1.4 * condense(job, by_place, dim)]
    del by_place
    views.append(0.8 * condense(job, ppmi(count(job, window_weights(window, "symmetric", "linear"))), dim))
    job.shared.clear()
    known = np.sqrt(np.minimum(np.diff(partners.indptr) / 20, 1), dtype=np.float32)[:, None]
    views.append(0.8 * known * condense(job, partners.copy(), dim))
    views.append(centred(vlbl(job, max(1, 2 * dim // 3), window, epochs, negative=10, sample=1e-4)))
    joined = np.hstack(views)
    del views
    joined -= joined.mean(axis=0)
    return unit_rows(reweigh(*principal_axes(joined, dim), power=0.2))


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


def _endings(job: Job) -> np.ndarray:
    """How each word's forms end, which tells verbs from nouns with no dictionary."""
    forms = job.corpus.encoded("form")
    endings, ending_of = np.unique([form[-2:] for form in forms.words], return_inverse=True)
    counts = sparse.csr_array((len(job.text.words), len(endings)), dtype=np.float32)
    for start, end in job.blocks(2_000_000):
        cells = job.text.ids[start:end], ending_of[forms.ids[start:end]]
        counts += sparse.csr_array((np.ones(end - start, np.float32), cells), counts.shape)
    shares = hellinger(counts[: job.size]).toarray()
    return unit_rows(principal_axes(shares - shares.mean(axis=0), 30)[0])
