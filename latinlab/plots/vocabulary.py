"""The map of a whole vocabulary: coloured regions with names, and the commonest words in view as points."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import plotly.graph_objects as go
from plotly.colors import hex_to_rgb
from plotly.utils import image_array_to_data_uri

from latinlab.embedding import Embedding, require_embedding
from latinlab.errors import require_int
from latinlab.plots.labels import columns
from latinlab.plots.points import Dot, draw
from latinlab.plots.scene import Points
from latinlab.plots.theme import WIDE, Page, Spec, clipped, rounded
from latinlab.plots.words import Words, chosen, dot, short_gloss
from latinlab.study.layout import layout
from latinlab.study.regions import RIM, find_regions

MOST_POINTS = 5_000  # more make a browser slow to answer
REGION = "region "  # a click on the name of a region reports this, and its number
# Paul Tol's muted palette. Colours only tell neighbouring regions apart, so they repeat.
_TINTS = ["#CC6677", "#44AA99", "#DDCC77", "#6699CC", "#AA4499", "#999933", "#EE8866", "#88CCEE", "#117733"]
_OPACITY = 0.42  # of a region's colour: light enough to read labels on
_COAST = (0.04, 0.22)  # the densities between which a region's colour fades in
_NAMED = 36  # words that a zoomed map names


class VocabularyMap:
    """The regions of some vectors, found once, and any number of views of them."""

    def __init__(self, emb: Embedding) -> None:
        self.emb, self.regions = emb, find_regions(emb, layout(emb))
        self._mainland = np.percentile(self.regions.places, [0.5, 99.5], axis=0)
        self._names = [emb.index[typical[0]] for typical in self.regions.typical]

    def name(self, region: int) -> tuple[str, str]:
        """A region's most typical word, and its English."""
        key = self.regions.typical[region][0]
        word, english = self.emb.shown(key), clipped(short_gloss(self.emb.gloss(key)), 14)
        return word, "names" if word.istitle() else english

    def figure(
        self, dots: Sequence[Dot], rows: np.ndarray, note: str, zoom: Points | None = None
    ) -> go.Figure:
        """The words of `dots` picked out among those in `rows`. A zoomed map names words, not regions."""
        emb, places = self.emb, self.regions.places
        picked = [emb.index[each.key] for each in dots]
        under = [self._points(rows, opacity=0.18 if zoom is None else 0.4)]
        if zoom is None:
            named = np.array(
                [np.median(places[self.regions.of_word == each], axis=0) for each in self._by_size]
            )
            names = [Dot("\n".join(self.name(each)), "", kind="area", marked=False) for each in self._by_size]
            under.append(self._targets(named))
        else:
            others = [row for row in rows[:_NAMED] if row not in picked]
            named, names = (
                places[others],
                [Dot(emb.shown(emb.words[row]), "", marked=False) for row in others],
            )
        return draw(
            Page("A map of the vocabulary", note, (WIDE[0], 640)),
            np.vstack([places[picked], named]),
            [*dots, *names],
            under=under,
            to_scale=False,  # t-SNE's distances mean little, and the names need all the room there is
            view=np.vstack([self._mainland, places[picked]]) if zoom is None else np.array(zoom),
            legend=not any(each.kind == "subject" for each in dots),
            images=[self._wash],
        )

    @cached_property
    def _by_size(self) -> list[int]:
        """The regions, largest first, as labels that come first choose their places first."""
        return np.argsort(-np.bincount(self.regions.of_word), kind="stable").tolist()

    @cached_property
    def _tints(self) -> np.ndarray:
        """For each region, the colour whose nearest use so far is furthest away."""
        places, tints = self.regions.places[self._names], np.zeros(len(self._names), int)
        for region in range(1, len(places)):
            gaps = np.linalg.norm(places[:region] - places[region], axis=1)
            nearest = [gaps[tints[:region] == tint].min(initial=np.inf) for tint in range(len(_TINTS))]
            tints[region] = np.argmax(nearest)
        return tints

    @cached_property
    def _wash(self) -> Spec:
        """The regions' colours as one small image under the map."""
        colours = np.array(list(map(hex_to_rgb, _TINTS)))[self._tints][self.regions.of_cell]
        opacity = np.interp(self.regions.density, _COAST, [0, _OPACITY]).round(2) * 255
        pixels = np.rot90(np.dstack([colours, opacity])).astype(np.uint8)
        place = {"x": -RIM, "y": RIM, "sizex": 2 * RIM, "sizey": 2 * RIM, "xref": "x", "yref": "y"}
        source = image_array_to_data_uri(np.ascontiguousarray(pixels), backend="pypng")
        return place | {"source": source, "sizing": "stretch", "layer": "below"}

    def _points(self, rows: np.ndarray, opacity: float) -> Spec:
        keys = [self.emb.words[row] for row in rows]
        return {
            **columns(rounded(self.regions.places[rows])),
            "mode": "markers",
            "marker": {"color": f"rgba(40,40,40,{opacity})", "size": 4},
            "hovertext": [dot(self.emb, key).hover for key in keys],
            "hoverinfo": "text",
            "customdata": keys,
            "showlegend": False,
        }

    def _targets(self, centres: np.ndarray) -> Spec:
        """An unseen point under the name of each region, which lists its typical words on hover."""
        typical = (self.regions.typical[region][:5] for region in self._by_size)
        return {
            **columns(rounded(centres)),
            "mode": "markers",
            "marker": {"size": 44, "opacity": 0},
            "hovertext": [
                "<br>".join(dot(self.emb, key).hover.replace("<br>", " ") for key in keys) for keys in typical
            ],
            "hoverinfo": "text",
            "customdata": [f"{REGION}{region}" for region in self._by_size],
            "showlegend": False,
        }


def vocabulary_map(emb: Embedding, highlight: Words | None = None, most: int = 3_000) -> go.Figure:
    """The `most` commonest words among named regions. `latinlab.widgets.atlas` can be searched."""
    most = min(require_int("most", most, 1, MOST_POINTS), len(require_embedding(emb)))
    note = f"The {most:,} commonest of {len(emb):,} words, by t-SNE. Hover to read one."
    if highlight is None:
        return VocabularyMap(emb).figure([], np.arange(most), note)
    found = chosen(emb, highlight, least=1, most=500)
    return VocabularyMap(emb).figure(found.dots, np.arange(most), f"{note} {found.note}")
