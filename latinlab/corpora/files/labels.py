"""Read the table that gives a user's texts their authors and dates."""

import re
import unicodedata
from pathlib import Path, PurePosixPath
from typing import Any

from latinlab._support.files import existing_file, read_text
from latinlab._support.sheets import text_rows, workbook_rows
from latinlab.corpora.document import Labels
from latinlab.errors import LatinlabError, listed

NAMES = ("texts.csv", "texts.tsv", "texts.xlsx")
LABEL_MEGABYTES = 5
LAST_CENTURY = 21

_COLUMNS = {name: name for name in ("file", "year", *Labels._fields)}
_COLUMNS |= {"filename": "file", "title": "work", "date": "year"}
_DATE = re.compile(
    r"(?:(?:ca?|circa|about|saec|s)\b\.? ?)?(?:a\.? ?d\.? ?|(-))?(\d{1,4})(?:\.0)?(st|nd|rd|th)?"
    r"(?: ?[-–/] ?\d{1,4}(?:st|nd|rd|th)?)?\??( c\b\.?| cent\w*\.?)?"
    r"(?: ?(?:(b\.? ?c\.?(?:e\.?)?)|a\.? ?d\.?|c\.?e\.?))?"
)


class LabelTable:
    """The table in a folder, if it has one: a column of files, and any of the labels or a year."""

    def __init__(self, folder: Path) -> None:
        self.file = next((file for name in NAMES for file in folder.glob(_any_case(name))), None)
        self._rows = _rows(self.file) if self.file else {}
        self._used: set[str] = set()

    def applied(self, labels: Labels, name: str) -> Labels:
        """A text's labels, with those of the rows for its folders and for its file, in that order."""
        path = PurePosixPath(name)
        for key in map(_key, [*reversed(path.parents), path.stem, path.with_suffix(""), path.name, path]):
            if key in self._rows:
                self._used.add(key)
                labels = labels._replace(**self._rows[key])
        return labels

    def notes(self) -> list[str]:
        """What is to be said of rows that have matched no text."""
        unused = [key for key in self._rows if key not in self._used]
        return [f"In {self.file}, no text was read for {listed(unused, 'and', most=5)}."] if unused else []


def _any_case(name: str) -> str:
    return "".join(f"[{letter}{letter.upper()}]" for letter in name)


def _key(name: object) -> str:
    """A file's name, however its system or the user spells it."""
    return (
        unicodedata.normalize("NFC", str(name)).casefold().replace("\\", "/").removeprefix("./").rstrip("/")
    )


def _rows(file: Path) -> dict[str, dict[str, Any]]:
    if file.suffix.lower() == ".xlsx":
        rows = [
            row for sheet in workbook_rows(existing_file(file, LABEL_MEGABYTES)).values() for row in sheet
        ]
    else:
        rows = text_rows(read_text(file, LABEL_MEGABYTES).lstrip("\ufeff"), str(file))
    found: dict[str, dict[str, Any]] = {}
    header: list[str | None] = []
    for number, row in enumerate(rows, start=1):
        columns = [_COLUMNS.get(re.sub("[^a-z]", "", cell.lower())) for cell in row]
        if "file" in columns and len(set(columns) - {None}) > 1:
            header = columns
            continue
        cells: dict[str, Any] = {
            column: cell for column, cell in zip(header, row, strict=False) if column and cell
        }
        if "file" in cells:
            key, year, where = _key(cells.pop("file")), cells.pop("year", ""), f"{file}, row {number}"
            if "century" in cells or year:
                cells["century"] = _century(cells.get("century", year), "century" in cells, where)
            if found.setdefault(key, cells) != cells:
                raise LatinlabError(
                    f"{where}, labels {key} again, and differently. Keep one row for each file."
                )
    if not header:
        raise LatinlabError(
            f"{file} needs a row of headings: file, and any of author, work, century, year, period and genre."
        )
    return found


def _century(date: str, is_century: bool, where: str) -> int:
    """The century of a date. Of a range, the first is taken.

    >>> [_century(year, False, "") for year in ("44 BC", "c. 400", "AD 401", "12th century")]
    [-1, 4, 5, 12]
    """
    if match := _DATE.fullmatch(date.lower().replace("−", "-")):
        minus, number, ordinal, named, before_christ = match.groups()
        century = int(number) if is_century or ordinal or named else (int(number) + 99) // 100
        if 0 < century <= LAST_CENTURY:
            return -century if minus or before_christ else century
    wanted = (
        "century, such as 12 or 1 BC. Give years in a column named year"
        if is_century
        else "year, such as 44 BC"
    )
    raise LatinlabError(f"{where}: {date[:40]!r} is not a {wanted}. Leave the cell empty if it is unknown.")
