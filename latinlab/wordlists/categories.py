"""Categories of words for the games: the shipped set, two made by Latinists, and lists that users bring."""

import csv
import unicodedata
import zipfile
from collections.abc import Callable, Iterable, Iterator
from itertools import zip_longest
from pathlib import Path
from xml.etree import ElementTree

from latinlab._support.files import existing, existing_file, read_text
from latinlab._support.sheets import text_rows, workbook_rows
from latinlab._support.storage import DATA
from latinlab.downloads import fetch
from latinlab.errors import LatinlabError, choose, listed
from latinlab.wordlists.entries import FORM, Filed, latinity
from latinlab.wordlists.outlines import is_outline, read_outline
from latinlab.wordlists.tabular import read_tabular

TEST_SETS = DATA / "test-sets"
LIST_MEGABYTES = 5


class WordList(list[str]):
    """The words of a category, which remember the glosses that their list gave them."""

    glosses: dict[str, str]


def read_categories(path: str | Path | None = None, kind: str = "semantic") -> dict[str, WordList]:
    """Read categories as a dict of name to words; with no path, the shipped ones of this `kind`.

    `path` is a text file, a CSV file or a workbook, or one of the names "doederlein" and "dickinson", which
    are downloaded on first use. For a file that has one of those names, write "./dickinson".

    >>> read_categories()["metals"][:3]
    ['aurum', 'argentum', 'ferrum']
    >>> read_categories(kind="syntactic")["comparatives"].glosses["melior"]
    'better'
    """
    kind = choose("kind of category", kind, ["semantic", "syntactic", "all"])
    if path is None:
        return _grouped(_shipped(kind))
    if isinstance(path, str):
        if (name := path.strip().lower().replace("ö", "oe")) in NAMED:
            return _grouped(NAMED[name]())
        if path.isalpha() and existing(path) is None:
            raise LatinlabError(f"{path[:200]!r} is not a file, nor a set of categories: {listed(NAMED)}.")
    if not (categories := _grouped(_from_file(existing_file(path, LIST_MEGABYTES)))):
        raise LatinlabError(
            f"{path} holds no categories. Write a line such as ':metals' and then a line of words, "
            "or a table with each category's name above its words."
        )
    return categories


def _shipped(kind: str) -> Iterator[Filed]:
    with (TEST_SETS / "categories.csv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            if kind in (row["kind"], "all"):
                yield Filed(row["category"], row["word"], row["gloss"])


def _doederlein() -> Iterator[Filed]:
    """Each article that sets single words side by side is a group, named after the first two."""
    for article in ElementTree.parse(fetch("doederlein")).iter("ar"):
        words = list(
            dict.fromkeys(key.text for key in article.findall("k") if key.text and key.text.isalpha())
        )
        if len(words) > 1:
            yield from (Filed("/".join(words[:2]), word, "") for word in words)


NAMED: dict[str, Callable[[], Iterable[Filed]]] = {
    "doederlein": _doederlein,
    "dickinson": lambda: _from_file(fetch("dickinson")),
}


def _from_file(file: Path) -> list[Filed]:
    if file.suffix.lower() in (".xls", ".ods", ".numbers", ".doc", ".docx", ".odt", ".rtf", ".pdf"):
        raise LatinlabError(f"{file} is a {file.suffix} file. Save the lists as .xlsx, CSV or plain text.")
    if zipfile.is_zipfile(file) or file.suffix.lower() == ".xlsx":
        return _from_workbook(file)
    text = read_text(file, LIST_MEGABYTES)
    if is_outline(lines := text.splitlines()):
        return read_outline(lines, str(file))
    return read_tabular(text_rows(text, str(file)), str(file))


def _from_workbook(file: Path) -> list[Filed]:
    sheets = {name: rows for name, rows in workbook_rows(file).items() if rows}
    # Beside the lists, a sheet with no column of Latin is somebody's notes.
    lists = {name: rows for name, rows in sheets.items() if _has_latin(rows)} or sheets
    filed = []
    tops = {tuple(rows[0]) for rows in lists.values()}
    if len(lists) > 1 and len(tops) == 1 and len(tops.pop()) == 1:  # a title or a label, and no category
        lists = {name: [[], *rows[1:]] for name, rows in lists.items()}
    for name, rows in lists.items():
        place, topic = f"{file}, sheet {name!r}", name if len(lists) > 1 else ""
        if is_outline(lines := ["\t".join(row) for row in rows]):
            filed += read_outline(lines, place)
        else:
            filed += read_tabular(rows, place, topic)
    return filed


def _has_latin(rows: list[list[str]]) -> bool:
    return any(latinity(column[1:]) >= FORM for column in zip_longest(*rows, fillvalue=""))


def _grouped(words: Iterable[Filed]) -> dict[str, WordList]:
    """Names that differ only in case or closing punctuation are one category."""
    glosses: dict[str, dict[str, str]] = {}
    names: dict[str, str] = {}
    for filed in words:
        name, word, gloss = (unicodedata.normalize("NFKC", part) for part in filed)
        name = name.rstrip(" :") or name
        if word:
            name = names.setdefault(name.rstrip(".").casefold(), name.rstrip(".") or name)
            glosses.setdefault(name, {}).setdefault(word, gloss)
    categories = {name: WordList(words) for name, words in glosses.items()}
    for name, category in categories.items():
        category.glosses = glosses[name]
    return categories
