"""Choose a lemma for each form, without looking at its sentence."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache

from latinlab.errors import LatinlabError
from latinlab.text.folding import fold
from latinlab.text.guessing import compound, headwords, likeliest_headword
from latinlab.text.lexicon import generated
from latinlab.text.morphology import LONGEST_WORD, exact_readings, listed_forms, readings
from latinlab.text.sentences import NUMERAL, PRAENOMINA
from latinlab.text.tokens import split_enclitic

_NOT_LETTERS = re.compile(r"[\W\d_]+")
# How much likelier a name is than its frequency says, if its form has a capital always, mostly, ... or never.
ALWAYS, MOSTLY, UNKNOWN, NEVER = 300.0, 10.0, 1.0, 0.02
_UNLISTED_NAME = 0.1  # a form that always has a capital is no ordinary word rarer than this, per million
_REMEMBERED = 2**18  # distinct tokens


def ranked(found: dict[str, float], name_odds: float) -> list[str]:
    """The keys of some readings, likeliest first."""
    uses: dict[str, float] = {}
    for lemma, expected in found.items():
        key = lemma.lower()
        uses[key] = uses.get(key, 0.0) + expected * (1.0 if key == lemma else name_odds)
    return sorted(uses, key=uses.__getitem__, reverse=True)


def bare(word: str) -> str:
    """The folded word without punctuation or enclitic."""
    form = fold(word)
    return split_enclitic(form if form.isalpha() else _NOT_LETTERS.sub("", form))[0]


def _is_word(form: str) -> bool:
    return form.isascii() and form.isalpha() and len(form) <= LONGEST_WORD


def _dictionary_lemma(form: str, name_odds: float) -> str | None:
    if form in listed_forms():
        return listed_forms()[form]
    found = readings(form)
    if not found:
        return None if name_odds > UNKNOWN else compound(form)
    if name_odds == ALWAYS and max(exact_readings(form).values(), default=0.0) < _UNLISTED_NAME:
        found = {lemma: uses for lemma, uses in found.items() if lemma.istitle() or uses > 1}
    return next(iter(ranked(found, name_odds)), None)


def worked_out(token: str) -> str:
    """The lemma of a token, by the rules alone."""
    if token.endswith(".") and token[:-1].title() in PRAENOMINA and token[0].isupper():
        return fold(PRAENOMINA[token[:-1].title()])
    form = bare(token)
    if not _is_word(form) or NUMERAL.fullmatch(token.strip(".")):
        return form or fold(token)
    return _dictionary_lemma(form, MOSTLY if token.istitle() else UNKNOWN) or likeliest_headword(form)


def spelt_alike(token: str) -> str:
    """One spelling for the words that the rules cannot tell apart, or "" for what is no plain word.

    >>> spelt_alike("VIRŌS"), spelt_alike("Juno"), spelt_alike("XIV"), spelt_alike("Cn.")
    ('uiros', 'Iuno', '', '')
    """
    form = fold(token)
    if not _is_word(form) or NUMERAL.fullmatch(token) or NUMERAL.fullmatch(form):
        return ""
    return form.title() if token.istitle() else form


@cache
def attested() -> dict[str, str]:
    """Word -> lemma for every word of the Latin Library, worked out beforehand: it saves time and no more."""
    return {word: lemma for lemma, words in generated("attested").items() for word in words.split()}


@cache  # emptied when large, as lru_cache's order of use slows every look-up
def _lemma(token: str) -> str:
    known = attested()
    return known.get(token) or known.get(spelt_alike(token)) or worked_out(token)


def lemmatize(tokens: Iterable[str]) -> list[str]:
    """One folded lemma for each token, however it is spelt. Punctuation and numerals stand for themselves.

    >>> lemmatize(["arma", "virumque", "canō", "ecclesie", "C.", ","])
    ['arma', 'uir', 'cano', 'ecclesia', 'gaius', ',']
    """
    if _lemma.cache_info().currsize > _REMEMBERED:
        _lemma.cache_clear()
    try:
        if not isinstance(tokens, str):
            return list(map(_lemma, tokens))
    except (AttributeError, TypeError):
        pass
    raise LatinlabError("lemmatize takes one flat list of words. For a text, try lemmatize(tokenize(text)).")


def lemmatize_vocabulary(
    forms: Iterable[str], counts: Iterable[int], capitalised: Iterable[float]
) -> list[str]:
    """One lemma for each distinct folded form of a corpus.

    `capitalised` is the share of each form's uses in mid-sentence that have a capital (NaN if unknown).
    A form that no dictionary lists takes the headword that explains most of the other unlisted forms.

    >>> lemmatize_vocabulary(["hrodgari", "hrodgarus", "hrodgaro"], [3, 5, 2], [1.0, 1.0, 1.0])
    ['hrodgarus', 'hrodgarus', 'hrodgarus']
    """
    lemmas = [
        (form, _dictionary_lemma(form, _name_odds(count, share)) if _is_word(form) else form)
        for form, count, share in zip(forms, counts, capitalised, strict=True)
    ]
    grouped = _group({form for form, lemma in lemmas if lemma is None})
    return [grouped[form] if lemma is None else lemma for form, lemma in lemmas]


def _name_odds(count: int, share: float) -> float:
    if share > 0.5:  # a few capitals prove little: they may only begin lines of verse
        return ALWAYS if share > 0.85 and count > 4 else MOSTLY
    return NEVER if share < 0.1 else UNKNOWN


def _group(forms: set[str]) -> dict[str, str]:
    options = {form: headwords(form) for form in forms}
    support = Counter(head for heads in options.values() for head in heads)

    def merit(head: str) -> tuple[float, bool, int]:
        """The same for every form of a word, so that they all agree. Abstract nouns are a safe bet."""
        abstract = head.endswith(("tas", "tio", "sio", "tia"))
        return support[head] + 0.5 * (head in forms) + abstract, head.endswith("us"), -len(head)

    grouped = {}
    for form, heads in options.items():
        # A headword must be met in the text, or be the usual guess and explain a second form as well.
        credible = [head for head in heads if head in forms or (head == heads[0] and support[head] > 1)]
        grouped[form] = max(credible, key=merit)
    return grouped
