"""Cut documents into sentences and tokens. Each batch makes a Piece by itself, so batches can share cores."""

import re
import zlib
from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import count, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from latinlab import text
from latinlab.corpora.document import Document, Labels
from latinlab.corpora.language import FUNCTION_WORDS, foreign_words
from latinlab.corpora.store import NO_NUMBER, offsets
from latinlab.text import CAPITAL, LOWER, UNKNOWN
from latinlab.text.sentences import CUT, NUMERAL, WORD, sentence_starts, spelt_out

BATCH = 10_000_000  # characters for a piece: each looks up its words afresh, but a large one needs memory
BLOCK = 128  # sentences whose wording is compressed together
LONGEST = 1000  # tokens: a ready-made sentence is cut there, as gensim ignores the end of a very long one
SHORTEST_REPEAT = 4  # tokens: shorter sentences recur by nature
VERSE_CAPITALS = 0.3  # where more of the lines than this open with a capital, it is not for a name
NAME_CAPITALS = 0.002  # where fewer of the words than this have a capital, names are written without
CASE_SAMPLE = 300  # words that a text needs to show the latter

# Marks that are carried among the words, as if they were words.
_LINE, _SPEECH = "\x01", "\x02"
_MARKS = (CUT, _LINE, _SPEECH)
_OPENS_SPEECH = ":\"“«'‘"
_SEPARATORS = bytes(c if c > 127 or chr(c).isalpha() or chr(c) in _MARKS else 32 for c in range(256))
_LONE_WORD = re.compile(
    r"\W*+(\w++(?=[?!])|\w{4,}+(?=\.))\W*+"
)  # "Quid?" or "Vale.", not "Dat." or "Caput IV"
_ASCII = bytes(range(128))


@dataclass(eq=False)
class Piece:
    """Some texts as numbered forms that have no lemmas yet."""

    texts: list[Labels | None]  # None goes on with the text before
    words: list[str]  # a form, or a form that came with its lemma and a space between them
    tokens: NDArray[np.int32]  # into words
    cases: NDArray[np.int8]
    sentence_lengths: NDArray[np.int64]
    text_lengths: NDArray[np.int64]  # in sentences
    blocks: list[bytes]  # the wording of BLOCK sentences each
    place_starts: NDArray[np.int64]  # into tokens
    stems: list[str]  # as in a Store
    place_stem: NDArray[np.int32]
    place_number: NDArray[np.int32]
    foreign: dict[int, list[str]] = field(default_factory=dict)  # by text, the sentences left out as foreign


def tokenised(documents: Sequence[Document], drop_foreign: bool = True, tidy: bool = False) -> Piece:
    """The tokens of some documents.

    With `tidy`, prose loses the sentences that its author has used before, and lone words such as headings.
    """
    written, ids, segments = _written(documents)
    split = [() if word in _MARKS or NUMERAL.fullmatch(word) else text.split_word(word) for word in written]
    sizes = np.fromiter(map(len, split), np.int32, len(split))

    # One row for each word that makes a token.
    rows = np.flatnonzero(sizes[ids])
    segment, lines, speeches = (np.cumsum(ids == mark, dtype=np.int32)[rows] for mark in range(len(_MARKS)))
    ids, sentence, place = ids[rows], segments.sentence[segment], segments.place[segment]
    cases = np.array([text.case_of(word) for word in written], dtype=np.int8)[ids]
    _doubt_cases(cases, _changes(sentence) | _changes(speeches), _changes(lines), segments.text[sentence])

    foreign = _foreign(written, ids, sentence) if drop_foreign else np.zeros(len(ids), dtype=bool)
    left_out: dict[int, list[str]] = defaultdict(list)
    for row in np.setdiff1d(sentence[foreign], sentence[~foreign & np.isin(sentence, sentence[foreign])]):
        left_out[int(segments.text[row])].append(segments.wording[row])

    # One row for each token: a word's second token is its enclitic.
    numbers: dict[str, int] = defaultdict(count().__next__)
    parts = np.array([numbers[form] for forms in split for form in forms], dtype=np.int32)
    repeats = sizes[ids] * ~foreign
    rows = np.repeat(np.arange(len(ids), dtype=np.int32), repeats)
    within = np.arange(len(rows)) - offsets(repeats)[rows]
    tokens = parts[offsets(sizes)[ids[rows]] + within]
    cases, sentence, place = np.where(within, LOWER, cases[rows]).astype(np.int8), sentence[rows], place[rows]

    kept = _join_compounds(tokens, sentence, numbers)
    if tidy:
        kept &= ~_untidy(tokens, sentence, segments, [document.labels for document in documents])
    tokens, cases, sentence, place = tokens[kept], cases[kept], sentence[kept], place[kept]

    starts, place_starts = np.flatnonzero(_changes(sentence)), np.flatnonzero(_changes(place))
    texts = segments.text[sentence[starts]]
    wording = [
        _tidied(segments.wording[row], documents[number].keeps_lines)
        for row, number in zip(sentence[starts].tolist(), texts.tolist(), strict=True)
    ]
    return Piece(
        texts=[None if document.continues else document.labels for document in documents],
        words=list(numbers),
        tokens=tokens,
        cases=cases,
        sentence_lengths=np.diff(starts, append=len(tokens)),
        text_lengths=np.bincount(texts, minlength=len(documents)),
        blocks=_compressed(wording),
        place_starts=place_starts,
        **_packed([segments.references[row] for row in place[place_starts].tolist()]),
        foreign=dict(left_out),
    )


