"""How each shipped model is made."""

from latinlab.study.runs import Run

ORIGINAL_RECIPE = {"dim": 50, "window": 10, "epochs": 20}
# The original does not state its n-grams. Runs of four and five letters are few enough for a small file.
_ORIGINAL_FASTTEXT = ORIGINAL_RECIPE | {"architecture": "cbow", "buckets": 50_000, "min_n": 4, "max_n": 5}
_FORMS = {"architecture": "cbow", "buckets": 100_000}

EXPERIMENT = {
    f"{corpus}-{method}": Run(corpus, method, settings)
    for corpus in ["full", "christian", "medieval"]
    for method, settings in [("fasttext", _ORIGINAL_FASTTEXT), ("cbow", ORIGINAL_RECIPE)]
}

SHIPPED = {
    "best": Run("full", "best", min_count=3),
    "full-fasttext-forms": Run("full", "fasttext", _FORMS, unit="form", min_count=10),
    **EXPERIMENT,
    "full-glove": Run("full", "glove"),
    **{f"{corpus}-quick": Run(corpus, "quick") for corpus in ["classical", "christian", "medieval"]},
}
