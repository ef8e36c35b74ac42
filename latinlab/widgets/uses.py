"""One word through all its uses: their map and senses, and their history. Both lead to passages."""

from collections.abc import Iterable
from typing import Any

import ipywidgets as ipw
import numpy as np
import pandas as pd
from markupsafe import Markup

from latinlab import plots
from latinlab.corpora import Corpus
from latinlab.embedding import Embedding
from latinlab.errors import LatinlabError
from latinlab.plots.theme import WIDE, colour
from latinlab.plots.uses import MOST_GROUPS_DRAWN
from latinlab.uses.occurrences import Uses, uses
from latinlab.uses.senses import MOST_SENSES
from latinlab.widgets.lookup import WordWidget, chips
from latinlab.widgets.markup import button, headword, joined, quiet, table, tag
from latinlab.widgets.models import Vectors, loaded
from latinlab.widgets.parts import control, watch
from latinlab.widgets.texts import Texts, quotation

_SHAPES = "●◆■▲✚★▼✖"  # of the senses' points on the map
_PASSAGES = 6  # shown for one sense
_NEIGHBOUR_WIDTH = 150  # pixels of a history that are needed for each neighbour in its rows
_MOST_SAVED = 20_000  # lines of a concordance: about 5 MB


def senses(word: str = "sacramentum", corpus: Corpus | str | None = None, emb: Vectors = "best") -> "Senses":
    """A map with a point for each use of a word, beside its senses. Passages come from `corpus`."""
    return Senses(loaded(emb), word, Texts(corpus))


def history(
    word: str = "sacramentum", corpus: Corpus | str | None = None, emb: Vectors = "best"
) -> "WordHistory":
    """A word's frequency, senses and neighbours along the centuries, or author by author."""
    return WordHistory(loaded(emb), word, Texts(corpus))


class UsesWidget(WordWidget):
    """A chart of a word's uses, which are `found`, beside an overview that gives way to passages."""

    def __init__(self, emb: Embedding, word: str, texts: Texts) -> None:
        actions = {
            "point": self._point,
            "group": self._group,
            "csv": self._save,
            "fetch": lambda _: texts.fetch(self, self.refresh),
        }
        super().__init__(emb, word, overview=lambda _: self._show_overview(), **actions)
        self._texts, self._heading, self._overview = texts, Markup(), Markup()
        self.found: Uses | None = None

    def refresh(self) -> None:
        """Find the uses of the word in the box."""
        with self.friendly():
            self.found = None
            self.report("Reading the texts")
            corpus, typed = self._texts.corpus(), self.word.value
            vocabulary = corpus.vocabulary()
            if " " in typed.strip() and typed not in vocabulary:  # a phrase
                self.found = found = uses(typed, corpus, self.emb)
                heading = headword(found.word, "", _counted(found))
            else:
                reading = self.read(vocabulary)
                self.found = found = uses(reading.word, corpus, self.emb)
                heading = self.heading(vocabulary, reading, _counted(found))
            self._heading, self.message.html = heading, heading + self._texts.offer()
            self._draw(found)

    def advice(self, error: LatinlabError) -> str:
        self._heading = Markup(super().advice(error))
        return self._heading + self._texts.offer()

    def clear(self) -> None:
        super().clear()
        self._overview = Markup()

    def static(self) -> str:
        return self._heading + self._overview

    def _begin(self, *options: ipw.Widget) -> None:
        self.arrange([self.word], options, stage=[self.chart, self.panel])
        watch(self.refresh, self.word)
        watch(self._redraw, *options)
        self.refresh()

    def _redraw(self) -> None:
        if self.found is not None:
            with self.friendly():
                self._draw(self.found)

    def _show_overview(self) -> None:
        assert self.found is not None
        save = button("csv", "", "every use (CSV)", kind="chip") if len(self.found) <= _MOST_SAVED else ""
        tools = tag("p", "Save ", save, button("image", "", "chart (PNG)", kind="chip"))
        self.panel.html = self._overview + tag("div", tools, tag("p", self.found.credit), kind="tools")

    def _show_passages(self, heading: str, rows: Iterable[int], *facts: object) -> None:
        back = button("overview", "", "Back", kind="chip close")
        self.panel.html = tag(
            "div", back, tag("h5", heading), quiet(*facts), self._quoted(rows), kind="reveal"
        )

    def _quoted(self, rows: Iterable[int], width: int = 260) -> Markup:
        assert (found := self.found) is not None
        sources = found.sources(np.array(list(rows), int)).itertuples()
        return joined(quotation(found.excerpt(row.Index, width).pieces(), row) for row in sources)

    def _typical(self, rows: np.ndarray, n: int) -> np.ndarray:
        """The `n` of these uses that are most like them all."""
        assert (found := self.found) is not None
        return found.typical(found.contexts.mean(found.places[rows]), rows, n)

    def _save(self, _: str) -> None:
        assert self.found is not None
        self.panel.download_table(f"{self.found.word}-uses.csv", self.found.table)

    def _draw(self, found: Uses) -> None:
        """Show the chart and the overview."""
        raise NotImplementedError

    def _point(self, value: str) -> None:
        """Answer a click on the chart."""
        raise NotImplementedError

    def _group(self, number: str) -> None:
        """Show the passages of one part of the overview."""
        raise NotImplementedError


