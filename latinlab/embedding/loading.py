"""Find a file of vectors by its shipped name or its path, and hand it to the reader of its format."""

from pathlib import Path

from latinlab._support.files import existing, existing_file
from latinlab._support.storage import DATA
from latinlab.embedding import native
from latinlab.embedding.vectors import Embedding
from latinlab.embedding.vocabulary import UNITS
from latinlab.errors import LatinlabError, choose, listed

FOLDER = DATA / "vectors"


def shipped() -> list[str]:
    """The names of the vectors that come with latinlab."""
    return sorted(path.stem for path in FOLDER.glob("*.npz"))


def load_embedding(source: str | Path = "best", unit: str | None = None) -> Embedding:
    """Load shipped vectors by name, or a file: latinlab's own, word2vec text or binary, or fastText .bin.

    Other programs' files do not say whether they hold lemmas or forms. That is read off their commonest
    words, unless `unit` says.
    """
    unit = None if unit is None else choose("unit", unit, UNITS)
    if isinstance(source, str) and not ((found := existing(source)) and found.is_file()):
        if (name := source.strip().lower()) in shipped():
            source = FOLDER / f"{name}.npz"
        elif found is None:
            raise LatinlabError(f"{source[:200]!r} is not a file, nor shipped vectors: {listed(shipped())}.")
    file = existing_file(source, native.MOST_MEGABYTES)
    try:
        with file.open("rb") as stream:
            start = stream.read(4)
    except OSError as error:
        raise LatinlabError(f"Could not read {file}: {error.strerror}.") from error
    if start != b"PK\x03\x04":
        from latinlab.embedding import published

        return published.read(file, unit)
    embedding = native.read(file)
    if unit not in (None, embedding.unit):
        raise LatinlabError(f"{file.name} records that it holds {embedding.unit}s; leave out `unit`.")
    return embedding
