"""The Corpus type: a choice of sentences from a Store, as forms or lemmas."""

import html
import reprlib
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from latinlab._support.tables import Table
from latinlab.corpora.builder import build
from latinlab.corpora.concordance import occurrences
from latinlab.corpora.document import Document, Labels
from latinlab.corpora.encoded import Encoded, Sentences
from latinlab.corpora.pieces import BATCH, GivenToken, ready_made, tokenised
from latinlab.corpora.store import Store, chunks, counted, offsets, tally
from latinlab.embedding import UNITS, Vocabulary, as_words
from latinlab.errors import LatinlabError, choose, closest, listed, require_int
from latinlab.text import UNKNOWN

_LISTS_OF_WORDS = "Sentences are lists of words, as in [['arma', 'cano']]. For a string use Corpus.from_text."
_QUOTABLE = 14  # tokens: long enough to show a word's sense, short enough to read


@dataclass(frozen=True, eq=False, repr=False)
class Corpus:
    """Latin sentences that know their source. `len(corpus)` counts tokens.

    >>> corpus = Corpus.from_text("Arma virumque cano. Rex milites laudat.")
    >>> corpus.sentences(unit="form")[0]
    ['arma', 'uirum', 'que', 'cano']
    >>> corpus.passages("miles").passage[0]
    'Rex milites laudat.'
    """

    name: str
    store: Store
    kept: NDArray[np.bool_]  # which of the store's sentences belong to this corpus
    notes: tuple[str, ...] = ()  # what was left out in reading it
    _encoded: dict[str, Encoded] = field(default_factory=dict, init=False)
    _vocabularies: dict[str, Vocabulary] = field(default_factory=dict, init=False)

    @classmethod
    def from_store(cls, store: Store, name: str, notes: Iterable[str] = ()) -> "Corpus":
        """Every sentence of a store."""
        if not len(store.tokens):
            raise LatinlabError(f"{name!r} holds no Latin words. Give it some text in the Latin alphabet.")
        return cls(name, store, np.ones(len(store.sentence_starts) - 1, dtype=bool), tuple(notes))

    @classmethod
    def from_text(cls, latin: str, name: str = "text") -> "Corpus":
        """A corpus of one string, tokenised and lemmatised, and cited by its name and line."""
        if not isinstance(latin, str):
            raise LatinlabError("from_text takes one string. For lists of words use Corpus.from_sentences.")
        document = Document(Labels(work=name), latin, keeps_lines=True, file=name)
        pieces = (tokenised([part], drop_foreign=False) for part in document.parts(BATCH))
        return cls.from_store(build(pieces), name)

    @classmethod
    def from_sentences(cls, sentences: Iterable[Iterable[str]], name: str = "sentences") -> "Corpus":
        """A corpus of ready tokens, each of which is both a form and a lemma."""
        if not isinstance(sentences, Iterable):
            raise LatinlabError(_LISTS_OF_WORDS)
        piece = ready_made(Labels(work=name), ((_ready(sentence), "", "") for sentence in sentences))
        return cls.from_store(build([piece]), name)

    def __len__(self) -> int:
        return int(self._lengths.sum())

    def __repr__(self) -> str:
        sizes = {"token": len(self), "sentence": self.kept.sum(), "text": len(self.texts)}
        counted = [f"{count:,} {noun}{'' if count == 1 else 's'}" for noun, count in sizes.items()]
        return "\n".join(["Corpus {!r}: {} in {} from {}".format(self.name, *counted), *self.notes])

    def _repr_html_(self) -> str:
        by = "author" if self.texts.author.any() else "work"
        sizes = self.texts[self.texts[by] != ""].groupby(by).tokens.sum().nlargest(5)
        largest = ", ".join(f"{name} ({tokens / len(self):.0%})" for name, tokens in sizes.items())
        head, *notes = map(html.escape, repr(self).split("\n"))
        lines = [f"<b>{head}</b>", f"Largest: {html.escape(largest)}", *notes]
        return f'<p class="mathjax_ignore tex2jax_ignore">{"<br>".join(lines)}</p>'

    @property
    def texts(self) -> pd.DataFrame:
        """A row for each text: author, work, century (negative for BC), period, genre and tokens."""
        tokens = np.diff(self._starts[self.store.text_starts])
        return Table(self._labels.assign(tokens=tokens)[tokens > 0].reset_index(drop=True))

    def sentences(self, unit: str = "lemma") -> Sentences:
        """The sentences as lists of lemmas, or with unit="form" of the words as written, folded."""
        return Sentences(self.encoded(unit))

    def encoded(self, unit: str = "lemma") -> Encoded:
        """The corpus as arrays of word numbers."""
        unit = choose("unit", unit, UNITS)
        if unit not in self._encoded:
            self._encoded[unit] = self._encode(unit)
        return self._encoded[unit]

    def vocabulary(self, unit: str = "lemma") -> Vocabulary:
        """The corpus's words, numbered as in `encoded`. It reads a typed word just as an embedding does."""
        unit = choose("unit", unit, UNITS)
        if unit not in self._vocabularies:
            encoded = self.encoded(unit)
            self._vocabularies[unit] = Vocabulary(encoded.words, encoded.counts, encoded.capitalised, unit)
        return self._vocabularies[unit]

    def locate(self, positions: NDArray[np.integer]) -> tuple[NDArray[np.intp], NDArray[np.int64]]:
        """For places in `encoded().ids`: the store's sentence of each, and its place in that sentence."""
        sentences = self._starts.searchsorted(positions, side="right") - 1
        return sentences, positions - self._starts[sentences]

    def sources(self, positions: NDArray[np.integer]) -> pd.DataFrame:
        """The author, work, reference, century and period of tokens, by their places in `encoded().ids`."""
        sentences, within = self.locate(positions)
        labels = self._labels.take(self.store.text_starts.searchsorted(sentences, side="right") - 1)
        references = self.store.references(self.store.sentence_starts[sentences] + within)
        table = labels.assign(reference=references).reset_index(drop=True)
        return table[["author", "work", "reference", "century", "period"]]

    def frequencies(self, unit: str = "lemma") -> pd.DataFrame:
        """Each word's key and count, the commonest first, indexed by rank from 1."""
        encoded = self.encoded(unit)
        ranks = pd.RangeIndex(1, len(encoded.words) + 1, name="rank")
        return Table({"word": encoded.words, "count": encoded.counts}, index=ranks)

    def passages(self, keys: str | Iterable[str], unit: str = "lemma", n: int = 3) -> pd.DataFrame:
        """Up to `n` sentences that hold all the words: of a readable length, and by different authors.

        A word may be in any spelling or inflection, or in English. The table's note says how it was read.
        """
        unit, n = choose("unit", unit, UNITS), require_int("n", n)
        encoded, vocabulary = self.encoded(unit), self.vocabulary(unit)
        readings = [vocabulary.resolve(word, english=True) for word in as_words(keys)]
        found = self.kept.copy()
        for reading in readings:
            sentences, _ = self.locate(occurrences(encoded, vocabulary.index[reading.key]))
            found &= np.bincount(sentences, minlength=len(found)) > 0
        rows = np.random.default_rng(0).permutation(np.flatnonzero(found))  # so that ties favour no author
        rows = rows[np.argsort(np.abs(self._lengths[rows] - _QUOTABLE), kind="stable")[: 100 * n]]
        sources = self.sources(self._starts[rows])
        best = np.lexsort((sources.groupby("author").cumcount(), sources.author == ""))[:n]
        table = Table(sources.iloc[best].reset_index(drop=True))
        table.insert(0, "passage", [self.store.quote(row)[0] for row in rows[best]])
        notes = [reading.note for reading in readings if reading.note]
        if not len(rows):
            words = listed([reading.word for reading in readings], "and")
            notes.append(f"No sentence of {self.name!r} holds {words} together. Try fewer words.")
        table.note = " ".join(notes)
        return table

    def select(self, **labels: Any) -> "Corpus":
        """The texts of an author, work, century, period or genre; each may be one value or several.

        Letter case is ignored, and the first words of a name will do: work="Aeneid" is all twelve books.
        """
        chosen = np.ones(len(self._labels), dtype=bool)
        names = []
        for label, wanted in labels.items():
            label = choose("label", label, Labels._fields)
            values = list(map(str, wanted if pd.api.types.is_list_like(wanted) else [wanted]))
            names.append(listed(values, "and", most=3))
            if label != "century":  # a range of centuries may well hold some without a text
                values = _matching(label, values, set(self.texts[label]) - {""})
            chosen &= self._labels[label].astype(str).isin(values).to_numpy()
        kept = self.kept & np.repeat(chosen, np.diff(self.store.text_starts))
        if not kept.any():
            raise LatinlabError(
                f"No text of {self.name!r} matches {labels}. See corpus.texts for what there is."
            )
        return replace(self, name=f"{self.name} ({', '.join(names)})" if names else self.name, kept=kept)

    def sample(self, tokens: int, seed: int = 0) -> "Corpus":
        """Just enough random sentences to reach `tokens`. With one seed, larger samples hold smaller."""
        tokens = require_int("tokens", tokens, 1, len(self))
        rows = self._shuffled(seed)
        enough = np.cumsum(self._lengths[rows]).searchsorted(tokens) + 1
        return self._part(rows[:enough], f"sample of {tokens:,}")

    def halves(self, seed: int = 0) -> tuple["Corpus", "Corpus"]:
        """The sentences dealt at random into two corpora."""
        rows = self._shuffled(seed)
        if len(rows) < 2:
            raise LatinlabError(f"{self.name!r} is one sentence, which cannot be halved. Use a longer text.")
        return self._part(rows[::2], "first half"), self._part(rows[1::2], "second half")

    @cached_property
    def _lengths(self) -> NDArray[np.int64]:
        """The tokens that each of the store's sentences gives to this corpus."""
        return np.diff(self.store.sentence_starts) * self.kept

    @cached_property
    def _starts(self) -> NDArray[np.int64]:
        """Where each of the store's sentences begins in this corpus."""
        return offsets(self._lengths)

    @cached_property
    def _labels(self) -> pd.DataFrame:
        return pd.DataFrame(self.store.texts, columns=list(Labels._fields)).astype({"century": "Int64"})

    def _shuffled(self, seed: int) -> NDArray[np.intp]:
        return np.random.default_rng(require_int("seed", seed, 0)).permutation(np.flatnonzero(self.kept))

    def _part(self, rows: NDArray[np.intp], label: str) -> "Corpus":
        kept = np.zeros_like(self.kept)
        kept[rows] = True
        return replace(self, name=f"{self.name} ({label})", kept=kept)

    def _encode(self, unit: str) -> Encoded:
        store = self.store
        words, type_word = store.vocabulary(unit)
        whole = self.kept.all()
        ids = (
            store.tokens.copy()
            if whole
            else store.tokens[np.repeat(self.kept, np.diff(store.sentence_starts))]
        )
        counts, capitalised = tally(counted(ids, len(type_word)), type_word, store.type_case, len(words))
        order = np.argsort(-counts, kind="stable")
        type_id = np.argsort(order).astype(np.int32)[type_word]
        for part in chunks(len(ids)):
            ids[part] = type_id[ids[part]]
        order = order[: np.count_nonzero(counts)]
        sentence_starts = offsets(self._lengths[self.kept])
        text_starts = np.unique(offsets(self.kept)[store.text_starts])
        by_count = [words[i] for i in order.tolist()]
        latin = np.bincount(type_word[store.type_latin], minlength=len(words))[order] > 0
        return Encoded(by_count, counts[order], capitalised[order], ids, sentence_starts, text_starts, latin)


