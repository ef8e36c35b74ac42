"""Read lists that are laid out as a table, telling its columns apart by what they hold."""

import re
from collections import Counter
from collections.abc import Iterator
from statistics import median

from latinlab._support.sheets import Rows
from latinlab.errors import listed
from latinlab.wordlists.entries import (
    FOREIGN,
    FORM,
    HEADWORD,
    Filed,
    at_line,
    is_english,
    is_filled,
    latinity,
    read_entry,
    read_words,
)
from latinlab.wordlists.outlines import read_outline

# What a column holds decides what it is. These headers only settle what the contents leave open.
_WORD_HEADER = re.compile(
    r"(?:lat[iíeý]\w{1,8}|łacina|(?:head)?word|lemma|entry|term|wort|vokabel|woord|mot|parola|palabra"
    r"|vocabulum)(?: (?:words?|term|entry|form|wort|latine?|latina))?",
    re.IGNORECASE,
)
_TOPIC_HEADER = re.compile(r"[ck]at[eé]gor|topic|th?[eè]m[ae]|gr[ou]+p|field|feld|champ|campo", re.IGNORECASE)
_GLOSS_HEADER = re.compile(
    r"english|englisch|deutsch|german|fran[cç]ais|french|italiano?|español|spanish|nederlands|gloss(?:es)?"
    r"|meanings?|definitions?|translations?|bedeutung|übersetzung|traduction|traduzione|traducción|significato",
    re.IGNORECASE,
)
_REMARKS_HEADER = re.compile(r"(?:note|remark|comment)s?", re.IGNORECASE)
_GRAMMAR = re.compile(
    r"(?:[mfnc]|nouns?|nom(?:en|e)?|(?:subst|sost|sust|verb|adj|agg|adv|avv|pr[eäé]p|[ck]onj|cong|pron|masc"
    r"|mask|fem|neut|decl)\w*|\d\w*)\b",
    re.IGNORECASE,
)
_MARGIN = FORM / 2  # how much less Latin than the words their names or glosses must look
_FEWEST_GLOSSES = 3  # fewer foreign cells may be words that the dictionary lacks

Row = tuple[int, list[str]]  # with its line number


def read_grid(rows: Rows, file: str, sheet: str = "") -> list[Filed]:
    """The words of a table. `sheet` is the category of words that the table itself gives none."""
    width = max(map(len, rows), default=0)
    padded = [
        (number, row + [""] * (width - len(row)))
        for number, row in enumerate(rows, 1)
        if any(map(is_filled, row)) and not re.match(r"#(?!N/A)(?!$)|sep=", row[0])
    ]
    if all(len(_filled(row)) < 2 for _, row in padded) and len(_columns(padded)) < 2:
        lines = [next(filter(is_filled, row), "") for row in rows]
        return read_outline(["" if _WORD_HEADER.fullmatch(line) else line for line in lines], file, sheet)
    return list(_Grid(padded, file, sheet).words())


