"""Divide the map of a vocabulary into regions of related words, and name each after a typical word."""

from dataclasses import dataclass

import numpy as np
from scipy.ndimage import gaussian_filter

from latinlab.embedding import Embedding, centred, unit_rows

CELLS = 256  # the map is a grid of this many cells each way
RIM = 1.08  # and reaches this far from its centre: a little beyond the outermost words
_COMMON = 6_000  # words that decide the regions: rarer ones have noisier vectors
_MOST_REGIONS, _WORDS_A_REGION = 44, 30  # about as many names as fit on a projector
_PLACE_WEIGHT = 2.5  # of a word's place against its vector: enough to keep each region in one piece
_ROUNDS = 12  # of k-means, by which it has all but stopped moving
_BLUR = 3.0  # cells: wide enough to close the gaps between neighbouring words
_NAME_WEIGHTS = {"noun": 1.0, "name": 0.85}  # a noun says most about a region
_OTHER_WEIGHT = 0.65


@dataclass(frozen=True, eq=False)
class Regions:
    """Regions are numbered. Grids are indexed by x and then y."""

    places: np.ndarray  # of every word
    of_word: np.ndarray
    typical: list[list[str]]  # each region's keys, the most typical first; that one is its name
    of_cell: np.ndarray
    density: np.ndarray  # of words in each cell, relative to that round the average word

    def corners(self, region: int) -> np.ndarray:
        """The corners of a view that holds all of a region but its strays."""
        return np.percentile(self.places[self.of_word == region], [1, 99], axis=0) + [[-0.02], [0.02]]


def find_regions(emb: Embedding, places: np.ndarray) -> Regions:
    """Cluster the common words by vector and place, then give each cell to its densest cluster."""
    vectors = centred(emb.vectors[:_COMMON])
    clusters = _k_means(vectors, places[:_COMMON], np.clip(len(vectors) // _WORDS_A_REGION, 1, _MOST_REGIONS))
    x, y = ((places + RIM) / (2 * RIM) * CELLS).astype(int).clip(0, CELLS - 1).T
    counts = np.zeros((clusters.max() + 1, CELLS, CELLS), np.float32)
    np.add.at(counts, (clusters, x[:_COMMON], y[:_COMMON]), 1)
    blurred = gaussian_filter(counts, (0, _BLUR, _BLUR))
    of_cell = blurred[np.unique(blurred.argmax(axis=0)[x[:_COMMON], y[:_COMMON]])].argmax(axis=0)
    of_word, density = of_cell[x, y], blurred.sum(axis=0)
    typical = [
        _typical(emb, vectors, np.flatnonzero(of_word[:_COMMON] == region))
        for region in range(of_word[:_COMMON].max() + 1)
    ]
    return Regions(places, of_word, typical, of_cell, density / density[x, y].mean())


def _k_means(vectors: np.ndarray, places: np.ndarray, k: int) -> np.ndarray:
    """Each word's cluster. It starts from words spread evenly over the map, so it needs no seed."""
    starts, gaps = [0], np.full(len(places), np.inf)
    for _ in range(k - 1):
        gaps = np.minimum(gaps, np.linalg.norm(places - places[starts[-1]], axis=1))
        starts.append(int(gaps.argmax()))
    features = np.hstack([vectors, _PLACE_WEIGHT * places], dtype=np.float32)
    clusters = np.linalg.norm(places[:, None] - places[starts], axis=2).argmin(axis=1)
    for _ in range(_ROUNDS):
        centres = np.array([features[clusters == each].mean(axis=0) for each in np.unique(clusters)])
        clusters = (features @ centres.T - (centres**2).sum(axis=1) / 2).argmax(axis=1)
    return clusters


def _typical(emb: Embedding, vectors: np.ndarray, rows: np.ndarray) -> list[str]:
    """A region's ten best names: keys that are near its centre, common, and nouns if possible."""
    scores = vectors[rows] @ unit_rows(vectors[rows].mean(axis=0)) * np.log(2 + emb.counts[rows])
    best = np.argsort(-scores, kind="stable")[:30]
    keys = [emb.words[row] for row in rows[best]]
    weights = [_NAME_WEIGHTS.get(emb.part_of_speech(key), _OTHER_WEIGHT) for key in keys]
    return [keys[place] for place in np.argsort(-scores[best] * weights, kind="stable")[:10]]
