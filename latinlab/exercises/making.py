"""How the exercises of lessons 1 to 6, on making vectors, are marked."""

from latinlab.exercises import Exercise

EXERCISES: dict[str, Exercise] = {}
