"""The explorer: a word's neighbours in one model or two, their map, and why any two are close."""

from collections.abc import Mapping
from functools import lru_cache

import ipywidgets as ipw
import pandas as pd

from latinlab import corpora, plots
from latinlab._support.tables import Table
from latinlab.corpora import Corpus
from latinlab.embedding import PARTS_OF_SPEECH, Embedding, shipped
from latinlab.errors import LatinlabError, choose, require_int
from latinlab.plots.theme import CONFIG
from latinlab.plots.words import keys_of
from latinlab.text import fold
from latinlab.widgets.markup import button, joined, table, tag
from latinlab.widgets.parts import Panel, Vectors, control, loaded, watch
from latinlab.widgets.search import Searching, completions, first_word, understand
from latinlab.widgets.why import at_hand, explanation

_MOST_NEIGHBOURS = 50
_NOTHING = "nothing"
_SAVES = {"csv": "table (CSV)", "image": "map (PNG)", "page": "map (web page)"}
_load_corpus = lru_cache(1)(corpora.load_corpus)  # one for all explorers


def explore(
    emb: Vectors = "best",
    word: str | None = None,
    k: int = 10,
    compare: Vectors | None = None,
    models: Mapping[str, Embedding] | None = None,
    corpus: Corpus | str | None = None,
) -> "Explorer":
    """Explore a word's neighbours, beside those in `compare` if it is given.

    The menus offer `models` and the shipped vectors. Passages come from `corpus`, or from one at hand.
    """
    own = dict(models or {})

    def offer(vectors: Vectors) -> str:
        model = loaded(vectors)
        name = next((name for name, other in own.items() if other is model), model.name)
        while own.get(name, model) is not model or name == _NOTHING:
            name += " (2)"
        own[name] = model
        return name

    first, second = offer(emb), _NOTHING if compare is None else offer(compare)
    return Explorer(own, first, second, word, require_int("k", k, 1, _MOST_NEIGHBOURS), corpus)


