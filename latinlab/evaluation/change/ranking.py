"""Change of meaning: which words keep other company in one period than in another."""

import reprlib
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from latinlab._support.tables import Table, noted
from latinlab.corpora import Corpus, require_corpus
from latinlab.embedding import Embedding, Reading, Vocabulary, as_words, largest
from latinlab.errors import LatinlabError, choose, listed, require_int
from latinlab.evaluation.change.movement import MEASURES, ROWS_AT_ONCE, excess, movement
from latinlab.uses.occurrences import credit, vectors_or_best
from latinlab.uses.substitutes import FEWEST_USES
from latinlab.uses.survey import shared_words, survey

FALSE_DISCOVERIES = 0.05  # the share of the words with a change above 0 that chance may have put there
CAUTION = 3.0  # standard deviations taken off a distance, so that a rare word does not lead by luck
DIFFUSE = 0.02  # added to the divisor, which is near 0 for a word such as et that fits any context

_SHOWN, _AMONG = 5, 4_000  # neighbours listed on each side, from among its commonest words
_SIDES = ["earlier_neighbours", "later_neighbours"]
_COUNTS = ["earlier_count", "later_count"]


def semantic_change(
    earlier: Embedding | Corpus,
    later: Embedding | Corpus,
    words: str | Iterable[str] | None = None,
    measure: str = "drift",
    noise: pd.DataFrame | None = None,
    min_count: int = 5,
    emb: Embedding | None = None,
) -> Table:
    """The words that both periods use, those that changed most first, with their neighbours on each side.

    Two corpora are compared use by use, through the vectors `emb`, and each word gets a `p`. Two embeddings
    are compared by one of the MEASURES, less any `noise` from `sampling_noise`. `words` keeps only their
    rows, still indexed by rank.
    """
    if isinstance(earlier, Corpus) and isinstance(later, Corpus):
        if measure != "drift" or noise is not None:
            raise LatinlabError(
                "measure and noise are for comparing two embeddings. Leave them out for corpora."
            )
        sides: list[Vocabulary] = [earlier.vocabulary(), later.vocabulary()]
        readings = _readings(words, *sides)
        ranked, note = _between_corpora(earlier, later, require_int("min_count", min_count), emb)
        ranked, remarks = _asked(ranked, readings)
        extra = ["distance", "p"]
    elif isinstance(earlier, Embedding) and isinstance(later, Embedding):
        if emb is not None:
            raise LatinlabError("emb is for comparing two corpora. Leave it out for embeddings.")
        sides = [earlier, later]
        readings = _readings(words, *sides)
        ranked, note = _between_embeddings(
            earlier, later, choose("measure", measure, MEASURES), noise, min_count
        )
        ranked, remarks = _asked(ranked, readings)
        ranked[_SIDES[0]], ranked[_SIDES[1]] = (_neighbours(side, ranked.index) for side in (earlier, later))
        extra = ["distance"]
    else:
        raise LatinlabError(
            "semantic_change takes two corpora or two sets of vectors, "
            f"not {reprlib.repr(earlier)} and {reprlib.repr(later)}."
        )
    described = sides[0].describe(ranked.index)
    table = ranked.assign(word=described.word.to_numpy(), gloss=described.gloss.to_numpy()).set_index("rank")
    return noted(table[["word", "change", "gloss", *_SIDES, *extra, *_COUNTS]], " ".join([note, *remarks]))


def sampling_noise(corpus: Corpus, method: str = "quick", seed: int = 0, **settings: Any) -> Table:
    """How far each word moves between two random halves of one corpus, where no meaning can have changed."""
    from latinlab.models import train

    halves = require_corpus(corpus).halves(seed)
    first, second = (train(half, method, seed=seed + i, **settings) for i, half in enumerate(halves))
    return Table(movement(first, second, min_count=1).reset_index(names="word"))


