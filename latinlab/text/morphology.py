"""Read a form as a dictionary stem plus an ending, and say how likely each reading is."""

from collections import defaultdict
from functools import cache

from latinlab.text.folding import fold, loosen
from latinlab.text.tables import generated, labelled

LONGEST_WORD = 40
LONGEST_ENDING = 9
RARE = 0.05  # below this many uses per million words, a form may well be a misspelling of a commoner one
RESPELT = 0.01  # how much less likely a reading is if it needs another spelling


@cache
def listed_forms() -> dict[str, str]:
    """Form -> lemma, for irregular forms and for common ones that have several readings."""
    return {form: lemma for lemma, forms in labelled("forms") for form in forms.split() or [lemma]}


@cache
def _stems() -> dict[str, str]:
    """Stem -> 'lemma,pattern,uses per million' for each word that has it. Names have a capital."""
    return generated("stems")


@cache
def _patterns() -> dict[str, str]:
    """Pattern -> 'ending,share of the word's uses,features' for each of its endings."""
    return generated("endings")


@cache
def _shares(pattern: str) -> dict[str, float]:
    shares: dict[str, float] = defaultdict(float)
    for cell in _patterns()[pattern].split(";"):
        ending, share, _ = cell.split(",")
        shares[ending] += float(share)
    return dict(shares)


@cache
def _words(stem: str) -> list[tuple[str, dict[str, float], float]]:
    cells = (cell.split(",") for cell in _stems()[stem].split(";"))
    return [(lemma, _shares(pattern), float(uses)) for lemma, pattern, uses in cells]


@cache
def _loose_stems() -> dict[str, list[str]]:
    index = defaultdict(list)
    for key, stem in zip(loosen("\n".join(_stems())).split("\n"), _stems(), strict=True):
        index[key].append(stem)
    return dict(index)


@cache
def _endings() -> set[str]:
    return {ending for pattern in _patterns() for ending in _shares(pattern)}


def exact_readings(form: str) -> dict[str, float]:
    """Lemma -> how often, per million words, it is expected to appear as this folded form."""
    stems = _stems()
    found: dict[str, float] = {}
    for cut in range(max(len(form) - LONGEST_ENDING, 0), len(form) + 1):
        if form[:cut] in stems:
            _add(found, form[:cut], form[cut:], 1.0)
    return found


def readings(form: str) -> dict[str, float]:
    """The exact readings and, if none is common, those under other spellings (ymnis, adfectus, gracia)."""
    found = exact_readings(form)
    if 3 < len(form) <= LONGEST_WORD and sum(found.values()) < RARE and form not in listed_forms():
        index, endings = _loose_stems(), _endings()
        cuts = [
            cut for cut in range(max(len(form) - LONGEST_ENDING, 3), len(form) + 1) if form[cut:] in endings
        ]
        keys = loosen("\n".join([form[:cut] for cut in cuts])).split("\n")
        for cut, key in zip(cuts, keys, strict=False):
            for stem in index.get(key, ()):
                _add(found, stem, form[cut:], RESPELT)
    return found


def _add(found: dict[str, float], stem: str, ending: str, factor: float) -> None:
    for lemma, shares, uses in _words(stem):
        if ending in shares:
            found[lemma] = found.get(lemma, 0.0) + factor * uses * shares[ending]


@cache
def _stems_by_lemma() -> dict[str, list[tuple[float, str, str]]]:
    index = defaultdict(list)
    for stem, cells in _stems().items():
        for cell in cells.split(";"):
            lemma, pattern, uses = cell.split(",")
            index[lemma.lower()].append((float(uses), stem, pattern))
    return dict(index)


def paradigm(lemma: str) -> list[tuple[str, str]]:
    """The regular forms of a lemma, each with its grammar. Of two words spelt alike, the commoner is taken.

    >>> paradigm("rex")[:3]
    [('rex', 'nominative singular'), ('rex', 'vocative singular'), ('regis', 'genitive singular')]
    """
    key = fold(lemma)
    words: dict[float, list[tuple[str, str]]] = defaultdict(list)  # the stems of one word share its frequency
    for uses, stem, pattern in sorted(_stems_by_lemma().get(key, []), key=lambda row: (-row[0], int(row[2]))):
        cells = (cell.split(",") for cell in _patterns()[pattern].split(";"))
        words[uses] += [(stem + ending, features) for ending, _, features in cells if features]
    return next((list(dict.fromkeys(forms)) for forms in words.values() if key in dict(forms)), [])