def require_corpus(corpus: object) -> Corpus:
    """Return `corpus` if it is one."""
    if not isinstance(corpus, Corpus):
        raise LatinlabError(
            "This needs a corpus, from load_corpus(name), read_corpus(path) or Corpus.from_text(text), "
            f"not {reprlib.repr(corpus)}."
        )
    return corpus


def _ready(sentence: Iterable[str]) -> list[GivenToken]:
    keys = list(sentence) if isinstance(sentence, Iterable) else [sentence]
    if isinstance(sentence, str) or not all(isinstance(key, str) and key for key in keys):
        raise LatinlabError(_LISTS_OF_WORDS)
    if " ".join(keys).split() != keys:
        raise LatinlabError(
            f"A token of {reprlib.repr(keys)} holds a space, so it would be taken for one word. "
            "Split each sentence into its words, or use Corpus.from_text."
        )
    return [(key, key, UNKNOWN) for key in map(str, keys)]


def _matching(label: str, values: list[str], present: set[str]) -> list[str]:
    """The labels that equal each value or, if none does, begin with its words."""
    found = []
    for value in values:
        typed = value.strip().lower()
        same = [name for name in present if name.lower() == typed]
        begun = [name for name in present if name.lower().startswith((f"{typed} ", f"{typed}:", f"{typed}/"))]
        if not (same or begun):
            close = closest(value, sorted(present))
            advice = f"Did you mean {listed(close)}?" if close else "See corpus.texts for what there is."
            raise LatinlabError(f"This corpus has no {label} {value!r}. {advice}")
        found += same + begun if label == "work" else same or begun
    return found
