"""`sweep`: change one setting, keep the rest, and score each value over several seeds."""

from collections.abc import Iterable
from typing import Any

import pandas as pd

from latinlab._support.progress import progress
from latinlab._support.tables import Table, noted
from latinlab.corpora import Corpus, require_corpus
from latinlab.embedding import Embedding
from latinlab.errors import LatinlabError, choose, require_int
from latinlab.evaluation.report import shared_scores
from latinlab.models import METHODS, Trainer
from latinlab.models.methods import validate
from latinlab.wordlists.members import Categories

_OF_THE_TEXT: dict[str, Any] = {"unit": "lemma", "min_count": 5, "tokens": None}


def sweep(
    corpus: Corpus,
    method: str = "quick",
    seeds: int = 2,
    categories: Categories = None,
    synonyms: bool = False,
    **settings: Any,
) -> Table:
    """Give one setting as a list, such as window=[1, 2, 5]; `tokens` trains on samples of the corpus.

    Returns a row for each value `x`, seed and measure, scored on the words that all values share.
    """
    require_corpus(corpus)
    lists = {k: list(v) for k, v in settings.items() if isinstance(v, Iterable) and not isinstance(v, str)}
    if len(lists) != 1 or not all(lists.values()):
        raise LatinlabError("Give exactly one setting as a list of values to try, such as window=[1, 2, 5].")
    [(setting, values)] = lists.items()
    method, seeds = choose("method", method, METHODS), require_int("seeds", seeds)
    plans = {x: _OF_THE_TEXT | settings | {setting: x} for x in values}
    own = {x: {k: v for k, v in plan.items() if k not in _OF_THE_TEXT} for x, plan in plans.items()}
    for given in own.values():
        validate(method, given)  # so that a wrong last value does not waste the runs before it
    rows, trainer = [], None
    with progress(total=seeds * len(plans), desc=f"Sweeping {setting}", unit="run") as bar:
        for seed in range(seeds):
            trained: dict[str, Embedding] = {}
            for x, plan in plans.items():
                if trainer is None or setting in _OF_THE_TEXT or (plan["tokens"] and not trained):
                    text = corpus.sample(plan["tokens"], seed) if plan["tokens"] else corpus
                    trainer = Trainer(text, plan["unit"], plan["min_count"])
                trained[str(x)] = trainer.train(method, seed, **own[x])
                bar.update()
            scores, note = shared_scores(trained, categories, synonyms=synonyms)
            for x in plans:
                about = {
                    "setting": setting,
                    "x": x,
                    "seed": seed,
                    "seconds": trained[str(x)].info.get("seconds"),
                }
                rows += [about | score.row() for score in scores[str(x)].values()]
    return noted(pd.DataFrame(rows), f"{method} on {corpus.name}. {note}".strip())
