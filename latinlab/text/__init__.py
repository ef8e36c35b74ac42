"""Latin spelling, tokens, lemmas and glosses."""

from functools import cache
from pathlib import Path

from latinlab._support.storage import fingerprint
from latinlab.text.display import Entry, entry, gloss, part_of_speech, spelling
from latinlab.text.english import from_english
from latinlab.text.folding import fold
from latinlab.text.lemmas import lemmatize, lemmatize_vocabulary
from latinlab.text.lexicon import LEXICON
from latinlab.text.lookup import candidates, guesses, is_latin
from latinlab.text.paradigms import paradigm
from latinlab.text.sentences import split_sentences, written_words
from latinlab.text.tokens import split_word, tokenize

__all__ = [
    "Entry", "candidates", "entry", "fold", "from_english", "gloss", "guesses", "is_latin", "lemmatize",
    "lemmatize_vocabulary", "paradigm", "part_of_speech", "spelling", "split_sentences", "split_word",
    "tokenize", "version", "written_words",
]  # fmt: skip


@cache
def version() -> str:
    """A digest of all the code and tables that decide tokens and lemmas. No dependency has a say in them."""
    modules = ("folding", "sentences", "lexicon", "morphology", "guessing", "tokens", "lemmas")
    files = [Path(__file__).with_name(f"{module}.py") for module in modules]
    files += [LEXICON / name for name in ("forms.txt", "stems.tsv.gz", "endings.tsv.gz")]
    return fingerprint(*(file.read_bytes().replace(b"\r\n", b"\n") for file in files))  # the same on Windows
