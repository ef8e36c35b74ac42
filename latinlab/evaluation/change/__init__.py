"""Change of meaning between two periods."""

from latinlab.evaluation.change.ranking import sampling_noise, semantic_change

__all__ = ["sampling_noise", "semantic_change"]
