"""Fit a finished figure to the room that a widget has for it."""

import html
import json
from dataclasses import replace

import plotly.graph_objects as go

from latinlab.plots.scene import Points, Scene
from latinlab.plots.theme import Page, Spec


def fitted(figure: go.Figure, size: tuple[int, int] | None = None, zoom: Points | None = None) -> Spec:
    """The figure as plain data at another size, with its heading wrapped and a map's labels placed again."""
    spec = figure.to_dict()
    layout = spec["layout"]
    heading, scene = json.loads(html.unescape(layout["meta"].pop("source")))
    made = Page(**heading)
    page = replace(made, size=size or made.size)
    layout["margin"]["t"] += page.top - made.top
    layout |= page.heading()
    if scene:
        labels, arranged = Scene(**scene).arrange(page, zoom)
        by_name = {trace["name"]: trace for trace in labels}
        spec["data"] = [by_name.get(trace.get("meta"), trace) for trace in spec["data"]]
        for name, part in arranged.items():
            layout[name] |= part
    return spec
