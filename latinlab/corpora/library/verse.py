"""Cite the Library's verse by poem and line, counting from the numbers in its margins."""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median

from latinlab.corpora.document import Place
from latinlab.corpora.library.numbers import Number, numbers

LONGEST_LINE = 100  # characters: a longer one is prose, or verses that have been run together
LONGEST_TITLE = 4  # words
SCRAP = 16  # characters: too few for most verses
STEP = 5  # margins number every fifth or tenth line, and any other line that does not follow on
HALVES = 1.25  # times the usual length of a line, at most, for two lines to be the halves of one
_LINE = re.compile(r"[^\n]*\S[^\n]*")
_MARGIN = re.compile(r"(?<![\w,])\[?(\d{1,4}[a-z]?)\]?[ .]*\Z|\A *\[?(\d{1,4}[a-z]?)\]? ")
_WORDS = re.compile("[A-Za-z]{2}")
_LOST = re.compile(r"\W*(?:[.*] ?){3}")  # a row of dots or stars, which editors may count as a line


@dataclass
class _Poem:
    label: str = ""
    starts: list[int] = field(default_factory=list)  # of its lines
    lengths: list[int] = field(default_factory=list)
    printed: dict[int, int] = field(default_factory=dict)  # the numbers of some lines, by place in `starts`
    others: list[Place] = field(default_factory=list)  # titles, prose, and extra lines such as 565a
    is_stray: bool = False  # it comes after the poems have started again from 1
    unbroken: bool = True  # no title or prose comes between its lines


def verse_places(page: str, body: str, book: str, drama: bool = False) -> list[Place]:
    """Where each line begins in a page whose cleaned text is `body`.

    A line of doubtful number is cited by its poem alone, or not at all.

    >>> page = "II\\n\\nArma virumque\\ncano   2\\nqui"
    >>> verse_places(page, page.replace("II", "  ").replace("2", " "), "7")[1:]
    [(4, '7.2.1'), (18, '7.2.2'), (27, '7.2.3')]
    """
    poems = _poems(page, body, [] if drama else numbers(page))
    lengths = [length for poem in poems for length in poem.lengths]
    is_unnumbered = 10 * STEP * sum(len(poem.printed) for poem in poems) < len(lengths)
    if is_unnumbered and 4 * sum(length < SCRAP for length in lengths) > len(lengths):
        return []  # a typist has broken its lines, so they cannot be counted
    numbered = [poem for poem in poems if poem.printed]
    if 2 * sum(min(poem.printed.values()) > len(poem.starts) + STEP for poem in numbered) > len(numbered):
        poems = _poems(page, body, [])  # the lines run on past the headings, as past the days of the Fasti
    for before, poem in pairwise(poems):
        poem.is_stray = before.is_stray or (poem.label == "1" and before.label not in ("", "pr", "1"))
        before.is_stray |= before.label == poem.label == "1"  # the first section of a preface
    with_lines = [poem for poem in poems if poem.starts]
    places = []
    for poem in poems:
        is_whole = with_lines == [poem] and poem.label in ("", "1", book)  # as "I. Penelope" in Heroides 1
        label = "" if is_whole else poem.label.removeprefix(f"{book}.")
        is_named = label or is_whole or (poem.printed and not any(other.label for other in with_lines))
        lines = (str(line or "") for line in _line_numbers(poem, may_count=not drama))
        for start, line in [*zip(poem.starts, lines, strict=True), *poem.others]:
            places.append(
                (
                    start,
                    ".".join(filter(None, [book, label, line]))
                    if is_named and label + line and not poem.is_stray
                    else "",
                )
            )
    return sorted(places)


def _poems(page: str, body: str, found: list[Number]) -> list[_Poem]:
    headings = {
        page.rfind("\n", 0, number.start) + 1: number.label
        for number in found
        if number.opens_line and number.style not in ("1", "book")
    }
    poems = [_Poem()]
    lines = list(_LINE.finditer(page))
    gaps = [True, *(page.count("\n", a.end(), b.start()) > 1 for a, b in pairwise(lines)), True]
    is_spaced = sum(gaps) > 0.8 * len(lines)  # every line is a paragraph
    for line, (gap_before, gap_after) in zip(lines, pairwise(gaps), strict=True):
        poem, start, words = poems[-1], line.start(), body[line.start() : line.end()].split()
        wording = " ".join(words)
        has_words, is_alone = bool(_WORDS.search(wording)), gap_before and gap_after
        if (
            start in headings
            and gap_before
            and (not has_words or (is_alone and (not is_spaced or wording[-1].isalpha())))
        ):
            poems.append(_Poem(headings[start], others=[(start, "")]))
            continue
        margin = match[1] or match[2] if (match := _MARGIN.search(line[0])) else ""
        is_title = is_alone and not margin and len(words) <= LONGEST_TITLE and wording[-1:].isalpha()
        if margin[-1:].isalpha():
            poem.others.append((start, margin))
        elif (
            has_words
            and len(wording) <= LONGEST_LINE
            and not is_title
            or not has_words
            and _LOST.match(wording)
        ):
            poem.starts.append(start)
            poem.lengths.append(len(wording) * has_words)
        elif _WORDS.search(line[0]):
            poem.others.append((start, ""))
            poem.unbroken &= not poem.starts and len(wording) <= LONGEST_LINE
            continue
        if margin.isdigit() and poem.starts and (has_words or not gap_before):
            poem.printed[len(poem.starts) - 1] = int(margin)
    return poems


def _line_numbers(poem: _Poem, may_count: bool) -> list[int]:
    """Each line's number, or 0 where the lines between two printed numbers are too many or too few."""
    size = len(poem.starts)
    found = [0] * size
    printed = [(-1, 0), *poem.printed.items()]
    for (a, first), (b, last) in pairwise(printed):
        if b - a == last - first or (last % STEP and b - a <= 2 * STEP):
            found[a + 1 : b] = range(first + 1, first + b - a)
        elif 0 < last - first < b - a <= 4 * STEP and a >= 0:
            usual = median(poem.lengths[max(a - 2 * STEP, 0) : b + 2 * STEP])
            steps = _without_halves(poem.lengths[a : b + 1], last - first, usual)
            found[a + 1 : b] = [first + step for step in steps[1:-1]] if steps else found[a + 1 : b]
        found[b] = last
    row, last = printed[-1]
    if (may_count and poem.unbroken and all(poem.lengths[row + 1 :])) or (last and size - row <= STEP):
        found[row + 1 :] = range(last + 1, last + size - row)
    return found


def _without_halves(lengths: list[int], steps: int, usual: float) -> list[int]:
    """Count lines from 0 to `steps`, taking short neighbours for halves of one. Empty if too few are."""
    verses = [[length] for length in lengths]
    while len(verses) > steps + 1:
        joined, i = min((sum(a) + sum(b), i) for i, (a, b) in enumerate(pairwise(verses)))
        if joined > HALVES * usual:
            return []
        verses[i : i + 2] = [verses[i] + verses[i + 1]]
    return [number for number, verse in enumerate(verses) for _ in verse]
