"""Read vectors that other programs wrote (word2vec, GloVe, fastText) with gensim, and fold their keys."""

import codecs
import re
import struct
import tempfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import IO, Any

import numpy as np

from latinlab import text
from latinlab.embedding.contents import Contents, UnreadableFile
from latinlab.subwords import Subwords

_FASTTEXT = struct.pack("<i", 793712314)
_REFUSED = {
    b"\x80": "a pickle, such as gensim's own save() writes. Opening one can run code, so latinlab does not: "
    "export it with gensim's save_word2vec_format()",
    b"\x1f\x8b": "compressed with gzip. Unpack it first",
    b"%PDF": "a PDF, not vectors",
    codecs.BOM_UTF16_LE: "saved as UTF-16, while vector files are UTF-8. Save it as UTF-8",
}
_LONGEST_LINE = 1 << 20
_NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|[-+]?inf|nan", re.IGNORECASE | re.ASCII)
_TAG = re.compile(r"(?<=.)_[A-Z]+$")  # rex_NOUN
_JUDGED = 300  # the commonest words, which show what kind of keys a file has


def read(file: Path, unit: str | None) -> Contents:
    """Where several keys fold into one (Roma, roma), the first is kept: files list the commonest first."""
    with file.open("rb") as stream:
        start = stream.read(4)
    for signature, what in _REFUSED.items():
        if start.startswith(signature):
            raise UnreadableFile(f"is {what}")
    counts = subwords = None
    if start == _FASTTEXT:
        model = _fasttext(file)
        counts, writes_v = model.expandos["count"], any("v" in key for key in model.index_to_key[:_JUDGED])
        if model.bucket:
            subwords = Subwords(model.vectors_ngrams, model.min_n, model.max_n, writes_v)
    else:
        model = _word2vec(file)
    keys = model.index_to_key[: len(model.key_to_index)]  # gensim pads the list if a key comes twice
    if 2 * sum(bool(_TAG.search(key)) for key in keys[:_JUDGED]) > len(keys[:_JUDGED]):
        keys = [_TAG.sub("", key) for key in keys]
    first: dict[str, int] = {}
    for row, key in enumerate(keys):
        first.setdefault(text.fold(key) or key, row)
    words, rows = list(first), list(first.values())
    # Lower-cased files say nothing about names, so only a capital counts as evidence.
    capitalised = np.array([1.0 if keys[row].istitle() else np.nan for row in rows])
    info = {"name": file.stem, "method": "imported", "merged_keys": len(keys) - len(rows)}
    vectors = model.vectors if len(rows) == len(model.vectors) else model.vectors[rows]
    counts = None if counts is None else counts[rows]
    return Contents(words, vectors, counts, capitalised, unit or _unit(words), info, subwords, {})


def _unit(words: list[str]) -> str:
    """In any vocabulary of forms, a large share of the commonest words are not headwords."""
    common = [word for word in words[:_JUDGED] if text.is_latin(word)]
    inflected = sum(word not in text.candidates(word) for word in common)
    return "form" if inflected > 0.15 * len(common) else "lemma"


def _word2vec(file: Path) -> Any:
    opening = list(islice(_rows(file), _JUDGED))
    if not opening:
        raise ValueError("it is empty")
    if not (len(opening[0]) == 2 and all(map(str.isdecimal, opening[0]))):  # GloVe writes no header
        if opening[1:] and all(_NUMBER.fullmatch(row[0]) for row in opening):
            raise UnreadableFile(
                "has numbers but no words, like the Embedding Projector's vectors.tsv, whose words are in "
                "metadata.tsv. Load a file written by save() or to_word2vec() instead"
            )
        return _text(_rows(file), None, len(opening[0]) - 1)
    count, dim = map(int, opening[0])
    if not (opening[1:] and 0 < 2 * count * dim <= file.stat().st_size):
        raise ValueError(f"it cannot hold the {count:,} vectors of {dim:,} numbers that it promises")
    if len(opening[1]) > dim and all(map(_NUMBER.fullmatch, opening[1][-dim:])):
        return _text(islice(_rows(file), 1, None), count, dim)
    with file.open("rb") as stream:
        return _by_gensim(stream, binary=True)


def _rows(file: Path) -> Iterator[list[str]]:
    """The cells of each line. word2vec cuts long words, in the middle of a letter if need be."""
    with file.open(encoding="utf-8-sig", errors="replace") as stream:
        for line in iter(lambda: stream.readline(_LONGEST_LINE), ""):
            if cells := list(filter(None, line.rstrip("\n").replace("\t", " ").split(" "))):
                yield cells


def _text(rows: Iterator[list[str]], promised: int | None, dim: int) -> Any:
    """Hand gensim a tidy copy: it takes no tabs or empty lines, and repeats a lone number to fill a row."""
    with tempfile.TemporaryFile() as copy:
        copy.write(b" " * 40 + b"\n")  # room for the header
        count = 0
        for count, cells in enumerate(rows, 1):
            if not dim or len(cells) != dim + 1:
                raise ValueError(f"vector {count:,}, {cells[0][:30]!r}, has {len(cells) - 1} numbers")
            copy.write(" ".join(cells).encode() + b"\n")
        if promised not in (None, count):
            raise ValueError(f"its first line promises {promised:,} words, but it has {count:,}")
        copy.seek(0)
        copy.write(f"{count} {dim}".encode())
        copy.flush()
        return _by_gensim(copy, binary=False)


def _by_gensim(stream: IO[bytes], binary: bool) -> Any:
    from gensim.models import KeyedVectors

    # Given a name, gensim would unpack or fetch whatever the name suggests.
    with open(stream.fileno(), "rb", buffering=0, closefd=False) as nameless:  # noqa: PTH123
        nameless.seek(0)
        return KeyedVectors.load_word2vec_format(nameless.fileno(), binary=binary, unicode_errors="replace")


def _fasttext(file: Path) -> Any:
    from gensim.models.fasttext import load_facebook_vectors

    # gensim looks for the end of each word for ever, so a file cut off among its words must not reach it.
    with file.open("rb") as stream:
        header = struct.unpack("<14id3i", stream.read(76))
    dim, buckets, entries = header[2], header[10], header[15]
    if min(dim, entries) < 1 or file.stat().st_size < 4 * dim * (entries + buckets) + 10 * entries:
        raise ValueError("it is shorter than its header says, as a broken download or a quantised .ftz is")
    return load_facebook_vectors(str(file.resolve()))
