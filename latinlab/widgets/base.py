"""What every widget shares: its frame, how it reports mistakes and progress, and its saved form."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from typing import Any

import ipywidgets as ipw
from IPython.display import display
from markupsafe import Markup

from latinlab._support.progress import reporting
from latinlab._support.threads import limit_threads
from latinlab.errors import LatinlabError
from latinlab.widgets.markup import problem, tag
from latinlab.widgets.parts import Action, Chart, Panel, box, styled

_VIEW = "application/vnd.jupyter.widget-view+json"
_LABELLED_BUTTON = re.compile(r"<button [^>]*aria-label=.*?</button>")  # such as why?, which only acts
# A saved notebook has the widget's plain form, but only an error where the widget was. These rules show the
# plain form in the error's place, and hide it while the widget lives (in JupyterLab, or in VS Code's cells).
_ONE_OR_THE_OTHER = Markup(
    "<style>"
    ":is(.jp-OutputArea,.cell_container):has(.latinlab) .latinlab-saved,"
    ".jp-OutputArea-child:has(+.jp-OutputArea-child .latinlab-saved):not(:has(.latinlab)){display:none}"
    "</style>"
)


class Widget:
    """Controls above a message, a panel and a chart. Without a kernel it shows the panel's contents."""

    def __init__(self, **actions: Action) -> None:
        limit_threads()
        self.message, self.panel = styled(Panel(**actions), "message"), styled(Panel(**actions), "pane")
        self.status, self.chart = styled(Panel(), "status"), Chart(**actions)
        self.view = box(f"latinlab latinlab-{type(self).__name__.lower()} mathjax_ignore tex2jax_ignore")
        self.displayed = False

    def arrange(
        self,
        ask: Sequence[ipw.Widget],
        options: Sequence[ipw.Widget] = (),
        answer: Sequence[ipw.Widget] = (),
        stage: Sequence[ipw.Widget] = (),
    ) -> None:
        """Lay out the controls that ask the question and those that refine it, the message, and the results.

        `answer` takes the place of the message, and `stage` that of the panel and the chart.
        """
        self.view.children = [
            box(
                "frame",
                box("controls ask", *ask),
                box("controls options", *options),
                box("answer", *answer or [self.message]),
                box("stage", *stage or [self.panel, self.chart]),
                self.status,
            )
        ]

    def clear(self) -> None:
        """Take away results that no longer answer the question."""
        self.panel.html = ""
        self.chart.show(None)

    def report(self, doing: str, share: float | None = None) -> None:
        """Say what the widget is busy with, and how far it has got."""
        bar = tag("progress", value="" if share is None else f"{share:.2f}")
        self.status.html = tag("p", bar, f"{doing}…" if share is None else f"{doing}: {share:.0%}")

    @contextmanager
    def friendly(self, clear: bool = True) -> Iterator[None]:
        """Show any progress, and turn a user's mistake into advice. Any other error is raised."""
        try:
            with reporting(self.report) if self.displayed else nullcontext():
                yield
        except LatinlabError as error:
            self.message.html = self.advice(error)
            if clear:
                self.clear()
        finally:
            self.status.html = ""

    def advice(self, error: LatinlabError) -> str:
        """The HTML that explains a mistake."""
        return problem(error)

    def static(self) -> str:
        """The HTML that stands in for the widget where there is no kernel, as on GitHub."""
        return self.message.html + self.panel.html

    def __repr__(self) -> str:
        return f"<latinlab {type(self).__name__}: run this cell in Jupyter to use it>"

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        still = (
            _LABELLED_BUTTON.sub("", str(self.static()))
            .replace("<button", "<span")
            .replace("</button>", "</span> ")
        )
        hint = tag("p", tag("i", "This is a saved copy. Run the lesson from the top to use the controls."))
        html = tag(
            "div", _ONE_OR_THE_OTHER, Markup(still), hint, kind="latinlab-saved mathjax_ignore tex2jax_ignore"
        )
        return self.view._repr_mimebundle_(**options) | {"text/plain": repr(self), "text/html": str(html)}

    def _ipython_display_(self) -> None:
        # Jupyter shows one form of an output and never falls back to another, so each has its own.
        saved = self._repr_mimebundle_()
        display({_VIEW: saved.pop(_VIEW), "text/plain": ""}, saved, raw=True)
        self.displayed = True
