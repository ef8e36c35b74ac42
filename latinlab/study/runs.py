"""Seeded training runs that are kept once done, so that an interrupted study takes up where it stopped."""

import ast
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeVar

from latinlab import models
from latinlab._support.progress import progress
from latinlab._support.storage import cached, fingerprint
from latinlab._support.threads import in_processes
from latinlab.corpora import load_corpus
from latinlab.embedding import UNITS, Embedding, geometry, load_embedding
from latinlab.models import Trainer
from latinlab.models.methods import validate

T = TypeVar("T")


@dataclass(frozen=True)
class Run:
    """What to train. With `tokens`, the seed also draws that much of the corpus."""

    corpus: str
    method: str
    settings: Mapping[str, Any] = field(default_factory=dict)
    unit: str = "lemma"
    min_count: int = 5
    tokens: int | None = None
    seed: int = 0
    stages: tuple[int, ...] = ()  # earlier epochs whose vectors are kept too

    def file(self, epoch: int | None = None) -> Path:
        """The file of the vectors, which are trained now unless they already were."""
        trainer, digest = _trainer(self.corpus, self.tokens, self.seed, self.unit, self.min_count)
        recipe = validate(self.method, self.settings), self.min_count, self.tokens, self.seed, self.stages

        def build(folder: Path) -> None:
            start = time.process_time()

            def keep(emb: Embedding, name: object) -> None:
                emb.info["seconds"] = round(time.process_time() - start, 1)  # true even on a busy machine
                emb.save(folder / f"{name}.npz", compact=True)

            def stage(emb: Embedding) -> None:
                if (reached := emb.info["settings"]["epochs"]) in self.stages:
                    keep(emb, reached)

            keep(
                trainer.train(self.method, self.seed, stage if self.stages else None, **self.settings), "last"
            )

        name = f"run-{self.corpus}-{self.method}-{self.unit}-{fingerprint(recipe)}"
        return cached(name, fingerprint(digest, _code()), build, lambda home: home / f"{epoch or 'last'}.npz")

    def embedding(self, epoch: int | None = None) -> Embedding:
        """The vectors themselves."""
        return load_embedding(self.file(epoch))


@lru_cache(maxsize=1)
def _trainer(name: str, tokens: int | None, seed: int, unit: str, min_count: int) -> tuple[Trainer, str]:
    """Runs that follow one another on the same text share its arrays and its counts."""
    corpus = load_corpus(name)
    trainer = Trainer(corpus.sample(tokens, seed) if tokens else corpus, unit, min_count)
    return trainer, _inputs(trainer)


def _inputs(trainer: Trainer) -> str:
    """A digest of all that a method may read: forms, lemmas, capitals, sources and parts of speech."""
    corpus, text = trainer.corpus, trainer.text
    arrays: list[Any] = [text.sentence_starts, text.text_starts, text.capitalised, text.latin]
    arrays += [corpus.encoded(unit).ids for unit in UNITS]
    words = [corpus.encoded(unit).words for unit in UNITS]
    classes = list(map(corpus.vocabulary(trainer.unit).part_of_speech, text.words[: trainer.size]))
    return fingerprint(words, classes, corpus.texts.to_json(), *(array.tobytes() for array in arrays))


@cache
def _code() -> str:
    """A digest of the methods' code. Comments and layout are no part of it, since they change no vector."""
    files = [*sorted(Path(models.__file__).parent.glob("*.py")), Path(geometry.__file__)]
    return fingerprint(version("gensim"), *(ast.dump(ast.parse(file.read_bytes())) for file in files))


def in_parallel(
    work: Callable[[Any], T], items: Sequence[Any], label: str, jobs: int | None = None
) -> list[T]:
    """Do the work on each item, a process to a core, starting with the first."""
    return list(progress(in_processes(work, items, jobs), total=len(items), desc=label))


def train_all(runs: Iterable[Run], jobs: int | None = None) -> list[Path]:
    """The file of each run."""
    runs = list(runs)
    for name in dict.fromkeys(run.corpus for run in runs):
        load_corpus(name)  # here, where its progress and its errors can be seen
    return in_parallel(Run.file, runs, "Training", jobs)
