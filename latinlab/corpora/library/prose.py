"""Cite the Library's prose by its own chapters and sections, however a page prints them."""

from bisect import bisect_left
from collections import defaultdict
from itertools import pairwise, takewhile
from statistics import median

from latinlab.corpora.document import Place
from latinlab.corpora.library.numbers import Number, numbers

NESTED = 0.7  # of the times that sections start again must follow a new chapter, for them to be its parts
COVERED = 0.5  # of a page must lie between the first and last number of a series, less than which is chance
OVERLONG = 12  # times the usual length: at such a last chapter the page has stopped giving numbers
_UNCOUNTED = ("1.1", "letter", "book")  # styles that are never chance, in whatever order they come


def prose_places(page: str, book: str) -> list[Place]:
    """Where each chapter or section of a page begins. Where a number is missing, so is the reference.

    >>> prose_places("I. Arma 2 virumque 3 cano II. Troiae 2 qui 3 primus", "7")[:6:2]
    [(0, '7.1'), (19, '7.1.3'), (37, '7.2.2')]
    """
    series: dict[str, list[Number]] = defaultdict(list)
    for number in numbers(page):
        series[number.style].append(number)
    prefaces = series.pop("preface", [])
    if book:
        series.pop("book", None)
    levels = _levels([run for found in series.values() if (run := _counting(found, book))], len(page))
    if not levels:
        return []
    last = levels[0][-1]
    end = next(
        (number.start for number in series[last.style] if number.start > last.start and number.value == 1),
        len(page),
    )
    marks = [(number.start, 0, number, True) for number in prefaces[-1:] if number.start < levels[0][0].start]
    for depth, level in enumerate(levels):
        marks += [
            (number.start, depth, number, sure)
            for number, sure in zip(level, _sure(level, len(page)), strict=True)
        ]
    places: list[Place] = []
    path: list[Number | None] = []
    for start, depth, number, sure in sorted(mark for mark in marks if mark[0] < end):
        if 0 < depth < len(path) and (before := path[depth]) and number.value < before.value:
            path[depth - 1] = None  # a new chapter has begun without its number
        path = [*[*path, None, None][:depth], number if sure else None]
        known = [step.label for step in takewhile(bool, path) if step]
        places.append((start, ".".join(filter(None, [book, *known])) if known else ""))
    return [*places, (end, "")]


def _counting(found: list[Number], book: str) -> list[Number]:
    """The numbers of one style that count on from a neighbour, which dates, sums and misprints do not."""
    if found[0].style == "1.1" and book:
        within = [n._replace(label=n.label[len(book) + 1 :]) for n in found if n.label.startswith(f"{book}.")]
        found = within if len(within) > NESTED * len(found) else found
    if found[0].style in _UNCOUNTED:
        return found if found[1:] else []
    values = [number.value for number in found]
    kept = [
        number
        for i, number in enumerate(found)
        if number.value - 1 in values[max(i - 2, 0) : i] or number.value + 1 in values[i + 1 : i + 3]
    ]
    return kept[:1] + [
        number for before, number in pairwise(kept) if number.label != before.label or number.value < 3
    ]


def _restarts(level: list[Number]) -> list[tuple[Number, Number]]:
    """The pairs between which a series starts again from the beginning."""
    if level[0].style == "1.1":
        return [(a, b) for a, b in pairwise(level) if b.label == level[0].label]
    return [(a, b) for a, b in pairwise(level) if b.value <= min(a.value, 2) and b.label[-1].isdigit()]


def _runs(level: list[Number], length: int) -> list[tuple[list[Number], int]]:
    """A series cut where it starts again, as after a table of contents, with the extent of each part."""
    starts = [*(number.start for number in level), length]
    cuts = [0, *(bisect_left(starts, b.start) for _, b in _restarts(level)), len(level)]
    return [(level[a:b], starts[b] - starts[a]) for a, b in pairwise(cuts)]


def _levels(series: list[list[Number]], length: int) -> list[list[Number]]:
    """The series that together divide a page most finely, outermost first.

    Where chapters and sections both run through a book, as in Cicero, that leaves the sections alone.
    """
    chains = [
        _nested([run], [other for other in series if other is not level])
        for level in series
        for run, extent in _runs(level, length)
        if run[1:] and extent > (COVERED if len(run) == len(level) else NESTED) * length
    ]
    # The heads of letters or books are surer than other numbers, if they begin where the page does.
    headed = [chain for chain in chains if chain[0][0].style in _UNCOUNTED and chain[0][0].start < length / 4]
    return max(headed or chains, key=lambda chain: sum(map(len, chain)), default=[])


def _nested(chain: list[list[Number]], series: list[list[Number]]) -> list[list[Number]]:
    starts = sorted(number.start for level in chain for number in level)

    def is_part(level: list[Number]) -> bool:
        pairs = _restarts(level)
        explained = sum(bisect_left(starts, a.start) < bisect_left(starts, b.start) for a, b in pairs)
        return explained > NESTED * len(pairs) and 4 * len(pairs) >= len(chain[-1]) - 1

    others = [level for level in series if all(level is not outer for outer in chain)]
    chains = [_nested([*chain, level], others) for level in others if len(chain) < 3 and is_part(level)]
    return max(chains, key=lambda chain: sum(map(len, chain)), default=chain)


def _sure(level: list[Number], length: int) -> list[bool]:
    """Whether each number holds all the way to the next, which it may not if one is missing between them."""
    usual = median(b.start - a.start for a, b in pairwise(level))
    sure = [b.value <= a.value + 1 or a.style == "1.1" for a, b in pairwise(level)]
    return [*sure, length - level[-1].start < OVERLONG * usual]
