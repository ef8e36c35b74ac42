"""Charts of results: scores with intervals, grouped bars, curves over seeds, scatters and Zipf's law."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from latinlab.errors import LatinlabError, listed
from latinlab.plots.labels import segments, text_width
from latinlab.plots.points import Dot, draw
from latinlab.plots.theme import (
    DASHES,
    GREY,
    INK,
    WIDE,
    Page,
    Spec,
    axis,
    clipped,
    colour,
    marker,
    plain,
    rounded,
)
from latinlab.text import spelling

if TYPE_CHECKING:
    from latinlab.evaluation.score import Score

_PATTERNS = ["", "/", ".", "\\", "x"]


def scores(results: "Mapping[str, Score] | Iterable[Score]", title: str = "Scores") -> go.Figure:
    """Scores as points with their 95% intervals, beside what guessing would get. A dict's keys name them."""
    named = (
        list(results.items()) if isinstance(results, Mapping) else [(score.name, score) for score in results]
    )
    rows = [(name, score.value, score.low, score.high, score.chance) for name, score in named]
    table = _checked(pd.DataFrame(rows, columns=["name", "value", "low", "high", "chance"]), "value")
    places = list(range(len(table)))
    traces: list[Spec] = [
        {
            **segments(np.array([[x, y - 0.5], [x, y + 0.5]]) for y, x in enumerate(table["chance"])),
            "mode": "lines",
            "line": {"color": GREY, "dash": "dash"},
            "name": "chance",
            "hoverinfo": "x+name",
        },
        {
            "x": rounded(table["value"]),
            "y": places,
            "mode": "markers",
            "marker": marker(0, 12),
            "error_x": _errors(table, "value", "low", "high"),
            "name": "score and 95% interval",
            "hoverinfo": "x",
        },
        {
            "x": rounded(table["high"].fillna(table["value"])),
            "y": places,
            "mode": "text",
            "hoverinfo": "skip",
            "text": [f"  {value:.3f}" for value in table["value"]],
            "textposition": "middle right",
            "showlegend": False,
            "cliponaxis": False,
        },
    ]
    names = [clipped(str(name), 60) for name in table["name"]]
    page = Page(title, size=(WIDE[0], 140 + 38 * len(table)))
    return page.figure(
        traces,
        xaxis={"rangemode": "tozero"},
        yaxis=_rows(names),
        margin={"t": page.top + 30, "l": int(max(map(text_width, names))) + 20, "r": 70, "b": 45},
        legend={"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
    )


def bars(
    table: pd.DataFrame,
    label: str,
    value: str,
    group: str | None = None,
    low: str = "low",
    high: str = "high",
    chance: float | None = None,
    title: str = "",
    note: str = "",
) -> go.Figure:
    """A bar for each row, clustered by `label`, coloured by `group`, with `low` to `high` if present."""
    table = _checked(table, value, others=[label, group])
    if table.duplicated([label, group] if group else [label]).any():
        raise LatinlabError(f"Several rows share one {label!r}. Filter or average them, or pass group=.")
    labels = list(dict.fromkeys(table[label].map(str)))
    traces: list[Spec] = []
    for index, (name, rows) in enumerate(_groups(table, group)):
        traces.append(
            {
                "type": "bar",
                "orientation": "h",
                "name": name,
                "showlegend": bool(group),
                "x": rounded(rows[value]),
                "y": [labels.index(str(each)) for each in rows[label]],
                "marker": {
                    "color": colour(index),
                    "pattern": {
                        "shape": _PATTERNS[index % 5],
                        "solidity": 0.1,
                        "fillmode": "overlay",
                        "fgcolor": "white",
                    },
                },
                "hovertemplate": "%{y}: %{x}",
            }
        )
        if low in table and high in table:
            traces[-1]["error_x"] = _errors(rows, value, low, high) | {"color": INK}
    height = 150 + len(labels) * (14 + 18 * len(traces))
    if chance is not None:
        traces.append(_chance([chance, chance], [-0.5, len(labels) - 0.5]))
    return Page(title, note, (WIDE[0], max(height, 280))).figure(
        traces, xaxis=axis(value), yaxis=_rows(labels) | {"automargin": True}
    )


def curves(
    table: pd.DataFrame,
    x: str,
    y: str,
    group: str | None = None,
    log_x: bool = False,
    chance: float | None = None,
    title: str = "",
) -> go.Figure:
    """The mean of `y` at each `x`, in a band from the lowest to the highest of the rows there (the seeds)."""
    table = _checked(table, y, others=[x, group])
    numeric = pd.api.types.is_numeric_dtype(table[x])
    if not numeric:
        table = table.assign(**{x: table[x].map(plain)})
    traces: list[Spec] = []
    for index, (name, rows) in enumerate(_groups(table, group)):
        spread = rows.groupby(x, sort=numeric)[y].agg(["mean", "min", "max"])
        places = rounded(spread.index, 6) if numeric else list(spread.index)
        traces += [
            {
                "x": places + places[::-1],
                "y": rounded([*spread["min"], *spread["max"].iloc[::-1]], 4),
                "mode": "none",
                "fill": "toself",
                "fillcolor": colour(index),
                "opacity": 0.2,
                "hoverinfo": "skip",
                "showlegend": False,
                "legendgroup": name,
            },
            {
                "x": places,
                "y": rounded(spread["mean"], 4),
                "name": name,
                "legendgroup": name,
                "mode": "lines+markers" if len(places) <= 30 else "lines",
                "showlegend": bool(group),
                "marker": marker(index, 9),
                "line": {"color": colour(index), "dash": DASHES[index % 5], "width": 2.5},
            },
        ]
    ticks = sorted(set(table[x].tolist())) if numeric else list(dict.fromkeys(table[x]))
    if chance is not None:
        traces.append(_chance([ticks[0], ticks[-1]], [chance, chance]))
    across = axis(x, type="category" if not numeric else "log" if log_x else "linear")
    if numeric and log_x and len(ticks) <= 10:
        across["tickvals"] = rounded(ticks, 6)
    repeated = table.duplicated([x, group] if group else [x]).any()
    note = "Lines are means; a band runs from the lowest run to the highest." if repeated else ""
    return Page(title, note, (WIDE[0], 440)).figure(traces, xaxis=across, yaxis=axis(y, automargin=True))


def scatter(
    table: pd.DataFrame, x: str, y: str, label: str, group: str | None = None, title: str = ""
) -> go.Figure:
    """A labelled point for each row, with the rank correlation of the two columns."""
    table = _checked(table, x, y, others=[label, group])
    dots = [
        Dot(
            str(row[label]),
            f"{plain(row[label])}: {row[x]:.3g}, {row[y]:.3g}",
            str(row[group]) if group else "",
        )
        for row in table.to_dict("records")
    ]
    note = ""
    if len(table) > 2 and min(table[x].nunique(), table[y].nunique()) > 1:
        correlation = table[x].rank().corr(table[y].rank())
        note = f"Rank correlation (Spearman) {correlation:z.2f}, over {len(table)} points."
    return draw(Page(title, note), table[[x, y]].to_numpy(float), dots, [x, y], to_scale=False)


def zipf(counts: Mapping[str, int] | pd.Series | pd.DataFrame, title: str = "Zipf's law") -> go.Figure:
    """Each word's count against its rank, on log scales: from a Counter, or a table of word and count."""
    if isinstance(counts, pd.DataFrame):
        counts = _checked(counts, "count", others=["word"]).set_index("word")["count"]
    series = pd.Series(counts, dtype=float)
    series = series[series > 0].sort_values(ascending=False, kind="stable")
    if series.empty:
        raise LatinlabError("There are no words to count. Pass corpus.frequencies(), or a Counter.")
    ranks = np.unique(np.geomspace(1, len(series), 250).round().astype(int))  # enough for a smooth line
    drawn = series.iloc[ranks - 1]
    words = [plain(spelling(str(word))) for word in drawn.index]
    named = set(np.searchsorted(ranks, 10 ** np.arange(np.log10(len(series)))))
    traces: list[Spec] = [
        {
            "x": [1, len(series)],
            "y": rounded([series.iloc[0], series.iloc[0] / len(series)]),
            "mode": "lines",
            "line": {"color": GREY, "dash": "dash"},
            "name": "top count ÷ rank",
            "hoverinfo": "skip",
        },
        {
            "x": ranks.tolist(),
            "y": rounded(drawn),
            "mode": "markers+text",
            "marker": marker(0, 7),
            "name": "words",
            "text": [word if place in named else "" for place, word in enumerate(words)],
            "textposition": "top right",
            "cliponaxis": False,
            "hovertext": words,
            "hovertemplate": "%{hovertext}: rank %{x:,}, %{y:,} times<extra></extra>",
        },
    ]
    note = f"{len(series):,} different words, of which {(series == 1).mean():.0%} occur only once."
    scale = {"type": "log", "dtick": 1}
    return (
        Page(title, note)
        .figure(
            traces,
            xaxis=axis("rank (1 is the commonest)", **scale),
            yaxis=axis("count", **scale),
            legend={"x": 1, "xanchor": "right"},
        )
        .update_layout(margin_r=90)
    )


def _checked(table: pd.DataFrame, *numbers: str, others: Iterable[str | None] = ()) -> pd.DataFrame:
    """The rows that have a value in each column of `numbers`."""
    for name in (*numbers, *others):
        if name is not None and name not in table:
            raise LatinlabError(f"The table has no column {name!r}. Choose {listed(list(map(str, table)))}.")
    table = table.dropna(subset=list(numbers))
    if table.empty:
        raise LatinlabError("There is nothing to draw: the table has no rows with values.")
    for name in numbers:
        if not pd.api.types.is_numeric_dtype(table[name]):
            raise LatinlabError(f"The column {name!r} must hold numbers.")
    return table


def _groups(table: pd.DataFrame, group: str | None) -> list[tuple[str, pd.DataFrame]]:
    if group is None:
        return [("", table)]
    return [(plain(name), rows) for name, rows in table.groupby(group, sort=False, dropna=False)]


def _errors(table: pd.DataFrame, value: str, low: str, high: str) -> Spec:
    above, below = table[high] - table[value], table[value] - table[low]
    return {"array": rounded(above), "arrayminus": rounded(below), "thickness": 1.5, "width": 4}


def _chance(x: list, y: list) -> Spec:
    return {"x": x, "y": y, "mode": "lines", "line": {"color": GREY, "dash": "dash"}, "name": "chance"}


def _rows(names: list[str]) -> Spec:
    """A y axis that lists names downwards."""
    return {
        "tickvals": list(range(len(names))),
        "ticktext": [plain(name) + " " for name in names],
        "range": [len(names) - 0.5, -0.5],
        "showgrid": False,
        "zeroline": False,
    }