class _Grid:
    """A table's titles, its first full row, which may or may not be a header, and the rows below."""

    def __init__(self, rows: list[Row], file: str, sheet: str) -> None:
        self.file, self.sheet = file, sheet
        start = _start(rows)
        self.titles, (self.line, self.top) = rows[:start], rows[start]
        self.body = [(number, row) for number, row in rows[start + 1 :] if row != self.top]
        self.rows = [rows[start], *self.body]
        self.columns = [i for i in _columns(self.rows) if not self._is_remarks(i)]
        self.latin = {i: latinity(self.cells(i)) for i in self.columns}
        self.labelled = [i for i in self.columns if _WORD_HEADER.fullmatch(self.top[i])]

    def cells(self, column: int) -> list[str]:
        return [row[column] for _, row in self.body if is_filled(row[column])]

    def words(self) -> Iterator[Filed]:
        if not self.body or not self.columns:
            return iter(())
        if (topic := self._topic_column()) is not None:
            return self._by_topic(topic)
        if self._names_are_in_first_column():
            return self._by_row()
        glosses = self._gloss_columns()
        words = [i for i in self.columns if i not in glosses]
        if self.labelled or (glosses and (len(words) == 1 or self._all_headwords(words))):
            return self._under_headings()
        if self._has_heading_rows():
            return iter(read_outline(self._as_lines(), self.file, self.sheet))
        return self._by_column(words, glosses)

    # A row for each word, with a column of topics.

    def _topic_column(self) -> int | None:
        named = [i for i, cell in enumerate(self.top) if _TOPIC_HEADER.search(cell) and " " not in cell[16:]]
        exact = [i for i in named if self.top[i].casefold() == "category"]
        if exact and self.labelled:
            return exact[0]
        found = [i for i in self.columns if self._repeats(i) and not _GLOSS_HEADER.fullmatch(self.top[i])]
        found = [
            i for i in found if any(self.latin[j] >= FORM or j in self.labelled for j in self.latin if j != i)
        ]
        if not found and self.labelled:
            found = [i for i in named if any(row[i] for _, row in self.body)]
        found = [i for i in found if i in named] or found
        found = [i for i in found if not self._is_grammar(i)] or found
        if len(found) > 1:
            columns = listed([f"{i + 1} ({self.cells(i)[0]})" for i in found if self.cells(i)])
            problem = f"the categories could be in column {columns}. Head the right one 'category'"
            raise at_line(self.file, self.line, f"{problem}, and the Latin 'word'.")
        return found[0] if found else None

    def _repeats(self, column: int) -> bool:
        """Whether each value serves several rows: written again on each, or once as a merged cell is."""
        cells = self.cells(column)
        if len(cells) > 2 and len(set(cells)) <= 0.6 * len(cells) and len(cells) > len(self.body) / 2:
            return True
        places = [
            n for n, (_, row) in enumerate(self.rows) if is_filled(row[column]) and len(_filled(row)) > 1
        ]
        spread = len(places) > 1 and places[-1] >= len(places) and len(places) <= 1 + len(self.rows) / 2
        starts = self.labelled or not any(
            is_filled(c) and latinity([c]) < FORM for c in self.top[column + 1 :]
        )
        return bool(
            spread and (starts or places[1] == 1) and self.latin[column] < max(self.latin.values()) - _MARGIN
        )

    def _is_grammar(self, column: int) -> bool:
        cells = self.cells(column)
        return 2 * sum(bool(_GRAMMAR.match(cell)) for cell in cells) > len(cells)

    def _by_topic(self, topic: int) -> Iterator[Filed]:
        others = [i for i in self.columns if i != topic]
        word, gloss = self._word_and_gloss(others)
        topics = Counter(row[topic] for _, row in self.rows)
        merged = not self.body[0][1][topic]
        has_header = self.labelled or not (
            merged or topics[self.top[topic]] > 1 or self._all_headwords([word])
        )
        # With no header, further Latin columns are further words of the same topic.
        more = [] if has_header else [i for i in others if i > word and self.latin[i] > FORM + _MARGIN]
        name = ""
        for number, row in self.body if has_header else self.rows:
            name = row[topic] or name  # merged cells name a category once
            if not is_filled(row[word]):
                continue
            if not name:
                raise at_line(self.file, number, f"{row[word]!r} has no category. Write one beside it.")
            if more or (len(topics) == len(self.rows) and row[word].count(",") > 1):
                yield from (Filed(name, *w) for w in read_words(", ".join(row[i] for i in [word, *more])))
            else:
                yield _filed(name, row, word, gloss)

    def _word_and_gloss(self, columns: list[int]) -> tuple[int, int | None]:
        """The first of the most Latin columns, and the first foreign one that differs from row to row."""
        columns = [i for i in columns if i in self.labelled or not self._is_grammar(i)] or columns
        likely = [i for i in columns if i in self.labelled] or columns
        word = next(i for i in likely if self.latin[i] >= max(self.latin[j] for j in likely) - _MARGIN / 2)
        foreign = [i for i in columns if i != word and self.latin[i] < FORM and not self._repeats(i)]
        headed = [i for i in columns if i != word and _GLOSS_HEADER.fullmatch(self.top[i])]
        return word, next(iter(headed + foreign), None)

    # A row for each category.

    def _names_are_in_first_column(self) -> bool:
        first, *others = self.columns
        if not others or first in self.labelled or not all(is_filled(row[first]) for _, row in self.body):
            return False
        lists = [read_words(", ".join(row[i] for i in others)) for _, row in self.body]
        words = latinity(word for found in lists for word, _ in found)
        names, across = self.latin[first], latinity(self.top[i] for i in others)
        headed = across < FORM and _TOPIC_HEADER.search(self.top[first]) or len(others) == 1
        several = median(map(len, lists)) > 1 and words > FORM
        return several and names < words - _MARGIN and (names < across or bool(headed) or len(self.body) > 2)

    def _by_row(self) -> Iterator[Filed]:
        first, *others = self.columns
        has_header = latinity(self.top[i] for i in others) < FORM
        above = [(n, row) for n, row in self.titles if latinity(row[first + 1 :]) > FORM]
        for _, row in above + (self.body if has_header else self.rows):
            cells = [row[i] for i in others if is_filled(row[i])]
            words = read_words(cells[0]) if len(others) == 1 and cells else map(read_entry, cells)
            yield from (Filed(row[first], *word) for word in words)

    # Words beside their glosses, under headings or on a sheet of their own.

    def _gloss_columns(self) -> list[int]:
        """The foreign columns that are filled in the same rows as a Latin one next to them."""
        rows = {
            i: {n for n, row in self.body if is_filled(row[i]) and len(_filled(row)) > 1}
            for i in self.columns
        }
        glosses = []
        for place, i in enumerate(self.columns):
            beside = [j for j in self.columns[max(0, place - 2) : place + 2] if rows[i] <= rows[j]]
            foreign = self.latin[i] < FORM and any(self.latin[j] > self.latin[i] + FORM for j in beside)
            evident = len(rows[i]) >= _FEWEST_GLOSSES or not self.top[i] or self._all_headwords(beside[:1])
            names = sum(cell[0].isupper() and not is_english(cell) for cell in self.cells(i)[:10]) > 5
            named = names and self.top[i] and len(self.columns) > 2 and self.columns[place - 1] in glosses
            if _GLOSS_HEADER.fullmatch(self.top[i]) or (
                foreign and evident and not named and i not in self.labelled
            ):
                glosses.append(i)
        return glosses

    def _under_headings(self) -> Iterator[Filed]:
        """Each word belongs to the last row above it that has a name and nothing else."""
        repeated = [i for i in self.labelled if self.top[i] == self.top[self.labelled[0]]]
        blocks = [range(a, b) for a, b in zip(repeated, [*repeated[1:], len(self.top)], strict=True)][1:]
        blocks = [range(blocks[0].start if blocks else len(self.top)), *blocks]
        for block in blocks:
            word, gloss = self._word_and_gloss([i for i in self.columns if i in block])
            has_header = self.labelled or latinity([self.top[word]]) < FORM
            name = ""
            for number, row in self.titles + (self.body if has_header else self.rows):
                cells = [row[i] for i in block if is_filled(row[i])]
                if number < self.line:
                    name = cells[0] if len(cells) == 1 else name
                elif len(cells) == 1 and (not row[word] or latinity(cells) < HEADWORD and gloss is not None):
                    name = cells[0] if not row[word] and row[block[0]] or self._is_heading(cells[0]) else name
                    if name != cells[0] and row[word]:
                        yield _filed(name or self.sheet, row, word, gloss)
                elif is_filled(row[word]):
                    if not (name or self.sheet):
                        raise at_line(
                            self.file,
                            number,
                            f"these words, from {row[word]!r} on, have no categories. Add a topic column, "
                            "or put the name of each category in a row of its own above its words.",
                        )
                    yield _filed(name or self.sheet, row, word, gloss)

    def _is_heading(self, cell: str) -> bool:
        return latinity([cell]) == FOREIGN or cell[0].isupper() or cell.endswith(":")

    def _has_heading_rows(self) -> bool:
        """Whether names stand alone on their rows, with Latin in every cell of the rows between."""
        alone = [row[self.columns[0]] for _, row in self.body[:-1] if _filled(row) == self.columns[:1]]
        top = latinity(self.top[i] for i in self.columns[:1])
        return bool(self.titles) and top > FORM and any(latinity([cell]) < HEADWORD for cell in alone)

    def _as_lines(self) -> list[str]:
        lines = {number: ", ".join(filter(is_filled, row)) for number, row in self.titles + self.rows}
        return [lines.get(number, "") for number in range(1, max(lines) + 1)]

    # A column for each category.

    def _by_column(self, columns: list[int], glosses: list[int]) -> Iterator[Filed]:
        if nameless := [i for i in columns if not is_filled(self.top[i])]:
            problem = f"column {nameless[0] + 1} has words but no name. Write its category above them."
            raise at_line(self.file, self.line, problem)
        cells = [cell for i in columns for cell in self.cells(i)]
        styled = all(self.top[i][0].isupper() for i in columns) and not all(
            cell[0].isupper() for cell in cells
        )
        if self._all_headwords(columns) and not styled and not self.top[columns[0]].endswith(":"):
            raise at_line(
                self.file,
                self.line,
                f"{listed([self.top[i] for i in columns], 'and', 4)} are Latin words like those below, so "
                "there seem to be no categories. Add a row of names, or capitalise these.",
            )
        names, previous = self.top, self.line
        header, words = latinity(self.top[i] for i in columns), latinity(cells)
        for number, row in self.body:
            filled = [row[i] for i in columns if is_filled(row[i])]
            score, after_gap, previous = latinity(filled), number > previous + 1, number
            # A second table may stand below the first.
            apart = after_gap and number > self.body[0][0]
            foreign = number < self.body[-1][0] and score <= max(header, _MARGIN) and score < words - _MARGIN
            if filled and foreign and (apart or len(filled) > 1 and all(map(is_english, filled))):
                names = row
                continue
            for i in columns:
                if is_filled(row[i]):
                    if not names[i]:
                        raise at_line(self.file, number, f"{row[i]!r} has no category. Write one above it.")
                    yield _filed(names[i], row, i, i + 1 if i + 1 in glosses else None)

    def _all_headwords(self, columns: list[int]) -> bool:
        return latinity(self.top[i] for i in columns) == HEADWORD

    def _is_remarks(self, column: int) -> bool:
        """Whether a column is somebody's notes, and not Latin words that happen to be called so."""
        return bool(_REMARKS_HEADER.fullmatch(self.top[column])) and latinity(self.cells(column)) <= FORM


def _filed(name: str, row: list[str], word: int, gloss: int | None) -> Filed:
    entry = read_entry(row[word])
    return Filed(name, entry.word, entry.gloss if gloss is None else row[gloss])


def _filled(row: list[str]) -> list[int]:
    return [i for i, cell in enumerate(row) if is_filled(cell)]


def _columns(rows: list[Row]) -> list[int]:
    return sorted({i for _, row in rows for i in _filled(row)})


def _start(rows: list[Row]) -> int:
    """The first row after the titles, which have one cell, or a label and a value: "Class: | Latin II"."""
    for place, (_, row) in enumerate(rows):
        cells = [cell for cell in row if is_filled(cell)]
        if len(cells) > 1 and not (cells[0].endswith(":") and not cells[-1].endswith(":")):
            return place
    return 0
