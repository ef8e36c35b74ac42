"""Pictures of one word's uses: a map with a point for each, and the word's history."""

import textwrap

import numpy as np
import pandas as pd
import plotly.graph_objects as go
from plotly.colors import hex_to_rgb

from latinlab.embedding import largest
from latinlab.errors import choose
from latinlab.plots.projection import principal
from latinlab.plots.theme import (
    COLOURS,
    GREY,
    INK,
    WIDE,
    Page,
    Spec,
    clipped,
    colour,
    marker,
    plain,
    rounded,
)
from latinlab.uses.contexts import thinned
from latinlab.uses.groups import LABELS
from latinlab.uses.occurrences import Uses, cited, require_uses
from latinlab.uses.senses import damping

MOST_USES_DRAWN = 600  # more would hide one another, and swell a saved notebook
MOST_GROUPS_DRAWN = 25
_SMOOTHING = 15  # a point is drawn towards so many like uses, as one context alone is mostly noise
_SENSE_WEIGHT = 5  # of the differences between senses against those within them, in choosing the view
_ROW_HEIGHT = 25  # pixels
_LEGEND = {
    "orientation": "h",
    "x": 0,
    "xref": "container",
    "y": 0,
    "yref": "container",
    "traceorder": "normal",
}


def use_map(found: Uses, colour: str = "sense", n: int | None = None) -> go.Figure:
    """A point for each use, near those with like contexts, and with its sentence on hover.

    `colour` is sense, author, work, century or period, and `n` is the number of senses. Each point's
    customdata is its row of `found.table`.
    """
    colour = choose("colour", colour, ["sense", *LABELS])
    rows = thinned(np.arange(len(require_uses(found))), MOST_USES_DRAWN)
    senses = _senses(found, n)
    names, group = senses if colour == "sense" else _largest_groups(found, colour)
    points = _layout(found, rows, senses[1][rows])
    hovers = np.array([_hover(found, row) for row in found.sources(rows).itertuples()])
    traces = [
        {
            "type": "scatter",
            "mode": "markers",
            **dict(zip("xy", rounded(points[shown].T), strict=True)),
            "name": plain(clipped(name, 40)),
            "marker": marker(i, 8) | {"opacity": 0.75},
            "hovertext": hovers[shown].tolist(),
            "hoverinfo": "text",
            "customdata": rows[shown].tolist(),
        }
        for i, name in enumerate(names)
        if (shown := group[rows] == i).any()
    ]
    some = f"{len(rows):,} of its {len(found):,} uses" if len(rows) < len(found) else "Every use"
    note = f"{some}, seen from the side that parts its senses best. {found.credit}"
    page = Page(f"The uses of {found.word}, by {colour}", note)
    hidden = {"visible": False}
    margin = {"t": page.top, "l": 15, "r": 25, "b": 15}
    return page.figure(traces, xaxis=hidden, yaxis=hidden, legend=_LEGEND, showlegend=True, margin=margin)


