"""Take the headwords out of a cell or a line of a word list, and judge whether it is Latin at all."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice
from statistics import fmean
from typing import NamedTuple

from latinlab import text
from latinlab.errors import LatinlabError

# How Latin a word looks. English "time" and Italian "ferro" are forms of Latin words, but few are headwords.
HEADWORD, FORM, FOREIGN = 1.0, 0.5, 0.0
_SAMPLE = 300  # cells that are enough to judge a column by
_LONGEST_ENTRY = 5  # words, as in "fero ferre tuli latum"

# What R, pandas, Excel and people put in a cell that has no word. "Nil" is Latin, so it is not here.
_NO_WORD = {"na", "n/a", "#n/a", "n.a.", "nan", "<na>", "null", "none"}
_LATIN_ENDING = re.compile(r"..(?:us|um|ae|ix)$")
_BULLET = re.compile(r"^(?:\d+[.)]|[-–*•·]) +")
_GLOSS_MARK = re.compile(r" [-–]+>? |[—=:→]")
_TOKEN = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|[“„‘][^“„‘]*?[”“’]|\+ ?\w+\.?|[^\s,;\"()\[\]]+")
_GRAMMAR = re.compile(
    r"(?:[mfnc]|masc|fem|neut|pl|sg|adj|adv|prep|conj|pron|indecl|irreg|dep|nom|gen|dat|acc|akk|abl|enclitic"
    r"|or|\d+(?:st|nd|rd|th)?|[-–+].*|\W*)(?:[./ ]+(?:[mfn]|pl|sg|adj|adv|conj|decl))*\.?"
)


class Listed(NamedTuple):
    """A word as its list spells it, and the list's gloss for it, which may be empty."""

    word: str
    gloss: str = ""


class Filed(NamedTuple):
    """A listed word under its category."""

    category: str
    word: str
    gloss: str


def is_filled(cell: str) -> bool:
    """Whether a cell holds words, and not a number, a dash or a mark for a missing value."""
    return cell.casefold() not in _NO_WORD and any(map(str.isalpha, cell))


def split_gloss(line: str) -> tuple[str, str]:
    """What stands before and after the dash, colon or equals sign that sets off a gloss."""
    entry, *gloss = _GLOSS_MARK.split(_BULLET.sub("", line), maxsplit=1)
    return entry.strip(), " ".join("".join(gloss).split())


def read_entry(cell: str) -> Listed:
    """The headword of one dictionary entry. A phrase stays whole, so as not to be scored as its first word.

    >>> read_entry("mīles, mīlitis, m. - soldier")
    Listed(word='mīles', gloss='soldier')
    >>> read_entry("pater patris").word, read_entry("res publica").word, read_entry("liber2").word
    ('pater', 'res publica', 'liber')
    """
    entry, gloss = split_gloss(cell)
    if not (words := _scan(entry, entries=True)):
        return Listed("")
    head, start = words[0], re.split(r"[,;(/]", entry)[0].split()
    phrase = [word for word, _ in words[: len(start)]]
    if len(phrase) == 2 and phrase == start and latinity(phrase[1:]) > FOREIGN:
        return Listed(" ".join(phrase), gloss or words[len(phrase) - 1].gloss)
    rest = [word for word, _ in words[1:]]
    return Listed(head.word, gloss or head.gloss or ("" if latinity(rest) >= FORM else " ".join(rest)))


def read_words(line: str, entries: bool = True) -> list[Listed]:
    """The words of a line that may hold several. With `entries`, further forms of a word are passed over.

    >>> [word for word, _ in read_words("rex, regis m., dux (leader), consul")]
    ['rex', 'dux', 'consul']
    >>> read_words("vir - man, male; equa - mare")
    [Listed(word='vir', gloss='man, male'), Listed(word='equa', gloss='mare')]
    """
    line = _BULLET.sub("", line)
    if not split_gloss(line)[1]:
        return _scan(line.rstrip(":"), entries)
    pieces = re.split(";" if ";" in line else ",", line) if len(_GLOSS_MARK.findall(line)) > 1 else [line]
    glossed: list[list[str]] = []
    for piece in pieces:
        if not glossed or (
            _GLOSS_MARK.search(piece) and _GLOSS_MARK.search(glossed[-1][-1] + glossed[-1][0])
        ):
            glossed.append([])
        glossed[-1].append(piece)
    return [found for pieces in glossed if (found := read_entry(",".join(pieces))).word]


def latinity(cells: Iterable[str]) -> float:
    """How Latin the filled cells look on average, from FOREIGN to HEADWORD."""
    return fmean([*map(_latinity, islice(filter(is_filled, cells), _SAMPLE))] or [FOREIGN])


def is_english(name: str) -> bool:
    """Whether a word that is not Latin is English, and so is no misspelling or unknown name."""
    return latinity([name]) == FOREIGN and (" " in name or bool(text.from_english(name.strip(".:"))))


def at_line(file: str, number: int, problem: str) -> LatinlabError:
    """An error that names its place."""
    return LatinlabError(f"{file}, line {number}: {problem}")


@lru_cache(maxsize=2**14)
def _latinity(cell: str) -> float:
    """A cell is as Latin as its words, so that "a son" is no more Latin than "son"."""
    keys = [text.fold(word.strip("-")) for word, _ in _scan(split_gloss(cell[:200])[0], entries=True)]
    if not keys:
        return FOREIGN
    scores = [
        (HEADWORD if key in text.candidates(key) else FORM)
        if key.isalpha() and text.is_latin(key)
        else FORM * bool(_LATIN_ENDING.search(key))
        for key in keys
    ]
    # Endings and genders show a dictionary entry, whatever gloss may follow them.
    return scores[0] if re.search(r" -\w| [mfn]\.", cell) else fmean(scores)


def _scan(line: str, entries: bool) -> list[Listed]:
    """Each word with any gloss in brackets or quotation marks, but without endings, genders and the like."""
    words: list[Listed] = []
    parts = 0
    for token in _TOKEN.findall(line):
        aside = token[0] in "([“„‘"
        token = token[1:-1].strip() if aside else token
        is_part = 0 < parts < _LONGEST_ENTRY and _is_next_part(words[-1].word, token, parts)
        if words and (_GRAMMAR.fullmatch(token) and token not in ("-que", "-ve", "-ne")):
            continue
        if is_part and (entries or aside):
            parts += 1
        elif aside and words and not _GRAMMAR.fullmatch(token.split(",")[-1].strip()):
            words[-1] = Listed(words[-1].word, words[-1].gloss or token)
        elif not aside and is_filled(token):
            words.append(Listed(token.split("/")[0].strip(".:!?*†").rstrip("0123456789¹²³") or token))
            parts = 1
    return words


def _is_next_part(head: str, token: str, parts: int) -> bool:
    """Whether the token goes on with the entry for `head`, which has so many `parts` so far."""
    head, form = text.fold(head), text.fold(token.split("/")[0].strip(".:"))
    if not (head.isalpha() and form.isalpha()):
        return False
    # A perfect or a supine is often commoner as another word, as with "rego regere rexi rectum".
    if parts > 1 and head.endswith(("o", "or")) and form.endswith(("i", "um", "us")):
        return form == "sum" or form[0] == head[0] or head in text.candidates(form)
    return head in text.candidates(form)
