"""Make a corpus of a user's file or folder, saying what was left out."""

import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np

from latinlab import text
from latinlab._support.files import existing
from latinlab._support.progress import progress
from latinlab._support.threads import cores
from latinlab.corpora.builder import build
from latinlab.corpora.corpus import Corpus
from latinlab.corpora.document import Document
from latinlab.corpora.files.folders import Copies, files_under
from latinlab.corpora.files.formats import read_documents
from latinlab.corpora.files.labels import LabelTable
from latinlab.corpora.files.treebank import Treebank
from latinlab.corpora.language import is_latin_text, sampled
from latinlab.corpora.pieces import BATCH, Piece, tokenised
from latinlab.corpora.store import counted, tally
from latinlab.corpora.workers import each, starmap_for
from latinlab.errors import LatinlabError

PART = 2_000_000  # characters: a longer text is tokenised in parts, and a shorter one is not worth two cores
_TREEBANK_SAMPLE = 400  # sentences
_SHOWN = 5  # notes in a warning, and unknown words in a note

Batch = list[tuple[Path, Document]]


def read_corpus(path: str | Path) -> Corpus:
    """Read a file, or every file under a folder: plain text, Gutenberg, TEI XML, Tesserae or CoNLL-U.

    A table named texts.csv or texts.xlsx in the same folder gives them authors and dates.
    Whatever is left out is named in a warning and in the corpus's `notes`.
    """
    if (root := existing(path)) is None:
        raise LatinlabError(
            f"There is no file or folder {str(path)[:200]!r}. Check the name, which is read from "
            f"{Path.cwd()}; for Latin in a string use Corpus.from_text."
        )
    files, notes = files_under(root) if root.is_dir() else ([root], [])
    size = sum(file.stat().st_size for file in files if file.is_file())
    batches = _batches(_documents(root, files, notes), min(max(size // cores(), PART), BATCH))
    foreign: dict[Path, list[str]] = {}
    store = build(_noting(each(_piece, batches), foreign))
    for file, sentences in foreign.items():
        first = " ".join(text.written_words(sentences[0])[:6])
        notes.append(
            f"In {file}, left out sentences in English or another language: {len(sentences):,}, "
            f"the first beginning {first!r}."
        )
    notes = list(map(_printable, notes))
    if not len(store.tokens):
        raise LatinlabError(f"{root} holds no Latin text. {_summary(notes) or 'The folder is empty.'}")
    if notes:
        warnings.warn(_summary(notes), stacklevel=2)
    corpus = Corpus.from_store(store, _printable(root.resolve().name if root.is_dir() else root.stem))
    return replace(corpus, notes=(*notes, *_unknown_words(corpus)))


def _documents(root: Path, files: list[Path], notes: list[str]) -> Iterator[tuple[Path, Document]]:
    """The texts of each file in turn, labelled. What is left out of a folder is added to `notes`."""
    folder = root if root.is_dir() else root.parent
    table, copies = LabelTable(folder), Copies()
    for file in progress(files, desc="Reading", unit=" files") if root.is_dir() else files:
        if file == table.file and root.is_dir():
            continue
        name = _printable(file.relative_to(folder).as_posix())
        try:
            documents, remarks = read_documents(file, name)
            documents = _latin(documents, file, remarks)
        except LatinlabError as error:
            if not root.is_dir():
                raise
            notes.append(f"Left out: {error}")
            continue
        notes += [f"In {file}, {remark}." for remark in remarks]
        for document in documents:
            document = replace(document, labels=table.applied(document.labels, name))
            if root.is_dir() and (original := copies.original(document.body, name)):
                notes.append(f"Left out: {file} is a copy of {original}, which is counted once.")
            else:
                yield from ((file, part) for part in document.parts(PART))
    notes += table.notes() if root.is_dir() else []


def _latin(documents: list[Document], file: Path, remarks: list[str]) -> list[Document]:
    """Those of a file's texts that are Latin, of which it must have one."""
    if not any(document.body.strip() for document in documents):
        raise LatinlabError(f"{file} has no Latin text in it.")
    try:
        is_latin = [is_latin_text(_sample(document)) for document in documents]
    except LatinlabError as error:
        raise LatinlabError(f"{file} {error}") from None
    if not any(is_latin):
        raise LatinlabError(
            f"{file} is not Latin: too few of its words are in the dictionary. Give a Latin text."
        )
    pairs = list(zip(documents, is_latin, strict=True))
    remarks += [
        f"left out {document.labels.work!r}, which is not Latin" for document, kept in pairs if not kept
    ]
    return [document for document, kept in pairs if kept]


def _sample(document: Document) -> Iterable[list[str]]:
    if not isinstance(document, Treebank):
        return sampled(document.body)
    wordings = [wording for _, wording, _ in document.sentences()]  # which also finds any fault in its rows
    return map(text.written_words, islice(wordings, _TREEBANK_SAMPLE))


def _batches(documents: Iterable[tuple[Path, Document]], size: int) -> Iterator[Batch]:
    """Runs of documents of about `size` characters. A treebank goes by itself."""
    batch: Batch = []
    filled = 0
    for file, document in documents:
        if batch and (filled >= size or isinstance(document, Treebank)):
            yield batch
            batch, filled = [], 0
        batch.append((file, document))
        filled += size if isinstance(document, Treebank) else len(document.body)
    if batch:
        yield batch


def _piece(batch: Batch) -> tuple[Piece, list[Path]]:
    files, documents = zip(*batch, strict=True)
    return documents[0].piece() if isinstance(documents[0], Treebank) else tokenised(documents), list(files)


def _noting(pieces: Iterable[tuple[Piece, list[Path]]], foreign: dict[Path, list[str]]) -> Iterator[Piece]:
    for piece, files in pieces:
        for number, sentences in piece.foreign.items():
            foreign.setdefault(files[number], []).extend(sentences)
        yield piece


def _unknown_words(corpus: Corpus) -> list[str]:
    """A note on the words that the dictionary lacks, which betray an editor's notes or a bad encoding."""
    store = corpus.store
    counts = counted(store.tokens, len(store.type_form))
    _, capitalised = tally(counts, store.type_lemma, store.type_case, len(store.lemmas))
    doubtful = ~(capitalised > 0.5)
    lemmas = np.array(store.lemmas, dtype=object)[doubtful]
    doubtful[doubtful] = np.logical_not(list(starmap_for(len(corpus))(text.is_latin, zip(lemmas))))
    unknown: Counter[str] = Counter()
    for row in np.flatnonzero(doubtful[store.type_lemma]).tolist():
        if not text.is_latin(form := store.forms[store.type_form[row]]):
            unknown[form] += int(counts[row])
    commonest = ", ".join(f"{form} ({count:,})" for form, count in unknown.most_common(_SHOWN))
    share = unknown.total() / len(corpus)
    return [f"Unknown words, names aside, make {share:.1%}. The commonest: {commonest}."] if unknown else []


def _printable(name: str) -> str:
    """A file's name, which in a locale other than UTF-8 may hold bytes that cannot be shown or saved."""
    return name.encode(errors="surrogateescape").decode(errors="replace")


def _summary(notes: list[str]) -> str:
    more = f" And {len(notes) - _SHOWN:,} more such notes." if notes[_SHOWN:] else ""
    return " ".join(notes[:_SHOWN]) + more
