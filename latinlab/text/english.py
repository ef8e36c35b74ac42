"""Find Latin words from their English meanings."""

import re
from collections import defaultdict
from functools import cache

from latinlab.text.display import corrections, dictionary, words

_FILLER = re.compile(r"^(?:to|an?|the|be) |\s*\([^()]*\)")
_SINGULARS = [
    ("ies", "y"),
    ("es", ""),
    ("s", ""),
    ("men", "man"),
    ("ed", ""),
    ("ed", "e"),
    ("ing", ""),
    ("ing", "e"),
]


def _normal(phrase: str) -> str:
    return _FILLER.sub("", " ".join(phrase.lower().split()))


def _ranked(phrase: str) -> list[str]:
    scores: dict[str, float] = defaultdict(float)
    for key, text in _meanings().items():
        if phrase not in text:
            continue
        for word in words(key):
            senses = [_normal(sense) for sense in re.split("[,;]", f"{word.gloss},{word.senses}")]
            if phrase in senses:  # a word's first meaning counts for much more than its later ones
                scores[key] += (word.uses + 0.1) / 6 ** min(senses.index(phrase), 3)
    return sorted(scores, key=scores.__getitem__, reverse=True)


@cache
def _meanings() -> dict[str, str]:
    meanings = {key: text.lower() for key, text in dictionary().items()}
    for key, corrected in corrections().items():
        meanings[key] = meanings.get(key, "") + " ".join(word.gloss.lower() for word in corrected)
    return meanings


def from_english(word: str) -> list[str]:
    """The keys of the lemmas that mean this, best first.

    >>> from_english("king")[0], from_english("soldiers")[0]
    ('rex', 'miles')
    """
    phrase = _normal(word[:100])
    bases = [phrase.removesuffix(ending) + base for ending, base in _SINGULARS if phrase.endswith(ending)]
    return next((found for base in [phrase, *bases] if base and (found := _ranked(base))), [])
