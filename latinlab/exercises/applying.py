"""How the exercises of lessons 13 to 15, on putting vectors to use, are marked."""

from latinlab.exercises import Exercise

EXERCISES: dict[str, Exercise] = {}
