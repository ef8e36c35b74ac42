"""Merge pieces into a Store, and give every token its lemma."""

from array import array
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count

import numpy as np
from numpy.typing import NDArray

from latinlab import text
from latinlab.corpora.document import Labels
from latinlab.corpora.pieces import BLOCK_SENTENCES, Piece
from latinlab.corpora.store import CASES, Store, chunks, counted, offsets, tally
from latinlab.corpora.workers import starmap_for


@dataclass
class _Types:
    """A table with a row for each form in each of its letter cases, with each of its lemmas."""

    forms: list[str]
    lemmas: list[str]
    cases: NDArray[np.int8]
    given: NDArray[np.bool_]  # the lemma came with the text


def build(pieces: Iterable[Piece]) -> Store:
    """The store of some pieces, which is the same however its texts were shared among them."""
    words: dict[str, int] = defaultdict(count().__next__)
    stems: dict[str, int] = defaultdict(count().__next__)
    texts: list[Labels] = []
    packed, wording = array("i"), bytearray()
    sentence_lengths, text_lengths, block_lengths, block_sizes, place_starts = (array("q") for _ in range(5))
    place_stem, place_number = array("i"), array("i")
    for piece in pieces:
        _extend(place_starts, piece.place_starts + len(packed))
        _extend(place_stem, _numbers(stems, piece.stems)[piece.place_stem])
        _extend(place_number, piece.place_number)
        _extend(packed, _numbers(words, piece.words)[piece.tokens] * CASES + piece.cases)
        _extend(sentence_lengths, piece.sentence_lengths)
        for labels, length in zip(piece.texts, piece.text_lengths.tolist(), strict=True):
            if labels is not None:
                texts.append(labels)
                text_lengths.append(0)
            text_lengths[-1] += length
        sentences = len(piece.sentence_lengths)
        block_lengths.extend(
            min(BLOCK_SENTENCES, sentences - start) for start in range(0, sentences, BLOCK_SENTENCES)
        )
        block_sizes.extend(map(len, piece.blocks))
        wording += b"".join(piece.blocks)

    tokens, sentence_starts = np.frombuffer(packed, dtype=np.int32), offsets(sentence_lengths)
    types = _in_context(tokens, sentence_starts, _lemmatised(tokens, words))
    (forms, type_form), (lemmas, type_lemma) = _numbered(types.forms), _numbered(types.lemmas)
    latin = _latin(lemmas, type_lemma, type_form, types, counted(tokens, len(type_form)))
    order = np.lexsort((types.cases, type_form, type_lemma))
    _renumber(tokens, np.argsort(order))
    return Store(
        forms=forms,
        lemmas=lemmas,
        texts=[labels._asdict() for labels in texts],
        type_form=type_form[order],
        type_lemma=type_lemma[order],
        type_case=types.cases[order],
        type_latin=latin[type_lemma[order]],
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


def _lemmatised(tokens: NDArray[np.int32], words: dict[str, int]) -> _Types:
    """The types that occur. Each token, which was a word's number and a case, becomes its type's row."""
    keys = sorted(words)
    codes = (_numbers(words, keys)[:, None] * CASES + np.arange(CASES)).ravel()  # in alphabetical order
    counts = counted(tokens, len(codes))[codes]
    used = np.flatnonzero(counts)
    rows = np.zeros(len(codes), dtype=np.int32)
    rows[codes[used]] = np.arange(len(used))
    _renumber(tokens, rows)
    forms, cases = np.array(keys, dtype=object)[used // CASES], (used % CASES).astype(np.int8)
    given = np.array([" " in key for key in keys], dtype=bool)[used // CASES]
    lemmas = np.empty_like(forms)
    for row in np.flatnonzero(given).tolist():
        forms[row], lemmas[row] = forms[row].split(" ")
    lemmas[~given] = text.lemmatize_types(
        forms[~given].tolist(),
        cases[~given].tolist(),
        counts[used[~given]].tolist(),
        starmap_for(len(tokens)),
    )
    return _Types(forms.tolist(), lemmas.tolist(), cases, given)


def _in_context(tokens: NDArray[np.int32], sentence_starts: np.ndarray, types: _Types) -> _Types:
    """Move the tokens, such as quod, whose neighbours tell which word they are, to types added for them."""
    doubtful = np.array([form in text.NEEDS_CONTEXT for form in types.forms], dtype=bool) & ~types.given
    places = np.flatnonzero(doubtful[tokens])
    sentence = sentence_starts.searchsorted(places, side="right") - 1
    before = np.where(places > sentence_starts[sentence], tokens[places - 1], -1)
    after = np.where(places + 1 < sentence_starts[sentence + 1], tokens.take(places + 1, mode="clip"), -1)
    forms, rows = np.array([*types.forms, ""], dtype=object), tokens[places].tolist()
    found = starmap_for(len(tokens))(
        text.lemma_in_context, zip(forms[before], forms[rows], forms[after], strict=True)
    )
    added: dict[tuple[int, str], int] = defaultdict(count(len(types.forms)).__next__)
    tokens[places] = [
        row if lemma in (None, types.lemmas[row]) else added[row, lemma or ""]
        for row, lemma in zip(rows, found, strict=True)
    ]
    copied = [row for row, _ in added]
    return _Types(
        types.forms + forms[copied].tolist(),
        types.lemmas + [lemma for _, lemma in added],
        np.append(types.cases, types.cases[copied]),
        np.append(types.given, types.given[copied]),
    )


def _latin(
    lemmas: list[str], type_lemma: np.ndarray, type_form: np.ndarray, types: _Types, counts: np.ndarray
) -> NDArray[np.bool_]:
    """Which lemmas are Latin. Those that came with the text are taken on trust."""
    _, capitalised = tally(counts, type_lemma, types.cases, len(lemmas))
    size = len(type_form) + 1
    forms = np.bincount(np.unique(type_lemma.astype(np.int64) * size + type_form) // size)
    latin = np.bincount(type_lemma[types.given], minlength=len(lemmas)) > 0
    rows = zip(
        np.array(lemmas, dtype=object)[~latin],
        forms[~latin].tolist(),
        capitalised[~latin].tolist(),
        strict=True,
    )
    latin[~latin] = list(starmap_for(counts.sum())(text.is_latin_lemma, rows))
    return latin


def _extend(values: "array[int]", more: np.ndarray) -> None:
    """Grow an array in place, where joining NumPy's would hold everything twice."""
    values.frombytes(more.astype(values.typecode).tobytes())


def _numbers(numbering: dict[str, int], keys: list[str]) -> NDArray[np.int32]:
    return np.fromiter(map(numbering.__getitem__, keys), np.int32, len(keys))


def _renumber(tokens: NDArray[np.int32], numbers: np.ndarray) -> None:
    numbers = numbers.astype(np.int32)
    for part in chunks(len(tokens)):
        tokens[part] = numbers[tokens[part]]


def _numbered(keys: list[str]) -> tuple[list[str], NDArray[np.int32]]:
    """The distinct keys in alphabetical order, and each key's place among them."""
    distinct = sorted(dict.fromkeys(keys))
    return distinct, _numbers(dict(zip(distinct, count())), keys)
