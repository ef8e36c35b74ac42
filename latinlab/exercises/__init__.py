"""The check at the foot of an exercise: it says how the answer stands, and never stops the notebook."""

import warnings
from collections.abc import Callable, Mapping, Set
from dataclasses import dataclass
from inspect import isfunction
from typing import Any

import numpy as np
import pandas as pd

from latinlab.errors import LatinlabError
from latinlab.text import fold

CORRECT, WRONG, UNTRIED = (
    "✓ Correct.",
    "✗ Not yet.",
    "Replace each ... with your answer, and run this cell again.",
)

Function = Callable[..., Any]  # the answer to an exercise for programmers


@dataclass(frozen=True)
class Exercise:
    """How an exercise of the course is marked. `passes` brings its own data, whatever the student changed."""

    passes: Callable[[Any], object]
    hint: str


class _NoAnswerError(Exception):
    """A student's function gave no answer. The message is the verdict."""


def check(answer: Any, expected: Any, hint: str, tolerance: float = 1e-3) -> None:
    """Say whether `answer` is the `expected` value, or passes it if it is a function.

    Words may be in any spelling, and numbers out by `tolerance`.

    >>> check(["Vir", 1 / 3], ["uir", 0.333], hint="Count again.")
    ✓ Correct.
    >>> check(7, lambda number: number % 2 == 0, hint="It is even.")
    ✗ Not yet. Hint: It is even.
    """
    said = verdict(answer, expected if callable(expected) else equals(expected, tolerance))
    print(said if said in (CORRECT, UNTRIED) else f"{said} Hint: {hint}")


def verdict(answer: Any, passes: Callable[[Any], object]) -> str:
    """CORRECT, UNTRIED or WRONG, which is followed by the reason if a student could act on it."""
    if _untried(answer):
        return UNTRIED
    try:
        with warnings.catch_warnings(action="ignore"):
            return CORRECT if passes(_watched(answer) if isfunction(answer) else answer) else WRONG
    except _NoAnswerError as error:
        return str(error)
    except LatinlabError as error:
        return f"{WRONG} {error}"
    except Exception:  # an answer of the wrong kind can fail in any way
        return f"{WRONG} That is not the kind of answer that was asked for."


def equals(expected: Any, tolerance: float = 1e-3) -> Callable[[Any], bool]:
    """A judge of whether an answer is the same as `expected`."""
    return lambda answer: same(answer, expected, tolerance)


def same(answer: Any, expected: Any, tolerance: float = 1e-3) -> bool:
    """Whether two values agree, but for spelling, the kind of container and a small error in numbers."""
    answer, expected = _plain(answer), _plain(expected)
    if isinstance(expected, Set):
        return set(map(_plain, answer)) == set(map(_plain, expected))
    if isinstance(expected, Mapping):
        keys = set(expected)
        return set(answer.keys()) == keys and all(same(answer[k], expected[k], tolerance) for k in keys)
    if isinstance(expected, list):
        fits = isinstance(answer, list) and len(answer) == len(expected)
        return fits and all(same(a, b, tolerance) for a, b in zip(answer, expected, strict=True))
    if isinstance(expected, int | float) and isinstance(answer, int | float):
        return abs(answer - expected) <= tolerance
    return bool(answer == expected)


def _watched(function: Function) -> Function:
    """A student's function, whose own errors are told apart from those of marking what it returns."""

    def call(*arguments: Any) -> Any:
        try:
            result = function(*arguments)
        except Exception as error:
            raise _NoAnswerError(f"{WRONG} Your function raised {type(error).__name__}: {error}.") from error
        if _untried(result):
            raise _NoAnswerError(UNTRIED)
        return result

    return call


def _untried(answer: Any) -> bool:
    if isinstance(answer, Mapping):
        answer = list(answer.values())
    return answer is ... or (isinstance(answer, list | tuple) and any(map(_untried, answer)))


def _plain(value: Any) -> Any:
    """Arrays, tables and tuples as lists, and words in one spelling."""
    if isinstance(value, str):
        return fold(value.strip())
    if isinstance(value, np.ndarray | np.generic | pd.Series | pd.DataFrame | pd.Index):
        return np.asarray(value).tolist()
    return list(value) if isinstance(value, tuple) else value
