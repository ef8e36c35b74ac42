"""Read lists that are written line by line: the name of a category, then its words."""

import re
from collections.abc import Iterator, Sequence

from latinlab.wordlists.entries import (
    FOREIGN,
    FORM,
    HEADWORD,
    MARGIN,
    Filed,
    Listed,
    at_line,
    is_english,
    is_entry,
    is_filled,
    latinity,
    read_entry,
    read_words,
    split_gloss,
)

_MARKED = re.compile(r":(.*)|([^:]+):|\[([^\[\]]+)\]|\*\*([^*]+)\*\*:?|=+([^=]+)=+")
_REMEDY = "Write a line such as ':metals' above each list, or give a table a column of topics."

Headings = dict[int, tuple[str, str]]  # the index of a line: the name that it gives, and any words after it


def marked_heading(line: str) -> str | None:
    """The name in a line such as ":metals", "metals:" or "[metals]"."""
    if not (match := _MARKED.fullmatch(line)) or (match[2] and is_entry(match[2])):
        return None
    return " ".join(match[match.lastindex or 1].split())


def trimmed(line: str) -> str:
    """A line without the separators and quotation marks that a spreadsheet saves round it."""
    return " ".join(line.split()).strip('",;| ')


def is_outline(lines: Sequence[str]) -> bool:
    """Whether the lines have headings of a kind that no table has."""
    lines = list(map(trimmed, lines))
    marked = [line for line in lines if marked_heading(line) is not None]
    return len(marked) > 1 or any(line.startswith(":") for line in marked) or bool(_inline_headings(lines))


def read_outline(lines: Sequence[str], file: str, name: str = "") -> list[Filed]:
    """The words under each heading. `name` is the category of any that come before the first."""
    lines = list(map(trimmed, lines))
    headings = _marked_headings(lines, file) | _inline_headings(lines)
    if not headings:
        headings = {i: (line.strip("# "), "") for i, line in enumerate(lines) if line.startswith("#")}
        if len(headings) < 2:  # one such line is a comment
            headings = {}
    lines = [line if is_filled(line) and not line.startswith("#") else "" for line in lines]
    headings = dict(_bare_headings(lines, headings, file, name)) | headings
    sections: list[tuple[str, list[str]]] = [(name, [])]
    for i, line in enumerate(lines):
        if i in headings:
            heading, line = headings[i]
            sections.append((heading, []))
        if line and sections[-1][0]:
            sections[-1][1].append(line)
        elif line and latinity([line]) > FORM:
            raise at_line(file, i + 1, f"these words have no categories. {_REMEDY}")
    return list(_words(sections))


def _marked_headings(lines: Sequence[str], file: str) -> Headings:
    headings = {}
    for i, line in enumerate(lines):
        if (name := marked_heading(line)) is None:
            continue
        if not name:
            raise at_line(file, i + 1, "write a name after the colon.")
        first, _, rest = name.partition(" ")
        # ":metals aurum argentum" has its words on the same line, but ":the res publica" is only a name.
        words = read_words(rest)
        alone = i + 1 == len(lines) or not lines[i + 1] or lines[i + 1].startswith(":")
        if line.startswith(":") and len(words) > 2 - alone:
            tail = next((n for n, word in enumerate(words) if latinity([word.word]) == HEADWORD), len(words))
            if len(words) - tail > 2 - alone and latinity(word for word, _ in words[tail:]) > FORM:
                cut = rest.index(words[tail].word)
                headings[i] = (f"{first} {rest[:cut]}".strip(" :,-"), rest[cut:])
                continue
        headings[i] = (name, "")
    return headings


