"""Maps to steer: chosen words under PCA or t-SNE, and the atlas of a whole vocabulary."""

import json
from dataclasses import replace

import ipywidgets as ipw
import numpy as np
import pandas as pd

from latinlab import plots
from latinlab.embedding import Embedding
from latinlab.errors import LatinlabError, require_int
from latinlab.plots.projection import usable_perplexity
from latinlab.plots.scene import Points
from latinlab.plots.vocabulary import REGION, VocabularyMap
from latinlab.plots.words import Words, chosen, dot, keys_of
from latinlab.widgets.base import Widget
from latinlab.widgets.lookup import WordWidget, first_word, seen
from latinlab.widgets.markup import button, quiet, table, tag
from latinlab.widgets.models import Vectors, caution, loaded
from latinlab.widgets.parts import control, watch

_REACH = 0.08  # how far an atlas that is zoomed in on a word sees, on a map that runs from -1 to 1
_NO_REGION = -1
_POINTS = 300  # words drawn at once: a browser repaints this many in a blink


def word_map(emb: Vectors, words: Words, perplexity: int | None = None, seed: int = 0) -> "WordMap":
    """See how a map of the same words changes with the method, the perplexity and the seed."""
    return WordMap(loaded(emb), words, perplexity, require_int("seed", seed, 0, 9_999))


def atlas(emb: Vectors = "best", word: str | None = None, most: int | None = None) -> "Atlas":
    """Browse the map of the whole vocabulary, or of its `most` commonest words."""
    emb = loaded(emb)
    caution(emb)
    most = len(emb) if most is None else require_int("most", most)
    return Atlas(emb, first_word(emb) if word is None else word, most)


class WordMap(Widget):
    """Controls: method, perplexity and seed."""

    def __init__(self, emb: Embedding, words: Words, perplexity: int | None, seed: int) -> None:
        super().__init__()
        self.emb, self._words, self._dots = emb, words, chosen(emb, words).dots
        self.message.html = quiet(caution(emb))
        count = len(self._dots)
        start = int(usable_perplexity(perplexity, count))
        most = max(start, min(count - 1, 100))
        self.method = control(ipw.Dropdown, "Method", "short", options=["t-SNE", "PCA"])
        self.perplexity = control(ipw.IntSlider, "Perplexity", value=start, min=1, max=most)
        self.seed = control(ipw.BoundedIntText, "Seed", value=seed, max=9_999)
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


class Atlas(WordWidget):
    """Controls: word, region, zoom and whole. The view stays as it is while the word is in sight."""

    def __init__(self, emb: Embedding, word: str, most: int) -> None:
        super().__init__(emb, word, point=self._click, zoom=lambda corners: self._look(json.loads(corners)))
        self._map, self._most = VocabularyMap(emb), most
        self._regions = self._map.regions
        self._keys: list[str] = []  # the word, then its neighbours
        names = [(self._name(region), region) for region in range(len(self._regions.typical))]
        by_name = sorted(names, key=lambda option: option[0].lower())
        self.region = control(ipw.Dropdown, "Region", options=[("choose one", _NO_REGION), *by_name])
        self.zoom = control(ipw.Checkbox, "Zoom in on the word", indent=False)
        self.whole = control(ipw.Button, "Whole map")
        self.arrange([self.word, self.region, self.whole], [self.zoom], stage=[self.chart, self.panel])
        watch(self.refresh, self.word)
        watch(self._visit, self.region)
        watch(lambda: self._look(self._round_the_word(_REACH) if self.zoom.value else None), self.zoom)
        watch(lambda: self._look(None), self.whole)
        self.refresh()

    def refresh(self) -> None:
        """Point out the word in the box, and its neighbours."""
        emb, zoom = self.emb, self.chart.zoom
        with self.friendly(clear=False):
            self._keys, self.panel.html = [], ""
            reading = self.read(emb)
            if reading.key not in emb.index:
                raise LatinlabError(
                    f"{reading.word} is not in this vocabulary, so it has no place on the map."
                )
            near, row = emb.neighbours(reading.key), emb.index[reading.key]
            self._keys = [reading.key, *keys_of(emb, near.word)]
            region = self._regions.of_word[row]
            visit = button("point", f"{REGION}{region}", f"in the region of {self._name(region)}")
            self.message.html = self.heading(emb, reading, seen(emb, reading.key), visit, caution(emb))
            words = [button("go", key, tag("b", emb.shown(key))) for key in self._keys[1:]]
            rows = pd.DataFrame({"word": words, "gloss": list(near.gloss)}, dtype=object)
            self.panel.html = table(rows, "Nearest words", "go", self._keys[1:])
            place = self._regions.places[row]
            if zoom and not ((zoom[0] <= place) & (place <= zoom[1])).all():
                zoom = self._round_the_word(np.ptp(zoom, axis=0) / 2)
                self.region.value = _NO_REGION
        self._look(zoom)

    def _name(self, region: int) -> str:
        return "{} ({})".format(*self._map.name(region)).removesuffix(" ()")

    def _round_the_word(self, reach: float | np.ndarray) -> Points | None:
        if not self._keys:
            return None
        place = self._regions.places[self.emb.index[self._keys[0]]]
        return [(place - reach).tolist(), (place + reach).tolist()]

    def _click(self, point: str) -> None:
        if point.startswith(REGION):
            self.region.value = _NO_REGION  # so that the region on show can be chosen again
            self.region.value = int(point.removeprefix(REGION))
        else:
            self.go(point)

    def _visit(self) -> None:
        """Zoom to the region in the menu, and move to the word that names it if the word lies elsewhere."""
        if (region := self.region.value) != _NO_REGION:
            self._look(self._regions.corners(region).tolist())
            if not self._keys or self._regions.of_word[self.emb.index[self._keys[0]]] != region:
                self.go(self._regions.typical[region][0])

    def _look(self, zoom: Points | None) -> None:
        """Draw the whole map, or the part between two corners."""
        places = self._regions.places[: self._most]
        dots = [replace(dot(self.emb, key, "nearest words"), style=0) for key in self._keys]
        dots[:1] = [replace(first, group=first.label, style=1, kind="subject") for first in dots[:1]]
        if zoom is None:
            self.region.value, self.zoom.value = _NO_REGION, False
            dots, rows, note = dots[:1], np.arange(0), "Choose the name of a region to see its words."
        else:
            rows = np.flatnonzero(((zoom[0] < places) & (places < zoom[1])).all(axis=1))
            note = "The commonest words here. Blue ones are the nearest."
        self.chart.show(self._map.figure(dots, rows[:_POINTS], note, zoom), zoom)
