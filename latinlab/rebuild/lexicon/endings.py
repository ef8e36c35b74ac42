"""The endings that a word takes, from Whitaker's table of inflections."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from latincy_lexicon.build import data_dir
from latincy_lexicon.models import Inflection
from latincy_lexicon.parsers.inflects import parse_inflects

from latinlab.text.folding import fold

_TERMS = {
    "NOM": "nominative", "VOC": "vocative", "GEN": "genitive", "DAT": "dative", "ACC": "accusative",
    "ABL": "ablative", "LOC": "locative", "S": "singular", "P": "plural", "M": "masculine", "F": "feminine",
    "N": "neuter", "C": "masculine/feminine", "PRES": "present", "IMPF": "imperfect", "FUT": "future",
    "PERF": "perfect", "PLUP": "pluperfect", "FUTP": "future-perfect", "ACTIVE": "active",
    "PASSIVE": "passive", "IND": "indicative", "SUB": "subjunctive", "IMP": "imperative",
    "INF": "infinitive", "PPL": "participle", "COMP": "comparative", "SUPER": "superlative",
    "1": "1st", "2": "2nd", "3": "3rd",
}  # fmt: skip
_FREQUENCIES = {"A": 1.0, "X": 1.0, "B": 0.3, "C": 0.03, "D": 0.01}
_MEDIEVAL = 0.04  # how often -ae is written -e
CONTRACTED = 5  # the number of a stem that Whitaker lacks: the perfect without its v (ama-sse, audi-erat)


@dataclass(frozen=True)
class Grammar:
    """Whitaker's codes: part of speech, declension or conjugation, its variant, gender, and kind of word."""

    pos: str
    which: int = 0
    variant: int = 0
    gender: str = "X"
    kind: str = "X"

    @classmethod
    def parse(cls, codes: str) -> "Grammar":
        pos, which, variant, *rest = codes.split()
        gender = rest.pop(0) if pos == "N" else "X"
        return cls(pos, int(which), int(variant), gender, *rest)


class Ending(NamedTuple):
    stem: int  # which of the word's stems it follows, from 1
    letters: str
    features: str
    weight: float  # 1 for the regular ending, less for an old, late or rare one


@cache
def _inflections() -> list[Inflection]:
    return list(parse_inflects(data_dir() / "INFLECTS.LAT"))


def _fits(grammar: Grammar, row: Inflection) -> bool:
    pos = "V" if row.pos.value in ("VPAR", "SUPINE") else row.pos.value
    if (
        pos != grammar.pos
        or row.decl_which not in (0, grammar.which)
        or row.decl_var not in (0, grammar.variant)
    ):
        return False
    if grammar.which == 9:
        return bool(row.decl_which == 9)
    if pos == "N":
        gendered = (
            row.gender in ("X", grammar.gender)
            or grammar.gender == "X"
            or ("C" in (row.gender, grammar.gender) and "N" not in (row.gender, grammar.gender))
        )
        return gendered and (grammar.kind != "PLURAL" or row.number == "P")
    if pos in ("ADJ", "ADV"):
        return grammar.kind in ("X", row.comparison) or (
            row.stem_key == 1 if pos == "ADV" else grammar.kind == "POS"
        )
    if pos == "NUM":
        return bool(row.numeral_sort == grammar.kind)
    if row.pos.value == "V" and grammar.kind == "DEP":
        return bool(row.voice == "PASSIVE")
    return grammar.kind != "IMPERS" or (row.person in "03" and row.number != "P")


def _features(grammar: Grammar, row: Inflection) -> str:
    if grammar.pos == "ADV":
        return ("adverb", "comparative adverb", "superlative adverb")[row.stem_key - 1]
    if row.pos.value == "SUPINE":
        return f"supine {_TERMS[row.case]}"
    if row.pos.value == "V":
        codes = [row.person, row.number, row.tense, row.voice, row.mood]
    else:
        codes = [row.tense, row.voice, row.mood, row.case, row.number]
        codes += [] if grammar.pos == "N" else [row.gender, row.comparison]
    return " ".join(_TERMS[code] for code in codes if code in _TERMS) or "uninflected"


