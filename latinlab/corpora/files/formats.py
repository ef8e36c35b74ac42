"""Recognise the format of a user's file and unwrap its Latin."""

import html
import re
from pathlib import Path
from statistics import median

from latinlab._support.files import existing_file, read_text
from latinlab.corpora.document import Document, Labels
from latinlab.corpora.files.tei import read_tei
from latinlab.corpora.files.treebank import Treebank
from latinlab.errors import LatinlabError

TEXT_MEGABYTES = 200
WRAPPED = range(60, 120)  # characters in the usual line of prose that a typist has broken; verse has fewer
_OPENING = 10_000  # characters by which a format is known
_EXPORT = "Save or export it as plain text (.txt)."
_TABLE = "If it gives authors and dates, name it texts.csv or texts.xlsx."
_SIGNATURES = {
    b"%PDF": f"is a PDF. {_EXPORT}",
    b"\xd0\xcf\x11\xe0": f"is a Word or other Office file. {_EXPORT}",
    b"{\\rtf": f"is a Rich Text file, from Word or TextEdit. {_EXPORT}",
    b"PK\x03\x04": "is an archive. Unpack it, and give the folder.",
    b"\x1f\x8b": "is an archive. Unpack it, and give the folder.",
}
_SUFFIXES = {
    ".docx": f"is a Word file. {_EXPORT}",
    ".odt": f"is a word processor's file. {_EXPORT}",
    ".epub": f"is an e-book. {_EXPORT}",
    ".xlsx": f"is a spreadsheet. {_EXPORT} {_TABLE}",
}

_MARKUP = re.compile(r"\s*+<(?:\?xml|!doctype|!--|tei)", re.IGNORECASE)
_HTML = re.compile(r"<(?:!doctype )?html\b", re.IGNORECASE)
_TAG = re.compile(r"</[a-z]\w{0,12}>|<br ?/?>", re.IGNORECASE)  # an editor's <et> is never closed
_ENTITY = re.compile(r"&#?\w{2,8};")
_TESS_LINE = re.compile(r"^[ \t]*+<(?=[^<>\n]{0,200}\d)([^<>\n]{1,200})>", re.MULTILINE)
_CONLLU_ROW = re.compile(r"^1(?:\t[^\t\n]*){9}$", re.MULTILINE)
# What a page break puts between the halves of a word: lines in capitals or with a page number.
_RUNNING_HEAD = re.compile(
    r"-[ \t]*+\n((?:(?:[^a-z\n]{0,80}+|(?=.{0,60}\d)[ \t\f]*+[^a-z\s].{0,60}+)\n){1,8})(?=[ \t\f]*+[a-z])"
)
_GUTENBERG = re.compile(
    r"^[ *]*+(?:(START OF TH\w+ PROJECT GUTENBERG[^*]{0,300}\*+|END\W+THE SMALL PRINT.*)"
    r"|END OF (?:TH\w+ )?PROJECT GUTENBERG)",
    re.IGNORECASE | re.MULTILINE,
)
_COVER = 20  # characters before "Project Gutenberg" in the first line of a header
_GUTENBERG_CREDIT = re.compile(r"\s*+(?:Produced|Transcribed|E-?text prepared) by(?:.+\n){1,4}\n", re.I)


