"""Words as people see them: textbook spelling, a short gloss and the part of speech."""

import re
from functools import cache
from os.path import commonprefix
from typing import NamedTuple

from latinlab.text.folding import fold
from latinlab.text.lexicon import generated
from latinlab.text.lookup import candidates, guesses

_SURE_V = re.compile(r"(?:\b|(?<=[aeio])|(?<=[^qgv]u))u(?=[aeiouy])")
_LIKELY_V = re.compile(r"(?:(?<=[aeiou][lr])|(?<=^(?:ad|in|ob))|(?<=^(?:con|sub)))u(?=[aeio]|u[sm])")
COMMON_USES = 15.0  # uses per million words


class Headword(NamedTuple):
    """A row of the dictionary."""

    spelling: str
    part_of_speech: str
    gloss: str
    uses: float = 0.0  # per million words

    @property
    def is_name(self) -> bool:
        return self.spelling[:1].isupper()


class Entry(NamedTuple):
    """What is shown of a key."""

    spelling: str
    gloss: str
    part_of_speech: str


@cache
def dictionary() -> dict[str, str]:
    """Key -> its ordinary word and its name, whichever exist, the commoner first."""
    return generated("words")


def words(key: str) -> list[Headword]:
    """The ordinary word and the name that have this key, the likelier first."""
    rows = (cell.split("|") for cell in dictionary().get(key, "").split("¦") if cell)
    return [Headword(spelt, part, short, float(uses)) for spelt, part, short, uses in rows]


def _word(key: str, unit: str, name: bool | None) -> Headword:
    """What the tables know of a lemma, or of the lemma that a form most likely belongs to."""
    if unit == "lemma":
        options = words(key)
    else:
        lemmas = candidates(key.title() if name else key) or guesses(key)
        options = [word for lemma in lemmas[: None if name else 1] for word in words(lemma)]
    if not options:
        return Headword(_LIKELY_V.sub("v", _SURE_V.sub("v", key)), "name" if name else "other", "")
    return next((word for word in options if word.is_name == name), options[0])


def spell_form(form: str, headword: Headword) -> str:
    """A folded form in lower-case textbook spelling, taking v from its headword as far as the two agree."""
    folded = fold(headword.spelling)
    shared = len(commonprefix([folded, form]))
    spelt = headword.spelling[:shared].lower() + form[shared:]
    if folded == form:
        return spelt
    # solvo gives solvit but solutus, and amo gives amavit
    return re.sub("v(?![aeiouy])", "u", _SURE_V.sub("v", spelt))


def entry(key: str, unit: str = "lemma", name: bool | None = None) -> Entry:
    """The spelling, gloss and part of speech of a key, from one look in the tables."""
    word = _word(key, unit, name)
    spelt = spell_form(key, word)
    # Christian texts capitalise deus and dominus, which does not make names of them.
    capital = word.is_name or (name and word.uses < COMMON_USES)
    return Entry(spelt.capitalize() if capital else spelt, word.gloss, word.part_of_speech)


def spelling(key: str, unit: str = "lemma", name: bool | None = None) -> str:
    """Textbook spelling: v for consonantal u, i for j, a capital on names.

    `name` says whether the corpus usually capitalises the word, if that is known.

    >>> spelling("iuuenis"), spelling("roma"), spelling("uoluit", "form"), spelling("soluit", "form")
    ('iuvenis', 'Roma', 'voluit', 'solvit')
    """
    return entry(key, unit, name).spelling


def gloss(key: str, unit: str = "lemma", name: bool | None = None) -> str:
    """A short English meaning, or "" if none is known. A form has the gloss of its likeliest lemma.

    >>> gloss("miles"), gloss("romam", "form")
    ('soldier', 'Rome')
    """
    return _word(key, unit, name).gloss


def part_of_speech(key: str, unit: str = "lemma", name: bool | None = None) -> str:
    """One of noun, name, verb, adjective, adverb, numeral and other."""
    return _word(key, unit, name).part_of_speech


def is_headword(word: str) -> bool:
    """Whether the dictionary has a noun, name, verb or adjective under this very spelling, however rare.

    >>> is_headword("abies"), is_headword("regem")
    (True, False)
    """
    return any(found.part_of_speech in ("noun", "name", "verb", "adjective") for found in words(fold(word)))
