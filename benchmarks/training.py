"""Training against gensim's default, each in a process of its own and on every core."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import latinlab as ll
from benchmarks.timing import Row, in_new_process
from latinlab._support.threads import cores


def ours(corpus: str, method: str) -> tuple[float, float]:
    return in_new_process(f"import latinlab as ll; ll.train(ll.load_corpus({corpus!r}), {method!r})")


def gensim_default(corpus: str) -> float:
    """gensim is given the lemmas ready in a file, which is its fastest way to read."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "lemmas.txt"
        with file.open("w", encoding="utf-8") as stream:
            stream.writelines(" ".join(words) + "\n" for words in ll.load_corpus(corpus).sentences())
        call = f"Word2Vec(corpus_file={str(file)!r}, workers={cores()})"
        return in_new_process(f"from gensim.models import Word2Vec; {call}")[0]


def run() -> Iterator[Row]:
    little = ll.load_corpus("quotations").sample(2_000)
    for method in ["glove", "best"]:
        ll.train(little, method)  # compiled once, as for any user after a first run
    default = gensim_default("full")
    for method in ["quick", "glove"]:
        seconds, peak = ours("full", method)
        yield Row(f"`{method}` on `full`", seconds, "gensim default", default, peak)
    for corpus, method in [("quotations", "quick"), ("medieval", "best")]:
        seconds, peak = ours(corpus, method)
        yield Row(f"`{method}` on `{corpus}`", seconds, peak_mb=peak)
