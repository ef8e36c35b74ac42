"""Find Latin words from their English meanings."""

import re
from collections import defaultdict
from functools import cache

from latinlab.text.display import corrections, dictionary, words

_FILLER = re.compile(r"^(?:to|an?|the|be) |\s*\([^()]*\)|[?!]")
_INFLECTIONS = [
    ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("es", ""), ("s", ""), ("men", "man"), ("children", "child"),
    ("feet", "foot"), ("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e"),
]  # fmt: skip
_BRITISH = [
    (
        r"(hon|lab|col|fav|harb|neighb|rum|od|vig|vap|splend|val|hum|ard|clam|savi|behavi|endeav|flav|sav|ferv"
        r"|rig|tum|cand|arm|succ)or(?=(?:s|ed|ing|abl[ey]|ite|less|hood|ful)?\b)",
        r"\1our",
    ),
    (r"(offen|defen|preten)se", r"\1ce"),
    (r"(theat|cent|scept|spect|meag|somb|fib|sepulch)er\b", r"\1re"),
    (r"(marvel|travel|jewel|quarrel|counsel)(?=ous|ing|e[dr]\b|or)", r"\1l"),
    (r"\bplow", "plough"),
    (r"\bmold", "mould"),
    (r"\bgray", "grey"),
    (r"\bax\b", "axe"),
    (r"skillful", "skilful"),
]
LONGEST_PHRASE = 100


def british(text: str) -> str:
    """British spelling for the American of the dictionaries, or of a query."""
    for pattern, replacement in _BRITISH:
        text = re.sub(pattern, replacement, text)
    return text


def _normal(phrase: str) -> str:
    return _FILLER.sub("", " ".join(phrase.lower().split()))


@cache
def _meanings() -> dict[str, str]:
    """Key -> everything said about it, to find quickly the few words worth reading closely."""
    meanings = {key: text.lower() for key, text in dictionary().items()}
    for key, corrected in corrections().items():
        meanings[key] = meanings.get(key, "") + " ".join(word.gloss.lower() for word in corrected)
    return meanings


def from_english(word: str) -> list[str]:
    """The keys of the lemmas that mean this, best first.

    >>> from_english("king")[0], from_english("soldiers")[0]
    ('rex', 'miles')
    """
    typed = british(_normal(word[:LONGEST_PHRASE]))
    bases = [typed.removesuffix(ending) + base for ending, base in _INFLECTIONS if typed.endswith(ending)]
    phrases = {base: 0.2 for base in bases if len(base) > 2} | ({typed: 1.0} if typed else {})
    scores: dict[str, float] = defaultdict(float)
    for phrase, weight in phrases.items():
        for key in [key for key, text in _meanings().items() if phrase in text]:
            for entry in words(key):
                senses = [_normal(sense) for sense in f"{entry.gloss},{entry.senses}".split(",")]
                if phrase in senses:  # a word's first meaning counts for much more than its later ones
                    scores[key] += weight * (entry.uses + 0.1) / 6 ** min(senses.index(phrase), 3)
    return sorted(scores, key=scores.__getitem__, reverse=True)
