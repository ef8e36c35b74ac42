"""Tell Latin from the English, and other languages, that editions mix with it."""

from collections.abc import Sequence
from itertools import groupby

from latinlab import text

# Common in English and rare in Latin, which rules out "a", "in", "is", "as", "at", "his" and "me".
_ENGLISH = """the and of to that with which this from was were by for have has had not but they their them
been would will shall should there when who what where you your she her he him its be or on our we these
those into than then upon such any some used other also only may can if about between see"""
ENGLISH = frozenset(_ENGLISH.split())
# French, Italian, Spanish, German, and Greek in Latin letters.
_OTHERS = """le les du une dans pour avec il elle sont che della delle nel gli sono los las del und der
ist nicht ein eine von zu kai ton tou twn gar estin esti kata ean ouk tois tys tas touto tyn tes einai hoi"""
_ALSO_LATIN = {"has", "have", "for", "dans", "sono"}
FUNCTION_WORDS = (ENGLISH | set(_OTHERS.split()) | {"The", "This", "And"}) - _ALSO_LATIN
_FOREIGN_SHARE = 0.5  # of a sentence's words; in English, a quarter or so can be read as Latin


def foreign_words(words: Sequence[str]) -> list[bool]:
    """Which of a sentence's written words are in another language.

    A run of words that are not Latin is foreign if it has one of that language's function words. A sentence
    that is half made of such runs and other unknown words is foreign as a whole. Names count for neither.

    >>> foreign_words("Note on the text".split()), foreign_words("Graeci id ton kosmon vocant".split())
    ([True, True, True, True], [False, False, True, True, False])
    """
    found: list[bool] = []
    unknown = names = 0
    for is_latin, group in groupby(words, lambda word: word not in FUNCTION_WORDS and text.is_latin(word)):
        run = list(group)
        is_foreign = not is_latin and not FUNCTION_WORDS.isdisjoint(run)
        found += [is_foreign] * len(run)
        if not is_latin:
            capitals = 0 if is_foreign else sum(not word.islower() for word in run)
            unknown, names = unknown + len(run) - capitals, names + capitals
    return [True] * len(words) if any(found) and unknown >= _FOREIGN_SHARE * (len(words) - names) else found
