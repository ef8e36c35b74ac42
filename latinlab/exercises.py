"""The check at the foot of each exercise: it says how the answer stands, and never stops the notebook."""

from collections.abc import Mapping, Set
from typing import Any

import numpy as np
import pandas as pd

from latinlab.text import fold

CORRECT, WRONG, UNTRIED = (
    "✓ Correct.",
    "✗ Not yet.",
    "Replace each ... with your answer, and run this cell again.",
)


def check(answer: Any, expected: Any, hint: str, tolerance: float = 1e-3) -> None:
    """Say whether `answer` is the `expected` value, or passes it if it is a function.

    Words may be in any spelling, and numbers out by `tolerance`.

    >>> check(["Vir", 1 / 3], ["uir", 0.333], hint="Count again.")
    ✓ Correct.
    >>> check(7, lambda number: number % 2 == 0, hint="It is even.")
    ✗ Not yet. Hint: It is even.
    """
    if _untried(answer):
        print(UNTRIED)
        return
    try:
        right = bool(expected(answer)) if callable(expected) else _same(answer, expected, tolerance)
    except Exception as error:  # an answer of the wrong kind can fail in any way
        print(f"{WRONG} That answer could not be checked ({error}).\nHint: {hint}")
    else:
        print(CORRECT if right else f"{WRONG} Hint: {hint}")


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


def _same(answer: Any, expected: Any, tolerance: float) -> bool:
    answer, expected = _plain(answer), _plain(expected)
    if isinstance(expected, Set):
        return set(map(_plain, answer)) == set(map(_plain, expected))
    if isinstance(expected, Mapping):
        keys = set(expected)
        return set(answer.keys()) == keys and all(_same(answer[k], expected[k], tolerance) for k in keys)
    if isinstance(expected, list):
        fits = isinstance(answer, list) and len(answer) == len(expected)
        return fits and all(_same(a, b, tolerance) for a, b in zip(answer, expected, strict=True))
    if isinstance(expected, int | float) and isinstance(answer, int | float):
        return abs(answer - expected) <= tolerance
    return bool(answer == expected)
