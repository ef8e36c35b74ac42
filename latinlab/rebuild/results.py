"""Train and score what the plans list, giving the tidy tables that data/results holds."""

import json
from typing import Any

import pandas as pd

from latinlab.corpora import load_corpus
from latinlab.embedding import Embedding
from latinlab.evaluation.entities.tagger import tagger_scores
from latinlab.evaluation.planting import planted_change_test
from latinlab.evaluation.report import all_scores, compare
from latinlab.rebuild import plans
from latinlab.study.runs import Run, in_parallel


def shipped() -> pd.DataFrame:
    """The shipped models and their yardsticks, on the test halves."""
    return pd.concat(in_parallel(_scored, plans.shipped(), "Shipped models"))


def comparison() -> pd.DataFrame:
    """Every method, on the test halves."""
    return pd.concat(in_parallel(_scored, plans.comparison(), "Comparison"))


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
    emb = item[1].embedding()
    return pd.DataFrame([_about(*item, emb) | score.row() for score in all_scores(emb, half="test")])


def _curve(curve: plans.Curve) -> pd.DataFrame:
    trained = {str(x): run.embedding(int(str(x)) if run.stages else None) for x, run in curve.points.items()}
    scores = compare(trained).drop(columns=["seconds", "difference", "p"]).rename(columns={"model": "x"})
    about = [
        {"sweep": curve.sweep, "series": curve.series, "x": x} | _about(run.method, run, emb)
        for (x, emb), run in zip(trained.items(), curve.points.values(), strict=True)
    ]
    return pd.DataFrame(about).merge(scores, on="x")


def _tagged(item: tuple[str, Run | None]) -> pd.DataFrame:
    name, run = item
    emb = run.embedding() if run else None
    scores = tagger_scores(emb).rename(columns={"test": "measure", "f1": "value"})
    about = _about(name, run, emb) if run and emb else {"model": name}
    return pd.DataFrame([about]).merge(scores, how="cross")
