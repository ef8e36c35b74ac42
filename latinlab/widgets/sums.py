"""Word arithmetic: type a sum, and see its diagram and the runners-up."""

import ipywidgets as ipw
import pandas as pd

from latinlab import plots
from latinlab.embedding import Embedding
from latinlab.embedding.expressions import parse
from latinlab.errors import require_int
from latinlab.plots.theme import clipped
from latinlab.plots.words import keys_of
from latinlab.widgets.markup import joined, table, tag
from latinlab.widgets.parts import Vectors, Widget, control, loaded, watch


def arithmetic(emb: Vectors = "best", expression: str = "rex - vir + femina", k: int = 8) -> "Arithmetic":
    """Add and subtract words, and see the `k` words nearest to the result."""
    return Arithmetic(loaded(emb), expression, require_int("k", k, 1, 50))


class Arithmetic(Widget):
    """Controls: expression and keep_inputs. `table` holds the answers."""

    def __init__(self, emb: Embedding, expression: str, k: int) -> None:
        super().__init__()
        self.emb, self._k = emb, k
        self.expression = control(
            ipw.Text, "Sum", 480, value=expression, placeholder="Latin words with + and -"
        )
        self.keep_inputs = control(ipw.Checkbox, "Let the sum's own words answer", 300, indent=False)
        self.arrange([self.expression, self.keep_inputs])
        watch(self.refresh, self.expression, self.keep_inputs)
        self.refresh()

    def refresh(self) -> None:
        """Work out the sum in the box."""
        emb, expression, keep = self.emb, self.expression.value, self.keep_inputs.value
        self.table = pd.DataFrame()
        with self.friendly():
            answers = emb.arithmetic(expression, self._k, keep)
            self.chart.show(plots.arithmetic(emb, expression, min(self._k, 5), keep))
            signs, words = zip(*parse(expression), strict=True)
            terms = [
                (f" {'+' if sign > 0 else '−'} ", emb.shown(key), emb.gloss(key))
                for sign, key in zip(signs, keys_of(emb, words), strict=True)
            ] + [(" ≈ ", answers.word[0], answers.gloss[0])]
            latin = "".join(sign + word for sign, word, _ in terms)
            english = "".join(sign + clipped(gloss.split(",")[0] or word, 24) for sign, word, gloss in terms)
            self.message.html = joined(
                [
                    tag("h4", latin.removeprefix(" + ")),
                    tag("p", english.removeprefix(" + ")),
                    tag("p", answers.note, kind="quiet"),
                ]
            )
            self.panel.html = table(answers[["word", "gloss", "similarity"]], "Nearest to the sum")
            self.table = answers
