"""The check that exercises end with."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from latinlab.errors import LatinlabError
from latinlab.exercises import CORRECT, UNTRIED, WRONG, check
from latinlab.exercises.key import EXERCISES, is_right, mark


@pytest.mark.parametrize(
    "answer, expected, verdict",
    [
        (" Vīr ", "uir", CORRECT),
        ("rex", "regina", WRONG),
        (np.float32(1 / 3), 0.3333, CORRECT),
        (0.34, 1 / 3, WRONG),
        (np.int64(18), 18, CORRECT),
        ("18", 18, WRONG),
        (np.nan, 1.0, WRONG),
        ((1, 2), np.array([1.0, 2.0]), CORRECT),
        (pd.Series([1, 2]), [1, 2], CORRECT),
        (1, np.ones(3), WRONG),
        (np.ones(3), 1, WRONG),
        (np.ones((1, 3)), np.ones(3), WRONG),
        (["a"], ["a", "b"], WRONG),
        (["b", "a"], ["a", "b"], WRONG),
        (["Vir", "rex"], {"rex", "uir"}, CORRECT),
        (["rex"], {"rex", "uir"}, WRONG),
        ({"a": 0.5}, {"a": 0.5001}, CORRECT),
        ({"a": 0.5, "b": 1}, {"a": 0.5}, WRONG),
        (3, {"a": 0.5}, WRONG),
        (None, 0, WRONG),
        (4, lambda n: n > 3, CORRECT),
        ("four", lambda n: n > 3, WRONG),
        (..., lambda n: True, UNTRIED),
        ([1, ...], [1, 2], UNTRIED),
        ({"a": ...}, {"a": 1}, UNTRIED),
        (lambda x: 2 * x, lambda double: double(3) == 6, CORRECT),
        (lambda x: ..., lambda double: double(3) == 6, UNTRIED),
        (lambda x: x / 0, lambda double: double(3) == 6, f"{WRONG} Your function raised ZeroDivisionError"),
        (np.ones(3), lambda pair: pair @ np.ones(2), f"{WRONG} That is not the kind of answer"),
    ],
)
def test_verdicts(answer, expected, verdict, capsys):
    check(answer, expected, hint="Think again.")
    said = capsys.readouterr().out
    assert said.startswith(verdict)
    assert ("Think again." in said) == verdict.startswith(WRONG)


def test_no_answer_stops_the_notebook(capsys):
    atoms = st.none() | st.floats() | st.integers() | st.text() | st.just(...)
    values = st.recursive(
        atoms, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=5
    )

    @given(
        values, st.sampled_from([1.5, "rex", [1, 2], {"rex"}, {"a": 1}, np.eye(2), lambda x: 1 / x[0] > 1])
    )
    def gets_a_verdict(answer, expected):
        check(answer, expected, hint="")
        assert capsys.readouterr().out.startswith((CORRECT, WRONG, UNTRIED))

    gets_a_verdict()
    check(0, lambda x: 1 / x > 1, hint="")
    assert capsys.readouterr().out.startswith(WRONG)


NONSENSE = [None, True, -7, 1e9, np.nan, "", "xyzzy", [], ["xyzzy", "plugh"], ["et"] * 4, np.zeros(3), {}]
NONSENSE += [[("et", "et")] * 3, lambda *_: 0, lambda first, *_: first]


@pytest.mark.parametrize("number", EXERCISES)
def test_nonsense_gets_a_hint_and_no_word_from_numpy(number, capsys, recwarn):
    for answer in NONSENSE:
        mark(number, answer)
        said = capsys.readouterr().out
        assert said.startswith(WRONG) and said.endswith(f"Hint: {EXERCISES[number].hint}\n"), answer
        assert not any(word in said for word in ("ufunc", "operand", "dtype", "ndarray")), said
        assert not is_right(number, answer)
    assert not recwarn


def test_an_unknown_exercise_is_refused():
    with pytest.raises(LatinlabError, match="no exercise called '99.1'"):
        mark("99.1", 3)
