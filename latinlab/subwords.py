"""fastText's character n-grams, which give a vector to a form that training never saw."""

from dataclasses import dataclass

import numpy as np


def ngrams(word: str, shortest: int = 3, longest: int = 6) -> list[str]:
    """The runs of letters in a word, its start and end marked.

    >>> ngrams("rex", 3, 4)
    ['<re', 'rex', 'ex>', '<rex', 'rex>']
    """
    marked = f"<{word}>"
    runs = [marked[i : i + n] for n in range(shortest, longest + 1) for i in range(len(marked) - n + 1)]
    return [run for run in runs if run not in ("<", ">")]


def _hash(ngram: str) -> int:
    """FNV-1a on signed bytes, as fastText does. gensim's own would cost a second to import."""
    value = 2166136261
    for byte in ngram.encode("utf-8", "replace"):
        value = ((value ^ (byte if byte < 128 else byte - 256)) * 16777619) & 0xFFFFFFFF
    return value


@dataclass(frozen=True, eq=False)
class Subwords:
    """One vector per bucket; n-grams are hashed into the buckets, and so share them."""

    buckets: np.ndarray
    shortest: int
    longest: int
    writes_v: bool = False  # published models may have learnt "vir" where ours learn "uir"

    def vector(self, word: str) -> np.ndarray | None:
        """The mean of the word's n-gram vectors, if it is long enough to have any."""
        rows = [_hash(run) % len(self.buckets) for run in ngrams(word, self.shortest, self.longest)]
        return self.buckets[rows].mean(axis=0) if rows else None
