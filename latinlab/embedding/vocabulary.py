"""A list of words as people meet it: found from any spelling or inflection, shown with a gloss."""

import math
import reprlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from latinlab import text
from latinlab._support.tables import Table
from latinlab.errors import LatinlabError, UnknownWordError, choose, listed

UNITS = ("lemma", "form")
LONGEST_WORD = 100
_PUNCTUATION = " \t\r\n.,;:!?\"'“”‘’«»"


@dataclass(frozen=True)
class Reading:
    """What a typed word was taken to be. `note` says so, unless there is nothing to say."""

    typed: str
    key: str
    word: str
    others: tuple[str, ...] = ()
    note: str = ""


def as_words(words: str | Iterable[str]) -> list[str]:
    """A list of words, also when they were typed as one string.

    >>> as_words("rex dux, consul")
    ['rex', 'dux', 'consul']
    """
    if not isinstance(words, Iterable):
        raise LatinlabError(f"Give a list of words, such as ['rex', 'dux'], not {reprlib.repr(words)}.")
    return words.replace(",", " ").replace(";", " ").split() if isinstance(words, str) else list(words)


def is_name(capitalised: float) -> bool | None:
    """Whether a word that has a capital in this share of its uses is a name; None if that is unknown."""
    return None if math.isnan(capitalised) else bool(capitalised > 0.5)


class Vocabulary:
    """Folded keys, commonest first, with their counts and how often each is written with a capital."""

    def __init__(
        self,
        words: Sequence[str],
        counts: np.ndarray | None = None,
        capitalised: np.ndarray | None = None,
        unit: str = "lemma",
    ) -> None:
        self.words = list(words)
        if not all(issubclass(kind, str) for kind in set(map(type, self.words))):
            raise LatinlabError("Each word must be text in quotation marks, such as 'rex'.")
        self.index = {word: row for row, word in enumerate(self.words)}
        self.counts = np.zeros(len(self), np.int64) if counts is None else np.asarray(counts, np.int64)
        self.capitalised = np.asarray(
            [np.nan] * len(self) if capitalised is None else capitalised, np.float32
        )
        self.unit = choose("unit", unit, UNITS)
        self._entries: dict[str, text.Entry] = {}
        if not self.counts.shape == self.capitalised.shape == (len(self.index),) == (len(self),):
            raise LatinlabError("Each word must be listed once, with one count.")

    def __len__(self) -> int:
        return len(self.words)

    def __iter__(self) -> Iterable[str]:
        return iter(self.words)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self.find(word) is not None

    def find(self, word: str) -> str | None:
        """The key of a word, or None. Among forms, only that very form will do."""
        if isinstance(word, str) and word in self.index:  # ready-made tokens are keys, folded or not
            return word
        if (key := _key(word)) in self.index:
            return key
        if self.unit == "lemma":
            return next(iter(self._lemmas(word)), None)
        bare = text.split_word(key)[:1]  # without its enclitic
        return bare[0] if bare and key.isalpha() and bare[0] in self.index else None

    def resolve(self, word: str) -> Reading:
        """Read a word in any spelling or inflection, or raise an error that suggests others."""
        key = self.find(word) or next(iter(self._lemmas(word)), None)
        if key is None:
            raise self._unknown(word)
        others = [other for other in self._lemmas(word) if other != key][:3] if self.unit == "lemma" else []
        note = ""
        if others or key not in (word, _key(word)):
            note = f"{word.strip()} is read as {self._glossed(key)}"
            note += (
                f"; it could also be from {listed([self._glossed(o) for o in others])}." if others else "."
            )
        return Reading(word, key, self.shown(key), tuple(map(self.shown, others)), note)

    def suggest(self, typed: str, n: int = 3) -> list[str]:
        """Words that `typed` may have meant: its translations if it is English, then near spellings."""
        near = self._near(typed, n)
        return [self.shown(key) for key in dict.fromkeys(self.translations(typed) + near)][:n]

    def translations(self, english: str) -> list[str]:
        """The keys that an English word may stand for, best first."""
        return [key for key in text.from_english(english.strip(_PUNCTUATION)) if key in self.index]

    def shown(self, key: str) -> str:
        """A key in textbook spelling."""
        return self._entry(key).spelling

    def gloss(self, key: str) -> str:
        """A few words of English for a key."""
        return self._entry(key).gloss

    def part_of_speech(self, key: str) -> str:
        """One of noun, name, verb, adjective, adverb, numeral and other."""
        return self._entry(key).part_of_speech

    def describe(self, keys: Iterable[str]) -> Table:
        """The spelling, gloss, part of speech and count of each key."""
        rows = [(*self._entry(key), self._count(key)) for key in keys]
        return Table(rows, columns=["word", "gloss", "part_of_speech", "count"])

    def _entry(self, key: str) -> text.Entry:
        if key not in self._entries:
            self._entries[key] = text.entry(key, self.unit, self._is_name(key))
        return self._entries[key]

    def _lemmas(self, word: str) -> list[str]:
        key = _key(word)
        if not key.isalpha():
            return []
        if not (known := [lemma for lemma in text.candidates(key) if lemma in self.index]):
            # The dictionary knows its own words' forms: legoi is a slip of the hand, not a new case of lego.
            guesses = (lemma for lemma in text.guesses(key) if lemma in self.index)
            known = [lemma for lemma in guesses if self._is_name(lemma) or not text.is_latin(lemma)][:1]
        if set(known) - {key} and not text.is_latin(key) and text.from_english(word.strip(_PUNCTUATION)):
            return []  # "king" is English, not a medieval spelling of cingo
        return known

    def _count(self, key: str) -> int:
        return int(self.counts[self.index[key]]) if key in self.index else 0

    def _is_name(self, key: str) -> bool | None:
        return is_name(self.capitalised[self.index[key]]) if key in self.index else None

    def _glossed(self, key: str) -> str:
        gloss = self.gloss(key)
        return f"{self.shown(key)} “{gloss}”" if gloss else self.shown(key)

    def _near(self, typed: str, n: int) -> list[str]:
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        key = _key(typed)
        slips = min(3, (len(key) + 1) // 2)
        # Ties come in the order of the list, so the commoner word is offered first.
        near = process.extract(key, self.words, scorer=OSA.distance, score_cutoff=slips, limit=n)
        return [word for word, _, _ in near] if key else []

    def _unknown(self, word: str) -> UnknownWordError:
        if not _key(word):
            return UnknownWordError(f"Type one Latin word, of {LONGEST_WORD} letters at most, such as rex.")
        message = f"{word!r} is not in this vocabulary ({len(self):,} {self.unit}s)."
        if english := self.translations(word)[:4]:
            message += f" If it is English, try {listed([self._glossed(key) for key in english])}."
        elif len(word.split()) > 1:
            message += " Ask for one word at a time."
        elif near := self._near(word, 3):
            message += f" Did you mean {listed([self.shown(key) for key in near])}?"
        return UnknownWordError(message, self.suggest(word, 5))


def _key(word: str) -> str:
    if not isinstance(word, str):
        raise LatinlabError(f"A word must be text in quotation marks, like 'rex', not {reprlib.repr(word)}.")
    word = word.strip(_PUNCTUATION)
    return text.fold(word) if len(word) <= LONGEST_WORD else ""
