"""The Uses type: every occurrence of a word, form or phrase in a corpus, each with a vector."""

import reprlib
from bisect import bisect_left
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import Any

import numpy as np
import pandas as pd

import latinlab
from latinlab import text
from latinlab._support.tables import Table, noted
from latinlab.corpora import Corpus, require_corpus
from latinlab.corpora.concordance import Excerpt, excerpt, lines, matches
from latinlab.embedding import UNITS, Embedding, load_embedding, require_embedding
from latinlab.errors import LatinlabError, choose, require_int
from latinlab.uses.contexts import ENOUGH, Contexts, contexts_of, thinned
from latinlab.uses.groups import LABELS, grouped
from latinlab.uses.senses import MOST_SENSES, cluster
from latinlab.uses.substitutes import FEWEST_USES, Substitutes

LONGEST_PHRASE = 1_000  # characters
_FIRST_LINES = 8
_READABLE = 8  # words of context: a scrap with fewer makes a poor example


def uses(word: str, corpus: Corpus, emb: Embedding | None = None, unit: str = "lemma") -> "Uses":
    """Every use of a word or a phrase in any of its forms or, with unit="form", in that very form.

    >>> found = uses("miles", Corpus.from_text("Rex milites laudat. Miles pugnat."))
    >>> len(found), found.table.form.tolist(), found.table.right[0]
    (2, ['milites', 'Miles'], 'laudat.')
    """
    corpus, unit, emb = require_corpus(corpus), choose("unit", unit, UNITS), vectors_or_best(emb)
    shown, note, phrase = _read(word, corpus, unit)
    firsts = matches(corpus.store, phrase)
    return Uses(shown, corpus, emb, np.column_stack([firsts, firsts + len(phrase) - 1]), note).within(corpus)


def vectors_or_best(emb: Embedding | None) -> Embedding:
    """The vectors that were given, or else the best shipped ones, which are loaded only once."""
    return _best() if emb is None else require_embedding(emb)


def credit(corpus: Corpus | str | None = None, emb: Embedding | None = None) -> str:
    """A line for a caption or an export that names the corpus, the vectors and latinlab's version."""
    parts = [f"Corpus: {getattr(corpus, 'name', corpus)}."] if corpus is not None else []
    parts += [f"Vectors: {require_embedding(emb).name}."] if emb is not None else []
    return " ".join([*parts, f"latinlab {latinlab.__version__}."])


