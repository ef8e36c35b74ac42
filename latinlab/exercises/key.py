"""The answer key to the course. It is kept out of the notebooks so that no cell gives its answer away."""

from typing import Any

from latinlab.errors import choose
from latinlab.exercises import CORRECT, applying, check, comparing, judging, making, verdict

EXERCISES = making.EXERCISES | judging.EXERCISES | comparing.EXERCISES | applying.EXERCISES


def mark(number: str, answer: Any) -> None:
    """Say whether `answer` solves an exercise of the course, such as "3.1", with a hint if it does not."""
    exercise = EXERCISES[choose("exercise", number, EXERCISES)]
    check(answer, exercise.passes, exercise.hint)


def is_right(number: str, answer: Any) -> bool:
    """Whether `mark` would give this answer a tick."""
    return verdict(answer, EXERCISES[number].passes) == CORRECT
