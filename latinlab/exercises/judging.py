"""How the exercises of lessons 7 to 9, on judging vectors, are marked."""

from latinlab.exercises import Exercise

EXERCISES: dict[str, Exercise] = {}
