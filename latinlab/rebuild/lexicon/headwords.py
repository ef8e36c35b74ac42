"""Settle which headword each entry is filed under, so that variants of one word share a lemma."""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from os.path import commonprefix

from latinlab.rebuild.lexicon.endings import Grammar, all_stems, endings, headword
from latinlab.rebuild.lexicon.glosses import adverbial
from latinlab.rebuild.lexicon.lexemes import LewisShort, Lexeme, added_entries, declined, whitaker_entries
from latinlab.text.folding import fold, loosen
from latinlab.text.lexicon import labelled

OWN_ARTICLE = 15  # with this many citations in Lewis & Short, a word is no mere variant of another
FAMILY_ADJECTIVE = 0.001  # so low that the adjective keeps only the forms that no man or woman has
_FAMILY = re.compile(r"\b(?:gens|Roman (?:family|name))\b")
_ASSIMILATIONS = [
    (r"^ad(?=s[cpt]|gn)", "a"), (r"^adq", "acq"), (r"^(a)d([cfglnprst])", r"\1\2\2"),
    (r"^(i|co)n([lr])", r"\1\2\2"), (r"^(i|co)n(?=[bmp])", r"\1m"), (r"^(o|su)b([cfgp])", r"\1\2\2"),
]  # fmt: skip


def _assimilated(entry: Lexeme) -> Lexeme:
    spelling = entry.spelling
    for pattern, replacement in _ASSIMILATIONS:
        spelling = re.sub(pattern, replacement, spelling)
    return replace(entry, spelling=spelling)


def forms(entry: Lexeme) -> set[str]:
    stems = all_stems(entry.grammar, entry.stems)
    return {stems[ending.stem] + ending.letters for ending in endings(entry.grammar) if ending.stem in stems}


def _content_words(meaning: str) -> set[str]:
    stop_words = {"the", "with", "make", "one", "for", "who", "and"}
    return {word[:5] for word in re.findall("[a-z]{3,}", meaning.lower())} - stop_words


def _plural(entry: Lexeme, citations: Counter[str]) -> Lexeme:
    """Whitaker files arma under *armum; Lewis & Short show which nouns have no singular."""
    if entry.grammar.pos != "N" or "pl." not in entry.meaning.split(";")[0]:
        return entry
    grammar = replace(entry.grammar, kind="PLURAL")
    folded = headword(grammar, list(entry.stems))
    shared = len(entry.stems[1])
    plural = entry.spelling[:shared] + folded[shared:]
    if fold(plural) == folded and citations[plural] + entry.spelling.istitle() > citations[entry.spelling]:
        return replace(entry, spelling=plural, grammar=grammar)
    return entry


def _paradigm_key(entry: Lexeme, loose: str) -> str:
    """What variants of a headword share: dignor and digno, crocus and crocum, vates and vatis."""
    if entry.grammar.pos == "V":
        return loose.removesuffix("r")
    if entry.grammar.pos == "N" and entry.grammar.which == 2 and entry.grammar.gender != "F":
        return re.sub("(?:us|um|os|on)$", "us", loose) if entry.spelling.islower() else loose
    return re.sub("es$", "is", loose) if entry.grammar.which == 3 else loose


def _merge_variants(entries: list[Lexeme], citations: Counter[str], counts: Counter[str]) -> list[Lexeme]:
    """Entries with much the same spelling and meaning take the headword of the best attested."""

    def standing(entry: Lexeme) -> float:
        met = sum(counts.get(form, 0) for form in forms(entry))
        return (met + 1) ** 2 * (citations[entry.spelling] + 1) * entry.uses

    groups: dict[tuple[str, ...], list[Lexeme]] = defaultdict(list)
    merged = []
    for entry in sorted(entries, key=standing, reverse=True):
        loose, pos, sense = loosen(entry.key), entry.grammar.pos, _content_words(entry.meaning)
        needed = 2 if len(sense) > 3 and (citations[entry.spelling] or entry.uses > 10) else 1
        by_spelling = groups[pos, _paradigm_key(entry, loose)]
        # With the very same definition, the vowels and the ending may differ too: lubet, epistola, baculus.
        by_meaning = groups[
            pos,
            entry.meaning[:40],
            "F" * (entry.grammar.gender == "F"),
            re.sub("(?<=.)[aeiou]|[smnr]$", "", loose.replace("qu", "c")),
        ]
        alike = [other for other in by_spelling if len(sense & _content_words(other.meaning)) >= needed]
        alike = (alike + by_meaning) if citations[entry.spelling] < OWN_ARTICLE else []
        if alike and entry.key != alike[0].key:
            entry = replace(entry, spelling=alike[0].spelling)
        by_spelling.append(entry)
        by_meaning.append(entry)
        merged.append(entry)
    return merged


