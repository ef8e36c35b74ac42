"""The explorer and the games as the tabs of one page, for a room that wants no code in sight."""

import ipywidgets as ipw

from latinlab.widgets.explorer import explore
from latinlab.widgets.games import odd_one_out, top_k
from latinlab.widgets.maps import atlas
from latinlab.widgets.parts import Vectors, loaded, watch
from latinlab.widgets.sums import arithmetic

_TABS = {
    "Explore": explore,
    "Word arithmetic": arithmetic,
    "Odd one out": odd_one_out,
    "Top k": top_k,
    "Whole vocabulary": atlas,
}


def page(emb: Vectors = "best") -> ipw.VBox:
    """A row of buttons above the widget that the last one pressed names. Each is built when first opened."""
    emb = loaded(emb)
    # Buttons, since ipywidgets' own tabs cannot all be reached from the keyboard.
    menu = ipw.ToggleButtons(
        options=list(_TABS),
        style={"button_width": "170px", "font_size": "15px"},
        layout={"margin": "0 0 12px"},
    )
    box, opened = ipw.VBox([menu]), {}

    def show() -> None:
        if menu.value not in opened:
            opened[menu.value] = _TABS[menu.value](emb)  # type: ignore[operator]
            box.children += (opened[menu.value].view,)
        for name, widget in opened.items():
            widget.view.layout.display = None if name == menu.value else "none"

    watch(show, menu)
    show()
    return box
