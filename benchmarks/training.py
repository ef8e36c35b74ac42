"""Every method against gensim's default, each in a process of its own and on every core."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import latinlab as ll
from benchmarks.timing import Row, in_new_process
from latinlab._support.threads import cores


def ours(corpus: str, method: str, **settings: int) -> tuple[float, float]:
    return in_new_process(
        f"import latinlab as ll; ll.train(ll.load_corpus({corpus!r}), {method!r}, **{settings})"
    )


def run() -> Iterator[Row]:
    little = ll.load_corpus("quotations").sample(2_000)
    for method in ll.METHODS:
        ll.train(little, method)  # compiled once, as for any user after a first run
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "lemmas.txt"
        with file.open("w", encoding="utf-8") as stream:
            stream.writelines(" ".join(words) + "\n" for words in ll.load_corpus("full").sentences())

        def bare(model: str, settings: str = "") -> float:
            call = f"{model}(corpus_file={str(file)!r}, workers={cores()}, {settings})"
            return in_new_process(f"from gensim.models import {model}; {call}")[0]

        default = bare("Word2Vec")
        for method in ["quick", "glove", "cbow"]:
            seconds, peak = ours("full", method)
            yield Row(f"`{method}` on `full`", seconds, "gensim default", default, peak)
        for method, model, more in [("skipgram", "Word2Vec", ""), ("fasttext", "FastText", "bucket=200_000")]:
            seconds, peak = ours("full", method, epochs=1)
            theirs = bare(model, f"sg=1, epochs=1, {more}")
            yield Row(f"`{method}` on `full`, one epoch", seconds, "gensim, same settings", theirs, peak)
    for method, recipe in ll.METHODS.items():
        if method not in ["quick", "glove", "cbow", "skipgram", "fasttext"]:
            once = {"epochs": 1} if "epochs" in recipe.defaults else {}  # further epochs take no more memory
            seconds, peak = ours("full", method, **once)
            yield Row(f"`{method}` on `full`{', one epoch' if once else ''}", seconds, peak_mb=peak)
    for method in ll.METHODS:
        seconds, peak = ours("medieval", method)
        yield Row(f"`{method}` on `medieval`", seconds, peak_mb=peak)
