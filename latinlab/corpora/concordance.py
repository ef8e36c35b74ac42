"""Find a word or phrase in a corpus, and show any token where it stands in its sentence's own wording."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from os.path import commonprefix
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel

from latinlab import text
from latinlab.corpora.encoded import Encoded
from latinlab.corpora.store import Store, chunks

Span = tuple[int, int]  # of characters, as in wording[start:end]

_LETTERS = r"(?:[^\W\d_]|[\u0300-\u036f])++"
# What may stand inside a written word: an editor's brackets, and invisible marks.
_INSIDE = re.compile(r"[<>\[\]{}⟨⟩〈〉()\u00ad\u200b-\u200d\u2060]++")
_WRITTEN = re.compile(rf"{_LETTERS}(?:{_INSIDE.pattern}{_LETTERS})*+|&")


class Excerpt(NamedTuple):
    """Some wording, and the spans of it that are picked out, in order."""

    text: str
    marks: list[Span]

    def pieces(self) -> Iterator[tuple[str, bool]]:
        """The whole text in pieces, each with whether it is picked out."""
        done = 0
        for start, end in self.marks:
            yield from ((self.text[done:start], False), (self.text[start:end], True))
            done = end
        yield self.text[done:], False


def occurrences(encoded: Encoded, word: int) -> NDArray[np.intp]:
    """The places in `encoded.ids` of word number `word`."""
    return np.flatnonzero(encoded.ids == word)


def matches(store: Store, phrase: Sequence[NDArray[np.bool_]]) -> NDArray[np.intp]:
    """The places in `store.tokens` where a phrase begins, given the types that each of its words may be."""
    found = [
        part.start + np.flatnonzero(phrase[0].take(store.tokens[part])) for part in chunks(len(store.tokens))
    ]
    places = np.concatenate(found)
    for offset, types in enumerate(phrase[1:], start=1):
        ends = store.sentence_starts[store.sentence_starts.searchsorted(places, side="right")]
        places = places[places + offset < ends]
        places = places[types[store.tokens[places + offset]]]
    return places


def sentence_bounds(encoded: Encoded, places: np.ndarray) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Where the sentence of each place begins and ends."""
    following = encoded.sentence_starts.searchsorted(places, side="right")
    return encoded.sentence_starts[following - 1], encoded.sentence_starts[following]


def spans(wording: str, forms: Sequence[str]) -> list[Span]:
    """Where each of a sentence's tokens is written. A word and its enclitic share one span.

    Tokens are aligned with the written words, as the tokeniser drops some and spells others out.

    >>> wording = "[12] M. Tullius arma virumque"
    >>> [wording[start:end] for start, end in spans(wording, ["marcus", "tullius", "arma", "uirum", "que"])]
    ['M', 'Tullius', 'arma', 'virumque', 'virumque']
    """
    if wording == " ".join(forms):  # ready-made tokens, which may be anything
        ends = np.cumsum([len(form) + 1 for form in forms]).tolist()
        return [(end - len(form) - 1, end - 1) for form, end in zip(forms, ends, strict=True)]
    keys, places = [], []
    for match in _WRITTEN.finditer(wording):
        for key in _keys(match[0]):
            keys.append(key)
            places.append(match.span())
    if keys == forms:
        return places
    found: list[Span] = []
    used = 0
    for same in Indel.opcodes(keys, forms).as_matching_blocks():
        # A token that is spelt otherwise takes the likest of the words passed over, and two if it joins them.
        for form in forms[len(found) : same.b]:
            first = used - 1
            if used < same.a:
                first = max(range(used, same.a), key=lambda i: len(commonprefix([keys[i], form])))
                used = first + 1 + (first + 1 < same.a and keys[first] + keys[first + 1] == form)
            found.append((places[first][0], places[used - 1][1]) if used else (0, 0))
        used = same.a + same.size
        found += places[same.a : used]
    return found


def token_spans(store: Store, sentence: int) -> tuple[str, list[Span]]:
    """The wording of one of a store's sentences, and the span in it of each token."""
    types = store.tokens[store.sentence_starts[sentence] : store.sentence_starts[sentence + 1]]
    wording = store.quote(sentence)[0]
    return wording, spans(wording, [store.forms[form] for form in store.type_form[types].tolist()])


def excerpt(store: Store, sentence: int, tokens: Iterable[int], width: int = 300) -> Excerpt:
    """A sentence with some tokens picked out, counted from its start, and cut to about `width` characters.

    Every one of those tokens stays in view. An ellipsis stands for what is cut, before, between or after.
    """
    wording, places = token_spans(store, sentence)
    marks = sorted({places[token] for token in tokens})
    if len(wording) <= width:
        return Excerpt(wording, marks)
    reach = width // (2 * len(marks) or 1)
    shown, moved, done = "", [], 0
    for start, end in marks or [(0, 0)]:
        first, last = _widened(wording, start, end, reach)
        shown += " … " if first > done + 1 else wording[done:first]
        first, done = max(first, done), max(last, done)
        shown += wording[first:done]
        moved.append((len(shown) - done + start, len(shown) - done + end))
    cut = len(shown) - len(shown.lstrip())
    ending = " …" if done < len(wording) else ""
    return Excerpt(shown[cut:] + ending, [(start - cut, end - cut) for start, end in moved[: len(marks)]])


def lines(
    store: Store, sentences: np.ndarray, firsts: np.ndarray, lasts: np.ndarray, reach: int = 100
) -> Iterator[tuple[str, str, str]]:
    """Concordance lines: the wording from token `first` to token `last`, between `reach` characters of its
    sentence on the left and on the right."""
    current = None
    for sentence, first, last in zip(sentences.tolist(), firsts.tolist(), lasts.tolist(), strict=True):
        if sentence != current:
            current, (wording, places) = sentence, token_spans(store, sentence)
        start, end = places[first][0], places[last][1]
        left, right = _widened(wording, start, end, reach)
        parts = wording[left:start], wording[start:end], wording[end:right]
        before, form, after = (part.strip().replace("\n", " / ") for part in parts)  # between verses
        yield before, form, after


@lru_cache(maxsize=2**16)
def _keys(written: str) -> tuple[str, ...]:
    whole = _INSIDE.sub("", written)
    return text.split_word(whole) or (text.fold(whole),)


def _widened(wording: str, start: int, end: int, reach: int) -> Span:
    """A span with the whole words that lie within `reach` characters on each side."""
    wording = wording.replace("\n", " ")
    left = 0 if start <= reach else wording.find(" ", start - reach - 1, start) + 1 or start
    right = len(wording) if end + reach >= len(wording) else wording.rfind(" ", end, end + reach + 1)
    return left, max(right, end)
