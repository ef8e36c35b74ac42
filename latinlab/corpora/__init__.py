"""Latin text to train on: the Latin Library, the dictionary's quotations, and a user's own files."""

from latinlab.corpora.corpus import Corpus, require_corpus
from latinlab.corpora.encoded import Encoded
from latinlab.corpora.files import read_corpus
from latinlab.corpora.named import CORPORA, is_prepared, load_corpus

__all__ = ["CORPORA", "Corpus", "Encoded", "is_prepared", "load_corpus", "read_corpus", "require_corpus"]
