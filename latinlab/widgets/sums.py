"""Word arithmetic: type a sum, and see its diagram and the runners-up."""

import ipywidgets as ipw
import pandas as pd

from latinlab import plots
from latinlab.embedding import Embedding
from latinlab.embedding.expressions import parse
from latinlab.errors import require_int
from latinlab.plots.theme import clipped
from latinlab.plots.words import short_gloss
from latinlab.widgets.base import Widget
from latinlab.widgets.markup import button, headword, table, tag
from latinlab.widgets.models import Vectors, caution, loaded
from latinlab.widgets.parts import control, watch

_EXAMPLES = [
    "king - man + woman",
    "pater - vir + femina",
    "Roma - Italia + Graecia",
    "nauta - navis + currus",
]


def arithmetic(emb: Vectors = "best", expression: str = "rex - vir + femina", k: int = 8) -> "Arithmetic":
    """Add and subtract words, and see the `k` words nearest to the result."""
    return Arithmetic(loaded(emb), expression, require_int("k", k, 1, 50))


class Arithmetic(Widget):
    """Controls: expression and keep_inputs. `table` holds the answers."""

    def __init__(self, emb: Embedding, expression: str, k: int) -> None:
        super().__init__(example=lambda example: setattr(self.expression, "value", example))
        self.emb, self._k = emb, k
        hint = "Latin or English words, with + and -"
        self.expression = control(ipw.Text, "Sum", "main long", value=expression, placeholder=hint)
        self.keep_inputs = control(ipw.Checkbox, "Let the sum's own words answer", indent=False)
        self.arrange([self.expression], [self.keep_inputs])
        watch(self.refresh, self.expression, self.keep_inputs)
        self.refresh()

    def refresh(self) -> None:
        """Work out the sum in the box."""
        emb, keep = self.emb, self.keep_inputs.value
        self.table, self._answers = pd.DataFrame(), ""
        with self.friendly():
            warning = caution(emb)
            signs, typed = zip(*parse(self.expression.value), strict=True)
            readings = [emb.resolve(word, english=True) for word in typed]
            latin = _written(signs, [reading.word for reading in readings])
            answers = emb.arithmetic(latin, self._k, keep)
            self.chart.show(plots.arithmetic(emb, latin, min(self._k, 8), keep))
            english = _written(signs, [self._english(reading.word) for reading in readings])
            notes = [reading.note for reading in readings if not reading.english]
            self.message.html = headword(
                f"{latin} ≈ {answers.word[0]}",
                f"{english} ≈ {self._english(answers.word[0])}",
                self._expected(latin),
                *dict.fromkeys(notes),
                warning,
            )
            self._answers = table(answers[["word", "gloss", "similarity"]], "Nearest to the sum")
            examples = (button("example", each, each.replace("-", "−"), kind="chip") for each in _EXAMPLES)
            self.panel.html = self._answers + tag("div", tag("p", "Try ", *examples), kind="tools")
            self.table = answers

    def static(self) -> str:
        return self.message.html + self._answers

    def _english(self, word: str) -> str:
        return clipped(short_gloss(self.emb.gloss(word)) or word, 24)

    def _expected(self, latin: str) -> str:
        """Where the word after an equals sign comes among the answers."""
        if not (typed := self.expression.value.partition("=")[2].strip(" ?")):
            return ""
        expected, depth = self.emb.resolve(typed, english=True).word, 100
        ranked = list(self.emb.arithmetic(latin, depth, self.keep_inputs.value).word)
        if expected not in ranked:
            return f"Your {expected} is not among the first {len(ranked)} answers."
        return f"Your {expected} is answer number {ranked.index(expected) + 1}."


def _written(signs: tuple[int, ...], words: list[str]) -> str:
    terms = (f"{'+' if sign > 0 else '−'} {word}" for sign, word in zip(signs, words, strict=True))
    return " ".join(terms).removeprefix("+ ")
