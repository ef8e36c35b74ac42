"""The map of a whole vocabulary."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from latinlab.embedding import Embedding, require_embedding
from latinlab.errors import require_int
from latinlab.plots.labels import columns
from latinlab.plots.points import draw
from latinlab.plots.theme import WIDE, Page, Spec, rounded
from latinlab.plots.words import Words, chosen, dot
from latinlab.study.layout import layout

_MOST_SVG = 5_000  # more points than this need WebGL


def backdrop(emb: Embedding, places: np.ndarray, most: int) -> Spec:
    """The commonest words as one faint trace."""
    keys = emb.words[:most]
    return {
        "type": "scattergl" if len(keys) > _MOST_SVG else "scatter",
        **columns(rounded(places[:most])),
        "mode": "markers",
        "marker": {"color": "#BFD0DC", "size": 4},
        "hovertext": [dot(emb, key).hover for key in keys],
        "hoverinfo": "text",
        "showlegend": False,
    }


def spotlight(
    emb: Embedding,
    places: np.ndarray,
    words: Words,
    note: str,
    under: Sequence[Spec] = (),
    view: np.ndarray | None = None,
) -> go.Figure:
    """Words named at their places over the traces in `under`, on the whole map or the part in `view`."""
    found = chosen(emb, words, least=1, most=500)
    points = places[[emb.index[each.key] for each in found.dots]]
    page = Page("A map of the vocabulary", f"{note} {found.note}", (WIDE[0], 680))
    return draw(page, points, found.dots, under=under, view=places if view is None else view)


def _landmarks(emb: Embedding, places: np.ndarray) -> list[str]:
    """The commonest noun in each cell of a coarse grid, to name the regions of the map."""
    rows = [row for row, key in enumerate(emb.words[:1_500]) if emb.part_of_speech(key) == "noun"] or [0]
    firsts = np.unique(np.floor(places[rows] * 4), axis=0, return_index=True)[1]
    return [emb.words[rows[first]] for first in np.sort(firsts)]


def vocabulary_map(emb: Embedding, highlight: Words | None = None, most: int = 3_000) -> go.Figure:
    """The `most` commonest words, with some named. `latinlab.widgets.atlas` has all, and a search box."""
    most = min(require_int("most", most, 1, _MOST_SVG), len(require_embedding(emb)))
    note = f"The {most:,} commonest of {len(emb):,} words, by t-SNE. Hover to read one, drag to zoom."
    places = layout(emb)
    words = _landmarks(emb, places) if highlight is None else highlight
    return spotlight(emb, places, words, note, [backdrop(emb, places, most)])
