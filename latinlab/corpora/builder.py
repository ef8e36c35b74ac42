"""Turn sentences, one at a time, into a Store."""

import re
import sys
import zlib
from array import array
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from latinlab import text
from latinlab.corpora.store import BLOCK, CAPITAL, LOWER, UNKNOWN, Store, chunks

T = TypeVar("T")

LONGEST = 1000  # tokens: a ready-made sentence is cut there, as gensim ignores the end of a very long one
_SHORTEST_REPEAT = 4  # tokens: shorter sentences recur by nature
_TOKEN_BYTES = 4
_OPENS = re.compile(
    r"""[\n:"“«'‘][ \t]*+([A-Z][a-z]++)"""
)  # a verse or a speech, so its capital means nothing


class Builder:
    """Call `begin` for each text, add its sentences, then `finish`."""

    def __init__(self, drop_repeats: bool = False) -> None:
        """With `drop_repeats`, a sentence that the same author has used before is left out."""
        self._seen: set[int] | None = set() if drop_repeats else None
        self._types: dict[tuple[str, str, int], int] = {}  # (form, lemma or "", case) -> number
        self._texts: list[dict[str, Any]] = []
        self._tokens, self._wording = bytearray(), bytearray()
        self._sentence_starts, self._text_starts, self._block_starts = (
            array("q", [0]),
            array("q"),
            array("q", [0]),
        )
        self._lines: list[str] = []
        # Each distinct written word is split and numbered once.
        self._opening: Callable[[str], bytes] = cache(lambda word: self._encode(word, UNKNOWN))
        self._within: Callable[[str], bytes] = cache(lambda word: self._encode(word, _case(word)))

    def __len__(self) -> int:
        return len(self._tokens) // _TOKEN_BYTES

    def begin(self, author: str = "", work: str = "", century: int | None = None, period: str = "") -> None:
        """Start a new text."""
        self._texts.append({"author": author, "work": work, "century": century, "period": period})
        self._text_starts.append(len(self._sentence_starts) - 1)

    def add(self, sentence: str, words: Sequence[str], reference: str = "") -> None:
        """Add a sentence, given its wording and its written words."""
        if opens := set(_OPENS.findall(sentence)):
            rest = [self._opening(word) if word in opens else self._within(word) for word in words[1:]]
        else:
            rest = list(map(self._within, words[1:]))
        if words:
            self._append(self._opening(words[0]) + b"".join(rest), sentence, reference)

    def add_lemmatised(self, sentence: str, words: Sequence[tuple[str, str]]) -> None:
        """Add a sentence of written words with their lemma keys. An empty one is left to the lemmatiser."""
        tokens = []
        for i, (word, lemma) in enumerate(words):
            forms = text.split_word(word)
            if forms[1:] and lemma.endswith(forms[-1]):  # the treebank takes the ending for part of the word
                forms = (text.fold(word),)
            tokens += [self._number(form, lemma, _case(word) if i else UNKNOWN) for form in forms[:1]]
            tokens += [self._number(enclitic, enclitic, LOWER) for enclitic in forms[1:]]
        for piece in _cut(tokens):
            self._append(b"".join(piece), sentence[: 10 * LONGEST])

    def add_ready(self, tokens: Sequence[str]) -> None:
        """Add a sentence of keys, each of which is its own lemma."""
        for piece in _cut(tokens):
            self._append(b"".join([self._number(key, key, UNKNOWN) for key in piece]), " ".join(piece))

    def finish(self) -> Store:
        """Lemmatise each distinct form, and hand over the arrays."""
        self._flush()
        tokens = np.frombuffer(self._tokens, dtype=np.int32)
        forms, type_form = _numbered([form for form, _, _ in self._types])
        type_case = np.array([case for _, _, case in self._types], dtype=np.int8)
        settled = [lemma for _, lemma, _ in self._types]
        del self._opening, self._within, self._types, self._seen
        if not all(settled):
            counts, _ = tally(tokens, np.arange(len(settled), dtype=np.int32), type_case, len(settled))
            found = text.lemmatize_types([forms[i] for i in type_form], type_case.tolist(), counts.tolist())
            settled = [lemma or guess for lemma, guess in zip(settled, found, strict=True)]
        lemmas, type_lemma = _numbered(settled)
        order = np.lexsort((type_form, type_lemma))
        renumber = np.argsort(order).astype(np.int32)
        for part in chunks(len(tokens)):
            tokens[part] = renumber[tokens[part]]
        return Store(
            forms=forms,
            lemmas=lemmas,
            texts=self._texts,
            type_form=type_form[order],
            type_lemma=type_lemma[order],
            type_case=type_case[order],
            tokens=tokens,
            sentence_starts=np.array(self._sentence_starts),
            text_starts=np.array([*self._text_starts, len(self._sentence_starts) - 1], dtype=np.int64),
            wording=np.frombuffer(self._wording, dtype=np.uint8),
            block_starts=np.array(self._block_starts),
        )

    def _number(self, form: str, lemma: str, case: int) -> bytes:
        number = self._types.setdefault((form, lemma, case), len(self._types))
        return number.to_bytes(_TOKEN_BYTES, sys.byteorder)

    def _encode(self, word: str, case: int) -> bytes:
        """The type numbers of a written word and of any enclitic on it."""
        return b"".join(
            self._number(form, "", LOWER if i else case) for i, form in enumerate(text.split_word(word))
        )

    def _append(self, tokens: bytes, wording: str, reference: str = "") -> None:
        if not tokens:
            return
        if self._seen is not None and len(tokens) >= _SHORTEST_REPEAT * _TOKEN_BYTES:
            if (mark := hash((self._texts[-1]["author"], tokens))) in self._seen:
                return
            self._seen.add(mark)
        self._tokens += tokens
        self._sentence_starts.append(len(self))
        self._lines.append(f"{' '.join(wording.split())}\t{' '.join(reference.split())}")
        if len(self._lines) == BLOCK:
            self._flush()

    def _flush(self) -> None:
        self._wording += zlib.compress("\n".join(self._lines).encode(errors="replace"), level=1)
        self._block_starts.append(len(self._wording))
        self._lines.clear()


