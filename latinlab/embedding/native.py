"""latinlab's own vector file: NumPy arrays and a JSON header in one zip, as docs/reference.md sets out."""

import json
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from latinlab._support.files import MEGABYTE
from latinlab._support.storage import replacing
from latinlab.embedding.vectors import Embedding
from latinlab.errors import LatinlabError, require_int
from latinlab.subwords import Subwords

FORMAT, VERSION = "latinlab-vectors", 1
MOST_MEGABYTES = 20_000


def write(emb: Embedding, path: str | Path, compact: bool) -> None:
    """Write the file whole or not at all."""
    header = {"format": FORMAT, "version": VERSION, "unit": emb.unit, "info": emb.info, "words": emb.words}
    arrays: dict[str, Any] = {
        "counts": emb.counts,
        "capitalised": emb.capitalised,
        **_packed("vectors", emb.vectors, compact),
    }
    if (sub := emb.subwords) is not None:
        header["subwords"] = {"shortest": sub.shortest, "longest": sub.longest, "writes_v": sub.writes_v}
        arrays |= _packed("buckets", sub.buckets, compact)
    arrays["header"] = np.frombuffer(json.dumps(header).encode(), np.uint8)
    with replacing(path) as scratch, scratch.open("wb") as stream:
        (np.savez_compressed if compact else np.savez)(stream, allow_pickle=False, **arrays)


def read(file: Path) -> Embedding:
    """Read the file, running nothing that is in it."""
    try:
        with file.open("rb") as stream, np.load(stream, allow_pickle=False) as arrays:
            # Vectors hardly compress, so a file that unpacks to far more than its size is not one of ours.
            unpacked = sum(member.file_size for member in arrays.zip.infolist())
            if unpacked > min(100 * file.stat().st_size + 100 * MEGABYTE, MOST_MEGABYTES * MEGABYTE):
                raise ValueError(f"it unpacks to {unpacked // MEGABYTE:,} MB")
            return _embedding(arrays)
    except _TooNew:
        raise LatinlabError(f"{file} was saved by a later latinlab. Upgrade latinlab to open it.") from None
    except _DAMAGE as error:
        raise LatinlabError(
            f"{file} is damaged, or is not a file of latinlab's vectors ({error}). Copy or save it again."
        ) from error


class _TooNew(Exception):
    pass


_DAMAGE = (
    ValueError,
    KeyError,
    TypeError,
    EOFError,
    OSError,
    MemoryError,
    RuntimeError,
    zipfile.BadZipFile,
    zlib.error,
)


def _embedding(arrays: Mapping[str, np.ndarray]) -> Embedding:
    header = json.loads(arrays["header"].tobytes())
    if header["format"] != FORMAT or not all(isinstance(word, str) for word in header["words"]):
        raise ValueError("its header is of another kind")
    if header["version"] > VERSION:
        raise _TooNew
    vectors, subwords = _unpacked("vectors", arrays), None
    if "subwords" in header:
        subwords = Subwords(_unpacked("buckets", arrays), **header["subwords"])
        require_int(
            "the longest n-gram", subwords.longest, require_int("the shortest", subwords.shortest, 0), 100
        )
        if subwords.buckets.shape[1:] != vectors.shape[1:] or not subwords.buckets.size:
            raise ValueError("its n-grams do not match its words")
    counts, capitalised = arrays["counts"], arrays["capitalised"]
    return Embedding(header["words"], vectors, counts, capitalised, header["unit"], header["info"], subwords)


def _packed(name: str, rows: np.ndarray, compact: bool) -> dict[str, np.ndarray]:
    if not compact:
        return {name: rows}
    scale = np.abs(rows).max(axis=1, keepdims=True) / np.float32(127)
    return {name: np.rint(rows / np.where(scale > 0, scale, 1)).astype(np.int8), f"{name}_scale": scale}


def _unpacked(name: str, arrays: Mapping[str, np.ndarray]) -> np.ndarray:
    rows = arrays[name]
    return rows * arrays[f"{name}_scale"].reshape(len(rows), 1) if rows.dtype == np.int8 else rows
