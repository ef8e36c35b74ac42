"""Analogy questions: made from the shipped pairs, or read from a file like `questions-words.txt`."""

import csv
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations
from pathlib import Path

from latinlab import text
from latinlab._support.files import existing_file, read_text
from latinlab.errors import LatinlabError, choose
from latinlab.wordlists.categories import TEST_SETS
from latinlab.wordlists.entries import FORM, at_line, latinity
from latinlab.wordlists.outlines import marked_heading, trimmed

ANALOGY_MEGABYTES = 10

Pair = tuple[str, str]
Question = tuple[str, str, str, str]


@dataclass(frozen=True)
class Section:
    """Questions on one relation, each (a, b, c, d) for "a is to b as c is to d"."""

    name: str
    kind: str  # semantic or syntactic
    questions: Sequence[Question]

    @property
    def pairs(self) -> list[Pair]:
        """The pairs that the questions are made of."""
        return _pairs(self.questions)


def read_analogies(path: str | Path | None = None, half: str | None = None) -> list[Section]:
    """The sections of a question file or, with no path, of the shipped set.

    `half` is "dev" or "test" for the questions within every second pair, so the halves share no pair.
    """
    found = _shipped() if path is None else _from_file(existing_file(path, ANALOGY_MEGABYTES))
    if half is None:
        return found
    first = int(choose("half", half, ["dev", "test"]) == "test")
    halved = []
    for section in found:
        kept = set(section.pairs[first::2])
        if questions := [q for q in section.questions if q[:2] in kept and q[2:] in kept]:
            halved.append(Section(section.name, section.kind, questions))
    if not halved:
        raise LatinlabError(f"{path} has too few pairs to be halved. Leave out half=.")
    return halved


def analogy_pairs(section: str) -> list[tuple[str, ...]]:
    """The pairs of a shipped section, for diagrams; "degrees" gives positive, comparative and superlative.

    >>> analogy_pairs("male-female")[:2]
    [('vir', 'femina'), ('rex', 'regina')]
    >>> analogy_pairs("degrees")[0]
    ('fortis', 'fortior', 'fortissimus')
    """
    pairs = {name: listed for (_, name), listed in _shipped_pairs().items()}
    section = choose("section", section, [*pairs, "degrees"])
    if section != "degrees":
        return list(pairs[section])
    superlatives = dict(pairs["superlative"])
    return [(positive, comparative, superlatives[positive]) for positive, comparative in pairs["comparative"]]


def _shipped_pairs() -> dict[tuple[str, str], list[Pair]]:
    pairs: dict[tuple[str, str], list[Pair]] = {}
    with (TEST_SETS / "analogies.csv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            pairs.setdefault((row["kind"], row["section"]), []).append((row["first"], row["second"]))
    return pairs


def _shipped() -> list[Section]:
    # Two pairs that share a word make no question: its answer would be one of the inputs.
    return [
        Section(name, kind, [p + q for p, q in permutations(pairs, 2) if len({*p, *q}) == 4])
        for (kind, name), pairs in _shipped_pairs().items()
    ]


def _from_file(file: Path) -> list[Section]:
    questions: dict[str, list[Question]] = {}
    name = None
    for number, line in enumerate(map(trimmed, read_text(file, ANALOGY_MEGABYTES).splitlines()), 1):
        words = re.findall(r'[^\s,;"]+', line)
        if not words or line.startswith("#"):
            continue
        if (heading := marked_heading(line)) is not None:
            if not (name := heading):
                raise at_line(str(file), number, "write a name after the colon.")
        elif name is None:
            if len(words) == 4 and latinity(words) >= FORM:  # anything else up here is a title
                raise at_line(str(file), number, "this question has no section. Write ': name' above it.")
        elif len(words) != 4:
            problem = (
                f"a question is four words, as in 'vir femina rex regina', but this line has {len(words)}."
            )
            raise at_line(str(file), number, problem)
        else:
            a, b, c, d = words
            questions.setdefault(name, []).append((a, b, c, d))
    if not questions:
        raise LatinlabError(
            f"{file} holds no questions. Write a line such as ': male-female', then four words to a line."
        )
    return [Section(name, _kind(name, _pairs(asked)), asked) for name, asked in questions.items()]


def _pairs(questions: Sequence[Question]) -> list[Pair]:
    return list(dict.fromkeys(pair for a, b, c, d in questions for pair in ((a, b), (c, d))))


def _kind(name: str, pairs: list[Pair]) -> str:
    """Syntactic if named so, as word2vec's gram1 to gram9 are, or if most pairs are forms of one word."""
    if name.lower().startswith(("gram", "synta")):
        return "syntactic"
    inflections = sum(len(set(text.lemmatize([text.fold(a), text.fold(b)]))) == 1 for a, b in pairs)
    return "syntactic" if inflections > len(pairs) / 2 else "semantic"
