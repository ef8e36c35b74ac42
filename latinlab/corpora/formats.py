"""Recognise the format of a user's file and unwrap its Latin."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from latinlab import text
from latinlab._support.files import existing_file, read_text
from latinlab.corpora.tei import read_tei
from latinlab.errors import LatinlabError

MEGABYTES = 200
_EXPORT = "Save or export it as plain text (.txt)."
_FOREIGN = {
    b"%PDF": f"is a PDF. {_EXPORT}",
    b"\xd0\xcf\x11\xe0": f"is a Word or other Office file. {_EXPORT}",
    b"{\\rtf": f"is a Rich Text file, from Word or TextEdit. {_EXPORT}",
    (b"PK\x03\x04", b"\x1f\x8b"): "is an archive. Unpack it, and give the folder.",
}
_ZIPPED = {
    ".docx": "a Word file",
    ".odt": "a word processor's file",
    ".xlsx": "a spreadsheet",
    ".epub": "an e-book",
}

_MARKUP = re.compile(r"\s*<(?:\?xml|!doctype|!--|tei|html)", re.IGNORECASE)
_HTML = re.compile(r"<(?:!doctype )?html\b", re.IGNORECASE)
_TESS_TAG = re.compile(r"^[ \t]*<[^<>\n]{1,200}>", re.MULTILINE)
_CONLLU_ROW = re.compile(r"^1(?:\t[^\t\n]*){9}$", re.MULTILINE)
_GUTENBERG_START = re.compile(
    r"^[ *]*(?:START OF TH\w+ PROJECT GUTENBERG[^*]{0,300}\*+|END\W+THE SMALL PRINT.*)", re.I | re.M
)
_GUTENBERG_END = re.compile(r"^[ *]*END OF (?:TH\w+ )?PROJECT GUTENBERG", re.I | re.M)
_COVER = 20  # characters before "Project Gutenberg" in the first line of a header
_GUTENBERG_CREDIT = re.compile(r"\A\s*(?:Produced|Transcribed|E-?text prepared) by(?:.+\n){1,4}\n", re.I)


@dataclass(frozen=True)
class Document:
    """A file's running text or, if it is a treebank, its rows."""

    author: str
    work: str
    body: str
    is_treebank: bool = False
    notes: tuple[str, ...] = ()


def read_document(path: Path, name: str) -> Document:
    """Unwrap a file, whose work is called `name` unless it has a title of its own."""
    _refuse_other_formats(existing_file(path, MEGABYTES))
    body = read_text(path, MEGABYTES).lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    suffix, opening = path.suffix.lower(), body[:10_000]
    if suffix == ".xml" or _MARKUP.match(opening):
        if _HTML.search(opening):
            raise LatinlabError(f"{path} is a web page. {_EXPORT}")
        try:
            author, title, body, notes = read_tei(body)
        except LatinlabError as error:
            raise LatinlabError(f"{path} {error}") from None
        return Document(author, title or name, body, notes=tuple(notes))
    if suffix == ".conllu" or _CONLLU_ROW.search(opening):
        return Document("", name, body, is_treebank=True)
    if suffix == ".tess" or len(_TESS_TAG.findall(opening)) > max(2, opening.count("\n") / 2):
        author, _, work = path.stem.partition(".")  # as in vergil.aeneid.part.1.tess
        work = work.replace("part.", "").replace(".", " ").replace("_", " ").capitalize()
        lines = re.sub(r"\n\s+", "\n", _TESS_TAG.sub("", body))
        return Document(author.replace("_", " ").title() if work else "", work or name, lines)
    return _without_gutenberg(body, name)


def treebank_sentences(conllu: str, path: Path) -> Iterator[tuple[list[tuple[str, str]], str]]:
    """Each sentence of a CoNLL-U file as (written word, lemma key) pairs, with its wording."""
    words: list[tuple[str, str]] = []
    forms: list[str] = []
    wording = ""
    for number, match in enumerate(re.finditer(r"^.*$|\Z", conllu, re.MULTILINE), start=1):
        line = match[0].strip()
        cells = line.split("\t") if "\t" in line else line.split()
        if forms and (not line or line.startswith("#") or cells[0] == "1"):
            yield words, wording or " ".join(forms)
            words, forms, wording = [], [], ""
        if line.startswith("#"):
            wording = found[1] if (found := re.match(r"#\s*text\s*=(.*)", line)) else wording
        elif line and (len(cells) < 3 or not re.fullmatch(r"\d+(?:[-.]\d+)?", cells[0])):
            raise LatinlabError(
                f"{path}, line {number}, is not CoNLL-U: it needs a number, a form and a lemma."
            )
        elif line and cells[0].isdecimal():  # not 1-2, which the next rows spell out, nor the unwritten 1.1
            forms.append(cells[1])
            written = text.written_words(cells[1])
            lemma = text.written_words(re.sub(r"[#\d].*", "", cells[2]))  # volo#1 and volo1 are volo
            words += [
                (word, text.fold(lemma[0]) if len(lemma) == len(written) == 1 else "") for word in written
            ]
    if forms:
        yield words, wording or " ".join(forms)


def _refuse_other_formats(path: Path) -> None:
    try:
        with path.open("rb") as file:
            opening = file.read(8)
    except OSError as error:
        raise LatinlabError(f"Could not read {path}: {error.strerror}.") from None
    if kind := _ZIPPED.get(path.suffix.lower()):
        raise LatinlabError(f"{path} is {kind}. {_EXPORT}")
    for signature, problem in _FOREIGN.items():
        if opening.startswith(signature):  # type: ignore[arg-type]
            raise LatinlabError(f"{path} {problem}")


def _without_gutenberg(body: str, name: str) -> Document:
    """Plain text, without Project Gutenberg's header and licence around each book that has them."""
    header, *books = _GUTENBERG_START.split(body)
    if not books:
        header, books = "", [body]
    fields = dict(re.findall(r"^(Author|Title): *(.*\S)", header, re.MULTILINE)) if len(books) == 1 else {}
    if (
        cover := header.lower().find("project gutenberg")
    ) > _COVER:  # the user's own text, with a book after it
        fields, books = {}, [header[:cover], *books]
    books = [_GUTENBERG_CREDIT.sub("", _GUTENBERG_END.split(book)[0]) for book in books]
    return Document(fields.get("Author", ""), fields.get("Title", name), "\n\n".join(books))
