"""The word list that a game is dealt from: the shipped one, a published one, or a teacher's own file."""

import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path

import ipywidgets as ipw

from latinlab.errors import LatinlabError
from latinlab.widgets.parts import control, watch
from latinlab.wordlists.categories import read_categories
from latinlab.wordlists.members import Categories

_SHIPPED = "Everyday categories"
_PUBLISHED = {
    "Dickinson's core words (download)": "dickinson",
    "Döderlein's synonyms (download)": "doederlein",
}


class WordLists:
    """A `menu` of lists and an `upload` button that adds to it. Two games may share them."""

    def __init__(self, categories: Categories) -> None:
        self._lists: dict[str, Categories | bytes] = {_SHIPPED: None, **_PUBLISHED}
        first = next((name for name, each in self._lists.items() if each == categories), None)
        if first is None:
            first = Path(categories).name if isinstance(categories, str | Path) else "Your own list"
            self._lists[first] = categories
        self.menu = control(ipw.Dropdown, "Word list", options=list(self._lists), value=first)
        self.upload = control(ipw.FileUpload, "Use your own list", accept=".txt,.csv,.tsv,.xlsx", icon="")
        self.listeners: list[Callable[[], object]] = []  # are called when another list is chosen
        self.menu.observe(self._announce, "value")
        watch(self._add, self.upload)

    @property
    def is_shipped(self) -> bool:
        return self._lists[self.menu.value] is None

    def chosen(self) -> Categories:
        """The list in the menu."""
        chosen = self._lists[self.menu.value]
        return _read(self.menu.value, chosen) if isinstance(chosen, bytes) else chosen

    def _add(self) -> None:
        for file in self.upload.value:
            name = Path(file.name).name
            while name in self._lists:  # a mended file keeps its name, and must still be dealt afresh
                name = f"new {name}"
            self._lists[name] = bytes(file.content)
            self.menu.unobserve(self._announce, "value")  # new options send the menu back to its first
            self.menu.options, self.menu.value = list(self._lists), name
            self.menu.observe(self._announce, "value")
            self._announce()

    def _announce(self, *_: object) -> None:
        for listener in self.listeners:
            listener()


def _read(name: str, content: bytes) -> Mapping[str, list[str]]:
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, name)).write_bytes(content)
        try:
            return read_categories(file)
        except LatinlabError as error:  # the reader knows nothing of our temporary folder
            raise LatinlabError(str(error).replace(str(file), name)) from error
