"""The one look of every figure: colours, type, margins, and text that stays text."""

import html
import json
import textwrap
from dataclasses import dataclass
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from latinlab.plots.figure import Figure

Spec = dict[str, Any]  # a trace, or part of a layout, as plotly spells it

# Okabe and Ito's palette for colour-blind readers, less its yellow; shapes repeat what the colours say.
COLOURS = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#333333"]
SYMBOLS = ["circle", "diamond", "square", "triangle-up", "cross", "star", "triangle-down", "x"]
DASHES = ["solid", "dash", "dot", "dashdot", "longdash"]
INK, GREY, FAINT = "#1A1A1A", "#5C5C5C", "#E4E4E4"
FONT_SIZE = 15
WIDE, NARROW = (800, 520), (520, 440)  # pixels: on its own, and beside a table

_AXIS = {"gridcolor": FAINT, "zerolinecolor": "#BBBBBB", "title": {"standoff": 8}}
# The paper is opaque, so that a figure reads the same on a dark page, on a projector and as a PNG.
_TEMPLATE = go.layout.Template(
    layout={
        "font": {"family": "Arial, Helvetica, Liberation Sans, sans-serif", "size": FONT_SIZE, "color": INK},
        "paper_bgcolor": "white",
        "plot_bgcolor": "white",
        "colorway": COLOURS,
        "hoverlabel": {"bgcolor": "white", "font": {"size": FONT_SIZE, "color": INK}},
        "title": {"xanchor": "left", "yanchor": "bottom", "font": {"size": 14, "color": GREY}},
        "legend": {"bgcolor": "rgba(0,0,0,0)"},
        "xaxis": _AXIS,
        "yaxis": _AXIS,
    }
)
# Buttons of plotly's toolbar: one would upload the chart, and the rest are clutter.
_REMOVED = ["sendChartToCloud", "select2d", "lasso2d", "zoomIn2d", "zoomOut2d", "autoScale2d"]


@dataclass(frozen=True)
class Page:
    """The heading and the size of a figure."""

    title: str = ""
    note: str = ""
    size: tuple[int, int] = WIDE

    @property
    def note_lines(self) -> list[str]:
        return textwrap.wrap(self.note, int((self.size[0] - 40) / 6.5), max_lines=6, placeholder=" …")

    @property
    def title_lines(self) -> list[str]:
        return textwrap.wrap(self.title, (self.size[0] - 40) // 9, max_lines=2, placeholder=" …") or [""]

    @property
    def top(self) -> int:
        """The pixels that the heading takes."""
        return 22 + 18 * len(self.title_lines + self.note_lines)

    def heading(self) -> Spec:
        """The part of a layout that gives the size, the title and the note."""
        # Plotly's own subtitle lands on the title when a widget is drawn before it is on the page.
        title = [
            f'<span style="font-size:17px;color:{INK}">{plain(line)}</span>' for line in self.title_lines
        ]
        text = "<br>".join([*title, *map(plain, self.note_lines)])
        width, height = self.size
        place = {"x": round(12 / width, 4), "y": round(1 - 24 / height, 4)}
        return {"title": {"text": text, **place}, "width": width, "height": height}

    def figure(self, traces: list[Spec], scene: Spec | None = None, **layout: Any) -> go.Figure:
        """The traces, drawn under this heading. `layout.meta` keeps what `fitted` needs."""
        common = {
            "template": _TEMPLATE,
            "meta": {"height": self.size[1], "source": plain(json.dumps([vars(self), scene]))},
            "margin": {"t": self.top, "l": 80, "r": 25, "b": 55},
            "modebar": {"remove": _REMOVED, "orientation": "v"},
        }
        return Figure(traces, common | self.heading() | layout)


def plain(text: object) -> str:
    """Text that plotly will show as it is, not as markup or a formula.

    >>> plain("<b>$x$")
    '&lt;b&gt;&#36;x&#36;'
    """
    return html.escape(str(text), quote=False).replace("$", "&#36;").replace("%{", "%&#123;")


def clipped(text: str, most: int) -> str:
    """The text, cut short with an ellipsis if it has over `most` characters."""
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


def rounded(values: ArrayLike, digits: int = 3) -> Any:
    """Plain lists of short numbers, so that a saved figure is small and the same on every machine."""
    return (np.round(np.asarray(values, dtype=float), digits) + 0.0).tolist()  # adding 0.0 turns -0.0 to 0.0


def colour(index: int) -> str:
    """The colour of the `index`th group."""
    return COLOURS[index % len(COLOURS)]


def marker(index: int, size: int = 11) -> Spec:
    """The colour and shape of the `index`th group."""
    return {"color": colour(index), "symbol": SYMBOLS[index % len(SYMBOLS)], "size": size}


def axis(title: object, **more: Any) -> Spec:
    """An axis with a title."""
    return {"title": {"text": plain(title)}, **more}