def history(found: Uses, n: int | None = None, by: str = "century", k: int = 4) -> go.Figure:
    """A row for each century, or period, author or work: the word's neighbours, senses and rate there.

    `n` is the number of senses, and `k` of neighbours. Each bar's customdata is the name of its row.
    """
    by = choose("label", by, LABELS)
    table, group = require_uses(found).by(by, k)[:MOST_GROUPS_DRAWN], found.groups(by)[1]
    names, sense = _senses(found, n)
    shares = pd.crosstab(group, sense, normalize="index").to_numpy()[: len(table)]
    labels, places = table[by].tolist(), list(range(len(table)))
    common: Spec = {"type": "bar", "orientation": "h", "y": places, "customdata": labels, "hoverinfo": "text"}
    traces: list[Spec] = [
        common
        | {
            "x": rounded(shares[:, i]),
            "name": plain(clipped(name, 40)),
            "marker": {"color": "rgba({}, {}, {}, 0.35)".format(*hex_to_rgb(colour(i)))},
            "hovertext": [f"{share:.0%} in sense {plain(name)}" for share in shares[:, i]],
        }
        for i, name in enumerate(names)
    ]
    counts = [
        f"{row.uses:,} uses, {row.rate:.3g} in 10,000 words<br>{plain(getattr(row, 'authors', ''))}"
        for row in table.itertuples()
    ]
    rates = {"x": rounded(table.rate, 4), "xaxis": "x2", "marker": {"color": GREY}, "hovertext": counts}
    neighbours = {
        "type": "scatter",
        "mode": "text",
        "x": [0.01] * len(table),
        "y": places,
        "text": [plain(words or "(too few uses)") for words in table.neighbours],
        "textposition": "middle right",
        "textfont": {"color": INK, "size": 14},
        "hoverinfo": "skip",
    }
    traces += [trace | {"showlegend": False} for trace in (common | rates, neighbours)]
    height = 190 + _ROW_HEIGHT * len(table)
    note = (
        "Left, its neighbours, over the shares of its senses. Right, its rate per 10,000 words. "
        f"From {len(found):,} uses. {found.credit}"
    )
    return Page(f"{found.word}, by {by}", note, (WIDE[0], height)).figure(
        traces,
        barmode="stack",
        bargap=0.12,
        xaxis={
            "domain": [0, 0.74],
            "range": [0, 1],
            "tickformat": ".0%",
            "tickvals": [0, 0.25, 0.5, 0.75],  # 100% would run into the next axis's 0
            "showgrid": False,
            "automargin": True,
        },
        xaxis2={"domain": [0.8, 1], "anchor": "y", "nticks": 4},
        yaxis={
            "tickvals": places,
            "ticktext": [plain(clipped(label, 22)) for label in labels],
            "range": [len(table) - 0.5, -0.5],
            "automargin": True,
            "showgrid": False,
            "zeroline": False,
        },
        legend=_LEGEND,
    )


def credited(figure: go.Figure, line: str) -> go.Figure:
    """A copy of any figure with a line of small print under it, such as `credit(corpus, emb)` gives."""
    copy, below = type(figure)(figure), figure.layout.margin.b or 0
    copy.add_annotation(
        text=plain(line),
        font={"size": 12, "color": GREY},
        showarrow=False,
        **{
            "xref": "paper",
            "x": 1,
            "xanchor": "right",
            "yref": "paper",
            "y": 0,
            "yanchor": "top",
            "yshift": -below,
        },
    )
    return copy.update_layout(margin_b=below + 20, height=(figure.layout.height or WIDE[1]) + 20)


def _layout(found: Uses, rows: np.ndarray, sense: np.ndarray) -> np.ndarray:
    """Two coordinates for each of some uses. The senses choose the view, but move no point within it."""
    vectors = found.contexts.vectors(found.places[rows], damping(found.contexts, found.places[rows]))
    alike = largest(vectors @ vectors.T, min(_SMOOTHING, 1 + len(rows) // 15))
    smoothed = vectors[alike].mean(axis=1) + vectors / 2
    centres = pd.DataFrame(vectors).groupby(sense).transform("mean").to_numpy()
    views = np.vstack([smoothed + _SENSE_WEIGHT * centres, smoothed])
    return principal(views, fit=len(rows))[0][len(rows) :]


def _senses(found: Uses, n: int | None) -> tuple[list[str], np.ndarray]:
    """A name for each sense, made of its first neighbours, and the sense of each use."""
    names = [", ".join(words.split(", ")[:2]) for words in found.senses(n).neighbours]
    return [f"{i + 1}: {name}".removesuffix(": ") for i, name in enumerate(names)], found.sense_numbers(n) - 1


def _largest_groups(found: Uses, label: str) -> tuple[list[str], np.ndarray]:
    """As many groups as there are colours, the last being all the rest, and the group of each use."""
    table, group = found.groups(label)
    if len(table) <= len(COLOURS):
        return table[label].tolist(), group
    kept = table.uses.nlargest(len(COLOURS) - 1).index.sort_values()
    return [*table[label][kept], "others"], kept.get_indexer(group) % len(COLOURS)


def _hover(found: Uses, source: tuple) -> str:
    """A use's sentence, with the word in bold, over its reference."""
    pieces = found.excerpt(source[0], 140).pieces()
    # Control characters stand for the bold tags until the text has been wrapped and made plain.
    marked = "".join(f"\1{piece}\2" if is_word else piece.replace("\n", " / ") for piece, is_word in pieces)
    lines = "<br>".join(map(plain, textwrap.wrap(marked, 45)))
    return (
        lines.replace("\1", "<b>").replace("\2", "</b>") + f"<br><i>{plain(clipped(cited(source), 50))}</i>"
    )
