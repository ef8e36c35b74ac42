"""The table that names every method, with the settings it uses and their defaults."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any

from latinlab.errors import LatinlabError, choose, listed, require_int
from latinlab.models import best, glove, lbl, quick, ranking, svd, word2vec


@dataclass(frozen=True)
class Method:
    """`function` turns a Job and settings into vectors."""

    function: Callable[..., Any]
    summary: str
    defaults: Mapping[str, Any]


_COUNTING = {"dim": 100, "window": 5, "context": "symmetric"}
_GENSIM = {"dim": 100, "window": 5, "epochs": 5, "negative": 5, "sample": 1e-3, "rate": 0.025}
_NGRAMS = {"architecture": "skipgram", "buckets": 200_000, "min_n": 3, "max_n": 6, "lemma_weight": 0.0}
_LBL = {"dim": 100, "window": 5, "epochs": 5, "negative": 5, "sample": 1e-4}
_RANKING = {"dim": 50, "window": 2, "epochs": 10, "sample": 1e-4}

METHODS = {
    "quick": Method(
        quick.quick,
        "PPMI and SVD pared down for speed, with a little help from related words",
        _COUNTING | {"dim": 200},
    ),
    "best": Method(
        best.best, "four counting and predicting models, joined", {"dim": 300, "window": 6, "epochs": 10}
    ),
    "cbow": Method(word2vec.cbow, "predicts a word from its window", _GENSIM),
    "skipgram": Method(word2vec.skipgram, "predicts the window from the word", _GENSIM),
    "fasttext": Method(word2vec.fasttext, "word2vec with character n-grams", _GENSIM | _NGRAMS),
    "glove": Method(glove.glove, "fits log counts by least squares", _COUNTING | {"window": 8, "epochs": 15}),
    "ppmi-svd": Method(
        svd.ppmi_svd, "SVD of positive pointwise mutual information", _COUNTING | {"dim": 300}
    ),
    "svd": Method(svd.svd, "SVD of the raw counts", _COUNTING),
    "svd-s": Method(svd.svd_s, "SVD of the square roots of the counts", _COUNTING),
    "svd-l": Method(svd.svd_l, "SVD of log(1 + count)", _COUNTING),
    "hpca": Method(svd.hpca, "PCA of the square roots of context probabilities", _COUNTING),
    "vlbl": Method(lbl.vlbl, "predicts a word from its window, knowing word order", _LBL),
    "ivlbl": Method(lbl.ivlbl, "predicts the window from the word, knowing word order", _LBL),
    "cw": Method(ranking.cw, "a small network ranks true windows above false ones", _RANKING),
    "hsmn": Method(ranking.hsmn, "the same, with a score from the whole document", _RANKING),
}

_WHOLE = {
    "dim": 1_000,
    "window": 100,
    "epochs": 10_000,
    "negative": 100,
    "buckets": 2_000_000,
    "min_n": 20,
    "max_n": 20,
}
_CHOICES = {"context": ["symmetric", "left"], "architecture": ["skipgram", "cbow"]}


def validate(method: str, given: Mapping[str, Any]) -> dict[str, Any]:
    """A method's defaults with the given settings checked and laid over them. None stands for the default."""
    settings = dict(METHODS[method].defaults)
    for name, value in given.items():
        if value is None:
            continue
        if name not in settings:
            uses = listed(["unit", "min_count", "seed", *settings], "and")
            raise LatinlabError(f"{method} does not use the setting {name!r}. It uses {uses}.")
        if name in _WHOLE:
            settings[name] = require_int(name, value, 1, _WHOLE[name])
        elif name in _CHOICES:
            settings[name] = choose(name, value, _CHOICES[name])
        elif isinstance(value, Real) and (0 < float(value) < 1 or (value == 0 and name != "rate")):
            settings[name] = float(value)
        else:
            raise LatinlabError(
                f"{name} must be a number between 0 and 1, such as {settings[name] or 0.5}, not {value!r}."
            )
    if settings.get("min_n", 0) > settings.get("max_n", 0):
        raise LatinlabError(f"min_n ({settings['min_n']}) must not be above max_n ({settings['max_n']}).")
    return settings
