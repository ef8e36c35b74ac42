"""Words as people see them: textbook spelling, a short gloss and the part of speech."""

import re
from functools import cache
from os.path import commonprefix
from typing import NamedTuple

from latinlab.text.folding import fold
from latinlab.text.lookup import candidates
from latinlab.text.tables import generated, labelled

_VOWEL_U_VOWEL = re.compile(r"(?:^|(?<=[aeio])|(?<=[^qg]u))u(?=[aeiouy])")
_LIKELY_V = re.compile(r"(?:(?<=[aeiou][lr])|(?<=^(?:ad|in|ob))|(?<=^(?:con|sub)))u(?=[aeio]|u[sm])")


class Word(NamedTuple):
    spelling: str
    part_of_speech: str
    gloss: str
    uses: float = 0.0  # per million words
    senses: str = ""  # further meanings, for looking up English


@cache
def dictionary() -> dict[str, str]:
    """Key -> its ordinary word and its name, whichever exist, the commoner first."""
    return generated("words")


@cache
def corrections() -> dict[str, list[Word]]:
    """Key -> the model-labelled words that take the place of the dictionary's."""
    table: dict[str, list[Word]] = {}
    for head, meaning in labelled("glosses"):
        spelt, _, part = head.partition(" ")
        table.setdefault(fold(spelt), []).append(Word(spelt, part, meaning))
    return table


def words(key: str) -> list[Word]:
    """The ordinary word and the name that have this key, the likelier first."""
    cells = (cell.split("|") for cell in dictionary().get(key, "").split("¦") if cell)
    listed = {
        spelt.islower(): Word(spelt, part, meaning, float(uses), senses)
        for spelt, part, meaning, uses, senses in cells
    }
    corrected = {}
    for word in corrections().get(key, []):
        ordinary = word.spelling.islower()
        old = listed.get(ordinary, Word("", "other" if ordinary else "name", ""))
        corrected[ordinary] = word._replace(
            part_of_speech=word.part_of_speech or old.part_of_speech, uses=old.uses, senses=old.senses
        )
    return [*corrected.values(), *(word for ordinary, word in listed.items() if ordinary not in corrected)]


def _word(key: str, unit: str, name: bool | None) -> Word:
    lemmas = [key] if unit == "lemma" else candidates(key.title() if name else key)
    options = words(lemmas[0]) if lemmas else []
    if unit != "lemma" and name and not any(word.spelling.istitle() for word in options):
        options = next(
            (
                named
                for lemma in lemmas
                if (named := [word for word in words(lemma) if word.spelling.istitle()])
            ),
            options,
        )
    unlisted = Word(_LIKELY_V.sub("v", _VOWEL_U_VOWEL.sub("v", key)), "name" if name else "other", "")
    return next(
        (word for word in options if word.spelling.istitle() == name), options[0] if options else unlisted
    )


def spelling(key: str, unit: str = "lemma", name: bool | None = None) -> str:
    """Textbook spelling: v for consonantal u, i for j, a capital on names.

    `name` says whether the corpus usually capitalises the word, if that is known.

    >>> spelling("iuuenis"), spelling("roma"), spelling("uoluit", "form"), spelling("soluit", "form")
    ('iuvenis', 'Roma', 'voluit', 'solvit')
    """
    headword = _word(key, unit, name).spelling
    shared = len(commonprefix([fold(headword), key]))
    spelt = headword[:shared].lower() + key[shared:]
    if fold(headword) != key:  # an inflected form: solvo gives solvit but solutus, and amo gives amavit
        spelt = re.sub(r"v(?![aeiouy])", "u", _VOWEL_U_VOWEL.sub("v", spelt))
    return spelt.capitalize() if name or headword.istitle() else spelt


def gloss(key: str, unit: str = "lemma", name: bool | None = None) -> str:
    """A short English meaning, or "" if none is known. A form has the gloss of its likeliest lemma.

    >>> gloss("miles"), gloss("romam", "form")
    ('soldier', 'Rome')
    """
    return _word(key, unit, name).gloss


def part_of_speech(key: str, unit: str = "lemma", name: bool | None = None) -> str:
    """One of noun, name, verb, adjective, adverb, numeral and other."""
    return _word(key, unit, name).part_of_speech
