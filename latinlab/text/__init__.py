"""Latin spelling, tokens, lemmas and glosses."""

from functools import cache
from pathlib import Path

from latinlab._support.storage import fingerprint
from latinlab.text.context import NEEDS_CONTEXT, lemma_in_context
from latinlab.text.display import Entry, entry, gloss, is_headword, part_of_speech, spelling
from latinlab.text.english import from_english
from latinlab.text.folding import fold
from latinlab.text.foreign import is_latin_lemma
from latinlab.text.lemmas import CAPITAL, LOWER, UNKNOWN, case_of, lemmatize, lemmatize_types
from latinlab.text.lexicon import LEXICON
from latinlab.text.lookup import candidates, frequency, guesses, is_latin
from latinlab.text.paradigms import paradigm
from latinlab.text.sentences import split_sentences, written_words
from latinlab.text.tokens import COMPOUNDS, split_word, tokenize

__all__ = [
    "CAPITAL", "COMPOUNDS", "LOWER", "NEEDS_CONTEXT", "UNKNOWN", "Entry", "candidates", "case_of", "entry",
    "fold", "frequency", "from_english", "gloss", "guesses", "is_headword", "is_latin", "is_latin_lemma",
    "lemma_in_context", "lemmatize", "lemmatize_types", "paradigm", "part_of_speech", "spelling",
    "split_sentences", "split_word", "tokenize", "version", "written_words",
]  # fmt: skip

# These only show words to people or read what they type. Any other file is taken to affect lemmas.
_ONLY_SHOWN = {
    "display.py", "english.py", "paradigms.py", "words.tsv.gz", "english.tsv.gz", "english.txt",
    "glosses.txt", "paradigms.txt", "readings.txt", "README.md",
}  # fmt: skip


@cache
def version() -> str:
    """A digest of all the code and tables that decide tokens and lemmas. No dependency has a say in them."""
    files = [*sorted(Path(__file__).parent.glob("*.py")), *sorted(LEXICON.glob("[!.]*.*"))]
    contents = (file.read_bytes() for file in files if file.name not in _ONLY_SHOWN)
    return fingerprint(*(content.replace(b"\r\n", b"\n") for content in contents))  # the same on Windows
