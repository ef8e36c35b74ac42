"""What each column of a teacher's table holds: Latin words, their glosses, their grammar or their topics."""

import re
from statistics import fmean, median

from latinlab._support.sheets import Rows
from latinlab.errors import listed
from latinlab.wordlists.entries import (
    FOREIGN,
    FORM,
    HEADWORD,
    MARGIN,
    at_line,
    is_english,
    is_filled,
    latinity,
    read_words,
)

# What a column holds decides what it is. These headers only settle what the contents leave open.
WORD_HEADER = re.compile(
    r"(?:lat[iíeý]\w{1,8}|łacina|(?:head)?word|lemma|entry|term|wort|vokabel|woord|mot|parola|palabra"
    r"|vocabulum)(?: (?:word|term|entry|form|wort|latin[ae]?))?",
    re.IGNORECASE,
)
_GLOSS_HEADER = re.compile(
    r"english|englisch|deutsch|fran[cç]ais|italiano|español|nederlands|gloss(?:es)?|meanings?|definitions?"
    r"|translations?|bedeutung|übersetzung|traduction|traduzione|traducción|significato",
    re.IGNORECASE,
)
_TOPIC_HEADER = re.compile(r"[ck]at[eé]gor|topic|th?[eè]m[ae]|gr[ou]+p|field|feld|champ|campo", re.IGNORECASE)
_REMARKS_HEADER = re.compile(r"(?:note|remark|comment)s?", re.IGNORECASE)
_GRAMMAR_TERM = re.compile(
    r"(?:[mfncv]|nouns?|nom(?:en|e)?|(?:subst|sost|sust|verb|adj|agg|adv|avv|pr[eäé]p|[ck]onj|cong|pron|masc"
    r"|mask|femin|neut|decl)\w*|\d\w*)\b(?! of )",
    re.IGNORECASE,
)
_SAMPLE_ROWS = 100  # enough to tell a layout by
_FEWEST_GLOSSES = 3  # fewer foreign cells than this may be words that the dictionary lacks
_MOST_TOPICS = 0.6  # for each row; with more, a column's values can hardly be said to repeat


