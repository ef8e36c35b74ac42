"""Cut a text into sentences, and a sentence into its written words."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise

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
# Id. and Non. are words too, except before a month.
_DATE = re.compile(r"(?:Id|Non)\. (?=Ian|Feb|Mart|Apr|Mai|Iun|Iul|Quin[ct]|Sext|Aug|Sept|Oct|No[uv]|Dec)")

# Words that open sentences and are no names, so the letter before is a number or a speaker: "L. De fide".
_NO_NAMES = """
    A Ab Ac Ad An Ante At Atque Atqui Aut Cum Cur De Deinde Dum Ego Ergo Est Et Etenim Etiam Etsi Ex Haec Hanc
    Hic His Hoc Iam Id Igitur Illa Ille Illud In Inter Ita Itaque Item Minime Nam Ne Nec Neque Nihil Non Nos
    Num Nunc Per Post Pro Quae Quam Quare Qui Quia Quibus Quid Quis Quo Quod Quomodo Quoniam Sed Si Sic Sunt
    Tu Tum Tunc Ubi Unde Ut Utrum Verum Vt
"""

_LETTER = r"[^\W\d_]"
_ACCENTS = "\u0300-\u036f"
_DIGITS = r"\d¹²³⁰⁴-⁹₀-₉"
_INVISIBLE = "\u00ad\u200b-\u200d\u2060"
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
_LAST_WORD = re.compile(rf"{_WORD_START}{_LETTER}{{1,7}}['’]?\Z")
_STOPPED_WORD = re.compile(rf"{_WORD_START}({_LETTER}{{1,7}}+)\.")
_PRAENOMEN = re.compile(
    rf"{_WORD_START}({'|'.join(PRAENOMINA)}|CN|SEX|SER|SP|TI)\."
    rf"(?=[\s{CUT}]*+(?!(?:[IVXLCDM]++S?|{'|'.join(_NO_NAMES.split())})\b)[A-ZÆ]{_LETTER})"
)
_FIRST_HALF = re.compile(rf"(?<![\w{_ACCENTS}])[\w{_ACCENTS}]++\Z")
_TILDE = dict(zip("ãẽĩõũÃẼĨÕŨ", "aeiouAEIOU", strict=True))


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


_MEN = re.compile("(?<!fa)(?<!ie)m$")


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


# Each pattern opens with a fixed character or a class of them, which lets `re` skip to the candidates.
_REPAIRS: list[tuple[re.Pattern[str], str | Callable[[re.Match[str]], str]]] = [
    (re.compile(rf"[{_DIGITS}][{_DIGITS}]*+(?:[a-z]\b)?"), " "),  # 12, 12a
    (re.compile(r"=[A-Z]{1,3}>"), ""),  # fec<i=E>t: the stone has E
    (re.compile(r"\{(?:(?<=[a-z].)[a-z]{1,3}\}|[a-z]{1,3}\}(?=[a-z]))"), ""),  # ann{n}os
    (re.compile(r"[<>\[\]{}⟨⟩〈〉]"), ""),  # imp<e>rator
    (re.compile(r"\((?:(?<=\w.)([a-z]{1,12})\??\)|([a-z]{1,3})\)(?=[a-z]))"), r"\1\2"),  # co(n)s(ul), (h)eres
    (re.compile(f"[{''.join(_TILDE)}\u0303](?<=[{''.join(_TILDE)}]|(?<=[aeiouAEIOU]).)"), _nasal),
    (re.compile(r"q[;ꝫ]"), "que "),
    (re.compile(r"&(?!\w)"), " et "),
    (re.compile(r"['’](?<=\wu.)(st?)\b"), r"s e\1"),  # opu'st, odiosu's
    (re.compile(rf"[-‐¬/\u00ad](?<=[\w{_ACCENTS}].)(?P<gap>[\s{CUT}]*+)(?P<second>{WORD.pattern})"), _joined),
    (re.compile(f"[{_INVISIBLE}]"), ""),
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
            starts += _cuts(text, starts[-1], end)
            starts.append(end)
    return [*starts, *_cuts(text, starts[-1], len(text))]


def _runs_on(text: str, stop: int, end: int) -> bool:
    """Whether the sentence goes on past what looks like its end, text[stop:end]."""
    if text[stop] == "\n":  # a line's number may have stood after its comma
        return text[end : end + 1].islower() or text[max(stop - 40, 0) : stop].rstrip().endswith((",", "-"))
    last = text[stop] == "." and _LAST_WORD.search(text, max(stop - 8, 0), stop)
    if not last:
        return False
    if last[0] in ("I", "V", "X") or (len(last[0]) > 1 and NUMERAL.fullmatch(last[0])):
        return text[end : end + 1].islower()
    return _is_abbreviation(last[0]) or bool(_DATE.match(text, last.start()))


def _is_abbreviation(word: str) -> bool:
    return len(word) == 1 or word in _SHORT


def _cuts(text: str, start: int, end: int) -> Iterator[int]:
    """Where to cut a sentence that is too long."""
    while end - start > LONGEST_SENTENCE:
        low, high = start + LONGEST_SENTENCE // 2, start + LONGEST_SENTENCE
        breaks = (text.rfind(space, low, high) for space in ("; ", ": ", " ", "\n", "\t", "\r", "\u00a0"))
        start = next((found + 1 for found in breaks if found > 0), high)
        yield start


def spelt_out(text: str) -> str:
    """A text without editors' marks, digits or abbreviations, and with its divided words made whole."""
    for pattern, replacement in _REPAIRS:
        text = pattern.sub(replacement, text)
    text = _PRAENOMEN.sub(lambda short: PRAENOMINA[short[1].title()] + " ", _DATE.sub("", text))
    return _STOPPED_WORD.sub(lambda word: " " if _is_abbreviation(word[1]) else word[0], text)


def written_words(sentence: str) -> list[str]:
    """The words as written, without editors' marks, numbers or abbreviations; praenomina are spelt out.

    >>> written_words("[12] M. Tullius imp<e>rator XII milia")
    ['Marcus', 'Tullius', 'imperator', 'milia']
    """
    return [word for word in WORD.findall(spelt_out(sentence)) if not NUMERAL.fullmatch(word)]
