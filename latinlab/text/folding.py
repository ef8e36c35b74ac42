"""One key for all the ways of writing a word."""

import re
import unicodedata

_LETTERS = str.maketrans({"æ": "ae", "œ": "oe", "ß": "ss", "ı": "i", "ȷ": "i"})
_MARKS = re.compile("[\u0300-\u036f\u1dc0-\u1dff\u00ad\u200b-\u200d\u2060\ufeff]")

# Applied in order. Prefixes are assimilated first, then the sounds that medieval scribes confused are merged.
_LOOSE = [
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in [
        (r"^(?:(a)d(?=[cfglnpqrst])|(co|i)n(?=[lr])|(o|su)b(?=[cfgmpr]))", r"\1\2\3"),
        (r"(?<=^a)c(?=q)|(?<=x)s|(?<=m)p(?=[nts])|h", ""),
        (r"m(?=[bcdfmnpqt])", "n"),
        (r"b(?=[st])", "p"),
        (r"(?<=u)o(?=l[cgnpst])", "u"),
        (r"(.)(?=\1)(?<!u)", ""),
        (r"t(?=i(?:[aeou]|$))", "c"),
    ]
]
_SOUNDS = [("ae", "e"), ("oe", "e"), ("y", "i"), ("ka", "ca"), ("ph", "f"), ("ichi", "ihi")]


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
    for old, new in _SOUNDS:
        keys = keys.replace(old, new)
    for pattern, replacement in _LOOSE:
        keys = pattern.sub(replacement, keys)
    return keys
