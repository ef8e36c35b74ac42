"""The extrinsic test: a named-entity tagger in which only the vectors are swapped.

Three logistic regressions decide in turn whether a capitalised word is a name, what kind of thing it names,
and whether it continues the name before it. The vectors serve the second.
"""

from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from os.path import commonprefix

import numpy as np
import pandas as pd

from latinlab._support.tables import Table
from latinlab._support.threads import limit_threads
from latinlab.embedding import Embedding, require_embedding, unit_rows
from latinlab.errors import LatinlabError, choose
from latinlab.evaluation import clues
from latinlab.evaluation.clues import EDGE, Token, TokenWindow
from latinlab.evaluation.entities.sentences import (
    KINDS,
    Tagged,
    entity_f1,
    read_herodotos,
    read_sample,
    written_tokens,
)
from latinlab.evaluation.score import Score

AUTHORS = {"Caesar": ("GW", "CW"), "Pliny the Elder": ("PlinyElder",), "Pliny the Younger": ("PlinyYounger",)}

# Chosen on the development file and on training authors held out in turn.
_VECTOR_WEIGHTS = (1.0, 4.0, 1.0)  # the lengths of the vectors of a word's neighbours and of the word
_LINE_START_SHARE = 0.02  # the share of plain words that are also shown with a capital, as verse prints them
_UNLABELLED_WEIGHT = (
    0.3  # the weight of an evident name with no label: the files leave whole lists of names untagged
)
_GLOSSED_WEIGHT = 0.5  # the weight of a name whose kind is read from its gloss
_JOIN_WEIGHT = 3.0  # adjacent names are few, so each must count for more against the regularisation
_FREQUENCY_DAMPING = 0.25  # the power of its count by which a name's weight is divided


