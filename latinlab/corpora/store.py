"""The arrays in which a prepared text is kept, in memory or mapped from a folder."""

import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

UNKNOWN, LOWER, CAPITAL = range(3)  # what a token's first letter says about whether it is a name
BLOCK = 128  # sentences compressed together
_CHUNK = 1 << 18


def chunks(length: int) -> Iterator[slice]:
    """Cut a long array into pieces, so that NumPy's temporary copies stay small."""
    return (slice(start, start + _CHUNK) for start in range(0, length, _CHUNK))


@dataclass(frozen=True, eq=False, repr=False)
class Store:
    """Four bytes a token: the number of its *type*, which is a form with a lemma and a letter case.

    Types are numbered in the order of their lemmas, so the types of one word lie side by side.
    """

    forms: list[str]  # alphabetical, as are the lemmas
    lemmas: list[str]
    texts: list[dict[str, Any]]  # author, work, century and period
    type_form: NDArray[np.int32]
    type_lemma: NDArray[np.int32]
    type_case: NDArray[np.int8]
    tokens: NDArray[np.int32]
    sentence_starts: NDArray[np.int64]  # into tokens
    text_starts: NDArray[np.int64]  # into sentences
    wording: NDArray[np.uint8]  # zlib blocks with a line for each sentence: wording, tab, reference
    block_starts: NDArray[np.int64]

    def vocabulary(self, unit: str) -> tuple[list[str], NDArray[np.int32]]:
        """The lemmas or the forms, and which of them each type is."""
        return (self.lemmas, self.type_lemma) if unit == "lemma" else (self.forms, self.type_form)

    def quote(self, sentence: int) -> tuple[str, str]:
        """A sentence's original wording and its reference, if it has one."""
        block, line = divmod(sentence, BLOCK)
        packed = self.wording[self.block_starts[block] : self.block_starts[block + 1]]
        wording, _, reference = zlib.decompress(packed.tobytes()).split(b"\n")[line].decode().partition("\t")
        return wording, reference

    def holding(self, wanted: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """Which sentences hold one of the `wanted` types."""
        found = np.zeros(len(self.sentence_starts) - 1, dtype=bool)
        if len(types := np.flatnonzero(wanted)):
            low, high = int(types[0]), int(types[-1])
            for part in chunks(len(self.tokens)):
                tokens = self.tokens[part]
                near = np.flatnonzero((tokens >= low) & (tokens <= high))  # far quicker than wanted[tokens]
                places = part.start + near[wanted[tokens[near]]]
                found[self.sentence_starts.searchsorted(places, side="right") - 1] = True
        return found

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
