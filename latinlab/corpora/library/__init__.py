"""Prepare the Latin Library from its archive, labelled by the catalogue."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from latinlab import downloads
from latinlab._support.progress import progress
from latinlab._support.storage import DATA
from latinlab.corpora.builder import build
from latinlab.corpora.document import Document, Labels
from latinlab.corpora.library.cleaning import DRAMA, cleaned, mended
from latinlab.corpora.library.laws import LAW_CODES, by_writer
from latinlab.corpora.library.prose import prose_places
from latinlab.corpora.library.verse import verse_places
from latinlab.corpora.pieces import BATCH, Piece, tokenised
from latinlab.corpora.store import Store
from latinlab.corpora.workers import each

CATALOGUE = DATA / "catalogue.csv"

_BOOK = re.compile(r"(?<= )\d+(?:\.\d+)?$")  # in the name of a work
_FRONTO = re.compile(r"\n *(\w.{2,60}?) *\[.{0,10}Hout\b")
_PARAGRAPH = 400  # characters: a page with so long a line has not been wrapped by its typist
_CITED_WITHOUT_BOOK = ("sen/seneca.ep",)

LibraryPage = tuple[str, Labels, bytes]  # with its name


def labels(table: Path) -> dict[str, Labels]:
    """The labels of each row of a table that is not left out, by its first cell."""
    with table.open(encoding="utf-8", newline="") as file:
        _, *rows = csv.reader(file)
    return {
        key: Labels(author, work, int(century), period, *rest[:1])
        for key, author, work, century, period, *rest in rows
        if not any(rest[1:])
    }


def prepare_library() -> Store:
    """Every catalogued text, cleaned, an author at a time."""
    batches = list(_batches(dict(downloads.archive_texts(downloads.fetch("latin-library")))))
    pieces = each(_piece, batches)
    return build(progress(pieces, total=len(batches), desc="Preparing the Latin Library", unit=" parts"))


def documents(name: str, label: Labels, page: str) -> list[Document]:
    """The text of a page or, for a law code, the texts of its several writers."""
    page = mended(name, page)
    body = cleaned(name, page, verse=label.genre == "verse")
    if name.startswith(LAW_CODES):
        return by_writer(label, page, body)
    if name == "fronto.txt":  # several collections, with the whole reference above each letter
        return [Document(label, body, [(head.start(), head[1]) for head in _FRONTO.finditer(page)])]
    book = (
        found[0] if (found := _BOOK.search(label.work)) and not name.startswith(_CITED_WITHOUT_BOOK) else ""
    )
    if label.genre == "verse":
        return [
            Document(label, body, verse_places(page, body, book, bool(DRAMA.match(name))), keeps_lines=True)
        ]
    has_paragraphs = max(map(len, body.split("\n"))) > _PARAGRAPH  # so a short line is a quoted verse
    return [Document(label, body, prose_places(page, book), keeps_lines=has_paragraphs)]


def _batches(pages: dict[str, bytes]) -> Iterator[list[LibraryPage]]:
    """An author's pages stay together, so that what the author repeats can be seen."""
    by_author: dict[str, list[LibraryPage]] = defaultdict(list)
    for name, label in labels(CATALOGUE).items():
        if name in pages:
            by_author[label.author].append((name, label, pages[name]))
    batch: list[LibraryPage] = []
    for works in by_author.values():
        batch += works
        if sum(len(page) for _, _, page in batch) >= BATCH:
            yield batch
            batch = []
    if batch:
        yield batch


def _piece(batch: list[LibraryPage]) -> Piece:
    found = [document for name, label, page in batch for document in documents(name, label, page.decode())]
    return tokenised(found, tidy=True)
