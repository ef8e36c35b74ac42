"""The widgets as the tabs of one page, for a room that wants no code in sight."""

from collections.abc import Callable
from typing import NamedTuple

from latinlab.embedding import Embedding
from latinlab.errors import choose
from latinlab.widgets.base import Widget
from latinlab.widgets.explorer import explore
from latinlab.widgets.games.lists import WordLists
from latinlab.widgets.games.odd_one_out import OddOneOut
from latinlab.widgets.games.top_k import TopK
from latinlab.widgets.maps import atlas
from latinlab.widgets.markup import joined, tag
from latinlab.widgets.models import Vectors, loaded
from latinlab.widgets.parts import Panel, asset, box, styled
from latinlab.widgets.passages import search
from latinlab.widgets.sums import arithmetic
from latinlab.widgets.uses import history, senses
from latinlab.wordlists.members import Categories

_TITLE = "Latin words as vectors"
_ABOUT = (
    "A program read a library of Latin and placed each word by the company that it keeps. "
    "A dictionary gave it each word's forms and grammar, but never its meaning."
)


class _Tab(NamedTuple):
    section: str
    question: str
    make: Callable[[], Widget]


def page(emb: Vectors = "best", categories: Categories = None) -> "Exhibit":
    """Every widget that needs no code, each built when it is first opened. The games use `categories`."""
    return Exhibit(loaded(emb), categories)


class _Menu(Panel):
    _css = asset("style.css") + asset("exhibit.css")


class Exhibit(Widget):
    """`open(name)` shows a tab, and `tabs` holds the widgets of those opened so far."""

    def __init__(self, emb: Embedding, categories: Categories) -> None:
        super().__init__()
        lists = WordLists(categories)
        self._tabs = {
            "Explore": _Tab("Words", "Which words keep the same company?", lambda: explore(emb)),
            "Whole vocabulary": _Tab("Words", "What does a whole language look like?", lambda: atlas(emb)),
            "Word arithmetic": _Tab(
                "Words", "Can meanings be added and taken away?", lambda: arithmetic(emb)
            ),
            "Senses": _Tab("Texts", "How many meanings does a word have?", lambda: senses(emb=emb)),
            "History": _Tab("Texts", "How did a word change?", lambda: history(emb=emb)),
            "Search": _Tab("Texts", "Who else said something like this?", lambda: search(emb=emb, k=8)),
            "Odd one out": _Tab("Games", "Can you spot the outsider?", lambda: OddOneOut(emb, lists)),
            "Top k": _Tab("Games", "Can you name more of a list than the model?", lambda: TopK(emb, lists)),
        }
        self.tabs: dict[str, Widget] = {}
        self._menu, self._title = styled(_Menu(open=self.open), "menu"), styled(Panel(), "title")
        self._room = box("room", self._title, self.status, self.message)
        self.view.children = [box("exhibit", self._menu, self._room)]
        self.open("Explore")

    def open(self, name: str) -> None:
        """Show a tab."""
        name = choose("tab", name, self._tabs)
        self._menu.html, self._title.html = self._buttons(name), tag("h2", self._tabs[name].question)
        self.message.html = ""
        for other, widget in self.tabs.items():
            widget.view.layout.display = None if other == name else "none"
        if name not in self.tabs:
            with self.friendly():
                self.report("Opening")
                self.tabs[name] = widget = self._tabs[name].make()
                widget.displayed = True
                self._room.children += (widget.view,)

    def static(self) -> str:
        return self.tabs["Explore"].static()

    def _buttons(self, current: str) -> str:
        sections: dict[str, list[str]] = {}
        for name, tab in self._tabs.items():
            shown = "page" if name == current else ""
            sections.setdefault(tab.section, []).append(
                tag("button", name, data_action="open", data_value=name, aria_current=shown)
            )
        menu = (tag("div", tag("h3", section), *buttons) for section, buttons in sections.items())
        return joined([tag("h1", _TITLE), tag("nav", *menu), tag("p", _ABOUT)])
