"""Cut a text into sentences, and a sentence into its written words."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, pairwise

from latinlab.text.folding import fold
from latinlab.text.morphology import LONGEST_WORD, exact_readings, listed_forms

LONGEST_SENTENCE = 3000  # characters; far below the 10,000 words after which gensim stops reading
BREAK = "\x1d"  # white space that always ends a sentence, as where a heading has been taken out
CUT = "\0"  # a caller's mark between words, which `spelt_out` never removes

PRAENOMINA = {
    "A": "Aulus", "Ap": "Appius", "App": "Appius", "C": "Gaius", "Cn": "Gnaeus", "D": "Decimus",
    "G": "Gaius", "Gn": "Gnaeus", "K": "Kaeso", "L": "Lucius", "M": "Marcus", "M'": "Manius",
    "M’": "Manius", "Mam": "Mamercus", "N": "Numerius", "P": "Publius", "Q": "Quintus", "Ser": "Servius",
    "Sex": "Sextus", "Sp": "Spurius", "T": "Titus", "Ti": "Tiberius", "Tib": "Tiberius",
}  # fmt: skip

# Dates, offices and references. None is also a word, so a full stop after one never ends a sentence.
_ABBREVIATIONS = """
    kal kalend kl prid ian ianuar feb febr mart apr april mai iun iul quint sext aug sept septemb oct octob
    nov nou novemb nouemb dec decemb cos coss cons conss procos pr tr trib pl imp impp imppp aa aaa hs
    lib cap cf cfr etc ibid sq sqq seq pp ed dig cth inst resp scr ps psal matth luc ioan rom gen ep epist
"""
_SHORT = {
    *(case(short) for short in _ABBREVIATIONS.split() for case in (str.lower, str.title, str.upper)),
    *(case(short) for short in PRAENOMINA for case in (str, str.upper)),
}
# Id. and Non. are words too, and K. is Kaeso, except before a month.
_MONTH = "(?:Ian|Feb|Mart|Apr|Mai|Iun|Iul|Quin[ct]|Sext|Aug|Sept|Oct|No[uv]|Dec)"

# Words that open sentences and are no names, so the letter before is a number or a speaker: "L. De fide".
_NO_NAMES = """
    A Ab Ac Ad An Ante At Atque Atqui Aut Cum Cur De Deinde Dum Ego Ergo Est Et Etenim Etiam Etsi Ex Haec Hanc
    Hic His Hoc Iam Id Igitur Illa Ille Illud In Inter Ita Itaque Item Minime Nam Ne Nec Neque Nihil Non Nos
    Num Nunc Per Post Pro Quae Quam Quare Qui Quia Quibus Quid Quis Quo Quod Quomodo Quoniam Sed Si Sic Sunt
    Tu Tum Tunc Ubi Unde Ut Utrum Verum Vt
