"""Read word arithmetic, such as "rex - vir + femina", as signs and words."""

import re

from latinlab.errors import LatinlabError

MOST_CHARACTERS = 2_000
_MINUS = "-−–—"  # as typed, and as word processors and web pages print it
_ANSWER = re.compile(r"(?:=\s*[^\W\d]*\s*\??|\?)\s*\Z")


def parse(text: str) -> list[tuple[int, str]]:
    """Each word with its sign. Brackets work as in arithmetic, and an expected answer after = is ignored.

    >>> parse("in - (is - as)")
    [(1, 'in'), (-1, 'is'), (1, 'as')]
    """
    if len(text) > MOST_CHARACTERS:
        raise LatinlabError(f"That sum has {len(text):,} characters; the limit is {MOST_CHARACTERS:,}.")

    def wrong(problem: str) -> LatinlabError:
        return LatinlabError(f"{problem} Write a sum such as: rex - vir + femina")

    terms: list[tuple[int, str]] = []
    outer, sign, wants_word = [1], 1, True
    for piece in re.findall(rf"[{_MINUS}+()]|[^{_MINUS}\s+()]+", _ANSWER.sub("", text)):
        if piece == "+" or piece in _MINUS:
            sign = (sign if wants_word else 1) * (1 if piece == "+" else -1)
            wants_word = True
        elif piece == ")":
            if wants_word or len(outer) == 1:
                raise wrong("A bracket closes too early.")
            outer.pop()
        elif not wants_word:
            raise wrong(f"A + or - is missing before {piece!r}.")
        elif piece == "(":
            outer.append(outer[-1] * sign)
            sign = 1
        elif set(piece) & set("*/=^"):
            raise wrong(f"Words can only be added and subtracted, so {piece!r} cannot be read.")
        else:
            terms.append((outer[-1] * sign, piece))
            wants_word = False
    if wants_word:
        raise wrong("The sum must end with a word.")
    if len(outer) > 1:
        raise wrong("A bracket is left open.")
    return terms
