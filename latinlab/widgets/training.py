"""The training bench: choose a method and its settings, train, and see the scores beside earlier runs."""

import threading
from typing import Any

import ipywidgets as ipw
import pandas as pd

from latinlab import corpora, plots
from latinlab.corpora import Corpus, require_corpus
from latinlab.embedding import Embedding
from latinlab.errors import choose, require_int
from latinlab.evaluation.odd_one_out import odd_one_out_game
from latinlab.evaluation.score import Score
from latinlab.evaluation.top_k import top_k_game
from latinlab.models import METHODS, train
from latinlab.widgets.base import Widget
from latinlab.widgets.markup import problem, quiet, table, tag
from latinlab.widgets.parts import control, watch
from latinlab.wordlists.members import Categories


def bench(
    corpus: Corpus | None = None, categories: Categories = None, method: str = "quick", seed: int = 0
) -> "Bench":
    """Train on `corpus` (by default the quotations) at the press of a button, and score each run."""
    corpus = None if corpus is None else require_corpus(corpus)
    return Bench(corpus, categories, choose("method", method, METHODS), require_int("seed", seed, 0))


class _Stopped(Exception):
    """The Stop button was pressed."""


class Bench(Widget):
    """Controls: method, dim, window, epochs, min_count, start and stop. Results: `runs` and `emb`."""

    def __init__(self, corpus: Corpus | None, categories: Categories, method: str, seed: int) -> None:
        super().__init__()
        self._corpus, self._categories, self._seed = corpus, categories, seed
        self._scores: dict[str, Score] = {}
        self._runs = pd.DataFrame()
        self._emb: Embedding | None = None
        self._worker: threading.Thread | None = None
        self._stopping = threading.Event()
        self.displayed = True  # so that progress always comes here, where Stop can end it
        self.method = control(ipw.Dropdown, "Method", "short", options=list(METHODS), value=method)
        self.dim = control(ipw.BoundedIntText, "Dimensions", value=50, min=2, max=300)
        self.window = control(ipw.BoundedIntText, "Window", value=5, min=1, max=20)
        self.epochs = control(ipw.BoundedIntText, "Epochs", value=3, min=1, max=50)
        self.min_count = control(ipw.BoundedIntText, "Fewest uses", value=5, min=1, max=1_000)
        self.start = control(ipw.Button, "Train", "primary")
        self.stop = control(ipw.Button, "Stop", disabled=True)
        self._settings = {"dim": self.dim, "window": self.window, "epochs": self.epochs}
        self.arrange([self.method, *self._settings.values(), self.min_count, self.start, self.stop])
        watch(self._describe, self.method)
        watch(self._start, self.start)
        watch(self._stopping.set, self.stop)
        self._describe()

    @property
    def runs(self) -> pd.DataFrame:
        """A row for each run, once the one under way has ended."""
        self._wait()
        return self._runs

    @property
    def emb(self) -> Embedding | None:
        """The vectors of the last run, once the one under way has ended."""
        self._wait()
        return self._emb

    def train(self) -> None:
        """Train with the settings on show, and add the run to the table."""
        self._wait()
        self._stopping.clear()
        self._train(*self._recipe())

    def report(self, doing: str, share: float | None = None) -> None:
        if self._stopping.is_set():
            self._stopping.clear()
            raise _Stopped
        super().report(doing, share)

    def _recipe(self) -> tuple[str, dict[str, int]]:
        settings = {name: box.value for name, box in self._settings.items() if not box.disabled}
        return self.method.value, settings | {"min_count": self.min_count.value}

    def _start(self) -> None:
        """Train in a thread, which leaves the kernel free to hear the Stop button."""
        if not (self._worker and self._worker.is_alive()):
            self._stopping.clear()
            self._worker = threading.Thread(target=self._train, args=self._recipe(), daemon=True)
            self._worker.start()

    def _wait(self) -> None:
        if self._worker:
            self._worker.join()

    def _train(self, method: str, settings: dict[str, Any]) -> None:
        written = ", ".join(f"{name} {value}" for name, value in settings.items())
        for run in self._runs.itertuples():
            if (run.method, run.settings) == (method, written):  # with one seed it would score the same
                self.message.html = tag(
                    "p", f"Run {run.run} has these settings. Change one, and train again."
                )
                return
        self.start.disabled, self.stop.disabled = True, False
        try:
            with self.friendly(clear=False):
                self.report(f"Training {method}")
                self._corpus = corpora.load_corpus() if self._corpus is None else self._corpus
                self._record(train(self._corpus, method, seed=self._seed, **settings), method, written)
        except BaseException as error:
            self.message.html = problem("Training was stopped.")
            if not isinstance(error, _Stopped):
                raise
        finally:
            self.start.disabled, self.stop.disabled = False, True

    def static(self) -> str:
        if self.runs.empty:
            return table(
                pd.DataFrame(
                    [(name, each.summary) for name, each in METHODS.items()], columns=["method", "idea"]
                )
            )
        return table(self.runs.drop(columns="seconds"), digits=3)

    def _describe(self) -> None:
        method = METHODS[self.method.value]
        for name, box in self._settings.items():
            box.disabled = name not in method.defaults
        self.message.html = quiet(f"{self.method.value}: {method.summary}.")

    def _record(self, emb: Embedding, method: str, settings: str) -> None:
        odd = odd_one_out_game(emb, self._categories)
        precision = top_k_game(emb, self._categories, min(10, len(emb) - 1)).precision
        run = {
            "run": len(self._runs) + 1,
            "method": method,
            "settings": settings,
            "odd one out": odd.value,
            "top-k precision": precision.value,
            "coverage": odd.coverage,
            "seconds": emb.info["seconds"],
        }
        self._emb, self._runs = emb, pd.DataFrame([*self._runs.to_dict("records"), run])
        self._scores[f"{run['run']}. {method}, {settings}"] = odd
        done = f"Run {run['run']} is done."
        if self._runs.coverage.nunique() > 1:
            done += " Runs of unequal coverage answered different questions."
        self.message.html = tag("p", done) + quiet(emb.reliability.note)
        self.panel.html = table(self._runs, digits=3)
        self.chart.show(plots.scores(self._scores, "Odd one out"))
