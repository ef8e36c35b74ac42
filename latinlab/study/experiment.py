"""The original experiment: two models on three corpora, judged by the two games."""

import pandas as pd

from latinlab._support.tables import Table, noted
from latinlab.embedding import load_embedding
from latinlab.evaluation.report import game_scores

# Stringham (2020), with "topk-in-category" read as precision and "category-in-topk" as recall.
ORIGINAL = {
    "medieval": {"odd one out": 0.722, "precision at 10": 0.019, "recall at 10": 0.029},
    "christian": {"odd one out": 0.815, "precision at 10": 0.036, "recall at 10": 0.053},
    "full": {"odd one out": 0.825, "precision at 10": 0.052, "recall at 10": 0.075},
}


def experiment(retrain: bool = False) -> Table:
    """A row for each corpus, method and measure: of the shipped vectors, or of ones trained again."""
    files = {}
    if retrain:
        from latinlab.study.recipes import EXPERIMENT
        from latinlab.study.runs import train_all

        files = dict(zip(EXPERIMENT, train_all(EXPERIMENT.values()), strict=True))
    rows = []
    for corpus, figures in ORIGINAL.items():
        for method in ("cbow", "fasttext"):
            emb = load_embedding(files.get(name := f"{corpus}-{method}", name))
            about = {"corpus": corpus, "method": method, "tokens": emb.info["tokens"], "distinct": len(emb)}
            rows += [about | score.row() | {"original": figures[score.name]} for score in game_scores(emb)]
    return Table(rows)


def summary(results: pd.DataFrame) -> Table:
    """The same results to be read: each score with its interval, and the original's figure below."""
    rows = []
    for corpus, of_corpus in results.groupby("corpus", sort=False):
        for method, scores in of_corpus.groupby("method", sort=False):
            first = scores.iloc[0]
            about = {"tokens": f"{first.tokens / 1e6:.1f}M", "lemmas": f"{first.distinct:,}"}
            cells = {s.measure: f"{s.value:.3f} ({s.low:.3f}-{s.high:.3f})" for s in scores.itertuples()}
            rows.append(
                {"corpus": corpus, "method": method, **about, **cells, "coverage": f"{first.coverage:.0%}"}
            )
        figures = {s.measure: f"{s.original:.3f}" for s in scores.itertuples()}
        rows.append({"corpus": corpus, "method": "original", **figures})
    note = (
        f"95% intervals in brackets. Chance in odd one out is {results.chance.iloc[0]:.2f}. "
        "The original's texts and test set differ from ours, so its figures are context only."
    )
    return noted(pd.DataFrame(rows).fillna("").set_index(["corpus", "method"]), note)
