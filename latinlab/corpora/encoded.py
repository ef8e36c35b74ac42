"""A corpus as arrays of word numbers: what the models train on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False, repr=False)
class Encoded:
    """Sentence s is `ids[sentence_starts[s]:sentence_starts[s + 1]]`; each id is a position in `words`."""

    words: list[str]  # by falling count, then alphabetically
    counts: NDArray[np.int64]
    capitalised: NDArray[np.float32]  # share of mid-sentence uses with a capital; NaN if there are none
    ids: NDArray[np.int32]
    sentence_starts: NDArray[np.int64]
    text_starts: NDArray[np.int64]  # into the sentences, one text for each row of Corpus.texts
    latin: NDArray[np.bool_]  # False for the words of other languages, which get no vector

    def __repr__(self) -> str:
        return f"<Encoded: {len(self.ids):,} tokens of {len(self.words):,} words>"


class Sentences(Sequence[list[str]]):
    """Sentences as lists of words, each made only when it is asked for."""

    def __init__(self, encoded: Encoded) -> None:
        self._words = np.array(encoded.words, dtype=object)
        self._ids, self._starts = encoded.ids, encoded.sentence_starts

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __getitem__(self, where: Any) -> Any:
        row = range(len(self))[where]
        if isinstance(row, range):
            return [self[i] for i in row]
        return self._words[self._ids[self._starts[row] : self._starts[row + 1]]].tolist()

    def __iter__(self) -> Iterator[list[str]]:
        batch = 1000
        for first in range(0, len(self), batch):
            starts = self._starts[first : first + batch + 1]
            words = self._words[self._ids[starts[0] : starts[-1]]].tolist()
            yield from (words[start:end] for start, end in pairwise((starts - starts[0]).tolist()))

    def __repr__(self) -> str:
        return f"<{len(self):,} sentences, beginning {self[0][:8]}>"
