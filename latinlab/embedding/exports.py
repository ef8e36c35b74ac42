"""Write vectors for other programs: word2vec's formats and the Embedding Projector's."""

from pathlib import Path

import numpy as np

from latinlab._support.storage import replacing
from latinlab.embedding.vectors import Embedding


def write_word2vec(emb: Embedding, path: str | Path, binary: bool) -> None:
    """A line with the two sizes, then each folded key with its vector."""
    numbers = " ".join(["%.9g"] * emb.dim)  # nine digits bring a float32 back exactly
    with replacing(path) as scratch, scratch.open("wb", buffering=1 << 20) as stream:
        stream.write(f"{len(emb)} {emb.dim}\n".encode())
        for key, vector in zip(emb.words, np.asarray(emb.vectors, "<f4"), strict=True):
            row = vector.tobytes() if binary else (numbers % tuple(vector.tolist())).encode()
            stream.write("_".join(key.split()).encode() + b" " + row + b"\n")


def write_projector(emb: Embedding, folder: str | Path) -> tuple[Path, Path]:
    """vectors.tsv has no header; metadata.tsv has one, as the Projector asks of several columns."""
    home = Path(folder).expanduser()
    paths = home / "vectors.tsv", home / "metadata.tsv"
    with replacing(paths[0]) as vectors, replacing(paths[1]) as metadata:
        np.savetxt(vectors, emb.vectors, fmt="%.6g", delimiter="\t")
        emb.describe(emb.words).to_csv(metadata, sep="\t", index=False, lineterminator="\n")
    return paths