def _from_lewis_short(entries: list[Lexeme], lewis_short: LewisShort) -> list[Lexeme]:
    """The names and rare nouns that Whitaker lacks."""
    names = {form for entry in entries if entry.spelling.istitle() for form in (entry.key, entry.stems[0])}
    known = set(loosen("\n".join({form for entry in entries for form in forms(entry)})).split("\n"))
    keys = {
        entry.key for entry in entries
    }  # a noun in -tor is also a form of its verb, the future imperative
    added = []
    for head, count in lewis_short.citations.items():
        meaning = next(filter(None, lewis_short.meanings[head]), "")
        if head.istitle() and fold(head) not in names:
            added += declined(head, 0.5, meaning)
        elif (
            head.islower()
            and count
            and (loosen(fold(head)) not in known or (head.endswith("tor") and fold(head) not in keys))
            and head.endswith(("us", "a", "um", "tio", "tas", "tor", "lis"))
        ):
            added += declined(head, 0.1, meaning)
    return added


def _women(entries: list[Lexeme]) -> list[Lexeme]:
    """Whitaker lists a family name as an adjective, which would make Claudia a form of Claudius."""
    made = []
    for entry in entries:
        if entry.grammar.pos == "ADJ" and entry.spelling.istitle() and _FAMILY.search(entry.meaning):
            made += declined(entry.spelling, entry.uses, entry.meaning)
            made += declined(entry.spelling[:-2] + "a", entry.uses, "a Roman name")
            entry = replace(entry, uses=entry.uses * FAMILY_ADJECTIVE)
        made.append(entry)
    return made


def _adverbs(entries: list[Lexeme], counts: Counter[str]) -> list[Lexeme]:
    """The regular adverbs that the quotations use and Whitaker lacks: sagaciter, impie."""
    others = (entry for entry in entries if entry.grammar.pos != "ADJ")  # cave and nate are no adverbs
    taken = {form for entry in others for form in forms(entry) if form.endswith(("e", "er"))}
    made = []
    for entry in entries:
        if entry.grammar.pos == "ADJ" and entry.grammar.which in (1, 3) and entry.spelling.islower():
            stem = entry.stems[1]
            key = stem + ("e" if entry.grammar.which == 1 else "er" if stem.endswith("nt") else "iter")
            # One in -e may be a vocative, so it needs more uses. Most in -liter are too late to be quoted.
            if key not in taken and counts[key] >= (
                0 if key.endswith("liter") else 1 if key[-1] == "r" else 3
            ):
                taken.add(key)
                shared = len(commonprefix([entry.key, key]))
                spelling, meaning = entry.spelling[:shared] + key[shared:], adverbial(entry.meaning)
                made.append(Lexeme(spelling, Grammar("ADV", kind="POS"), (key,), 0.1, meaning))
    return made


def all_entries(lewis_short: LewisShort) -> list[Lexeme]:
    """Every entry under its final headword."""
    citations = lewis_short.citations
    entries = [_assimilated(_plural(entry, citations)) for entry in whitaker_entries()]
    entries = _merge_variants(entries, citations, lewis_short.counts) + added_entries()
    entries = _women(entries + _from_lewis_short(entries, lewis_short))
    entries += _adverbs(entries, lewis_short.counts)
    renamed = {old: new for new, olds in labelled("headwords") for old in olds.split()}
    settled = (replace(entry, spelling=entry.look_up(renamed, entry.spelling)) for entry in entries)
    return [entry for entry in settled if entry.spelling != "-"]
