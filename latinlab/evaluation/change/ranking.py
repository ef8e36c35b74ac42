"""Change of meaning: which words keep other company in one period than in another."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from latinlab._support.storage import DATA
from latinlab._support.tables import Table, noted
from latinlab.corpora import Corpus, require_corpus
from latinlab.embedding import Embedding, as_words
from latinlab.errors import LatinlabError, choose
from latinlab.evaluation.change.movement import BLOCK, MEASURES, excess, movement

CLASSICAL_NOISE = DATA / "results" / "change-noise.csv"

_SHOWN, _AMONG = 5, 4_000  # neighbours listed on each side, from among its commonest words


def semantic_change(
    earlier: Embedding,
    later: Embedding,
    words: str | Iterable[str] | None = None,
    measure: str = "drift",
    noise: pd.DataFrame | None = None,
    min_count: int = 5,
) -> Table:
    """The words that both periods use, those that moved furthest first, with their neighbours on each side.

    `distance` is by one of the MEASURES. `change` is log2 of that over what frequency and sampling would
    give: 0 is an ordinary word and 1 has moved twice as far. `noise` is the `sampling_noise` of one period;
    that of the classical corpus comes with latinlab. `words` keeps only their rows, still indexed by rank.
    """
    measure = choose("measure", measure, MEASURES)
    moved = movement(earlier, later, min_count)
    if noise is None and any(map(_is_classical_quick, (earlier, later))):
        noise = pd.read_csv(CLASSICAL_NOISE, encoding="utf-8", keep_default_na=False)
    change = excess(moved, measure, None if noise is None else _by_word(noise, measure))
    ranked = moved.assign(change=change).sort_values("change", ascending=False, kind="stable")
    ranked["rank"] = np.arange(1, len(ranked) + 1)
    notes = [
        f"{len(ranked):,} words of {earlier.name} and {later.name}, with the movement expected from "
        + ("their frequency" if noise is None else "their frequency and from two halves of one period")
        + " discounted."
    ]
    if words is not None:
        readings = [
            later.resolve(word) if word in later else earlier.resolve(word) for word in as_words(words)
        ]
        notes += [reading.note for reading in readings if reading.note]
        notes += [
            f"{r.word} is too rare on one side to compare." for r in readings if r.key not in ranked.index
        ]
        ranked = ranked[ranked.index.isin([reading.key for reading in readings])]
    keys = list(ranked.index)
    table = ranked.assign(
        word=[earlier.shown(key) for key in keys],
        gloss=[earlier.gloss(key) for key in keys],
        earlier_neighbours=_neighbours(earlier, keys),
        later_neighbours=_neighbours(later, keys),
        distance=ranked[measure],
    )
    columns = ["word", "change", "gloss", "earlier_neighbours", "later_neighbours", "distance"]
    return noted(table.set_index("rank")[[*columns, "earlier_count", "later_count"]], " ".join(notes))


def sampling_noise(corpus: Corpus, method: str = "quick", seed: int = 0, **settings: Any) -> Table:
    """How far each word moves between two random halves of one corpus, where no meaning can have changed."""
    from latinlab.models import train

    halves = require_corpus(corpus).halves(seed)
    first, second = (train(half, method, seed=seed + i, **settings) for i, half in enumerate(halves))
    moved = movement(first, second, min_count=1).astype(dict.fromkeys(MEASURES, float))
    return Table(moved.round(3).reset_index(names="word"))


def _is_classical_quick(emb: Embedding) -> bool:
    return (emb.info.get("corpus"), emb.info.get("method"), emb.unit) == ("classical", "quick", "lemma")


def _by_word(noise: pd.DataFrame, measure: str) -> pd.DataFrame:
    if not {"word", "earlier_count", "later_count", measure} <= set(getattr(noise, "columns", ())):
        raise LatinlabError("noise must be the table that sampling_noise(corpus) returns.")
    return noise.drop_duplicates("word").set_index("word")


def _neighbours(emb: Embedding, keys: Sequence[str]) -> list[str]:
    """Each word's nearest neighbours in one period, which may be words that the other lacks."""
    candidates = emb.unit_vectors[:_AMONG]
    shown = np.array([emb.shown(key) for key in emb.words[:_AMONG]], object)
    lists: list[str] = []
    for start in range(0, len(keys), BLOCK):
        rows = np.array([emb.index[key] for key in keys[start : start + BLOCK]])
        cosines, each = emb.unit_vectors[rows] @ candidates.T, np.arange(len(rows))
        cosines[each[rows < _AMONG], rows[rows < _AMONG]] = -np.inf
        nearest = []
        for _ in range(_SHOWN):  # for so few, far quicker than sorting
            nearest.append(cosines.argmax(axis=1))
            cosines[each, nearest[-1]] = -np.inf
        lists += map(", ".join, shown[np.transpose(nearest)])
    return lists
