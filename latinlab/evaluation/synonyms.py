"""LiLa's synonym selection (Sprugnoli, Passarotti and Moretti 2019): pick the synonym from four words."""

from pathlib import Path

import numpy as np
import pandas as pd

from latinlab import text
from latinlab._support.files import read_text
from latinlab.downloads import fetch
from latinlab.embedding import Embedding, as_words, require_embedding
from latinlab.errors import LatinlabError
from latinlab.evaluation.score import Score, cautioned, in_half

SYNONYM_MEGABYTES = 2


def read_questions(path: str | Path | None = None, half: str | None = None) -> list[list[str]]:
    """The folded words of each line: target, synonym, three decoys. With no path, LiLa's are downloaded."""
    file = fetch("synonyms") if path is None else path
    questions = []
    for number, line in enumerate(read_text(file, SYNONYM_MEGABYTES).splitlines(), 1):
        words = [text.fold(word.strip('"')) for word in as_words(line)]
        if words and len(words) != 5:
            raise LatinlabError(
                f"Line {number} of {file} has {len(words)} words, not a target, its synonym and three decoys."
            )
        if words and in_half(words[0], half):
            questions.append(words)
    return questions


def synonym_test(emb: Embedding, path: str | Path | None = None, half: str | None = None) -> Score:
    """The share of questions in which the synonym is nearer to the target than each decoy is.

    A question counts only if its words are five different words of the vocabulary: two spellings that
    share one vector would be a free point.
    """
    emb, questions = require_embedding(emb), read_questions(path, half)
    keys = {
        word: emb.find_headword(word) for word in dict.fromkeys(word for words in questions for word in words)
    }
    found = [[key for word in words if (key := keys[word])] for words in questions]
    covered = [words for words in found if len(set(words)) == 5]
    coverage = len(covered) / max(len(questions), 1)
    note = cautioned(emb, coverage)
    if not covered:
        raise LatinlabError(
            f"None of the {len(questions):,} questions has all five of its words in {emb.name}."
        )
    rows = np.array([[emb.index[word] for word in words] for words in covered])
    blocks = (emb.unit_vectors[block] for block in np.array_split(rows, 1 + len(rows) // 200))
    cosines = np.concatenate([np.einsum("qd,qcd->qc", block[:, 0], block[:, 1:]) for block in blocks])
    right = pd.Series(cosines[:, 0] > cosines[:, 1:].max(axis=1), [words[0] for words in covered])
    tally = right.groupby(level=0).agg(hits="sum", questions="size")
    missed = tuple(word for word, key in keys.items() if key is None)
    return Score("synonyms", tally, 1 / 4, coverage, missed, note=note)
