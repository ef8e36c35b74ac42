"""Which of two senses of Lewis and Short does a quotation show? The test of Bamman and Burns (2020).

Each headword has a Gaussian-process classifier (kernel ridge regression), which judges a quotation by how
like it is to the labelled ones. The weights below were fitted on the headwords of the "dev" half.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, reduce
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

from latinlab import text
from latinlab._support.files import read_text
from latinlab._support.tables import Table
from latinlab._support.threads import limit_threads
from latinlab.downloads import fetch
from latinlab.embedding import Embedding, require_embedding, unit_rows
from latinlab.errors import LatinlabError
from latinlab.evaluation.score import Score, cautioned, in_half
from latinlab.uses.contexts import CONTEXT_VOCABULARY, space_of, sums

FOLDS = 10
SENSE_MEGABYTES = 2
NOISE = 0.09  # the variance of a label that no feature explains
FAVOUR = 4.0  # a headword may favour one kind of evidence this many times over
PAST_PUNCTUATION = 0.7  # what is left of a word's weight beyond each mark
ASSOCIATION = 4.0  # how strongly a word's weight grows with its tendency to stand near the headword
SHARED_RIDGE, SHARED_WEIGHT = 30.0, 0.8  # of the regression that all headwords share
_CONTENT = ["noun", "verb", "adjective"]


@dataclass(frozen=True)
class Feature:
    """One way for two quotations to be alike: they hold like tokens among those that `select` weighs.

    Tokens must agree in the column `same`, if one is named, and count by their cosine to the power `power`.
    """

    evidence: str
    weight: float
    select: Callable[[pd.DataFrame], pd.Series]
    same: str | None = None
    power: int = 0


FEATURES = (
    Feature("subject", 0.22, lambda t: t.rarity * t.association * t.nearness**0.5, power=1),
    Feature("subject", 0.08, lambda t: t.rarity * t.nearness**0.5 * t.is_noun, power=1),
    Feature("subject", 0.04, lambda t: t.rarity**0.5 * t.nearness, power=3),
    Feature("syntax", 0.07, lambda t: t.rarity**0.5 * t.nearness, "last_letter", power=1),
    Feature("syntax", 0.06, lambda t: t.nearness * t.is_particle, "lemma"),
    Feature("syntax", 0.06, lambda t: t.nearness, "lemma_and_side"),
    Feature("syntax", 0.02, lambda t: t.nearness, "part_and_letter"),
    Feature("before", 0.04, lambda t: t.offset == -1, power=1),
    Feature("before", 0.04, lambda t: t.offset == -1, "lemma"),
    Feature("after", 0.11, lambda t: t.offset == 1, power=1),
    Feature("after", 0.04, lambda t: t.offset == 1, "last_two"),
    Feature("form", 0.03, lambda t: t.offset == 0, "form"),
    Feature("form", 0.06, lambda t: t.offset == 0, "last_three"),
    Feature("shape", 0.07, lambda t: t.is_mark, "form"),
)
LENGTH_WEIGHT = 0.06  # of the quotation's length, which is also evidence of "shape"


def sense_test(emb: Embedding, path: str | Path | None = None, half: str | None = None) -> Score:
    """The share of quotations given the right one of two senses, each by a classifier that has not seen it.

    Every fold is tested in turn, after learning from eight others. With no path, the test is downloaded.
    """
    limit_threads()
    quotations, tokens = read_senses(fetch("senses") if path is None else path)
    tokens, vectors = _with_vectors(quotations, tokens, require_embedding(emb))
    expected = _shared_guesses(quotations, tokens, vectors)
    right = np.full(len(quotations), np.nan)
    by_headword = tokens.groupby(quotations.headword.to_numpy()[tokens.quotation])
    for headword, asked in quotations.groupby("headword"):
        if in_half(headword, half):
            kernels = _kernels(asked, by_headword.get_group(headword), vectors)
            right[asked.index] = _cross_validated(kernels, asked, expected[:, asked.index])
    asked = quotations.assign(right=right).dropna()
    if asked.empty:
        raise LatinlabError(f"No headword of this test falls in the {half} half.")
    tally = asked.groupby("headword").right.agg(hits="sum", questions="size").astype(int)
    coverage = float(asked.index.isin(tokens.quotation[(tokens.rarity > 0) & (tokens.offset != 0)]).mean())
    first = asked.right[asked.fold == 0].mean()
    note = f"On the first fold alone, which is the one with published figures, {first:.3f}."
    by_word = Table(tally.assign(value=tally.hits / tally.questions)[["value", "questions"]])
    return Score("senses", tally, 0.5, coverage, by_category=by_word, note=cautioned(emb, coverage, note))


def read_senses(path: str | Path) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Tables of quotations and of their tokens, from lines of headword, sense, before, form and after."""
    rows = []
    for number, line in enumerate(read_text(path, SENSE_MEGABYTES).splitlines(), 1):
        if line.strip():
            rows.append([cell.strip() for cell in line.split("\t")])
            if len(rows[-1]) != 5 or rows[-1][1] not in ("I", "II"):
                raise LatinlabError(
                    f"Line {number} of {path} is not a headword, a sense (I or II), the words before, "
                    "the form and the words after, separated by tabs."
                )
    if not rows:
        raise LatinlabError(f"{path} holds no quotations.")
    table = pd.DataFrame(rows, columns=["headword", "sense", "before", "form", "after"])
    table["fold"] = table.groupby(["headword", "sense"]).cumcount() % FOLDS
    table["label"] = np.where(table.sense == "I", 1.0, -1.0)
    table["lemma"] = table.headword.str.rstrip("0123456789").map(text.fold)  # lego2 is the second lego
    tokens = _tokens(table)
    table["length"] = np.log1p(np.bincount(tokens.quotation, tokens.nearness > 0))
    return table, tokens


