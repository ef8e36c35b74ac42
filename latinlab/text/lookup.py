"""What a typed word could be."""

from functools import cache

from latinlab.text.folding import fold
from latinlab.text.guessing import compound, headwords, irregular_headwords
from latinlab.text.lemmas import CAPITAL_ODDS, bare, weighed
from latinlab.text.lexicon import labelled
from latinlab.text.morphology import (
    LISTED_USES,
    LONGEST_WORD,
    SHORT,
    exact_readings,
    headwords_known,
    listed_forms,
    readings,
)

PLAUSIBLE = 0.05  # a second reading is worth naming if it is this likely, relative to the first
PLAUSIBLE_BESIDE_HEADWORD = 0.2  # whoever types a dictionary headword most likely means it


@cache
def _listed_readings() -> dict[str, list[str]]:
    return {form: lemmas.split() for form, lemmas in labelled("readings")}


def candidates(word: str) -> list[str]:
    """The lemmas that a word could be a form of, likeliest first. Far-fetched readings are left out.

    >>> candidates("legis")
    ['lex', 'lego']
    """
    form = bare(word)
    if form in _listed_readings():
        return list(_listed_readings()[form])
    uses = weighed(form, CAPITAL_ODDS if word.istitle() else 1.0)
    if not uses:  # a name in a Greek case, or one of a people that is filed under its plural
        return [head for head in irregular_headwords(form) if head.title() in headwords_known()][:1]
    keys = sorted(uses, key=uses.__getitem__, reverse=True)
    share = PLAUSIBLE_BESIDE_HEADWORD if keys[:1] == [form] else PLAUSIBLE
    return [key for key in keys if uses[key] >= share * uses[keys[0]]]


def guesses(word: str) -> list[str]:
    """Keys that an unlisted or oddly spelt word may be stored under; keep those that your vocabulary has.

    >>> "hrodgarus" in guesses("Hrodgarum")
    True
    """
    form = bare(word)
    if not form or len(form) > LONGEST_WORD:
        return []
    keys = [*headwords(form), *irregular_headwords(form), compound(form)]
    return [key for key in dict.fromkeys(keys) if key]


def is_latin(form: str) -> bool:
    """Whether the dictionary can read this word. Only long words may be respelt, or much English would pass.

    >>> is_latin("virtutemque"), is_latin("the")
    (True, False)
    """
    host = bare(form)
    return host in listed_forms() or bool(readings(host) if len(host) > SHORT else exact_readings(host))


def frequency(word: str) -> float:
    """How often, per million words of Latin, this very spelling is to be expected.

    >>> frequency("rex") > frequency("time") > frequency("king") == 0
    True
    """
    form = fold(word)
    return max(sum(exact_readings(form).values()), LISTED_USES if form in listed_forms() else 0.0)
