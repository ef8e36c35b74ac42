"""Read a form as a dictionary stem plus an ending, and say how likely each reading is."""

import re
from collections import defaultdict
from functools import cache

from latinlab.text.folding import loosen
from latinlab.text.lexicon import generated, labelled

LONGEST_WORD = 40
LONGEST_ENDING = 9
RARE = 0.05  # below this many uses per million words, a form may well be a misspelling of a commoner one
RESPELT = 0.1  # how much less likely a reading becomes with each letter that must be added or dropped
SHORT, FAR_FETCHED = 6, 0.002  # almost any short string can be respelt into some unlikely form: horse, orse


@cache
def listed_forms() -> dict[str, str]:
    """Form -> lemma, for irregular forms and for common ones that have several readings."""
    return {form: lemma for lemma, forms in labelled("forms") for form in forms.split() or [lemma]}


@cache
def stems() -> dict[str, str]:
    """Stem -> 'lemma,pattern,uses per million' for each word that has it. Names have a capital."""
    return generated("stems")


@cache
def patterns() -> dict[str, str]:
    """Pattern -> 'ending,share of the word's uses,features' for each of its endings."""
    return generated("endings")


@cache
def _shares(pattern: str) -> dict[str, float]:
    shares: dict[str, float] = defaultdict(float)
    for cell in patterns()[pattern].split(";"):
        ending, share, _ = cell.split(",")
        shares[ending] += float(share)
    return dict(shares)


@cache
def _words(stem: str) -> list[tuple[str, dict[str, float], float]]:
    cells = (cell.split(",") for cell in stems()[stem].split(";"))
    return [(lemma, _shares(pattern), float(uses)) for lemma, pattern, uses in cells]


@cache
def _loose_stems() -> dict[str, list[str]]:
    index = defaultdict(list)
    for key, stem in zip(loosen("\n".join(stems())).split("\n"), stems(), strict=True):
        index[key].append(stem)
    return dict(index)


@cache
def _endings() -> set[str]:
    return set(re.findall(";([a-z]*),", ";".join(["", *patterns().values()])))


def _cuts(form: str) -> list[int]:
    """Each place at which the rest of a form is an ending."""
    endings = _endings()
    return [cut for cut in range(max(len(form) - LONGEST_ENDING, 0), len(form) + 1) if form[cut:] in endings]


def exact_readings(form: str) -> dict[str, float]:
    """Lemma -> how often, per million words, it is expected to appear as this folded form."""
    known = stems()
    found: dict[str, float] = {}
    for cut in _cuts(form):
        if form[:cut] in known:
            _add(found, form[:cut], form[cut:], 1.0)
    return found


def readings(form: str) -> dict[str, float]:
    """The exact readings and, if none is common, those under other spellings (ymnis, adfectus, gracia)."""
    found = exact_readings(form)
    if 3 < len(form) <= LONGEST_WORD and sum(found.values()) < RARE and form not in listed_forms():
        index, cuts = _loose_stems(), [cut for cut in _cuts(form) if cut >= 3]
        keys = loosen("\n".join([form[:cut] for cut in cuts])).split("\n")
        respelt: dict[str, float] = {}
        for cut, key in zip(cuts, keys, strict=False):
            for stem in index.get(key, ()):
                changes = len(set(stem) ^ set(form[:cut])) + abs(len(stem) - cut)
                _add(respelt, stem, form[cut:], RESPELT ** min(max(changes, 1), 4))
        floor = FAR_FETCHED if len(form) <= SHORT else 0.0
        return {lemma: uses for lemma, uses in respelt.items() if uses > floor} | found
    return found


def _add(found: dict[str, float], stem: str, ending: str, factor: float) -> None:
    for lemma, shares, uses in _words(stem):
        if ending in shares:
            found[lemma] = found.get(lemma, 0.0) + factor * uses * shares[ending]
