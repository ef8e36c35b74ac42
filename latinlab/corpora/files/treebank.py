"""Read a treebank in CoNLL-U, keeping its own lemmas."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from latinlab import text
from latinlab.corpora.document import Document
from latinlab.corpora.pieces import GivenToken, Piece, ready_made
from latinlab.errors import LatinlabError


@dataclass(frozen=True)
class Treebank(Document):
    """A document whose body is rows of CoNLL-U."""

    def parts(self, size: int) -> Iterator[Document]:
        """It is read a row at a time, so it need not be cut."""
        yield self

    def piece(self) -> Piece:
        """Its tokens. A sentence is cited by the line of its first row."""
        sentences = (
            (_tokens(rows), wording, f"{self.file}:{line}") for rows, wording, line in self.sentences()
        )
        return ready_made(self.labels, sentences)

    def sentences(self) -> Iterator[tuple[list[tuple[str, str]], str, int]]:
        """Each sentence as its forms and lemmas, its wording, and the number of its first row's line."""
        rows: list[tuple[str, str]] = []
        wording, first = "", 0
        for number, match in enumerate(re.finditer(r"^.*$|\Z", self.body, re.MULTILINE), start=1):
            line = match[0].strip()
            cells = line.split("\t") if "\t" in line else line.split()
            if rows and (not line or line.startswith("#") or cells[0] == "1"):
                yield rows, wording or " ".join(form for form, _ in rows), first
                rows, wording = [], ""
            if line.startswith("#"):
                wording = found[1] if (found := re.match(r"#\s*text\s*=(.*)", line)) else wording
            elif line and (len(cells) < 3 or not re.fullmatch(r"\d+(?:[-.]\d+)?", cells[0])):
                raise LatinlabError(
                    f"is not CoNLL-U at line {number}: it needs a number, a form and a lemma."
                )
            elif (
                line and cells[0].isdecimal()
            ):  # not 1-2, which the next rows spell out, nor the unwritten 1.1
                first = first if rows else number
                rows.append((cells[1], cells[2]))
        if rows:
            yield rows, wording or " ".join(form for form, _ in rows), first


def _tokens(rows: list[tuple[str, str]]) -> list[GivenToken]:
    """The tokens of a sentence. An empty lemma is left to the lemmatiser."""
    tokens: list[GivenToken] = []
    for cell, listed in rows:
        written = text.written_words(cell)
        lemmas = text.written_words(re.sub(r"[#\d].*", "", listed))  # volo#1 and volo1 are volo
        lemma = "".join(text.fold(lemmas[0]).split()) if len(lemmas) == len(written) == 1 else ""
        for word in written:
            forms = text.split_word(word)
            if forms[1:] and lemma.endswith(forms[-1]):  # the treebank takes the ending for part of the word
                forms = (text.fold(word),)
            tokens += [(form, lemma, text.case_of(word) if tokens else text.UNKNOWN) for form in forms[:1]]
            tokens += [(enclitic, "", text.LOWER) for enclitic in forms[1:]]
    return tokens
