"""Maps to steer: chosen words under PCA or t-SNE, and the searchable atlas of a whole vocabulary."""

import ipywidgets as ipw
import numpy as np
import pandas as pd

from latinlab import plots
from latinlab.embedding import Embedding
from latinlab.errors import LatinlabError, require_int
from latinlab.plots import vocabulary
from latinlab.plots.projection import usable_perplexity
from latinlab.plots.words import Words, chosen
from latinlab.widgets.markup import table
from latinlab.widgets.parts import Vectors, Widget, control, loaded, watch
from latinlab.widgets.search import Searching, first_word

_REACH = 0.08  # how far a zoomed atlas sees, on a map that runs from -1 to 1


def word_map(emb: Vectors, words: Words, perplexity: int | None = None, seed: int = 0) -> "WordMap":
    """See how a map of the same words changes with the method, the perplexity and the seed."""
    return WordMap(loaded(emb), words, perplexity, require_int("seed", seed, 0, 9_999))


def atlas(emb: Vectors = "best", word: str | None = None, most: int | None = None) -> "Atlas":
    """Find a word on the map of the whole vocabulary, or of its `most` commonest words."""
    emb = loaded(emb)
    return Atlas(
        emb,
        first_word(emb) if word is None else word,
        len(emb) if most is None else require_int("most", most),
    )


class WordMap(Widget):
    """Controls: method, perplexity and seed."""

    def __init__(self, emb: Embedding, words: Words, perplexity: int | None, seed: int) -> None:
        super().__init__()
        self.emb, self._words, self._dots = emb, words, chosen(emb, words).dots
        count = len(self._dots)
        start = int(usable_perplexity(perplexity, count))
        self.method = control(ipw.Dropdown, "Method", 170, options=["t-SNE", "PCA"])
        self.perplexity = control(
            ipw.IntSlider, "Perplexity", 380, value=start, min=1, max=max(start, min(count - 1, 100))
        )
        self.seed = control(ipw.BoundedIntText, "Seed", 130, value=seed, max=9_999)
        self.arrange([self.method, self.perplexity, self.seed])
        watch(self.refresh, self.method, self.perplexity, self.seed)
        self.refresh()

    def refresh(self) -> None:
        """Draw the map that the controls ask for."""
        self.perplexity.disabled = self.seed.disabled = self.method.value == "PCA"
        if self.method.value == "PCA":
            self.chart.show(plots.pca(self.emb, self._words))
        else:
            self.chart.show(plots.tsne(self.emb, self._words, 2, self.perplexity.value, self.seed.value))

    def static(self) -> str:
        words = pd.DataFrame([(dot.group, dot.label) for dot in self._dots], columns=["category", "words"])
        return table(
            words.groupby("category", sort=False, as_index=False).agg(", ".join), "The words on the map"
        )


class Atlas(Searching):
    """Controls: word and zoom."""

    def __init__(self, emb: Embedding, word: str, most: int) -> None:
        super().__init__(emb, word)
        self._places = vocabulary.layout(emb)
        self.chart.backdrop = [
            vocabulary.backdrop(emb, self._places, most) | {"customdata": emb.words[:most]}
        ]
        self.zoom = control(ipw.Checkbox, "Zoom in on it", 160, indent=False)
        self.arrange([self.word, self.zoom])
        watch(self.refresh, self.word, self.zoom)
        self.refresh()

    def refresh(self) -> None:
        """Point out the word in the box, and its neighbours."""
        with self.friendly():
            if (key := self.read()) not in self.emb.index:
                raise LatinlabError(f"{key} is not in this vocabulary, so it has no place on the map.")
            self._near = self.emb.neighbours(key)
            words, view = (
                {self.emb.shown(key): [key], "nearest neighbours": list(self._near.word)},
                None,
            )
            if self.zoom.value:
                centre = self._places[self.emb.index[key]]
                view = centre + [[-_REACH], [_REACH]]
                rows = np.flatnonzero((np.abs(self._places - centre) < _REACH).all(axis=1))
                words["common words here"] = [self.emb.words[row] for row in rows[:40]]
            note = "Hover to read a word, click to move there, drag to zoom."
            self.chart.show(vocabulary.spotlight(self.emb, self._places, words, note, view=view))

    def static(self) -> str:
        return super().static() + ("" if self.chart.figure is None else table(self._near))