@dataclass(frozen=True, eq=False, repr=False)
class Uses:
    """The uses of one word or phrase, in the order of the text. `uses` makes it."""

    word: str
    corpus: Corpus
    emb: Embedding
    places: np.ndarray  # a row for each use: the numbers of its first and last token in the corpus's store
    note: str = ""  # how the typed word was read
    _senses: dict[int | None, np.ndarray] = field(default_factory=dict, init=False)

    def __len__(self) -> int:
        return len(self.places)

    def __repr__(self) -> str:
        return f"{self._first_lines()!r}"

    def _repr_html_(self) -> str:
        return self._first_lines()._repr_html_()

    @property
    def credit(self) -> str:
        """The corpus, the vectors and the version of latinlab, for a caption."""
        return credit(self.corpus, self.emb)

    @property
    def contexts(self) -> Contexts:
        """What makes the vectors."""
        return contexts_of(self.corpus.store, self.emb)

    @cached_property
    def vectors(self) -> np.ndarray:
        """A unit vector for each use; zeros for one that has no known word round it."""
        vectors = self.contexts.vectors(self.places)
        vectors.flags.writeable = False
        return vectors

    @cached_property
    def table(self) -> Table:
        """The concordance: each use's author, work, reference, century, period, left, form and right."""
        return self.lines(np.arange(len(self)))

    def lines(self, rows: Any) -> Table:
        """Some rows of `table`, without the work of making the rest."""
        rows = np.arange(len(self))[rows].reshape(-1)
        sentences, offsets = self._located(rows)
        wording = lines(self.corpus.store, sentences, offsets[:, 0], offsets[:, 1])
        table = self.sources(rows).join(pd.DataFrame(list(wording), rows, ["left", "form", "right"]))
        return self._noted(table)

    def sources(self, rows: np.ndarray) -> pd.DataFrame:
        """The author, work, reference, century and period of some uses."""
        sentences, offsets = self._located(rows)
        positions = self._sentence_starts[sentences] + offsets[:, 0]
        return self.corpus.sources(positions).set_axis(rows)[
            ["author", "work", "reference", "century", "period"]
        ]

    def excerpt(self, row: int, width: int = 200) -> Excerpt:
        """One use's sentence, cut to about `width` characters, with the word picked out."""
        (sentence,), ((first, last),) = self._located(np.array([row]))
        return excerpt(self.corpus.store, int(sentence), range(first, last + 1), width)

    def passages(self, rows: np.ndarray) -> Table:
        """The sentences of some uses, with their sources."""
        table = self.sources(rows)
        table.insert(0, "passage", [self.excerpt(row).text for row in rows])
        return Table(table)

    def select(self, **labels: Any) -> "Uses":
        """The uses in an author, work, century or period, which are given as to `Corpus.select`."""
        return self.within(self.corpus.select(**labels))

    def within(self, part: Corpus) -> "Uses":
        """The uses that lie in a part of this corpus, such as one of its `halves`."""
        if require_corpus(part).store is not self.corpus.store or (part.kept > self.corpus.kept).any():
            raise LatinlabError(f"{part.name!r} is not a part of {self.corpus.name!r}. Call uses on it.")
        inside = part.kept[self._located(slice(None))[0]]
        if not inside.any():
            raise LatinlabError(f"{self.word!r} does not occur in {part.name!r}.")
        return replace(self, corpus=part, places=self.places[inside])

    def neighbours(self, k: int = 10) -> Table:
        """The k words that could best stand in the place of these uses, taken together."""
        mean = self.contexts.mean(self.places)
        ((rows, cosines),) = self.substitutes.nearest(mean[None], np.array([len(self)]), require_int("k", k))
        table = self.emb.describe([self.emb.words[row] for row in rows]).assign(
            similarity=cosines.astype(float)
        )
        table = table[["word", "similarity", "gloss"]]
        if self.substitutes.can_list(mean, len(self)):
            return self._noted(table, self.emb.reliability.note)
        why = f"Neighbours need {FEWEST_USES} uses among words that the vectors know. Read the passages."
        return self._noted(table[:0], self.emb.reliability.note or why)

    def by(self, label: str, k: int = 5) -> Table:
        """A row for each author, work, century or period: its uses, rate, neighbours and main authors.

        The rate is per 10,000 words. Centuries with few uses are pooled.
        """
        table, group = self.groups(label)
        counts = table.uses.to_numpy()
        neighbours = self.substitutes.lists(self._means(group), counts, require_int("k", k))
        table.insert(table.columns.get_loc("rate") + 1, "neighbours", neighbours)
        few = f"Neighbours need {FEWEST_USES} uses." if counts.min() < FEWEST_USES else ""
        return self._noted(table, "The rate is per 10,000 words.", few, self.emb.reliability.note)

    def groups(self, label: str) -> tuple[pd.DataFrame, np.ndarray]:
        """`by(label)` without its neighbours, and the row there of each use."""
        table, of_text = grouped(self._texts, choose("label", label, LABELS))
        return table, of_text[self.contexts.texts(self.places)]

    def senses(self, n: int | None = None) -> Table:
        """A row for each sense: its share, neighbours, typical passages, and share of each period's uses.

        There are `n` senses, or as many as the contexts tell apart.
        """
        sense = self.sense_numbers(n) - 1
        counts, means = np.bincount(sense), self._means(sense)
        table = pd.DataFrame(
            {"sense": np.arange(len(counts)) + 1, "share": counts / len(self), "uses": counts}
        )
        table["neighbours"] = self.substitutes.lists(means, counts, 5)
        typical = (self.typical(mean, np.flatnonzero(sense == i)) for i, mean in enumerate(means))
        table["passages"] = [
            " | ".join(f"{row.passage} ({cited(row)})" for row in self.passages(rows).itertuples())
            for rows in typical
        ]
        periods, period = self.groups("period")
        if len(periods) > 1:
            shares = pd.crosstab(sense, period, normalize="columns").to_numpy()
            table[[f"in {name}" for name in periods.period]] = shares
        return self._noted(table, "Senses are clusters of contexts: read the passages before naming them.")

    def sense_numbers(self, n: int | None = None) -> np.ndarray:
        """The sense of each use, numbered as in `senses(n)`."""
        n = None if n is None else require_int("n", n, 1, min(MOST_SENSES, len(self)))
        if n not in self._senses:
            store = self.corpus.store
            forms = [store.forms[form] for form in store.type_form[store.tokens[self.places[:, 0]]].tolist()]
            self._senses[n] = cluster(self.contexts, self.places, forms, self.substitutes, n)
        return self._senses[n] + 1

    def typical(self, direction: np.ndarray, among: np.ndarray, n: int = 2) -> np.ndarray:
        """The `n` of some uses that point furthest in a direction, from different texts if possible."""
        among = thinned(among, ENOUGH)
        words = np.diff(self.contexts.bags(self.places[among]).indptr)
        scores = self.contexts.vectors(self.places[among]) @ direction * np.minimum(words / _READABLE, 1)
        ranked = among[np.argsort(-scores, kind="stable")]
        repeats = pd.Series(self.contexts.texts(self.places[ranked[: 10 * n]])).duplicated()
        return ranked[np.argsort(repeats.to_numpy(), kind="stable")[:n]]

    @cached_property
    def substitutes(self) -> Substitutes:
        """What ranks the neighbours."""
        store = self.corpus.store
        lemma = store.lemmas[store.type_lemma[store.tokens[self.places[0, 0]]]]
        part = "other" if " " in self.word else text.part_of_speech(lemma, name=self.word.istitle())
        return Substitutes(self.emb, [self.contexts.rows(thinned(self.places, ENOUGH))], [part])

    @cached_property
    def _texts(self) -> pd.DataFrame:
        """The labels of each of the store's texts, with its tokens in this corpus and its uses."""
        store = self.corpus.store
        return (
            pd.DataFrame(store.texts, columns=LABELS)
            .astype({"century": "Int64"})
            .assign(
                tokens=np.diff(self._sentence_starts[store.text_starts]),
                uses=np.bincount(self.contexts.texts(self.places), minlength=len(store.texts)),
            )
        )

    @cached_property
    def _sentence_starts(self) -> np.ndarray:
        """How many of this corpus's tokens come before each of the store's sentences."""
        return np.r_[0, np.cumsum(np.diff(self.corpus.store.sentence_starts) * self.corpus.kept)]

    def _located(self, rows: Any) -> tuple[np.ndarray, np.ndarray]:
        """The sentences of some uses, and their first and last tokens, counted within those."""
        starts = self.corpus.store.sentence_starts
        sentences = starts.searchsorted(self.places[rows, 0], side="right") - 1
        return sentences, self.places[rows] - starts[sentences, None]

    def _means(self, group: np.ndarray) -> np.ndarray:
        """The mean vector of each group, given the group of each use."""
        members = np.split(self.places[np.argsort(group, kind="stable")], np.cumsum(np.bincount(group))[:-1])
        return np.array([self.contexts.mean(places) for places in members])

    def _noted(self, table: pd.DataFrame, *notes: str) -> Table:
        total = f"{len(self):,} use{'' if len(self) == 1 else 's'} of {self.word}."
        return noted(table, " ".join(filter(None, [self.note, total, *notes, self.credit])))

    def _first_lines(self) -> Table:
        table = self.lines(slice(_FIRST_LINES)).drop(columns=["century", "period"])
        return self._noted(table, "These are the first; .table has all." * (len(self) > _FIRST_LINES))


