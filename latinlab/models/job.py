"""What every method is handed: the text as numbers, random numbers, and the cores it may use."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np

from latinlab._support.progress import progress
from latinlab.corpora import Corpus, Encoded

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Job:
    """One training run. The first `size` words of `text` are common enough to get a vector."""

    corpus: Corpus
    text: Encoded  # the corpus as lemmas or as forms
    size: int
    rng: np.random.Generator
    workers: int
    label: str
    checkpoint: Callable[[int, np.ndarray], object] | None = None  # gets the vectors after each epoch
    shared: dict[Any, Any] = field(default_factory=dict)  # counts that the next run on this text may reuse
    unit: str = "lemma"
    weights: np.ndarray | None = None  # for each token, what this use of its word counts for

    @property
    def words(self) -> list[str]:
        """The keys that get a vector."""
        return self.text.words[: self.size]

    @property
    def counts(self) -> np.ndarray:
        """How often each of them occurs."""
        return self.text.counts[: self.size]

    def blocks(self, tokens: int) -> list[tuple[int, int]]:
        """Ranges of the text, each of about `tokens` words, cut between sentences wherever one ends."""
        starts, total = self.text.sentence_starts, len(self.text.ids)
        wanted = np.arange(0, total, tokens)
        cuts = starts[np.searchsorted(starts, wanted)]
        edges = np.unique([*np.where(cuts - wanted < tokens, cuts, wanted), total]).tolist()
        return list(zip(edges[:-1], edges[1:], strict=True))

    def stream(self, block: tuple[int, int], gap: int = 1, keep: np.ndarray | None = None) -> np.ndarray:
        """A block's common words as numbers, with `gap` blanks (numbered `size`) round each sentence."""
        ids, starts = self.text.ids[block[0] : block[1]], self.text.sentence_starts
        kept = np.flatnonzero(ids < self.size if keep is None else keep & (ids < self.size))
        breaks = (
            starts[np.searchsorted(starts, block[0], "right") : np.searchsorted(starts, block[1])] - block[0]
        )
        places = np.concatenate([[0], np.searchsorted(kept, breaks), [len(kept)]])
        return np.insert(ids[kept], np.repeat(places, gap), self.size)

    def windows(
        self, block: tuple[int, int], window: int, sample: float, rng: np.random.Generator
    ) -> np.ndarray:
        """A row for each word of a block, amid its context. Very common or light words are often skipped."""
        ids = self.text.ids[block[0] : block[1]]
        chance = np.sqrt(sample * len(self.text.ids) / self.text.counts[ids]).clip(max=1) if sample else 1
        if self.weights is not None:
            chance = chance * self.weights[block[0] : block[1]]
        stream = self.stream(block, window, rng.random(len(ids)) < chance)
        centres = rng.permutation(np.flatnonzero(stream < self.size))
        return stream[centres[:, None] + np.arange(-window, window + 1)]

    def run(self, work: Callable[[Any], T], items: Iterable[Any], bar: Any = None) -> Iterator[T]:
        """Do short pieces of work on all the workers, in order. An interruption drops those not yet begun."""
        pool = ThreadPoolExecutor(self.workers)
        try:
            for result in pool.map(work, items):
                if bar is not None:
                    bar.update()
                yield result
        finally:
            pool.shutdown(cancel_futures=True)

    def descend(
        self, step: Callable[..., float], items: list[Any], epochs: int, vectors: Callable[[], np.ndarray]
    ) -> np.ndarray:
        """Call `step(item, remaining, rng)` on every item in each epoch; `remaining` falls from 1 towards 0.

        Workers update the same arrays without locks, as word2vec's do. That is why a seed needs one worker.
        """
        with progress(total=epochs * len(items), desc=self.label, unit="batch") as bar:
            for epoch in range(epochs):
                shuffled = [items[i] for i in self.rng.permutation(len(items))]
                remaining = 1 - (epoch + np.arange(len(items)) / len(items)) / epochs
                pieces = zip(shuffled, remaining.tolist(), self.rng.spawn(len(items)), strict=True)
                loss = sum(self.run(lambda piece: step(*piece), pieces, bar))
                bar.set_postfix(loss=f"{loss:.4g}", refresh=False)
                if self.checkpoint is not None:
                    self.checkpoint(epoch + 1, vectors())
        return vectors()

    def start(self, *shape: int, scale: float) -> np.ndarray:
        """Small random numbers for a model to start from."""
        return (self.rng.random(shape, np.float32) * 2 - 1) * np.float32(scale)
