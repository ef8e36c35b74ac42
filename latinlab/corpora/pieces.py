"""Cut documents into sentences and tokens. Each batch makes a Piece by itself, so batches can share cores."""

import re
import zlib
from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain, count, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from latinlab import text
from latinlab.corpora.document import Document, Labels
from latinlab.corpora.language import FUNCTION_WORDS, foreign_words
from latinlab.corpora.store import NO_NUMBER, offsets
from latinlab.corpora.words import WrittenWords, changes, words_of
from latinlab.text.sentences import CUT, rejoined

BATCH = 10_000_000  # characters for a piece: each looks up its words afresh, but a large one needs memory
BLOCK_SENTENCES = 128  # sentences whose wording is compressed together
LONGEST_READY_MADE = 1000  # tokens: such a sentence is cut there, or gensim might ignore its end
SHORTEST_REPEAT = 4  # tokens: shorter sentences recur by nature
_LONE_WORD = re.compile(
    r"\W*+(\w++(?=[?!])|\w{4,}+(?=\.))\W*+"
)  # "Quid?" or "Vale.", not "Dat." or "Caput IV"


@dataclass(eq=False)
class Piece:
    """Some texts as numbered forms that have no lemmas yet."""

    texts: list[Labels | None]  # None goes on with the text before
    words: list[str]  # a form, or a form that came with its lemma and a space between them
    tokens: NDArray[np.int32]  # into words
    cases: NDArray[np.int8]
    sentence_lengths: NDArray[np.int64]
    text_lengths: NDArray[np.int64]  # in sentences
    blocks: list[bytes]  # the wording of BLOCK_SENTENCES sentences each
    place_starts: NDArray[np.int64]  # into tokens
    stems: list[str]  # as in a Store
    place_stem: NDArray[np.int32]
    place_number: NDArray[np.int32]
    foreign: dict[int, list[str]] = field(default_factory=dict)  # by text, the sentences left out as foreign


def tokenised(documents: Sequence[Document], drop_foreign: bool = True, tidy: bool = False) -> Piece:
    """The tokens of some documents.

    With `tidy`, prose loses the sentences that its author has used before, and lone words such as headings.
    """
    words = words_of(documents)
    foreign, left_out = _foreign(words) if drop_foreign else (np.zeros(len(words.ids), dtype=bool), {})

    # From a row for each word to a row for each token: a word's second token is its enclitic.
    numbers: dict[str, int] = defaultdict(count().__next__)
    parts = np.fromiter(map(numbers.__getitem__, chain.from_iterable(words.forms)), np.int32)
    sizes = np.fromiter(map(len, words.forms), np.int32, len(words.forms))
    repeats = sizes[words.ids] * ~foreign
    rows = np.repeat(np.arange(len(repeats)), repeats)
    within = np.arange(len(rows)) - offsets(repeats)[rows]
    tokens, sentence = parts[offsets(sizes)[words.ids[rows]] + within], words.sentence[rows]

    kept = _join_compounds(tokens, sentence, numbers)
    if tidy:
        kept &= ~_untidy(tokens, sentence, words, [document.labels for document in documents])
    tokens, sentence, rows = tokens[kept], sentence[kept], rows[kept]
    cases, place = np.where(within[kept], text.LOWER, words.cases[rows]).astype(np.int8), words.place[rows]

    starts, place_starts = np.flatnonzero(changes(sentence)), np.flatnonzero(changes(place))
    texts = words.sentence_text[sentence[starts]]
    wording = [
        _tidied(words.wording[row], documents[number].keeps_lines)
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
        **_packed([words.references[row] for row in place[place_starts].tolist()]),
        foreign=left_out,
    )


GivenToken = tuple[str, str, int]  # form, lemma or "", case


def ready_made(labels: Labels, sentences: Iterable[tuple[Sequence[GivenToken], str, str]]) -> Piece:
    """One text whose sentences come as tokens, each with its wording and its reference."""
    numbers: dict[tuple[str, str], int] = defaultdict(count().__next__)
    ids, cases, lengths, wordings, references = array("i"), array("b"), [], [], []
    for tokens, wording, reference in sentences:
        ids.extend([numbers[form, lemma] for form, lemma, _ in tokens])
        cases.extend([case for _, _, case in tokens])
        for start in range(0, len(tokens), LONGEST_READY_MADE):
            part = tokens[start : start + LONGEST_READY_MADE]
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


def _foreign(words: WrittenWords) -> tuple[NDArray[np.bool_], dict[int, list[str]]]:
    """Which words are in another language and, by text, the sentences that have no others."""
    foreign = np.zeros(len(words.ids), dtype=bool)
    left_out: dict[int, list[str]] = {}
    is_function_word = np.fromiter(map(FUNCTION_WORDS.__contains__, words.written), bool, len(words.written))
    for row in np.unique(words.sentence[is_function_word[words.ids]]):
        start, end = words.sentence.searchsorted(row), words.sentence.searchsorted(row, side="right")
        foreign[start:end] = foreign_words([words.written[i] for i in words.ids[start:end].tolist()])
        if foreign[start:end].all():
            left_out.setdefault(int(words.sentence_text[row]), []).append(words.wording[row])
    return foreign, left_out


def _join_compounds(tokens: np.ndarray, sentence: np.ndarray, numbers: dict[str, int]) -> NDArray[np.bool_]:
    """Put respublica in the place of res before publica, and so on. Returns which tokens remain."""
    kept, forms = np.ones(len(tokens), dtype=bool), list(numbers)
    first, second = (np.isin(tokens, [numbers.get(pair[i], -1) for pair in text.COMPOUNDS]) for i in (0, 1))
    for row in np.flatnonzero(first[:-1] & second[1:] & (sentence[:-1] == sentence[1:])).tolist():
        if kept[row] and (joined := text.COMPOUNDS.get((forms[tokens[row]], forms[tokens[row + 1]]))):
            tokens[row], kept[row + 1] = numbers[joined], False
    return kept


def _untidy(
    tokens: np.ndarray, sentence: np.ndarray, words: WrittenWords, labels: list[Labels]
) -> np.ndarray:
    """Which tokens are in prose sentences that their author has used before, or are stray words."""
    untidy = np.zeros(len(tokens), dtype=bool)
    starts = np.flatnonzero(changes(sentence))
    seen = set()
    for row, (start, end) in zip(
        sentence[starts].tolist(), pairwise([*starts.tolist(), len(tokens)]), strict=True
    ):
        label = labels[words.sentence_text[row]]
        if label.genre == "verse":
            continue
        if end - start == 1:
            untidy[start] = not (
                (word := _LONE_WORD.fullmatch(words.wording[row])) and text.is_latin(word[1])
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
    wording = rejoined(wording) if "-" in wording else wording
    lines = wording.split("\n") if keep_lines else [wording]
    return "\n".join([" ".join(words) for line in lines if (words := line.split())])


def _compressed(wording: list[str]) -> list[bytes]:
    starts = range(0, len(wording), BLOCK_SENTENCES)
    blocks = (CUT.join(wording[start : start + BLOCK_SENTENCES]) for start in starts)
    return [zlib.compress(block.encode(errors="replace"), level=1) for block in blocks]
