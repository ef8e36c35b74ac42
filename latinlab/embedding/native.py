"""latinlab's own vector file: NumPy arrays and a JSON header in one zip, as docs/reference.md sets out."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from latinlab._support.files import MEGABYTE
from latinlab._support.storage import replacing
from latinlab.embedding.contents import Contents, UnreadableFile
from latinlab.errors import listed, require_int
from latinlab.subwords import Subwords

FORMAT, VERSION = "latinlab-vectors", 1
VECTOR_MEGABYTES = 20_000


def is_zip(file: Path) -> bool:
    """Whether a file begins as ours do, even if it is cut short."""
    with file.open("rb") as stream:
        return stream.read(4) == b"PK\x03\x04"


def write(contents: Contents, path: str | Path, compact: bool) -> None:
    """Write the file whole or not at all."""
    header: dict[str, Any] = {"format": FORMAT, "version": VERSION, "unit": contents.unit}
    header |= {"info": contents.info, "words": contents.words, "rare": contents.rare}
    arrays: dict[str, Any] = {"counts": contents.counts, "capitalised": contents.capitalised}
    arrays |= _packed("vectors", contents.vectors, compact)
    if (sub := contents.subwords) is not None:
        header["subwords"] = {"shortest": sub.shortest, "longest": sub.longest, "writes_v": sub.writes_v}
        arrays |= _packed("buckets", sub.buckets, compact)
    arrays["header"] = np.frombuffer(json.dumps(header, separators=(",", ":")).encode(), np.uint8)
    with replacing(path) as scratch, scratch.open("wb") as stream:
        (np.savez_compressed if compact else np.savez)(stream, allow_pickle=False, **arrays)


def read(file: Path) -> Contents:
    """Read the file, running nothing that is in it."""
    with file.open("rb") as stream, np.load(stream, allow_pickle=False) as arrays:
        if "header" not in arrays:
            members = listed(arrays.zip.namelist(), "and", most=5)
            raise UnreadableFile(f"is a zip of {members}. Unpack it, and load the file of vectors inside")
        # Vectors hardly compress, so a file that unpacks to far more than its size is not one of ours.
        unpacked = sum(member.file_size for member in arrays.zip.infolist())
        if unpacked > min(100 * file.stat().st_size + 100 * MEGABYTE, VECTOR_MEGABYTES * MEGABYTE):
            raise ValueError(f"it unpacks to {unpacked // MEGABYTE:,} MB")
        return _contents(arrays)


def _contents(arrays: Mapping[str, np.ndarray]) -> Contents:
    header = json.loads(arrays["header"].tobytes())
    if header["format"] != FORMAT or not isinstance(rare := header.get("rare", {}), dict):
        raise ValueError("its header is of another kind")
    if header["version"] > VERSION:
        raise UnreadableFile("was saved by a later latinlab. Upgrade latinlab to open it")
    vectors, subwords = _unpacked("vectors", arrays), None
    if "subwords" in header:
        subwords = Subwords(_unpacked("buckets", arrays), **header["subwords"])
        shortest = require_int("the shortest n-gram", subwords.shortest, 0)
        require_int("the longest n-gram", subwords.longest, shortest, 100)
        if subwords.buckets.shape[1:] != vectors.shape[1:] or not subwords.buckets.size:
            raise ValueError("its n-grams do not match its words")
    counts, capitalised = arrays["counts"], arrays["capitalised"]
    return Contents(
        header["words"], vectors, counts, capitalised, header["unit"], header["info"], subwords, rare
    )


def _packed(name: str, rows: np.ndarray, compact: bool) -> dict[str, np.ndarray]:
    if not compact:
        return {name: rows}
    scale = np.abs(rows).max(axis=1, keepdims=True) / np.float32(127)
    return {name: np.rint(rows / np.where(scale > 0, scale, 1)).astype(np.int8), f"{name}_scale": scale}


def _unpacked(name: str, arrays: Mapping[str, np.ndarray]) -> np.ndarray:
    rows = arrays[name]
    return rows * arrays[f"{name}_scale"].reshape(len(rows), 1) if rows.dtype == np.int8 else rows
