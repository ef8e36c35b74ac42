"""Choose a lemma for each word, by its form, its capital and, for a few forms, its neighbours."""

import itertools
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from latinlab.errors import LatinlabError
from latinlab.text.context import lemma_in_context
from latinlab.text.folding import fold
from latinlab.text.guessing import compound, group_unlisted
from latinlab.text.morphology import (
    LISTED_USES,
    LONGEST_WORD,
    RARE,
    exact_readings,
    listed_forms,
    readings,
    vulgar_readings,
)
from latinlab.text.sentences import NUMERAL, PRAENOMINA
from latinlab.text.tokens import split_enclitic

UNKNOWN, LOWER, CAPITAL = range(3)  # what a token's first letter says about whether it is a name
CAPITAL_ODDS = 100.0  # in mid-sentence, a name is this much likelier than other words to have a capital
LOWER_ODDS = 0.02  # and this much less likely to lack one
ALWAYS = 5  # a form with this many capitals for each lower-case use is in effect always capitalised
FAMILIAR = 1.0  # uses per million; whoever types a form this common means it, and no guessed lemma
UNLISTED_NAME = 0.1  # uses per million; a capitalised form is a name rather than an ordinary word this rare

_NOT_LETTERS = re.compile(r"[\W\d_]+")
_OPENERS = frozenset(".?!:\"“«'‘")  # a capital after one of these says nothing


def case_of(word: str) -> int:
    """What a written word in mid-sentence shows: LOWER, CAPITAL, or UNKNOWN if it is all in capitals."""
    if word.isupper():
        return UNKNOWN
    return CAPITAL if word[:1].isupper() else LOWER


def bare(word: str) -> str:
    """The folded word without punctuation or enclitic."""
    form = fold(word)
    return split_enclitic(form if form.isalpha() else _NOT_LETTERS.sub("", form))[0]


def weighed(form: str, name_odds: float) -> dict[str, float]:
    """Key -> how likely that reading of a form is, with names made `name_odds` times as likely."""
    uses: dict[str, float] = {}
    found = readings(form)
    for lemma, expected in found.items():
        key = lemma.lower()
        uses[key] = uses.get(key, 0.0) + expected * (1.0 if key == lemma else name_odds)
    if listed := listed_forms().get(form):  # it beats every other reading, unless a capital speaks for a name
        uses[listed] = max(uses.get(listed, 0.0), LISTED_USES, 1.01 * sum(found.values()))
    return uses


def _is_word(form: str) -> bool:
    return form.isascii() and form.isalpha() and len(form) <= LONGEST_WORD


def _dictionary_lemma(form: str, name_odds: float, always_capital: bool) -> str | None:
    """The likeliest lemma of a form, or None if it has to be guessed."""
    if not _is_word(form):
        return form
    uses = weighed(form, name_odds)
    if not uses:
        if name_odds > 1:
            return None
        vulgar = vulgar_readings(form)
        return max(vulgar, key=vulgar.__getitem__) if vulgar else compound(form)
    best = max(uses, key=uses.__getitem__)
    if name_odds > 1 and uses[best] <= 1 and best.title() not in readings(form):
        exact = max(exact_readings(form).values(), default=0.0)
        if (always_capital and exact < UNLISTED_NAME) or (not exact and uses[best] < RARE):
            return None  # rather a name that the dictionary lacks
    return best


def _hidden_word(lemma: str) -> str | None:
    """The word that this lemma would hide by being spelt like a familiar form of it: omnis, for omnibus."""
    if lemma not in listed_forms() and sum(exact_readings(lemma).values()) < FAMILIAR:
        return None
    uses = weighed(lemma, 1.0)
    best = max(uses, key=uses.__getitem__)
    return None if best == lemma else best


def _without_hiding(forms: Sequence[str], lemmas: list[str]) -> list[str]:
    """The lemmas, except that a form stands for itself where a guess at its lemma would hide a word."""
    hiding = set(filter(_hidden_word, set(lemmas)))
    # Some words are rightly spelt like another's form (signo, signum), and then their own forms show it.
    for form, lemma in zip(forms, lemmas, strict=True):
        if lemma in hiding and lemma in [listed_forms().get(form), *map(str.lower, exact_readings(form))]:
            hiding.remove(lemma)
    return [
        (_hidden_word(form) or form) if lemma in hiding else lemma
        for form, lemma in zip(forms, lemmas, strict=True)
    ]


