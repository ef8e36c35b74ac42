"""A plotly figure that survives export to HTML: nbconvert cannot read plotly's own output, and drops it."""

import os
from itertools import count
from typing import Any

import plotly.graph_objects as go
import plotly.io as pio

# Left alone, plotly's toolbar offers to upload the chart, and with it the user's words.
CONFIG = {"showSendToCloud": False, "displaylogo": False, "toImageButtonOptions": {"scale": 2}}
_shown = count()


class Figure(go.Figure):
    """In Jupyter it is displayed as HTML too. A renderer that the user has chosen is left to plotly."""

    def show(self, *args: Any, **options: Any) -> None:
        from IPython import get_ipython
        from IPython.display import display

        kernel = getattr(get_ipython(), "kernel", None)
        chosen = args or options or "PLOTLY_RENDERER" in os.environ
        if chosen or kernel is None or pio.renderers.default != "plotly_mimetype":
            return super().show(*args, **options)
        # A notebook that a program runs gets plotly.js (5 MB) with its first figure, to work offline.
        # One that a person runs, in any order and saving as they go, only links to it.
        attended = kernel.get_parent()["content"].get("allow_stdin", True)
        library = "cdn" if attended else next(_shown) == 0
        html = self.to_html(CONFIG, include_plotlyjs=library, full_html=False)
        display(self._repr_mimebundle_() | {"text/html": html}, raw=True)

    def _ipython_display_(self) -> None:
        self.show()
