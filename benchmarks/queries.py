"""Loading, queries, games and commands, against what a user would write with gensim."""

import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from gensim.models import KeyedVectors

import latinlab as ll
from benchmarks.timing import Row, in_new_process, seconds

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
        yield from files(emb, Path(folder))
    for name in ["medieval-cbow", "best"]:
        yield from games(ll.load_embedding(name))
    took, peak = in_new_process(MILLION)
    work = "A million words of 100-d (400 MB): neighbours, and both games with 1,000 words and 8 in-words"
    yield Row(work, took, peak_mb=peak, note="odd one out is sampled")
    took, peak = in_new_process("from latinlab.cli import main; main(['study'])")
    yield Row("`latinlab study`", took, peak_mb=peak)


def files(emb: ll.Embedding, folder: Path) -> Iterator[Row]:
    emb.to_word2vec(binary := folder / "vectors.bin")
    first = "import latinlab as ll; repr(ll.load_embedding().neighbours('militibus'))"
    rival = (
        f"from gensim.models import KeyedVectors as K; K.load_word2vec_format({str(binary)!r}, binary=True)"
    )
    env = os.environ | {"LATINLAB_CACHE": str(folder / "empty")}
    (took, peak), (theirs, _) = (min(in_new_process(code, env) for _ in range(3)) for code in (first, rival))
    yield Row(
        "A new process to its first glossed neighbours", took, "importing gensim and loading", theirs, peak
    )
    small, text = ll.load_embedding("full-glove"), str(folder / "vectors.txt")
    model = small.to_gensim()
    theirs = seconds(lambda: model.save_word2vec_format(text))
    yield Row(
        "Writing `full-glove` as word2vec text", seconds(lambda: small.to_word2vec(text)), "gensim", theirs
    )
    theirs = seconds(lambda: KeyedVectors.load_word2vec_format(text))
    yield Row("Reading that file", seconds(lambda: ll.load_embedding(text)), "gensim", theirs)


def games(emb: ll.Embedding) -> Iterator[Row]:
    model, categories = emb.to_gensim(), ll.read_categories()
    keys = [key for words in categories.values() for key in map(emb.find, words) if key]
    loop = seconds(lambda: [model.most_similar(key) for key in keys], 2)
    took = seconds(lambda: [emb.neighbours(key) for key in keys], 2)
    note = "ours adds lemmas, glosses and a table"
    yield Row(
        f"`neighbours` in `{emb.name}`", took / len(keys), "`most_similar`", loop / len(keys), note=note
    )
    took = seconds(lambda: ll.top_k_game(emb, categories), 3)
    yield Row(f"Top-k over the test set in `{emb.name}`", took, "a `most_similar` loop", loop)
    groups = np.random.default_rng(0).choice(keys, (5_000, 4)).tolist()
    theirs = seconds(lambda: [model.doesnt_match(group) for group in groups]) / len(groups)
    questions = ll.odd_one_out_game(emb, categories).questions
    took = seconds(lambda: ll.odd_one_out_game(emb, categories), 3) / questions
    yield Row(
        f"Odd one out in `{emb.name}`, a question",
        took,
        "`doesnt_match`",
        theirs,
        note=f"{questions:,} questions",
    )