def _tokens(quotations: pd.DataFrame) -> pd.DataFrame:
    @cache
    def read(written: str) -> tuple[str, str, str]:
        form = text.fold(written.lstrip("-") or written)  # -que
        lemma = text.lemmatize([form])[0] if form.isalpha() else form
        return form, lemma, text.part_of_speech(lemma) if form.isalpha() else ""

    rows = []
    for number, before, form, after in quotations[["before", "form", "after"]].itertuples():
        rows.append((number, 0, 0.0, *read(form)))
        for side, written in (-1, before.split()[::-1]), (1, after.split()):
            words = marks = 0
            for distance, token in enumerate(map(read, [*written, ""]), 1):  # "" is the quotation's edge
                words, marks = (words + 1, marks) if token[2] else (words, marks + 1)
                nearness = words**-0.5 * PAST_PUNCTUATION**marks if token[2] else 0.0
                rows.append((number, side * distance, nearness, *token))
    table = pd.DataFrame(rows, columns=["quotation", "offset", "nearness", "form", "lemma", "part"])
    return table.assign(
        is_noun=table.part.isin(["noun", "name"]),
        is_particle=table.part.isin(["other", "adverb"]),
        is_mark=(table.part == "") & (table.form != ""),
        last_letter=table.form.str[-1:],
        last_two=table.form.str[-2:],
        last_three=table.form.str[-3:],
        lemma_and_side=table.lemma + np.where(table.offset > 0, ">", "<"),
        part_and_letter=table.part + table.form.str[-1:],
    )


def _with_vectors(
    quotations: pd.DataFrame, tokens: pd.DataFrame, emb: Embedding
) -> tuple[pd.DataFrame, np.ndarray]:
    """The tokens with a `row` in a table of vectors, and their weights. Unknown words have zeros."""
    space = space_of(emb)
    codes, keys = pd.factorize(pd.concat([tokens[emb.unit], quotations.lemma]))
    rows = np.array([emb.index.get(key, CONTEXT_VOCABULARY) for key in keys])
    known = rows < CONTEXT_VOCABULARY
    rows *= known
    vectors = unit_rows(unit_rows(emb.vectors[rows]) - space.centre) * known[:, None]
    own, headwords = codes[: len(tokens)], codes[len(tokens) :]
    distinct, headword = np.unique(headwords, return_inverse=True)
    # How far each word, as a context, points to each headword.
    points = unit_rows(space.vectors[rows]) @ vectors[distinct].T
    association = np.exp(ASSOCIATION * points[own, headword[tokens.quotation]])
    numbered = {
        name: pd.factorize(tokens[name])[0] for name in {feature.same for feature in FEATURES} if name
    }
    rarity = (space.weights[rows] * known)[own]
    return tokens.assign(row=own, rarity=rarity, association=association, **numbered), vectors