class Tagger:
    """Finds persons (PERS), places (LOC) and groups (GRP). `tests` holds sentences new to it."""

    def __init__(
        self, emb: Embedding | None, sentences: Sequence[Tagged], tests: Mapping[str, list[Tagged]]
    ) -> None:
        limit_threads()
        self.emb, self.tests = emb, tests
        self.name = "Discrete" if emb is None else emb.name
        windows, kinds, weights = _examples(sentences)
        named = np.flatnonzero(kinds != "")
        self._is_name = _Classifier([clues.name_clues(*each) for each in windows], kinds != "", weights)

        # The dictionary knows the gods, heroes and distant places that four works of prose never mention.
        glossed = [
            clues.analyse(name.title()) for name in clues.library_names() if clues.gloss_class(name) in KINDS
        ]
        glossed = [word for word in glossed if word.word_class in KINDS]
        self._centre = self._mean_vector(glossed)
        names = [windows[i] for i in named] + [(EDGE, word, EDGE) for word in glossed]
        self._kind = _Classifier(
            [_kind_features(each) for each in names[: len(named)]]
            + [[*clues.word_features(word), *clues.kind_features(word)] for word in glossed],
            np.array([*kinds[named], *(word.word_class for word in glossed)]),
            np.array([*weights[named], *[_GLOSSED_WEIGHT] * len(glossed)]),
            self._vectors(names),
        )

        joints = [
            (clues.joining_features(*clues.window(sentence.words, i)[:2]), tag[0])
            for sentence in sentences
            for i, tag in enumerate(sentence.tags)
            if i and tag != "O" and tag[2:] == sentence.tags[i - 1][2:]
        ]
        self._joins = _Classifier(
            [found for found, _ in joints],
            np.array([tag for _, tag in joints]),
            np.full(len(joints), _JOIN_WEIGHT),
        )

    def __repr__(self) -> str:
        return f"<Tagger: {self.name}>"

    def tag(self, tokens: str | Iterable[str]) -> list[str]:
        """A BIO tag for each token of a sentence. A string is split into words and punctuation first."""
        return list(self.show(tokens).tags)

    def show(self, passage: str | Iterable[str]) -> Tagged:
        """The passage, to be displayed with its entities highlighted."""
        tokens = written_tokens(passage) if isinstance(passage, str) else passage
        tokens = list(tokens) if isinstance(tokens, Iterable) else [tokens]
        if not all(isinstance(token, str) for token in tokens):
            raise LatinlabError("Give one passage, as 'Caesar Romam venit' or as a flat list of its words.")
        return self._tag_all([tokens])[0]

    def score(self, test: str) -> Score:
        """Entity-level F1 on one of `tests`, with an interval whose units are sentences."""
        test = choose("test", test, self.tests)
        truth = self.tests[test]
        return entity_f1(test, truth, self._tag_all([sentence.words for sentence in truth]))

    def scores(self) -> Table:
        """A row for each of `tests`."""
        scores = {test: self.score(test) for test in self.tests}
        rows = [
            [
                test,
                s.tally.true.sum(),
                *(s.tally.right.sum() / max(s.tally[of].sum(), 1) for of in ("found", "true")),
                s.value,
                s.low,
                s.high,
            ]
            for test, s in scores.items()
        ]
        return Table(rows, columns=["test", "entities", "precision", "recall", "f1", "low", "high"])

    def _tag_all(self, sentences: Sequence[Sequence[str]]) -> list[Tagged]:
        cased = [clues.with_capitals(tokens) for tokens in sentences]
        places = [
            (s, i) for s, tokens in enumerate(cased) for i, token in enumerate(tokens) if token[:1].isupper()
        ]
        windows = {
            (s, i): clues.window(cased[s], i) for s, i in places if clues.analyse(cased[s][i]).may_be_name
        }
        is_name = self._is_name([clues.name_clues(*each) for each in windows.values()])
        names = {place: each for (place, each), yes in zip(windows.items(), is_name, strict=True) if yes}
        kinds = self._kind(
            [_kind_features(each) for each in names.values()], self._vectors(list(names.values()))
        )
        joins = self._joins([clues.joining_features(*each[:2]) for each in names.values()])
        tags = [["O"] * len(tokens) for tokens in sentences]
        for (s, i), kind, join in zip(names, kinds, joins, strict=True):
            tags[s][i] = f"{join if i and tags[s][i - 1][2:] == kind else 'B'}-{kind}"
        return [Tagged(*each) for each in zip(sentences, tags, strict=True)]

    def _mean_vector(self, words: list[Token]) -> np.ndarray | float:
        found = [vector for word in words if (vector := self._vector(word)) is not None]
        return np.mean(found, axis=0) if found else 0.0

    def _vectors(self, windows: Sequence[TokenWindow]) -> np.ndarray:
        """Three vectors side by side for each window, measured from the average name; zeros where unknown."""
        dim = 0 if self.emb is None else self.emb.dim
        rows = np.zeros((len(windows), len(_VECTOR_WEIGHTS), dim), np.float32)
        for row, words in zip(rows, windows, strict=True):
            for place, word in enumerate(words):
                if (vector := self._vector(word)) is not None:
                    row[place] = vector - self._centre
        return (unit_rows(rows) * np.array(_VECTOR_WEIGHTS, np.float32)[:, None]).reshape(
            len(rows), len(_VECTOR_WEIGHTS) * dim
        )

    def _vector(self, word: Token) -> np.ndarray | None:
        if (emb := self.emb) is None:
            return None
        keys = [word.lemma, word.form] if emb.unit == "lemma" else [word.form, word.lemma]
        if word.shape == "title":
            keys += _relative(word.form)
        return next((emb.unit_vectors[emb.index[key]] for key in keys if key in emb.index), None)