class Columns:
    """A table's `titles`, its first full row, `top`, which may or may not be a header, and its `body`."""

    def __init__(self, rows: Rows, file: str) -> None:
        width = max(map(len, rows), default=0)
        numbered = [
            (number, row + [""] * (width - len(row)))
            for number, row in enumerate(rows, 1)
            if filled(row) and not re.match(r"#(?!N/A)(?!$)|sep=", row[0])
        ]
        start = next((place for place, (_, row) in enumerate(numbered) if not _is_title(row)), 0)
        self.file, self.titles, (self.line, self.top) = file, numbered[:start], numbered[start]
        self.body = [(n, row) for n, row in numbered[start + 1 :] if row != self.top and not _is_labels(row)]
        self.rows = [numbered[start], *self.body]
        self.cells = {i: [row[i] for _, row in self.body if is_filled(row[i])] for i in range(width)}
        self.latin = {i: latinity(cells) for i, cells in self.cells.items()}
        self.used = [
            i
            for i, name in enumerate(self.top)
            if self.cells[i] and not (_REMARKS_HEADER.fullmatch(name) and self.latin[i] <= FORM)
        ]
        self.labelled = [i for i in self.used if WORD_HEADER.fullmatch(self.top[i])]
        # Rows with one cell may be headings, so the columns are compared on the others.
        self._full = [row for _, row in self.body if len(filled(row)) > 1][:_SAMPLE_ROWS]

    def topics(self) -> int | None:
        """The column that names each row's category, if one does."""
        named = [
            i for i, name in enumerate(self.top) if _TOPIC_HEADER.search(name) and i not in self.labelled
        ]
        if self.labelled and (exact := [i for i in named if self.top[i].casefold() == "category"]):
            return exact[0]
        found = [i for i in self.used if self._repeats(i) and not _GLOSS_HEADER.fullmatch(self.top[i])]
        if self.labelled:
            found += [i for i in named if i not in found and any(row[i] for _, row in self.body)]
        elif not any(self.latin[i] >= FORM for i in self.used if i not in found):
            return None
        found = [i for i in found if not self._is_grammar(i)] or [
            i for i in found if i in named or len(self.cells[i][0]) > len("m./f.")
        ]
        found = [i for i in found if i in named] or found
        if len(found) > 1:
            which = listed([f"{i + 1} ({self.body[0][1][i]})" for i in sorted(found)])
            remedy = "Head the right one 'category', and the Latin 'word'."
            raise at_line(self.file, self.line, f"the categories could be in column {which}. {remedy}")
        return found[0] if found else None

    def has_a_list_in_each_row(self) -> bool:
        """Whether the first column holds names, each with several Latin words to its right."""
        first, glosses = self.used[0], self.glosses()
        others = [i for i in self.used[1:] if i not in glosses]
        lists = [read_words(", ".join(row[i] for i in others)) for row in self._full]
        words = latinity(word for found in lists for word, _ in found[1:])  # the first may have a gloss
        least = (
            FORM if self._is_unique(first) else FORM + MARGIN
        )  # beside a repeated topic, glosses are likely
        if first in self.labelled or not lists or median(map(len, lists)) < 2 or words < least:
            return False
        if _TOPIC_HEADER.search(self.top[first]) and self._is_unique(first) and self.latin[first] < words:
            return True
        # The names are less Latin than the words, and lie down the side if not along the top.
        along_top = latinity(self.top[i] for i in others)
        return self.latin[first] < words - MARGIN and (
            max(self.latin[first], MARGIN) < along_top or fmean(map(is_english, self.cells[first][:10])) > 0.5
        )

    def glosses(self) -> list[int]:
        """The foreign columns that are filled in the same rows as a Latin one nearby."""
        found = [i for i in self.used if _GLOSS_HEADER.fullmatch(self.top[i]) or self._is_gloss(i)]
        latin = [i for i in self.used if i not in found and self.latin[i] >= FORM]
        if len(set(latin) - set(self.principal_parts())) <= max(1, len(set(found) - {self.used[0]})):
            return found
        # One foreign column among many Latin ones is a list of words that the dictionary lacks.
        return [i for i in found if not self.top[i] or _GLOSS_HEADER.fullmatch(self.top[i])]

    def principal_parts(self) -> list[int]:
        """The columns that go on with the dictionary entries in the column before."""
        return [
            i
            for before, i in zip(self.used, self.used[1:], strict=False)
            if self.latin[before] >= FORM
            and self.top[before]
            and fmean(
                [
                    len(read_words(f"{r[before]}, {r[i]}")) == 1
                    for r in self._full
                    if r[i] not in ("", r[before])
                ]
                or [0]
            )
            > 0.5
        ]

    def word_and_gloss(self, topic: int | None = None) -> tuple[int, int | None]:
        """With a row for each word: the most Latin column, and that of its glosses."""
        others = [i for i in self.used if i != topic]
        others = [i for i in others if i in self.labelled or not self._is_grammar(i)] or others
        likely = [i for i in others if i in self.labelled] or others
        parts = self.principal_parts()
        word = max(likely, key=lambda i: self.latin[i] - MARGIN / 2 * (i in parts))
        glosses = [i for i in others if i != word and _GLOSS_HEADER.fullmatch(self.top[i])]
        glosses += [
            i for i in others if i not in (word, *parts) and _is_foreign(self.cells[i]) and self._is_unique(i)
        ]
        return word, next(iter(glosses), None)

    def _is_unique(self, column: int) -> bool:
        return len(set(self.cells[column])) > _MOST_TOPICS * len(self.cells[column])

    def _repeats(self, column: int) -> bool:
        """Whether each value serves several rows: written again on each, or once, as a merged cell is."""
        if len(self.cells[column]) > len(self.body) / 2:
            return not self._is_unique(column)
        places = [n for n, (_, row) in enumerate(self.rows) if is_filled(row[column])]
        from_the_top = places[0] == 1 or places[:2] == [0, 1] or latinity(self.top) >= FORM
        has_gaps = len(places) > 1 and places[-1] - places[0] >= len(places)
        return from_the_top and has_gaps and self.latin[column] < max(self.latin.values()) - MARGIN

    def _is_grammar(self, column: int) -> bool:
        return fmean([bool(_GRAMMAR_TERM.match(cell)) for cell in self.cells[column]] or [0]) > 0.5

    def _repeats_names_beside(self, column: int) -> bool:
        """Whether the column copies names from a more Latin one, as "Syria" is its own gloss."""
        return any(
            sum(row[i] == row[column] and row[i].istitle() for row in self._full) >= _FEWEST_GLOSSES
            for i in self.used
            if abs(i - column) == 1 and (self.latin[i], -i) > (self.latin[column], -column)
        )

    def _is_gloss(self, column: int) -> bool:
        rows = [row for row in self._full if is_filled(row[column])]
        cells, name = [row[column] for row in rows], self.top[column]
        if self._repeats_names_beside(column):
            return True
        if column in self.labelled or not rows or (name and not _is_foreign(cells)):
            return False
        if (
            name
            and is_english(name)
            and fmean(" " in cell or is_english(cell) for cell in cells[:10]) < 1 / 3
        ):
            return False  # an English header over words that are not English: names that the dictionary lacks
        return any(
            latinity(row[i] for row in rows) > max(FORM, self.latin[column] + MARGIN)
            and all(row[i] for row in rows)
            and (len(rows) >= _FEWEST_GLOSSES or not name or latinity([self.top[i]]) == HEADWORD)
            for i in self.used
            if -2 <= i - column <= 1
        )


def filled(row: list[str]) -> list[int]:
    """The columns in which a row has words."""
    return [i for i, cell in enumerate(row) if is_filled(cell)]


def _is_foreign(cells: list[str]) -> bool:
    """Glosses may average as Latin as inflected forms do, but some of them are not Latin at all."""
    scores = [latinity([cell]) for cell in cells[:_SAMPLE_ROWS]] or [FOREIGN]
    return fmean(scores) < FORM + MARGIN and scores.count(FOREIGN) >= len(scores) / 3


def _is_title(row: list[str]) -> bool:
    """A title has one cell, or a label and a value, as in "Class: | Latin II"."""
    first, *others = filter(is_filled, row)
    return not others or (first.endswith(":") and not others[-1].endswith(":"))


def _is_labels(row: list[str]) -> bool:
    cells = list(filter(is_filled, row))
    return len(cells) > 1 and all(WORD_HEADER.fullmatch(c) or _GLOSS_HEADER.fullmatch(c) for c in cells)
