"""What a file of vectors holds. Readers and writers deal in this, and know nothing of Embedding."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from latinlab.subwords import Subwords


class Contents(NamedTuple):
    """The arguments of Embedding, in their order."""

    words: Sequence[str]
    vectors: np.ndarray
    counts: np.ndarray | None
    capitalised: np.ndarray | None
    unit: str
    info: Mapping[str, Any]
    subwords: Subwords | None
    rare: Mapping[str, int]


class UnreadableFile(Exception):
    """A file is whole, but of a kind that cannot be opened. The message goes on from the file's name."""
