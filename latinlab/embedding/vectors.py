"""The Embedding type: a vector for each word, and the questions that can be put to them."""

import reprlib
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from latinlab import text
from latinlab._support.tables import Table, noted
from latinlab.embedding import exports, native
from latinlab.embedding.contents import Contents
from latinlab.embedding.expressions import parse
from latinlab.embedding.geometry import largest, lengths, unit_rows
from latinlab.embedding.reliability import Reliability, judge
from latinlab.embedding.vocabulary import LONGEST_TYPED, Reading, Vocabulary, as_words
from latinlab.errors import LatinlabError, UnknownWordError, choose, listed, require_int
from latinlab.subwords import Subwords

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

PARTS_OF_SPEECH = ("noun", "name", "verb", "adjective", "adverb", "numeral", "other")


class Embedding(Vocabulary):
    """Word vectors, with a record in `info` of how they were made."""

    def __init__(
        self,
        words: Sequence[str],
        vectors: np.ndarray,
        counts: np.ndarray | None = None,
        capitalised: np.ndarray | None = None,
        unit: str = "lemma",
        info: Mapping[str, Any] | None = None,
        subwords: Subwords | None = None,
        rare: Mapping[str, int] | None = None,
    ) -> None:
        super().__init__(words, counts, capitalised, unit, rare)
        is_frozen = isinstance(vectors, np.ndarray) and not vectors.flags.writeable
        self._vectors = np.array(vectors, np.float32, order="C", copy=None if is_frozen else True)
        self._vectors.setflags(write=False)
        self.info = dict(info or {})
        self.subwords = subwords
        if self.vectors.ndim != 2 or len(self.vectors) != len(self) or not self.vectors.size:
            raise LatinlabError(f"{len(self):,} words need a row of numbers each, not {self.vectors.shape}.")
        if not np.isfinite([self.vectors.min(), self.vectors.max()]).all():
            raise LatinlabError("Some of these vectors hold NaN or infinity instead of numbers.")

    @property
    def vectors(self) -> np.ndarray:
        """A row for each of `words`. It is read-only: to change the numbers, make a new Embedding."""
        return self._vectors

    @property
    def name(self) -> str:
        """What tables and plots call these vectors."""
        return str(self.info.get("name", "vectors"))

    @property
    def dim(self) -> int:
        """How many numbers each vector has."""
        return int(self.vectors.shape[1])

    @cached_property
    def unit_vectors(self) -> np.ndarray:
        """The vectors at length one."""
        rows = unit_rows(self.vectors)
        rows.setflags(write=False)
        return rows

    @cached_property
    def reliability(self) -> Reliability:
        """Whether these vectors learnt from enough text for their neighbours to be shown."""
        return judge(self.info.get("tokens"), self.counts, self.vectors)

    @cached_property
    def _lengths(self) -> np.ndarray:
        """With these, a query needs no second copy of the vectors."""
        return lengths(self.vectors)

    def __repr__(self) -> str:
        return f"<Embedding {self.name}: {len(self):,} {self.unit}s, {self.dim} dimensions>"

    def __getitem__(self, words: str | Iterable[str]) -> np.ndarray:
        """The vector of a word, or a row for each of several."""
        if isinstance(words, str) or not isinstance(words, Iterable):
            return self.vectors_of([self.key(words)])[0]
        return self.vectors_of(list(map(self.key, words)))

    def vectors_of(self, keys: Sequence[str]) -> np.ndarray:
        """A row for each key that `resolve` gave."""
        rows = [self.vectors[self.index[key]] if key in self.index else self._built(key) for key in keys]
        return np.array(rows, np.float32).reshape(len(keys), self.dim)

    def resolve(self, word: str, english: bool = False) -> Reading:
        """Read a word in any spelling or inflection; fastText can also build one from its letters."""
        key = text.fold(word.strip()) if isinstance(word, str) else ""
        can_build = self.subwords is not None and key.isalpha() and len(key) <= LONGEST_TYPED
        if not can_build or word in self or self._built(key) is None:
            return super().resolve(word, english)
        if self.translations(word) and (english or not text.frequency(key)):
            return super().resolve(word, english)
        note = f"{word.strip()} is not in this vocabulary, so fastText built its vector from its letters."
        if near := self.suggest(word):
            note += f" Or did you mean {listed(near)}?"
        return Reading(word, key, self._entry(key).spelling, note=note)

    def nearest(
        self, vector: np.ndarray, k: int, exclude: Iterable[str] = ()
    ) -> tuple[np.ndarray, np.ndarray]:
        """The rows of the k words nearest to a vector, and their cosines, leaving out the keys `exclude`."""
        cosines = self.vectors @ unit_rows(np.asarray(vector, np.float32)) / self._lengths
        left_out = list({self.index[key] for key in exclude if key in self.index})
        cosines[left_out] = -np.inf
        k = min(k, len(self) - len(left_out))
        rows = largest(cosines[None], k)[0]
        return rows, cosines[rows]

    def neighbours(self, word: str, k: int = 10, part_of_speech: str | None = None) -> Table:
        """The k words whose vectors point most nearly the same way as this word's."""
        return self._answer([(1, word)], k, part_of_speech=part_of_speech)

    def analogy(self, a: str, b: str, c: str, k: int = 10, keep_inputs: bool = False) -> Table:
        """`a` is to `b` as `c` is to what? The words nearest to b - a + c."""
        return self._answer([(-1, a), (1, b), (1, c)], k, keep_inputs)

    def arithmetic(self, expression: str, k: int = 10, keep_inputs: bool = False) -> Table:
        """The words nearest to a sum such as "rex - vir + femina"."""
        return self._answer(parse(expression), k, keep_inputs)

    def similarity(self, a: str, b: str) -> float:
        """The cosine between two words."""
        first, second = unit_rows(self[[a, b]])
        return float(first @ second)

    def odd_one_out(self, words: str | Iterable[str]) -> str:
        """The word furthest from the centre of the group, as it was typed."""
        group = {self.key(word): word for word in as_words(words)}
        if len(group) < 3:
            raise LatinlabError(
                f"An odd one out needs three different words or more; these are {len(group)}."
            )
        vectors = unit_rows(self.vectors_of(list(group)))
        return list(group.values())[vectors.dot(vectors.sum(axis=0)).argmin()]

    def restrict(self, keys: Iterable[str]) -> "Embedding":
        """These vectors for the given words alone, which may be keys or in textbook spelling."""
        found = {word: self.find_headword(word) for word in as_words(keys)}
        if missing := sorted(word for word, key in found.items() if key is None):
            raise UnknownWordError(f"{self.name} has no vector for {listed(missing, most=5)}.")
        keys = set(filter(None, found.values()))
        rows = sorted(self.index[key] for key in keys)
        words = [self.words[row] for row in rows]
        dropped = {key: self._count(key) for key in self.words if key not in keys}
        arrays = self.vectors[rows], self.counts[rows], self.capitalised[rows]
        fewer = Embedding(words, *arrays, self.unit, self.info, rare={**self.rare, **dropped})
        fewer.reliability = self.reliability
        return fewer

    def to_gensim(self) -> "KeyedVectors":
        """A copy as gensim's KeyedVectors, with folded keys."""
        return exports.keyed_vectors(self.words, self.vectors, self.counts)

    def save(self, path: str | Path, compact: bool = False) -> None:
        """Write one file for `load_embedding`. `compact` rounds to 8 bits, a quarter of the size."""
        arrays = self.vectors, self.counts, self.capitalised
        contents = Contents(self.words, *arrays, self.unit, self.info, self.subwords, dict(self.rare))
        native.write(contents, path, compact)

    def to_word2vec(self, path: str | Path, binary: bool | None = None) -> None:
        """Write word2vec's format, with folded keys: binary if the name ends in .bin, otherwise text."""
        binary = Path(path).suffix.lower() == ".bin" if binary is None else binary
        exports.write_word2vec(self.words, self.vectors, path, binary)

    def to_projector(self, folder: str | Path) -> tuple[Path, Path]:
        """Write the Embedding Projector's two TSV files into a folder, and return their paths."""
        return exports.write_projector(self.describe(self.words), self.vectors, folder)

    def _too_rare(self, key: str) -> str:
        count, needed = self.rare[key], self.info.get("settings", {}).get("min_count", 0)
        why = f"and {needed:,} are needed for a vector" if count < needed else "but has no vector here"
        return f"{super()._too_rare(key)}, {why}. ll.uses(word, corpus) shows every use."

    def _built(self, key: str) -> np.ndarray | None:
        assert self.subwords is not None
        return self.subwords.vector(self._entry(key).spelling.lower() if self.subwords.writes_v else key)

    def _answer(
        self,
        terms: list[tuple[int, str]],
        k: int,
        keep_inputs: bool = False,
        part_of_speech: str | None = None,
    ) -> Table:
        k = require_int("k", k)
        readings = [self.resolve(word) for _, word in terms]
        keys = [reading.key for reading in readings]
        target = np.dot([sign for sign, _ in terms], unit_rows(self.vectors_of(keys)))
        if target.dot(target) < 1e-12:
            raise LatinlabError(
                "That comes to a vector of zeros, which is no nearer to one word than another."
            )
        inputs = () if keep_inputs else keys
        if part_of_speech is None:
            rows, cosines = self.nearest(target, k, inputs)
        else:
            wanted = choose("part of speech", part_of_speech, PARTS_OF_SPEECH)
            rows, cosines = self.nearest(target, len(self), inputs)
            found = (i for i, row in enumerate(rows) if self.part_of_speech(self.words[row]) == wanted)
            places = list(islice(found, k))
            rows, cosines = rows[places], cosines[places]
        notes = [self.reliability.note, *(reading.note for reading in readings)]
        table = self.describe([self.words[row] for row in rows]).assign(similarity=cosines.astype(float))
        shown = table[["word", "similarity", "gloss"]].head(k if self.reliability.usable else 0)
        return noted(shown, " ".join(filter(None, dict.fromkeys(notes))))


def require_embedding(emb: object) -> Embedding:
    """Return `emb` if it is a set of vectors."""
    if not isinstance(emb, Embedding):
        raise LatinlabError(
            f"This needs vectors, from load_embedding(name) or train(corpus), not {reprlib.repr(emb)}."
        )
    return emb
