"""What every widget is made of: a panel of HTML, a chart that is redrawn in place, and a frame round them."""

import functools
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

import anywidget
import ipywidgets as ipw
import plotly.graph_objects as go
import traitlets
from plotly.offline import get_plotlyjs

from latinlab._support.threads import limit_threads
from latinlab.embedding import Embedding, load_embedding, require_embedding, shipped
from latinlab.errors import LatinlabError
from latinlab.plots.theme import CONFIG
from latinlab.widgets.markup import tag

Vectors = Embedding | str | Path  # an embedding, or what load_embedding takes
_HERE = Path(__file__).parent
# ipywidgets keeps every widget for good, so widgets that name the same shipped vectors must share them.
_in_use: WeakValueDictionary[str, Embedding] = WeakValueDictionary()


def loaded(emb: Vectors) -> Embedding:
    """The embedding itself, or the one of that name or path."""
    if isinstance(emb, str) and emb in shipped():
        return _in_use.get(emb) or _in_use.setdefault(emb, load_embedding(emb))
    return load_embedding(emb) if isinstance(emb, str | Path) else require_embedding(emb)


class Part(anywidget.AnyWidget):
    """Something that parts.js draws, and whose clicks call the `actions` that they name."""

    _esm = (_HERE / "parts.js").read_text(encoding="utf-8")
    _css = (_HERE / "style.css").read_text(encoding="utf-8")
    own_id = traitlets.Unicode().tag(sync=True)

    def __init__(self, **actions: Callable[[str], object]) -> None:
        own_id = uuid.uuid4().hex
        super().__init__(model_id=own_id, own_id=own_id)
        actions = {"go": lambda _: None, "resend": lambda _: self.send_state()} | actions
        self.on_msg(lambda _, click, __: actions[click["action"]](click.get("value", "")))


class Panel(Part):
    """HTML whose buttons call Python. A whole table is one message, where ipywidgets needs one a cell."""

    html = traitlets.Unicode().tag(sync=True)

    def download(self, name: str, content: bytes) -> None:
        """Offer a file through the browser, which never overwrites one and works on a remote server too."""
        self.send({"name": name}, [content])


@functools.cache
def _plotly_carrier() -> ipw.Image:
    """plotly.js, sent once for all charts. An Image is the stock widget for bytes; it is never shown."""
    return ipw.Image(value=get_plotlyjs().encode("utf-8"))


class Chart(Part):
    """A figure that is redrawn in place. `figure` is the one on show.

    plotly's own FigureWidget costs 5 MB apiece, and goes back to its first picture when the page is reloaded.
    """

    figure: go.Figure | None = None
    spec = traitlets.Unicode().tag(sync=True)
    backdrop: Any = traitlets.List().tag(sync=True)  # traces under every figure, sent only once
    options = traitlets.Dict(CONFIG).tag(sync=True)
    library = traitlets.Unicode().tag(sync=True)

    @traitlets.default("library")
    def _library(self) -> str:
        return _plotly_carrier().model_id

    def show(self, figure: go.Figure | None) -> None:
        """Draw a figure, or with None hide the chart."""
        self.figure, self.spec = figure, "" if figure is None else figure.to_json(validate=False)


class Widget:
    """Controls above a message, a panel and a chart. Without a kernel it shows the panel's contents."""

    def __init__(self, **actions: Callable[[str], object]) -> None:
        limit_threads()
        self.message, self.panel = Panel(**actions), Panel(**actions)
        self.chart = Chart(**actions)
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
