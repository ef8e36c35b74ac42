"""Tell Latin from the English, and other languages, that editions mix with it."""

from collections.abc import Sequence

# Common in English and never Latin, which rules out "a", "in", "is", "as", "at", "his" and "me".
_ENGLISH = """the and of to that with which this from was were by for have has had not but they their them
been would will shall should there when who what where you your she her he him its be or on our we these
those into than then upon such any some used other also only may can if about between see"""
ENGLISH = frozenset(_ENGLISH.split())
_OTHERS = """le les du une dans pour avec il elle sont che della delle nel gli sono los las del und der
ist nicht ein eine von zu kai ton tou twn gar estin kata ean ouk tois tys tas touto tyn tes einai"""
_FOREIGN = ENGLISH | set(_OTHERS.split()) | {"The", "This", "And"}  # French, Italian, Spanish, German, Greek
_FOREIGN_SHARE = 0.12  # English prose has about three times this share of the words above


def is_foreign(words: Sequence[str]) -> bool:
    """Whether a sentence has the little words of English or of another language that editors write.

    >>> is_foreign("Note on the text".split()), is_foreign("In a me is it".split())
    (True, False)
    """
    if _FOREIGN.isdisjoint(words):
        return False
    return sum(word in _FOREIGN for word in words) >= _FOREIGN_SHARE * len(words)
