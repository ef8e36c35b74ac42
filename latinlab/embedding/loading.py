"""Find a file of vectors by its shipped name or its path, and hand it to the reader of its format."""

import struct
import zipfile
import zlib
from pathlib import Path

from latinlab._support.files import existing, existing_file
from latinlab._support.storage import DATA
from latinlab.embedding import native, published
from latinlab.embedding.contents import UnreadableFile
from latinlab.embedding.vectors import Embedding
from latinlab.embedding.vocabulary import UNITS
from latinlab.errors import LatinlabError, choose, listed

FOLDER = DATA / "vectors"
# What NumPy, zipfile and gensim raise when a file is not what it seems.
_DAMAGE = (
    ValueError, LookupError, TypeError, EOFError, OSError, MemoryError, RuntimeError, AssertionError,
    ImportError, struct.error, zipfile.BadZipFile, zlib.error,
)  # fmt: skip


def shipped() -> list[str]:
    """The names of the vectors that come with latinlab."""
    return sorted(path.stem for path in FOLDER.glob("*.npz"))


def load_embedding(source: str | Path = "best", unit: str | None = None) -> Embedding:
    """Load shipped vectors by name, or a file: latinlab's own, word2vec text or binary, or fastText .bin.

    A shipped name always means the shipped vectors; for a file of that name write "./best". Other programs'
    files do not say whether they hold lemmas or forms. That is read off their commonest words, unless `unit`
    says.
    """
    unit = None if unit is None else choose("unit", unit, UNITS)
    if isinstance(source, str):
        if (name := source.strip().lower()) in shipped():
            source = FOLDER / f"{name}.npz"
        elif existing(source) is None:
            raise LatinlabError(f"{source[:200]!r} is not a file, nor shipped vectors: {listed(shipped())}.")
    file = existing_file(source, native.VECTOR_MEGABYTES)
    try:
        contents = native.read(file) if native.is_zip(file) else published.read(file, unit)
        contents.vectors.setflags(write=False)  # so that Embedding need not copy them
        emb = Embedding(*contents)
    except UnreadableFile as error:
        raise LatinlabError(f"{file} {error}.") from None
    except PermissionError as error:
        raise LatinlabError(f"Could not read {file}: {error.strerror}.") from error
    except _DAMAGE as error:
        raise LatinlabError(
            f"{file} is damaged, or is not a word2vec, fastText or latinlab file ({str(error)[:150]})."
        ) from error
    if unit not in (None, emb.unit):
        raise LatinlabError(f"{file.name} records that it holds {emb.unit}s; leave out `unit`.")
    return emb
