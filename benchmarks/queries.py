"""The first query, the games and a million words, against what a user would write with gensim."""

import os
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

import latinlab as ll
from benchmarks.timing import Row, in_new_process, measured

MILLION = """
import numpy as np, latinlab as ll
words = [f"w{n}" for n in range(1_000_000)]
emb = ll.Embedding(words, np.random.default_rng(0).standard_normal((len(words), 100), np.float32))
categories = {"large": words[:1000], "small": words[5000:5100]}
emb.neighbours("w7"), ll.odd_one_out_game(emb, categories, in_words=8), ll.top_k_game(emb, categories)
"""


def run() -> Iterator[Row]:
    emb = ll.load_embedding()
    with tempfile.TemporaryDirectory() as folder:
        yield first_table(emb, Path(folder))
        emb.to_word2vec(file := Path(folder) / "vectors.txt")
        took, peak = in_new_process(f"import latinlab as ll; ll.load_embedding({str(file)!r})")
        yield Row("A new process loads `best` from word2vec text", took, peak_mb=peak, note="read by gensim")
    yield from games(emb)
    took, peak = in_new_process(MILLION)
    work = "A million words of 100-d (400 MB): neighbours, and both games with 1,000 words and 8 in-words"
    yield Row(work, took, peak_mb=peak, note="odd one out is sampled")


def first_table(emb: ll.Embedding, folder: Path) -> Row:
    emb.to_word2vec(binary := folder / "vectors.bin")
    first = "import latinlab as ll; repr(ll.load_embedding().neighbours('militibus'))"
    rival = (
        f"from gensim.models import KeyedVectors as K; K.load_word2vec_format({str(binary)!r}, binary=True)"
    )
    env = os.environ | {"LATINLAB_CACHE": str(folder / "empty")}
    (took, peak), (theirs, _) = (min(in_new_process(code, env) for _ in range(3)) for code in (first, rival))
    return Row(
        "A new process to its first glossed neighbours", took, "importing gensim and loading", theirs, peak
    )


def games(emb: ll.Embedding) -> Iterator[Row]:
    model, categories = emb.to_gensim(), ll.read_categories()
    keys = [key for words in categories.values() for key in map(emb.find, words) if key]
    yield measured(
        f"`top_k_game` on `{emb.name}`",
        lambda: ll.top_k_game(emb, categories),
        "a `most_similar` loop",
        lambda: [model.most_similar(key) for key in keys],
    )
    groups = np.random.default_rng(0).choice(keys, (5_000, 4)).tolist()
    row = measured(
        f"`odd_one_out_game` on `{emb.name}`, a question",
        lambda: ll.odd_one_out_game(emb, categories),
        "`doesnt_match`",
        lambda: [model.doesnt_match(group) for group in groups],
    )
    questions = ll.odd_one_out_game(emb, categories).questions
    each = {"seconds": row.seconds / questions, "rival_seconds": row.rival_seconds / len(groups)}
    yield replace(row, **each, note=f"{questions:,} questions")
