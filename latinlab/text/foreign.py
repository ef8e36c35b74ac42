"""Tell Latin lemmas from scraps of other languages."""

from latinlab.text.lookup import is_latin

SHORTEST_LEMMA = 5  # of a word that no dictionary lists; shorter ones are mostly scraps of other languages


def is_latin_lemma(lemma: str, forms: int, capitalised: float) -> bool:
    """Whether a lemma of a corpus is Latin, given its number of distinct forms and its share of capitals.

    >>> is_latin_lemma("hrodgarus", 3, 1.0), is_latin_lemma("sun", 1, 0.0)
    (True, False)
    """
    return is_latin(lemma) or (len(lemma) >= SHORTEST_LEMMA and forms > 1)
