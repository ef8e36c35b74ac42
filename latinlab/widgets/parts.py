"""What every widget is made of: a panel of HTML, a chart that is redrawn in place, and a frame round them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as ipw
import plotly.graph_objects as go
import traitlets

from latinlab.embedding import Embedding
from latinlab.errors import LatinlabError
from latinlab.plots.theme import CONFIG, Spec
from latinlab.vector_files import load_embedding
from latinlab.widgets.markup import tag

Vectors = Embedding | str | Path  # an embedding, or what load_embedding takes
_HERE = Path(__file__).parent


def loaded(emb: Vectors) -> Embedding:
    """The embedding itself, or the one of that name or path."""
    if not isinstance(emb, Vectors):
        raise LatinlabError(f"Give an embedding, such as load_embedding(), not a {type(emb).__name__}.")
    return emb if isinstance(emb, Embedding) else load_embedding(emb)


class Panel(anywidget.AnyWidget):
    """HTML whose buttons call Python. A whole table is one message, where ipywidgets needs one a cell."""

    _esm = (_HERE / "panel.js").read_text(encoding="utf-8")
    _css = (_HERE / "style.css").read_text(encoding="utf-8")
    html = traitlets.Unicode().tag(sync=True)

    def __init__(self, **actions: Callable[[str], object]) -> None:
        super().__init__()
        self.on_msg(lambda _, click, __: actions[click["action"]](click.get("value", "")))

    def download(self, name: str, content: bytes) -> None:
        """Offer a file through the browser, which never overwrites one and works on a remote server too."""
        self.send({"name": name}, [content])


class Chart(ipw.Box):
    """One FigureWidget, reused: making one sends 5 MB to the browser, and redrawing it a few kB."""

    def __init__(self, on_click: Callable[[str], object] | None = None) -> None:
        super().__init__(layout={"flex": "0 0 auto", "max_width": "100%"})
        self.on_click = on_click
        self.figure: go.Figure | None = None  # what is on show
        self.backdrop: list[Spec] = []  # traces under every figure, sent only once
        self._live: go.FigureWidget | None = None
        self._drawn: dict[str, Any] = {}

    def show(self, figure: go.Figure | None) -> None:
        """Draw a figure of scatter traces, or with None hide the chart."""
        self.figure = figure
        self.layout.display = "none" if figure is None else None
        if figure is None:
            return
        new = {
            "data": self.backdrop + [trace.to_plotly_json() for trace in figure.data],
            "layout": figure.layout.to_plotly_json(),
        }
        if self._live is None:
            self._live = go.FigureWidget(new)  # under Voila, one that is filled later stays empty
            self._live._config = CONFIG
            self.children = [self._live]
            self._listen()
        else:
            self._redraw(self._live, new)
        self._drawn = new

    def _redraw(self, live: go.FigureWidget, new: dict[str, Any]) -> None:
        if (missing := len(new["data"]) - len(live.data)) > 0:
            live.add_traces([go.Scatter(visible=False)] * missing)
            self._listen()
        spare = [{"visible": False}] * len(live.data)
        before, after = ((spec["data"] + spare)[: len(spare)] for spec in (self._drawn, new))
        changed = [i for i in range(len(spare)) if before[i] != after[i]]
        names = {"visible", *(name for i in changed for name in before[i] | after[i])} - {"type"}
        style = {name: [after[i].get(name, name == "visible" or None) for i in changed] for name in names}
        layout = {name: new["layout"].get(name) for name in self._drawn["layout"] | new["layout"]}
        del layout["template"]
        live.plotly_update(style if changed else {}, layout, changed)
        # A page that is reloaded starts from these, which plotly leaves as they first were.
        live._widget_data[:] = live._data
        live._widget_layout.update(live._layout)

    def _listen(self) -> None:
        def clicked(trace: go.Scatter, points: Any, _: object) -> None:
            if self.on_click and points.point_inds and trace.customdata:
                self.on_click(trace.customdata[points.point_inds[0]])

        for trace in self._live.data if self._live else ():
            trace.on_click(clicked)


class Widget:
    """Controls above a message, a panel and a chart. Without a kernel it shows the panel's contents."""

    def __init__(self, **actions: Callable[[str], object]) -> None:
        self.message, self.panel = Panel(**actions), Panel(**actions)
        self.chart = Chart(actions.get("go"))
        self.view = ipw.VBox().add_class("latinlab")

    def arrange(self, *controls: ipw.Widget | list[ipw.Widget], below: tuple[ipw.Widget, ...] = ()) -> None:
        """Lay out rows of controls, then the results."""
        rows = [row(*each) if isinstance(each, list) else each for each in controls]
        self.view.children = [*rows, self.message, row(self.panel, self.chart), *below]

    def clear(self) -> None:
        """Take away results that no longer answer the question."""
        self.panel.html = ""
        self.chart.show(None)

    @contextmanager
    def friendly(self, clear: bool = True) -> Iterator[None]:
        """Turn a user's mistake into a line of advice. Any other error is a bug, and is raised."""
        try:
            yield
        except LatinlabError as error:
            self.message.html = self.advice(error)
            if clear:
                self.clear()

    def advice(self, error: LatinlabError) -> str:
        """The HTML that explains a mistake."""
        return tag("p", str(error), kind="problem")

    def static(self) -> str:
        """The HTML that stands in for the widget where there is no kernel, as on GitHub."""
        return self.message.html + self.panel.html

    def __repr__(self) -> str:
        return f"<latinlab {type(self).__name__}: run this cell in Jupyter to use it>"

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        still = str(self.static()).replace("<button", "<span").replace("</button>", "</span> ")
        html = f'<div class="latinlab mathjax_ignore tex2jax_ignore">{still}</div>'
        return self.view._repr_mimebundle_(**options) | {"text/plain": repr(self), "text/html": html}


def row(*children: ipw.Widget) -> ipw.HBox:
    """Widgets side by side, wrapping on a narrow screen."""
    return ipw.HBox(
        children, layout={"flex_flow": "row wrap", "align_items": "flex-start", "grid_gap": "4px 16px"}
    )


def control(kind: type, description: str, width: int, **options: Any) -> Any:
    """An ipywidgets control with its whole label showing, that reports once the user has finished."""
    if "continuous_update" in kind.class_trait_names():  # type: ignore[attr-defined]
        options.setdefault("continuous_update", False)
    if kind is not ipw.Button:
        options["style"] = {"description_width": "initial"}
    return kind(description=description, layout={"width": f"{width}px"}, **options)


def watch(refresh: Callable[[], object], *controls: ipw.Widget) -> None:
    """Call `refresh` whenever a control's value changes, or a button is pressed."""
    for each in controls:
        if isinstance(each, ipw.Button):
            each.on_click(lambda _: refresh())
        else:
            each.observe(lambda _: refresh(), "value")
