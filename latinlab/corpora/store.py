"""The arrays in which a prepared text is kept, in memory or mapped from a folder."""

import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, fields
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from latinlab.text import CAPITAL, LOWER

CASES = 3  # UNKNOWN, LOWER and CAPITAL: what a token's first letter says about whether it is a name
NO_NUMBER = -1
_CHUNK = 1 << 20


def chunks(length: int) -> Iterator[slice]:
    """Cut a long array into pieces, so that NumPy's temporary copies stay small."""
    return (slice(start, start + _CHUNK) for start in range(0, length, _CHUNK))


def offsets(lengths: ArrayLike) -> NDArray[np.int64]:
    """Where each of some adjoining runs begins, and where the last ends."""
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


def counted(tokens: NDArray[np.int32], size: int) -> NDArray[np.int64]:
    """How often each number below `size` occurs."""
    counts = np.zeros(size, dtype=np.int64)
    for part in chunks(len(tokens)):
        counts += np.bincount(tokens[part], minlength=size)
    return counts


def tally(
    type_counts: np.ndarray, type_word: np.ndarray, type_case: np.ndarray, words: int
) -> tuple[NDArray[np.int64], NDArray[np.float32]]:
    """How often each word occurs, and the share of its telling uses that have a capital."""
    by_case = np.zeros((CASES, words), dtype=np.int64)
    np.add.at(by_case, (type_case, type_word), type_counts)
    # A text with no capitals at all does not show that its names are common nouns.
    telling = (by_case[LOWER] + by_case[CAPITAL]) * by_case[CAPITAL].any()
    with np.errstate(invalid="ignore"):
        return by_case.sum(axis=0), (by_case[CAPITAL] / telling).astype(np.float32)


@dataclass(frozen=True, eq=False, repr=False)
class Store:
    """Four bytes a token: the number of its *type*, which is a form with a lemma and a letter case.

    Types are numbered in the order of their lemmas, so the types of one word lie side by side.
    """

    forms: list[str]  # alphabetical, as are the lemmas
    lemmas: list[str]
    texts: list[dict[str, Any]]  # the fields of Labels
    type_form: NDArray[np.int32]
    type_lemma: NDArray[np.int32]
    type_case: NDArray[np.int8]
    type_latin: NDArray[np.bool_]
    tokens: NDArray[np.int32]
    sentence_starts: NDArray[np.int64]  # into tokens
    text_starts: NDArray[np.int64]  # into sentences
    wording: NDArray[np.uint8]  # zlib blocks of sentences, with a null between sentences
    block_starts: NDArray[np.int64]  # into wording
    block_sentences: NDArray[np.int64]  # the first of each block
    stems: list[str]  # a reference is kept as a stem and a last number, "7." and 595, as stems are few
    place_starts: NDArray[np.int64]  # into tokens: a place is a run of them with one reference
    place_stem: NDArray[np.int32]
    place_number: NDArray[np.int32]

    def vocabulary(self, unit: str) -> tuple[list[str], NDArray[np.int32]]:
        """The lemmas or the forms, and which of them each type is."""
        return (self.lemmas, self.type_lemma) if unit == "lemma" else (self.forms, self.type_form)

    def quote(self, sentence: int) -> tuple[str, str]:
        """A sentence's original wording, and the reference of its first word."""
        block = int(self.block_sentences.searchsorted(sentence, side="right")) - 1
        sentences = _unpacked(self.wording[self.block_starts[block] : self.block_starts[block + 1]].tobytes())
        place = int(self.place_starts.searchsorted(self.sentence_starts[sentence], side="right")) - 1
        reference = self._reference(int(self.place_stem[place]), int(self.place_number[place]))
        return sentences[sentence - self.block_sentences[block]], reference

    def references(self, tokens: NDArray[np.integer]) -> NDArray[np.object_]:
        """The reference of each of some tokens, or "" where there is none."""
        places, which = np.unique(
            self.place_starts.searchsorted(tokens, side="right") - 1, return_inverse=True
        )
        found = map(self._reference, self.place_stem[places].tolist(), self.place_number[places].tolist())
        return np.array(list(found), dtype=object)[which]

    def _reference(self, stem: int, number: int) -> str:
        return self.stems[stem] if number == NO_NUMBER else f"{self.stems[stem]}{number}"

    def save(self, folder: Path) -> None:
        """Write a file for each field."""
        for name, value in vars(self).items():
            if isinstance(value, list):
                (folder / f"{name}.json").write_text(json.dumps(value), encoding="utf-8")
            else:
                np.save(folder / f"{name}.npy", value)

    @classmethod
    def load(cls, folder: Path) -> "Store":
        """Open what `save` wrote, leaving the arrays on disk until they are used."""

        def read(name: str) -> Any:
            if (file := folder / f"{name}.json").exists():
                return json.loads(file.read_text(encoding="utf-8"))
            return np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r"))

        return cls(*(read(field.name) for field in fields(cls)))


@lru_cache(maxsize=8)  # a concordance quotes neighbouring sentences in turn
def _unpacked(block: bytes) -> list[str]:
    return zlib.decompress(block).decode().split("\0")
