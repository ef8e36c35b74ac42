"""The Embedding type, its vocabulary, word arithmetic, and files of vectors."""

from latinlab.embedding.geometry import centred, largest, unit_rows
from latinlab.embedding.loading import load_embedding, shipped
from latinlab.embedding.vectors import PARTS_OF_SPEECH, Embedding, require_embedding
from latinlab.embedding.vocabulary import UNITS, Reading, Vocabulary, as_words, is_name

__all__ = [
    "PARTS_OF_SPEECH", "UNITS", "Embedding", "Reading", "Vocabulary", "as_words", "centred", "is_name",
    "largest", "load_embedding", "require_embedding", "shipped", "unit_rows",
]  # fmt: skip