def _evidence(case: int, lower: int, capital: int) -> tuple[float, bool]:
    """The odds on a name, and whether it nearly always has a capital, given a form's counts in each case."""
    if case == LOWER:
        return LOWER_ODDS if lower else 1.0, False
    by_habit = min(max((capital + 0.1) / (lower + 0.1), LOWER_ODDS), CAPITAL_ODDS)
    return CAPITAL_ODDS if case == CAPITAL else by_habit, capital > max(ALWAYS * lower, 1)


def lemmatize_types(
    forms: Sequence[str],
    cases: Sequence[int],
    counts: Sequence[int],
    starmap: Callable[..., Iterable[str | None]] = itertools.starmap,
) -> list[str]:
    """One lemma for each distinct pair of a folded form and a case in a text, given how often each occurs.

    Where the case is UNKNOWN, the form's other occurrences stand in for it. A form that no dictionary lists
    takes the headword that explains most of the other unlisted forms. Most of the work is one call of
    `starmap`, which may spread it over processes.

    >>> lemmatize_types(["uenere", "uenere"], [LOWER, CAPITAL], [1, 1])
    ['uenio', 'uenus']
    """
    rows = list(zip(forms, cases, counts, strict=True))
    capitals = {form: count for form, case, count in rows if case == CAPITAL}
    # A text with no capitals at all does not show that its names are common nouns.
    lowers = {form: count for form, case, count in rows if case == LOWER} if capitals else {}
    questions = (
        (form, *_evidence(case, lowers.get(form, 0), capitals.get(form, 0))) for form, case, _ in rows
    )
    lemmas = list(starmap(_dictionary_lemma, questions))
    unlisted: Counter[str] = Counter()
    for form, count, lemma in zip(forms, counts, lemmas, strict=True):
        if lemma is None:
            unlisted[form] += count
    grouped = group_unlisted(
        unlisted, {form for form in unlisted if capitals.get(form, 0) > lowers.get(form, 0)}
    )
    chosen = [grouped[form] if lemma is None else lemma for form, lemma in zip(forms, lemmas, strict=True)]
    return _without_hiding(forms, chosen)


def _fixed_lemma(token: str) -> str | None:
    """The lemma of an abbreviated praenomen, or a numeral or punctuation mark as it stands."""
    if token.endswith(".") and token[0].isupper() and token[:-1].title() in PRAENOMINA:
        return fold(PRAENOMINA[token[:-1].title()])
    form = bare(token)
    return None if _is_word(form) and not NUMERAL.fullmatch(token.strip(".")) else form or fold(token)


def _types(tokens: list[str], fixed: dict[str, str | None]) -> dict[int, tuple[str, int]]:
    """Place -> form and case, for each token that is a plain word."""
    plain = {token: (bare(token), case_of(token)) for token, lemma in fixed.items() if lemma is None}
    return {
        place: (plain[token][0], UNKNOWN) if token[0].isupper() and previous in _OPENERS else plain[token]
        for place, (previous, token) in enumerate(itertools.pairwise([".", *tokens]))
        if token in plain
    }


def lemmatize(tokens: Iterable[str]) -> list[str]:
    """One folded lemma for each token, however it is spelt. Punctuation and numerals stand for themselves.

    >>> lemmatize(["arma", "virumque", "canō", "ecclesie", "C.", ","])
    ['arma', 'uir', 'cano', 'ecclesia', 'gaius', ',']
    """
    written = list(tokens) if isinstance(tokens, Iterable) and not isinstance(tokens, str) else None
    if written is None or not all(isinstance(token, str) for token in written):
        raise LatinlabError(
            "lemmatize takes one flat list of words. For a text, try lemmatize(tokenize(text))."
        )
    fixed = {token: _fixed_lemma(token) for token in set(written)}
    types = _types(written, fixed)
    counts = Counter(types.values())
    found = lemmatize_types([form for form, _ in counts], [case for _, case in counts], list(counts.values()))
    of_type = dict(zip(counts, found, strict=True))
    lemmas = [fixed[token] or "" for token in written]

    # As in a corpus, a word's neighbours are found across commas but not across the end of a sentence.
    places = [place for place, token in enumerate(written) if place in types or token in (".", "?", "!")]
    forms = ["", *(types[place][0] if place in types else "" for place in places), ""]
    for place, previous, form, following in zip(places, forms, forms[1:], forms[2:], strict=False):
        if form:
            lemmas[place] = lemma_in_context(previous, form, following) or of_type[types[place]]
    return lemmas
