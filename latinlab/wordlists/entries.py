"""Take the headwords out of a cell or a line of a word list, and judge whether it is Latin at all."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice, pairwise
from statistics import fmean
from typing import NamedTuple

from latinlab import text
from latinlab.errors import LatinlabError

# How Latin a word looks. English "time" and Italian "ferro" are forms of Latin words, but few are headwords.
HEADWORD, FORM, FOREIGN = 1.0, 0.5, 0.0
MARGIN = 0.25  # by which one set of cells must differ from another to count as less Latin
_SAMPLE_CELLS = 300  # cells that are enough to judge a column by
_LONGEST_CELL = 200  # characters that are enough to judge a cell by
_LONGEST_ENTRY = 5  # words, as in "fero ferre tuli latum"

# What R, pandas, Excel and people put in a cell that has no word. "Nil" is Latin, so it is not here.
_NO_WORD = {"na", "n/a", "#n/a", "n.a.", "nan", "<na>", "null", "none"}
_LATIN_ENDING = re.compile(r".[^o](?:us|um|ae|ix)$")
_BULLET = re.compile(r"^(?:\d+[.)]|[-–*•·]) +")
_GLOSS_MARK = re.compile(r" [-–]+>? |[—=:→]")
_TOKEN = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|[“„‘][^“„‘]*?[”“’]|\+ ?\w+\.?|[^\s,;\"()\[\]]+")
_GENDER = re.compile(r"\(?[mfnc](?:\.?/[mfn])?\.?\)?")
_ENTRY_MARK = re.compile(r" -\w| [mfn]\.")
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


def is_entry(line: str) -> bool:
    """Whether a line has the endings or genders of a dictionary entry."""
    return bool(_ENTRY_MARK.search(line))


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
    # Each further dash belongs to another entry, which begins after the last separator before it.
    marks = list(_GLOSS_MARK.finditer(line))
    separator = ";" if line.count(";") >= len(marks) - 1 else ","
    cuts = (line.rfind(separator, mark.end(), following.start()) for mark, following in pairwise(marks))
    starts = [0, *(cut for cut in cuts if cut > 0)]
    return [found for a, b in pairwise([*starts, None]) if (found := read_entry(line[a:b].strip(",; "))).word]


def latinity(cells: Iterable[str]) -> float:
    """How Latin the filled cells look on average, from FOREIGN to HEADWORD."""
    return fmean([*map(_latinity, islice(filter(is_filled, cells), _SAMPLE_CELLS))] or [FOREIGN])


def is_english(name: str) -> bool:
    """Whether this is an English word or a foreign phrase, and so no misspelling or unknown name."""
    words = name.strip(".:").split()[:_LONGEST_ENTRY]
    return any(latinity([word]) == FOREIGN and (len(words) > 1 or text.from_english(word)) for word in words)


def at_line(file: str, number: int, problem: str) -> LatinlabError:
    """An error that names its place."""
    return LatinlabError(f"{file}, line {number}: {problem}")


@lru_cache(maxsize=2**14)
def _latinity(cell: str) -> float:
    """A cell is as Latin as its words, so that "a son" is no more Latin than "son"."""
    keys = [
        text.fold(word.strip("-")) for word, _ in _scan(split_gloss(cell[:_LONGEST_CELL])[0], entries=True)
    ]
    if not keys:
        return FOREIGN
    scores = [
        (HEADWORD if key in text.candidates(key) else FORM)
        if key.isalpha() and text.is_latin(key)
        else FORM * bool(_LATIN_ENDING.search(key))
        for key in keys
    ]
    return scores[0] if is_entry(cell) else fmean(scores)


def _scan(line: str, entries: bool) -> list[Listed]:
    """Each word with any gloss in brackets or quotation marks, but without endings, genders and the like."""
    words: list[Listed] = []
    parts, tokens = 0, _TOKEN.findall(line)
    for token, following in zip(tokens, [*tokens[1:], ""], strict=False):
        aside = token[0] in "([“„‘"
        token = token[1:-1].strip() if aside else token
        if words and _GRAMMAR.fullmatch(token[:_LONGEST_CELL]) and token not in ("-que", "-ve", "-ne"):
            parts = 0 if _GENDER.fullmatch(token) else parts  # the gender ends an entry
        elif parts and (entries or aside) and _is_next_part(words[-1].word, parts, token, following):
            parts += 1
        elif aside and words and not _GRAMMAR.fullmatch(token[-_LONGEST_CELL:].split(",")[-1].strip()):
            words[-1] = Listed(words[-1].word, words[-1].gloss or token)
        elif not aside and is_filled(token):
            words.append(Listed(token.split("/")[0].strip(".:!?*†").rstrip("0123456789¹²³") or token))
            parts = 1
    return words


def _is_next_part(head: str, parts: int, token: str, following: str) -> bool:
    """Whether the token goes on with the entry for `head`, which has so many principal `parts` so far."""
    head, form = text.fold(head), text.fold(token.split("/")[0].strip(".:"))
    if not (head.isalpha() and form.isalpha()) or parts == _LONGEST_ENTRY:
        return False
    # A genitive or a supine may be commoner as another word: "sus suis m.", "rego regere rexi rectum".
    genitive = (
        form[0] == head[0] and form.endswith(("is", "i", "ae", "us", "um")) and _GENDER.fullmatch(following)
    )
    of_verb = parts in (2, 3) and head.endswith(("o", "or", "sum")) and form.endswith(("i", "um", "us"))
    return bool(genitive or of_verb) or head in text.candidates(form)
