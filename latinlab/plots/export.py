"""Give a notebook's figures an HTML form too. nbconvert cannot read plotly's own, and would drop them."""

import os
from itertools import count

import plotly.io as pio
from plotly.io.base_renderers import MimetypeRenderer

from latinlab.plots.theme import CONFIG, Spec


class _AlsoHtml(MimetypeRenderer):
    """A notebook that a program runs gets plotly.js (5 MB) with its first figure, so exports work offline.

    One that a person runs, in any order and saving as they go, only links to it.
    """

    _drawn = count()

    def to_mimebundle(self, figure: Spec) -> dict[str, str]:
        from IPython import get_ipython

        attended = get_ipython().kernel.get_parent()["content"].get("allow_stdin", True)
        library = "cdn" if attended else next(self._drawn) == 0
        html = pio.to_html(figure, CONFIG, include_plotlyjs=library, full_html=False, validate=False)
        return {"text/html": html}


def keep_figures_in_exports() -> None:
    """Add the HTML form, unless the user has chosen how plotly displays figures."""
    if pio.renderers.default == "plotly_mimetype" and "PLOTLY_RENDERER" not in os.environ:
        pio.renderers["latinlab_html"] = _AlsoHtml()
        pio.renderers.default += "+latinlab_html"
