"""Choose a lemma for each form, without looking at its sentence."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from latinlab.errors import LatinlabError
from latinlab.text.folding import fold
from latinlab.text.guessing import compound, headwords, likeliest_headword
from latinlab.text.morphology import LONGEST_WORD, exact_readings, listed_forms, readings
from latinlab.text.sentences import NUMERAL, PRAENOMINA
from latinlab.text.tokens import split_enclitic

_NOT_LETTERS = re.compile(r"[\W\d_]+")
# How much likelier a name is than its frequency says, given the letter case of the form.
_NAME_ODDS = {"name": 300.0, "capital": 10.0, "unknown": 1.0, "lower": 0.02}
_UNLISTED_NAME = 0.3  # a form that is always capitalised is no ordinary word rarer than this, per million


def _ranked(found: dict[str, float], case: str = "unknown") -> list[str]:
    uses: dict[str, float] = {}
    for lemma, expected in found.items():
        key = lemma.lower()
        uses[key] = uses.get(key, 0.0) + expected * (1.0 if key == lemma else _NAME_ODDS[case])
    return sorted(uses, key=uses.__getitem__, reverse=True)


def _dictionary_lemma(form: str, case: str) -> str | None:
    if form in listed_forms():
        return listed_forms()[form]
    found = readings(form)
    if not found:
        return None if case in ("name", "capital") else compound(form)
    if case == "name" and max(found.values()) < _UNLISTED_NAME:
        exact = exact_readings(form)
        found = {lemma: uses for lemma, uses in found.items() if not lemma.islower() or lemma in exact}
    return next(iter(_ranked(found, case)), None)


def _host(word: str) -> str:
    """The folded word without punctuation or enclitic."""
    form = _NOT_LETTERS.sub("", fold(word))
    return split_enclitic(form)[0] if len(form) <= LONGEST_WORD else form


@lru_cache(maxsize=2**18)
def _lemma(token: str) -> str:
    if token.endswith(".") and token[:-1] in PRAENOMINA:
        return fold(PRAENOMINA[token[:-1]])
    form = _host(token)
    if not form or not form.isascii() or len(form) > LONGEST_WORD:
        return form or fold(token)
    if NUMERAL.fullmatch(token.strip(".")):
        return form
    return _dictionary_lemma(form, "capital" if token.istitle() else "unknown") or likeliest_headword(form)


def lemmatize(tokens: Iterable[str]) -> list[str]:
    """One folded lemma for each token, however it is spelt. Punctuation and numerals stand for themselves.

    >>> lemmatize(["arma", "virumque", "canō", "ecclesie", "C.", ","])
    ['arma', 'uir', 'cano', 'ecclesia', 'gaius', ',']
    """
    if isinstance(tokens, str):
        raise LatinlabError("lemmatize takes a list of tokens, not a string. Try lemmatize(tokenize(text)).")
    try:
        return list(map(_lemma, tokens))
    except (AttributeError, TypeError) as error:
        raise LatinlabError(
            "lemmatize takes one flat list of words. Try lemmatize(tokenize(text))."
        ) from error


def lemmatize_vocabulary(
    forms: Iterable[str], counts: Iterable[int], capitalised: Iterable[float]
) -> list[str]:
    """One lemma for each distinct folded form of a corpus.

    `capitalised` is the share of each form's uses in mid-sentence that have a capital (NaN if unknown).
    A form that no dictionary lists takes the headword that explains most of the other unlisted forms.

    >>> lemmatize_vocabulary(["hrodgari", "hrodgarus", "hrodgaro"], [3, 5, 2], [1.0, 1.0, 1.0])
    ['hrodgarus', 'hrodgarus', 'hrodgarus']
    """
    lemmas: list[tuple[str, str | None]] = []
    unlisted: dict[str, int] = {}
    for form, count, share in zip(forms, counts, capitalised, strict=True):
        case = "name" if share > 0.85 else "capital" if share > 0.5 else "lower" if share < 0.1 else "unknown"
        is_word = form.isascii() and form.isalpha() and len(form) <= LONGEST_WORD
        lemma = _dictionary_lemma(form, case) if is_word else form
        lemmas.append((form, lemma))
        if lemma is None:
            unlisted[form] = count
    grouped = _group(unlisted)
    return [grouped[form] if lemma is None else lemma for form, lemma in lemmas]


def _group(counts: dict[str, int]) -> dict[str, str]:
    options = {form: headwords(form) for form in counts}
    support = Counter(head for heads in options.values() for head in heads)
    grouped = {}
    for form, heads in options.items():
        # A headword must be met in the text, or be the usual guess and explain a second form as well.
        credible = [head for head in heads if head in counts or (head == heads[0] and support[head] > 1)]
        grouped[form] = max(credible, key=lambda head: support[head] + 0.5 * (head in counts))
    return grouped


def candidates(word: str) -> list[str]:
    """The lemmas that a word could be a form of, likeliest first. Far-fetched readings are left out.

    >>> candidates("legis")
    ['lex', 'lego']
    """
    form = _host(word)
    found = readings(form)
    floor = max(found.values(), default=0.0) / 20_000
    plausible = {lemma: uses for lemma, uses in found.items() if uses >= floor or lemma.lower() == form}
    ranked = _ranked(plausible, "capital" if word.istitle() else "unknown")
    return list(dict.fromkeys([listed_forms()[form], *ranked])) if form in listed_forms() else ranked


def is_latin(form: str) -> bool:
    """Whether the dictionary can read this word. Only long words may be respelt, or much English would pass.

    >>> is_latin("virtutemque"), is_latin("the")
    (True, False)
    """
    host = _host(form)
    return host in listed_forms() or bool(readings(host) if len(host) > 6 else exact_readings(host))
