"""Read vectors that other programs wrote (word2vec, GloVe, fastText), and fold their keys."""

import codecs
import mmap
import struct
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from latinlab import text
from latinlab.embedding.vectors import Embedding
from latinlab.errors import LatinlabError
from latinlab.subwords import Subwords

_FASTTEXT = struct.pack("<i", 793712314)
_REFUSED = {
    b"\x80": "a pickle, such as gensim's own save() writes. Opening one can run code, so latinlab does not: "
    "export it with gensim's save_word2vec_format()",
    b"\x1f\x8b": "compressed with gzip. Unpack it first",
    b"%PDF": "a PDF, not vectors",
    codecs.BOM_UTF16_LE: "saved as UTF-16, while vector files are UTF-8. Save it as UTF-8",
}
_DAMAGE = (
    ValueError,
    EOFError,
    MemoryError,
    AssertionError,
    NotImplementedError,
    OSError,
    ImportError,
    struct.error,
)
_LONGEST_LINE = 1 << 20


def read(file: Path, unit: str | None) -> Embedding:
    """Where several keys fold into one (Roma, roma), the first is kept: files list the commonest first."""
    with file.open("rb") as stream:
        start = stream.read(_LONGEST_LINE)
    for signature, what in _REFUSED.items():
        if start.startswith(signature):
            raise LatinlabError(f"{file} is {what}.")
    counts = subwords = None
    try:
        if start.startswith(_FASTTEXT):
            keys, vectors, counts, subwords = _fasttext(file)
        else:
            keys, vectors = _word2vec(file, start)
        first: dict[str, int] = {}
        for row, key in enumerate(keys):
            first.setdefault(text.fold(key) or key, row)
        words, rows = list(first), list(first.values())
        # Lower-cased files say nothing about names, so only a capital counts as evidence.
        capitalised = np.array([1.0 if keys[row].istitle() else np.nan for row in rows])
        info = {"name": file.stem, "method": "imported", "merged_keys": len(keys) - len(rows)}
        vectors = vectors if len(rows) == len(keys) else vectors[rows]
        counts = None if counts is None else counts[rows]
        return Embedding(words, vectors, counts, capitalised, unit or _unit(words), info, subwords)
    except _DAMAGE as error:
        raise LatinlabError(
            f"{file} is damaged, or is not a word2vec, fastText or latinlab file ({str(error)[:150]})."
        ) from error


def _unit(words: list[str]) -> str:
    """In any vocabulary of forms, a large share of the commonest words are not headwords."""
    common = [word for word in words[:300] if text.is_latin(word)]
    inflected = sum(word not in text.candidates(word) for word in common)
    return "form" if inflected > 0.15 * len(common) else "lemma"


def _word2vec(file: Path, start: bytes) -> tuple[list[str], np.ndarray]:
    start = start if b"\n" in start else start.replace(b"\r", b"\n")  # as old Macs end their lines
    first, _, rest = start.removeprefix(codecs.BOM_UTF8).lstrip().partition(b"\n")
    sizes = first.split()
    if not (len(sizes) == 2 and all(size.isdigit() for size in sizes)):
        return _text(file, None)  # GloVe writes no header
    count, dim = map(int, sizes)
    if not 0 < 2 * count * dim <= file.stat().st_size:
        raise ValueError(
            f"it cannot hold the {count:,} vectors of {dim:,} numbers that its first line promises"
        )
    numbers = rest.lstrip().partition(b"\n")[0].split()[1:]
    if len(numbers) >= dim and not b"".join(numbers[-dim:]).lower().translate(None, b"0123456789+-.enaif"):
        return _text(file, (count, dim))
    return _binary(file, count, dim)


def _binary(file: Path, count: int, dim: int) -> tuple[list[str], np.ndarray]:
    """Each key, a space and its numbers. gensim's reader would unpack the file by its name, and is slower."""
    keys, vectors = list[str](), np.empty((count, dim), "<f4")
    with file.open("rb") as stream, mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ) as content:
        place = content.find(b"\n") + 1
        for row in vectors.view(np.uint8):
            space = content.find(b" ", place, place + _LONGEST_LINE)
            if not 0 < space < len(content) - len(row):
                raise ValueError(f"it ends after {len(keys):,} of its {count:,} words")
            keys.append(content[place:space].strip().decode(errors="replace"))  # word2vec cuts long words
            place = space + 1 + len(row)
            row.data[:] = content[space + 1 : place]
    return keys, vectors


def _text(file: Path, shape: tuple[int, int] | None) -> tuple[list[str], np.ndarray]:
    keys: list[str] = []

    def numbers() -> Iterator[str]:
        with file.open(encoding="utf-8-sig") as stream:
            pieces = iter(lambda: stream.readline(_LONGEST_LINE), "")
            lines = (line.strip(" \t\n").replace("\t", " ") for line in pieces if not line.isspace())
            if shape:
                next(lines)
            for line in lines:
                key, _, values = line.partition(" ")
                if not values:
                    raise ValueError(f"{key[:30]!r} has no numbers after it")
                keys.append(key)
                yield values
        if not keys:
            raise ValueError("it is empty")

    vectors = np.loadtxt(numbers(), np.float32, comments=None, ndmin=2)
    if shape not in (None, vectors.shape):
        raise ValueError(f"its first line promises {shape} words and numbers, but it has {vectors.shape}")
    return keys, vectors


def _fasttext(file: Path) -> tuple[list[str], np.ndarray, np.ndarray, Subwords | None]:
    from gensim.models.fasttext import load_facebook_vectors

    _check_fasttext(file)
    model = load_facebook_vectors(str(file.resolve()))
    keys = model.index_to_key
    writes_v = any("v" in key for key in keys[:1000])
    subwords = Subwords(model.vectors_ngrams, model.min_n, model.max_n, writes_v) if model.bucket else None
    return keys, model.vectors, model.expandos["count"], subwords


def _check_fasttext(file: Path) -> None:
    """gensim looks for the end of each word for ever, so a file cut off among its words must not reach it."""
    with file.open("rb") as stream:
        header = struct.unpack("<14id3i", stream.read(76))
    dim, buckets, entries = header[2], header[10], header[15]
    if min(dim, entries) < 1 or file.stat().st_size < 4 * dim * (entries + buckets) + 10 * entries:
        raise ValueError("it is shorter than its header says, as a broken download or a quantised .ftz is")
