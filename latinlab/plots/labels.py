"""Put each point's label where it covers no other label and no point."""

from collections.abc import Iterable, Sequence

import numpy as np

from latinlab.plots.theme import FONT_SIZE, GREY, Spec, plain, rounded

_SIDES = {
    "top center": (0, 1),
    "middle right": (1, 0),
    "middle left": (-1, 0),
    "bottom center": (0, -1),
    "top right": (1, 1),
    "top left": (-1, 1),
    "bottom right": (1, -1),
    "bottom left": (-1, -1),
}
_REACHES = [0, 14, 30, 48, 70]  # pixels from the point; a label beyond the first is tied to it by a line
_NAMES = list(_SIDES) * len(_REACHES)
_WAYS = np.array([_SIDES[name] for name in _NAMES], dtype=float)
_STEPS = _WAYS / np.linalg.norm(_WAYS, axis=1, keepdims=True) * np.repeat(_REACHES, len(_SIDES))[:, None]
_NUDGES = np.vstack([[0, 0], *(_WAYS[:8] * pixels for pixels in (6, 12, 19, 27))])  # for the name of an area
_MARKER = 10
_SMALL_SIZE = 12  # of the second line of a label
_BOLD_WIDTH = 1.06
_GAP = _MARKER / 2 / 0.8 + 1  # what plotly leaves between a marker's centre and its text


def text_width(text: str) -> float:
    """About how many pixels the text takes, erring on the wide side."""
    ems = (
        0.3 if c in "iljtfI .,'" else 0.86 if c in "mwMW…" else 0.74 if c.isupper() else 0.57 for c in text
    )
    return FONT_SIZE * sum(ems) + 3


def label_traces(
    points: np.ndarray,
    labels: Sequence[str],
    kinds: Sequence[str],
    low: np.ndarray,
    high: np.ndarray,
    area: np.ndarray,
    shafts: np.ndarray,
) -> list[Spec]:
    """Two traces, of tie lines and of text, for a plot that shows `low` to `high` in `area` pixels.

    Earlier labels choose first. Each keeps off tie lines and `shafts` (pairs of points) where it can. One
    that finds no room is left out, and can still be read on hover. The `kinds` are those of a Dot.
    """
    scale = area / (high - low)
    pixels = (points - low) * scale
    centres = pixels[[kind != "area" for kind in kinds]]  # of the boxes taken so far
    halves = np.full_like(centres, _MARKER / 2)
    lines = (np.linspace(shafts[:, 0], shafts[:, 1], 40).reshape(-1, 2) - low) * scale
    ties, anchors, texts, sides, weights = [], [], [], [], []
    in_view = ((pixels >= 0) & (pixels <= area)).all(axis=1)
    for point, pixel, label, kind, seen in zip(points, pixels, labels, kinds, in_view, strict=True):
        if not (label and seen):
            continue
        text, half = _typeset(label, kind)
        tries = pixel + (_NUDGES if kind == "area" else _STEPS + _WAYS * (half + _GAP - 1.5))
        free = (
            ~_overlaps(tries, centres, halves + half)
            & (tries >= half).all(axis=1)
            & (tries <= area - half).all(axis=1)
        )
        if not free.any():
            continue
        clear = free & ~_overlaps(tries, lines, np.broadcast_to(half, lines.shape))
        best = int((clear if clear[: 3 * len(_SIDES)].any() else free).argmax())
        centres, halves = np.vstack([centres, tries[best]]), np.vstack([halves, half])
        anchors.append(rounded(point + (_NUDGES if kind == "area" else _STEPS)[best] / scale, 4))
        texts.append(text)
        weights.append(700 if kind else 400)
        sides.append("middle center" if kind == "area" else _NAMES[best])
        if kind != "area" and _STEPS[best].any():
            end = point + (_STEPS[best] + _WAYS[best] * _GAP) / scale
            lines = np.vstack([lines, np.linspace(pixel, pixel + _STEPS[best], 6)[1:]])
            ties.append(np.array([point, end]))
    quiet = {"type": "scatter", "hoverinfo": "skip", "showlegend": False}
    line = {"color": GREY, "width": 0.7}
    return [  # `meta` marks the two traces, as a group of words may have any name
        {**quiet, **segments(ties), "mode": "lines", "line": line, "name": "ties", "meta": "ties"},
        {
            **quiet,
            **columns(anchors),
            "mode": "markers+text",
            "text": texts,
            "textposition": sides,
            "textfont": {"weight": weights},
            "marker": {"size": _MARKER, "opacity": 0},
            "name": "labels",
            "meta": "labels",
        },
    ]


def _typeset(label: str, kind: str) -> tuple[str, np.ndarray]:
    """A label's markup, and half its width and height. Any second line is in small print."""
    first, _, second = label.partition("\n")
    text, size = plain(first), np.array([text_width(first), FONT_SIZE * 1.25])
    if kind:
        size[0] *= _BOLD_WIDTH
    if second:
        # Plotly has no setting for the space between lines, but <sup> raises its text, at 70% of the size.
        style = f"font-size:{_SMALL_SIZE / 0.7:.0f}px;font-weight:normal"
        text += f'<br><span style="{style}"><sup>{plain(second)}</sup></span>'
        size = np.array([max(size[0], text_width(second) * _SMALL_SIZE / FONT_SIZE), 1.8 * size[1]])
    return text, size / 2


def _overlaps(tries: np.ndarray, centres: np.ndarray, reaches: np.ndarray) -> np.ndarray:
    """Whether each try is within reach of any centre, both across and up."""
    near = (centres + reaches > tries.min(axis=0)) & (centres - reaches < tries.max(axis=0))
    rows = np.flatnonzero(near[:, 0] & near[:, 1])
    across, up = (np.abs(tries[:, i, None] - centres[rows, i]) < reaches[rows, i] for i in (0, 1))
    return (across & up).any(axis=1)


def uncrowded(points: np.ndarray, labels: Sequence[str]) -> list[str]:
    """The labels of 3-D points, less those that would cover an earlier one in plotly's opening view."""
    view = np.array([[-1, 1, 0] / np.sqrt(2), [-1, -1, 2] / np.sqrt(6)])
    pixels = points @ view.T * 220 / (np.ptp(points, axis=0).max() or 1.0)
    widths, kept = np.array(list(map(text_width, labels))), np.zeros(len(labels), dtype=bool)
    for row, (across, up) in enumerate(np.abs(pixels - pixel).T for pixel in pixels):
        kept[row] = not (kept & (across < (widths + widths[row]) / 2) & (up < FONT_SIZE)).any()
    return [label if keep else "" for label, keep in zip(labels, kept, strict=True)]


def segments(paths: Iterable[np.ndarray]) -> Spec:
    """Separate paths, each of two points or more, as one trace's x and y."""
    return columns([stop for path in paths for stop in (*rounded(path, 4), [None, None])])


def columns(points: Sequence[Sequence[float | None]]) -> Spec:
    """Rows of two coordinates as a trace's x and y."""
    return {"x": [point[0] for point in points], "y": [point[1] for point in points]}
