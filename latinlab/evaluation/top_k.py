"""The top-k game: how many of a word's nearest neighbours belong to its own category?"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from latinlab.embedding import Embedding
from latinlab.errors import require_int
from latinlab.evaluation.members import Categories, find_members
from latinlab.evaluation.score import Score, as_table
from latinlab.tables import Table

_BLOCK = 10_000_000  # cosines held at once


@dataclass(frozen=True, eq=False, repr=False)
class TopK:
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


def top_k_game(emb: Embedding, categories: Categories = None, k: int = 10) -> TopK:
    """Play the game for every word of every category, searching the whole vocabulary for its neighbours."""
    k = require_int("k", k, 1, max(1, len(emb) - 1))
    members = find_members(emb, categories)
    names, note = members.playable(2)
    rows = np.concatenate([members.rows[name] for name in names])
    words = pd.DataFrame({"category": [name for name in names for _ in members.rows[name]]})
    words["key"] = [emb.words[row] for row in rows]
    found: list[int] = []
    step = max(1, _BLOCK // len(emb))
    for start in range(0, len(rows), step):
        block = rows[start : start + step]
        cosines = emb.unit_vectors[block] @ emb.unit_vectors.T
        for row, name, line in zip(block, words.category[start : start + step], cosines, strict=True):
            line[row] = -np.inf
            found.append(_among_nearest(line, members.rows[name], k))
    fellows = words.groupby("category").key.transform("size") - 1
    words = words.assign(found=found, precision=np.divide(found, k), recall=np.divide(found, fellows))

    def score(measure: str, chance: pd.Series) -> Score:
        table = words.assign(chance=chance).groupby("category", sort=False)
        table = table.agg(value=(measure, "mean"), words=("key", "size"), chance=("chance", "mean"))
        table["coverage"] = [members.coverage([name]) for name in table.index]
        units = words.groupby("category" if len(names) > 1 else "key", sort=False)[measure]
        tally, coverage = units.agg(hits="sum", questions="size"), members.coverage(members.rows)
        return Score(
            f"{measure} at {k}", tally, float(chance.mean()), coverage, members.all_missed, table, note
        )

    others = len(emb) - 1
    return TopK(
        score("precision", fellows / others), score("recall", pd.Series(k / others, words.index)), words
    )


def _among_nearest(cosines: np.ndarray, rows: np.ndarray, k: int) -> int:
    """How many of `rows` are among the k largest cosines; of equal ones, the commoner word comes first."""
    # The k-th largest of any sample is a floor that few words pass, which saves sorting the rest.
    floor = np.partition(cosines[: 200 * k], -k)[-k]
    near = np.flatnonzero(cosines >= floor)
    nearest = near[np.argsort(-cosines[near], kind="stable")[:k]]
    return len(set(nearest.tolist()).intersection(rows.tolist()))
