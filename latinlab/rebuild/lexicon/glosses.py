"""Cut dictionary definitions down to short glosses."""

import re
from collections import defaultdict
from dataclasses import dataclass

from latinlab.rebuild.lexicon.lexemes import LewisShort, Lexeme
from latinlab.text.display import COMMON_USES, Headword
from latinlab.text.english import british
from latinlab.text.folding import fold
from latinlab.text.lexicon import labelled

LONGEST_GLOSS = 40  # characters of a gloss, where it can be cut and still be whole
HOMOGRAPH = (
    0.3  # a second word of the same spelling is named in the gloss if it is this common beside the first
)
_CLAUSE = re.compile(
    r" (?:in|of|on|at|and|or|who|whose|which|to|for|by|under|from|with|near|between|during)\b"
)
_PARTS = {"N": "noun", "V": "verb", "ADJ": "adjective", "ADV": "adverb", "NUM": "numeral"}
_PARTICLES = "up|out|off|down|away|back|together|forward|forth|apart|around|over|through"
# Applied in order to one sense. Whitaker packs alternatives with slashes: "put/throw together".
_EDITS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"\bw/", "with "),
        (r"^(?:of|belonging|pertaining|relating)(?:/\S+| or \w+)*(?: (?:to|with|by|from)\b\S*)? ", "of "),
        (rf"^([^ /]+)/\S+ ({_PARTICLES})\b.*", r"\1 \2"),
        (r"^(be|make|become|get|grow|go|come|take|give|have|as|and|never)/\S+ (?=\w)", r"\1 "),
        (r"^((?:with|without|of|in|an?|have|on) \w+)/\S+ (?=\w)", r"\1 "),
        (r"\b(an?|the|of|in|to|for|with|on|by|from)/\S+ ", r"\1 "),
        (r"/.*", ""),
        (r"\b(of|in) (?:(?:of|in|to|with|by|from|been) )+", r"\1 "),
        (r"(?i)^(?:an?|the) (?=.*\b(?:name|surname|cognomen|pr[aœæe]+nomen)\b).*Roman.*", "a Roman name"),
        (r"(?i)^(?:name of a Roman|a (?:\w+ )?(?:surname|cognomen|family name)\b).*", "a Roman name"),
        (r"(?i)^(an?|the) (?:very )?(?:celebrated|famous|distinguished|well-known|renowned) ", r"\1 "),
        (r"(?i)^a (?=[aeio])", "an "),
        (r"^((?:an?|the) .*?)(?: (?:in|of|the|an?|on|and|or|between|near|at|from|who|which))+$", r"\1"),
        (r" +(?=[?!])|(?<= ) +| +$", ""),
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
        if pos == "V":
            sense = re.sub("^[Tt]o ", "", sense)
        if pos == "N":  # warm/hot baths
            sense = re.sub(r"^(\w+)/\S+ (\w+)$", r"\1 \2", sense)
        for pattern, replacement in _EDITS:
            sense = pattern.sub(replacement, sense)
        if re.fullmatch(r"[^\W\d][\w' !?-]*", sense) and (pos == "V" or not _LABELS.fullmatch(sense)):
            found.append(sense)
    return list(dict.fromkeys(found))


def adverbial(meaning: str) -> str:
    """The meaning of an adverb, from that of its adjective."""
    single = [sense for sense in senses(meaning)[:4] if sense.isalpha() and not sense.endswith("ly")]
    return ", ".join(
        re.sub("(?<=[bp])lely$", "ly", re.sub("(?<=[^aeo])yly$", "ily", f"{word}ly")) for word in single
    )


def _whole(sense: str) -> str:
    """A long sense without its last clauses: cut after a name if it can be, and else after its first noun."""
    cuts = [match.start() for match in _CLAUSE.finditer(sense) if match.start() > len("a son")]
    after_names = [cut for cut in cuts if cut <= LONGEST_GLOSS and sense[:cut].rpartition(" ")[2].istitle()]
    if len(sense) <= LONGEST_GLOSS or not cuts:
        return sense
    return (
        sense[: max(after_names)]
        if after_names
        else sense[: cuts[0]]
        if len(sense) > 2 * LONGEST_GLOSS
        else sense
    )


def _short(found: list[str], is_name: bool) -> str:
    """The first sense, and the second if it is brief and adds something."""
    brief = [] if is_name else [sense for sense in found[:3] if len(sense) <= LONGEST_GLOSS]
    first = _whole(next(iter(brief or found), ""))
    second = found[1] if len(found) > 1 and not is_name else ""
    repeats = {word[:4] for word in first.split()} & {word[:4] for word in second.split()}
    adds = second and not repeats and second.count(" ") < 2 and len(first + second) < 28
    return f"{first}, {second}" if adds else first


