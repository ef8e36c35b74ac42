"""Whether vectors have seen enough text for their neighbours to mean anything.

The sizes come from the agreement between two samples of one text: see docs/reference.md.
"""

from typing import NamedTuple

import numpy as np

from latinlab.embedding.geometry import unit_rows

FEWEST_TOKENS = 50_000  # below this, two samples agree no more than if one were shuffled
STEADY_TOKENS = 400_000  # from here on, they share about one neighbour in ten beyond that
_COLLAPSED = 0.95  # the mean cosine at which a model has learnt little but which words are common
_TOY_WORDS = 100  # a text with no more different words than this, all given vectors, is a demonstration
_RARE_USES, _RARE_SHARE = 5, 0.01  # in any small real text, more than this share of tokens are of rarer words

_INSTEAD = "For a short text use ll.uses(word, corpus), which reads each use with the shipped vectors."


class Reliability(NamedTuple):
    """`usable` is False if lists of neighbours would be noise. `note` says why, or gives a caution."""

    usable: bool = True
    note: str = ""


def judge(tokens: int | None, counts: np.ndarray, vectors: np.ndarray) -> Reliability:
    """Judge vectors that were trained on `tokens` words, of which each has its count in `counts`."""
    if not tokens or _is_invented(tokens, counts):
        return Reliability()
    learnt = f"These vectors learnt from {tokens:,} words"
    if tokens < FEWEST_TOKENS:
        return Reliability(False, f"{learnt}; neighbours are noise below {FEWEST_TOKENS:,}. {_INSTEAD}")
    if (cosine := _mean_cosine(vectors)) > _COLLAPSED:
        return Reliability(
            False,
            f"{learnt}, and all point the same way (mean cosine {cosine:.2f}), so their neighbours are "
            "noise. Train for more epochs, on more text, or with the method 'quick'.",
        )
    if tokens < STEADY_TOKENS:
        return Reliability(True, f"{learnt}, so these are rough: another sample would give mostly others.")
    return Reliability()


def _is_invented(tokens: int, counts: np.ndarray) -> bool:
    """Whether the text was made up to show a method at work: it is tiny, or it keeps to a few words."""
    tiny = len(counts) <= _TOY_WORDS and counts.sum() == tokens
    closed = counts[counts >= _RARE_USES].sum() > (1 - _RARE_SHARE) * tokens
    return bool(tokens < STEADY_TOKENS and (tiny or closed))


def _mean_cosine(vectors: np.ndarray) -> float:
    return float(np.sum(unit_rows(vectors[:: 1 + len(vectors) // 1_000]).mean(axis=0) ** 2))
