"""Find the numbers that a page of the Latin Library prints in its text, and how each is printed."""

import re
from itertools import pairwise
from typing import NamedTuple

_ROMAN = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100}
_ORDINALS = {
    "pri": 1, "sec": 2, "alt": 2, "ter": 3, "qua": 4, "qui": 5, "sex": 6, "sep": 7, "oct": 8, "non": 9,
    "dec": 10, "und": 11, "duo": 12,
}  # fmt: skip
_NUMBER = re.compile(
    r"([\dIVXLC](?<![\w'’].)"
    r"(?:(?<=\d)\d{0,3}+(?:[.,](?:\d++|praef|pr|ext)\b)*+(?:\.init)?|(?<=[IVXLC])[IVXLC]*+(?:\.(?:\d++|[IVXL]++)\b)?))"
    r"([a-f]| [A-D](?= *\n))?(?![\w'’])( ?[\])]| ?\.)?"
)
_SPELT_OUT = re.compile(
    r"\n *(L(?:IBER|iber)|C(?:APUT|aput))\s{1,4}([A-Za-z]+(?: (?i:decim)\w+)?)\.? *(?=\n)"
)  # Caput Tertium
_PREFACE = re.compile(r"\n *\[?(?:PRAEFATIO|PROH?OEMI[UV]M|PROLOG[UV]S|Praefatio|Prologus|Praef\.|Pr\])")
_NAMED = re.compile(
    r"(?i)(?:caput|capitulum|cap\.|psalmus|epist[ou]la|sat[uv]ra|carmen|ecloga|b[uv]colica -) +\Z"
)
_DATE = re.compile(r" *(?i:kal|non\.|id\.|idus|k\.)")
_ALONE = re.compile(r" *(?:\n|\Z)| +1 ")  # or before its own first section, as in "5 1 Videns autem"
_LETTER_HEAD = re.compile(r" *(?:\(\d+\) )?(?:Scr|Cicero \w+ Sal|(?:[A-Z]+\.? +){0,4}(?:CICERO|BR[UV]T))")
_SUMMARY = re.compile(r"[^\n]{20,700}?[.?\"] +I\. ")  # Gellius sums up each chapter before its section I
_OPENS = re.compile(r' +(?:["\d]|[A-Z][a-z])')  # a sentence or a section, after a numeral with no full stop
_WORDS = re.compile("[a-z]{2}")


class Number(NamedTuple):
    """A number in a page. Those of one `style` are printed alike, and so most likely count the same thing."""

    start: int
    end: int
    style: str
    value: int  # of its last part
    label: str  # as it is cited: "5", "5a", "1.2"
    opens_line: bool = True


def numbers(page: str) -> list[Number]:
    """The numbers of a page in order, but for those of its table of contents.

    >>> [(number.style, number.label) for number in numbers("1 2 3 4\\n[I] Arma 2. cano")]
    [('[I]', '1'), ('1.', '2')]
    """
    found = [number for match in _NUMBER.finditer(page) if (number := _read(match))]
    found += [Number(m.start() + 1, m.end(), "preface", 0, "pr") for m in _PREFACE.finditer(page)]
    for match in _SPELT_OUT.finditer(page):
        style = "book" if match[1][0] == "L" else "heading"
        value = sum(_ORDINALS.get(word[:3], 0) for word in match[2].lower().replace("v", "u").split())
        if value := value or (style == "book" and set(match[2]) <= set(_ROMAN) and _roman(match[2])):
            found.append(Number(match.start() + 1, match.end(), style, value, str(value)))
    return _without_contents(sorted(found), page)


def _read(match: re.Match[str]) -> Number | None:
    """What a match stands for, unless it is rather a praenomen, a date or a sum in Roman numerals."""
    page, (start, end) = match.string, match.span()
    digits, letter, close = (part.strip() for part in match.groups(""))
    parts = [part for part in re.split("[.,]", digits) if part != "init"]
    before = page[max(start - 20, 0) : start]
    lead = before.rstrip(" ")
    is_roman, bracketed = not digits[0].isdigit(), close in ("]", ")") and lead.endswith(("[", "("))
    opens_line = (lead[:-1].rstrip(" ") if bracketed else lead)[-1:] in ("\n", "")
    is_alone = opens_line and bool(_ALONE.match(page, end))
    if digits != parts[0]:
        style = "1.1" if opens_line or bracketed else ""
    elif opens_line and (
        _LETTER_HEAD.match(page, end) or (is_roman and close == "." and _SUMMARY.match(page, end))
    ):
        style = "letter"
    elif _NAMED.search(before):
        style, opens_line = "heading", True
    elif bracketed:
        style = f"{lead[-1]}{'I' if is_roman else '1'}{close}"
    elif not is_roman:
        style = "heading" if is_alone else "1." if close == "." else "1"
    elif opens_line:
        style = "I." if close == "." or is_alone or _OPENS.match(page, end) else ""
    else:
        style = "I." if close == "." and digits not in ("L", "C") and not _DATE.match(page, end) else ""
    if not style:
        return None
    parts = [str(_roman(part)) if part[0] in _ROMAN else part for part in parts]
    value = int(parts[-1][:9]) if parts[-1].isdigit() else 0
    return Number(start, end, style, value, ".".join(parts) + letter.lower(), opens_line)


def _roman(numeral: str) -> int:
    values = [_ROMAN[letter] for letter in numeral]
    return sum(-value if value < following else value for value, following in pairwise([*values, 0]))


def _without_contents(found: list[Number], page: str) -> list[Number]:
    """Drop each long run of numbers with no words between, up to where it starts again from a lower one."""
    kept: list[Number] = []
    run: list[Number] = []
    for number, following in pairwise([*found, Number(len(page), 0, "", 0, "")]):
        run.append(number)
        if following.style and not _WORDS.search(page, number.end, following.start):
            continue
        if len(run) > 3:
            again = [i for i in range(len(run) - 3, len(run)) if _starts_again(run[i - 1], run[i])]
            run = run[again[0] :] if again else []
        kept += run
        run = []
    return kept


def _starts_again(before: Number, number: Number) -> bool:
    return number.value < before.value and (number.style != before.style or before.style != "1.1")
