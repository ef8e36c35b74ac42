"""Sentences labelled with named entities: where they come from, how they look and how they are scored."""

import csv
import html
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

import pandas as pd

from latinlab.downloads import fetch
from latinlab.errors import LatinlabError
from latinlab.evaluation.score import Score
from latinlab.text.sentences import PRAENOMINA
from latinlab.wordlists.categories import TEST_SETS

KINDS = {"PERS": "person", "LOC": "place", "GRP": "group"}

_TINTS = {"PERS": "#56b4e955", "LOC": "#e69f0055", "GRP": "#009e7355"}  # translucent, to suit dark pages too
_TOKEN = re.compile(rf"(?:{'|'.join(PRAENOMINA)})\.|[\w\u0300-\u036f]+|\S")


@dataclass(frozen=True, repr=False)
class Tagged:
    """Words with their BIO tags: B-PERS begins a person, I-PERS continues one, O is outside any entity.

    >>> Tagged(["C.", "Marius", "Romam", "venit"], ["B-PERS", "I-PERS", "B-LOC", "O"])
    [PERS C. Marius] [LOC Romam] venit
    """

    words: Sequence[str]
    tags: Sequence[str]
    source: str = ""

    def __post_init__(self) -> None:
        if len(self.words) != len(self.tags):
            raise LatinlabError(f"{len(self.words)} words need as many tags, not {len(self.tags)}.")

    @property
    def spans(self) -> list[tuple[int, int, str]]:
        """The start, end and kind of each entity. As in CoNLL's scorer, a stray I- begins one."""
        spans: list[tuple[int, int, str]] = []
        for i, tag in enumerate(self.tags):
            if tag.startswith("I-") and spans and spans[-1][1:] == (i, tag[2:]):
                spans[-1] = (spans[-1][0], i + 1, tag[2:])
            elif tag != "O":
                spans.append((i, i + 1, tag[2:]))
        return spans

    def __repr__(self) -> str:
        words = list(self.words)
        for start, end, kind in self.spans:
            words[start] = f"[{kind} {words[start]}"
            words[end - 1] += "]"
        return _joined(words)

    def _repr_html_(self) -> str:
        words = [html.escape(word) for word in self.words]
        for start, end, kind in self.spans:
            style = (
                f"background:{_TINTS.get(kind, '#8885')};color:inherit;padding:.1em .3em;border-radius:.3em"
            )
            words[start] = f'<mark style="{style}">{words[start]}'
            words[end - 1] += f" <small>{html.escape(KINDS.get(kind, kind))}</small></mark>"
        return f'<p class="mathjax_ignore tex2jax_ignore" style="line-height:2">{_joined(words)}</p>'


def _joined(words: list[str]) -> str:
    return "".join(word if word in set(".,;:!?") else f" {word}" for word in words).strip()


def written_tokens(passage: str) -> list[str]:
    """Words and punctuation as the Herodotos Project splits them, with capitals and enclitics kept.

    >>> written_tokens("C. Marius Cimbros Teutonosque vicit.")
    ['C.', 'Marius', 'Cimbros', 'Teutonosque', 'vicit', '.']
    """
    return _TOKEN.findall(passage)


def read_sample() -> list[Tagged]:
    """The shipped, model-labelled sentences."""
    sentences = []
    for line in (TEST_SETS / "entities.txt").read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            words: list[str] = []
            tags: list[str] = []
            for kind, entity, plain in re.findall(r"\[(\w+) (.+?)]|([^\[]+)", line):
                tokens = written_tokens(entity or plain)
                words += tokens
                tags += [f"{'I' if i else 'B'}-{kind}" if kind else "O" for i in range(len(tokens))]
            sentences.append(Tagged(words, tags, "sample"))
    return sentences


def read_herodotos(part: str) -> list[Tagged]:
    """The "train", "dev" or "test" sentences of the Herodotos Project, downloaded on first use."""
    with fetch(f"ner-{part}").open(encoding="utf-8", newline="") as file:
        groups = [list(rows) for _, rows in groupby(csv.DictReader(file), lambda row: row["sent_id"])]
    return [
        Tagged([row["word"] for row in rows], [row["tag"] for row in rows], rows[0]["orig_text"])
        for rows in groups
    ]


def entity_f1(name: str, truth: Sequence[Tagged], guesses: Sequence[Tagged]) -> Score:
    """F1 = 2 right / (true + found), where an entity is right only if its start, end and kind all are."""
    spans = [(set(true.spans), set(guess.spans)) for true, guess in zip(truth, guesses, strict=True)]
    tally = pd.DataFrame([(len(a & b), len(a), len(b)) for a, b in spans], columns=["right", "true", "found"])
    # Sentences are labelled by their words too, so that `difference` cannot pair those of two tests.
    tally.index = pd.Index([f"{i} {' '.join(sentence.words)}" for i, sentence in enumerate(truth)])
    tally = tally.assign(hits=2 * tally.right, questions=tally.true + tally.found)
    return Score(name, tally, chance=float("nan"), coverage=1.0)
