"""Categories of words for the games: the shipped set, and lists that users bring."""

import re
import unicodedata
import zipfile
from pathlib import Path

from latinlab._support.files import existing_file, read_text
from latinlab._support.sheets import Rows, text_rows, workbook_rows
from latinlab._support.storage import DATA
from latinlab.errors import LatinlabError, choose
from latinlab.text import is_latin

TEST_SETS = DATA / "test-sets"
MEGABYTES = 5

# What R, pandas, Excel and people put in a cell that has no word. "Nil" is Latin, so it is not here.
_NO_WORD = {"na", "n/a", "#n/a", "n.a.", "nan", "<na>", "null", "none"}
_REMARKS = re.compile(r"(?:note|remark|comment)s?", re.IGNORECASE)


class WordList(list[str]):
    """The words of a category, which remember the glosses that their list gave them."""

    def __init__(self, glosses: dict[str, str]) -> None:
        super().__init__(glosses)
        self.glosses = glosses


def read_categories(path: str | Path | None = None, kind: str = "semantic") -> dict[str, list[str]]:
    """Read categories as a dict of name to words; with no path, the shipped ones of this `kind`.

    A file holds `:name` lines, each followed by words. Or it is a table (CSV or xlsx), with either a column
    for each category or the two columns `category` and `word`.

    >>> read_categories()["metals"][:3]
    ['aurum', 'argentum', 'ferrum']
    >>> read_categories(kind="syntactic")["comparatives"][:2]
    ['maior', 'melior']
    """
    kind = choose("kind of category", kind, ["semantic", "syntactic", "all"])
    if path is None:
        shipped: dict[str, dict[str, str]] = {}
        for row in text_rows((TEST_SETS / "categories.csv").read_text(encoding="utf-8"), "")[1:]:
            if kind in (row[0], "all"):
                shipped.setdefault(row[1], {})[row[2]] = row[3]
        return {name: WordList(words) for name, words in shipped.items()}
    entries = _entries(existing_file(path, MEGABYTES))
    categories: dict[str, dict[str, None]] = {}
    names: dict[str, str] = {}
    for name, word in entries:
        if _is_word(word):
            name = names.setdefault(name.casefold(), unicodedata.normalize("NFC", name))
            categories.setdefault(name, {})[unicodedata.normalize("NFC", word)] = None
    if not categories:
        raise LatinlabError(
            f"{path} holds no categories. Write a line such as ':metals' and then a line of words, "
            "or a table with each category's name above its words."
        )
    return {name: list(words) for name, words in categories.items()}


def sections(text: str, file: Path) -> list[tuple[str, int, list[str]]]:
    """For each line of words under a `:name` line: the name, the line's number and the words."""
    found, name = [], ""
    for number, line in enumerate(text.splitlines(), 1):
        line = line.strip().strip('",;').strip()
        if line.startswith(":"):
            if not (name := " ".join(line[1:].split())):
                raise LatinlabError(f"{file}, line {number}: write a name after the colon.")
        elif name and not line.startswith("#") and (words := re.findall(r'[^\s,;"]+', line)):
            found.append((name, number, words))
    return found


def _entries(file: Path) -> list[tuple[str, str]]:
    """Every (category, cell) of a user's file."""
    if file.suffix.lower() in (".xls", ".ods", ".numbers", ".doc", ".docx", ".odt", ".rtf", ".pdf"):
        raise LatinlabError(f"{file} is a {file.suffix} file. Save the lists as .xlsx, CSV or plain text.")
    if zipfile.is_zipfile(file) or file.suffix.lower() == ".xlsx":
        sheets = workbook_rows(file)
        # Beside a table, a sheet with one column of sentences is somebody's notes.
        tables = [rows for rows in sheets if any(len(row) > 1 for row in rows)]
        sheets = [rows for rows in sheets if not (tables and _is_prose(rows))]
        return [entry for rows in sheets for entry in _table(rows, str(file))]
    text = read_text(file, MEGABYTES)
    if re.search(r'^[^\S\n]*"?:', text.replace("\r", "\n"), re.MULTILINE):
        return [(name, word) for name, _, words in sections(text, file) for word in words]
    return _table(text_rows(text, str(file)), str(file))


def _table(rows: Rows, file: str) -> list[tuple[str, str]]:
    """Every (category, cell) of a table."""
    for top, row in enumerate(rows):
        names = [cell.casefold() for cell in row]
        if "category" in names and "word" in names:
            return _word_per_row(rows[top + 1 :], names.index("category"), names.index("word"), file)
    rows = [row for row in rows if not (row and row[0].startswith(("#", "sep=")) and row[0] != "#N/A")]
    filled = [{column for column, cell in enumerate(row) if _is_word(cell)} for row in rows]
    width = max(map(len, filled), default=0)
    if not width:
        return []
    top = _header(rows, filled, width)
    header, body = rows[top], [row for row in rows[top + 1 :] if row != rows[top]]
    if nameless := set().union(*filled[top:]) - filled[top]:
        raise LatinlabError(
            f"{file}: column {min(nameless) + 1} has words but no name. Write its category above them."
        )
    if width == 1 and _is_prose(body):
        raise LatinlabError(
            f"{file} has several words on a line but no categories. Put a line such as ':metals' above "
            "each list, or separate the columns with commas."
        )
    columns = [(header[i], [row[i] for row in body if i < len(row)]) for i in sorted(filled[top])]
    return [(name, cell) for name, cells in columns if not _are_remarks(name, cells) for cell in cells]


def _are_remarks(name: str, cells: list[str]) -> bool:
    """Whether a column is somebody's notes, and not a list of Latin words that happens to be called so."""
    if not _REMARKS.fullmatch(name):
        return False
    words = list(filter(_is_word, cells))
    return 2 * sum(" " not in word and is_latin(word) for word in words) <= len(words)


def _header(rows: Rows, filled: list[set[int]], width: int) -> int:
    """Which row names the columns: titles are narrower than the table, so the first as wide as any."""
    wide = [i for i, columns in enumerate(filled) if len(columns) == width]
    # A title such as "Class: | Latin II" is as wide as a table of two columns, but labels its second cell.
    top = next(
        (i for i in wide if not (width == 2 and rows[i][0].endswith(":") != rows[i][-1].endswith(":"))),
        wide[0],
    )
    if top and len(filled[top - 1]) > 1 and not rows[top - 1][0].endswith(":"):
        return top - 1  # not a title, but a header with a gap
    return top


def _word_per_row(rows: Rows, category: int, word: int, file: str) -> list[tuple[str, str]]:
    entries, name = [], ""
    for row in rows:
        cells = dict(enumerate(row))
        name = cells.get(category) or name  # merged cells name a category once
        if cells.get(word) and not name:
            raise LatinlabError(f"{file}: {cells[word]!r} has no category. Write one beside it.")
        entries.append((name, cells.get(word, "")))
    return entries


def _is_word(cell: str) -> bool:
    return cell.casefold() not in _NO_WORD and any(map(str.isalpha, cell))


def _is_prose(rows: Rows) -> bool:
    return all(len(row) <= 1 for row in rows) and any(" " in cell for row in rows for cell in row)
