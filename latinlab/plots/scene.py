"""Lay out a flat map at a given size: its margins, its legend, the ranges of its axes and its labels."""

from dataclasses import dataclass

import numpy as np

from latinlab.plots.labels import label_traces, text_width
from latinlab.plots.theme import Page, Spec, rounded

Points = list[list[float]]

_LEGEND_ENTRY, _LEGEND_ROW = 50, 25  # pixels: what an entry takes beside its text, and the height of a row
_ROOM_FOR_LEGEND = 700  # a narrower figure has its legend on top


@dataclass(frozen=True)
class Scene:
    """What the layout of a map depends on, in plain lists, so that a figure can carry it in `layout.meta`."""

    points: Points
    labels: list[str]
    kinds: list[str]
    corners: Points  # of what must be in view
    shafts: list[Points]  # lines that labels keep off
    groups: list[str]  # the entries of the legend
    titled: bool  # whether the axes have titles and numbers
    to_scale: bool
    share: float = 1.0  # of the figure's width

    def arrange(self, page: Page, zoom: Points | None = None) -> tuple[list[Spec], Spec]:
        """The traces of the labels, and the layout. `zoom` gives the corners of a part to look at."""
        # Labels are placed in pixels, so the margins must be known here rather than left to the browser.
        width, height = page.size
        margin = {"t": page.top, "l": 70 if self.titled else 12, "r": 30, "b": 55 if self.titled else 12}
        entries = [text_width(group) + _LEGEND_ENTRY for group in self.groups]
        legend: Spec = {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"}
        across = width - margin["l"] - margin["r"]
        if len(entries) > 3 and width >= _ROOM_FOR_LEGEND:
            margin["r"] += int(max(entries))
            legend = {"orientation": "v", "x": 1.01, "y": 1, "yanchor": "top"}
        elif entries:  # once plotly must wrap a legend, it makes every entry as wide as the widest
            rows = 1 if sum(entries) <= across else -(-len(entries) // max(1, int(across / max(entries))))
            margin["t"] += 4 + _LEGEND_ROW * rows
        area = np.array(
            [(width - margin["l"] - margin["r"]) * self.share, height - margin["t"] - margin["b"]]
        )
        area = area.clip(min=120)
        low, high = self._bounds(area, zoom)
        shafts = np.array(self.shafts, dtype=float).reshape(-1, 2, 2)
        traces = label_traces(np.array(self.points), self.labels, self.kinds, low, high, area, shafts)
        x, y = (rounded(ends, 4) for ends in zip(low, high, strict=True))
        margin["autoexpand"] = False
        return traces, {"margin": margin, "legend": legend, "xaxis": {"range": x}, "yaxis": {"range": y}}

    def _bounds(self, area: np.ndarray, zoom: Points | None) -> tuple[np.ndarray, np.ndarray]:
        """The corners of the view. Unless it is zoomed, it has room at its edges for labels."""
        low, high = np.array(zoom or self.corners)
        per_pixel = (high - low) / (area if zoom else area - np.minimum([100, 60], area / 5))
        if self.to_scale:
            per_pixel[:] = per_pixel.max()
        reach = np.where(per_pixel > 0, per_pixel * area / 2, 1.0)
        return (low + high) / 2 - reach, (low + high) / 2 + reach
