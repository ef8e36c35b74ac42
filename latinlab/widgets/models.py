"""The vectors that widgets work with: loading them once, naming them in words, and refusing noise."""

from pathlib import Path
from weakref import WeakValueDictionary

import numpy as np

from latinlab.embedding import Embedding, load_embedding, require_embedding, shipped
from latinlab.errors import LatinlabError

Vectors = Embedding | str | Path  # an embedding, or what load_embedding takes

# A shipped name is a corpus and a method. The plain name of a period is that of its counting model.
_TEXTS = {
    "classical": "Classical authors",
    "christian": "Christian authors",
    "medieval": "Medieval authors",
    "full": "All Latin",
}
_METHODS = {
    "quick": "",
    "cbow": "word2vec",
    "glove": "GloVe",
    "fasttext": "fastText",
    "fasttext-forms": "fastText on forms",
}
# ipywidgets keeps every widget for good, so widgets that name the same shipped vectors must share them.
_in_use: WeakValueDictionary[str, Embedding] = WeakValueDictionary()


def loaded(emb: Vectors) -> Embedding:
    """The embedding itself, or the one of that name or path."""
    if isinstance(emb, str) and emb in shipped():
        return _in_use.get(emb) or _in_use.setdefault(emb, load_embedding(emb))
    return load_embedding(emb) if isinstance(emb, str | Path) else require_embedding(emb)


def in_words(name: str) -> str:
    """What shipped vectors learnt from, and by which method.

    >>> in_words("classical-quick"), in_words("full-cbow")
    ('Classical authors', 'All Latin, word2vec')
    """
    if name == "best":
        return "All Latin, best model"
    corpus, _, method = name.partition("-")
    return f"{_TEXTS.get(corpus, corpus)}, {_METHODS.get(method, method)}".removesuffix(", ")


def label_of(name: str, emb: Embedding) -> str:
    """What a menu calls vectors that were passed in. Training can give them the name of a shipped model."""
    if name not in shipped():
        return name
    is_shipped = name == "best" or np.array_equal(emb.vectors, loaded(name).vectors)
    return in_words(name) if is_shipped else f"Your own {name}"


def menu() -> list[str]:
    """The shipped vectors in the order of a menu: the best, then each method's side by side."""

    def place(name: str) -> tuple[bool, int, int]:
        corpus, _, method = name.partition("-")
        return name != "best", [*_METHODS, method].index(method), [*_TEXTS, corpus].index(corpus)

    return sorted(shipped(), key=place)


def likeness(first: Embedding, second: Embedding) -> str:
    """Whether two models are like for like: that is, whether one thing alone differs between them."""
    same_text, same_method = (
        all(first.info.get(fact) == second.info.get(fact) for fact in facts) and facts[0] in first.info
        for facts in (["corpus", "tokens"], ["method"])
    )
    if same_method and first.unit == second.unit:
        return "Like for like: one method" + (
            " and one text." if same_text else ", so the texts make the difference."
        )
    if same_text:
        return "Like for like: one text, so the methods make the difference."
    return "Not like for like: both the texts and the methods may differ."


def caution(emb: Embedding) -> str:
    """Any warning that goes with these vectors' neighbours. If they would be noise, it is an error."""
    if not emb.reliability.usable:
        raise LatinlabError(emb.reliability.note)
    return emb.reliability.note
