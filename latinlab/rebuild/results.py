"""Train and score what the plans list, giving the tidy tables that data/results holds."""

import json
from typing import Any

import numpy as np
import pandas as pd

from latinlab.corpora import load_corpus
from latinlab.embedding import Embedding
from latinlab.evaluation.echoes import echo_test
from latinlab.evaluation.entities.tagger import tagger_scores
from latinlab.evaluation.planting import planted_change_test
from latinlab.evaluation.report import all_scores, latinists_scores, shared_scores
from latinlab.evaluation.senses import sense_test
from latinlab.evaluation.spelling import spelling_baseline
from latinlab.evaluation.synonyms import synonym_test
from latinlab.rebuild import plans
from latinlab.study.recipes import SHIPPED
from latinlab.study.runs import Run, in_parallel


def shipped() -> pd.DataFrame:
    """The shipped models and their yardsticks, on the test halves."""
    return pd.concat([*in_parallel(_scored, plans.shipped(), "Shipped models"), _baselines()])


def comparison() -> pd.DataFrame:
    """Every method, on the test halves."""
    return pd.concat([*in_parallel(_scored, plans.comparison(), "Comparison"), _baselines()])


def sweeps() -> pd.DataFrame:
    """Each curve on the words that its points share, and on the whole test sets: it chooses nothing."""
    return pd.concat(in_parallel(_curve, plans.sweeps(), "Sweeps"))


def entities() -> pd.DataFrame:
    """One tagger, with only its vectors swapped."""
    return pd.concat(in_parallel(_tagged, plans.entities(), "Taggers"))


def change() -> pd.DataFrame:
    """How well each measure finds changes that were planted in the classical corpus."""
    return planted_change_test(load_corpus("classical"))


def _about(name: str, run: Run, emb: Embedding) -> dict[str, Any]:
    recipe = {
        "model": name,
        "method": run.method,
        "corpus": run.corpus,
        "tokens": run.tokens or emb.info["tokens"],
    }
    settings = json.dumps(emb.info["settings"])
    return recipe | {
        "unit": run.unit,
        "dim": emb.dim,
        "settings": settings,
        "seed": run.seed,
        "seconds": emb.info["seconds"],
    }


def _scored(item: tuple[str, Run]) -> pd.DataFrame:
    name, run = item
    emb = run.embedding()
    scores = all_scores(emb, half="test")
    # The other runs lack too many of the words in the tests that Latinists made.
    if run.unit == "lemma" and run.corpus == "full" and run.tokens != plans.SMALL:
        scores += [*latinists_scores(emb), sense_test(emb, half="test"), echo_test(emb, "test")]
    return pd.DataFrame([_about(name, run, emb) | score.row() for score in scores])


def _baselines() -> pd.DataFrame:
    """What three tests give to vectors that have read no text."""
    best = SHIPPED["best"].embedding()
    noise = np.random.default_rng(0).normal(size=(len(best), 100))
    random = Embedding(best.words, noise, best.counts, best.capitalised)
    scores = {
        "spelling alone": synonym_test(spelling_baseline(best), half="test"),
        "random vectors": sense_test(random, half="test"),
        "exact lemmas": echo_test(best, "test", exact=True),
    }
    about = {"tokens": 0, "unit": "lemma", "dim": 0, "seed": 0, "seconds": 0.0}
    return pd.DataFrame([{"model": name} | about | score.row() for name, score in scores.items()])


def _curve(curve: plans.Curve) -> pd.DataFrame:
    trained = {str(x): run.embedding(int(str(x)) if run.stages else None) for x, run in curve.points.items()}
    scores, rows = shared_scores(trained)[0], []
    for (x, emb), run in zip(trained.items(), curve.points.values(), strict=True):
        about = {"sweep": curve.sweep, "series": curve.series, "x": x} | _about(run.method, run, emb)
        rows += [about | score.row() for score in scores[x].values()]
    return pd.DataFrame(rows)


def _tagged(item: tuple[str, Run | None]) -> pd.DataFrame:
    name, run = item
    emb = run.embedding() if run else None
    scores = tagger_scores(emb).rename(columns={"test": "measure", "f1": "value"})
    about = _about(name, run, emb) if run and emb else {"model": name}
    return pd.DataFrame([about]).merge(scores, how="cross")
