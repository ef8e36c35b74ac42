"""Turn the words that a user asks to see into vectors, labels and a note of what was changed or missed."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from latinlab.embedding import Embedding, as_words, require_embedding, unit_rows
from latinlab.errors import LatinlabError, listed
from latinlab.plots.points import Dot
from latinlab.plots.theme import clipped, plain
from latinlab.text import fold, gloss, lemmatize, spelling

Words = str | Iterable[str] | Mapping[str, str | Iterable[str]]


@dataclass(frozen=True)
class Chosen:
    """Distinct words of a vocabulary, ready to draw."""

    dots: list[Dot]
    vectors: np.ndarray
    note: str


def dot(emb: Embedding, key: str, group: str = "") -> Dot:
    """A word in textbook spelling, with its English on hover."""
    shown = emb.shown(key)
    return Dot(shown, f"<b>{plain(shown)}</b><br>{plain(clipped(emb.gloss(key), 70))}", group, key)


def form_labels(tokens: list[str]) -> list[tuple[str, str]]:
    """The spelling of each token of a running text, and the English of its lemma."""
    return [
        (spelling(token, "form"), gloss(lemma))
        for token, lemma in zip(tokens, lemmatize(tokens), strict=True)
    ]


def unit_vectors(emb: Embedding, keys: Iterable[str]) -> np.ndarray:
    """The keys' vectors at length one, in double precision so that rounded results repeat."""
    return unit_rows(emb.vectors_of(list(keys)).astype(float))


def keys_of(emb: Embedding, words: Iterable[str]) -> list[str]:
    """The key of each word, or an error with suggestions for the first that has none."""
    return list(map(require_embedding(emb).key, words))


def readings(emb: Embedding, typed: Iterable[str], keys: Iterable[str]) -> str:
    """A sentence that says which words were read as other words, or nothing if none was."""
    changed = [
        f"{word} as {emb.shown(key)}" for word, key in zip(typed, keys, strict=True) if fold(word) != key
    ]
    return f"Read {listed(dict.fromkeys(changed), 'and', most=4)}." if changed else ""


def chosen(emb: Embedding, words: Words, least: int = 2, most: int = 5_000) -> Chosen:
    """Look up a list of words, or a dict of categories; those without a vector are named in the note."""
    require_embedding(emb)
    categories = words if isinstance(words, Mapping) else {"": words}
    asked = [(word, str(name)) for name, members in categories.items() for word in as_words(members)]
    if len(asked) > most:
        raise LatinlabError(f"This picture takes up to {most:,} words, not {len(asked):,}. Choose fewer.")
    groups: dict[str, str] = {}
    found, missed = {}, []
    for word, name in asked:
        if (key := emb.find(word)) is None:
            missed.append(word)
        else:
            found[word] = key
            groups.setdefault(key, name)
    note = f"Not in this vocabulary: {listed(missed, 'and', most=6)}. " if missed else ""
    if len(groups) < least:
        raise LatinlabError(
            f"{note}This picture needs {least} or more different words, and has {len(groups)}."
        )
    dots = [dot(emb, key, name) for key, name in groups.items()]
    return Chosen(dots, unit_vectors(emb, groups), note + readings(emb, found, found.values()))


def short_gloss(gloss: str) -> str:
    """The first sense of a gloss.

    >>> short_gloss("commander, prefect")
    'commander'
    """
    return re.split("[,;]", gloss)[0]
