"""Preparing, reopening and reading corpora.

`python -m benchmarks.corpora` reads folders of up to ten times the size of `full`, which takes minutes.
"""

import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.timing import Row, in_new_process, seconds
from latinlab import downloads
from latinlab.corpora import load_corpus

FULL = 12_800_000  # tokens


def run() -> Iterator[Row]:
    """Preparation starts from an empty cache and a local copy of the archive."""
    with tempfile.TemporaryDirectory() as cache:
        env = {**os.environ, "LATINLAB_CACHE": cache}
        env["LATINLAB_MIRROR"] = str(downloads.fetch("latin-library").parent)
        load = "import latinlab as ll; c = ll.load_corpus({!r}); c.encoded('lemma'); c.encoded('form')"
        for work, name in [("Prepare", "quotations"), ("Prepare", "full"), ("Reopen", "full")]:
            taken, peak = in_new_process(load.format(name), env)
            yield Row(f"{work} `{name}`, forms and lemmas", taken, peak_mb=peak, note="new process")
    full = load_corpus("full")
    yield Row("Passages with two words in `full`", seconds(lambda: full.passages(["miles", "castra"]), 3))
    for tokens in (FULL // 100, FULL // 10):
        yield reading(tokens)


def reading(tokens: int) -> Row:
    """Read files of random Latin words, one in a hundred of them a name never seen before."""
    encoded = load_corpus().encoded("form")
    words, rng = np.array(encoded.words, dtype=object), np.random.default_rng(0)
    per_file = FULL // 100
    with tempfile.TemporaryDirectory() as folder:
        for number in range(tokens // per_file):
            drawn = words[rng.choice(encoded.ids, per_file)]
            drawn[::100] = [
                "Z" + "".join(name) for name in rng.choice(list("abdeilmnorstu"), (per_file // 100, 8))
            ]
            drawn[19::20] += "."
            Path(folder, f"{number}.txt").write_text(" ".join(drawn), encoding="utf-8")
        taken, peak = in_new_process(f"import latinlab as ll; ll.read_corpus({folder!r}).encoded()")
    return Row(
        f"`read_corpus`, {tokens:,} words with a growing vocabulary", taken, peak_mb=peak, note="new process"
    )


if __name__ == "__main__":
    for size in (FULL // 10, FULL, FULL * 10):
        print(reading(size), flush=True)
