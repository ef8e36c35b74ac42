"""LiLa's synonym selection (Sprugnoli, Passarotti and Moretti 2019): pick the synonym from four words."""

from pathlib import Path

import numpy as np
import pandas as pd

from latinlab import text
from latinlab.downloads import fetch
from latinlab.embedding import Embedding
from latinlab.errors import LatinlabError
from latinlab.evaluation.score import Score, in_half
from latinlab.files import read_text
from latinlab.vocabulary import as_words


def read_questions(path: str | Path | None = None, half: str | None = None) -> list[list[str]]:
    """The folded words of each line: target, synonym, three decoys. With no path, LiLa's are downloaded."""
    file = fetch("synonyms") if path is None else path
    questions = []
    for number, line in enumerate(read_text(file).splitlines(), 1):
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

    A question counts only if its five headwords are all keys. They are not lemmatised again: that could
    turn a word and its synonym into one key, and so into a free point.
    """
    questions = read_questions(path, half)
    covered = [words for words in questions if all(word in emb.index for word in words)]
    if not covered:
        raise LatinlabError(
            f"None of the {len(questions):,} questions has all five of its words in {emb.name}."
        )
    vectors = emb.unit_vectors[[[emb.index[word] for word in words] for words in covered]]
    cosines = np.einsum("qd,qcd->qc", vectors[:, 0], vectors[:, 1:])
    right = pd.Series(cosines[:, 0] > cosines[:, 1:].max(axis=1), [words[0] for words in covered])
    tally = right.groupby(level=0).agg(hits="sum", questions="size")
    missed = tuple(dict.fromkeys(word for words in questions for word in words if word not in emb.index))
    return Score("synonyms", tally, 1 / 4, len(covered) / len(questions), missed)
