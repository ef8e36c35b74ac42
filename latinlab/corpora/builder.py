"""Merge pieces into a Store, and give every token its lemma."""

from array import array
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from latinlab import text
from latinlab.corpora.document import Labels
from latinlab.corpora.pieces import BLOCK, Piece
from latinlab.corpora.store import CASES, NO_NUMBER, Store, chunks, counted, offsets, tally


def build(pieces: Iterable[Piece]) -> Store:
    """The store of some pieces, which is the same however its texts were shared among them."""
    words: dict[str | tuple[str, str], int] = defaultdict(count().__next__)  # a form, or one with its lemma
    stems: dict[str, int] = defaultdict(count().__next__)
    texts: list[Labels] = []
    packed, wording = bytearray(), bytearray()
    sentence_lengths, text_lengths, block_lengths, block_sizes = (array("q") for _ in range(4))
    place_starts, place_stem, place_number = array("q"), array("i"), array("i")
    for piece in pieces:
        place_starts.extend((piece.place_starts + len(packed) // 4).tolist())
        for stem, last in map(_stem_and_number, piece.references):
            place_stem.append(stems[stem])
            place_number.append(last)
        keys = zip(piece.forms, piece.given, strict=True)
        number = np.array([words[(form, lemma) if lemma else form] for form, lemma in keys], dtype=np.int32)
        packed += (number[piece.tokens] * CASES + piece.cases).tobytes()
        sentence_lengths.extend(piece.sentence_lengths.tolist())
        for labels, length in zip(piece.texts, piece.text_lengths.tolist(), strict=True):
            if labels is not None:
                texts.append(labels)
                text_lengths.append(0)
            text_lengths[-1] += length
        sentences = len(piece.sentence_lengths)
        block_lengths.extend(min(BLOCK, sentences - start) for start in range(0, sentences, BLOCK))
        block_sizes.extend(map(len, piece.blocks))
        wording += b"".join(piece.blocks)

    tokens, sentence_starts = np.frombuffer(packed, dtype=np.int32), offsets(sentence_lengths)
    types = _lemmatised(tokens, list(words))
    del words
    _read_in_context(tokens, sentence_starts, types)
    return Store(
        **_sorted(tokens, types),
        texts=[labels._asdict() for labels in texts],
        tokens=tokens,
        sentence_starts=sentence_starts,
        text_starts=offsets(text_lengths),
        wording=np.frombuffer(wording, dtype=np.uint8),
        block_starts=offsets(block_sizes),
        block_sentences=offsets(block_lengths),
        stems=list(stems),
        place_starts=np.array(place_starts),
        place_stem=np.array(place_stem),
        place_number=np.array(place_number),
    )


def _stem_and_number(reference: str) -> tuple[str, int]:
    digits = reference[len(reference.rstrip("0123456789")) :][-9:].lstrip("0")  # nine fit in four bytes
    return (reference[: -len(digits)], int(digits)) if digits else (reference, NO_NUMBER)


@dataclass
class _Types:
    """A table with a row for each form in each letter case, and with each lemma."""

    forms: list[str]
    lemmas: list[str]
    cases: list[int]
    given: list[bool]  # the lemma came with the text


def _lemmatised(tokens: NDArray[np.int32], words: list[str | tuple[str, str]]) -> _Types:
    """The types that occur. Each token, which was a word's number and a case, becomes its type's row."""
    counts = counted(tokens, CASES * len(words))
    used = np.flatnonzero(counts)
    _renumber(tokens, np.cumsum(counts > 0) - 1)
    keys = [words[row] for row in (used // CASES).tolist()]
    forms, cases = [key if isinstance(key, str) else key[0] for key in keys], used % CASES
    given = [not isinstance(key, str) for key in keys]
    rows = np.flatnonzero(np.logical_not(given))
    found = iter(
        text.lemmatize_types([forms[row] for row in rows], cases[rows].tolist(), counts[used[rows]].tolist())
    )
    return _Types(
        forms, [next(found) if isinstance(key, str) else key[1] for key in keys], cases.tolist(), given
    )


def _read_in_context(tokens: NDArray[np.int32], sentence_starts: np.ndarray, types: _Types) -> None:
    """Give new types to the tokens, such as quod, whose neighbours tell which word they are."""
    doubtful = np.array([form in text.NEEDS_CONTEXT for form in types.forms], dtype=bool)
    doubtful &= np.logical_not(types.given)
    rows = np.flatnonzero(doubtful[tokens])
    sentence = sentence_starts.searchsorted(rows, side="right") - 1
    before = np.where(rows > sentence_starts[sentence], tokens[rows - 1], -1)
    after = np.where(rows + 1 < sentence_starts[sentence + 1], tokens.take(rows + 1, mode="clip"), -1)
    forms = [*types.forms, ""]

    @cache
    def with_lemma(row: int, lemma: str | None) -> int:
        if lemma is None or lemma == types.lemmas[row]:
            return row
        types.forms.append(forms[row])
        types.lemmas.append(lemma)
        types.cases.append(types.cases[row])
        types.given.append(False)
        return len(types.forms) - 1

    tokens[rows] = [
        with_lemma(row, text.lemma_in_context(forms[first], forms[row], forms[last]))
        for first, row, last in zip(before.tolist(), tokens[rows].tolist(), after.tolist(), strict=True)
    ]


def _sorted(tokens: NDArray[np.int32], types: _Types) -> dict[str, Any]:
    """The store's tables of types, in the order of their lemmas. The tokens are renumbered to match."""
    (forms, type_form), (lemmas, type_lemma) = _numbered(types.forms), _numbered(types.lemmas)
    type_case, counts = np.array(types.cases, dtype=np.int8), counted(tokens, len(type_form))
    _, capitalised = tally(counts, type_lemma, type_case, len(lemmas))
    spellings = np.bincount(
        np.unique(type_lemma.astype(np.int64) * len(forms) + type_form) // max(len(forms), 1)
    )
    latin = np.array(
        list(map(text.is_latin_lemma, lemmas, spellings.tolist(), capitalised.tolist())), dtype=bool
    )
    latin[type_lemma[np.array(types.given, dtype=bool)]] = True
    order = np.lexsort((type_case, type_form, type_lemma))
    _renumber(tokens, np.argsort(order))
    return {
        "forms": forms,
        "lemmas": lemmas,
        "type_form": type_form[order],
        "type_lemma": type_lemma[order],
        "type_case": type_case[order],
        "type_latin": latin[type_lemma[order]],
    }


def _renumber(tokens: NDArray[np.int32], numbers: np.ndarray) -> None:
    numbers = numbers.astype(np.int32)
    for part in chunks(len(tokens)):
        tokens[part] = numbers[tokens[part]]


def _numbered(keys: list[str]) -> tuple[list[str], NDArray[np.int32]]:
    """The distinct keys in alphabetical order, and each key's place among them."""
    distinct = sorted(set(keys))
    place = dict(zip(distinct, count()))
    return distinct, np.fromiter(map(place.__getitem__, keys), np.int32, len(keys))
