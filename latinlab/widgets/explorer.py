"""The explorer: a word's neighbours in one model or two, their map, and why any two are close."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache, partial

import ipywidgets as ipw
import pandas as pd
from markupsafe import Markup

from latinlab import plots
from latinlab._support.tables import Table
from latinlab.corpora import Corpus
from latinlab.embedding import PARTS_OF_SPEECH, Embedding, Reading
from latinlab.errors import LatinlabError, require_int
from latinlab.plots.figure import CONFIG
from latinlab.plots.theme import clipped
from latinlab.plots.words import keys_of, short_gloss
from latinlab.widgets import why
from latinlab.widgets.lookup import WordWidget, completions, first_word, seen
from latinlab.widgets.markup import button, problem, quiet, table, tag
from latinlab.widgets.models import Vectors, caution, in_words, label_of, likeness, loaded, menu
from latinlab.widgets.parts import Action, Panel, box, control, styled, watch
from latinlab.widgets.texts import Texts

_MOST_NEIGHBOURS = 50
_NOTHING = "nothing"
_SAVES = {"csv": "table (CSV)", "image": "map (PNG)", "page": "map (web page)"}
_SHARED = tag("span", "\xa0◆", kind="shared")
_PERIODS = ("classical-quick", "christian-quick")  # the ready comparison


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


@dataclass(frozen=True)
class _Side:
    """One model's answer. `rows` is indexed by key."""

    emb: Embedding
    reading: Reading
    rows: pd.DataFrame


