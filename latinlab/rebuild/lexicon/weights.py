"""Estimate how common each word and each ending is, from the quotations in Lewis & Short.

A form is modelled as a word drawn by its frequency and then an inflection drawn by its frequency within
the part of speech. Expectation-maximisation shares every ambiguous form among its readings and counts again.
"""

from collections import Counter, defaultdict

import numpy as np

from latinlab.rebuild.lexicon.endings import Ending, all_stems, endings
from latinlab.rebuild.lexicon.lexemes import LewisShort, Lexeme
from latinlab.text.lexicon import labelled
from latinlab.text.morphology import listed_forms

ROUNDS = 12
TRUST = 0.7  # in the counts, as against the dictionaries' own hints of frequency
DERIVED = 0.22  # the discount on a participle or adjective that Whitaker also lists as a word of its own


Shares = dict[tuple[str, str], float]  # by part of speech and inflection


def slot(entry: Lexeme, ending: Ending) -> tuple[str, str]:
    return entry.grammar.pos + entry.grammar.kind * (entry.grammar.kind == "DEP"), ending.features


def _priors(entries: list[Lexeme], citations: Counter[str]) -> np.ndarray:
    """Whitaker's frequency code and the length of the article in Lewis & Short, as a geometric mean."""
    best: dict[str, float] = defaultdict(float)
    for entry in entries:
        best[entry.spelling] = max(best[entry.spelling], entry.uses)
    cited = [(citations[entry.spelling] + 0.5) * entry.uses / best[entry.spelling] for entry in entries]
    return np.sqrt(np.array(cited) * [entry.uses for entry in entries])


def _nudges(entries: list[Lexeme], citations: Counter[str]) -> np.ndarray:
    """The factors of preferences.txt, or a discount if an entry is only a participle or an adjective."""
    participles, adjectives = set(), set()
    for entry in entries:
        stems = all_stems(entry.grammar, entry.stems)
        if entry.grammar.pos == "V":
            participles |= {
                stems[ending.stem] + ending.letters
                for ending in endings(entry.grammar)
                if ending.stem in stems and "participle nominative singular" in ending.features
            }
        elif entry.grammar.pos == "ADJ":
            adjectives |= {entry.stems[1] + letters for letters in ("a", "um", "e", "ia", "i")}
    nudges = {word: float(factor) for factor, words in labelled("preferences") for word in words.split()}
    factors = []
    for entry in entries:
        pos, key = entry.grammar.pos, entry.key
        slight_noun = pos == "N" and citations[entry.spelling] < 3 and entry.spelling.islower()
        derived = (key in participles and (pos == "ADJ" or slight_noun)) or (
            key in adjectives and slight_noun
        )
        factors.append(entry.look_up(nudges, DERIVED if derived else 1.0))
    return np.array(factors)


def estimate(entries: list[Lexeme], lewis_short: LewisShort) -> tuple[list[float], list[float], Shares]:
    """Each entry's uses per million words, its weight in readings, and each inflection's share."""
    counts, capitals = lewis_short.counts, lewis_short.capitals
    numbers = {form: number for number, form in enumerate(counts)}
    slots: dict[tuple[str, str], int] = {}
    patterns: dict[tuple[object, ...], int] = {}
    pattern_of, offered, readings = [], [], []
    for index, entry in enumerate(entries):
        stems, key, is_name = all_stems(entry.grammar, entry.stems), entry.key, entry.spelling.istitle()
        usable = [ending for ending in endings(entry.grammar) if ending.stem in stems]
        if (entry.grammar, *stems) not in patterns:
            number = patterns[entry.grammar, *stems] = len(patterns)
            offered += [
                (number, slots.setdefault(slot(entry, ending), len(slots)), ending.weight)
                for ending in usable
            ]
        pattern_of.append(patterns[entry.grammar, *stems])
        for ending in usable:
            form = stems[ending.stem] + ending.letters
            if form in counts and listed_forms().get(form, key) == key:
                share = capitals[form] / counts[form]
                fit = (share if is_name else 1 - share) + 0.001
                readings.append((numbers[form], index, slots[slot(entry, ending)], ending.weight * fit))

    form_ids, entry_ids, slot_ids = np.array([row[:3] for row in readings]).T
    pattern_ids, offered_slots = np.array([row[:2] for row in offered]).T
    fits, offered_weights = np.array([row[3] for row in readings]), np.array([row[2] for row in offered])
    tokens = np.array(list(counts.values()))[form_ids] * 1e6 / counts.total()
    priors = _priors(entries, lewis_short.citations)
    discount = _nudges(entries, lewis_short.citations)

    def masses(shares: np.ndarray) -> np.ndarray:
        """The share of all inflections that each entry has: plurals only, say, or no perfect."""
        offers = shares[offered_slots] * offered_weights
        return np.bincount(pattern_ids, offers, len(patterns))[pattern_of] + 1e-12

    uses, shares = priors * discount, np.ones(len(slots))
    for _ in range(ROUNDS):
        mass = masses(shares)
        likelihood = (uses / mass)[entry_ids] * shares[slot_ids] * fits
        expected = tokens * likelihood / np.bincount(form_ids, likelihood)[form_ids]
        counted = np.bincount(entry_ids, expected, len(entries))
        uses = (counted + 0.1 * priors) ** TRUST * priors ** (1 - TRUST) * discount
        chances = np.bincount(pattern_of, counted / mass)[pattern_ids] * offered_weights
        taken = np.bincount(slot_ids, expected, len(slots))
        shares = (taken + 1) / (np.bincount(offered_slots, chances) + 100)
    by_slot = dict(zip(slots, shares.tolist(), strict=True))
    return (counted + 0.1 * priors).tolist(), (uses / masses(shares)).tolist(), by_slot