def _shared_guesses(quotations: pd.DataFrame, tokens: pd.DataFrame, vectors: np.ndarray) -> np.ndarray:
    """For each test fold, what the training folds of all headwords suggest of each quotation.

    First senses tend to be literal and second ones figurative, which one regression on the contexts learns.
    A training quotation gets the guess that would have been made without it.
    """
    weights = (tokens.rarity * tokens.nearness**0.5).to_numpy(np.float32)
    views = [
        sparse.csr_array((weights * chosen, (tokens.quotation, tokens.row)), (len(quotations), len(vectors)))
        for chosen in (True, tokens.is_noun.to_numpy())
    ]
    contexts = unit_rows(views[0] @ vectors) + unit_rows(views[1] @ vectors) / 2
    contexts = np.column_stack([contexts, quotations.length / 2]).astype(np.float32)
    headword, headwords = pd.factorize(quotations.headword)
    contexts[~quotations.lemma.map(text.part_of_speech).isin(_CONTENT)] = 0
    guesses = np.zeros((FOLDS, len(quotations)))
    for fold, guess in enumerate(guesses):
        train = _training(quotations, fold)
        counts = np.bincount(headword[train], minlength=len(headwords)).clip(1).astype(np.float32)
        centred = contexts - (sums(contexts[train], headword[train], len(counts)) / counts[:, None])[headword]
        seen, labels = centred[train], quotations.label.to_numpy(np.float32)[train]
        solved = seen @ np.linalg.inv(seen.T @ seen + SHARED_RIDGE * np.eye(seen.shape[1], dtype=np.float32))
        leverage = np.einsum("ij,ij->i", solved, seen)
        guess[:] = centred @ (labels @ solved)
        guess[train] = (guess[train] - leverage * labels) / (1 - leverage)
    return SHARED_WEIGHT * guesses


def _kernels(quotations: pd.DataFrame, tokens: pd.DataFrame, vectors: np.ndarray) -> np.ndarray:
    """For each kind of evidence, the likeness of each two of one headword's quotations."""
    length = quotations.length.to_numpy()
    kernels = {"shape": LENGTH_WEIGHT * np.exp(-((length - length[:, None]) ** 2))}
    holds = quotations.index.to_numpy()[:, None] == tokens.quotation.to_numpy()
    own = vectors[tokens.row]
    cosines = own @ own.T
    for feature in FEATURES:
        weights = np.asarray(feature.select(tokens), np.float32)
        factors = [cosines] * feature.power
        if feature.same:
            codes = tokens[feature.same].to_numpy()
            factors.append(codes == codes[:, None])
        bags = sparse.csr_array(holds * weights)
        kernel = bags @ (bags @ reduce(np.multiply, factors)).T
        lengths = np.sqrt(kernel.diagonal().clip(1e-9))
        kernel *= feature.weight / np.outer(lengths, lengths)
        kernels[feature.evidence] = kernels.get(feature.evidence, 0) + kernel
    return np.array(list(kernels.values()))


def _cross_validated(kernels: np.ndarray, quotations: pd.DataFrame, expected: np.ndarray) -> np.ndarray:
    """Whether each quotation is given its sense, by a vote of mixtures that each favour one kind of evidence.

    A mixture's vote counts by its marginal likelihood on the training folds.
    """
    favours = np.vstack([np.ones(len(kernels)), np.where(np.eye(len(kernels)), FAVOUR, 1)])
    mixtures = np.tensordot(favours / favours.mean(axis=1, keepdims=True), kernels, 1)
    labels, guesses = quotations.label.to_numpy(), np.zeros(len(quotations))
    for fold in range(FOLDS):
        test, train = quotations.fold.to_numpy() == fold, _training(quotations, fold)
        residuals = (labels - expected[fold])[train]
        covariances = mixtures[:, train][:, :, train] + NOISE * np.eye(len(residuals))
        duals = np.linalg.solve(covariances, residuals)
        misfit = len(residuals) * np.log(duals @ residuals + 1e-9) + np.linalg.slogdet(covariances)[1]
        votes = np.exp((misfit.min() - misfit) / 2)
        corrections = np.einsum("m,mij,mj->i", votes / votes.sum(), mixtures[:, test][:, :, train], duals)
        guesses[test] = expected[fold, test] + corrections
    return np.where(guesses >= 0, 1, -1) == labels


def _training(quotations: pd.DataFrame, test: int) -> np.ndarray:
    """Bamman and Burns hold out the fold before the test fold as well, for development."""
    return (test - quotations.fold.to_numpy()) % FOLDS > 1
