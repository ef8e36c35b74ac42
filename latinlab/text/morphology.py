"""Read a form as a dictionary stem plus an ending, and say how likely each reading is."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import cache, lru_cache

from latinlab.text.folding import blur, loosen
from latinlab.text.lexicon import generated, labelled

LONGEST_WORD = 40
RARE = 0.05  # below this many uses per million words, a form may well be a misspelling of a commoner one
LISTED_USES = 20.0  # per million: the least that is assumed of a form common enough to be in forms.txt
RESPELT = 0.1  # how much less likely a reading becomes with each letter that must be added or dropped
SHORT, FAR_FETCHED = 6, 0.002  # almost any short string can be respelt into some unlikely form: horse, orse

# Old and late spellings that reach into the ending, each with the usual one.
_OTHER_SPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"(?<=[a-z]{2}[^aeiou])um(?=[aeiou][a-z]{0,5}$)", "im"),  # carissumus, ultumam
        (r"quu(?=t)", "cu"),  # loquutus
        (r"(?<=[aeino])c(?=u(?:nt|ntur|s|m)$)", "qu"),  # locuntur, inicum
        (r"(?<=u)o(?=(?:nt|ntur|s|m)$|l[cgnpst])", "u"),  # uiuont, mortuom
        (r"uo(?=r[st]|st)", "ue"),  # aduorsum, uostra
        (r"^ecf", "eff"),
        (r"(?<=ne)c(?=leg)", "g"),
        (r"(?<=[a-z]{3}[^aeiou])u$", "um"),  # manifestu
        (r"(?<=[a-z]{3}[aei])d$", "t"),  # reliquid
        (r"gi(?=[aou])", "i"),  # pegior
    ]
]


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
def headwords_known() -> frozenset[str]:
    """Every lemma of the dictionary. Names have a capital."""
    return frozenset(re.findall(";([A-Za-z]+),", ";".join(["", *stems().values()])))


@cache
def _stems_by(coarsen: Callable[[str], str]) -> dict[str, list[str]]:
    index = defaultdict(list)
    for key, stem in zip(coarsen("\n".join(stems())).split("\n"), stems(), strict=True):
        index[key].append(stem)
    return dict(index)


@cache
def _tails() -> dict[str, bool]:
    """The last letters of any ending -> whether they are a whole ending."""
    endings = set(re.findall(";([a-z]*),", ";".join(["", *patterns().values()])))
    tails = {ending[start:] for ending in endings for start in range(len(ending) + 1)}
    return {tail: tail in endings for tail in tails}


def _cuts(form: str) -> list[tuple[str, str]]:
    """Each way to cut a form into a stem and an ending that some word has."""
    tails, cuts = _tails(), []
    for cut in range(len(form), -1, -1):
        ending = form[cut:]
        if ending not in tails:
            break
        if tails[ending]:
            cuts.append((form[:cut], ending))
    return cuts


def exact_readings(form: str) -> dict[str, float]:
    """Lemma -> how often, per million words, it is expected to appear as this folded form."""
    known = stems()
    found: dict[str, float] = {}
    for stem, ending in _cuts(form):
        if stem in known:
            _add(found, stem, ending, 1.0)
    return found


@lru_cache(maxsize=4)  # a form is asked for once in each case
def readings(form: str) -> dict[str, float]:
    """The exact readings and, if none is common, those under other spellings (ymnis, adfectus, gracia)."""
    found = exact_readings(form)
    if sum(found.values()) >= RARE or not 3 < len(form) <= LONGEST_WORD or form in listed_forms():
        return found
    respelt = _respelt(form, loosen)
    for pattern, replacement in () if found else _OTHER_SPELLINGS:
        if pattern.search(form):
            usual = exact_readings(pattern.sub(replacement, form))
            respelt |= {lemma: uses * RESPELT for lemma, uses in usual.items()}
    if not respelt:
        return found
    floor = FAR_FETCHED if len(form) <= SHORT else 0.0
    return {lemma: uses for lemma, uses in respelt.items() if uses > floor} | found


def vulgar_readings(form: str) -> dict[str, float]:
    """The ordinary words that a form could be if its vowels are confused, as in charters: a last resort."""
    found = _respelt(form, blur) if len(form) > 4 else {}
    floor = FAR_FETCHED if len(form) <= SHORT else FAR_FETCHED * RESPELT**2
    return {lemma: uses for lemma, uses in found.items() if uses > floor and lemma.islower()}


def _respelt(form: str, coarsen: Callable[[str], str]) -> dict[str, float]:
    """The readings of a form with any stem that has the same coarse key as its own."""
    index, cuts = (
        _stems_by(coarsen),
        [cut for cut in _cuts(form) if len(cut[0]) > 1 and not cut[0].endswith("imae")],
    )
    keys = coarsen("\n".join([written for written, _ in cuts])).split("\n")
    found: dict[str, float] = {}
    for (written, ending), key in zip(cuts, keys, strict=False):
        for stem in index.get(key, ()):
            if stem != written:
                changes = len(set(stem) ^ set(written)) + abs(len(stem) - len(written))
                _add(found, stem, ending, RESPELT ** min(max(changes, 1), 4))
    return found


def _add(found: dict[str, float], stem: str, ending: str, factor: float) -> None:
    for lemma, shares, uses in _words(stem):
        if ending in shares:
            found[lemma] = found.get(lemma, 0.0) + factor * uses * shares[ending]
