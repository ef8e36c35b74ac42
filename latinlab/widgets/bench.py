"""The training bench: choose a method and its settings, train, and see the scores beside earlier runs."""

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
from latinlab.widgets.markup import table, tag
from latinlab.widgets.parts import Widget, control, watch
from latinlab.wordlists.members import Categories


def bench(
    corpus: Corpus | None = None, categories: Categories = None, method: str = "quick", seed: int = 0
) -> "Bench":
    """Train on `corpus` (by default the quotations) at the press of a button, and score each run."""
    corpus = None if corpus is None else require_corpus(corpus)
    return Bench(corpus, categories, choose("method", method, METHODS), require_int("seed", seed, 0))


class Bench(Widget):
    """Controls: method, dim, window, epochs, min_count and start. Results: `runs`, and the last `emb`."""

    def __init__(self, corpus: Corpus | None, categories: Categories, method: str, seed: int) -> None:
        super().__init__()
        self._corpus, self._categories, self._seed = corpus, categories, seed
        self._scores: dict[str, Score] = {}
        self.runs = pd.DataFrame()
        self.emb: Embedding | None = None
        self.method = control(ipw.Dropdown, "Method", 190, options=list(METHODS), value=method)
        self.dim = control(ipw.BoundedIntText, "Dimensions", 170, value=50, min=2, max=300)
        self.window = control(ipw.BoundedIntText, "Window", 130, value=5, min=1, max=20)
        self.epochs = control(ipw.BoundedIntText, "Epochs", 130, value=3, min=1, max=50)
        self.min_count = control(ipw.BoundedIntText, "Fewest uses", 170, value=5, min=1, max=1_000)
        self.start = control(ipw.Button, "Train", 100, button_style="primary")
        self._settings = {"dim": self.dim, "window": self.window, "epochs": self.epochs}
        self.arrange([self.method, *self._settings.values(), self.min_count, self.start])
        watch(self._describe, self.method)
        watch(self.train, self.start)
        self._describe()

    def train(self) -> None:
        """Train with the settings on show, and add the run to the table."""
        method, min_count = self.method.value, self.min_count.value
        settings = {name: box.value for name, box in self._settings.items() if not box.disabled}
        self.message.html = tag("p", f"Training {method}…")
        self.start.disabled = True
        try:
            with self.friendly(clear=False):
                self._corpus = corpora.load_corpus() if self._corpus is None else self._corpus
                emb = train(self._corpus, method, min_count=min_count, seed=self._seed, **settings)
                self._record(emb, ", ".join(f"{name} {value}" for name, value in settings.items()))
        except BaseException:  # ipywidgets sends a button's errors to the log, where nobody looks
            self.message.html = tag("p", "Training was stopped.", kind="problem")
            raise
        finally:
            self.start.disabled = False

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
        self.message.html = tag("p", f"{self.method.value}: {method.summary}.", kind="quiet")

    def _record(self, emb: Embedding, settings: str) -> None:
        odd = odd_one_out_game(emb, self._categories)
        precision = top_k_game(emb, self._categories, min(10, len(emb) - 1)).precision
        run = {
            "run": len(self.runs) + 1,
            "method": self.method.value,
            "settings": f"{settings}, min_count {self.min_count.value}",
            "odd one out": odd.value,
            "top-k precision": precision.value,
            "coverage": odd.coverage,
            "seconds": emb.info["seconds"],
        }
        self.emb, self.runs = emb, pd.DataFrame([*self.runs.to_dict("records"), run])
        self._scores[f"{run['run']}. {run['method']}, {settings}"] = odd
        done = f"Run {run['run']} is done."
        if self.runs.coverage.nunique() > 1:
            done += " Runs of unequal coverage answered different questions."
        self.message.html = tag("p", done)
        self.panel.html = table(self.runs, digits=3)
        self.chart.show(plots.scores(self._scores, "Odd one out"))
