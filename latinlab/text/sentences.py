"""Cut a text into sentences, and a sentence into its written words."""

import re
from collections.abc import Iterator

LONGEST_SENTENCE = 3000  # characters; far below the 10,000 words after which gensim stops reading

PRAENOMINA = {
    "A": "Aulus", "Ap": "Appius", "App": "Appius", "C": "Gaius", "Cn": "Gnaeus", "D": "Decimus", "G": "Gaius",
    "Gn": "Gnaeus", "K": "Kaeso", "L": "Lucius", "M": "Marcus", "M'": "Manius", "M’": "Manius",
    "Mam": "Mamercus", "N": "Numerius", "P": "Publius", "Q": "Quintus", "Ser": "Servius", "Sex": "Sextus",
    "Sp": "Spurius", "T": "Titus", "Ti": "Tiberius", "Tib": "Tiberius",
}  # fmt: skip

# Dates, offices and references. None is also a word, so a full stop after one never ends a sentence.
_ABBREVIATIONS = """kal kl ian febr feb mart apr mai iun iul quint sext aug sept oct nov nou dec cos coss pr tr pl
    trib imp procos hs lib cap cf etc ibid sq sqq seq pp ps psal matth luc ioan cor rom gen ep epist""".split()
_SHORT = {
    *(case(short) for short in _ABBREVIATIONS for case in (str.lower, str.title, str.upper)),
    *(case(short) for short in PRAENOMINA for case in (str, str.upper)),
}
_MONTH = r"(?i:ian|feb|mart|apr|mai[. ]|iun|iul|quint|sext|aug|sept|oct|no[uv]\.|no[uv]em|dec\.|decem)"

_END = re.compile(
    r"""[.!?](?<![.!?]{2})[.!?]*+["'’”»)\]]*+\s++"""  # a full stop and what closes with it
    r"|\n(?<![,-]\n)[ \t\r]*+\n\s*+(?![a-z])"  # an empty line, unless the sentence plainly runs on
)
_LAST_WORD = re.compile(r"(?<![^\W\d_])[^\W\d_]{1,6}['’]?\Z")
_DATE = re.compile(rf"(?:Id|Non)\. {_MONTH}")
_LOWER_CASE_NEXT = re.compile(r"\s*+[a-z]")

_LETTER = r"[^\W\d_]"
_ROMAN = r"M{0,4}(?:CM|CD|D?C{0,4})(?:XC|XL|L?X{0,4})(?:IX|I[VU]|[VU]?I{0,3}[IJ]?)"
_ALSO_WORDS = "(?:[uv]i|di|dii|mi|ii|cui|diu|lui|CUI|DIU)"  # VI, DI and CVI are taken as numerals
NUMERAL = re.compile(rf"(?!{_ALSO_WORDS}\b)(?=\w)(?:{_ROMAN}|{_ROMAN.lower()})")
_WORD = re.compile(rf"{_LETTER}++(?:[\u0300-\u036f]++{_LETTER}*+)*+")
_PRAENOMEN = re.compile(rf"\b({'|'.join(PRAENOMINA)}|CN|SEX|SER|SP|TI)\.\s*+(?=[A-ZÆ]{_LETTER})")
_MARK = re.compile(r"[-‐¬\d<>\[\]{}⟨⟩〈〉(\u00ad\u200b-\u200d\u2060]")
_REPAIRS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (rf"[-‐¬\u00ad](?<={_LETTER}.)[ \t\r]*+\n\s*+(?:\[?\d++\]?\s*+)?(?={_LETTER})", ""),  # uir- tutem
        (r"\d++(?:[a-z]\b)?", " "),  # 12, 12a
        (r"[<>\[\]{}⟨⟩〈〉\u00ad\u200b-\u200d\u2060]", ""),  # imp<e>rator
        (rf"\((?<={_LETTER}.)([a-z]{{1,12}})\)", r"\1"),  # co(n)s(ul)
    ]
]
_STOPPED = re.compile(rf"\b{_LETTER}{{1,6}}+\.")


def split_sentences(text: str) -> list[str]:
    """The sentences of a text in their original wording. A very long one is cut between words.

    >>> split_sentences("Cn. Pompeius et M. Crassus consules fuerunt. Quid tum?")
    ['Cn. Pompeius et M. Crassus consules fuerunt.', 'Quid tum?']
    """
    sentences: list[str] = []
    start = 0
    for end in _END.finditer(text):
        if not _abbreviates(text, end.start()):
            sentences.extend(_pieces(text, start, end.end()))
            start = end.end()
    sentences.extend(_pieces(text, start, len(text)))
    return [sentence for sentence in map(str.strip, sentences) if sentence]


def _abbreviates(text: str, stop: int) -> bool:
    """Whether the character at `stop` is the full stop of an abbreviation or of a numeral in mid-sentence."""
    last = text[stop] == "." and _LAST_WORD.search(text, max(stop - 7, 0), stop)
    if not last:
        return False
    word = last.group()
    if NUMERAL.fullmatch(word) and _LOWER_CASE_NEXT.match(text, stop + 1):
        return True
    return word in _SHORT or (len(word) == 1 and word not in "IVX") or bool(_DATE.match(text, last.start()))


def _pieces(text: str, start: int, end: int) -> Iterator[str]:
    while end - start > LONGEST_SENTENCE:
        limit = start + LONGEST_SENTENCE
        spaces = (
            text.rfind(space, start + LONGEST_SENTENCE // 2, limit) for space in ("; ", ": ", " ", "\n", "\t")
        )
        cut = next((found + 1 for found in spaces if found > 0), limit)
        yield text[start:cut]
        start = cut
    yield text[start:end]


def written_words(sentence: str) -> list[str]:
    """The words as written, without editors' marks, numbers or abbreviations; praenomina are spelt out.

    >>> written_words("[12] M. Tullius imp<e>rator XII milia")
    ['Marcus', 'Tullius', 'imperator', 'milia']
    """
    if _MARK.search(sentence):
        for pattern, replacement in _REPAIRS:
            sentence = pattern.sub(replacement, sentence)
    if sentence.find(".", 0, -1) >= 0 or sentence[-6:].rstrip(".").rpartition(" ")[2] in _SHORT:
        sentence = _PRAENOMEN.sub(lambda short: PRAENOMINA[short[1].title()] + " ", sentence)
        sentence = _STOPPED.sub(lambda word: " " if _abbreviation(word[0][:-1]) else word[0], sentence)
    return [
        word
        for word in _WORD.findall(sentence)
        if word.strip("IVXLCDMJUivxlcdmju") or not NUMERAL.fullmatch(word)
    ]


def _abbreviation(word: str) -> bool:
    return len(word) == 1 or word in _SHORT
