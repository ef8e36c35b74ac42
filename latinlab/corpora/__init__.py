"""Latin text to train on: the Latin Library, the dictionary's quotations, and a user's own files."""

from latinlab.corpora.corpus import Corpus
from latinlab.corpora.encoded import Encoded

__all__ = ["Corpus", "Encoded"]
