"""Tokens, lemmas and glosses, beside simplemma.

`python -m benchmarks.text FILE.conllu ...` prints the accuracy of both lemmatisers instead of their speed.
"""

import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks.timing import Row, in_new_process, seconds
from latinlab import text

MEDIEVAL = Path(__file__).parents[1] / "tests" / "text" / "medieval.txt"
Pairs = list[tuple[str, str]]

_WORDS = [
    "rex",
    "regem",
    "miles",
    "legis",
    "amor",
    "virtus",
    "Roma",
    "bellum",
    "pacem",
    "gladius",
    "equus",
    "navis",
]


def read_conllu(path: Path) -> Pairs:
    """Form and lemma of each word; punctuation, which is never wrong, is left out."""
    rows = (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines())
    return [(row[1], row[2]) for row in rows if row[0].isdigit() and row[3] != "PUNCT"]


def read_labelled(path: Path) -> Pairs:
    lines = (line for line in path.read_text(encoding="utf-8").splitlines() if not line.startswith("#"))
    cells = (cell.split("/") for line in lines for cell in line.split())
    return [(cell[0], cell[-1]) for cell in cells]


def with_simplemma(tokens: list[str]) -> list[str]:
    import simplemma

    return [simplemma.lemmatize(token, lang="la") for token in tokens]


def accuracy(lemmatize: Callable[[list[str]], list[str]], pairs: Pairs) -> float:
    """The share of lemmas that agree, once folded and without the digits that number homographs."""

    def key(lemma: str) -> str:
        return text.fold(lemma).rstrip("0123456789")

    found = lemmatize([form for form, _ in pairs])
    return sum(key(ours) == key(gold) for ours, (_, gold) in zip(found, pairs, strict=True)) / len(pairs)


def run() -> Iterator[Row]:
    from latinlab.corpora import load_corpus

    table = f"[(t.spelling(k), t.gloss(k)) for w in {_WORDS} for k in t.candidates(w)]"
    ours, peak = in_new_process(f"from latinlab import text as t; {table}")
    theirs, _ = in_new_process(f"import simplemma; [simplemma.lemmatize(w, lang='la') for w in {_WORDS}]")
    yield Row(
        "Start Python, then lemmas and glosses of 12 words", ours, "simplemma, lemmas only", theirs, peak
    )

    sentences = load_corpus("quotations").sentences("form")
    tokens = [token for sentence in sentences for token in sentence]
    for lemmatize in (text.lemmatize, with_simplemma):
        lemmatize(["gracia", "frobitatem"])  # open the tables
    for state in ("first time", "again"):
        yield Row(
            f"Lemmatise {len(tokens):,} tokens, {state}",
            seconds(lambda: text.lemmatize(tokens)),
            "simplemma, token by token",
            seconds(lambda: with_simplemma(tokens)),
        )

    prose = " ".join(" ".join(sentence).capitalize() + "." for sentence in sentences)
    yield Row(f"Tokenise {len(prose) / 1e6:.1f} MB", seconds(lambda: text.tokenize(prose)))


if __name__ == "__main__":
    samples = {
        MEDIEVAL.name: read_labelled(MEDIEVAL),
        **{name: read_conllu(Path(name)) for name in sys.argv[1:]},
    }
    for name, pairs in samples.items():
        ours, theirs = accuracy(text.lemmatize, pairs), accuracy(with_simplemma, pairs)
        print(f"{Path(name).name}: {len(pairs):,} words, latinlab {ours:.3f}, simplemma {theirs:.3f}")
