"""Tell Latin from the English, and other languages, that editions mix with it."""

import random
from collections.abc import Iterable, Iterator, Sequence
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
_ALSO_LATIN = {"has", "have", "for", "dans", "sono", "une"}
FUNCTION_WORDS = (ENGLISH | set(_OTHERS.split()) | {"The", "This", "And"}) - _ALSO_LATIN
FOREIGN_SHARE = 0.5  # of a sentence's words; in English, a quarter or so can be read as Latin
LATIN_SHARE = 0.7  # of a text's words must be in the dictionary
PLAINLY_LATIN = (150, 0.85)  # words, and the share of them in the dictionary, after which no more are read
SAMPLES, SAMPLE_LENGTH = 60, 400  # places at which a text's language is checked, and characters at each
SHORTEST_LATIN = (3, 13)  # words and letters in a row, which are Latin by more than chance


def foreign_words(words: Sequence[str]) -> list[bool]:
    """Which of a sentence's written words are in another language.

    A run of words that are not Latin is foreign if it has one of that language's function words. If unknown
    words other than names make half the sentence, nothing of it is kept but a long run of Latin.

    >>> foreign_words("Note on the text".split()), foreign_words("Graeci id ton kosmon vocant".split())
    ([True, True, True, True], [False, False, True, True, False])
    """
    groups = groupby(words, lambda word: word not in FUNCTION_WORDS and text.is_latin(word))
    runs = [(list(run), is_latin) for is_latin, run in groups]
    foreign = [not is_latin and not FUNCTION_WORDS.isdisjoint(run) for run, is_latin in runs]
    unknown = [word for run, is_latin in runs if not is_latin for word in run]
    names = sum(word.istitle() and word not in FUNCTION_WORDS for word in unknown)
    if any(foreign) and len(unknown) - names >= FOREIGN_SHARE * (len(words) - names):
        foreign = [not (is_latin and _is_long(run)) for run, is_latin in runs]
    return [is_foreign for (run, _), is_foreign in zip(runs, foreign, strict=True) for _ in run]


def _is_long(run: list[str]) -> bool:
    words, letters = SHORTEST_LATIN
    return len(run) >= words and sum(map(len, run)) >= letters


def sampled(body: str) -> Iterator[list[str]]:
    """The written words of sentences from all through a text, in an order that soon visits every part."""
    starts = range(0, len(body), max(len(body) // SAMPLES, SAMPLE_LENGTH))
    for start in random.Random(0).sample(starts, len(starts)):
        yield from map(text.written_words, text.split_sentences(body[start : start + SAMPLE_LENGTH]))


def is_latin_text(sentences: Iterable[list[str]]) -> bool:
    """Whether the dictionary knows enough of some sentences' words.

    Names count for neither side, nor do foreign sentences unless there is little else.
    """
    enough, plain_share = PLAINLY_LATIN
    known: list[bool] = []
    names: list[str] = []
    foreign = 0
    for words in sentences:
        if not FUNCTION_WORDS.isdisjoint(words) and all(foreign_words(words)):
            foreign += len(words)
            continue
        names += filter(str.istitle, words)
        known += [_is_known(word) for word in words if not word.istitle()]
        if len(known) >= enough and sum(known) >= plain_share * len(known):
            return True
    known = known or list(map(_is_known, names))
    return any(known) and sum(known) >= LATIN_SHARE * len(known) and 9 * (len(known) + len(names)) >= foreign


def _is_known(word: str) -> bool:
    return any(map(text.is_latin, text.split_word(word)[:1]))
