"""List the forms of a word."""

import re
from collections import defaultdict
from functools import cache
from os.path import commonprefix

from latinlab.errors import LatinlabError
from latinlab.text.display import Headword, spell_form, spelling, words
from latinlab.text.folding import fold, loosen
from latinlab.text.lexicon import labelled
from latinlab.text.lookup import candidates
from latinlab.text.morphology import patterns, stems

_CASES = ["nominative", "genitive", "dative", "accusative", "ablative"]
_PERSONS = [f"{person} {number}" for number in ("singular", "plural") for person in ("1st", "2nd", "3rd")]
# The order of a textbook's tables: each list is gone through within one item of the list before it.
_ORDER = [
    ["comparative", "superlative"],
    ["indicative", "subjunctive", "imperative", "infinitive", "participle", "supine"],
    ["active", "passive"],
    ["present", "imperfect", "future", "perfect", "pluperfect", "future-perfect"],
    ["singular", "plural"],
    ["1st", "2nd", "3rd", *_CASES],
    ["masculine", "masculine/feminine", "feminine", "neuter"],
]


@cache
def _stems_by_lemma() -> dict[str, list[tuple[float, int, str]]]:
    index = defaultdict(list)
    for stem, cells in stems().items():
        for cell in cells.split(";"):
            lemma, pattern, uses = cell.split(",")
            index[lemma.lower()].append((-float(uses), int(pattern), stem))
    return dict(index)


def _is_noun(forms: dict[str, str]) -> bool:
    return all(grammar.count(" ") == 1 and grammar.split()[0] in _CASES for grammar in forms)


def _respelt(forms: dict[str, str], key: str) -> dict[str, str]:
    """Forms whose stem is listed in another spelling (adfinitas), in that of their key (affinitas)."""
    for variant in forms.values():
        if loosen(variant) == loosen(key):
            shared = len(commonprefix([variant[::-1], key[::-1]]))
            old, new = variant[: len(variant) - shared], key[: len(key) - shared]
            return {grammar: re.sub(f"^{old}", new, form) for grammar, form in forms.items()}
    return {}


def _regular(key: str, noun: bool) -> dict[str, str]:
    """Grammar -> form, for the commonest inflected word that has this key."""
    homographs: dict[float, dict[str, str]] = defaultdict(dict)  # the stems of one word share its frequency
    for uses, pattern, stem in sorted(_stems_by_lemma().get(key, [])):
        for ending, _, grammar in (cell.split(",") for cell in patterns()[str(pattern)].split(";")):
            if grammar:
                homographs[uses].setdefault(grammar, stem + ending)
    own = [forms for forms in homographs.values() if key in forms.values()]
    own = own or [respelt for forms in homographs.values() if (respelt := _respelt(forms, key))]
    # causa the noun, not the preposition; and senex the noun, not the adjective
    forms = max(own, key=lambda forms: (len(forms) > 3, _is_noun(forms) == noun), default={})
    if _is_noun(forms) and key.endswith(("ius", "ium")) and forms.get("dative singular") == key[:-2] + "o":
        forms["genitive singular"] = key[:-2] + "i"  # filii, not the older fili
    return forms


def _corrected(key: str, forms: dict[str, str]) -> dict[str, str]:
    """The forms after what paradigms.txt says of this word."""
    for head, listed in labelled("paradigms"):
        lemmas, _, series = head.partition(", ")
        if key not in fold(lemmas).split():
            continue
        if series == "without":
            forms = {grammar: form for grammar, form in forms.items() if not re.search(listed, grammar)}
        else:
            cells = [cell.replace("_", " ") for cell in fold(listed).split()]
            slots = {1: [""], len(_CASES): _CASES, len(_PERSONS): _PERSONS}[len(cells)]
            forms |= {f"{slot} {series}".strip(): form for slot, form in zip(slots, cells, strict=True)}
    return forms


def _place(grammar: str) -> list[int]:
    terms = set(grammar.split())
    return [next((place for place, term in enumerate(order) if term in terms), -1) for order in _ORDER]


def paradigm(word: str) -> list[tuple[str, str]]:
    """The forms of a word in textbook spelling and order, each with its grammar.

    An inflected form stands for its likeliest lemma. Of two words spelt alike, the commoner is taken.

    >>> paradigm("virum")[:3]
    [('vir', 'nominative singular'), ('viri', 'genitive singular'), ('viro', 'dative singular')]
    """
    if not isinstance(word, str):
        raise LatinlabError("paradigm takes one word in quotation marks, such as 'rex'.")
    typed, lemmas = fold(word.strip()), candidates(word)
    for key in [*sorted(lemmas, key=lambda lemma: lemma != typed), typed]:
        headword = next(iter(words(key)), Headword(key, "other", ""))
        forms = _corrected(key, _regular(key, headword.part_of_speech in ("noun", "name")))
        if len(forms) > 1 or (forms and key in lemmas[:1]):
            if headword.part_of_speech == "name" and "nominative singular" in forms:
                forms = {grammar: form for grammar, form in forms.items() if "plural" not in grammar}
            spell = str.capitalize if headword.is_name else str
            return [(spell(spell_form(forms[slot], headword)), slot) for slot in sorted(forms, key=_place)]
    if lemmas or words(typed):
        return [(spelling([*lemmas, typed][0]), "dictionary form (its other forms are not known)")]
    raise LatinlabError(f"{word[:40]!r} is not in the Latin dictionary, so its forms are not known.")
