"""Word embeddings for Latin: the public names, each imported on first use so that start-up stays quick."""

from importlib import import_module
from typing import Any

_HOMES = {
    "LatinlabError": "errors",
    "UnknownWordError": "errors",
    "tokenize": "text",
    "lemmatize": "text",
    "Corpus": "corpora",
    "load_corpus": "corpora",
    "read_corpus": "corpora",
    "Embedding": "embedding",
    "load_embedding": "vector_files",
    "shipped": "vector_files",
    "train": "models",
    "METHODS": "models",
    "read_categories": "evaluation.categories",
    "odd_one_out_game": "evaluation.odd_one_out",
    "top_k_game": "evaluation.top_k",
    "synonym_test": "evaluation.synonyms",
    "analogy_test": "evaluation.analogies",
    "train_tagger": "evaluation.tagger",
    "semantic_change": "evaluation.change",
    "compare": "evaluation.report",
    "sweep": "study.sweeps",
    "load_results": "study.results",
    "explore": "widgets",
}
_MODULES = ["text", "plots", "widgets"]
__all__ = [*_HOMES, *_MODULES]


def __getattr__(name: str) -> Any:
    if name in _MODULES:
        return import_module(f"latinlab.{name}")
    if name in _HOMES:
        return getattr(import_module(f"latinlab.{_HOMES[name]}"), name)
    raise AttributeError(f"module 'latinlab' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