@dataclass(frozen=True)
class Definition:
    """What is known of a word: what is shown of it, and all its senses, the commonest first."""

    headword: Headword
    senses: list[str]


def _definition(spelling: str, pos: str, meanings: list[list[str]], uses: float) -> Definition:
    """`meanings` has the senses of each common word that is spelt so, the commonest word first."""
    is_name = spelling.istitle()
    short = _short(meanings[0], is_name)
    if others := [found[0] for found in meanings[1:] if len(found[0]) < 20 and found[0] not in meanings[0]]:
        short = short if is_name else f"{short.partition(', ')[0]}, {others[0]}"
    named = is_name and (pos != "ADJ" or short.startswith(("a ", "an ", "the ")))
    headword = Headword(spelling, "name" if named else _PARTS.get(pos, "other"), short, uses)
    return Definition(headword, [sense for found in meanings for sense in found])


def _is_another_word(entry: Lexeme, first: Lexeme) -> bool:
    """Whether two entries are homographs (latus, side and wide) rather than one word in two uses."""
    one_verb = (entry.grammar.pos == "V") != (first.grammar.pos == "V")
    inflected = {entry.grammar.pos, first.grammar.pos} <= {"N", "ADJ"} and entry.stems[1:2] != first.stems[
        1:2
    ]
    return entry.spelling == first.spelling and (one_verb or inflected)


def _from_dictionaries(entries: list[Lexeme], uses: list[float], lewis_short: LewisShort) -> list[Definition]:
    def defined(head: str) -> str:
        return next((meaning for meaning in lewis_short.meanings.get(head, []) if senses(meaning)), "")

    def senses_of(entry: Lexeme) -> list[str]:
        return senses(entry.meaning, entry.grammar.pos) or senses(defined(entry.spelling), entry.grammar.pos)

    by_lemma: dict[str, list[tuple[Lexeme, float]]] = defaultdict(list)
    for entry, count in zip(entries, uses, strict=True):
        by_lemma[entry.lemma].append((entry, count))
    definitions = []
    for counted in by_lemma.values():
        # Counts mislead where two entries share their forms, so the dictionary's own estimate weighs in.
        (first, most), *rest = sorted(
            counted, key=lambda pair: (not pair[0].meaning, -pair[1] * pair[0].uses)
        )
        others = [
            entry for entry, count in rest if count >= HOMOGRAPH * most and _is_another_word(entry, first)
        ]
        meanings = [senses_of(first), *filter(None, map(senses_of, others))]
        total = sum(count for _, count in counted)
        definitions.append(_definition(first.spelling, first.grammar.pos, meanings, total))
    keys = {lemma.lower() for lemma in by_lemma}
    for head in lewis_short.meanings:  # words without stems, whose lemmas can only be guessed
        if fold(head) not in keys and (meaning := defined(head)):
            pos = (
                "V" if meaning.lower().startswith("to ") else "ADV" if head.endswith(("ter", "tim")) else "X"
            )
            definitions.append(_definition(head, pos, [senses(meaning, pos)], 0.0))
    return definitions


def define(entries: list[Lexeme], uses: list[float], lewis_short: LewisShort) -> dict[str, list[Definition]]:
    """Key -> its ordinary word and its name, the commoner first, with the glosses of glosses.txt in place."""
    table: dict[str, dict[bool, Definition]] = defaultdict(dict)
    for found in sorted(
        _from_dictionaries(entries, uses, lewis_short), key=lambda found: -found.headword.uses
    ):
        table[fold(found.headword.spelling)].setdefault(found.headword.is_name, found)
    for head, gloss in labelled("glosses"):
        spelling, _, part = head.partition(" ")
        is_name = spelling.istitle()
        unknown = Definition(Headword("", "other", "", 1.0 if is_name else COMMON_USES), [])
        old = table[fold(spelling)].get(is_name, unknown)
        part = part or ("name" if is_name else old.headword.part_of_speech)
        headword = Headword(spelling, part, gloss, old.headword.uses)
        table[fold(spelling)][is_name] = Definition(headword, old.senses)
    return {key: list(found.values()) for key, found in table.items()}


def word_table(definitions: dict[str, list[Definition]]) -> dict[str, str]:
    """The rows that `latinlab.text.display` reads."""
    return {
        key: "¦".join("{}|{}|{}|{:.3g}".format(*definition.headword) for definition in found)
        for key, found in definitions.items()
    }
