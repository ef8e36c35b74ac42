"""What a typed word could be."""

from latinlab.text.guessing import compound, headwords
from latinlab.text.lemmas import MOSTLY, UNKNOWN, bare, ranked
from latinlab.text.morphology import LONGEST_WORD, SHORT, exact_readings, listed_forms, readings

_PLAUSIBLE = 1 / 20_000  # as likely as the best reading


def candidates(word: str) -> list[str]:
    """The lemmas that a word could be a form of, likeliest first. Far-fetched readings are left out.

    >>> candidates("legis")
    ['lex', 'lego']
    """
    form = bare(word)
    found = readings(form)
    floor = max(found.values(), default=0.0) * _PLAUSIBLE
    plausible = {lemma: uses for lemma, uses in found.items() if uses >= floor or lemma.lower() == form}
    keys = ranked(plausible, MOSTLY if word.istitle() else UNKNOWN)
    return list(dict.fromkeys([listed_forms()[form], *keys])) if form in listed_forms() else keys


def guesses(word: str) -> list[str]:
    """Keys that an unlisted or oddly spelt word may be stored under; keep those that your vocabulary has.

    >>> "hrodgarus" in guesses("Hrodgarum")
    True
    """
    form = bare(word)
    if not form or len(form) > LONGEST_WORD:
        return []
    return [key for key in dict.fromkeys([*headwords(form), compound(form)]) if key]


def is_latin(form: str) -> bool:
    """Whether the dictionary can read this word. Only long words may be respelt, or much English would pass.

    >>> is_latin("virtutemque"), is_latin("the")
    (True, False)
    """
    host = bare(form)
    return host in listed_forms() or bool(readings(host) if len(host) > SHORT else exact_readings(host))
