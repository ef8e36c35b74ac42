"""Tokens and lemmas, beside simplemma.

`python -m benchmarks.text FILE.conllu ...` prints the accuracy of both lemmatisers instead of their speed.
"""

import re
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from benchmarks.timing import Row, in_new_process, measured
from latinlab import text

PAGE = 500  # words
_DOCUMENT = re.compile(r"# reference = document_id='([^']*)'")

# The form of each token in order, with its lemma. Punctuation, which is never wrong, has None.
Tokens = list[tuple[str, str | None]]


def read_conllu(path: Path, half: int | None = None) -> Tokens:
    """A treebank's tokens. Where it names its documents, they go to half 0 and half 1 by turns."""
    tokens: Tokens = []
    documents: dict[str, int] = {}
    document = 0
    for line in path.read_text(encoding="utf-8").splitlines():
        row = line.split("\t")
        if named := _DOCUMENT.match(line):
            document = documents.setdefault(named[1], len(documents))
        elif row[0].isdigit() and half in (None, document % 2):
            tokens.append((row[1], None if row[3] == "PUNCT" else row[2]))
    return tokens


def with_simplemma(tokens: list[str]) -> list[str]:
    import simplemma

    return [simplemma.lemmatize(token, lang="la") for token in tokens]


def accuracy(lemmatize: Callable[[list[str]], list[str]], tokens: Tokens) -> float:
    """The share of lemmas that agree, once folded and without the digits that number homographs."""

    def key(lemma: str) -> str:
        return text.fold(lemma).rstrip("0123456789")

    found = lemmatize([form for form, _ in tokens])
    agree = [
        key(ours) == key(gold) for ours, (_, gold) in zip(found, tokens, strict=True) if gold is not None
    ]
    return sum(agree) / len(agree)


def run() -> Iterator[Row]:
    from gensim.utils import simple_preprocess

    from latinlab.corpora import load_corpus

    sentences = list(load_corpus().sentences("form"))
    page = [word for sentence in sentences[:PAGE] for word in sentence][:PAGE]
    ours = f"from latinlab import text; text.lemmatize({page})"
    theirs = f"import simplemma; [simplemma.lemmatize(word, lang='la') for word in {page}]"
    (seconds, peak), (rival, _) = (min(in_new_process(code) for _ in range(3)) for code in (ours, theirs))
    yield Row(f"Start Python and lemmatise a page of {PAGE} words", seconds, "simplemma", rival, peak)

    prose = " ".join(" ".join(sentence).capitalize() + "." for sentence in sentences[:20_000])
    work = f"`tokenize`, {len(prose) / 1e6:.1f} MB"
    yield measured(
        work, partial(text.tokenize, prose), "gensim's `simple_preprocess`", partial(simple_preprocess, prose)
    )


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:]):
        halves = [0, 1] if read_conllu(path, half=1) else [None]
        for half in halves:
            tokens = read_conllu(path, half)
            words = sum(lemma is not None for _, lemma in tokens)
            scores = accuracy(text.lemmatize, tokens), accuracy(with_simplemma, tokens)
            name = path.name if half is None else f"{path.name}, half {half}"
            print(f"{name}: {words:,} words, latinlab {scores[0]:.3f}, simplemma {scores[1]:.3f}")