Token = tuple[str, str, int]  # form, lemma or "", case


def ready_made(labels: Labels, sentences: Iterable[tuple[Sequence[Token], str, str]]) -> Piece:
    """One text whose sentences come as tokens, each with its wording and its reference."""
    numbers: dict[tuple[str, str], int] = defaultdict(count().__next__)
    ids, cases, lengths, wordings, references = array("i"), array("b"), [], [], []
    for tokens, wording, reference in sentences:
        ids.extend([numbers[form, lemma] for form, lemma, _ in tokens])
        cases.extend([case for _, _, case in tokens])
        for start in range(0, len(tokens), LONGEST):
            part = tokens[start : start + LONGEST]
            whole = wording if wording and len(part) == len(tokens) else " ".join(form for form, _, _ in part)
            lengths.append(len(part))
            wordings.append(_tidied(whole.replace(CUT, " "), keep_lines=False))
            references.append(reference)
    sentence_lengths = np.array(lengths, dtype=np.int64)
    return Piece(
        texts=[labels],
        words=[f"{form} {lemma}".rstrip() for form, lemma in numbers],
        tokens=np.array(ids, dtype=np.int32),
        cases=np.array(cases, dtype=np.int8),
        sentence_lengths=sentence_lengths,
        text_lengths=np.array([len(lengths)]),
        blocks=_compressed(wordings),
        place_starts=offsets(sentence_lengths)[:-1],
        **_packed(references),
    )


@dataclass
class _Segments:
    """The stretches into which the starts of sentences and of places cut some documents."""

    sentence: NDArray[np.int32]  # of each segment
    place: NDArray[np.int32]
    text: NDArray[np.int32]  # of each sentence
    wording: list[str]
    references: list[str]  # of each place


def _written(documents: Sequence[Document]) -> tuple[list[str], NDArray[np.int32], _Segments]:
    """The distinct written words, the documents as a run of their numbers, and the segments between CUTs."""
    numbers: dict[str, int] = defaultdict(count(len(_MARKS)).__next__, {m: i for i, m in enumerate(_MARKS)})
    ids, sentence, place, texts = ([np.zeros(0, dtype=np.int32)] for _ in range(4))
    wording: list[str] = []
    references: list[str] = []
    for number, document in enumerate(documents):
        body = document.body
        for mark in _MARKS:
            body = body.replace(mark, " ")
        starts = document.starts or sentence_starts(body)
        place_starts, cited = zip((0, ""), *document.places, strict=True)
        cuts = np.union1d(starts, place_starts)
        sentence.append(len(wording) + np.searchsorted(starts, cuts, side="right") - 1)
        place.append(len(references) + np.searchsorted(place_starts, cuts, side="right") - 1)
        texts.append(np.full(len(starts), number))
        wording += [body[start:end] for start, end in pairwise([*starts, len(body)])]
        references += cited
        words = _words(CUT.join([*(body[a:b] for a, b in pairwise([*cuts.tolist(), len(body)])), ""]))
        ids.append(np.fromiter(map(numbers.__getitem__, words), np.int32, len(words)))
    joined = (np.concatenate(arrays, dtype=np.int32) for arrays in (sentence, place, texts))
    return list(numbers), np.concatenate(ids), _Segments(*joined, wording, references)


def _words(body: str) -> list[str]:
    """What `text.written_words` finds, with the numerals and with marks where lines and speeches begin."""
    body = spelt_out(body).replace(CUT, f" {CUT} ").replace("\n", f" {_LINE} ")
    for opener in _OPENS_SPEECH:
        body = body.replace(opener, f" {_SPEECH} ")
    # Splitting at spaces is several times quicker than finding words by a pattern.
    unusual = set(body.encode(errors="replace").translate(None, _ASCII).decode())
    if punctuation := sorted(sign for sign in unusual if not WORD.fullmatch(f"a{sign}")):
        body = re.sub(f"[{''.join(punctuation)}]", " ", body)
    return body.encode(errors="replace").translate(_SEPARATORS).decode().split()