class Senses(UsesWidget):
    """Controls: word, colour and n. `table` has a row for each sense."""

    def __init__(self, emb: Embedding, word: str, texts: Texts) -> None:
        super().__init__(emb, word, texts)
        counts = [("as found", 0), *((str(n), n) for n in range(1, MOST_SENSES + 1))]
        self.colour = control(ipw.Dropdown, "Colour by", "short", options=["sense", "author", "period"])
        self.n = control(ipw.Dropdown, "Senses", "short", options=counts)
        self._begin(self.colour, self.n)

    def _draw(self, found: Uses) -> None:
        n = min(self.n.value, len(found)) or None
        self.table, self._numbers = found.senses(n), found.sense_numbers(n)
        self._overview = joined(map(self._summary, self.table.itertuples()))
        self._show_overview()  # first, as the map takes longer
        self.chart.show(plots.use_map(found, self.colour.value, n))

    def _summary(self, sense: Any) -> Markup:
        number, share = sense.sense, sense.share
        shape = tag("span", f"{_SHAPES[number - 1]} ", style=f"color:{colour(number - 1)}")
        swatch = shape if self.colour.value == "sense" else ""
        more = button("group", number, "more passages", kind="chip close", label=f"more of sense {number}")
        near = chips(self.emb, sense.neighbours.split(", ")[:3])
        passage = self._quoted(self._typical(np.flatnonzero(self._numbers == number), 1), width=140)
        heading = tag("h5", swatch, f"Sense {number}, {share:.0%} of uses")
        return tag("div", more, heading, tag("p", near), passage, kind="sense")

    def _point(self, row: str) -> None:
        self._show_passages(f"A use in sense {self._numbers[int(row)]}", [int(row)])

    def _group(self, number: str) -> None:
        rows = self._typical(np.flatnonzero(self._numbers == int(number)), _PASSAGES)
        self._show_passages(f"Typical of sense {number}", rows)


class WordHistory(UsesWidget):
    """Controls: word and by. `table` has a row for each century, period or author."""

    def __init__(self, emb: Embedding, word: str, texts: Texts) -> None:
        super().__init__(emb, word, texts)
        self.by = control(ipw.Dropdown, "By", "short", options=["century", "period", "author"])
        self.chart.on_resize = self._chart
        self._begin(self.by)

    @property
    def table(self) -> pd.DataFrame:
        return pd.DataFrame() if self.found is None else self.found.by(self.by.value, k=4)

    def static(self) -> str:
        return self._heading + table(self.table[:MOST_GROUPS_DRAWN], digits=1)

    def _draw(self, found: Uses) -> None:
        self._groups, self._numbers = found.groups(self.by.value)
        self._names = list(self._groups[self.by.value][:MOST_GROUPS_DRAWN])
        self._group(str(self._groups.uses[:MOST_GROUPS_DRAWN].argmax()))
        self._chart()

    def _chart(self) -> None:
        if self.found is not None:
            width, _ = self.chart.size or WIDE
            k = int(np.clip(width // _NEIGHBOUR_WIDTH, 1, 4))
            self.chart.show(plots.history(self.found, by=self.by.value, k=k))

    def _group(self, number: str) -> None:
        """Show one group's passages, under a button for each of the others."""
        row = self._groups.iloc[int(number)]
        choices = (
            button("group", other, name, kind="chip chosen" if other == int(number) else "chip")
            for other, name in enumerate(self._names)
        )
        facts = f"{row.uses:,} uses, or {row.rate:.1f} in 10,000 words. {row.get('authors', '')}"
        passages = self._quoted(self._typical(np.flatnonzero(self._numbers == int(number)), 3), width=160)
        self._overview = tag("p", *choices) + tag(
            "div", tag("h5", row[self.by.value]), quiet(facts), passages, kind="reveal"
        )
        self._show_overview()

    def _point(self, name: str) -> None:
        self._group(str(self._names.index(name)))


def _counted(found: Uses) -> str:
    where = {"full": "the Latin Library", "quotations": "the quotations"}.get(
        found.corpus.name, found.corpus.name
    )
    return f"{len(found):,} {'use' if len(found) == 1 else 'uses'} in {where}"
