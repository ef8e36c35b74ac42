"""Draw labelled points, in two or three dimensions: the canvas under every map and diagram."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import plotly.graph_objects as go

from latinlab.plots.labels import segments, uncrowded
from latinlab.plots.scene import Scene
from latinlab.plots.theme import FAINT, Page, Spec, axis, clipped, marker, plain, rounded

_SYMBOLS_3D = ["circle", "diamond", "square", "circle-open", "diamond-open", "square-open"]


@dataclass(frozen=True)
class Dot:
    """What is said of one point. The hover is markup; the rest is plain text."""

    label: str
    hover: str
    group: str = ""
    key: str = ""  # what a click on the point reports
    style: int | None = None  # its group's colour and shape, if not those of the group's turn
    kind: str = ""  # of label: "subject" is bold, and "area" is bold and lies on its point
    marked: bool = True  # False for a label whose point another trace draws


def draw(
    page: Page,
    points: np.ndarray,
    dots: Sequence[Dot],
    titles: Sequence[str] = (),
    under: Sequence[Spec] = (),
    to_scale: bool = True,
    view: np.ndarray | None = None,
    legend: bool = True,
    share: float = 1.0,
    **more: Any,
) -> go.Figure:
    """The points, coloured by group, over the traces in `under`.

    Axes without `titles` mean nothing and show no numbers. `to_scale` keeps angles and distances true.
    The picture takes in the points, or those of `view` if it is given. The map has `share` of the width,
    and `more` goes into the layout.
    """
    points = np.array(rounded(points))
    if points.shape[1] == 3:
        names = zip(["xaxis", "yaxis", "zaxis"], titles or [""] * 3, strict=True)
        scene: Spec = {name: axis(title, showticklabels=False, gridcolor="#CCCCCC") for name, title in names}
        margin = {"t": page.top, "l": 0, "r": 0, "b": 0}
        labels = uncrowded(points, [dot.label for dot in dots])
        traces = _by_group(
            points, [replace(dot, label=label) for dot, label in zip(dots, labels, strict=True)]
        )
        return page.figure(traces, scene=scene | {"aspectmode": "data"}, margin=margin)

    stops = [
        xy for each in under if each.get("name") == "arrow" for xy in zip(each["x"], each["y"], strict=True)
    ]
    held = points if view is None else view
    flat = Scene(
        points.tolist(),
        labels=[clipped(dot.label, 28) for dot in dots],
        kinds=[dot.kind for dot in dots],
        corners=rounded([held.min(axis=0), held.max(axis=0)], 4),
        shafts=np.array(stops, dtype=float).reshape(-1, 3, 2)[:, :2].tolist(),
        groups=list(dict.fromkeys(clipped(dot.group, 24) for dot in dots if dot.group and legend)),
        titled=bool(titles),
        to_scale=to_scale,
        share=share,
    )
    (ties, text), layout = flat.arrange(page)
    lines = dict.fromkeys(["showticklabels", "showgrid", "zeroline", "showline", "mirror"], bool(titles))
    for name, title in zip(["xaxis", "yaxis"], titles or ["", ""], strict=True):
        layout[name] |= axis(title, linecolor=FAINT, **lines)
    layout["xaxis"]["domain"] = [0, share]
    traces = [*under, ties, *_by_group(points, dots), text]
    return page.figure(traces, vars(flat), showlegend=bool(flat.groups), **layout | more)


def arrow_trace(starts: np.ndarray, ends: np.ndarray, colour: str, dash: str = "solid", gap: int = 7) -> Spec:
    """Arrows as one trace, each stopping `gap` pixels short of its end."""
    head = {"symbol": "arrow", "angleref": "previous", "size": [0, 14, 0] * len(starts), "standoff": gap}
    return {
        "type": "scatter",
        "name": "arrow",
        **segments(np.round(np.stack([starts, ends], axis=1), 3)),
        "mode": "lines+markers",
        "hoverinfo": "skip",
        "showlegend": False,
        "line": {"color": colour, "width": 2, "dash": dash},
        "marker": head | {"color": colour, "opacity": 1, "line": {"width": 0}},
    }


def _by_group(points: np.ndarray, dots: Sequence[Dot]) -> list[Spec]:
    traces = []
    for index, group in enumerate(dict.fromkeys(dot.group for dot in dots if dot.marked)):
        rows = [row for row, dot in enumerate(dots) if dot.group == group and dot.marked]
        first = dots[rows[0]]
        trace = {
            "type": "scatter",
            **dict(zip("xyz", points[rows].T.tolist(), strict=False)),
            "mode": "markers",
            # A word that names its own group is the subject of the picture.
            "marker": marker(
                index if first.style is None else first.style, 15 if first.label == group != "" else 11
            ),
            "name": plain(clipped(group, 24)),
            "showlegend": bool(group),
            "hovertext": [dots[row].hover for row in rows],
            "hoverinfo": "text",
            "customdata": [dots[row].key for row in rows],
        }
        if points.shape[1] == 3:
            trace["marker"] = marker(index, 5) | {"symbol": _SYMBOLS_3D[index % len(_SYMBOLS_3D)]}
            trace |= {"type": "scatter3d", "mode": "markers+text", "textfont": {"size": 13}}
            trace["text"] = [plain(dots[row].label) for row in rows]
        traces.append(trace | {"legendrank": index})
    return sorted(traces, key=lambda trace: trace["marker"]["size"])  # the subject goes on top
