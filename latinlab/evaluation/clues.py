"""The entity tagger's discrete features: a word's shape, its dictionary entry and its neighbours."""

import re
from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from math import isnan

from latinlab import text
from latinlab.embedding import load_embedding
from latinlab.text.sentences import NUMERAL, PRAENOMINA

# The first of these words in a name's gloss says what kind of thing it names.
_KIND_KEYWORDS = {
    "PERS": "son daughter king queen god goddess deity nymph wife husband father mother brother sister poet "
    "philosopher writer historian orator hero emperor consul general chief leader tyrant man woman girl "
    "youth surname cognomen gens family epithet muse grandson physician painter commander "
    "prophet apostle saint",
    "LOC": "town city river island islands mountain mount mountains hill country region district province "
    "lake sea promontory capital village fountain spring port harbour harbor valley land plain forest gulf",
    "GRP": "people peoples tribe nation inhabitant inhabitants race",
    "of": "belonging pertaining relating",
}
_KIND_OF_KEYWORD = {word: kind for kind, words in _KIND_KEYWORDS.items() for word in words.split()}
_ENDINGS = "orum arum ibus ium us um ae am os is as em es i o e a".split()
_ENDING = re.compile(f"({'|'.join(_ENDINGS)})$")
_CAPITAL_BINS = (0.02, 0.1, 0.3, 0.7, 0.95)  # finer at the ends, where most words lie
_NAME_THRESHOLD = 0.7  # a word that has a capital in more than this share of its uses is taken for a name


@dataclass(frozen=True)
class Token:
    """A token as the tagger sees it."""

    form: str
    lemma: str
    shape: str
    capitals: str = "??"  # how often the Library capitalises its form and its lemma, each from 0 to 5
    word_class: str = ""  # what its gloss says that it names, or else its shape

    @property
    def may_be_name(self) -> bool:
        """Whether it is written as names are."""
        return self.shape in ("title", "upper", "praenomen")

    @property
    def looks_like_name(self) -> bool:
        """Whether the Library nearly always capitalises it, or it is unknown to Library and dictionary."""
        known = self.word_class != "word" if self.capitals == "??" else min(self.capitals) >= "4"
        return self.shape == "title" and known


TokenWindow = tuple[Token, Token, Token]  # a word between its neighbours
EDGE = Token("", "", "edge")


@cache
def capitalised(unit: str) -> dict[str, float]:
    """The share of each word's uses in the Library that have a capital.

    Every tagger reads these from the same shipped files, so that taggers differ in their vectors alone.
    """
    emb = load_embedding("best" if unit == "lemma" else "full-fasttext-forms")
    shares = zip(emb.words, emb.capitalised.tolist(), strict=True)
    return {word: share for word, share in shares if not isnan(share)}


@cache
def library_names() -> list[str]:
    """The lemmas that the Library usually capitalises, in alphabetical order."""
    return sorted(lemma for lemma, share in capitalised("lemma").items() if share > _NAME_THRESHOLD)


def with_capitals(tokens: Sequence[str]) -> list[str]:
    """The tokens as they are or, if all are in one letter case, with the Library's capitals."""
    sentence = "".join(tokens)
    if not (sentence.islower() or sentence.isupper()):
        return list(tokens)
    shares = capitalised("form")
    return [
        token.title()
        if shares.get(_form(token), 0) > _CAPITAL_BINS[-1] or token[:-1] in PRAENOMINA and token[-1] == "."
        else token.lower()
        for token in tokens
    ]


def window(tokens: Sequence[str], i: int) -> TokenWindow:
    """Token i and its neighbours."""
    return (
        analyse(tokens[i - 1]) if i else EDGE,
        analyse(tokens[i]),
        analyse(tokens[i + 1]) if i + 1 < len(tokens) else EDGE,
    )


@lru_cache(maxsize=2**16)
def analyse(token: str) -> Token:
    """What can be said of a token out of context."""
    shape, form = _shape(token), _form(token)
    if shape not in ("title", "upper", "praenomen", "lower"):
        return Token(form, form, shape, word_class=shape)
    share = capitalised("form").get(form)
    if shape in ("title", "upper") and (share is None or share > _NAME_THRESHOLD):
        lemma = text.lemmatize_types([form], [text.CAPITAL], [1])[0]
    else:
        lemma = text.lemmatize([token])[0]
    steps = (
        "?" if x is None else str(bisect(_CAPITAL_BINS, x)) for x in (share, capitalised("lemma").get(lemma))
    )
    return Token(
        form, lemma, shape, "".join(steps), gloss_class(lemma) if shape in ("title", "upper") else shape
    )


