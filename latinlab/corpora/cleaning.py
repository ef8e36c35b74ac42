"""Strip a page of the Latin Library down to its Latin."""

import re
from collections import Counter

from latinlab import text

_BREAK = "\0"
_FOOTER = re.compile(r"(?:\s+(?:St\.|[A-Z][\w-]*|the|of|à))*\s+(?:Latin Library|The Classics)[\w\s]*\Z")
_TITLE = re.compile(r"\A\s*.{0,120}(?=\n)")

# What certain pages repeat around every passage: in the law codes a citation, an address and a date.
_FORMULAE = {
    "justinian/digest": r"\n *Dig\. \d[\d.]*\.0\..*|\n *Dig\. \d\S*(?:\s*\n *(?!Dig\.)\S.{0,70}$)?",
    "justinian/codex": r"\n *CJ\.\d.*|\* [^*\n]{0,200}\*|<\s*(?:a |d\.|pp\b|s\.)[^<>]{0,300}>",
    "theodosius/": (
        r"\n *CTh\.\d.*|\binterpretatio\."
        r"|\n *(?:Imp+\.|Ii?dem)[\s\S]{0,70}?\ba+\.(?: et \w+ c\w*\.)?[^.]{0,70}\.(?:\s?[a-z]{1,2}\.)*"
        r"|\b(?:dat|pp|propos|acc)\.[\s\S]{0,200}?con?ss\.|(?<=\.)[^.]{0,90}con?ss\."
    ),
    "gregdecretals": r"\(\s*Et infra:(?:[^()]{0,80}\))?|\[\s*(?:cf|Dat)\.[^\[\]]*\]|H\. d\.",
    "cicero/": r"\n.{0,14}\bScr\. .{0,160}$",  # the editor's place and date of a letter
    "fronto": r"\n.{0,60}\bHout\b.{0,40}$",
    "bible/": r"\d+",  # much of the Vulgate has no punctuation, so each verse is a sentence
}
_DRAMA = re.compile(r"plautus/|ter\.|sen/(?:octavia|sen\.(?:agam|herc|medea|oedip|phaed|phoen|thyes))")
_PRAENOMINA = {"Cn.", "Sex.", "Ser.", "Sp.", "Ti.", "Tib.", "Ap.", "App."}

# Pages that lost the space at the end of each printed line, and pages that gained spaces inside words.
_GLUED = ("1644", "albertanus/", "alfonsi", "columella/columella.arbor", "sen/seneca.ep17", "sen/seneca.ep20")
_BROKEN = ("bible/matthew", "fabe", "gregdecretals")

# Each pattern opens with a fixed character or a class of them, which lets `re` skip to the candidates.
_BRACKETED = re.compile(r"[\[(] *(?:\d[\d\w., -]{0,12}|[IVXLC]+\.?|p\. ?\d+) *[\])]")
_NUMBER = re.compile(r"[0-9][0-9.,:]*(?:[a-f]\b\.?)?")
_HEADING = re.compile(r"\n(?:[^a-zA-Z\n]*+[A-Z][^a-z\n]*+| *[IVX]+\.[ivx]+\.? *)(?=\n)")


def clean(name: str, page: str) -> list[str]:
    """The passages of a page, without site furniture, headings, citations, speakers and numbers.

    >>> clean("bible/genesis.txt", "Genesis\\nCAPUT 1\\n1 fiat lux 2 et facta est\\nThe Latin Library")
    ['fiat lux', 'et facta est']
    """
    page = page.replace("\0", "").replace("\r", "").replace("\t", " ").replace("\xa0", " ")
    page = _TITLE.sub("", page[:-300] + _FOOTER.sub("", page[-300:]))
    page = page.replace("Þ", "fi").replace("þ", "fl")  # ligatures read in the wrong code page
    for prefix, pattern in _FORMULAE.items():
        if name.startswith(prefix):
            page = re.sub(pattern, _BREAK, page, flags=re.MULTILINE)
    page = _without_speakers(_NUMBER.sub("", _BRACKETED.sub("", page)), bool(_DRAMA.match(name)))
    if name.startswith(_GLUED):
        page = _unglued(page)
    if name.startswith(_BROKEN):
        page = _rejoined(page)
    passages = (passage.strip() for passage in _HEADING.sub(_BREAK, page).split(_BREAK))
    return [passage for passage in passages if passage and not passage.isupper()]


def _without_speakers(page: str, drama: bool) -> str:
    """Remove the tags that keep opening lines: "Pyrg." or "SO.", and in plays a bare "Medea" too."""
    tag = r"[A-Z][A-Za-z]+(?:\.| (?=[A-Z]))" if drama else r"[A-Z][A-Za-z]+\."
    opening = Counter(re.findall(rf"\n[ {{]*({tag})", page))
    tags = {tag for tag, lines in opening.items() if lines >= (2 if drama else 8)} - _PRAENOMINA
    if not tags:
        return page
    return re.sub(rf"(?<![\w,] )\{{?\b(?:{'|'.join(map(re.escape, sorted(tags)))})\}}?", "", page)


def _is_latin(word: str) -> bool:
    return text.is_latin(text.fold(word))


def _unglued(page: str) -> str:
    """Cut each rare, unknown word in two where both halves are Latin and one stands elsewhere on the page."""
    counts = Counter(re.findall(r"[A-Za-z]+", page))

    def cut(match: re.Match[str]) -> str:
        word = match[0]
        if counts[word] > 2 or _is_latin(word):
            return word
        cuts = [(word[:i], word[i:]) for i in range(2, len(word) - 1)]
        cuts = [(a, b) for a, b in cuts if (a in counts or b in counts) and _is_latin(a) and _is_latin(b)]
        best = max(cuts, key=lambda two: (counts[two[0]] + 1) * (counts[two[1]] + 1), default=(word,))
        return " ".join(best)

    return re.sub(r"\b[A-Za-z]{6,30}\b", cut, page)


def _rejoined(page: str) -> str:
    """Close the gap between two pieces, one rarer on the page than the word they make and not Latin."""
    pieces = re.split(r"([A-Za-z]+)", page)  # words at the odd places
    counts = Counter(pieces[1::2])
    for i in range(2, len(pieces) - 1, 2):
        first, second = pieces[i - 1], pieces[i + 1]
        if pieces[i] == " " and second.islower():
            rarer = min(first, second, key=counts.__getitem__)
            if counts.get(first + second, 0) >= counts[rarer] and not (
                _is_latin(first) and _is_latin(second)
            ):
                pieces[i] = ""
    return "".join(pieces)
