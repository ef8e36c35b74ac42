"""A probe for relations that are in the vectors although the offset b - a + c misses them."""

from pathlib import Path

import numpy as np
import pandas as pd

from latinlab._support.tables import Table, noted
from latinlab.embedding import Embedding, unit_rows
from latinlab.errors import LatinlabError, choose
from latinlab.evaluation.analogies import NEEDS_FORMS, answer, can_ask
from latinlab.evaluation.questions import Section, read_analogies
from latinlab.evaluation.score import cautioned

FEWEST_PAIRS = 5
_BACKGROUND = 200  # random words shown to the classifier as examples of "not an answer"


def relation_probe(emb: Embedding, section: str | None = None, path: str | Path | None = None) -> Table:
    """How often the second word of a pair is found from the first, in one section or in each.

    `neighbour` ignores the relation; `offset` sees one other pair, as the analogy test does. The last two
    learn from all the other pairs: `mean_offset` adds their mean offset, and `probe` takes the word that is
    near the first and also looks like a second word to a classifier (LRCos: Drozd et al. 2016).
    """
    sections = read_analogies(path)
    if section is not None:
        name = choose("section", section, [each.name for each in sections])
        sections = [each for each in sections if each.name == name]
    if not (sections := [each for each in sections if can_ask(emb, each)]):
        raise LatinlabError(
            f"A syntactic section {NEEDS_FORMS}. Load full-fasttext-forms, or train on forms."
        )
    answers = answer(emb, sections)
    rows, small = [], 0
    for each in sections:
        if len(pairs := _known_pairs(emb, each)) < FEWEST_PAIRS:
            small += 1
            rows.append([each.name, len(pairs)])
            continue
        asked = answers[(answers.section == each.name) & answers.covered]
        learnt = np.mean([_held_out(emb.unit_vectors, pairs, c, d) for c, d in pairs], axis=0)
        rows.append([each.name, len(pairs), (asked.baseline_rank == 1).mean(), asked.correct.mean(), *learnt])
    if small == len(sections):
        raise LatinlabError(
            f"The probe needs {FEWEST_PAIRS} known pairs in a section. {answers.note}".strip()
        )
    table = pd.DataFrame(rows, columns=["section", "pairs", "neighbour", "offset", "mean_offset", "probe"])
    note = f"Sections with fewer than {FEWEST_PAIRS} known pairs have no score. " if small else ""
    return noted(table, cautioned(emb, answers.covered.mean(), note + answers.note))


def _known_pairs(emb: Embedding, section: Section) -> np.ndarray:
    keys = dict.fromkeys((emb.find_headword(a), emb.find_headword(b)) for a, b in section.pairs)
    return np.array([(emb.index[a], emb.index[b]) for a, b in keys if a and b and a != b], np.intp)


def _held_out(vectors: np.ndarray, pairs: np.ndarray, c: int, d: int) -> list[bool]:
    """Whether the mean offset, and the probe, find d from c without having seen either word."""
    from scipy.special import expit
    from sklearn.linear_model import LogisticRegression

    firsts, seconds = pairs[~np.isin(pairs, [c, d]).any(axis=1)].T
    if not len(firsts):
        return [False, False]
    background = np.random.default_rng(0).integers(len(vectors), size=_BACKGROUND)
    examples = np.concatenate([seconds, firsts, np.setdiff1d(background, pairs)])
    # Balanced so that the first words, the hard cases, are not drowned by the random ones.
    weights = np.ones(len(examples))
    weights[2 * len(firsts) :] = len(firsts) / _BACKGROUND
    is_second = np.arange(len(examples)) < len(seconds)
    model = LogisticRegression().fit(vectors[examples], is_second, sample_weight=weights)
    target = unit_rows(vectors[c] + (vectors[seconds] - vectors[firsts]).mean(axis=0))
    by_offset, near, odds = np.array([target, vectors[c], model.coef_[0]], np.float32) @ vectors.T
    found = []
    for scores in (by_offset, near * expit(odds + model.intercept_[0])):
        scores[c] = -np.inf
        found.append(bool(scores.argmax() == d))
    return found
