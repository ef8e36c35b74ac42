"""The odd-one-out game: does the outsider lie furthest from the centre of its group?"""

from itertools import chain, combinations
from math import comb

import numpy as np
import pandas as pd

from latinlab._support.tables import Table
from latinlab._support.threads import limit_threads
from latinlab.embedding import Embedding
from latinlab.errors import LatinlabError, listed, require_int
from latinlab.evaluation.score import Score, cautioned
from latinlab.wordlists.members import Categories, find_members

# A category past either limit is sampled.
MOST_QUESTIONS = 200_000_000
MOST_GROUPS = 2_000_000
SAMPLED_GROUPS = 5_000
# Past this many questions in all, every large category is sampled, and more thinly if need be.
MOST_IN_ALL, FEWEST_GROUPS = 1_000_000_000, 50
_BLOCK = 100_000  # numbers handled at once: few enough to stay in the processor's cache


def odd_one_out_game(emb: Embedding, categories: Categories = None, in_words: int = 3) -> Score:
    """Ask every question made of `in_words` words of one category and one word of another.

    The value is the share of all questions answered rightly; a tie is wrong. A category too large to count
    exactly is sampled, and the score's note says so.
    """
    limit_threads()
    in_words = require_int("in_words", in_words, 2, 20)
    members = find_members(emb, categories)
    names, note = members.playable(in_words)
    everyone = np.unique(np.concatenate(list(members.rows.values())))
    sizes = {name: len(members.rows[name]) for name in names if len(members.rows[name]) < len(everyone)}
    if not sizes:
        raise LatinlabError("The odd one must come from another category, so give two or more that differ.")
    possible = [comb(size, in_words) for size in sizes.values()]
    outsiders = [len(everyone) - size for size in sizes.values()]
    rows, sampled = {}, []
    for name, total, asked in zip(sizes, possible, _affordable(possible, outsiders), strict=True):
        inside = members.rows[name]
        outside = np.setdiff1d(everyone, inside, assume_unique=True)
        if asked < total:
            sampled.append(f"{name} ({asked:,})")
            rng = np.random.default_rng(0)
            groups = np.array([rng.choice(len(inside), in_words, replace=False) for _ in range(asked)])
        else:
            every = chain.from_iterable(combinations(range(len(inside)), in_words))
            groups = np.fromiter(every, np.int32).reshape(-1, in_words)
        value = _share_right(emb.unit_vectors[inside], emb.unit_vectors[outside], groups)
        rows[name] = (value, len(inside), float(total * len(outside)), members.coverage([name]))
    table = pd.DataFrame.from_dict(rows, orient="index", columns=["value", "words", "questions", "coverage"])
    tally = pd.DataFrame({"hits": table.value * table.questions, "questions": table.questions})
    if table.questions.max() < 2**53:
        table = table.astype({"questions": np.int64})
    if sampled:
        note += f" Too many to ask, so groups were sampled in {listed(sampled, 'and', most=8)}."
    chance = 1 / (in_words + 1)
    table = Table(table.assign(chance=chance).rename_axis("category"))
    coverage = members.coverage(members.rows)
    note = cautioned(emb, coverage, note)
    return Score("odd one out", tally, chance, coverage, members.all_missed, table, note)


def _affordable(possible: list[int], outsiders: list[int]) -> list[int]:
    """How many of each category's possible groups to ask about, each against all its outsiders."""
    asked = [
        total if total <= MOST_GROUPS and total * others <= MOST_QUESTIONS else min(total, SAMPLED_GROUPS)
        for total, others in zip(possible, outsiders, strict=True)
    ]
    if np.dot(asked, outsiders) <= MOST_IN_ALL:
        return asked
    share = min(SAMPLED_GROUPS, max(FEWEST_GROUPS, MOST_IN_ALL // sum(outsiders)))
    return [min(groups, share) for groups in asked]


def _share_right(inside: np.ndarray, outside: np.ndarray, groups: np.ndarray) -> float:
    """The share of (group, outsider) questions in which the outsider is furthest from the centre.

    A word's cosine with the centre is proportional to the sum of its cosines with all the words in the
    question, so no centre need be made: one group's sums serve for every outsider at once.
    """
    used, places = np.unique(groups, return_inverse=True)
    inside, groups = inside[used], places.reshape(groups.shape)
    right = 0
    for outsiders in np.array_split(outside, 1 + len(outside) * len(inside) // (100 * _BLOCK)):
        across = inside @ outsiders.T
        step = max(1, _BLOCK // (len(groups[0]) * max(len(outsiders), len(inside[0]))))
        for start in range(0, len(groups), step):
            block = groups[start : start + step].T
            members = inside[block]
            ties = np.einsum("igd,gd->ig", members, members.sum(axis=0))
            cosines = across[block]  # member, group, outsider
            outsider = cosines.sum(axis=0) + 1
            cosines += ties[:, :, None]
            right += int(np.count_nonzero(outsider < cosines.min(axis=0) - 1e-6))
    return right / (len(groups) * len(outside))
