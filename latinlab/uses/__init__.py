"""A vector for each occurrence of a word: concordances, groups, senses, comparisons and search."""

from latinlab.uses.comparison import Comparison, compare_uses
from latinlab.uses.occurrences import Uses, credit, uses

__all__ = ["Comparison", "Uses", "compare_uses", "credit", "uses"]