def read_documents(path: Path, name: str) -> tuple[list[Document], list[str]]:
    """The texts of a file, and notes on what could not be read. `name` is the file's, as it is cited."""
    _refuse_other_formats(existing_file(path, TEXT_MEGABYTES))
    body = read_text(path, TEXT_MEGABYTES).lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    suffix, opening, work = path.suffix.lower(), body[:_OPENING], name.removesuffix(path.suffix)
    if suffix in (".html", ".htm") or _HTML.search(opening):
        raise LatinlabError(f"{path} is a web page. {_EXPORT}")
    if suffix == ".xml" or _MARKUP.match(opening):
        try:
            return read_tei(body, work)
        except LatinlabError as error:
            raise LatinlabError(f"{path} {error}") from None
    if suffix == ".conllu" or _CONLLU_ROW.search(opening):
        return [Treebank(Labels(work=work), body, file=name)], []
    if tag := _TAG.search(opening):
        raise LatinlabError(f"{path} has the tags of a web page or of XML, such as {tag[0]}. {_EXPORT}")
    body = _ENTITY.sub(lambda entity: html.unescape(entity[0]).replace("\n", " "), body)
    if suffix == ".tess" or 2 * len(_TESS_LINE.findall(opening)) > len(_lines(opening)):
        return [_tesserae(body, Path(name).stem, work)], []
    labels, body = _without_gutenberg(body, work)
    body = _RUNNING_HEAD.sub(lambda head: f"-\n{_line_breaks(head[1])}", body)
    is_wrapped = int(median(map(len, _lines(body.lstrip()[:_OPENING]) or [""]))) in WRAPPED
    return [Document(labels, body, keeps_lines=not is_wrapped, file=name)], []


def _lines(body: str) -> list[str]:
    return [" ".join(words) for line in body.split("\n") if (words := line.split())]


def _line_breaks(body: str) -> str:
    """What stays of a stretch that is left out, so that the later lines keep their numbers."""
    return "\n" * body.count("\n")


def _refuse_other_formats(path: Path) -> None:
    try:
        with path.open("rb") as file:
            opening = file.read(8)
    except OSError as error:
        raise LatinlabError(f"Could not read {path}: {error.strerror}.") from None
    signed = (problem for signature, problem in _SIGNATURES.items() if opening.startswith(signature))
    if problem := _SUFFIXES.get(path.suffix.lower()) or next(signed, ""):
        raise LatinlabError(f"{path} {problem}")


def _tesserae(body: str, stem: str, name: str) -> Document:
    """Lines tagged as <verg. aen. 7.595>, in a file named as vergil.aeneid.part.7.tess."""
    author, _, work = stem.replace("_", " ").partition(".")
    work = work.replace("part.", "").replace(".", " ").capitalize()
    untagged, *tagged = _TESS_LINE.split(body)
    lines, places, start = [untagged], [], len(untagged) + 1
    for tag, line in zip(tagged[::2], tagged[1::2], strict=True):
        cited = re.search(r"(?<!\S)\S*\d.*", tag)
        places.append((start, cited[0].strip(" .") if cited else ""))
        lines.append(line.strip())
        start += len(lines[-1]) + 1
    return Document(
        Labels(author.title() if work else "", work or name), "\n".join(lines), places, keeps_lines=True
    )


def _without_gutenberg(body: str, name: str) -> tuple[Labels, str]:
    """Plain text, without Project Gutenberg's header and licence around each book that has them."""
    marks = list(_GUTENBERG.finditer(body)) if "GUTENBERG" in body or "Gutenberg" in body else []
    if not marks:
        return Labels(work=name), body
    header = body[: marks[0].start()]
    cover = header.lower().find("project gutenberg")
    own = len(header) if not marks[0][1] else cover if cover > _COVER else 0  # the user's text, before a book
    kept = [header[:own], _line_breaks(header[own:])]
    for mark, end in zip(marks, [*(mark.start() for mark in marks[1:]), len(body)], strict=True):
        credit = _GUTENBERG_CREDIT.match(body, mark.end(), end)
        start = (credit or mark).end() if mark[1] else end
        kept += [_line_breaks(body[mark.start() : start]), body[start:end]]
    is_one_book = not own and sum(bool(mark[1]) for mark in marks) == 1
    fields = dict(re.findall(r"^(Author|Title):(.*)", header, re.MULTILINE)) if is_one_book else {}
    author, title = (" ".join(fields.get(field, "").split()) for field in ("Author", "Title"))
    return Labels(author, title or name), "".join(kept)
