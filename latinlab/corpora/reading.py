"""Make a corpus of a user's file or folder, saying what was left out."""

import os
import re
import warnings
from pathlib import Path

from latinlab import text
from latinlab._support.files import MEGABYTE, existing
from latinlab._support.progress import progress
from latinlab.corpora.builder import build
from latinlab.corpora.corpus import Corpus
from latinlab.corpora.document import Document as Text
from latinlab.corpora.document import Labels
from latinlab.corpora.formats import Document, read_document, treebank_sentences
from latinlab.corpora.language import foreign_words
from latinlab.corpora.pieces import Piece, Token, ready_made, tokenised
from latinlab.errors import LatinlabError, listed

MOST_FILES = 100_000
MOST_MEGABYTES = 2_000
DEEPEST = 20  # folders within folders
_LATIN_SHARE = 0.7  # of a file's words must be in the dictionary
_SAMPLE = 40  # places in a file at which its language is checked


def read_corpus(path: str | Path) -> Corpus:
    """Read a file, or every file under a folder: plain text, Gutenberg, TEI XML, Tesserae or CoNLL-U.

    Whatever is left out is named in a warning and in the corpus's `notes`.
    """
    if (root := existing(path)) is None:
        raise LatinlabError(
            f"There is no file or folder {str(path)[:200]!r}. Check the name, which is read from "
            f"{Path.cwd()}; for Latin in a string use Corpus.from_text."
        )
    builder: list[Piece] = []
    if not root.is_dir():
        notes = _add_file(builder, root, root.stem)
    else:
        files, notes = _files_under(root)
        for file in progress(files, desc="Reading", unit=" files"):
            try:
                notes += _add_file(builder, file, file.relative_to(root).with_suffix("").as_posix())
            except LatinlabError as error:
                notes.append(f"Left out: {error}")
        if not len(builder):
            raise LatinlabError(f"{root} holds no Latin text. {_summary(notes) or 'The folder is empty.'}")
    notes = list(map(_printable, notes))
    if notes:
        warnings.warn(_summary(notes), stacklevel=2)
    name = root.resolve().name if root.is_dir() else root.stem
    return Corpus.from_store(build(builder), _printable(name), notes)


def _printable(name: str) -> str:
    """A file's name, which in a locale other than UTF-8 may hold bytes that cannot be shown or saved."""
    return name.encode(errors="surrogateescape").decode(errors="replace")


def _summary(notes: list[str]) -> str:
    return " ".join(notes[:5]) + (f" And {len(notes) - 5:,} more such notes." if notes[5:] else "")


def _files_under(root: Path) -> tuple[list[Path], list[str]]:
    """The files to read, in the order of their names, and notes on what is passed over."""
    files, hidden, notes, size, entries = [], [], [], 0, 0
    unreadable: list[OSError] = []
    for place, folders, names in os.walk(root, onerror=unreadable.append):
        folder = Path(place)
        hidden += [str((folder / name).relative_to(root)) for name in folders + names if name.startswith(".")]
        folders[:] = [name for name in folders if not name.startswith(".")]
        notes += [
            f"Left out: {folder / name} is a link to a folder."
            for name in folders
            if (folder / name).is_symlink()
        ]
        found = [folder / name for name in names if not name.startswith(".")]
        files += found
        entries += len(folders) + len(names)
        size += sum(file.stat().st_size for file in found if os.path.isfile(file))  # noqa: PTH113
        if (
            entries > MOST_FILES
            or size > MOST_MEGABYTES * MEGABYTE
            or len(folder.parts) - len(root.parts) > DEEPEST
        ):
            raise LatinlabError(
                f"{root} is over the limit of {MOST_FILES:,} files, {MOST_MEGABYTES:,} MB or "
                f"{DEEPEST} levels of folders. Give a folder that holds only the texts."
            )
    notes += [f"Left out: {error.filename} could not be opened ({error.strerror})." for error in unreadable]
    if hidden:
        notes.append(f"Left out as hidden: {listed(sorted(hidden), 'and', most=5)}.")
    # Book 2 comes before book 10.
    return sorted(files, key=lambda file: re.sub(r"\d+", lambda n: n[0].zfill(12), file.as_posix())), notes


def _add_file(builder: list[Piece], file: Path, name: str) -> list[str]:
    """Add a file whole, or raise before adding any of it. Returns notes on what was left out of it."""
    document = read_document(file, _printable(name))
    if not document.body.strip():
        raise LatinlabError(f"{file} has no Latin text in it.")
    if not _is_latin(_sample(document, file)):
        raise LatinlabError(
            f"{file} is not Latin: too few of its words are in the dictionary. Give a Latin text."
        )
    labels = Labels(document.author, document.work)
    notes = [f"In {file}, {note}." for note in document.notes]
    if document.is_treebank:
        rows = treebank_sentences(document.body, file)
        builder.append(ready_made(labels, ((_tokens(pairs), wording, "") for pairs, wording in rows)))
        return notes
    builder.append(tokenised([Text(labels, document.body)]))
    left_out = builder[-1].foreign.get(0, [])
    foreign, first = len(left_out), " ".join(text.written_words(left_out[0])[:6]) if left_out else ""
    if foreign:
        notes.append(
            f"In {file}, left out sentences in English or another language: {foreign:,}, "
            f"the first beginning {first!r}."
        )
    return notes


def _tokens(words: list[tuple[str, str]]) -> list[Token]:
    """The tokens of written words that come with their lemmas. An empty lemma is left to the lemmatiser."""
    tokens = []
    for i, (word, lemma) in enumerate(words):
        forms = text.split_word(word)
        if forms[1:] and lemma.endswith(forms[-1]):  # the treebank takes the ending for part of the word
            forms = (text.fold(word),)
        tokens += [(form, lemma, text.case_of(word) if i else text.UNKNOWN) for form in forms[:1]]
        tokens += [(enclitic, enclitic, text.LOWER) for enclitic in forms[1:]]
    return tokens


def _is_latin(words: list[str]) -> bool:
    """Whether the dictionary knows enough of these written words. Names count for neither side."""
    common = [word for word in words if not word.istitle()] or words
    known = sum(any(map(text.is_latin, text.split_word(word)[:1])) for word in common)
    return known > 0 and known >= _LATIN_SHARE * len(common)


def _sample(document: Document, file: Path) -> list[str]:
    """Words from all through a document, leaving aside foreign sentences unless there is little else."""
    body = document.body
    if document.is_treebank:  # reading every row also finds any fault before the first is added
        sentences = enumerate(treebank_sentences(body, file))
        return [word for i, (pairs, _) in sentences if i < 10 * _SAMPLE for word, _ in pairs]
    step = max(len(body) // _SAMPLE, 1000)
    stretches = (body[start : start + 1000] for start in range(0, len(body), step))
    worded_sentences = [
        text.written_words(one) for stretch in stretches for one in text.split_sentences(stretch)
    ]
    others = [word for words in worded_sentences if not all(foreign_words(words)) for word in words]
    return others if 10 * len(others) >= sum(map(len, worded_sentences)) else []
