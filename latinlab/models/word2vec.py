"""CBOW and skip-gram (Mikolov et al. 2013) and fastText (Bojanowski et al. 2017), trained by gensim.

gensim takes most of a second to import, so it is imported only when one of these is trained.
"""

import io
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse

from latinlab._support.progress import progress
from latinlab.embedding import unit_rows
from latinlab.errors import LatinlabError
from latinlab.models.job import Job
from latinlab.subwords import Subwords

# A worker can run 10,000 words past its share of the file, so many would read a small text many times.
_WORKERS_SHARE = 100_000
# gensim reads 10,000 tokens and the rest of that sentence, but trains on only the first 10,000 that it knows.
# A sentence has at most 1,000, so a filler that it does not know, after every eighth, leaves room for all.
_FILLER, _FILLER_EVERY = b"\0 ", 8


def _word2vec(skipgram: bool, job: Job, **settings: Any) -> np.ndarray:
    from gensim.models import Word2Vec

    return _fit(Word2Vec, job, sg=int(skipgram), **settings)[0]


cbow, skipgram = partial(_word2vec, False), partial(_word2vec, True)


def fasttext(
    job: Job, architecture: str, buckets: int, min_n: int, max_n: int, lemma_weight: float, **settings: Any
) -> tuple[np.ndarray, Subwords]:
    """Word vectors, and the n-gram vectors from which those of unseen words are built.

    `lemma_weight` moves each form towards the mean of its lemma's forms, so that regem is nearer to rex than
    to gregem. It is no part of fastText, and is 0 by default.
    """
    from gensim.models import FastText

    sg = int(architecture == "skipgram")
    vectors, model = _fit(FastText, job, sg=sg, bucket=buckets, min_n=min_n, max_n=max_n, **settings)
    if lemma_weight:
        vectors += lemma_weight * np.linalg.norm(vectors, axis=1, keepdims=True) * _lemma_means(job, vectors)
    return vectors, Subwords(model.wv.vectors_ngrams, min_n, max_n)


def _lemma_means(job: Job, vectors: np.ndarray) -> np.ndarray:
    """For each word, the mean direction of the words that are most often forms of the same lemma."""
    ids, lemmas = job.text.ids, job.corpus.encoded("lemma").ids
    lemma = sparse.csr_array((np.ones(len(ids), np.int32), (ids, lemmas)))[: job.size].argmax(axis=1)
    members = sparse.csr_array((np.ones(job.size, np.float32), (lemma, np.arange(job.size))))
    return unit_rows(members @ unit_rows(vectors))[lemma]


def _fit(kind: Any, job: Job, dim: int, rate: float, **settings: Any) -> tuple[np.ndarray, Any]:
    from gensim.models.word2vec import LineSentence

    keys = ["␣".join(word.split()) or "␣" for word in job.words]  # gensim's reader splits at any space
    seed, tokens = int(job.rng.integers(2**31)), int(job.counts.sum())
    workers = min(job.workers, max(1, tokens // _WORKERS_SHARE))
    model = kind(vector_size=dim, alpha=rate, min_count=1, workers=workers, seed=seed, **settings)
    model.build_vocab_from_freq(dict(zip(keys, job.counts.tolist(), strict=True)))
    with (
        tempfile.TemporaryDirectory(prefix="latinlab-", ignore_cleanup_errors=True) as folder,
        progress(total=model.epochs, desc=job.label, unit="epoch") as bar,
        _without_false_alarms(),
    ):
        file = Path(folder) / "sentences.txt"
        written = _write(job, keys, file)
        # gensim's fast reader waits for ever on a path with accents, unless the system's names are UTF-8.
        source = (
            {"corpus_file": str(file)} if str(file).isascii() else {"corpus_iterable": LineSentence(file)}
        )
        model.train(**source, total_words=written, epochs=model.epochs, callbacks=[_ticking(bar)])
    return model.wv[keys], model


def _write(job: Job, keys: list[str], file: Path) -> int:
    """Write a sentence a line: gensim reads a file without Python's help, and so on every core.

    Blocks are shuffled, so that the last authors in the corpus do not have the last word. Returns the
    number of tokens written.
    """
    spelt = np.array([f"{key} ".encode() for key in keys] + [b"\n", _FILLER], object)
    blocks, written = job.blocks(4_000), 0
    try:
        with file.open("wb") as stream:
            for i in job.rng.permutation(len(blocks)):
                ids = job.stream(blocks[i])[1:]
                ids = np.insert(ids, np.arange(0, len(ids), _FILLER_EVERY), job.size + 1)
                stream.write(b"".join(spelt[ids].tolist()))
                written += int(np.count_nonzero(ids != job.size))
    except OSError as error:
        raise LatinlabError(
            f"gensim needs a copy of the text in {file.parent.parent}: {error.strerror}. "
            "Free some space, or set TMPDIR to another folder."
        ) from error
    return written


@contextmanager
def _without_false_alarms() -> Iterator[None]:
    """On ARM, gensim 4.4 reports an exception whenever a dot product is exactly -1 (its issue 3642)."""
    try:
        with redirect_stderr(io.StringIO()) as held:
            yield
    finally:
        sys.stderr.writelines(line for line in held.getvalue().splitlines(True) if "our_dot_" not in line)


def _ticking(bar: Any) -> Any:
    """A callback that moves the bar on after each epoch."""
    from gensim.models.callbacks import CallbackAny2Vec

    class Tick(CallbackAny2Vec):
        def on_epoch_end(self, model: Any) -> None:
            bar.update()

    return Tick()