def worded(passage: str) -> Iterator[tuple[str, list[str]]]:
    """Each sentence of a passage, with its written words."""
    return ((sentence, text.written_words(sentence)) for sentence in text.split_sentences(passage))


def tally(
    tokens: NDArray[np.int32], type_word: NDArray[np.int32], type_case: NDArray[np.int8], words: int
) -> tuple[NDArray[np.int64], NDArray[np.float32]]:
    """How often each word occurs, and the share of its telling uses that have a capital."""
    type_counts = np.zeros(len(type_word), dtype=np.int64)
    for part in chunks(len(tokens)):
        np.add.at(type_counts, tokens[part], 1)
    by_case = np.zeros((3, words), dtype=np.int64)
    np.add.at(by_case, (type_case, type_word), type_counts)
    # A text with no capitals at all does not show that its names are common nouns.
    telling = (by_case[LOWER] + by_case[CAPITAL]) * by_case[CAPITAL].any()
    with np.errstate(invalid="ignore"):
        return by_case.sum(axis=0), (by_case[CAPITAL] / telling).astype(np.float32)


def _cut(sentence: Sequence[T]) -> Iterator[Sequence[T]]:
    return (sentence[start : start + LONGEST] for start in range(0, len(sentence), LONGEST))


def _case(word: str) -> int:
    if word.isupper():  # a heading or a numeral
        return UNKNOWN
    return CAPITAL if word[:1].isupper() else LOWER


def _numbered(keys: list[str]) -> tuple[list[str], NDArray[np.int32]]:
    """The distinct keys in alphabetical order, and each key's place among them."""
    distinct = sorted(set(keys))
    place = {key: i for i, key in enumerate(distinct)}
    return distinct, np.array([place[key] for key in keys], dtype=np.int32)
