"""Tell Latin lemmas from scraps of other languages, abbreviations and misprints."""

import re

from latinlab.text.lookup import is_latin
from latinlab.text.morphology import headwords_known

SHORTEST_WORD = 5  # letters; a shorter word that no dictionary lists is nearly always a scrap
SHORTEST_UNINFLECTED = 7  # letters, for an ordinary word that is met in one form only
_LATIN_ENDING = re.compile(r"(?:u[ms]|ae?|[^o]o|[eo]r|[aein]s|[aeio]x|[^aeo][ei]|im|[ae]m|men|[aein]t|tur)$")
# The spelling of English, French and transliterated Greek, and what is left of numerals.
_FOREIGN = re.compile(r"ou[^aeiou]|ou$|[aeo]i$|k(?![ao])|w|sh|ght|oo[dkl]|y$|iii|ccc|xx|^[^aeiouy]+$")
# Hebrew and Germanic names keep much that is foreign, so only what marks a modern name counts against one.
_MODERN = re.compile(r"sh|ck|ght|oo[dkl]|ou[^aeiou]|(?:[^aeiou]y|[ae]y|ing|ton|son|ford|ville)$|iii|xx")


def is_latin_lemma(lemma: str, forms: int, capitalised: float) -> bool:
    """Whether a lemma of a corpus is Latin, given its number of distinct forms and its share of capitals.

    One that the dictionary lacks is judged by its spelling, and by whether it is inflected.

    >>> is_latin_lemma("hrodgarus", 3, 1.0), is_latin_lemma("sun", 1, 0.0), is_latin_lemma("fisher", 1, 1.0)
    (True, False, False)
    """
    if is_latin(lemma) or not headwords_known().isdisjoint((lemma, lemma.title())):
        return True
    latin_ending = bool(_LATIN_ENDING.search(lemma))
    if capitalised > 0.5:
        declined = latin_ending and forms > 1
        return len(lemma) >= SHORTEST_WORD - declined and (declined or not _MODERN.search(lemma))
    shortest = SHORTEST_WORD if forms > 1 else SHORTEST_UNINFLECTED
    return latin_ending and len(lemma) >= shortest and not _FOREIGN.search(lemma)
