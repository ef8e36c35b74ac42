"""Follow the divisions, milestones and lines of a TEI text, to know how each stretch of it is cited."""

import re
from collections import defaultdict
from typing import Any

Element = Any  # of lxml

_DIVISIONS = {"div", "seg", "p", "ab"}  # those that count if they have a number
_RANKS = {
    "book": 0,
    "poem": 1,
    "letter": 1,
    "speech": 1,
    "chapter": 2,
    "section": 3,
    "verse": 3,
    "subsection": 4,
    "line": 5,
}
_UNCITED = {"edition", "translation", "card", "page"}
_OF_PLAYS = {"act", "scene"}


def tag(element: Element) -> str:
    """A tag without its namespace, or the number of <div1>; empty for comments and the like."""
    return element.tag.rpartition("}")[2].lower().rstrip("0123456789") if isinstance(element.tag, str) else ""


class Citations:
    """Call `enter` and `leave` for each element in turn. Each returns the new reference, if it changes."""

    def __init__(self, root: Element) -> None:
        lines = [line for line in root.iter("{*}l") if not _is_quoted(line)]
        printed = [line.get("n") for line in lines if line.get("n") and line.get("part", "I") == "I"]
        # Where a play's lines are numbered through, its acts and scenes are not cited.
        numbered_through = printed and printed.count("1") < 2 and 2 * len(set(printed)) > len(printed)
        self._uncited = _UNCITED | _OF_PLAYS if numbered_through else _UNCITED
        self._lines = self._line_numbers(lines)
        # An inscription is cited by its lines. In a printed book they are only the lines of a page.
        self._cites_breaks = not lines and root.find(".//{*}pb") is None
        self._divisions: list[Element] = []
        self._milestones: dict[int, str] = {}  # by rank

    def enter(self, element: Element) -> str | None:
        """The reference at the start of an element."""
        name, number = tag(element), _number(element)
        if element in self._lines:
            return self._reference(self._lines[element])
        if self._is_division(element):
            self._divisions.append(element)
            if name == "div":
                self._milestones.clear()
            return self._reference()
        unit = "line" if name == "lb" and self._cites_breaks else element.get("unit", "").lower()
        if name in ("milestone", "lb") and number and unit in _RANKS:
            rank = _RANKS[unit]
            if any(_RANKS.get(_unit(division), -1) >= rank for division in self._divisions):
                return None  # Cicero's chapters, which cut across the sections by which he is cited
            self._milestones = {r: n for r, n in self._milestones.items() if r < rank} | {rank: number}
            return self._reference()
        return None

    def leave(self, element: Element) -> str | None:
        """The reference after the end of an element."""
        if self._divisions and self._divisions[-1] is element:
            if tag(self._divisions.pop()) == "div":
                self._milestones.clear()
            return self._reference()
        return self._reference() if element in self._lines else None

    def _reference(self, line: str = "") -> str:
        outer = [_number(division) for division in self._divisions if tag(division) == "div"]
        inner = [_number(division) for division in self._divisions if tag(division) != "div"]
        reference = ""
        for number in filter(None, [*outer, *self._milestones.values(), *inner, line]):
            is_whole = not reference or number.startswith(f"{reference}.")  # as n="1.2" within n="1"
            reference = number if is_whole else f"{reference}.{number}"
        return reference

    def _is_division(self, element: Element) -> bool:
        number = _number(element)
        return (
            tag(element) in _DIVISIONS
            and bool(number)
            and ":" not in number
            and _unit(element) not in self._uncited
        )

    def _line_numbers(self, lines: list[Element]) -> dict[Element, str]:
        """Each verse's own number, or one counted from the nearest that has one in the same poem."""
        poems: dict[Element, list[Element]] = defaultdict(list)
        for line in lines:
            poems[next(filter(self._is_division, line.iterancestors()), None)].append(line)
        numbers = {}
        for poem, verses in poems.items():
            steps = [
                int(verse.get("part") not in ("M", "F")) for verse in verses
            ]  # a line shared by speakers
            first = next((i for i, verse in enumerate(verses) if _number(verse).isdecimal()), None)
            count = 0 if first is None else int(_number(verses[first])) - sum(steps[: first + 1])
            for verse, step in zip(verses, steps, strict=True):
                number = _number(verse) if step else re.sub(r"(?<=\d)[a-z]$", "", _number(verse))
                count = int(number) if number.isdecimal() else count + step * (not number)
                is_counted = count > 0 and (first is not None or poem is not None)
                numbers[verse] = number or (str(count) if is_counted else "")
        return numbers


def _number(element: Element) -> str:
    return str(element.get("n", "")).strip(" .")[:100]


def _unit(division: Element) -> str:
    return str(division.get("subtype") or division.get("type", "")).lower()


def _is_quoted(line: Element) -> bool:
    """Whether a verse is quoted in prose, where its number would be that of another work."""
    names = {tag(ancestor) for ancestor in line.iterancestors()}
    return not names.isdisjoint(("cit", "note")) or ("p" in names and not names.isdisjoint(("quote", "q")))
