"""Strip a page of the Latin Library down to its Latin."""

import re
from collections import Counter

from latinlab import text
from latinlab.text.sentences import BREAK, PRAENOMINA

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
    # The editor's place and date of a letter.
    "cicero/": r"\n.{0,14}\bScr\. .{0,160}$|\[[^\[\]]{0,80} B\.C\.[^\[\]]{0,40}\]",
    "alcuin/rhetorica": r"\b[AK]\.",  # Alcuin and Charlemagne
    "valmax": r"\.init\.",
    "fronto": r"\n.{0,60}\bHout\b.{0,40}$",
    "bible/": r"\d+|CAPUT",  # much of the Vulgate has no punctuation, so each verse is a sentence
}
DRAMA = re.compile(r"plautus/|ter\.|sen/(?:octavia|sen\.(?:agam|herc|medea|oedip|phaed|phoen|thyes))")
_DIALOGUE = re.compile(r"vergil/ec|" + DRAMA.pattern)
_SPEAKER_LINE = re.compile(r"(?<=\n) *(?:[A-Z][a-z]+(?= *\n)|[A-Z][A-Z ]+:)")
_LOST_S = re.compile(r"'(?<=[a-z]{2}[ui]')(?![a-z])")  # Terence's nullu' sum
_SHORTEST_VERSE = 5  # words in capitals that, within a poem, are an inscription and no heading

# Pages that lost the space at the end of each printed line, and pages that gained spaces inside words.
_GLUED = ("1644", "albertanus/", "alfonsi", "columella/columella.arbor", "sen/seneca.ep17", "sen/seneca.ep20")
_BROKEN = ("bible/matthew", "fabe", "gregdecretals")

# Each pattern opens with a fixed character or a class of them, which lets `re` skip to the candidates.
_BRACKETED = re.compile(r"[\[(] *(?:\d[\d\w., -]{0,12}|[IVXLC]+\.?|p\. ?\d+) *[\])]")
_NUMBER = re.compile(r"[0-9][0-9.,:]*(?:[a-f]\b\.?)?")
_HEADING = re.compile(r"\n(?:[^a-zA-Z\n]*+[A-Z][^a-z\n]*+| *[IVX]+\.[ivx]+\.? *)(?=\n)")


# Greek in Latin letters: lo/gos in Beta Code, or marked as g-logos.
_GREEK_SIGN = re.compile(r"[/\\=-](?<=[aehiouw()][/\\=]|\bg-)")
_GREEK = re.compile(r"(?<!\S)\S{0,30}?(?:[aehiouw()][/\\=]|\b[Gg]-(?=\w))[\w()/\\=|+?]*")


def mended(name: str, page: str) -> str:
    """A page with plain spaces, and with the damage that some pages have suffered undone.

    >>> mended("fabe.txt", "ar bitrium in\\xa0arbitrium")
    'arbitrium in arbitrium'
    """
    page = page.replace("\0", "").replace("\r", "").replace("\t", " ").replace("\xa0", " ")
    page = page.replace("Þ", "fi").replace("þ", "fl")  # ligatures read in the wrong code page
    page = page[:-300] + _FOOTER.sub("", page[-300:])
    if name.startswith(_GLUED):
        page = _unglued(page)
    if name.startswith(_BROKEN):
        page = _rejoined(page)
    if name.startswith("ter."):
        page = _LOST_S.sub("s", page)
    return _TITLE.sub("", page)


def cleaned(name: str, page: str, verse: bool = False) -> str:
    """A mended page with spaces in place of its headings, citations, speakers and numbers.

    It keeps its length, so the numbers that were read from the page still point to the right words.

    >>> cleaned("livy/liv.1.txt", "[1] Iam primum 2 omnium")
    '    Iam primum   omnium'
    """
    for prefix, pattern in _FORMULAE.items():
        if name.startswith(prefix):
            page = re.sub(pattern, _break, page, flags=re.MULTILINE)
    if len(_GREEK_SIGN.findall(page)) > 2:
        page = _GREEK.sub(_without_greek, page)
    page = _NUMBER.sub(_blank, _BRACKETED.sub(_blank, page))
    if _DIALOGUE.match(name):
        page = _SPEAKER_LINE.sub(_blank, page)
    drama = bool(DRAMA.match(name))
    page = _without_speakers(page, drama)
    return _HEADING.sub(_unless_verse if verse and not drama else _break, page + "\n")[:-1]


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[0])


def _break(match: re.Match[str]) -> str:
    return BREAK.ljust(len(match[0]))


def _without_greek(match: re.Match[str]) -> str:
    first = match[0].partition("/")[0]  # a slash may also end a quoted verse
    return match[0] if len(first) > 4 and first.isalpha() and _is_latin(first) else "…".ljust(len(match[0]))


def _unless_verse(heading: re.Match[str]) -> str:
    line_before = heading.string[heading.string.rfind("\n", 0, heading.start()) + 1 : heading.start()]
    is_verse = len(heading[0].split()) >= _SHORTEST_VERSE and len(line_before.split()) >= _SHORTEST_VERSE
    return heading[0] if is_verse else _break(heading)


def _without_speakers(page: str, drama: bool) -> str:
    """Remove the tags that keep opening lines: "Pyrg." or "SO.", and in plays a bare "Medea" too."""
    tag = r"[A-Z](?:[A-Za-z]*\.|[A-Za-z]+ (?=[A-Z]))" if drama else r"[A-Z][A-Za-z]+\."
    opening = Counter(re.findall(rf"\n[ {{]*({tag})", page))
    tags = {tag for tag, lines in opening.items() if lines >= (2 if drama else 8)}
    if not drama:
        tags -= {f"{short}." for short in PRAENOMINA}
    if not tags:
        return page
    return re.sub(rf"(?<![\w,] )\{{?\b(?:{'|'.join(map(re.escape, sorted(tags)))})\}}?", _blank, page)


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
        if first + second in counts and pieces[i] == " " and second.islower():
            rarer = min(first, second, key=counts.__getitem__)
            if counts[first + second] >= counts[rarer] and not (_is_latin(first) and _is_latin(second)):
                pieces[i] = ""
    return "".join(pieces)