def _weight(grammar: Grammar, row: Inflection) -> float:
    weight = _FREQUENCIES.get(row.freq.value, 0.003)
    if grammar.pos == "ADJ" and grammar.kind == "POS" and row.stem_key > 2:
        return 0.1 * weight
    if row.case in ("VOC", "LOC"):  # mostly spelt like another case, so counting cannot tell their rarity
        return 0.03 * weight
    if (grammar.pos, grammar.which, row.case, row.number, row.ending) == ("N", 3, "ACC", "P", "es"):
        return 1.0  # Whitaker ranks it below -is, which he marks as old, so that navis would have neither
    if row.ending.startswith("end"):  # Whitaker marks the usual gerundive as late
        return weight
    return weight * (1.0 if row.age.value == "X" else 0.1)


@cache
def endings(grammar: Grammar) -> list[Ending]:
    found = [
        Ending(row.stem_key, fold(row.ending), _features(grammar, row), _weight(grammar, row))
        for row in _inflections()
        if _fits(grammar, row)
    ]
    variants = []
    for stem, letters, features, weight in found:
        if letters.endswith("ae"):
            variants.append(Ending(stem, letters[:-2] + "e", features, weight * _MEDIEVAL))
        if letters == "um" and grammar.pos == "ADJ":  # tuom, saluom
            variants.append(Ending(stem, "om", features, weight * 0.003))
        if "nti" in letters[:-1]:
            variants.append(Ending(stem, letters.replace("nti", "nci"), features, weight * _MEDIEVAL))
        if grammar.pos == "V" and stem == 3:
            variants.append(Ending(CONTRACTED, letters, features, weight * 0.3))
            if letters.startswith(("is", "er")) and letters != "ere":
                variants.append(Ending(CONTRACTED + 1, letters[1:], features, weight * 0.3))
    return list(dict.fromkeys(found + variants))


def all_stems(grammar: Grammar, stems: tuple[str, ...]) -> dict[int, str]:
    """The stems that a word has, by number."""
    numbered = dict(enumerate(stems, 1))
    if grammar.pos == "ADJ" and grammar.kind == "POS" and stems[1][-1:] not in "aeio":
        numbered |= {3: stems[1] + "i", 4: stems[0] + "ri" if stems[0].endswith("er") else stems[1] + "issi"}
    perfect = numbered.get(3, "")
    if grammar.pos == "V" and perfect.endswith("iu"):
        numbered[CONTRACTED] = perfect[:-1]
    if grammar.pos == "V" and perfect.endswith(("au", "eu", "iu", "nou", "mou")) and perfect != stems[0]:
        numbered[CONTRACTED + 1] = perfect[:-1]
    return {
        number: stem
        for number, stem in numbered.items()
        if stem != "zzz" and (stem or grammar.which == 5 and number == 2)
    }


def headword(grammar: Grammar, stems: list[str]) -> str:
    """The form under which a dictionary lists the word."""
    wanted = [
        "nominative singular",
        "nominative plural",
        "1st singular present",
        "3rd singular present",
        "1st singular perfect",
        "3rd singular perfect",
        "",
    ]
    usable = [
        ending
        for ending in endings(grammar)
        if ending.stem <= len(stems) and stems[ending.stem - 1] not in ("zzz", "")
    ]
    for features in wanted:
        fitting = [ending for ending in usable if ending.features.startswith(features)]
        if fitting:
            best = min(
                fitting,
                key=lambda ending: (
                    ending.stem > 2 and ending.stem,
                    "subj" in ending.features,
                    ending.features.endswith((" feminine", "neuter")),
                    -ending.weight,
                ),
            )
            return stems[best.stem - 1] + best.letters
    return ""
