"""Cut dictionary definitions down to short glosses."""

import re
from collections import defaultdict

from latinlab.rebuild.lexicon.entries import Entry, LewisShort
from latinlab.text.english import british
from latinlab.text.folding import fold

LONGEST = 40
_PARTS = {"N": "noun", "V": "verb", "ADJ": "adjective", "ADV": "adverb", "NUM": "numeral"}
_PARTICLES = "up|out|off|down|away|back|together|forward|forth|apart|around|over|through"
# Applied in order to one sense. Whitaker packs alternatives with slashes: "put/throw together".
_EDITS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"\bw/", "with "),
        (r"^(?:of|belonging|pertaining|relating)(?:/\S+| or \w+)*(?: (?:to|with|by|from)\b\S*)? ", "of "),
        (rf"^([^ /]+)/\S+ ({_PARTICLES})\b.*", r"\1 \2"),
        (r"^(be|make|become)/\S+ ", r"\1 "),
        (r"\b(an?|the|of|in|to|for|with|on|by|from)/\S+ ", r"\1 "),
        (r"/.*", ""),
        (r"\b(of|in) (?:(?:of|in|to|with|by|from|been) )+", r"\1 "),
        (r"(?i)^(?:an?|the) (?=.*\b(?:name|surname|cognomen|pr[aœæe]+nomen)\b).*Roman.*", "a Roman name"),
        (r"(?i)^(?:name of a Roman|a (?:\w+ )?(?:surname|cognomen|family name)\b).*", "a Roman name"),
        (r"(?i)^(an?|the) (?:very )?(?:celebrated|famous|distinguished|well-known|renowned) ", r"\1 "),
        (r"(?i)^a (?=[aeio])", "an "),
        (r"^((?:an?|the) .*?)(?: (?:in|of|the|an?|on|and|or|between|near|at|from|who|which))+$", r"\1"),
        (r"(?: (?:the|an?|and|or|etc))+$|-$", ""),
    ]
]
_LABELS = re.compile(
    r"(?i)(?:init|fin|fem|masc|subst|indecl|adj|nom|gen|acc|abl|dat|plur|sing|etc|an?|the|of|at|v)"
)
_LIGATURES = str.maketrans({"æ": "ae", "œ": "oe", "Æ": "Ae", "Œ": "Oe", "_": " "})


def senses(meaning: str, pos: str = "X") -> list[str]:
    """The meanings in a definition, without its notes."""
    text = re.sub(r"\[[^\]]*\]?|\([^)]*\)?", "", british(meaning).translate(_LIGATURES))
    found = []
    for sense in re.split("[,;:]|(?<=[?!]) ", text):
        sense = " ".join(sense.split()).strip(" .|")
        if sense.startswith(("A ", "An ", "The ", "Son ", "Daughter ", "One ", "Pertaining ", "Belonging ")):
            sense = sense[0].lower() + sense[1:]
        if pos == "N":  # warm/hot baths
            sense = re.sub(r"^(\w+)/\S+ (\w+)$", r"\1 \2", sense)
        for pattern, replacement in _EDITS:
            sense = pattern.sub(replacement, sense)
        if re.fullmatch(r"[^\W\d][\w' !?-]*", sense) and not _LABELS.fullmatch(sense):
            found.append(sense)
    return list(dict.fromkeys(found))


def adverbial(meaning: str) -> str:
    """The meaning of an adverb, from that of its adjective."""
    single = [sense for sense in senses(meaning)[:4] if sense.isalpha() and not sense.endswith("ly")]
    return ", ".join(
        re.sub("(?<=[bp])lely$", "ly", re.sub("(?<=[^aeo])yly$", "ily", f"{word}ly")) for word in single
    )


def _short(found: list[str], is_name: bool) -> str:
    """The first sense, and the second if it is brief and adds something."""
    first = next((sense for sense in found[:3] if len(sense) <= LONGEST), found[0] if found else "")
    if len(first) > LONGEST:  # cut before the last clause that makes it too long
        first = re.sub(
            r"(.*) (?:in|of|on|and|or|who|which|to|for|by|under|from|with|at)\b.*",
            r"\1",
            first[: LONGEST + 8],
        )
    second = found[1] if len(found) > 1 and not is_name else ""
    repeats = {word[:4] for word in first.split()} & {word[:4] for word in second.split()}
    adds = second and not repeats and second.count(" ") < 2 and len(first + second) < 28
    return f"{first}, {second}" if adds else first


def _row(spelling: str, pos: str, meaning: str, uses: float) -> str:
    found, is_name = senses(meaning, pos), spelling.istitle()
    short = _short(found, is_name)
    named = is_name and (pos != "ADJ" or short.startswith(("a ", "an ", "the ")))
    part = "name" if named else _PARTS.get(pos, "other")
    return "|".join([spelling, part, short, f"{uses:.3g}", ",".join(found[:6]) * (uses > 1)])


def word_table(entries: list[Entry], uses: list[float], lewis_short: LewisShort) -> dict[str, str]:
    """Key -> the rows that `latinlab.text.display` reads. A word takes the meaning of its commonest entry."""
    totals: dict[str, float] = defaultdict(float)
    for entry, count in zip(entries, uses, strict=True):
        totals[entry.lemma] += count

    def rank(pair: tuple[Entry, float]) -> tuple[float, bool, float]:
        entry, count = pair
        return -totals[entry.lemma], not entry.meaning, -count * entry.uses

    def defined(head: str) -> str:
        return next((meaning for meaning in lewis_short.meanings.get(head, []) if senses(meaning)), "")

    rows: dict[str, dict[str, str]] = defaultdict(dict)
    for entry, _ in sorted(zip(entries, uses, strict=True), key=rank):
        if entry.lemma not in rows[entry.key]:
            meaning = entry.meaning if senses(entry.meaning) else defined(entry.spelling)
            rows[entry.key][entry.lemma] = _row(
                entry.spelling, entry.grammar.pos, meaning, totals[entry.lemma]
            )
    for head in lewis_short.meanings:  # words without stems, whose lemmas can only be guessed
        if fold(head) not in rows and (meaning := defined(head)):
            pos = (
                "V" if meaning.lower().startswith("to ") else "ADV" if head.endswith(("ter", "tim")) else "X"
            )
            rows[fold(head)][head] = _row(head, pos, re.sub(r"(?i)(^|, )to ", r"\1", meaning), 0.0)
    return {key: "¦".join(described.values()) for key, described in rows.items()}
