"""The errors that a user can mend, and the checks of arguments that raise them."""

import reprlib
from collections.abc import Collection, Sequence
from numbers import Integral


class LatinlabError(ValueError):
    """Something was wrong with the input or the machine; the message says what, and what to try."""

    def _render_traceback_(self) -> list[str]:
        """Have notebooks show the message alone: the package's own frames would only bury it."""
        return [f"{type(self).__name__}: {self}"]


class UnknownWordError(LatinlabError):
    """A word is not in a vocabulary. `reason` is "rare", "english" or "unknown"."""

    def __init__(self, message: str, suggestions: Sequence[str] = (), reason: str = "unknown") -> None:
        super().__init__(message)
        self.reason = reason
        self.suggestions = list(suggestions)


def listed(items: Collection[str], last: str = "or", most: int = 20) -> str:
    """Join items as prose.

    >>> listed(["legio", "lego", "legatio"])
    'legio, lego or legatio'
    """
    names = list(items)
    if len(names) > most:
        names = [*names[:most], f"{len(names) - most:,} more"]
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else "".join(names)


def closest(typed: str, options: Sequence[str], n: int = 3) -> list[str]:
    """The options within a few slips of the hand of `typed`, in any letter case. Ties keep their order.

    >>> closest("Cicreo", ["Caesar", "Cicero"])
    ['Cicero']
    """
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    slips = min(3, (len(typed) + 1) // 2)
    near = process.extract(
        typed, options, scorer=OSA.distance, processor=str.lower, score_cutoff=slips, limit=n
    )
    return [option for option, _, _ in near] if typed else []


def require_int(name: str, value: object, low: int = 1, high: int | None = None) -> int:
    """Return `value` if it is a whole number within the bounds."""
    if isinstance(value, Integral) and not isinstance(value, bool):
        number = int(value)
        if low <= number and (high is None or number <= high):
            return number
    bounds = f"of {low:,} or more" if high is None else f"from {low:,} to {high:,}"
    raise LatinlabError(f"{name} must be a whole number {bounds}, not {reprlib.repr(value)}.")


def choose(kind: str, name: object, options: Collection[str]) -> str:
    """Return the option that `name` spells, in any letter case."""
    for option in options:
        if isinstance(name, str) and name.strip().lower() == option.lower():
            return option
    raise LatinlabError(f"There is no {kind} called {reprlib.repr(name)}. Choose {listed(options)}.")
