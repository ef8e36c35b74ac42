"""Find Latin words from their English meanings."""

import re
from functools import cache

from latinlab.text.lexicon import generated

_FILLER = re.compile(r"^(?:to|an?|the) |\s*\([^()]*\)|[?!]")
_INFLECTIONS = [
    ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("s", ""), ("es", ""), ("men", "man"), ("children", "child"),
    ("feet", "foot"), ("teeth", "tooth"), ("geese", "goose"), ("mice", "mouse"), ("ied", "y"),
    ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", ""),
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
LONGEST_QUERY = 100  # characters


def british(text: str) -> str:
    """British spelling for the American of the dictionaries, or of a query."""
    for pattern, replacement in _BRITISH:
        text = re.sub(pattern, replacement, text)
    return text


def normalise(phrase: str) -> str:
    """The spelling under which a phrase is indexed: lower case, without an article, "to" or a note."""
    return british(_FILLER.sub("", " ".join(phrase.lower().split())))


@cache
def _index() -> dict[str, str]:
    return generated("english")


def from_english(word: str) -> list[str]:
    """The keys of the lemmas that mean this, best first. A plural or a past tense is read as its base too.

    >>> from_english("king")[0], from_english("soldiers")[0]
    ('rex', 'miles')
    """
    typed = normalise(word[:LONGEST_QUERY])
    bases = [typed.removesuffix(ending) + base for ending, base in _INFLECTIONS if typed.endswith(ending)]
    phrases = [typed, *(base for base in bases if len(base) > 2), typed.partition(",")[0]]
    return list(dict.fromkeys(key for phrase in phrases for key in _index().get(phrase, "").split()))
