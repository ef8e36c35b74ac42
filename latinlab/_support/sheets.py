"""Read a CSV file or an Excel workbook as rows of text, however it was saved."""

import csv
import io
import zipfile
from collections.abc import Iterable
from pathlib import Path

from latinlab._support.files import MEGABYTE
from latinlab.errors import LatinlabError

Rows = list[list[str]]

MOST_ROWS, MOST_COLUMNS = 20_000, 1_000
_SHEET_ROWS = 2**20  # Excel can save this many empty ones
_UNPACKED_MEGABYTES = 50


def text_rows(text: str, name: str) -> Rows:
    """The cells of CSV text, split at whichever separator divides the most lines."""
    try:
        readings = [
            list(csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True))
            for separator in "\t;|,"
        ]
    except csv.Error as error:
        raise LatinlabError(
            f"{name} is not a table ({error}). Look for a quotation mark left open."
        ) from error
    rows = max(readings, key=lambda rows: sum(len(row) > 1 for row in rows))
    if text.count('"') % 2 and any("\n" in cell for row in rows for cell in row):
        raise LatinlabError(f"{name} has a quotation mark left open, which joins rows together. Remove it.")
    return _tidy(rows, name)


def workbook_rows(file: Path) -> dict[str, Rows]:
    """The cells of each visible sheet of an .xlsx file, by the sheet's name."""
    import openpyxl

    try:
        with zipfile.ZipFile(file) as archive:
            if sum(member.file_size for member in archive.infolist()) > _UNPACKED_MEGABYTES * MEGABYTE:
                raise ValueError(f"it unpacks to over the limit of {_UNPACKED_MEGABYTES} MB")
        book = openpyxl.load_workbook(io.BytesIO(file.read_bytes()), read_only=True, data_only=True)
        sheets = {}
        for sheet in book.worksheets:
            if sheet.sheet_state == "visible":
                sheet.reset_dimensions()  # the recorded size can be wrong, or take in a million blank cells
                sheets[sheet.title] = _tidy(sheet.values, str(file))
    except LatinlabError:
        raise
    except (zipfile.BadZipFile, KeyError, OSError, ValueError, SyntaxError) as error:
        raise LatinlabError(
            f"{file} could not be read as an Excel workbook ({error}). Save the table as .xlsx or CSV."
        ) from error
    return sheets


def _tidy(rows: Iterable[Iterable[object]], name: str) -> Rows:
    """The rows as text without stray spaces, up to the last that has any, each up to its last filled cell."""
    tidy: Rows = []
    for number, row in enumerate(rows):
        cells = {i: text for i, cell in enumerate(row) if cell and (text := " ".join(str(cell).split()))}
        if number >= (MOST_ROWS if cells else _SHEET_ROWS) or max(cells, default=0) >= MOST_COLUMNS:
            raise LatinlabError(
                f"{name} is over the limit of {MOST_ROWS:,} rows and {MOST_COLUMNS:,} columns."
            )
        if cells:
            tidy += [[] for _ in range(len(tidy), number)]
            tidy.append([cells.get(i, "") for i in range(max(cells) + 1)])
    return tidy
