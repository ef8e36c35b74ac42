"""How often spelling, rather than meaning, puts a word in a list of neighbours."""

import numpy as np

from latinlab._support.threads import limit_threads
from latinlab.embedding import Embedding, largest, require_embedding
from latinlab.errors import LatinlabError

NEIGHBOURS = 10
SHORTEST = 5  # letters: a shorter word is all ending
COUNTS = range(8, 151)  # rare enough for spelling to outweigh the text, and common enough to have a fair list


def rhyme_rate(emb: Embedding) -> float:
    """The share of rare nouns with a mere rhyme among their ten neighbours, as strigilis might have agilis.

    A rhyme is not a noun, has the same last four letters, and differs in its first three. Lower is better.
    """
    limit_threads()
    words = require_embedding(emb).words
    rare = (row for row, word in enumerate(words) if len(word) >= SHORTEST and int(emb.counts[row]) in COUNTS)
    nouns = [row for row in rare if emb.part_of_speech(words[row]) == "noun"]
    if not nouns:
        raise LatinlabError(f"{emb.name} has no nouns that occur {COUNTS[0]} to {COUNTS[-1]} times.")

    def rhymes(noun: str, other: str) -> bool:
        return noun[-4:] == other[-4:] and noun[:3] != other[:3] and emb.part_of_speech(other) != "noun"

    found = 0
    for rows in np.array_split(nouns, 1 + len(nouns) // 128):
        nearest = largest(emb.unit_vectors[rows] @ emb.unit_vectors.T, min(1 + NEIGHBOURS, len(words)))
        for row, near in zip(rows, nearest, strict=True):
            found += any(rhymes(words[row], words[other]) for other in near)
    return found / len(nouns)
