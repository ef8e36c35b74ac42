"""Fetch the large sources once, pinned and verified, into the cache."""

import hashlib
import os
import shutil
import tarfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from latinlab._support.files import MEGABYTE
from latinlab._support.progress import progress
from latinlab._support.storage import cached
from latinlab.errors import LatinlabError, choose

# The Library is 2,141 files and 97 MB unpacked; anything far larger is not the Library.
MOST_BYTES = 300 * MEGABYTE
MOST_MEMBERS = 10_000
_SILENCE = 30  # seconds without a byte, after which a connection counts as lost


def archive_texts(archive: Path) -> Iterator[tuple[str, bytes]]:
    """The name, without the top folder, and contents of each .txt file in a .tar.gz. Nothing is extracted."""
    unpacked = 0
    with tarfile.open(archive, "r:gz") as tar:
        for count, member in enumerate(tar, start=1):
            unpacked += member.size
            if unpacked > MOST_BYTES or count > MOST_MEMBERS:
                raise tarfile.TarError("the archive is too large")
            if member.isfile() and member.name.endswith(".txt") and (file := tar.extractfile(member)):
                yield member.name.removeprefix("./").partition("/")[2], file.read()


def texts_digest(archive: Path) -> str:
    """A SHA-256 of an archive's texts and their names, since GitHub does not promise the same bytes twice."""
    lines = sorted(
        f"{hashlib.sha256(content).hexdigest()} {name}\n" for name, content in archive_texts(archive)
    )
    return hashlib.sha256("".join(lines).encode(errors="replace")).hexdigest()


def file_digest(file: Path) -> str:
    """The SHA-256 of a file."""
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


@dataclass(frozen=True)
class Source:
    """A public file: where it is, its name in a mirror, and how to know it."""

    url: str
    file: str
    sha256: str
    megabytes: float
    credit: str
    digest: Callable[[Path], str] = file_digest


_LIBRARY = "76229acaf02efd1964ac32009408a90b6f279758"


def _on_github(path: str, sha256: str, megabytes: float, credit: str) -> Source:
    """A single file, given as owner/repository/commit/path."""
    url = f"https://raw.githubusercontent.com/{path}"
    return Source(url, path.rpartition("/")[2], sha256, megabytes, credit)


def _entities(part: str, sha256: str, megabytes: float) -> Source:
    folder = "NER-AncientLanguages/Ner-Latin-RANLP/962d21cfe5b6adacc09d3a0c94d1ac87fc7569b0/code/data"
    credit = "The Herodotos Project (Erdmann et al. 2016; AGPL-3.0), split by Beersmans et al. (2023)"
    return _on_github(f"{folder}/Latin_NER_{part}.csv", sha256, megabytes, credit)


