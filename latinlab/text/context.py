"""Read the commonest ambiguous forms by the words on either side of them."""

import re

from latinlab.text.lexicon import labelled

_SUM = "sum|es|est|sunt|esse|sit|sint|erat|erant|esset|essent|fuit|fuerit|fuerat"


def _rules() -> dict[str, list[tuple[re.Pattern[str], re.Pattern[str], str]]]:
    """Form -> what must come before it, what must come after it, and the lemma that it then has."""
    rules: dict[str, list[tuple[re.Pattern[str], re.Pattern[str], str]]] = {}
    for lemma, rule in labelled("context"):
        before, forms, after = rule.replace("SUM", _SUM).split()
        for form in forms.strip("[]").split("|"):
            rules.setdefault(form, []).append((re.compile(before), re.compile(after), lemma))
    return rules


_RULES = _rules()
NEEDS_CONTEXT = frozenset(_RULES)


def lemma_in_context(previous: str, form: str, following: str) -> str | None:
    """The lemma of a folded form between two others ("" beyond its sentence), or None for its usual one.

    >>> lemma_in_context("propterea", "quod", "uenit"), lemma_in_context("id", "quod", "uenit")
    ('quod', 'qui')
    """
    for before, after, lemma in _RULES.get(form, ()):
        if before.fullmatch(previous) and after.fullmatch(following):
            return lemma
    return None
