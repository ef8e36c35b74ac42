"""How often compare_uses finds a difference where there is none: `python -m benchmarks.level `."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

import latinlab as ll
from latinlab.uses import Comparison

TRIALS = {20: 600, 200: 600, 2_000: 300, 20_000: 100}  # by uses a side
PASSAGE = 2_000  # tokens
TRIALS_PER_WORD = 4


def null_comparisons(
    corpus: ll.Corpus, emb: ll.Embedding, dealt: str, uses: int, trials: int
) -> Iterator[Comparison]:
    """Deal a word's sentences, passages or whole texts at random to two sides, until each has `uses` uses."""
    rng, encoded = np.random.default_rng(uses), corpus.encoded()
    words = np.flatnonzero((encoded.counts >= 2.2 * uses) & (encoded.counts <= 50 * uses) & encoded.latin)
    while trials:
        found = ll.uses(encoded.words[rng.choice(words)], corpus, emb)
        tokens = found.places[:, 0]
        pieces = {
            "sentences": corpus.store.sentence_starts.searchsorted(tokens, side="right"),
            "passages": tokens // PASSAGE,
            "texts": found.contexts.texts(found.places),
        }
        _, piece, sizes = np.unique(pieces[dealt], return_inverse=True, return_counts=True)
        for _ in range(min(trials, TRIALS_PER_WORD)):
            order = rng.permutation(len(sizes))
            before = (np.cumsum(sizes[order]) - sizes[order])[np.argsort(order)]
            taken = np.min(before[before >= uses], initial=len(found))
            sides = before < taken, (taken <= before) & (before < taken + uses)
            if not sides[1].any():  # the first side took every piece
                continue
            try:
                yield ll.compare_uses(*(replace(found, places=found.places[side[piece]]) for side in sides))
            except ll.LatinlabError:  # one passage held nearly all of a side's uses
                continue
            trials -= 1


if __name__ == "__main__":
    full, best = ll.load_corpus("full"), ll.load_embedding()
    for uses, trials in TRIALS.items():
        for dealt in ("sentences", "passages", "texts"):
            rejected = np.mean([each.p < 0.05 for each in null_comparisons(full, best, dealt, uses, trials)])
            print(f"{uses:,} uses a side, dealt by {dealt}: {rejected:.3f} of {trials} trials", flush=True)
