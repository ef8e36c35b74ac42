"""Prove a measure of change: plant known changes in a corpus, and see whether it finds them."""

from dataclasses import replace
from itertools import cycle
from typing import Any

import numpy as np
import pandas as pd

from latinlab._support.tables import Table
from latinlab.corpora import Corpus
from latinlab.corpora.encoded import Sentences
from latinlab.errors import LatinlabError, require_int
from latinlab.evaluation.change import sampling_noise
from latinlab.evaluation.change.movement import MEASURES, excess, movement
from latinlab.models import train

SHARES = (0.25, 0.5, 0.75)
_FEWEST_USES = 30


def plant_changes(corpus: Corpus, pairs: int = 150, seed: int = 0) -> tuple[Corpus, pd.DataFrame]:
    """A copy of a corpus in which pairs of lemmas have traded a share of their uses, and a table of them.

    Partners are about equally common and trade equal numbers, so no count changes to give the secret away.
    """
    encoded, rng = corpus.encoded("lemma"), np.random.default_rng(require_int("seed", seed, 0))
    available = np.count_nonzero(encoded.counts >= _FEWEST_USES) // 2
    if require_int("pairs", pairs) > available // 2:
        raise LatinlabError(
            f"{corpus.name!r} has enough common words for {available // 2} pairs, not {pairs}. "
            "Ask for fewer, or use more text."
        )
    ids, planted = encoded.ids.copy(), []
    for first, share in zip(2 * rng.choice(available, pairs, replace=False), cycle(SHARES)):
        traded = round(share * encoded.counts[first + 1])
        for word, partner in ((first, first + 1), (first + 1, first)):
            ids[rng.choice(np.flatnonzero(encoded.ids == word), traded, replace=False)] = partner
            planted.append((encoded.words[word], encoded.words[partner], share))
    changed = Corpus.from_sentences(Sentences(replace(encoded, ids=ids)), name=f"{corpus.name}, changed")
    return changed, pd.DataFrame(planted, columns=["word", "partner", "share"])


def planted_change_test(
    corpus: Corpus, pairs: int = 150, seed: int = 1, method: str = "quick", **settings: Any
) -> Table:
    """How well each measure, under each discount, ranks the changes planted in one half of a corpus.

    `average_precision` is 1 if every planted word is ranked above every other, and `chance` for a shuffle.
    `found_25` is the share of words that traded 25% of their uses which reach the top tenth; and so on.
    `rarity_bias` is the rank correlation between score and rarity among the words that were left alone.
    """
    from sklearn.metrics import average_precision_score

    before, after = corpus.halves(seed)
    changed, planted = plant_changes(after, pairs, seed)
    moved = movement(
        train(before, method, seed=seed, **settings), train(changed, method, seed=seed + 1, **settings)
    )
    noise = sampling_noise(before, method, seed, **settings).set_index("word")
    share = planted.set_index("word").share.reindex(moved.index, fill_value=0)
    rarity = (1 / moved.earlier_count + 1 / moved.later_count)[share == 0]
    rows = []
    for measure in MEASURES:
        scores = {
            "none": moved[measure],
            "frequency": excess(moved, measure),
            "halves": excess(moved, measure, noise),
        }
        for discount, score in scores.items():
            top = score.rank(pct=True) > 0.9
            rows.append(
                {
                    "measure": measure,
                    "discount": discount,
                    "average_precision": average_precision_score(share > 0, score),
                    "chance": (share > 0).mean(),
                    **{f"found_{each * 100:.0f}": top[share == each].mean() for each in SHARES},
                    "rarity_bias": score.corr(rarity, method="spearman"),
                }
            )
    return Table(rows)
