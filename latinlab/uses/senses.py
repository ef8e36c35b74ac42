"""Cluster a word's uses into senses.

Any word's contexts fall into clusters, by subject and by set phrase. So the uses are first cut into more
clusters than there can be senses, and then those in which the same words could replace it are joined again.
"""

import numpy as np

from latinlab.embedding import unit_rows
from latinlab.uses.contexts import Contexts, blocks, sums, thinned
from latinlab.uses.substitutes import Substitutes

MOST_SENSES = 8
SAMPLE = 3_000  # uses that are clustered; the others then join the nearest cluster
USES_PER_CLUSTER = 25
SET_PHRASE = 0.004  # a word found beside this share of the uses begins to lose weight
FORM_WEIGHT, TEXT_WEIGHT = 2.0, 1.5  # uses in one form (ossa, not ora) or in one text tend to share a sense
PRIOR = 8  # uses: a form or a text with fewer says little about its sense
SMALLEST_SHARE = 0.07
SAME_SENSE = 0.6  # the likeness above which two clusters are one sense
_SUBSTITUTES = 15
_RESTARTS, _STEPS = 4, 15


def cluster(
    contexts: Contexts, places: np.ndarray, forms: np.ndarray, substitutes: Substitutes, n: int | None
) -> np.ndarray:
    """The sense of each use, from 0 for the commonest: `n` senses, or as many as can be told apart."""
    sample = thinned(np.arange(len(places)), SAMPLE)
    scale = damping(contexts, places[sample])
    vectors = contexts.vectors(places[sample], scale)
    kin = [(FORM_WEIGHT, forms), (TEXT_WEIGHT, contexts.texts(places))]
    habits = [_Habit(vectors, groups, sample, weight) for weight, groups in kin]

    k = max(n or 1, min(MOST_SENSES, len(sample) // USES_PER_CLUSTER))
    features = unit_rows(vectors + sum(habit.of_others(vectors) for habit in habits))
    labels, centres = _k_means(features, k)
    sense = _joined(sums(vectors, labels, len(centres)), np.bincount(labels), substitutes, n)

    found = np.empty(len(places), int)
    for rows in blocks(len(places)) if len(sample) < len(places) else []:
        features = contexts.vectors(places[rows], scale) + sum(habit.of(rows) for habit in habits)
        found[rows] = (features @ centres.T).argmax(axis=1)
    found[sample] = labels
    by_size = np.argsort(-np.bincount(sense[found]), kind="stable")
    return np.argsort(by_size)[sense[found]]


def damping(contexts: Contexts, places: np.ndarray) -> np.ndarray:
    """A scale for each word's weight, so that a set phrase (aciem instruere) does not pass for a sense."""
    met = np.bincount(contexts.bags(places).indices, minlength=len(contexts.space.weights))
    return (1 + met / (SET_PHRASE * max(len(places), 500))).astype(np.float32) ** -0.5


class _Habit:
    """How the sampled uses in each group, such as a form or a text, differ from the rest."""

    def __init__(self, vectors: np.ndarray, groups: np.ndarray, sample: np.ndarray, weight: float) -> None:
        names, self.groups = np.unique(groups, return_inverse=True)
        self.sampled, self.mean = self.groups[sample], vectors.mean(axis=0)
        self.totals = sums(vectors - self.mean, self.sampled, len(names))
        self.weights = (weight / (np.bincount(self.sampled, minlength=len(names)) + PRIOR)).astype(np.float32)

    def of(self, rows: slice) -> np.ndarray:
        return self.totals[self.groups[rows]] * self.weights[self.groups[rows], None]

    def of_others(self, vectors: np.ndarray) -> np.ndarray:
        """For each sampled use, the habit of its group without it."""
        return (self.totals[self.sampled] - (vectors - self.mean)) * self.weights[self.sampled, None]


def _k_means(vectors: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    """Spherical k-means, the best of a few starts: each vector's cluster, and the centres. None is empty."""
    rng, results = np.random.default_rng(0), []
    for _ in range(_RESTARTS):
        labels = rng.permutation(len(vectors)) % k
        for _ in range(_STEPS):
            nearest = (vectors @ unit_rows(sums(vectors, labels, k)).T).argmax(axis=1)
            if np.bincount(nearest, minlength=k).min() == 0:
                break
            labels = nearest
        results.append((labels, sums(vectors, labels, k)))
    labels, totals = max(results, key=lambda result: np.linalg.norm(result[1], axis=1).sum())
    return labels, unit_rows(totals)


def _joined(totals: np.ndarray, counts: np.ndarray, substitutes: Substitutes, n: int | None) -> np.ndarray:
    """The sense of each cluster: the likest two are joined until `n` remain, or only those that differ."""
    sense = np.arange(len(counts))
    while (senses := sense.max() + 1) > (n or 1):
        sizes = np.bincount(sense, counts)
        likeness = _likeness(sums(totals, sense, senses), sizes, substitutes)
        small = sizes.min() < SMALLEST_SHARE * sizes.sum()
        if likeness.max() < SAME_SENSE and small:
            likeness[np.arange(senses) != sizes.argmin()] = -np.inf
        elif likeness.max() < SAME_SENSE and n is None:
            break
        kept, lost = np.unravel_index(likeness.argmax(), likeness.shape)
        sense = np.unique(np.where(sense == lost, kept, sense), return_inverse=True)[1]
    return sense


def _likeness(totals: np.ndarray, sizes: np.ndarray, substitutes: Substitutes) -> np.ndarray:
    """For each two clusters, the cosine between their contexts plus that between their substitutes."""
    means = totals / sizes[:, None].astype(np.float32)
    rows, _ = substitutes.nearest(means, sizes, _SUBSTITUTES)
    views = unit_rows(means), unit_rows(substitutes.vectors[rows].sum(axis=1))
    likeness = views[0] @ views[0].T + views[1] @ views[1].T
    np.fill_diagonal(likeness, -np.inf)
    return likeness
