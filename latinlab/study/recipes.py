"""How each shipped model is made."""

from typing import Any

from latinlab.study.runs import Run

ORIGINAL_RECIPE: dict[str, Any] = {"dim": 50, "window": 10, "epochs": 20}
# The original does not state its n-grams. Runs of four and five letters are few enough for a small file.
_ORIGINAL_FASTTEXT = ORIGINAL_RECIPE | {"architecture": "cbow", "buckets": 50_000, "min_n": 4, "max_n": 5}
# Endings are short, and a form is told by the words right beside it.
_FORMS = {
    "architecture": "cbow",
    "window": 2,
    "epochs": 6,
    "rate": 0.05,
    "buckets": 50_000,
    "min_n": 2,
    "max_n": 4,
    "lemma_weight": 0.6,  # letters alone put gregem beside regem; more would drown the endings
}

EXPERIMENT = {
    f"{corpus}-{method}": Run(corpus, method, settings)
    for corpus in ["full", "christian", "medieval"]
    for method, settings in [("fasttext", _ORIGINAL_FASTTEXT), ("cbow", ORIGINAL_RECIPE)]
}

SHIPPED = {  # trained in this order: the slowest starts early, so that no core is left idle at the end
    "best": Run("full", "best", min_count=3),
    "full-fasttext": EXPERIMENT["full-fasttext"],
    **{f"{corpus}-quick": Run(corpus, "quick") for corpus in ["classical", "christian", "medieval"]},
    "full-fasttext-forms": Run("full", "fasttext", _FORMS, unit="form"),
    **EXPERIMENT,
    "full-glove": Run("full", "glove"),
}