def train_tagger(emb: Embedding | None, data: str = "herodotos", hold_out: str | None = None) -> Tagger:
    """Train a tagger with these vectors, or with None for the Discrete baseline.

    `data` is "herodotos", downloaded on first use, or "sample", the few hundred sentences that come with
    latinlab, of which every fourth is kept for testing. `hold_out` names one of the AUTHORS to test on.
    """
    emb = None if emb is None else require_embedding(emb)
    if choose("data", data, ["herodotos", "sample"]) == "sample":
        if hold_out is not None:
            raise LatinlabError("The sample has no authors to hold out. Use data='herodotos'.")
        sample = read_sample()
        return Tagger(emb, [s for i, s in enumerate(sample) if i % 4], {"Sample": sample[::4]})
    if hold_out is not None:
        works, train = AUTHORS[choose("training author", hold_out, AUTHORS)], read_herodotos("train")
        held = [sentence for sentence in train if sentence.source in works]
        return Tagger(
            emb, [sentence for sentence in train if sentence.source not in works], {"Held out": held}
        )
    test = read_herodotos("test")
    tests = {
        "Dev": read_herodotos("dev"),
        "Test": test,
        "In domain": [sentence for sentence in test if sentence.source != "Ovid"],
        "Ovid": [sentence for sentence in test if sentence.source == "Ovid"],
    }
    return Tagger(emb, read_herodotos("train"), tests)


def tagger_scores(emb: Embedding | None, hold_out: str = "Caesar") -> Table:
    """The study's rows for one model: Dev, Test, In domain, Ovid and, from a second fit, Held out."""
    tables = [train_tagger(emb, hold_out=author).scores() for author in (None, hold_out)]
    return Table(pd.concat(tables, ignore_index=True))


class _Classifier:
    """Logistic regression on lists of discrete features, with dense ones beside them if there are any."""

    def __init__(
        self,
        features: list[list[str]],
        labels: np.ndarray,
        weights: np.ndarray,
        dense: np.ndarray | None = None,
    ) -> None:
        from sklearn.feature_extraction.text import CountVectorizer
        from sklearn.linear_model import LogisticRegression

        self._columns = CountVectorizer(analyzer=list, binary=True, dtype=np.float32).fit(features)
        self._model = LogisticRegression(max_iter=1000, tol=3e-4)
        self._model.fit(self._matrix(features, dense), labels, sample_weight=weights)

    def __call__(self, features: list[list[str]], dense: np.ndarray | None = None) -> list:
        return list(self._model.predict(self._matrix(features, dense))) if features else []

    def _matrix(self, features: list[list[str]], dense: np.ndarray | None) -> object:
        from scipy import sparse

        discrete = self._columns.transform(features)
        return discrete if dense is None else sparse.hstack([discrete, sparse.csr_matrix(dense)], "csr")


def _kind_features(window: TokenWindow) -> list[str]:
    return clues.name_clues(*window) + clues.kind_features(window[1])


def _examples(sentences: Iterable[Tagged]) -> tuple[list[TokenWindow], np.ndarray, np.ndarray]:
    """Each word that may be a name, with its kind ("" for none) and its weight in training."""
    rng = np.random.default_rng(0)
    examples = []
    for sentence in sentences:
        for i, (token, tag) in enumerate(zip(sentence.words, sentence.tags, strict=True)):
            as_verse = tag == "O" and token.islower() and rng.random() < _LINE_START_SHARE
            if (as_verse or token[:1].isupper()) and (
                word := clues.analyse(token.title() if as_verse else token)
            ).may_be_name:
                before, _, after = clues.window(sentence.words, i)
                unlabelled = tag == "O" and word.looks_like_name and not as_verse
                examples.append(((before, word, after), tag[2:], _UNLABELLED_WEIGHT if unlabelled else 1.0))
    # Another author's names will be new ones, so the hundredth Caesar counts for less than the first.
    uses = Counter(window[1].lemma for window, _, _ in examples)
    weights = np.array(
        [weight * uses[window[1].lemma] ** -_FREQUENCY_DAMPING for window, _, weight in examples]
    )
    return (
        [window for window, _, _ in examples],
        np.array([kind for _, kind, _ in examples]),
        weights / weights.mean(),
    )


def _relative(form: str) -> list[str]:
    """The Library's name that begins most like a rare one, if any is close: Thebae for Thebaicus."""
    names = clues.library_names()
    place = bisect(names, form)
    shared, name = max(
        (len(commonprefix([name, form])), name) for name in names[max(place - 1, 0) : place + 1]
    )
    return [name] if shared >= max(4, len(form) - 4) else []
