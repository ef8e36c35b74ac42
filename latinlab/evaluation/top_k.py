"""The top-k game: how many of a word's nearest neighbours belong to its own category?"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from latinlab._support.tables import Table
from latinlab._support.threads import limit_threads
from latinlab.embedding import Embedding, largest
from latinlab.errors import require_int
from latinlab.evaluation.score import Score, as_table, cautioned
from latinlab.wordlists.members import Categories, find_members

_ROWS, _BLOCK = 128, 20_000_000  # the most words asked about, and cosines held, at once


@dataclass(frozen=True, eq=False, repr=False)
class TopKScores:
    """Fellow members found, as a share of the k neighbours (precision) and of all fellow members (recall)."""

    precision: Score
    recall: Score
    by_word: pd.DataFrame

    def table(self) -> Table:
        """The two scores, a row each."""
        return as_table([self.precision, self.recall])

    def __repr__(self) -> str:
        return repr(self.table())

    def _repr_html_(self) -> str:
        return self.table()._repr_html_()


def top_k_game(emb: Embedding, categories: Categories = None, k: int = 10) -> TopKScores:
    """Play the game for every word of every category, searching the whole vocabulary for its neighbours."""
    limit_threads()
    members = find_members(emb, categories)
    others = len(emb) - 1
    k = require_int("k", k, 1, max(1, others))
    names, note = members.playable(2)
    note = cautioned(emb, members.coverage(members.rows), note)
    sizes = np.array([len(members.rows[name]) for name in names])
    rows, home = np.concatenate([members.rows[name] for name in names]), np.arange(len(names)).repeat(sizes)
    found, fellows = _fellows_found(emb.unit_vectors, rows, home, k), sizes[home] - 1
    index = pd.Index(names, name="category", tupleize_cols=False)
    keys = [emb.words[row] for row in rows]
    shares = {"precision": found / k, "recall": found / fellows}
    chances = {"precision": (sizes - 1) / others, "recall": np.full(len(names), k / others)}
    coverage = np.array([members.coverage([name]) for name in names])

    def score(measure: str) -> Score:
        hits, chance = np.bincount(home, shares[measure]), chances[measure]
        table = Table({"value": hits / sizes, "words": sizes, "chance": chance, "coverage": coverage}, index)
        tally = pd.DataFrame({"hits": hits, "questions": sizes}, index)
        if len(names) == 1:
            tally = pd.DataFrame({"hits": shares[measure], "questions": 1}, keys)
        overall = float(chance[home].mean()), members.coverage(members.rows)
        return Score(f"{measure} at {k}", tally, *overall, members.all_missed, table, note)

    by_word = Table({"category": index[home], "key": keys, "found": found, **shares})
    return TopKScores(score("precision"), score("recall"), by_word)


def _fellows_found(vectors: np.ndarray, rows: np.ndarray, home: np.ndarray, k: int) -> np.ndarray:
    """For each of `rows`, how many of its k nearest neighbours are among the rows with the same `home`."""
    memberships = np.sort(home * len(vectors) + rows)
    step = min(_ROWS, max(1, _BLOCK // len(vectors)))
    found = []
    for start in range(0, len(rows), step):
        block = rows[start : start + step]
        cosines = vectors[block] @ vectors.T
        cosines[np.arange(len(block)), block] = -np.inf
        asked = home[start : start + step, None] * len(vectors) + largest(cosines, k)
        found.append((memberships.take(memberships.searchsorted(asked), mode="clip") == asked).sum(axis=1))
    return np.concatenate(found)
