"""Hand vectors to other programs: gensim, word2vec's formats and the Embedding Projector's."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from latinlab._support.storage import replacing
from latinlab._support.tables import Table

if TYPE_CHECKING:
    from gensim.models import KeyedVectors


def keyed_vectors(keys: Sequence[str], vectors: np.ndarray, counts: np.ndarray) -> "KeyedVectors":
    """A copy in gensim's type."""
    from gensim.models import KeyedVectors

    copy = KeyedVectors(vectors.shape[1])
    copy.add_vectors(list(keys), vectors)
    # gensim sorts by count when it writes a file, so vectors with no counts get their rank instead.
    copy.expandos["count"] = counts.copy() if counts.any() else np.arange(len(keys), 0, -1)
    return copy


def write_word2vec(keys: Sequence[str], vectors: np.ndarray, path: str | Path, binary: bool) -> None:
    """A line with the two sizes, then each key with its vector. The format allows no space in a key."""
    copy = keyed_vectors(["_".join(key.split()) for key in keys], vectors, np.zeros(len(keys)))
    with replacing(path) as scratch:
        copy.save_word2vec_format(str(scratch), binary=binary)


def write_projector(described: Table, vectors: np.ndarray, folder: str | Path) -> tuple[Path, Path]:
    """vectors.tsv has no header; metadata.tsv has one, as the Projector asks of several columns."""
    home = Path(folder).expanduser()
    paths = home / "vectors.tsv", home / "metadata.tsv"
    with replacing(paths[0]) as numbers, replacing(paths[1]) as metadata:
        np.savetxt(numbers, vectors, fmt="%.6g", delimiter="\t")
        described.to_csv(metadata, sep="\t", index=False, lineterminator="\n")
    return paths
