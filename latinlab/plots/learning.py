"""One moment of the toy skip-gram's training: where the words are, and how the loss has fallen."""

from typing import TYPE_CHECKING

import numpy as np
import plotly.graph_objects as go

from latinlab.errors import require_int
from latinlab.plots.labels import segments
from latinlab.plots.points import Dot, draw
from latinlab.plots.theme import FAINT, WIDE, Page, axis, colour, plain, rounded
from latinlab.plots.words import form_labels

if TYPE_CHECKING:
    from latinlab.models.toy import History


def learning(history: "History", step: int | None = None) -> go.Figure:
    """The words after `step` steps (by default the last), with their trails, beside the loss so far."""
    last = len(history.losses) - 1
    step = last if step is None else require_int("step", step, 0, last)
    dots = [Dot(word, plain(f"{word}: {gloss}")) for word, gloss in form_labels(history.words)]
    trails = {
        **segments(history.vectors[np.linspace(0, step, 12).astype(int), :, :2].swapaxes(0, 1)),
        "mode": "lines",
        "line": {"color": FAINT, "width": 2},
        "hoverinfo": "skip",
    }
    loss = {
        "y": rounded(history.losses[: step + 1]),
        "xaxis": "x2",
        "yaxis": "y2",
        "mode": "lines",
        "line": {"color": colour(1), "width": 3},
        "hovertemplate": "step %{x}: loss %{y}<extra></extra>",
    }
    title = f"Step {step} of {last}: loss {history.losses[step]:.2f}"
    return draw(
        Page(title, "Words that keep the same company drift together.", (WIDE[0], 440)),
        history.vectors[step, :, :2],
        dots,
        under=[trails, loss],
        view=history.vectors[:, :, :2].reshape(-1, 2),
        share=0.6,
        xaxis2=axis("step", domain=[0.74, 1], range=[0, last], anchor="y2"),
        yaxis2=axis("loss", domain=[0.14, 1], range=rounded([0, history.losses.max() * 1.05]), anchor="x2"),
    )