def _inline_headings(lines: Sequence[str]) -> Headings:
    """Lines such as "metals: aurum, ferrum", as against a word with its gloss, "aurum: gold"."""
    split = {i: split_gloss(line) for i, line in enumerate(lines) if line[:1] != "#"}
    split = {i: (name, rest) for i, (name, rest) in split.items() if name and rest and _is_name(name)}
    lists = {
        i: (name, rest)
        for i, (name, rest) in split.items()
        if not (split_gloss(rest)[1] and latinity([name]) == HEADWORD)
        and len(words := read_words(rest)) > 1
        and latinity(word for word, _ in words) > FORM
    }
    if 2 * len(lists) > len(split):  # then the others are lists too, but for titles above them
        return {i: each for i, each in split.items() if i >= min(lists) or latinity(each[1:]) >= FORM}
    return {i: (name, rest) for i, (name, rest) in lists.items() if latinity([name]) == FOREIGN}


def _bare_headings(
    lines: Sequence[str], marked: Headings, file: str, name: str
) -> Iterator[tuple[int, tuple[str, str]]]:
    """Unmarked lines that name a category: those that are less Latin than the words below them."""
    filled = [i for i, line in enumerate(lines) if line]
    starts = [i for i in filled if not i or not lines[i - 1]]
    # If blank lines divide the file into blocks, the first lines may all be names, even Latin ones.
    heads = [i for i in starts if i + 1 < len(lines) and lines[i + 1] and _is_name(lines[i])]
    rest = [lines[i] for i in sorted(set(filled) - set(starts))]
    in_blocks = not marked and (
        latinity(lines[i] for i in heads) < latinity(rest) - MARGIN
        or (all(lines[i][0].isupper() for i in heads) and not any(line[0].isupper() for line in rest))
    )
    blocks, previous = set(heads if in_blocks and len(heads) > bool(name) else ()), -1
    for i, below in zip(filled, filled[1:], strict=False):
        line, under_heading = lines[i], previous in marked and not marked[previous][1]
        previous = i
        if i in marked or below in marked or under_heading or not _is_name(line):
            continue
        if i in blocks:
            yield i, (line, "")
        elif latinity([line]) < FORM <= latinity([lines[below]]) and (not marked or i > min(marked)):
            if (i == filled[0] and not name) or line.isupper() or line.endswith("."):
                yield i, (line, "")
            elif is_english(line) and (" " in line or line.islower() or not lines[below][0].isupper()):
                if marked and lines[i - 1]:
                    raise at_line(
                        file, i + 1, f"{line!r} is not Latin. If it names a category, write ':{line}'."
                    )
                yield i, (line, "")


def _is_name(line: str) -> bool:
    """Whether a line could be a heading: it has no gloss, and is short or foreign from its first word."""
    is_short = not re.search(r"[,;(]| .* ", line)
    is_foreign = latinity([line]) < FORM and latinity(re.split("[ ,]", line)[:1]) < HEADWORD
    return (is_short or is_foreign) and not split_gloss(line)[1]


def _words(sections: list[tuple[str, list[str]]]) -> Iterator[Filed]:
    # "rex regis regem" alone under a heading is a list of forms. Among other lines it is one entry.
    read = []
    for name, lines in sections:
        single = sum(len(read_words(line)) == 1 for line in lines)
        entries = any(map(is_entry, lines)) or single > max(1, len(lines) / 2)
        read += [(name, line, read_words(line, entries)) for line in lines]
    pairs = [words[0] for _, line, words in read if len(words) == 1 and split_gloss(line)[1]]
    gloss_first = latinity(gloss for _, gloss in pairs) > latinity(word for word, _ in pairs) + MARGIN
    several = [words for _, _, words in read if len(words) > 1]
    others = latinity(word for words in several for word, _ in words[1:])
    unmarked_glosses = len(several) > 2 and others < min(FORM, latinity(w[0].word for w in several) - FORM)
    for name, line, words in read:
        before, after = split_gloss(line)
        if gloss_first and after:
            words = [Listed(read_entry(after).word, before)]
        elif unmarked_glosses and words:
            words = [Listed(words[0].word, words[0].gloss or " ".join(word for word, _ in words[1:]))]
        yield from (Filed(name, *word) for word in words)
