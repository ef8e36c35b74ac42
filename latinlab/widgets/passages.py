"""A search box that finds passages by their meaning."""

import ipywidgets as ipw
from markupsafe import Markup

from latinlab._support.tables import Table
from latinlab.corpora import Corpus
from latinlab.embedding import Embedding
from latinlab.errors import LatinlabError, require_int
from latinlab.uses.search import marked_search
from latinlab.widgets.base import Widget
from latinlab.widgets.markup import button, quiet, tag
from latinlab.widgets.models import Vectors, loaded
from latinlab.widgets.parts import control, watch
from latinlab.widgets.texts import Texts, quotation

_EXAMPLES = ["arma virumque cano", "storm at sea", "tempus fugit", "love conquers fear"]
_MOST_RESULTS = 100


def search(
    query: str = "arma virumque cano", corpus: Corpus | str | None = None, emb: Vectors = "best", k: int = 10
) -> "Search":
    """Find the `k` passages nearest in meaning to a Latin phrase, or to some English keywords."""
    return Search(loaded(emb), query, Texts(corpus), require_int("k", k, 1, _MOST_RESULTS))


class Search(Widget):
    """Controls: query and k. `table` holds the passages on show."""

    def __init__(self, emb: Embedding, query: str, texts: Texts, k: int) -> None:
        super().__init__(
            example=lambda example: setattr(self.query, "value", example),
            csv=lambda _: self.panel.download_table("passages.csv", self.table),
            fetch=lambda _: texts.fetch(self, self.refresh),
        )
        if not isinstance(query, str):
            raise LatinlabError(f"A query must be text in quotation marks, such as 'arma', not {query!r}.")
        self.emb, self._texts = emb, texts
        hint = "A Latin phrase or English keywords, then Enter"
        self.query = control(ipw.Text, "Search for", "main long", value=query, placeholder=hint)
        self.k = control(ipw.BoundedIntText, "Passages", value=k, min=1, max=_MOST_RESULTS)
        self.arrange([self.query], [self.k])
        watch(self.refresh, self.query, self.k)
        self.refresh()

    def refresh(self) -> None:
        """Search for what is in the box."""
        self.table, self._results = Table(), Markup()
        with self.friendly():
            self.report("Searching")
            self.table, excerpts = marked_search(
                self.query.value, self._texts.corpus(), self.k.value, self.emb
            )
            passages = (
                tag("li", quotation(excerpt.pieces(), row, quiet(f"{row.score:.2f} · {row.matches}")))
                for excerpt, row in zip(excerpts, self.table.itertuples(), strict=True)
            )
            self._results = tag("ol", *passages, kind="results") + quiet(self.table.note)
            examples = (button("example", each, each, kind="chip") for each in _EXAMPLES)
            self.message.html = tag("p", "Try ", *examples, kind="quiet") + self._texts.offer()
            save = tag("p", "Save ", button("csv", "", "passages (CSV)", kind="chip"))
            self.panel.html = self._results + tag("div", save, kind="tools")

    def advice(self, error: LatinlabError) -> str:
        return super().advice(error) + self._texts.offer()

    def static(self) -> str:
        return tag("p", "Search for ", tag("b", self.query.value)) + self._results
