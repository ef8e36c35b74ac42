"""What a typed word could be."""

from functools import cache

from latinlab.text.folding import fold
from latinlab.text.guessing import compound, headwords, irregular_headwords
from latinlab.text.lemmas import CAPITAL_ODDS, LISTED_USES, bare, weighed
from latinlab.text.lexicon import labelled
from latinlab.text.morphology import LONGEST_WORD, SHORT, exact_readings, listed_forms, readings

PLAUSIBLE = 0.05  # a second reading is worth naming if it is this likely, relative to the first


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
    floor = max(uses.values(), default=0.0) * PLAUSIBLE
    return [key for key in sorted(uses, key=uses.__getitem__, reverse=True) if uses[key] >= floor]


def guesses(word: str) -> list[str]:
    """Keys that an unlisted or oddly spelt word may be stored under; keep those that your vocabulary has.

    >>> "hrodgarus" in guesses("Hrodgarum")
    True
    """
    form = bare(word)
    if not form or len(form) > LONGEST_WORD:
        return []
    return [
        key for key in dict.fromkeys([*headwords(form), *irregular_headwords(form), compound(form)]) if key
    ]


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
