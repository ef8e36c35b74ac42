"""The analogy test: a is to b as c is to the word nearest to b - a + c."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from latinlab._support.tables import Table, noted
from latinlab._support.threads import limit_threads
from latinlab.embedding import Embedding, require_embedding
from latinlab.errors import listed, require_int
from latinlab.evaluation.questions import Section, read_analogies
from latinlab.evaluation.score import cautioned

NEEDS_FORMS = "needs vectors of forms"

_COSINES = 12_000_000  # held at once: 48 MB
_EPSILON = 1e-6  # gensim's guard against dividing by zero in 3CosMul


def analogy_test(
    emb: Embedding,
    path: str | Path | None = None,
    keep_inputs: bool = False,
    half: str | None = None,
    commonest: int = 300_000,
) -> Table:
    """Accuracy on each section of the shipped analogies or of a question file, and on each kind in all.

    `accuracy` and `top5` are by 3CosAdd, `cosmul` and `cosmul_top5` by 3CosMul, and `baseline` takes the
    nearest neighbour of c. They count the questions whose four words are known, a share `coverage` of all;
    `strict` is `accuracy` with the others counted wrong. Only the `commonest` words take part, as in gensim.
    """
    sections = read_analogies(path, half)
    answers = answer(emb, sections, keep_inputs, commonest)
    rows = []
    for section in sections:
        asked = answers[answers.section == section.name]
        note = "" if can_ask(emb, section) else NEEDS_FORMS
        rows.append([section.name, section.kind, len(section.questions), *_scores(asked), note])
    for kind in ("semantic", "syntactic"):
        if size := sum(len(section.questions) for section in sections if section.kind == kind):
            asked = answers[answers.kind == kind]
            rows.append([kind, "summary", size, *_scores(asked), "" if len(asked) else NEEDS_FORMS])
    partial = not all(can_ask(emb, section) for section in sections)
    rows.append(["total", "summary", len(answers), *_scores(answers), "semantic only" if partial else ""])
    measures = ["coverage", "accuracy", "top5", "cosmul", "cosmul_top5", "baseline", "strict"]
    notes = [answers.note]
    if partial:
        notes.insert(
            0,
            "Syntactic sections need vectors of forms, as a lemma has one vector for all its forms: "
            "train with unit='form', or load full-fasttext-forms.",
        )
    table = pd.DataFrame(rows, columns=["section", "kind", "questions", *measures, "remark"])
    return noted(table, cautioned(emb, answers.covered.mean(), " ".join(filter(None, notes))))


def analogy_answers(
    emb: Embedding,
    path: str | Path | None = None,
    keep_inputs: bool = False,
    half: str | None = None,
    commonest: int = 300_000,
) -> Table:
    """A row for each question that these vectors can be asked, with its `answer` and if that is `correct`.

    `rank`, `cosmul_rank` and `baseline_rank` place the right answer among all words, from 1. They are NaN
    where the question is not `covered`, and infinite where the right answer is an input that was left out.
    """
    return answer(emb, read_analogies(path, half), keep_inputs, commonest)


def can_ask(emb: Embedding, section: Section) -> bool:
    """Whether the vectors can tell the section's words apart."""
    return section.kind == "semantic" or emb.unit == "form"


def answer(
    emb: Embedding, sections: list[Section], keep_inputs: bool = False, commonest: int = 300_000
) -> Table:
    """Put the questions of these sections to the vectors."""
    limit_threads()
    vectors = require_embedding(emb).unit_vectors[: require_int("commonest", commonest)]
    asked = [(s.name, s.kind, *question) for s in sections if can_ask(emb, s) for question in s.questions]
    table = pd.DataFrame(asked, columns=["section", "kind", "a", "b", "c", "d"])
    words = dict.fromkeys(word for question in asked for word in question[2:])
    row_of = {word: emb.index.get(emb.find_headword(word) or "", len(emb)) for word in words}
    rows = np.array([[row_of[word] for word in question[2:]] for question in asked], np.intp).reshape(-1, 4)
    covered = (rows < len(vectors)).all(axis=1)
    results = np.full((len(table), 4), np.nan)
    results[covered] = np.reshape(list(_ranks(vectors, rows[covered].tolist(), keep_inputs)), (-1, 4))
    shown = {row: emb.shown(emb.words[int(row)]) for row in np.unique(results[covered, 0])}
    table = table.assign(
        covered=covered,
        answer=[shown.get(row, "") for row in results[:, 0]],
        correct=results[:, 1] == 1,
        rank=results[:, 1],
        cosmul_rank=results[:, 2],
        baseline_rank=results[:, 3],
    )
    missed = [word for word in words if row_of[word] >= len(vectors)]
    return noted(table, f"Not in the vocabulary: {listed(missed, 'and', most=12)}." if missed else "")


def _ranks(vectors: np.ndarray, questions: list[list[int]], keep_inputs: bool) -> Iterator[list[float]]:
    """For each question, 3CosAdd's answer and the rank of the right one by each of the three methods.

    cos(x, b - a + c) is in proportion to cos(x, b) - cos(x, a) + cos(x, c). So each word's cosines with the
    vocabulary are computed once, and a question costs a few additions a word, whatever the dimension.
    """
    for batch, words in _batches(questions, max(3, _COSINES // len(vectors))):
        # Levy and Goldberg's shift to [0, 1] keeps the order of sums, so both methods can share it.
        shifted = vectors[words] @ vectors.T
        shifted += 1
        shifted /= 2
        near, pair = dict(zip(words, shifted, strict=True)), None
        for a, b, c, d in batch:
            if pair != (a, b):
                pair, offset, ratio = (a, b), near[b] - near[a], near[b] / (near[a] + _EPSILON)
            methods = [offset + near[c], ratio * near[c], near[c].copy()]
            if not keep_inputs:
                for scores in methods:
                    scores[a] = scores[b] = scores[c] = -np.inf
            yield [methods[0].argmax(), *(_rank(scores, d) for scores in methods)]


def _rank(scores: np.ndarray, row: int) -> float:
    """A tie goes to the commoner word, so vectors that are all alike do not score."""
    score = scores[row]
    if score == -np.inf:
        return np.inf
    return 1 + int(np.count_nonzero(scores[:row] >= score) + np.count_nonzero(scores[row:] > score))


def _batches(questions: list[list[int]], most: int) -> Iterator[tuple[list[list[int]], list[int]]]:
    """Runs of questions, each with its input words, of which there are `most` or fewer."""
    start, words = 0, set[int]()
    for end, question in enumerate(questions):
        if len(words) + len(set(question[:3]) - words) > most:
            yield questions[start:end], list(words)
            start, words = end, set()
        words.update(question[:3])
    yield questions[start:], list(words)


def _scores(answers: pd.DataFrame) -> list[float]:
    known = answers[answers.covered]
    ranks = [(known[method] <= k).mean() for method in ("rank", "cosmul_rank") for k in (1, 5)]
    return [answers.covered.mean(), *ranks, (known.baseline_rank == 1).mean(), answers.correct.mean()]
