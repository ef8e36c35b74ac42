"""A list of words as people meet it: found from any spelling or inflection, shown with a gloss.

Every call that takes a typed word reads it here, whether it asks an embedding, a corpus or a widget.
"""

import math
import re
import reprlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from latinlab import text
from latinlab._support.tables import Table
from latinlab.errors import LatinlabError, UnknownWordError, choose, closest, listed

UNITS = ("lemma", "form")
LONGEST_TYPED = 100  # characters

_PUNCTUATION = " \t\r\n.,;:!?\"'“”‘’«»*-"
_GLOSS = re.compile(r" [—(“].*")  # as our own tables and notes put one after a word
# Where a spelling is both Latin and English, these decide which a reader more likely means.
_FAMILIAR_FORM = 20.0  # uses per million: die and pace are above it, time and bone below
_OUTNUMBERED = 50  # a headword yields to a translation this many times commoner: man (manna) to homo


@dataclass(frozen=True)
class Reading:
    """What a typed word was taken to be, and what else it could be. `note` says so, if there is any doubt."""

    typed: str
    key: str
    word: str
    others: tuple[str, ...] = ()
    note: str = ""
    english: bool = False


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
    """Folded keys, commonest first, with their counts and how often each is written with a capital.

    `rare` has the counts of the words that the text holds too seldom for them to be listed.
    """

    def __init__(
        self,
        words: Sequence[str],
        counts: np.ndarray | None = None,
        capitalised: np.ndarray | None = None,
        unit: str = "lemma",
        rare: Mapping[str, int] | None = None,
    ) -> None:
        self.words = list(words)
        if not all(isinstance(word, str) for word in self.words):
            raise LatinlabError("Each word must be text in quotation marks, such as 'rex'.")
        self.index = {word: row for row, word in enumerate(self.words)}
        self.counts = np.zeros(len(self), np.int64) if counts is None else np.asarray(counts, np.int64)
        self.capitalised = np.asarray(
            [np.nan] * len(self) if capitalised is None else capitalised, np.float32
        )
        self.unit = choose("unit", unit, UNITS)
        self.rare = rare or {}
        self._entries: dict[str, text.Entry] = {}
        if not self.counts.shape == self.capitalised.shape == (len(self.index),) == (len(self),):
            raise LatinlabError("Each word must be listed once, with one count.")

    def __len__(self) -> int:
        return len(self.words)

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self.find(word) is not None

    def find(self, word: str) -> str | None:
        """The key of a Latin word, or None. Among forms, only that very form will do."""
        key = self._meant(word)
        return key if key in self.index else None

    def find_headword(self, word: str) -> str | None:
        """As `find`, for a word from a list: a headword, however rare, is never read as a form of another."""
        key = self.find(word)
        return None if key not in (word, _folded(word)) and text.is_headword(_bare(word)) else key

    def key(self, word: str) -> str:
        """The key of `resolve(word)`, without the work of explaining it."""
        key = self.find(word)
        return self.resolve(word).key if key is None else key

    def resolve(self, word: str, english: bool = False) -> Reading:
        """Read a word in any spelling or inflection, or raise an error that says why it cannot be found.

        With `english`, an English word is read as its likeliest Latin.
        """
        key = self.find(word)
        if english and (latin := self._as_english(word, key)):
            others = tuple(self._entry(other).spelling for other in latin[1:4])
            note = f"{word.strip()} is read as English, for {self._glossed(latin[0])}."
            return Reading(word, latin[0], self._entry(latin[0]).spelling, others, note, english=True)
        if key is None and self.unit == "form" and self._lemma(word) in self.index:
            key = self._lemma(word)
        if key is None:
            raise self._not_found(word)
        rivals = [other for other in self._readings(word) if other != key][:3] if self.unit == "lemma" else []
        note = ""
        if rivals or key not in (word, _folded(word)):
            also = f"; it could also be from {listed(list(map(self._glossed, rivals)))}" if rivals else ""
            note = f"{word.strip()} is read as {self._glossed(key)}{also}."
        others = tuple(self._entry(other).spelling for other in rivals)
        return Reading(word, key, self._entry(key).spelling, others, note)

    def suggest(self, typed: str, n: int = 3) -> list[str]:
        """Words that `typed` may have meant: translations, other readings, then near spellings."""
        keys = [*self.translations(typed), *self._readings(typed), *closest(_folded(typed), self.words, n)]
        return [self._entry(key).spelling for key in list(dict.fromkeys(keys))[:n]]

    def translations(self, english: str) -> list[str]:
        """The keys that an English word may stand for, best first."""
        return [key for key in text.from_english(_bare(english)) if key in self.index]

    def shown(self, word: str) -> str:
        """A word in textbook spelling."""
        return self._entry(self.key(word)).spelling

    def gloss(self, word: str) -> str:
        """A few words of English for a word."""
        return self._entry(self.key(word)).gloss

    def part_of_speech(self, word: str) -> str:
        """One of noun, name, verb, adjective, adverb, numeral and other."""
        return self._entry(self.key(word)).part_of_speech

    def describe(self, words: str | Iterable[str]) -> Table:
        """The spelling, gloss, part of speech and count of each word."""
        rows = [(*self._entry(key), self._count(key)) for key in map(self.key, as_words(words))]
        return Table(rows, columns=["word", "gloss", "part_of_speech", "count"])

    def _meant(self, word: str) -> str:
        """The key under which the word's uses would be counted, whether or not this vocabulary has it."""
        if isinstance(word, str) and word in self.index:  # ready-made tokens are keys, folded or not
            return word
        if (form := _folded(word)) in self.index:
            return form
        if self.unit == "lemma":
            return self._lemma(word)
        if form in self.rare or not form.isalpha():
            return form
        return next(iter(text.split_word(form)), form)  # without its enclitic

    def _lemma(self, word: str) -> str:
        """The likeliest lemma. Which lemmas are here has no say in it, or abies would be taken for abeo."""
        spelt, form = _bare(word), _folded(word)
        if " " in form and all(map(text.is_latin, form.split())):  # res publica
            return next(iter(text.candidates("".join(spelt.split()))), form)
        if not form.isalpha():
            return form
        lemmas = text.candidates(spelt)
        if form in lemmas[:1] or (form in lemmas and _is_separate(form, lemmas[0])):
            return form
        lemma = lemmas[0] if lemmas else form
        if not self._has(lemma):
            # The dictionary knows its own words' forms: legoi is a slip of the hand, not a new case of lego.
            guesses = filter(self._has, text.guesses(form))
            lemma = next((key for key in guesses if self._is_name(key) or not text.is_latin(key)), lemma)
        if self._has(lemma) and not text.frequency(form) and text.from_english(spelt):
            return form  # "king" is no medieval spelling of cingo
        return lemma

    def _readings(self, word: str) -> list[str]:
        """The lemmas here of which the word could plausibly be a form."""
        form = _folded(word)
        return [key for key in text.candidates(_bare(word)) if key in self.index] if form.isalpha() else []

    def _as_english(self, word: str, key: str | None) -> list[str]:
        """The word's translations, if it is likelier to be English than the Latin word `key`."""
        if key is None:
            return self.translations(word)
        form = _folded(word)
        if text.frequency(form) >= _FAMILIAR_FORM or key in (latin := self.translations(word)) or not latin:
            return []
        is_headword = key == form and (text.is_latin(form) or (_bare(word).istitle() and self._is_name(key)))
        return [] if is_headword and self._count(latin[0]) <= _OUTNUMBERED * self._count(key) else latin

    def _not_found(self, word: str) -> UnknownWordError:
        if not _folded(word):
            return UnknownWordError(f"Type one Latin word, of {LONGEST_TYPED} letters at most, such as rex.")
        key, suggestions = self._meant(word), self.suggest(word, 5)
        is_latin = text.is_latin(_folded(word)) and key.isalpha()
        absent = f"{word!r} is not in this vocabulary ({len(self):,} {self.unit}s)."
        english = self.translations(word)[:4]
        advice = f" If it is English, try {listed(list(map(self._glossed, english)))}." if english else ""
        if key in self.rare and (is_latin or not english):
            return UnknownWordError(self._too_rare(key) + advice, suggestions, "rare")
        if english or (not is_latin and text.from_english(_bare(word))):
            if not english:
                wanted = listed([self._glossed(latin) for latin in text.from_english(_bare(word))[:3]])
                advice = f" Nor is its Latin, if it is English: {wanted}."
            return UnknownWordError(absent + advice, suggestions, "english")
        if len(_bare(word).split()) > 1:
            advice = " Ask for one word at a time."
        elif is_latin and text.gloss(key, self.unit):
            advice = f" It is Latin, {self._glossed(key)}, but the text has too little of it or none."
        elif suggestions:
            advice = f" Did you mean {listed(suggestions[:3])}?"
        return UnknownWordError(absent + advice, suggestions)

    def _too_rare(self, key: str) -> str:
        count = self.rare[key]
        return f"{self._glossed(key)} occurs {'once' if count == 1 else f'{count:,} times'} in the text"

    def _has(self, key: str) -> bool:
        return key in self.index or key in self.rare

    def _entry(self, key: str) -> text.Entry:
        if key not in self._entries:
            self._entries[key] = text.entry(key, self.unit, self._is_name(key))
        return self._entries[key]

    def _count(self, key: str) -> int:
        return int(self.counts[self.index[key]]) if key in self.index else self.rare.get(key, 0)

    def _is_name(self, key: str) -> bool | None:
        return is_name(self.capitalised[self.index[key]]) if key in self.index else None

    def _glossed(self, key: str) -> str:
        spelling, gloss, _ = self._entry(key)
        return f"{spelling} “{gloss}”" if gloss else spelling


def _is_separate(headword: str, likelier: str) -> bool:
    """Whether a headword is another word than the one it is likelier a form of, as ruta is than ruo.

    It is not if it is that verb's participle (deceptus), or if all its forms are counted under that (omnia).
    """
    if headword.endswith(("tus", "sus", "ns")) and text.part_of_speech(likelier) == "verb":
        return False
    return headword in text.lemmatize(form for form, _ in text.paradigm(headword))


def _bare(word: str) -> str:
    """A typed word without the punctuation or the gloss that may have been copied with it."""
    if not isinstance(word, str):
        raise LatinlabError(f"A word must be text in quotation marks, like 'rex', not {reprlib.repr(word)}.")
    word = _GLOSS.sub("", word.strip()).strip(_PUNCTUATION)
    return " ".join(word.split()) if len(word) <= LONGEST_TYPED else ""


def _folded(word: str) -> str:
    return text.fold(_bare(word))