def gloss_class(lemma: str) -> str:
    """The kind of entity that a name's gloss describes or, failing that, what the gloss looks like."""
    # "Athens, inhabitants of Athens" is a place.
    gloss = re.sub(r", (the )?(people|inhabitants?) of .*", "", text.gloss(lemma, name=True))
    if not gloss:
        return "unlisted"
    if text.part_of_speech(lemma, name=True) not in ("name", "adjective"):
        return "word"
    if kind := next((_KIND_OF_KEYWORD[word] for word in _english(gloss) if word in _KIND_OF_KEYWORD), None):
        return kind
    if re.match(r"(the )?[A-Z]\w+(an|ic|ine|ish|ese|ans)\b", gloss):
        return "-an"
    return "word" if gloss.islower() else "name"


def name_clues(before: Token, word: Token, after: Token) -> list[str]:
    """The features that tell a name from a word that merely begins a sentence or a line of verse."""
    opening = before.shape in ("edge", ".", "?", "!", '"')
    features = [
        f"shape={word.shape}",
        f"opening={opening} {word.shape}",
        f"form capitals={word.capitals[0]} {word.shape}",
        f"lemma capitals={word.capitals[1]} {word.shape}",
        f"capitals={word.capitals} {word.shape} {opening}",
        f"shapes={before.shape} {word.shape} {after.shape}",
        *word_features(word),
    ]
    for side, other in (("before", before), ("after", after)):
        agrees = other.form[-1:] == word.form[-1:]
        features += [
            f"{side}={other.lemma}",
            f"{side} sort={other.word_class}",
            f"{side} agrees={agrees} {other.shape}",
        ]
    return features


def kind_features(word: Token) -> list[str]:
    """Further features, which tell a person from a place or a people."""
    stem = _ENDING.sub("", word.form)
    # A person is met in one gender and the singular, a people in the plural, its adjective in all.
    seen = {ending for ending in _ENDINGS if capitalised("form").get(stem + ending, 0) > 0.5}
    signs = [{"us", "o"}, {"a", "ae", "am"}, {"os", "orum", "ibus", "arum", "as"}]
    declined = [bool(seen & sign) for sign in signs]
    return [
        f"declined={declined}",
        f"declined={declined} {word.form[len(stem) :]}",
        f"sort and end={word.word_class} {word.form[-2:]}",
        *(f"seen={ending}" for ending in seen),
        *(f"gloss={english}" for english in _english(text.gloss(word.lemma, name=True))),
        *(f"lemma end={word.lemma[-n:]}" for n in range(1, 6)),
        *(f"start={word.form[:n]}" for n in range(4, 7)),
    ]


def joining_features(first: Token, second: Token) -> list[str]:
    """The features that say whether two names side by side are one, as in Marcus Tullius."""
    return [
        f"shapes={first.shape} {second.shape}",
        f"first shape={first.shape}",
        f"second shape={second.shape}",
        f"ends={first.form[-2:]} {second.form[-2:]}",
        f"last letters={first.form[-1:]} {second.form[-1:]}",
        f"agree={first.form[-1:] == second.form[-1:]}",
        f"sorts={first.word_class} {second.word_class}",
        f"first={first.lemma}",
        f"first end={first.lemma[-3:]}",
        f"second={second.lemma}",
        f"second end={second.lemma[-3:]}",
    ]


@lru_cache(maxsize=2**16)
def word_features(word: Token) -> tuple[str, ...]:
    """The features of a word by itself."""
    part = text.part_of_speech(word.lemma, name=True)
    readings = {text.spelling(lemma).istitle() for lemma in text.candidates(word.form)}
    return (
        f"form={word.form}",
        f"lemma={word.lemma}",
        f"sort={word.word_class}",
        f"part={part}",
        f"sort and part={word.word_class} {part}",
        f"readings={sorted(readings)} {word.capitals}",
        *(f"end={word.form[-n:]}" for n in range(1, 6)),
    )


def _english(gloss: str) -> list[str]:
    return re.findall("[a-z]+", gloss.lower())


def _shape(token: str) -> str:
    if token.endswith(".") and token[:-1] in PRAENOMINA:
        return "praenomen"
    if not token[:1].isalpha():
        return token[:1]
    if NUMERAL.fullmatch(token.rstrip(".")):
        return "numeral"
    if not text.fold(token).isascii():
        return "foreign"
    return "upper" if token.isupper() and len(token) > 1 else "title" if token[0].isupper() else "lower"


@lru_cache(maxsize=2**16)
def _form(token: str) -> str:
    """The folded word without its enclitic, which the tokeniser leaves on a name that it does not know."""
    form = next(iter(text.split_word(token.rstrip(".,;:!?"))), token) if token[:1].isalpha() else token
    return form if form in capitalised("form") else form.removesuffix("que") or form
