"""Cluster a word's uses into senses.

Any word's contexts fall into clusters, by subject and by set phrase. So the uses are first cut into more
clusters than there can be senses. Clusters whose contexts do not point to the word are set aside, and those
in which the same words could replace it are joined. Every other use then goes to the nearest sense.
"""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from latinlab.embedding import unit_rows
from latinlab.uses.contexts import Contexts, blocks, sums, thinned
from latinlab.uses.substitutes import Substitutes

MOST_SENSES = 8
CLUSTERED_USES = 3_000  # uses that are clustered
USES_PER_CLUSTER = 25
SET_PHRASE = 0.004  # a word found beside this share of the uses begins to lose weight
FORM_WEIGHT, TEXT_WEIGHT = 2.0, 1.5  # uses in one form, or in one text, tend to share a sense
PRIOR = 8  # uses: a form or a text with fewer says little about its sense
SMALLEST_SHARE = 0.06
TELLING_CLUSTER, TELLING_SENSE = 0.2, 0.33  # the cosine with the word itself that each needs
SAME_SENSE = 0.39  # the likeness, out of 2, above which clusters are one sense

_SUBSTITUTES = 15
_RUNS, _STEPS = 9, 20
_CELLS = MOST_SENSES + 1  # the senses, and the uses that were set aside
_INFLECTED = re.compile("(..+?)(?:ibus|[aeiou]+[ms]?)")


def cluster(
    contexts: Contexts, places: np.ndarray, forms: Sequence[str], substitutes: Substitutes, n: int | None
) -> np.ndarray:
    """The sense of each use, from 0 for the commonest: `n` senses, or as many as can be told apart."""
    sample = thinned(np.arange(len(places)), CLUSTERED_USES)
    form, spellings = pd.factorize(np.array(forms, object))
    roots = pd.Series([match and match[1][:3] for match in map(_INFLECTED.fullmatch, spellings)])
    root = roots.factorize()[0][form]
    root[root < 0] = np.bincount(root[root >= 0], minlength=1).argmax()  # os and rex show none of their own
    scale = damping(contexts, places[sample])
    vectors = contexts.vectors(places[sample], scale)
    habits = (
        _Habit(vectors, form, sample, FORM_WEIGHT),
        _Habit(vectors, contexts.texts(places), sample, TEXT_WEIGHT),
    )
    features = unit_rows(vectors + sum(habit.of_others(vectors) for habit in habits))

    # Whether a small sense gets a cluster is partly luck, so of several runs the middle one is taken.
    k = max(n or 1, min(MOST_SENSES, len(sample) // USES_PER_CLUSTER))
    runs = [_k_means(features, k, seed) for seed in range(_RUNS)]
    runs = [_joined(vectors, root[sample], labels, substitutes, n)[labels] for labels in runs]
    middle = np.median([run.max() for run in runs])
    of_sample = max((run for run in runs if run.max() == middle), key=lambda run: _agreement(run, runs))
    centres = unit_rows(sums(features, of_sample + 1, of_sample.max() + 2)[1:])

    sense = np.zeros(len(places), int)
    for rows in blocks(len(places)) if len(centres) > 1 else []:
        features = contexts.vectors(places[rows], scale) + sum(habit.of(rows) for habit in habits)
        sense[rows] = (features @ centres.T).argmax(axis=1)
    sense[sample] = np.where(of_sample >= 0, of_sample, sense[sample])
    return np.argsort(np.argsort(-np.bincount(sense), kind="stable"))[sense]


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


def _k_means(vectors: np.ndarray, k: int, seed: int) -> np.ndarray:
    """Spherical k-means: each vector's cluster. None is empty."""
    labels = np.random.default_rng(seed).permutation(len(vectors)) % k
    for _ in range(_STEPS):
        nearest = (vectors @ unit_rows(sums(vectors, labels, k)).T).argmax(axis=1)
        if np.bincount(nearest, minlength=k).min() == 0 or np.array_equal(nearest, labels):
            break
        labels = nearest
    return labels


def _agreement(run: np.ndarray, others: list[np.ndarray]) -> int:
    """How many uses, over all the other runs, lie in the sense of `run` that best matches their own."""
    cells = (np.bincount((run + 1) * _CELLS + other + 1, minlength=_CELLS**2) for other in others)
    return sum(counts.reshape(_CELLS, _CELLS).max(axis=0).sum() for counts in cells)


def _joined(
    vectors: np.ndarray, roots: np.ndarray, labels: np.ndarray, substitutes: Substitutes, n: int | None
) -> np.ndarray:
    """The sense of each cluster, or -1 if it is set aside."""
    from scipy.cluster.hierarchy import cut_tree, linkage

    sizes = np.bincount(labels)
    means = sums(vectors, labels, len(sizes)) / sizes[:, None].astype(np.float32)
    word = unit_rows(substitutes.own[0] + unit_rows(vectors.sum(axis=0)) / 2)
    cosines = unit_rows(means) @ word
    kept = np.argsort(-cosines, kind="stable")[: max(n or 1, np.sum(cosines >= TELLING_CLUSTER))]
    sense = np.full(len(sizes), -1)
    sense[kept] = 0
    if len(kept) > 1:
        likeness = _likeness(means, sums(np.eye(roots.max() + 1)[roots], labels, len(sizes)), substitutes)
        distances = (2 - likeness[np.ix_(kept, kept)]).clip(0)[np.triu_indices(len(kept), 1)]
        tree = linkage(distances, "ward" if n else "average")  # Ward's spends no sense on one stray cluster
        sense[kept] = cut_tree(tree, n or 1 + np.sum(tree[:, 2] > 2 - SAME_SENSE))[:, 0]
    if n is None:
        members = (sense == np.arange(sense.max() + 1)[:, None]) * sizes
        real = (members.sum(axis=1) >= SMALLEST_SHARE * len(labels)) & (
            unit_rows(members @ means) @ word >= TELLING_SENSE
        )
        sense[kept] = np.where(real, np.cumsum(real) - 1, -1)[sense[kept]] if real.any() else 0
    return sense


def _likeness(means: np.ndarray, roots: np.ndarray, substitutes: Substitutes) -> np.ndarray:
    """For each two clusters, the cosine between their contexts plus that between their substitutes.

    It is scaled by how far they share roots, given their counts: ossa and ora are two words with one lemma.
    """
    nearest = substitutes.nearest(means, None, _SUBSTITUTES)
    totals = np.array([substitutes.vectors[rows].sum(axis=0) for rows, _ in nearest])
    contexts, words, shares = map(unit_rows, (means, totals, roots))
    return (contexts @ contexts.T + words @ words.T) * (shares @ shares.T)
