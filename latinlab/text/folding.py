"""One key for all the ways of writing a word."""

import re
import unicodedata

_LETTERS = str.maketrans({"æ": "ae", "œ": "oe", "ß": "ss", "ı": "i", "ȷ": "i"})
_MARKS = re.compile("[\u0300-\u036f\u1dc0-\u1dff\u00ad\u200b-\u200d\u2060\ufeff]")

# The sounds that ancient and medieval scribes confused, and then the rules that depend on the letters nearby.
_SOUNDS = [
    ("ae", "e"), ("oe", "e"), ("y", "i"), ("ka", "ca"), ("ph", "f"), ("ichi", "ihi"), ("h", ""), ("xs", "x"),
    ("cx", "x"), ("nm", "mm"),
]  # fmt: skip
_LOOSE = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"\na(?:d(?=[cfglnpqrst])|c(?=q))", "\na"),  # adfero, acquiro
        (r"n(?=[lr])(?:(?<=\nin)|(?<=\ncon))", ""),  # inlustris
        (r"b(?=[cfgmpr])(?:(?<=\nob)|(?<=\nsub))", ""),  # obfero
        (r"mp(?=[nts])", "m"),  # dampnum
        (r"b(?=[st])", "p"),
        (r"uo(?=l[cgnpst])", "uu"),  # uolgus
        (r"([a-tv-z])(?=\1)", ""),
        (r"m(?=[bcdfnpqt])", "n"),
        (r"t(?=i[aeou\n])", "c"),  # gracia
    ]
]
_VULGAR = str.maketrans("eob", "iuu")


def plain(word: str) -> str:
    """Lower case, without macrons, other accents or ligatures; v and j stay."""
    if word.isascii():
        return word.lower()
    decomposed = unicodedata.normalize("NFKD", word).lower().replace("e\u0328", "ae")  # e caudata
    return _MARKS.sub("", decomposed).translate(_LETTERS)


def fold(word: str) -> str:
    """The key under which a word is stored: lower case, no accents, u for v, i for j.

    >>> fold("Jŭvĕnis"), fold("IVVENIS"), fold("Cæsar")
    ('iuuenis', 'iuuenis', 'caesar')
    """
    return plain(word).replace("v", "u").replace("j", "i")


def loosen(keys: str) -> str:
    """A coarser key that ancient and medieval variants share. Takes one folded word, or one on each line.

    >>> loosen("adfero") == loosen("affero"), loosen("ymnus") == loosen("hymnus")
    (True, True)
    """
    keys = f"\n{keys}\n"  # so that the rules can see where a word begins and ends
    for old, new in _SOUNDS:
        keys = keys.replace(old, new)
    for pattern, replacement in _LOOSE:
        keys = pattern.sub(replacement, keys)
    return keys[1:-1]


def blur(keys: str) -> str:
    """A coarser key still, for scribes who wrote as they spoke: e and i, o and u, b and v are one.

    >>> blur("soledus") == blur("solidus"), blur("mouilis") == blur("mobilis")
    (True, True)
    """
    return loosen(keys).translate(_VULGAR)
