"""Index the Latin words by their English meanings."""

import re
from collections import defaultdict
from collections.abc import Iterator

from latinlab.rebuild.lexicon.glosses import Definition
from latinlab.text.english import normalise
from latinlab.text.folding import fold
from latinlab.text.lexicon import labelled

LONGEST_ENGLISH = 3  # words; nobody looks up a longer sense, unless it is the gloss that they were shown
MOST_ANSWERS = 12
LATER_SENSE = 0.2  # each of a word's first few senses counts this much beside the one before
OWN_PLURAL = 0.2  # a plural that fits less well than this beside its singular is looked up as the singular
PART_OF_SENSE = 0.05  # "owl" counts this much in "eagle owl", or "red" in "be red"
_CLAUSE = re.compile(r" (?:of|for|in|on|to|with|by|from|at|who|which) ")
_KIND = re.compile(
    r"^(?:(?:kind|sort|species|type) of |be |become )(.*)|(.*) (?:tree|plant|wood|stone|fish)$"
)


def _phrases(definition: Definition) -> Iterator[tuple[str, float]]:
    """Each phrase under which a word should be found, with how well it fits."""
    shown = definition.headword.gloss.split(", ")
    for place, sense in enumerate(dict.fromkeys(map(normalise, shown + definition.senses))):
        weight = LATER_SENSE ** min(place, 3)
        if place < len(shown) or sense.count(" ") < LONGEST_ENGLISH:
            yield sense, weight
        if kind := _KIND.match(sense):
            yield kind[1] or kind[2], weight * (PART_OF_SENSE if kind[1] else 1.0)
        elif definition.headword.part_of_speech == "noun" and place == 0 and not _CLAUSE.search(sense):
            yield sense.rpartition(" ")[2], weight * PART_OF_SENSE


def english_table(definitions: dict[str, list[Definition]]) -> dict[str, str]:
    """Phrase -> the keys that mean it, best first. The choices of english.txt lead."""
    scores: dict[str, dict[str, float]] = defaultdict(dict)
    for key, found in definitions.items():
        for definition in found:
            for phrase, weight in _phrases(definition):
                score = weight * (definition.headword.uses + 0.1)
                scores[phrase][key] = max(scores[phrase].get(key, 0.0), score)
    best = {phrase: max(keys.values()) for phrase, keys in scores.items()}
    table = {
        phrase: sorted(keys, key=keys.__getitem__, reverse=True)
        for phrase, keys in scores.items()
        if best[phrase] >= OWN_PLURAL * best.get(phrase.removesuffix("s"), 0.0)
    }
    for phrase, words in labelled("english"):
        table[normalise(phrase)] = [*map(fold, words.split()), *table.get(normalise(phrase), [])]
    return {
        phrase: " ".join([*dict.fromkeys(keys)][:MOST_ANSWERS]) for phrase, keys in table.items() if phrase
    }
