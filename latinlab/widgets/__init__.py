"""Widgets for a class, each made by one call: controls wired to the plots and tables."""

from latinlab.widgets.bench import bench
from latinlab.widgets.explorer import explore
from latinlab.widgets.games import odd_one_out, top_k
from latinlab.widgets.maps import atlas, word_map
from latinlab.widgets.page import page
from latinlab.widgets.search import search
from latinlab.widgets.sums import arithmetic
from latinlab.widgets.uses import history, senses
from latinlab.widgets.word2vec import learning, window

__all__ = [
    "arithmetic",
    "atlas",
    "bench",
    "explore",
    "history",
    "learning",
    "odd_one_out",
    "page",
    "search",
    "senses",
    "top_k",
    "window",
    "word_map",
]