def _changes(values: np.ndarray) -> NDArray[np.bool_]:
    """Where a value differs from the one before, which the first always does."""
    return np.diff(values, prepend=-1) != 0


def _doubt_cases(cases: np.ndarray, opens: np.ndarray, opens_line: np.ndarray, texts: np.ndarray) -> None:
    """Set to UNKNOWN the cases that come of a word's position or of its text's habits, not of the word."""

    def capitals(among: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        size = texts.max(initial=0) + 1
        return (np.bincount(texts[rows], minlength=size) for rows in (among & (cases == CAPITAL), among))

    cases[opens & (cases == CAPITAL)] = UNKNOWN
    found, lines = capitals(opens_line & ~opens)
    cases[opens_line & (cases == CAPITAL) & (found > VERSE_CAPITALS * lines)[texts]] = UNKNOWN
    found, words = capitals(cases != UNKNOWN)
    cases[(cases == LOWER) & ((found < NAME_CAPITALS * words) & (words >= CASE_SAMPLE))[texts]] = UNKNOWN


def _foreign(written: list[str], ids: np.ndarray, sentence: np.ndarray) -> NDArray[np.bool_]:
    """Which words are in another language. Only sentences with one of its function words are looked at."""
    foreign = np.zeros(len(ids), dtype=bool)
    doubtful = np.unique(sentence[np.array([word in FUNCTION_WORDS for word in written])[ids]])
    for start, end in zip(
        *(sentence.searchsorted(doubtful, side) for side in ("left", "right")), strict=True
    ):
        foreign[start:end] = foreign_words([written[i] for i in ids[start:end].tolist()])
    return foreign


def _join_compounds(tokens: np.ndarray, sentence: np.ndarray, numbers: dict[str, int]) -> NDArray[np.bool_]:
    """Put respublica in the place of res before publica, and so on. Returns which tokens remain."""
    kept, forms = np.ones(len(tokens), dtype=bool), list(numbers)
    first, second = (np.isin(tokens, [numbers.get(pair[i], -1) for pair in text.COMPOUNDS]) for i in (0, 1))
    for row in np.flatnonzero(first[:-1] & second[1:] & (sentence[:-1] == sentence[1:])).tolist():
        if kept[row] and (joined := text.COMPOUNDS.get((forms[tokens[row]], forms[tokens[row + 1]]))):
            tokens[row], kept[row + 1] = numbers[joined], False
    return kept


def _untidy(
    tokens: np.ndarray, sentence: np.ndarray, segments: _Segments, labels: list[Labels]
) -> np.ndarray:
    """Which tokens are in prose sentences that their author has used before, or are stray words."""
    untidy = np.zeros(len(tokens), dtype=bool)
    starts = np.flatnonzero(_changes(sentence))
    seen = set()
    for row, (start, end) in zip(
        sentence[starts].tolist(), pairwise([*starts.tolist(), len(tokens)]), strict=True
    ):
        label = labels[segments.text[row]]
        if label.genre == "verse":
            continue
        if end - start == 1:
            untidy[start] = not (
                (word := _LONE_WORD.fullmatch(segments.wording[row])) and text.is_latin(word[1])
            )
        elif end - start >= SHORTEST_REPEAT:
            if (key := (label.author, tokens[start:end].tobytes())) in seen:
                untidy[start:end] = True
            seen.add(key)
    return untidy


def _packed(references: list[str]) -> dict[str, Any]:
    """References as a Piece keeps them."""
    stems: dict[str, int] = defaultdict(count().__next__)
    stem, number = array("i"), array("i")
    for reference in references:
        digits = reference[len(reference.rstrip("0123456789")) :][-9:].lstrip("0")  # nine fit in four bytes
        stem.append(stems[reference.removesuffix(digits)])
        number.append(int(digits or NO_NUMBER))
    return {"stems": list(stems), "place_stem": np.array(stem), "place_number": np.array(number)}


def _tidied(wording: str, keep_lines: bool) -> str:
    lines = wording.split("\n") if keep_lines else [wording]
    return "\n".join([" ".join(words) for line in lines if (words := line.split())])


def _compressed(wording: list[str]) -> list[bytes]:
    blocks = (CUT.join(wording[start : start + BLOCK]) for start in range(0, len(wording), BLOCK))
    return [zlib.compress(block.encode(errors="replace"), level=1) for block in blocks]
