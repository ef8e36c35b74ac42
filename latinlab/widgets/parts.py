"""What widgets are made of: panels of HTML, a chart that is redrawn in place, controls and boxes."""

import functools
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as ipw
import plotly.graph_objects as go
import traitlets
from plotly.io.json import to_json_plotly
from plotly.offline import get_plotlyjs

from latinlab._support.tables import Table
from latinlab.plots.figure import CONFIG
from latinlab.plots.fitting import fitted
from latinlab.plots.scene import Points

Action = Callable[[str], object]  # is given the value of what was clicked


def asset(name: str) -> str:
    """A script or style sheet of this package."""
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


class _Store(ipw.Widget):
    """Carries what a part shows.

    anywidget stops listening to the kernel, for good, if it takes over two seconds to load, as it can on a
    slow laptop. A plain widget such as this one never does.
    """

    content = traitlets.Any("").tag(sync=True)


class Part(anywidget.AnyWidget):
    """Something that parts.js draws, and whose clicks call the `actions` that they name."""

    _esm, _css = asset("parts.js"), asset("style.css")
    store_id = traitlets.Unicode().tag(sync=True)

    def __init__(self, **actions: Action) -> None:
        self._store = _Store()
        super().__init__(store_id=self._store.model_id)
        self.on_msg(lambda _, click, __: actions[click["action"]](click.get("value", "")))


class Panel(Part):
    """HTML whose buttons call Python. A whole table is one message, where ipywidgets needs one a cell."""

    @property
    def html(self) -> str:
        return self._store.content

    @html.setter
    def html(self, html: str) -> None:
        self._store.content = html

    def download(self, name: str, content: bytes) -> None:
        """Offer a file through the browser, which never overwrites one and works on a remote server too."""
        self._store.send({"name": name}, [content])

    def download_table(self, name: str, table: Table) -> None:
        """Offer a table as CSV. Its byte-order mark is what tells Excel that it is UTF-8."""
        self.download(name, table.to_csv(index=False, lineterminator="\n").encode("utf-8-sig"))


@functools.cache
def _plotly_store() -> _Store:
    """plotly.js, sent once for all charts."""
    return _Store(content=get_plotlyjs().encode("utf-8"))


class Chart(Part):
    """A figure that is redrawn in place, at the browser's `size` for it. `figure` is the one on show.

    plotly's own FigureWidget costs 5 MB apiece, and goes back to its first picture when the page is reloaded.
    """

    figure: go.Figure | None = None
    size: tuple[int, int] | None = None
    zoom: Points | None = None  # the corners of the part of a map that is in view
    options = traitlets.Dict(CONFIG).tag(sync=True)
    plotly_id = traitlets.Unicode().tag(sync=True)

    def __init__(self, **actions: Action) -> None:
        own: dict[str, Action] = {
            "point": lambda _: None,
            "resize": self._resize,
            "zoom": lambda corners: self.show(self.figure, json.loads(corners)),
        }
        super().__init__(**own | actions)
        self.on_resize: Callable[[], object] = lambda: self.show(self.figure, self.zoom)

    @traitlets.default("plotly_id")
    def _plotly_id(self) -> str:
        return _plotly_store().model_id

    @property
    def spec(self) -> str:
        """What the browser is sent."""
        return self._store.content

    def show(self, figure: go.Figure | None, zoom: Points | None = None) -> None:
        """Draw a figure, or with None hide the chart."""
        self.figure, self.zoom = figure, zoom
        self._store.content = "" if figure is None else to_json_plotly(fitted(figure, self.size, zoom))

    def _resize(self, size: str) -> None:
        self.size = tuple(json.loads(size))
        self.on_resize()


def box(kind: str, *children: ipw.Widget) -> ipw.Box:
    """Widgets together, laid out by the classes `kind` of style.css."""
    return styled(ipw.Box(children), kind)


def styled(widget: Any, kind: str) -> Any:
    """The widget, with the classes `kind` of style.css."""
    for name in kind.split():
        widget.add_class(name)
    return widget


def control(widget: type, description: str, kind: str = "", **options: Any) -> Any:
    """An ipywidgets control that reports once the user has finished."""
    if "continuous_update" in widget.class_trait_names():  # type: ignore[attr-defined]
        options.setdefault("continuous_update", False)
    return styled(widget(description=description, **options), kind)


def watch(refresh: Callable[[], object], *controls: ipw.Widget) -> None:
    """Call `refresh` whenever a control's value changes, or a button is pressed."""
    for each in controls:
        if isinstance(each, ipw.Button):
            each.on_click(lambda _: refresh())
        else:
            each.observe(lambda _: refresh(), "value")
