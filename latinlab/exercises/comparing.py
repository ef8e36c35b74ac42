"""How the exercises of lessons 10 to 11, on comparing models, are marked."""

from latinlab.exercises import Exercise

EXERCISES: dict[str, Exercise] = {}
