"""The bits of HTML that widgets show. Everything that goes in is escaped, unless it is already Markup."""

from collections.abc import Iterable, Sequence
from numbers import Integral, Real

import pandas as pd
from markupsafe import Markup, escape

_STYLED = ("word", "gloss")  # columns that have a class in style.css


def tag(name: str, *content: object, **attributes: object) -> Markup:
    """An element; `kind` is its class.

    >>> print(tag("p", "<rex>", tag("b", "dux"), kind="quiet", data_value='"'))
    <p class="quiet" data-value="&#34;">&lt;rex&gt;<b>dux</b></p>
    """
    opening = "".join(
        f' {"class" if key == "kind" else key.replace("_", "-")}="{escape(value)}"'
        for key, value in attributes.items()
        if value
    )
    return Markup(f"<{name}{opening}>{''.join(map(escape, content))}</{name}>")


def joined(parts: Iterable[object]) -> Markup:
    """Pieces of text and markup, end to end."""
    return Markup("".join(map(escape, parts)))


def button(action: str, value: object, *content: object, kind: str = "", label: str = "") -> Markup:
    """A button whose click has its Panel call `action` with `value`."""
    return tag(
        "button",
        *content,
        kind=kind,
        data_action=action,
        data_value=str(value),
        aria_label=label,
    )


def table(
    frame: pd.DataFrame, caption: str = "", action: str = "", values: Sequence[str] = (), digits: int = 2
) -> Markup:
    """A frame as a table. With an `action`, a click anywhere on a row sends that row's entry in `values`."""
    rows = frame.to_numpy(dtype=object).tolist()
    numeric = [any(isinstance(row[place], Real) for row in rows) for place in range(frame.shape[1])]
    kinds = [
        "number" if number else name if name in _STYLED else ""
        for name, number in zip(frame, numeric, strict=True)
    ]

    def cells(name: str, row: Iterable[object]) -> Markup:
        return joined(
            tag(name, _cell(cell, digits), kind=kind) for cell, kind in zip(row, kinds, strict=True)
        )

    body = (
        tag("tr", cells("td", row), data_action=action, data_value=value)
        for row, value in zip(rows, values or [""] * len(rows), strict=True)
    )
    head = tag("thead", tag("tr", cells("th", frame.columns)))
    return tag("table", tag("caption", caption) if caption else "", head, tag("tbody", *body))


def _cell(value: object, digits: int) -> object:
    if isinstance(value, Integral):
        return f"{value:,}"
    return f"{value:z.{digits}f}" if isinstance(value, Real) else value


def problem(error: object) -> Markup:
    """A line that says what went wrong."""
    return tag("p", str(error), kind="problem")


def quiet(*content: object) -> Markup:
    """A line of small print, or nothing if there is none."""
    return tag("p", *content, kind="quiet") if any(content) else Markup()


def headword(word: str, gloss: str, *facts: str) -> Markup:
    """A Latin word as a heading, with its English and whatever else there is to say."""
    heading = tag("h4", tag("b", word), tag("span", f" {gloss}") if gloss not in ("", word) else "")
    return tag("div", heading, quiet(Markup(" · ").join(filter(None, facts))), kind="headword")