SOURCES = {
    "latin-library": Source(
        f"https://github.com/cltk/lat_text_latin_library/archive/{_LIBRARY}.tar.gz",
        f"lat_text_latin_library-{_LIBRARY}.tar.gz",
        "05c6960e5c26ceebe34643e2ea2e98846b42e011b868e485713a2a8da3904fe6",
        35.54,
        "The Latin Library, collected by the Classical Language Toolkit (Public Domain Mark 1.0)",
        texts_digest,
    ),
    "synonyms": _on_github(
        "CIRCSE/Lemma-Embeddings-for-Latin/6805a0b698b18d60c8f1df93ca100e3aeda74861"
        "/syn-selection-benchmark-Latin.tsv",
        "2b7f9efbe9d69586d2f88d10adb8286599d8101f07389350dd57f2ef6367b19d",
        0.11,
        "LiLa's synonym selection test: Sprugnoli, Passarotti and Moretti (2019; CC BY-NC-SA 4.0)",
    ),
    "doederlein": _on_github(
        "nikita-moor/latin-dictionary/23e9f8e26e7de55ecd251f03c61d7a320255b2af/Doederlein1874/dict.xdxf",
        "eb1fa3f17b92fe9f7b76bcb58b176ba431e1e8fa6572b5d3db90ca1a73412f2d",
        0.80,
        "Döderlein's Hand-Book of Latin Synonymes (1875 printing; Public Domain Mark)",
    ),
    "dickinson": _on_github(
        "Hedera-Lang-Learn/hedera/29457b03126a716ed4da19e6b341f805ee2b8da0/import-data/dcc_latin_old.csv",
        "e3cf02ceeca64d206104cb19ed6a7d849dc83eaae860d824788e133c7e8da4ee",
        0.09,
        "The Dickinson core vocabulary, by Christopher Francese and colleagues (CC BY-SA)",
    ),
    "senses": _on_github(
        "dbamman/latin-bert/bce109234e387e4563b0f8f7296593e53350231d/case_studies/wsd/data/latin.sense.data",
        "4451e4e3536e2d7471260a990039749ba506a36263f1dc277a786e13a50b4709",
        0.53,
        "Senses of Lewis & Short, extracted by Bamman and Burns (2020; MIT, from a CC BY-SA source)",
    ),
    "echoes": _on_github(
        "QuantitativeCriticismLab/NAACL-HLT-2021-Latin-Intertextuality/fb2235e086cf08d49df51791a5cef6b8b6cbcbf0"
        "/latin-embeddings-search/data/datasets/vf_intertext_dataset_1_0.csv",
        "ab0e0e191e9f5ef9de42dd6b733ff5dd4706993333f5c98f5e16646ee26aa71e",
        0.11,
        "Parallels to Valerius Flaccus, gathered from three commentaries by Burns et al. (2021)",
    ),
    "ner-train": _entities("train", "ed36870b8959dd011ec8aa6a837df26214748235685479f220ced19d89bf362b", 3.32),
    "ner-dev": _entities("eval", "761334ead896837642ad652e8d61f0c7610971896daeee6d7fc0ae3221e7069f", 0.55),
    "ner-test": _entities("test", "e1318f069ece9b2da2631d8e8399fbb07ad0a25f65f8514569584ea9c75ecc33", 1.11),
}


def fetch(name: str) -> Path:
    """The verified file of a source, fetched on first use: from LATINLAB_MIRROR if that is set."""
    name = choose("source", name, SOURCES)
    source = SOURCES[name]
    mirror = os.environ.get("LATINLAB_MIRROR", "").strip().rstrip("/")
    origin = f"{mirror}/{source.file}" if mirror else source.url
    fresh = False  # a file that this call fetched has just been verified, which takes the Library a second

    def verified(folder: Path) -> Path:
        try:
            if fresh or source.digest(folder / source.file) == source.sha256:
                return folder / source.file
        except (tarfile.TarError, zlib.error, EOFError, OSError):
            pass
        remedy = "Replace the mirror's copy, or unset LATINLAB_MIRROR." if mirror else "Try again later."
        raise LatinlabError(f"{_shown(origin)} is not the file expected: its digest is wrong. {remedy}")

    def build(folder: Path) -> None:
        nonlocal fresh
        if origin.lower().startswith(("http://", "https://")):
            _download(origin, source, folder / source.file)
        elif (copy := Path(origin).expanduser()).is_file():
            shutil.copyfile(copy, folder / source.file)
        else:
            raise LatinlabError(
                f"There is no {copy}. Put the file there, or unset LATINLAB_MIRROR to download it."
            )
        verified(folder)
        fresh = True

    return cached(f"download-{name}", source.sha256[:16], build, verified)


def _shown(origin: str) -> str:
    """An address without its user name and password, which would be saved in a notebook's output."""
    scheme, separator, rest = origin.partition("://")
    return f"{scheme}://{rest.rpartition('@')[2]}" if separator else origin


def _download(url: str, source: Source, path: Path) -> None:
    import requests

    expected = int(source.megabytes * MEGABYTE)  # GitHub sends no length with an archive
    try:
        with (
            progress(total=expected, desc="Downloading", unit="B", unit_scale=True) as bar,
            requests.get(url, stream=True, timeout=_SILENCE) as answer,
            path.open("wb") as file,
        ):
            answer.raise_for_status()
            for chunk in answer.iter_content(1 << 16):
                bar.update(file.write(chunk))
                if file.tell() > MOST_BYTES:
                    raise requests.RequestException
    except requests.RequestException as error:
        status = getattr(error.response, "status_code", None)
        cause = f"the server answered {status}" if status else "the connection failed or was cut off"
        raise LatinlabError(
            f"Could not download {_shown(url)}: {cause}. "
            f"Check the network and try again, or set LATINLAB_MIRROR to a folder that holds {source.file}."
        ) from None
