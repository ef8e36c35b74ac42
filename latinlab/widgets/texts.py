"""The corpus that a widget quotes from, the button that fetches a larger one, and how a passage is shown."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

from markupsafe import Markup

from latinlab import corpora, downloads
from latinlab.corpora import Corpus, require_corpus
from latinlab.errors import LatinlabError, choose
from latinlab.text import gloss, lemmatize, tokenize
from latinlab.uses.occurrences import cited
from latinlab.widgets.base import Widget
from latinlab.widgets.markup import button, joined, tag

_load = lru_cache(3)(
    corpora.load_corpus
)  # shared by all widgets: the two sides of a comparison, and one more


class Texts:
    """A corpus, its name, or None for the best at hand. Nothing is downloaded but by `fetch`."""

    def __init__(self, corpus: Corpus | str | None) -> None:
        if isinstance(corpus, str):
            corpus = choose("corpus", corpus, corpora.CORPORA)
        elif corpus is not None:
            require_corpus(corpus)
        self._given = corpus

    def corpus(self, preferred: object = "full") -> Corpus:
        """The one given, or else the `preferred` part of the Library if it is here, or the quotations."""
        if isinstance(self._given, Corpus):
            return self._given
        name = self._given or (str(preferred) if preferred in corpora.CORPORA else "full")
        if name == "quotations" or corpora.is_prepared(name):
            return _load(name)
        if self._given:
            raise LatinlabError(f"The corpus {name!r} is not on this machine yet.")
        return _load("quotations")

    def offer(self) -> Markup:
        """A button that fetches the Latin Library, if that would give a better answer."""
        if isinstance(self._given, Corpus) or self._given == "quotations" or corpora.is_prepared("full"):
            return Markup()
        size = downloads.SOURCES["latin-library"].megabytes
        why = "" if self._given else "Only quotations are here so far. "
        return tag(
            "p",
            why,
            button("fetch", "", f"Fetch the Latin Library ({size:.0f} MB)", kind="chip"),
            kind="offer",
        )

    def fetch(self, widget: Widget, then: Callable[[], object]) -> None:
        """Download and prepare the Latin Library, with its progress or its failure shown in `widget`."""
        with widget.friendly(clear=False):
            widget.report("Fetching the Latin Library")
            _load("full")
            then()


def quotation(pieces: Iterable[tuple[str, bool]], source: Any, *more: object) -> Markup:
    """A passage with some pieces picked out, and the author, work and reference of a table's row."""
    words = (tag("mark", _glossed(piece)) if marked else _glossed(piece) for piece, marked in pieces)
    return tag("blockquote", tag("span", *words, lang="la"), " ", tag("cite", cited(source)), *more)


def _glossed(wording: str) -> Markup:
    """Latin with each word's English on hover, and a slash between verses."""
    parts = re.split(r"(\s+)", wording.replace("\n", " / "))
    return joined(
        tag("span", part, title=gloss(lemmatize(tokens)[0])) if (tokens := tokenize(part)) else part
        for part in parts
    )
