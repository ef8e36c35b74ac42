"""Named entities: labelled sentences, and the tagger that serves as the extrinsic test."""

from latinlab.evaluation.entities.sentences import (
    KINDS,
    Tagged,
    entity_f1,
    read_herodotos,
    read_sample,
    written_tokens,
)
from latinlab.evaluation.entities.tagger import Tagger, tagger_scores, train_tagger

__all__ = [
    "KINDS", "Tagged", "Tagger", "entity_f1", "read_herodotos", "read_sample", "tagger_scores",
    "train_tagger", "written_tokens",
]  # fmt: skip
