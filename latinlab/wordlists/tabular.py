"""Read lists that are laid out as a table: a row for each word, or a row or a column for each category."""

from collections import Counter
from collections.abc import Iterator

from latinlab._support.sheets import Rows
from latinlab.errors import listed
from latinlab.wordlists.columns import WORD_HEADER, Columns, filled
from latinlab.wordlists.entries import (
    FOREIGN,
    FORM,
    HEADWORD,
    MARGIN,
    Filed,
    at_line,
    is_english,
    is_filled,
    latinity,
    read_entry,
    read_words,
)
from latinlab.wordlists.outlines import read_outline


def read_tabular(rows: Rows, file: str, sheet: str = "") -> list[Filed]:
    """The words of a table. `sheet` is the category of words to which the table itself gives none."""
    lines = [", ".join(filter(is_filled, row)) for row in rows]
    if len({i for row in rows if row and not row[0].startswith("#") for i in filled(row)}) < 2:
        return read_outline(["" if WORD_HEADER.fullmatch(line) else line for line in lines], file, sheet)
    table = Columns(rows, file)
    if not table.used:
        return []
    glosses = table.glosses()
    if _is_under_headings(table):
        # In such a file a comma may be mere punctuation, unless a column of glosses runs all the way down.
        is_table = any(len(table.cells[i]) > len(table.body) / 2 for i in glosses)
        is_table &= not set(glosses) <= set(table.principal_parts())
        return read_outline(_as_lines(table, sheet) if is_table else lines, file, sheet)
    if table.has_a_list_in_each_row():
        return list(_row_per_category(table, glosses))
    if len(table.used) > 1 and (topic := table.topics()) is not None:
        return list(_row_per_word(table, topic))
    latin = [i for i in table.used if i not in glosses]
    if glosses or len(read_words(", ".join(table.top))) == 1:
        latin = [i for i in latin if i not in table.principal_parts()]
    if table.labelled or (len(latin) < 2 and len(table.used) > 1):
        return read_outline(_as_lines(table, sheet), file, sheet)
    return list(_column_per_category(table, latin, glosses))


def _is_under_headings(table: Columns) -> bool:
    """Whether the rows of one cell above the first full row are no titles, but the start of the lists."""
    if sum(latinity(row) == HEADWORD for _, row in table.titles) > 1:
        return True
    if not table.titles or latinity(table.top[:1]) < FORM:
        return False
    alone = [row[0] for _, row in table.body if filled(row) == [0]]
    return 2 * len(alone) > len(table.body) or any(latinity([cell]) == FOREIGN for cell in alone)


def _as_lines(table: Columns, sheet: str) -> list[str]:
    """The table as "word - gloss" lines, among the headings that stand on rows of their own."""
    word, gloss = table.word_and_gloss()
    has_header = table.labelled or latinity([table.top[word]]) < FORM
    has_headings = any(len(filled(row)) == 1 for _, row in table.body)
    lines = [""] * table.rows[-1][0]
    for number, row in table.titles + (table.body if has_header else table.rows):
        first, *others = filter(is_filled, row)
        if not others and (not row[word] or latinity([first]) < HEADWORD):
            is_title = number < table.line and not has_headings
            lines[number - 1] = "" if is_title and (sheet or has_header) else f"{first.rstrip(':')}:"
        elif number >= table.line or not others:
            entry = _filed("", row, word, gloss)
            lines[number - 1] = f"{entry.word} - {entry.gloss}" if entry.gloss and entry.word else entry.word
    return lines


def _row_per_word(table: Columns, topic: int) -> Iterator[Filed]:
    word, gloss = table.word_and_gloss(topic)
    # A header's cell in the column of topics is the only one that serves no other row.
    uses = Counter(row[topic] for _, row in table.rows)
    has_header = table.labelled or (uses[table.top[topic]] == 1 and table.body[0][1][topic])
    name = ""
    for number, row in table.body if has_header else table.rows:
        name = row[topic] or name  # merged cells name a category once
        if is_filled(row[word]):
            if not name:
                raise at_line(table.file, number, f"{row[word]!r} has no category. Write one beside it.")
            yield _filed(name, row, word, gloss)


def _row_per_category(table: Columns, glosses: list[int]) -> Iterator[Filed]:
    first, *others = table.used
    others += [i for i in filled(table.top) if i > others[-1] and latinity([table.top[i]]) >= FORM]
    others = [i for i in others if i not in glosses or not table.top[i]]
    has_header = latinity(table.top[i] for i in others) < FORM
    name = ""
    for number, row in table.body if has_header else table.rows:
        if not (name := row[first] or name):
            raise at_line(table.file, number, "these words have no category. Write one before them.")
        cells = [row[i] for i in others if is_filled(row[i])]
        words = read_words(cells[0]) if len(cells) == 1 else map(read_entry, cells)
        yield from (Filed(name, *word) for word in words)


def _column_per_category(table: Columns, columns: list[int], glosses: list[int]) -> Iterator[Filed]:
    if nameless := [i for i in columns if not is_filled(table.top[i])]:
        problem = f"column {nameless[0] + 1} has words but no name. Write its category above them."
        raise at_line(table.file, table.line, problem)
    header = [table.top[i] for i in columns if table.latin[i] >= FORM]
    cells = [cell for i in columns for cell in table.cells[i]]
    stands_out = all(name[0].isupper() for name in header) and not all(cell[0].isupper() for cell in cells)
    if latinity(header) == HEADWORD and not stands_out and not header[0].endswith(":"):
        problem = f"{listed(header, 'and', 4)} are Latin words like those below, so there are no categories."
        raise at_line(table.file, table.line, f"{problem} Add a row of names, or put a colon after these.")
    # A row that is no more Latin than the header, and less so than the words, heads a second table.
    most_latin = min(max(latinity(header), MARGIN), latinity(cells) - MARGIN)
    names, previous = table.top, table.body[0][0]
    for number, row in table.body:
        found = [row[i] for i in columns if is_filled(row[i])]
        after_gap, previous = number > previous + 1, number
        is_foreign = bool(found) and latinity(found) <= most_latin and number < table.body[-1][0]
        if is_foreign and (after_gap or (len(found) > 1 and all(map(is_english, found)))):
            names = row
            continue
        for i in columns:
            if is_filled(row[i]):
                if not names[i]:
                    raise at_line(table.file, number, f"{row[i]!r} has no category. Write one above it.")
                yield _filed(names[i], row, i, i + 1 if i + 1 in glosses else None)


def _filed(name: str, row: list[str], word: int, gloss: int | None) -> Filed:
    entry = read_entry(row[word])
    return Filed(name, entry.word, entry.gloss if gloss is None else row[gloss])