def _between_corpora(
    earlier: Corpus, later: Corpus, min_count: int, emb: Embedding | None
) -> tuple[pd.DataFrame, str]:
    """`change` is a cautious estimate of 1 less the cosine between a word's two mean profiles."""
    from scipy.stats import false_discovery_control

    emb, min_count = vectors_or_best(emb), max(min_count, FEWEST_USES)
    counts = shared_words(earlier, later, min_count)
    table = survey(earlier, later, list(counts.index), emb).join(counts)
    if table.empty:
        raise LatinlabError(
            f"{earlier.name} and {later.name} share no word that each uses {min_count} times or more, "
            "in several passages. Use more text."
        )
    change = (table.distance - CAUTION * table.chance) / (
        2 * np.maximum(table.length, table.chance) + DIFFUSE
    )
    beyond_chance = false_discovery_control(table.p) < FALSE_DISCOVERIES
    table = table.assign(estimate=change, change=change.clip(0) * beyond_chance)
    note = (
        f"Of {len(table):,} words, names apart, {(table.change > 0).sum():,} differ by more than chance. "
        + credit(f"{earlier.name} and {later.name}", emb)
    )
    return table.sort_values(["change", "estimate"], ascending=False, kind="stable"), note


def _between_embeddings(
    earlier: Embedding, later: Embedding, measure: str, noise: pd.DataFrame | None, min_count: int
) -> tuple[pd.DataFrame, str]:
    moved = movement(earlier, later, min_count)
    if noise is not None:
        if not {"word", *moved.columns} <= set(getattr(noise, "columns", ())):
            raise LatinlabError("noise must be the table that sampling_noise(corpus) returns.")
        noise = noise.drop_duplicates("word").set_index("word")
    table = moved.assign(change=excess(moved, measure, noise), distance=moved[measure])
    notes = [
        f"Of {len(table):,} words of {earlier.name} and {later.name}, {(table.change > 1).sum():,} have "
        "a change above 1, which chance seldom gives.",
        *dict.fromkeys(side.reliability.note for side in (earlier, later)),
    ]
    return table.sort_values("change", ascending=False, kind="stable"), " ".join(filter(None, notes))


def _readings(
    words: str | Iterable[str] | None, earlier: Vocabulary, later: Vocabulary
) -> list[Reading] | None:
    if words is None:
        return None
    return [later.resolve(word) if word in later else earlier.resolve(word) for word in as_words(words)]


def _asked(ranked: pd.DataFrame, readings: list[Reading] | None) -> tuple[pd.DataFrame, list[str]]:
    """The rows that were asked for, with their ranks, and remarks on the words that have none."""
    ranked = ranked.assign(rank=np.arange(1, len(ranked) + 1))
    if readings is None:
        return ranked, []
    remarks = [reading.note for reading in readings if reading.note]
    if absent := [reading.word for reading in readings if reading.key not in ranked.index]:
        names = ", or a name" if "p" in ranked else ""
        remarks.append(f"Not ranked, as too rare on one side{names}: {listed(absent, 'and')}.")
    return ranked[ranked.index.isin([reading.key for reading in readings])].copy(), remarks


def _neighbours(emb: Embedding, keys: Sequence[str]) -> list[str]:
    """Each word's nearest neighbours in one period, which may be words that the other lacks."""
    if not emb.reliability.usable:
        return [""] * len(keys)
    candidates = emb.unit_vectors[:_AMONG]
    shown = np.array([emb.shown(key) for key in emb.words[:_AMONG]], object)
    lists: list[str] = []
    for start in range(0, len(keys), ROWS_AT_ONCE):
        rows = np.array([emb.index[key] for key in keys[start : start + ROWS_AT_ONCE]])
        cosines = emb.unit_vectors[rows] @ candidates.T
        cosines[rows[:, None] == np.arange(len(candidates))] = -np.inf
        lists += map(", ".join, shown[largest(cosines, _SHOWN)])
    return lists
