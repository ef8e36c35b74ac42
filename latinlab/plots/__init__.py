"""Pictures: plain functions from data to a plotly Figure, all in one theme."""

from latinlab.plots import projection
from latinlab.plots.grids import matrix, similarities
from latinlab.plots.learning import learning
from latinlab.plots.maps import axes, neighbourhood, pca, tsne
from latinlab.plots.relations import arithmetic, arrows, pairs, parallelogram
from latinlab.plots.results import bars, curves, scatter, scores, zipf
from latinlab.plots.uses import credited, history, use_map
from latinlab.plots.vocabulary import vocabulary_map

__all__ = [
    "arithmetic",
    "arrows",
    "axes",
    "bars",
    "credited",
    "curves",
    "history",
    "learning",
    "matrix",
    "neighbourhood",
    "pairs",
    "parallelogram",
    "pca",
    "projection",
    "scatter",
    "scores",
    "similarities",
    "tsne",
    "use_map",
    "vocabulary_map",
    "zipf",
]
