"""CBOW and skip-gram (Mikolov et al. 2013) and fastText (Bojanowski et al. 2017), trained by gensim."""

import tempfile
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from gensim.models import FastText, Word2Vec
from gensim.models.callbacks import CallbackAny2Vec
from gensim.models.word2vec import LineSentence

from latinlab._support.progress import progress
from latinlab.errors import LatinlabError
from latinlab.models.job import Job
from latinlab.subwords import Subwords

# A worker can run 10,000 words past its share of the file, so many would read a small text many times.
_WORKERS_SHARE = 100_000


def _word2vec(skipgram: bool, job: Job, **settings: Any) -> np.ndarray:
    return _fit(Word2Vec, job, sg=int(skipgram), **settings)[0]


cbow, skipgram = partial(_word2vec, False), partial(_word2vec, True)


def fasttext(
    job: Job, architecture: str, buckets: int, min_n: int, max_n: int, **settings: Any
) -> tuple[np.ndarray, Subwords]:
    """Word vectors, and the n-gram vectors from which those of unseen words are built."""
    sg = int(architecture == "skipgram")
    vectors, model = _fit(FastText, job, sg=sg, bucket=buckets, min_n=min_n, max_n=max_n, **settings)
    return vectors, Subwords(model.wv.vectors_ngrams, min_n, max_n)


def _fit(kind: Any, job: Job, dim: int, rate: float, **settings: Any) -> tuple[np.ndarray, Any]:
    keys = ["␣".join(word.split()) or "␣" for word in job.words]  # gensim's reader splits at any space
    seed, tokens = int(job.rng.integers(2**31)), int(job.counts.sum())
    workers = min(job.workers, max(1, tokens // _WORKERS_SHARE))
    model = kind(vector_size=dim, alpha=rate, min_count=1, workers=workers, seed=seed, **settings)
    model.build_vocab_from_freq(dict(zip(keys, job.counts.tolist(), strict=True)))
    with (
        tempfile.TemporaryDirectory(prefix="latinlab-", ignore_cleanup_errors=True) as folder,
        progress(total=model.epochs, desc=job.label, unit="epoch") as bar,
    ):
        file = Path(folder) / "sentences.txt"
        _write(job, keys, file)
        # gensim's fast reader waits for ever on a path with accents, unless the system's names are UTF-8.
        source = (
            {"corpus_file": str(file)} if str(file).isascii() else {"corpus_iterable": LineSentence(file)}
        )
        model.train(**source, total_words=tokens, epochs=model.epochs, callbacks=[_Tick(bar)])
    return model.wv[keys], model


def _write(job: Job, keys: list[str], file: Path) -> None:
    """Write a sentence a line: gensim reads a file without Python's help, and so on every core.

    Blocks are shuffled, so that the last authors in the corpus do not have the last word. No sentence is
    long, which matters because gensim drops whatever part of one overflows its batch of 10,000 words.
    """
    spelt = np.array([f"{key} ".encode() for key in keys] + [b"\n"], object)
    blocks = job.blocks(4_000)
    try:
        with file.open("wb") as stream:
            for i in job.rng.permutation(len(blocks)):
                stream.write(b"".join(spelt[job.stream(blocks[i])[1:]].tolist()))
    except OSError as error:
        raise LatinlabError(
            f"gensim needs a copy of the text in {file.parent.parent}: {error.strerror}. "
            "Free some space, or set TMPDIR to another folder."
        ) from error


class _Tick(CallbackAny2Vec):
    def __init__(self, bar: Any) -> None:
        self.bar = bar

    def on_epoch_end(self, model: Any) -> None:
        self.bar.update()
