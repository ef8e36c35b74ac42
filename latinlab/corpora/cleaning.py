"""Strip a page of the Latin Library down to its Latin."""

import re
from collections import Counter

_BREAK = "\0"
_FOOTER = re.compile(r"(?:\s+(?:St\.|[A-Z][\w-]*|the|of|à))*\s+(?:Latin Library|The Classics)[\w\s]*\Z")
_TITLE = re.compile(r"\A\s*.{0,120}\n")

# The law codes repeat a citation, an address or a date around every ruling.
_FORMULAE = {
    "justinian/digest": r"^ *Dig\. \d[\d.]*\.0\..*|^ *Dig\. \d\S*\s*(?:\n.{0,70}$)?",
    "justinian/codex": r"^ *CJ\.\d.*|\* [^*\n]{0,200}\*|<\s*(?:a \d|d\.|pp\b|s\.)[^<>]{0,300}>",
    "theodosius/": (
        r"^ *CTh\.\d.*|\binterpretatio\."
        r"|^ *(?:Imp+\.|Ii?dem)[\s\S]{0,70}?\ba+\.(?: et \w+ c\w*\.)?[^.]{0,70}\.(?:\s?[a-z]{1,2}\.)*"
        r"|\b(?:dat|data|pp|proposita|propos|acc)\.?\s(?=[ivx]+\b|prid|kal|k\.|non\.|id\.)[\s\S]{0,200}?con?ss\."
    ),
    "gregdecretals": r"\(\s*Et infra:(?:[^()]{0,80}\))?|\[\s*(?:cf|Dat)\.[^\[\]]*\]|\bH\. d\.",
    "cicero/": r"^.{0,14}\bScr\. .{0,160}$",  # the editor's place and date of a letter
    "fronto": r"^.*\bHout\b.{0,40}$",
    "bible/": r"\b\d+\b",  # much of the Vulgate has no punctuation, so each verse is a sentence
}
_DRAMA = re.compile(r"plautus/|ter\.|sen/(?:octavia|sen\.(?:agam|herc|medea|oedip|phaed|phoen|thyes))")
_PRAENOMINA = {"Cn.", "Sex.", "Ser.", "Sp.", "Ti.", "Tib.", "Ap.", "App."}

_NUMBER = re.compile(r"[\[(] *(?:\d[\d\w., -]{0,12}|[IVXLC]+\.?|p\. ?\d+) *[\])]|\d[\d.,:]*(?:[a-f]\b\.?)?")
_CHAPTER = re.compile(r"(?:^|(?<=[.?!] )) *(?:[IVXLC]{2,}|[IVX]) ?\.(?=\s+[A-Z])", re.MULTILINE)
_HEADING = re.compile(r"^[^a-zA-Z\n]*+[A-Z][^a-z\n]*+$|^ *[IVX]+\.[ivx]+\.? *$", re.MULTILINE)


def clean(name: str, page: str) -> list[str]:
    """The passages of a page, without site furniture, headings, citations, speakers and numbers."""
    page = page.replace("\0", "").replace("\r", "").replace("\t", " ").replace("\xa0", " ")
    page = _TITLE.sub("", page[:-300] + _FOOTER.sub("", page[-300:]))
    for prefix, pattern in _FORMULAE.items():
        if name.startswith(prefix):
            page = re.sub(pattern, _BREAK, page, flags=re.MULTILINE)
    page = _without_speakers(_NUMBER.sub("", page), bool(_DRAMA.match(name)))
    return _CHAPTER.sub("", _HEADING.sub(_BREAK, page)).split(_BREAK)


def _without_speakers(page: str, drama: bool) -> str:
    """Remove the tags that keep opening lines: "Pyrg." or "SO.", and in plays a bare "Medea" too."""
    tag = r"[A-Z][A-Za-z]+(?:\.| (?=[A-Z]))" if drama else r"[A-Z][A-Za-z]+\."
    opening = Counter(re.findall(rf"\n *({tag})", page))
    tags = {tag for tag, lines in opening.items() if lines >= (2 if drama else 8)} - _PRAENOMINA
    if not tags:
        return page
    return re.sub(rf"(?<![\w,] )\b(?:{'|'.join(map(re.escape, sorted(tags)))})", "", page)