class Explorer(WordWidget):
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
        actions: dict[str, Action] = {
            "why": self.ask_why,
            "why_other": partial(self.ask_why, second=True),
            "map": self._draw,
            "periods": lambda _: self.compare_periods(),
            "csv": self._save_table,
            "page": self._save_page,
        }
        super().__init__(emb, first_word(emb) if word is None else word, **actions)
        self._own, self._load, self._texts = own, lru_cache(2)(loaded), Texts(corpus)
        self._labels = {name: in_words(name) for name in menu()}
        self._labels |= {name: label_of(name, emb) for name, emb in own.items()}
        self._trail: list[str] = []
        self._sides: dict[str, _Side] = {}
        self._chosen = model  # the side that the map and the explanation are about
        self.table, self._tables = Table(), Markup()

        names = [(label, name) for name, label in self._labels.items()]
        self.back = control(ipw.Button, "← Back")
        self.k = control(ipw.BoundedIntText, "Neighbours", value=k, min=1, max=_MOST_NEIGHBOURS)
        self.part_of_speech = control(
            ipw.Dropdown, "Part of speech", "short", options=["any", *PARTS_OF_SPEECH]
        )
        self.model = control(ipw.Dropdown, "Model", options=names, value=model)
        self.compare = control(
            ipw.Dropdown, "Compare with", options=[(_NOTHING, _NOTHING), *names], value=compare
        )
        self.why = control(ipw.Text, "Why is it close to", "inline", placeholder="another word?")
        self.reasons = styled(
            Panel(fetch=lambda _: self._texts.fetch(self, self._explain), map=self._draw), "pane reasons"
        )
        self.arrange(
            [self.word, self.back],
            [self.model, self.compare, self.part_of_speech, self.k],
            stage=[self.panel, box("beside", self.reasons, self.chart, self.why)],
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

    def compare_periods(self) -> None:
        """Set the classical authors' neighbours beside the Christian authors'."""
        self.model.value, self.compare.value = _PERIODS

    def ask_why(self, word: str, second: bool = False) -> None:
        """Explain why a word is close to the one on show, in the first model or the `second`."""
        self._draw((self.compare if second else self.model).value)
        emb = self._model(self._chosen)
        self.why.value = emb.shown(word) if word in emb.index else word

    def refresh(self) -> None:
        """Answer the question that the controls now ask."""
        self.why.value = ""
        with self.friendly():
            if (emb := self._model(self.model.value)) is not self.emb:
                self.emb, self.word.options = emb, completions(emb)
            self._show()
        self.back.disabled = not self._behind()

    def clear(self) -> None:
        super().clear()
        self.table, self._tables, self._sides = Table(), Markup(), {}

    def static(self) -> str:
        return self.message.html + self._tables + self.reasons.html

    def _behind(self) -> list[str]:
        """The words visited before the one in the box."""
        there = self._sides or self._trail[-1:] == [self.word.value]
        return self._trail[:-1] if there else self._trail

    def _model(self, name: str) -> Embedding:
        return self._own[name] if name in self._own else self._load(name)

    def _show(self) -> None:
        names = list(
            dict.fromkeys(name for name in (self.model.value, self.compare.value) if name != _NOTHING)
        )
        self._sides, errors = {}, {}
        for name in names:
            try:
                self._sides[name] = self._side(self._model(name))
            except LatinlabError as error:
                errors[name] = error
        if not self._sides:
            raise errors[names[0]]
        first = next(iter(self._sides.values()))
        if self._trail[-1:] != [first.reading.word]:
            self._trail.append(first.reading.word)
        if len(names) == 1:
            key = first.reading.key
            facts = [
                first.emb.part_of_speech(key).replace("other", ""),
                seen(first.emb, key),
                caution(first.emb),
            ]
            self._tables = self._table(first.rows, "why")
        else:
            shared = _SHARED + f" in both lists: {len(self._shared())}"
            facts = ["" if errors else shared, likeness(*map(self._model, names))]
            self._tables = tag("div", *(self._column(name, errors.get(name)) for name in names), kind="sides")
        self.message.html = self.heading(first.emb, first.reading, *facts)
        periods = button("periods", "", "Classical against Christian", kind="chip")
        saves = (button(action, "", text, kind="chip") for action, text in _SAVES.items())
        tools = ["" if tuple(names) == _PERIODS else tag("p", "Compare ", periods), tag("p", "Save ", *saves)]
        self.panel.html = self._tables + tag("div", *tools, kind="tools")
        self._draw(self._chosen)
        every = [side.rows.assign(model=name) for name, side in self._sides.items()]
        self.table = Table(pd.concat(every, ignore_index=True))

    def _side(self, emb: Embedding) -> _Side:
        caution(emb)
        reading = self.read(emb)
        kind = None if self.part_of_speech.value == "any" else self.part_of_speech.value
        rows = emb.neighbours(reading.key, self.k.value, kind)
        if rows.empty:
            raise LatinlabError(f"This vocabulary has no other {kind or 'word'}.")
        keys = keys_of(emb, rows.word)
        columns = {"word": rows.word, "gloss": rows.gloss, "similarity": rows.similarity.round(3)}
        counts = {"count": emb.counts[[emb.index[key] for key in keys]]} if emb.counts.any() else {}
        return _Side(
            emb, reading, pd.DataFrame({name: list(each) for name, each in (columns | counts).items()}, keys)
        )

    def _shared(self) -> set[str]:
        first, *second = (set(side.rows.index) for side in self._sides.values())
        return first & second[0] if second else set()

    def _column(self, name: str, error: LatinlabError | None) -> Markup:
        """One side of a comparison, under its name."""
        label = self._labels[name]
        if error:
            return tag("div", tag("h5", label), problem(error))
        side, first = self._sides[name], next(iter(self._sides.values()))
        note = "" if side.reading.note == first.reading.note else side.reading.note
        facts = filter(None, [seen(side.emb, side.reading.key), note, caution(side.emb)])
        rows = side.rows[["word", "gloss", "similarity"]].rename(columns={"similarity": "cosine"})
        rows["gloss"] = [clipped(short_gloss(gloss), 15) for gloss in rows.gloss]
        heading = tag("h5", label, button("map", name, "map", kind="chip", label=f"Map of {label}"))
        action = "why" if name == self.model.value else "why_other"
        return tag("div", heading, quiet(" · ".join(facts)), self._table(rows, action))

    def _table(self, rows: pd.DataFrame, why_action: str) -> Markup:
        words, shared = list(zip(rows.index, rows.word, strict=True)), self._shared()
        columns = rows.to_dict("list")
        columns["word"] = [
            button("go", key, tag("b", word)) + (_SHARED if key in shared else "") for key, word in words
        ]
        columns[""] = [button(why_action, key, "why?", label=f"why {word}?") for key, word in words]
        return table(pd.DataFrame(columns, dtype=object), "", "go", list(rows.index))

    def _draw(self, name: str) -> None:
        """Show the map of one side, or of the only one that has an answer."""
        self.why.value = ""
        if self._sides:
            self._chosen = name if name in self._sides else next(iter(self._sides))
            side, label = self._sides[self._chosen], self._labels[self._chosen]
            title = f"Around {side.reading.word}" + ("" if self.compare.value == _NOTHING else f": {label}")
            self.chart.show(
                plots.neighbourhood(side.emb, side.reading.key, side.rows.index, self._shared(), title)
            )

    def _explain(self) -> None:
        if not (self.why.value.strip() and self._sides):
            self.reasons.html = ""
            return
        side, parts = (
            self._sides[self._chosen],
            [button("map", self._chosen, "Back to the map", kind="chip close")],
        )
        with self.friendly():
            try:
                is_listed = self.why.value in set(side.rows.word)
                other = side.emb.resolve(self.why.value, english=not is_listed).key
                if other == side.reading.key:
                    raise LatinlabError("That is the same word. Choose a different one.")
                close, heading = why.verdict(side.emb, side.reading.key, other, self._labels[self._chosen])
                parts.append(heading)
                if close:
                    parts.append(self._texts.offer())
                    self.report("Reading the texts")
                    corpus = self._texts.corpus(side.emb.info.get("corpus"))
                    parts.append(why.evidence(side.emb, corpus, side.reading.key, other))
            except LatinlabError as error:
                parts.append(problem(error))
        self.reasons.html = tag("div", *parts, kind="reveal")

    def _save_table(self, _: str) -> None:
        self.panel.download_table(f"{self._trail[-1]}-neighbours.csv", self.table)

    def _save_page(self, _: str) -> None:
        if self.chart.figure is not None:
            page = self.chart.figure.to_html(include_plotlyjs=True, config=CONFIG)
            self.panel.download(f"{self._trail[-1]}-map.html", page.encode("utf-8"))
