"""Find the written words of some documents, with the sentence, place and letter case of each."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count, pairwise

import numpy as np
from numpy.typing import NDArray

from latinlab import text
from latinlab.corpora.document import Document
from latinlab.text import CAPITAL, LOWER, UNKNOWN
from latinlab.text.sentences import CUT, WORD, is_numeral, sentence_starts, spelt_out

VERSE_CAPITALS = 0.3  # where more of the lines than this open with a capital, it is not for a name
NAME_CAPITALS = 0.002  # where fewer of the words than this have a capital, names are written without
CASE_SAMPLE = 300  # words that a text needs to show the latter

# Marks that are carried among the words, as if they were words: a sentence or place, a line, a speech begins.
_MARKS = _CUT, _LINE, _SPEECH = CUT.encode(), b"\x01", b"\x02"
_MARKED = {_CUT[0]: _CUT[0], ord("\n"): _LINE[0]} | dict.fromkeys(b":\"'", _SPEECH[0])
_SEPARATORS = bytes(
    byte if byte > 127 or chr(byte).isalpha() else _MARKED.get(byte, 32) for byte in range(256)
)
_ASCII = bytes(range(128))


@dataclass(frozen=True, eq=False)
class WrittenWords:
    """A row for each word that makes a token, which a numeral or a Greek word does not."""

    written: list[str]  # the distinct words
    forms: list[tuple[str, ...]]  # the tokens of each of those
    ids: NDArray[np.int32]  # into `written`
    cases: NDArray[np.int8]
    sentence: NDArray[np.int32]  # into `wording` and `sentence_text`
    place: NDArray[np.int32]  # into `references`
    wording: list[str]
    sentence_text: NDArray[np.int32]  # into the documents
    references: list[str]


def words_of(documents: Sequence[Document]) -> WrittenWords:
    """The words that `text.written_words` finds in each sentence, found a whole document at a time."""
    numbers: dict[bytes, int] = defaultdict(count(len(_MARKS)).__next__, zip(_MARKS, count()))
    found: list[tuple[np.ndarray, ...]] = []
    wording: list[str] = []
    references: list[str] = []
    for number, document in enumerate(documents):
        body = document.body.replace(CUT, " ")
        starts = document.starts or sentence_starts(body)
        place_starts, cited = zip((0, ""), *document.cited(), strict=True)
        cuts = np.union1d(starts, place_starts)
        words = _split(CUT.join([*_stretches(body, cuts.tolist()), ""]))
        found.append(
            (
                np.fromiter(map(numbers.__getitem__, words), np.int32, len(words)),
                len(wording) + np.searchsorted(starts, cuts, side="right") - 1,
                len(references) + np.searchsorted(place_starts, cuts, side="right") - 1,
                np.full(len(starts), number),
            )
        )
        wording += _stretches(body, starts)
        references += cited
    ids, cut_sentence, cut_place, texts = (
        np.concatenate(parts, dtype=np.int32) for parts in zip(*found, strict=True)
    )
    written = list(map(bytes.decode, numbers))
    forms = [() if is_numeral(word) else text.split_word(word) for word in written]

    rows = np.flatnonzero(np.fromiter(map(bool, forms), bool, len(forms))[ids])
    cut, line, speech = (np.cumsum(ids == mark, dtype=np.int32)[rows] for mark in range(len(_MARKS)))
    ids, sentence = ids[rows], cut_sentence[cut]
    cases = np.fromiter(map(text.case_of, written), np.int8, len(written))[ids]
    _doubt_cases(cases, changes(sentence) | changes(speech), changes(line), texts[sentence])
    return WrittenWords(written, forms, ids, cases, sentence, cut_place[cut], wording, texts, references)


def changes(values: np.ndarray) -> NDArray[np.bool_]:
    """Where a value differs from the one before, which the first always does."""
    changed = np.ones(len(values), dtype=bool)
    changed[1:] = values[1:] != values[:-1]
    return changed


def _stretches(body: str, starts: Sequence[int]) -> list[str]:
    return [body[start:end] for start, end in pairwise([*starts, len(body)])]


def _split(body: str) -> list[bytes]:
    """The runs of letters and the marks. Splitting at spaces is several times quicker than a pattern."""
    body = spelt_out(body).replace("“", '"').replace("«", '"').replace("‘", '"')
    unusual = set(body.encode(errors="replace").translate(None, _ASCII).decode())
    if punctuation := sorted(sign for sign in unusual if not WORD.fullmatch(f"a{sign}")):
        body = re.sub(f"[{''.join(punctuation)}]", " ", body)
    spaced = body.encode(errors="replace").translate(_SEPARATORS)
    for mark in _MARKS:
        spaced = spaced.replace(mark, b" %b " % mark)
    return spaced.split()


def _doubt_cases(cases: np.ndarray, opens: np.ndarray, opens_line: np.ndarray, texts: np.ndarray) -> None:
    """Set to UNKNOWN the cases that come of a word's position or of its text's habits, not of the word."""
    size = texts.max(initial=0) + 1

    def by_text(rows: np.ndarray) -> np.ndarray:
        return np.bincount(texts[rows], minlength=size)

    cases[opens & (cases == CAPITAL)] = UNKNOWN
    capital_lines = opens_line & (cases == CAPITAL)
    is_habit = by_text(capital_lines) > VERSE_CAPITALS * by_text(opens_line & ~opens)
    cases[capital_lines & is_habit[texts]] = UNKNOWN
    telling = by_text(cases != UNKNOWN)
    lacks_capitals = (by_text(cases == CAPITAL) < NAME_CAPITALS * telling) & (telling >= CASE_SAMPLE)
    cases[(cases == LOWER) & lacks_capitals[texts]] = UNKNOWN