def require_uses(found: object) -> Uses:
    """Return `found` if it is what `uses` gives."""
    if not isinstance(found, Uses):
        raise LatinlabError(f"This needs the result of uses(word, corpus), not {reprlib.repr(found)}.")
    return found


@cache
def _best() -> Embedding:
    return load_embedding()


def _read(typed: str, corpus: Corpus, unit: str) -> tuple[str, str, list[np.ndarray]]:
    """What to call a typed word or phrase, a note on how it was read, and the types that each word may be."""
    vocabulary = corpus.vocabulary(unit)
    if not isinstance(typed, str) or len(typed) > LONGEST_PHRASE:
        raise LatinlabError(f"Give one word or a phrase of up to {LONGEST_PHRASE:,} characters, as in 'rex'.")
    ready, words = typed.split(), text.tokenize(typed)
    if not all(map(vocabulary.find, words)) and all(word in vocabulary.index for word in ready):
        words = ready  # the corpus was made from tokens that the tokeniser would not give
    if len(words) < 2 or (len(ready) == 1 and unit == "lemma"):
        reading = vocabulary.resolve(typed, english=unit == "lemma")
        if unit == "form" and typed not in vocabulary:  # resolve would make do with the headword
            raise LatinlabError(f"The form {typed!r} does not occur in {corpus.name!r}.")
        return reading.word, reading.note, [_types(corpus, reading.key, unit)]
    # In a phrase the form as typed always counts, whichever lemma the corpus gave it there.
    phrase = [_types(corpus, word, "form") | _types(corpus, vocabulary.find(word), unit) for word in words]
    for word, types in zip(words, phrase, strict=True):
        if not types.any():
            vocabulary.resolve(word)  # raises the error that says why
    return " ".join(ready), "", phrase


def _types(corpus: Corpus, key: str | None, unit: str) -> np.ndarray:
    words, type_word = corpus.store.vocabulary(unit)
    place = bisect_left(words, key or "")
    return type_word == (place if words[place : place + 1] == [key] else -1)


def cited(row: Any) -> str:
    """The author, work and reference of a row of a table, as a footnote gives them."""
    work = row.work.removesuffix(f" {row.reference.partition('.')[0]}")  # Aeneid 7 at 7.595 is Aeneid 7.595
    work = "" if row.reference.startswith(row.work) else work  # a file is cited by its name and line
    names = ", ".join(dict.fromkeys(filter(None, [row.author, work])))
    return f"{names} {row.reference}".strip()