"""

_LETTER = r"[^\W\d_]"
_ACCENTS = "\u0300-\u036f"
_DIGITS = "0123456789⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉"
_INVISIBLE = "\u00ad\u200b\u200c\u200d\u2060"
WORD = re.compile(rf"{_LETTER}++(?:[{_ACCENTS}]++{_LETTER}*+)*+")
_WORD_START = rf"(?<![\w{_ACCENTS}{_INVISIBLE}\]>])"

_ROMAN = r"M{0,4}(?:CM|CD|D?C{0,4})(?:XC|XL|L?X{0,4})(?:IX|I[VU]|[VU]?I{0,3}[IJ]?)"
_ALSO_WORDS = "(?:[uv]i|di|dii|mi|ii|cui|diu|lui|CUI|DIU)"  # VI, DI and CVI are taken as numerals
NUMERAL = re.compile(rf"(?!{_ALSO_WORDS}\b)(?=\w)(?:{_ROMAN}|{_ROMAN.lower()})")

# A full stop with whatever closes after it, an empty line, or a break.
_END = re.compile(
    rf"""[.!?\n{BREAK}](?:(?<=[.!?])(?<![.!?]{{2}})[.!?]*+["'’”»)\]]*+\s"""
    rf"|(?<=\n)[ \t\r]*+\n|(?<={BREAK}))\s*+"
)


def _after(words: Iterable[str]) -> str:
    """A pattern for the place behind one of some words and its full stop. Looking behind needs one length."""
    lengths = groupby(sorted(words, key=lambda word: (len(word), word)), len)
    return "|".join(rf"(?<={_WORD_START}(?:{'|'.join(same)})\.)" for _, same in lengths)


# The full stop of an abbreviation. Opening with the stop lets `re` skip to the candidates.
_ABBREVIATED = re.compile(
    rf"\.(?:(?<={_WORD_START}{_LETTER}\.)|{_after(_SHORT)}|(?= {_MONTH})(?:{_after(['Id', 'Non'])}))"
)
_ABBREVIATION = re.compile(rf"{_LETTER}++['’]?\Z")
_LONGEST_ABBREVIATION = max(map(len, _SHORT))
_NAME = re.compile(
    rf"[ \t\r{CUT}]*+\n?[ \t{CUT}]*+(?!(?:[IVXLCDM]++S?|{'|'.join(_NO_NAMES.split())})\b)[A-ZÆ]{_LETTER}"
)
_NO_PRAENOMEN = re.compile(rf"K\. {_MONTH}|(?<=S\. )D|(?<=[SE]\.)D")  # the Kalends, "salutem dicit", Q.E.D.
_DOUBTED = re.compile(r"\w\([a-z]{1,12}\?\)\Z")  # an editor's f(ilius?)
_LAST_NUMERAL = re.compile(rf"{_WORD_START}(?:[IVX]|[A-Za-z]{{2,7}})\Z")
_FIRST_HALF = re.compile(rf"(?<![\w{_ACCENTS}])[\w{_ACCENTS}]++\Z")
_SECOND_HALF = rf"(?<=[\w{_ACCENTS}].)(?P<gap>[\s{CUT}]*+)(?P<second>{WORD.pattern})"
_TILDES = "ãẽĩõũÃẼĨÕŨ"
_MEN = re.compile("(?<!fa)(?<!ie)m$")
_TILDE = dict(zip(_TILDES, "aeiouAEIOU", strict=True))


def _nasal(match: re.Match[str]) -> str:
    """The vowel and the m or n for which early printers set a tilde: cũ, tẽpus, nõ, tamẽ, salutarẽt."""
    before, after = (
        match.string[max(match.start() - 4, 0) : match.start()],
        match.string[match.end() : match.end() + 1],
    )
    vowel = _TILDE.get(match[0]) or before[-1]
    stem = (before if match[0] in _TILDE else before[:-1])[-3:].lower()
    if after.isalpha():
        is_m = after in "bmpq"
    else:  # non, in, and tamen or nomen; but famem and hiemem
        is_m = not (vowel in "oO" or not stem[-1:].isalpha() or (vowel == "e" and _MEN.search(stem)))
    return _TILDE.get(match[0], "") + ("m" if is_m else "n")


def _joined(match: re.Match[str]) -> str:
    """Close up a word that a hyphen or an inscription's slash divides, but not two words around a dash."""
    mark, gap, second = match[0][0], match["gap"], match["second"]
    first = _FIRST_HALF.search(match.string, max(match.start() - LONGEST_WORD, 0), match.start())
    if not first:
        return match[0]
    ends_line = mark == "/" or "\n" in gap or "\r" in gap
    if (_is_known(first[0] + second) and (ends_line or second.islower())) or (
        ends_line and not (_is_known(first[0]) and _is_known(second))
    ):
        return second + CUT * gap.count(CUT)
    return match[0]


def _is_known(word: str) -> bool:
    form = fold(word)
    return any(host in listed_forms() or exact_readings(host) for host in (form, form.removesuffix("que")))


# In order: the characters without which a repair cannot be needed, what to find, and what to put.
_REPAIRS: list[tuple[str, str, str | Callable[[re.Match[str]], str]]] = [
    (_DIGITS, rf"[{_DIGITS}][{_DIGITS}]*+(?:[a-z]\b)?", " "),  # 12, 12a
    ("=", r"=[A-Z]{1,3}>", ""),  # fec<i=E>t: the stone has E
    ("{", r"\{(?:(?<=[a-z].)[a-z]{1,3}\}|[a-z]{1,3}\}(?=[a-z]))", ""),  # ann{n}os
    *((bracket, re.escape(bracket), "") for bracket in "<>[]{}⟨⟩〈〉"),  # imp<e>rator
    ("(", r"\((?:(?<=\w.)([a-z]{1,12})\??\)|([a-z]{1,3})\)(?=[a-z]))", r"\1\2"),  # co(n)s(ul), (h)eres
    (_TILDES + "\u0303", f"[{_TILDES}]|(?<=[aeiouAEIOU])\u0303", _nasal),
    *((sign, f"q{sign}", "que ") for sign in ";ꝫ"),
    ("&", r"&(?!\w)", " et "),
    *((sign, rf"{sign}(?<=\wu.)(st?)\b", r"s e\1") for sign in "'’"),  # opu'st, odiosu's
    *((sign, rf"{sign}{_SECOND_HALF}", _joined) for sign in "-‐¬/\u00ad"),
    ("уӯў", "(?<=[A-Za-z])[уӯў]|[уӯў](?=[a-z])", "y"),  # the Cyrillic letter, which fonts have with a macron
    *((sign, sign, "") for sign in _INVISIBLE),
]


def split_sentences(text: str) -> list[str]:
    """The sentences of a text in their original wording. A very long one is cut between words.

    >>> split_sentences("Cn. Pompeius et M. Crassus consules fuerunt. Quid tum?")
    ['Cn. Pompeius et M. Crassus consules fuerunt.', 'Quid tum?']
    """
    sentences = (text[start:end].strip() for start, end in pairwise([*sentence_starts(text), len(text)]))
    return [sentence for sentence in sentences if sentence]


def sentence_starts(text: str) -> list[int]:
    """Where each sentence of a text begins. The first begins at 0."""
    starts = [0]
    for match in _END.finditer(text):
        stop, end = match.span()
        if BREAK in match[0] or not _runs_on(text, stop, end):
            if end - starts[-1] > LONGEST_SENTENCE:
                starts += _cuts(text, starts[-1], end)
            starts.append(end)
    return [*starts, *_cuts(text, starts[-1], len(text))]


def _runs_on(text: str, stop: int, end: int) -> bool:
    """Whether the sentence goes on past what looks like its end, text[stop:end]."""
    goes_on = text[end : end + 1].islower()
    if text[stop] == "\n":  # a line's number may have stood after its comma
        return goes_on or text[max(stop - 40, 0) : stop].rstrip().endswith((",", "-"))
    if text[stop] == "?":
        return bool(_DOUBTED.search(text, max(stop - 14, 0), stop + 2))
    if _ABBREVIATED.match(text, stop):
        ends_paragraph = text.count("\n", stop, end) > 1
        return goes_on or not (ends_paragraph or _follows_numeral(text, stop))
    return goes_on and text[stop] == "." and _follows_numeral(text, stop)


def _follows_numeral(text: str, stop: int) -> bool:
    last = _LAST_NUMERAL.search(text, max(stop - 8, 0), stop)
    return bool(last and NUMERAL.fullmatch(last[0]))


def _cuts(text: str, start: int, end: int) -> Iterator[int]:
    """Where to cut a sentence that is too long."""
    while end - start > LONGEST_SENTENCE:
        low, high = start + LONGEST_SENTENCE // 2, start + LONGEST_SENTENCE
        breaks = (text.rfind(space, low, high) for space in ("; ", ": ", " ", "\n", "\t", "\r", "\u00a0"))
        start = next((found + 1 for found in breaks if found > 0), high)
        yield start


def rejoined(text: str) -> str:
    """A text without the hyphens that only divide words.

    >>> rejoined("for-\\ntitudo - ait-\\nmagna")
    'fortitudo - ait-\\nmagna'
    """
    return re.sub(f"-{_SECOND_HALF}", _joined, text)


def spelt_out(text: str) -> str:
    """A text without editors' marks, digits or abbreviations, and with its divided words made whole."""
    for signs, pattern, replacement in _REPAIRS:
        if any(sign in text for sign in signs):
            text = re.sub(pattern, replacement, text)
    parts, done = [], 0
    for stop in _ABBREVIATED.finditer(text):
        if short := _ABBREVIATION.search(text, max(stop.start() - _LONGEST_ABBREVIATION, done), stop.start()):
            is_name = _NAME.match(text, stop.end()) and not _NO_PRAENOMEN.match(text, short.start())
            name = PRAENOMINA.get(short[0].title(), "") if is_name and short[0][0].isupper() else ""
            parts += [text[done : short.start()], name, " "]
            done = stop.end()
    return "".join([*parts, text[done:]])


def is_numeral(word: str) -> bool:
    """Whether a written word is a Roman numeral."""
    return not word.strip("IVXLCDMJUivxlcdmju") and bool(NUMERAL.fullmatch(word))


def written_words(sentence: str) -> list[str]:
    """The words as written, without editors' marks, numbers or abbreviations; praenomina are spelt out.

    >>> written_words("[12] M. Tullius imp<e>rator XII milia")
    ['Marcus', 'Tullius', 'imperator', 'milia']
    """
    return [word for word in WORD.findall(spelt_out(sentence)) if not is_numeral(word)]