class Explorer(Searching):
    """Controls: word, k, part_of_speech, model, compare, why and back. `table` holds what is on show."""

    def __init__(
        self,
        own: dict[str, Embedding],
        model: str,
        compare: str,
        word: str | None,
        k: int,
        corpus: Corpus | str | None,
    ) -> None:
        emb = own[model]
        super().__init__(
            emb,
            first_word(emb) if word is None else word,
            why=self.ask_why,
            csv=self._save_table,
            page=self._save_page,
        )
        self._own, self._load = own, lru_cache(2)(loaded)
        self._corpus = choose("corpus", corpus, corpora.CORPORA) if isinstance(corpus, str) else corpus
        self._trail: list[str] = []
        self.table = Table()

        names = list(dict.fromkeys([*own, *shipped()]))
        self.back = control(ipw.Button, "← Back", 90)
        self.k = control(ipw.BoundedIntText, "Neighbours", 160, value=k, min=1, max=_MOST_NEIGHBOURS)
        self.part_of_speech = control(ipw.Dropdown, "Part of speech", 230, options=["any", *PARTS_OF_SPEECH])
        self.model = control(ipw.Dropdown, "Model", 260, options=names, value=model)
        self.compare = control(ipw.Dropdown, "Compare with", 310, options=[_NOTHING, *names], value=compare)
        self.why = control(ipw.Text, "Why is it close to", 330, placeholder="another word, then Enter")
        self.reasons = Panel()
        self.arrange(
            [self.word, self.back, self.k, self.part_of_speech],
            [self.model, self.compare],
            below=(self.why, self.reasons),
        )
        watch(self.refresh, self.word, self.k, self.part_of_speech, self.model, self.compare)
        watch(self._explain, self.why)
        watch(self.go_back, self.back)
        self.refresh()

    def go_back(self) -> None:
        """Return to the word before this one, or after a mistake to the last that worked."""
        if self._behind():
            self._trail = self._behind()
            self.go(self._trail[-1])

    def ask_why(self, word: str) -> None:
        """Explain why a word is close to the one on show."""
        self.why.value = self.emb.shown(word) if word in self.emb.index else word

    def refresh(self) -> None:
        """Answer the question that the controls now ask."""
        self.why.value = ""
        with self.friendly():
            if (emb := self._model(self.model.value)) is not self.emb:
                self.emb, self.word.options = emb, completions(emb)
            key = self.read()
            self._show(key)
            if self._trail[-1:] != [key]:
                self._trail.append(key)
        self.back.disabled = not self._behind()

    def clear(self) -> None:
        super().clear()
        self.table, self._tables = Table(), joined([])

    def static(self) -> str:
        return self.message.html + self._tables + self.reasons.html

    def _behind(self) -> list[str]:
        """The words visited before the one in the box."""
        there = self.chart.figure is not None or self._trail[-1:] == [fold(self.word.value)]
        return self._trail[:-1] if there else self._trail

    def _model(self, name: str) -> Embedding:
        return self._own[name] if name in self._own else self._load(name)

    def _show(self, key: str) -> None:
        found, aside = {self.model.value: self._neighbours(self.emb, key)}, ""
        if self.compare.value not in (_NOTHING, self.model.value):
            try:
                found[self.compare.value] = self._neighbours(self._model(self.compare.value), key)
            except LatinlabError as error:
                aside = tag("p", f"{self.compare.value}: {error}", kind="problem")
        first, *second = found.values()
        shared = set(first.index) & set(second[0].index) if second else set()
        if second:
            aside = tag(
                "p", tag("span", "◆", kind="mark"), f" marks the neighbours in both lists: {len(shared)}."
            )
        tables = [
            self._table(rows, name if second else "", shared, rows is first) for name, rows in found.items()
        ]
        saves = tag(
            "p", "Save: ", *(button(action, "", text, kind="chip") for action, text in _SAVES.items())
        )
        self._tables = joined([tag("div", *tables, kind="beside"), aside])
        self.panel.html = self._tables + saves
        self.chart.show(plots.neighbourhood(self.emb, key, first.index, shared))
        every = [rows.assign(model=name) for name, rows in found.items()]
        self.table = Table(pd.concat(every, ignore_index=True))

    def _neighbours(self, emb: Embedding, key: str) -> pd.DataFrame:
        kind = None if self.part_of_speech.value == "any" else self.part_of_speech.value
        rows = emb.neighbours(key, self.k.value, kind)
        if rows.empty:
            raise LatinlabError(f"This vocabulary has no other {kind or 'word'}.")
        keys = keys_of(emb, rows.word)
        columns = {"word": rows.word, "gloss": rows.gloss, "similarity": rows.similarity.round(3)}
        counts = {"count": emb.counts[[emb.index[key] for key in keys]]} if emb.counts.any() else {}
        return pd.DataFrame({name: list(values) for name, values in (columns | counts).items()}, index=keys)

    def _table(self, rows: pd.DataFrame, caption: str, shared: set[str], with_why: bool) -> str:
        words = list(zip(rows.index, rows.word, strict=True))
        columns = rows.to_dict("list")
        columns["word"] = [
            joined(
                [
                    button("go", key, tag("b", word)),
                    tag("span", "\xa0◆", kind="mark") if key in shared else "",
                ]
            )
            for key, word in words
        ]
        if with_why:
            columns[""] = [button("why", key, "why?", label=f"why {word}?") for key, word in words]
        return table(pd.DataFrame(columns, dtype=object), caption, "go", list(rows.index))

    def _explain(self) -> None:
        self.reasons.html = ""
        if not self.why.value.strip() or self.chart.figure is None:
            return
        try:
            other, _ = understand(self.emb, self.why.value)
            if other == self._trail[-1]:
                raise LatinlabError("That is the same word. Choose a different one.")
            answer = explanation(self.emb, self._passages(), self._trail[-1], other)
            self.reasons.html = tag("div", answer, kind="reveal")
        except LatinlabError as error:
            self.reasons.html = tag("p", str(error), kind="problem reveal")

    def _passages(self) -> Corpus:
        if isinstance(self._corpus, Corpus):
            return self._corpus
        name = self._corpus or at_hand(self.emb)
        if name != "quotations" and not corpora.is_prepared(name):
            raise LatinlabError(
                f"The corpus {name!r} is not on this machine yet. Run load_corpus({name!r}) first."
            )
        self.reasons.html = tag("p", "Reading the texts…", kind="quiet reveal")
        return _load_corpus(name)

    def _save_table(self, _: str) -> None:
        # The byte-order mark is what tells Excel that this is UTF-8.
        content = self.table.to_csv(index=False, lineterminator="\n").encode("utf-8-sig")
        self.panel.download(f"{self._trail[-1]}-neighbours.csv", content)

    def _save_page(self, _: str) -> None:
        if self.chart.figure is not None:
            page = self.chart.figure.to_html(include_plotlyjs=True, config=CONFIG)
            self.panel.download(f"{self._trail[-1]}-map.html", page.encode("utf-8"))
