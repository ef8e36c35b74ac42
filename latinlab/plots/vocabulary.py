"""The map of a whole vocabulary, and the layout behind it, which is computed once and kept."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import plotly.graph_objects as go

from latinlab._support.progress import progress
from latinlab._support.storage import DATA, cached, fingerprint, replacing
from latinlab.embedding import Embedding, require_embedding
from latinlab.errors import require_int
from latinlab.plots.labels import columns
from latinlab.plots.points import draw
from latinlab.plots.projection import neighbour_embedding, usable_perplexity
from latinlab.plots.theme import WIDE, Page, Spec, rounded
from latinlab.plots.words import Words, chosen, dot

SHIPPED = DATA / "layouts" / "best.npz"
_MOST_SVG = 5_000  # more points than this need WebGL
_GRID = 10_000  # coordinates are kept as whole ten-thousandths


def compute_layout(emb: Embedding, anchors: int) -> np.ndarray:
    """t-SNE of the `anchors` commonest words; each rarer word then settles beside the nearest of those."""
    vectors = emb.unit_vectors
    common = vectors[:anchors]
    places = [neighbour_embedding(common, 2, usable_perplexity(None, len(common)), seed=0)]
    for start in progress(range(anchors, len(vectors), 1_000), desc="Placing rarer words"):
        nearest = np.argpartition(-(vectors[start : start + 1_000] @ common.T), range(5))[:, :5]
        near = places[0][nearest]
        # A mean of anchors in different clusters would land in the gap between them: the nearest one
        # decides the cluster, and the others pull only if they are in it too.
        weights = np.exp(-np.linalg.norm(near - near[:, :1], axis=2, keepdims=True) / 0.08)
        jitter = np.random.default_rng(start).normal(0, 0.008, (len(near), 2))
        places.append((near * weights).sum(axis=1) / weights.sum(axis=1) + jitter)
    return np.round(np.vstack(places) * _GRID).astype(np.int16)


def _identity(emb: Embedding) -> str:
    return fingerprint(list(emb.words), (emb.vectors[:200] > 0).tobytes())


def rebuild_layout(emb: Embedding, path: Path = SHIPPED, anchors: int = 7_000) -> None:
    """Write the layout that ships with the best vectors."""
    places = compute_layout(emb, anchors)
    with replacing(path) as scratch, scratch.open("wb") as file:
        np.savez_compressed(file, identity=_identity(emb), places=places)


def layout(emb: Embedding) -> np.ndarray:
    """Where each word lies on the map. Any vectors but the best are laid out on first use, and cached."""
    identity = _identity(emb)
    if SHIPPED.is_file():
        with np.load(SHIPPED) as shipped:
            if shipped["identity"] == identity:
                return shipped["places"] / _GRID
    return cached(
        f"layout-{identity}",
        "1",
        build=lambda folder: np.save(folder / "places.npy", compute_layout(emb, anchors=1_500)),
        load=lambda folder: np.load(folder / "places.npy") / _GRID,
    )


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
