"""Change of meaning between two periods."""

from latinlab.evaluation.change.ranking import CLASSICAL_NOISE, sampling_noise, semantic_change

__all__ = ["CLASSICAL_NOISE", "sampling_noise", "semantic_change"]
