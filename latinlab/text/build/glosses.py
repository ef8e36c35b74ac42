"""Cut dictionary definitions down to short glosses."""

import re

from latinlab.text.build.entries import Entry

LONGEST = 32
_PARTS = {"N": "noun", "V": "verb", "ADJ": "adjective", "ADV": "adverb", "NUM": "numeral"}


def senses(meaning: str) -> list[str]:
    """The meanings in a definition, without its notes."""
    text = re.sub(r"\[[^\]]*\]?|\([^)]*\)?", "", meaning)
    found = []
    for sense in re.split("[,;:]", text):
        sense = re.sub(r"/\S+", "", " ".join(sense.split())).strip(" .|")
        if re.fullmatch(r"[^\W\d][\w' !?-]*", sense):
            found.append(sense)
    return list(dict.fromkeys(found))


def describe(entry: Entry, uses: float) -> str:
    """One word of the table that `latinlab.text.display` reads."""
    found = senses(entry.meaning)
    short = found[:2] if len(", ".join(found[:2])) <= LONGEST else found[:1]
    part = (
        "name"
        if entry.spelling.istitle() and entry.grammar.pos == "N"
        else _PARTS.get(entry.grammar.pos, "other")
    )
    return "|".join([entry.spelling, part, ", ".join(short), f"{uses:.3g}", ",".join(found[:6]) * (uses > 1)])
