"""`train`: one way in to every method."""

import time
from collections.abc import Callable
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from latinlab._support.threads import cores
from latinlab.corpora import Corpus, require_corpus
from latinlab.embedding import UNITS, Embedding
from latinlab.errors import LatinlabError, choose, require_int
from latinlab.models.job import Job
from latinlab.models.methods import METHODS, validate
from latinlab.subwords import Subwords

__all__ = ["METHODS", "Trainer", "train"]

FEWEST_WORDS = 2


def train(
    corpus: Corpus,
    method: str = "quick",
    unit: str = "lemma",
    *,
    min_count: int = 5,
    seed: int | None = None,
    **settings: Any,
) -> Embedding:
    """Learn a vector for each lemma or form that occurs at least `min_count` times.

    `METHODS[method].defaults` lists the other settings, such as dim, window and epochs. With a seed, training
    uses one core and gives the same vectors every time; with none, it uses every core.
    """
    return Trainer(corpus, unit, min_count).train(method, seed, **settings)


class Trainer:
    """Trains on one corpus again and again, counting it afresh only when the window changes."""

    def __init__(self, corpus: Corpus, unit: str = "lemma", min_count: int = 5) -> None:
        self.corpus, self.unit = require_corpus(corpus), choose("unit", unit, UNITS)
        self.min_count = require_int("min_count", min_count)
        self.text = corpus.encoded(self.unit)
        self.size = int(np.count_nonzero(self.text.counts >= self.min_count))
        self.shared: dict[Any, Any] = {}
        if self.size < FEWEST_WORDS:
            raise LatinlabError(
                f"Too little text: of {len(self.text.words):,} distinct {self.unit}s in "
                f"{len(self.text.ids):,} tokens, {self.size} occur {min_count} times or more. "
                "Lower min_count, or add more text."
            )

    def train(
        self,
        method: str = "quick",
        seed: int | None = None,
        checkpoint: Callable[[Embedding], object] | None = None,
        **settings: Any,
    ) -> Embedding:
        """Train once. The compiled models that run in epochs hand `checkpoint` their vectors after each."""
        method = choose("method", method, METHODS)
        settings = validate(method, settings)
        seed = None if seed is None else require_int("seed", seed, 0)
        start, text, size = time.perf_counter(), self.text, self.size

        def embedding(vectors: np.ndarray, subwords: Subwords | None = None, **reached: int) -> Embedding:
            if not np.isfinite(vectors).all():
                raise LatinlabError(
                    f"{method} ran out of control with these settings. Go back towards its defaults."
                )
            info = {
                "name": f"{self.corpus.name}-{method}{'-forms' if self.unit == 'form' else ''}",
                "corpus": self.corpus.name,
                "tokens": len(text.ids),
                "method": method,
                "settings": settings | {"min_count": self.min_count} | reached,
                "seed": seed,
                "seconds": round(time.perf_counter() - start, 2),
            }
            # Foreign words serve as contexts but keep no vector. Nor has a word that counting found alone.
            learnt = np.pad(vectors.any(axis=1), (0, len(text.words) - size))
            rows = np.flatnonzero(text.latin & learnt)
            rare = {text.words[i]: int(text.counts[i]) for i in np.flatnonzero(text.latin & ~learnt).tolist()}
            if len(rows) < FEWEST_WORDS:
                raise LatinlabError(f"{method} found no pattern in this text. Add text, or lower min_count.")
            words, counts, capitalised = (
                [text.words[i] for i in rows],
                text.counts[rows],
                text.capitalised[rows],
            )
            return Embedding(words, vectors[rows], counts, capitalised, self.unit, info, subwords, rare)

        def each_epoch(epoch: int, vectors: np.ndarray) -> None:
            assert checkpoint is not None
            checkpoint(embedding(vectors, epochs=epoch))

        workers = cores() if seed is None else 1
        job = Job(
            self.corpus,
            text,
            size,
            np.random.default_rng(seed),
            workers,
            method,
            checkpoint and each_epoch,
            self.shared,
            self.unit,
        )
        try:
            with threadpool_limits(workers):
                result = METHODS[method].function(job, **settings)
        except MemoryError:
            raise LatinlabError(
                f"{method} ran out of memory. Lower its settings, raise min_count, or use corpus.sample."
            ) from None
        return embedding(*result) if isinstance(result, tuple) else embedding(result)
