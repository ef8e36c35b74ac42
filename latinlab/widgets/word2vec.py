"""word2vec in slow motion: a window sliding over a verse, and skip-gram learning step by step."""

import ipywidgets as ipw
import pandas as pd

from latinlab import plots
from latinlab.errors import LatinlabError, require_int
from latinlab.models import toy
from latinlab.plots.theme import clipped
from latinlab.plots.words import form_labels, short_gloss
from latinlab.text import fold, tokenize, written_words
from latinlab.widgets.base import Widget
from latinlab.widgets.markup import button, quiet, table, tag
from latinlab.widgets.parts import control, watch

VERSE = "Flectere si nequeo superos, Acheronta movebo"  # Aeneid 7.312
_ENGLISH = {
    VERSE: "“If I cannot bend the gods above, I shall stir up Acheron.” Juno, in Vergil's Aeneid.",
    toy.TINY_TEXT: "The king or queen rules the city or people; the wolf or lion devours the lamb or stag; "
    "the farmer or slave ploughs the field or plain.",
}
_MOST_CHARACTERS = 1_000


def window(text: str = VERSE, size: int = 2) -> "Window":
    """Slide a window of `size` words each way over a text, and see the examples that each model gets."""
    return Window(text, require_int("size", size, 1, 10))


def learning(text: str = toy.TINY_TEXT, window: int = 2, steps: int = 150, seed: int = 0) -> "Learning":
    """Watch skip-gram learn two numbers for each word of a tiny text."""
    return Learning(toy.learn(text, window, steps, seed=seed), text)


class Window(Widget):
    """Controls: text, position (from 1) and size. `pairs` holds the skip-gram pairs on show."""

    def __init__(self, text: str, size: int) -> None:
        super().__init__(move=lambda position: setattr(self.position, "value", int(position)))
        self.text = control(ipw.Text, "Text", "main long", value=" ".join(text.split()))
        self.position = control(ipw.IntSlider, "Centre word", value=3, min=1, continuous_update=True)
        self.size = control(ipw.IntSlider, "Window", value=size, min=1, max=10, continuous_update=True)
        self.arrange([self.text], [self.position, self.size])
        watch(self.refresh, self.text, self.position, self.size)
        self.refresh()

    def refresh(self) -> None:
        """Show the window where the controls put it."""
        self.pairs: list[tuple[str, str]] = []
        with self.friendly():
            if len(self.text.value) > _MOST_CHARACTERS or len(tokens := tokenize(self.text.value)) < 2:
                raise LatinlabError(
                    f"Type two Latin words or more, in up to {_MOST_CHARACTERS:,} characters."
                )
            self.position.max = len(tokens)
            spellings, glosses = zip(*form_labels(tokens), strict=True)
            as_typed = {fold(word): word for word in written_words(self.text.value)}
            words = [as_typed.get(token, word) for token, word in zip(tokens, spellings, strict=True)]
            centre = self.position.value - 1
            near = toy.context_positions(len(words), centre, self.size.value)
            roles = dict.fromkeys(near, "context") | {centre: "centre"}
            verse = (
                button(
                    "move",
                    at + 1,
                    tag("b", word),
                    " ",
                    clipped(short_gloss(gloss), 18) or "\xa0",
                    kind=roles.get(at, ""),
                )
                for at, (word, gloss) in enumerate(zip(words, glosses, strict=True))
            )
            self.message.html = tag("div", *verse, kind="verse") + quiet(_ENGLISH.get(self.text.value, ""))
            self.pairs = [(words[centre], words[at]) for at in near]
            cbow = [(" + ".join(words[at] for at in near), words[centre])]
            examples = {"CBOW: one example": cbow, "Skip-gram: one example for each context word": self.pairs}
            tables = (
                tag("div", table(pd.DataFrame(rows, columns=["given", "predict"]), name))
                for name, rows in examples.items()
            )
            self.panel.html = tag("div", *tables, kind="sides")


class Learning(Widget):
    """Controls: step and play. `history` holds the vectors and the loss at every step."""

    def __init__(self, history: toy.History, text: str) -> None:
        super().__init__()
        self.history, last = history, len(history.losses) - 1
        self.step = control(ipw.IntSlider, "Step", "long", max=last, continuous_update=True)
        self.play = ipw.Play(max=last, interval=150, show_repeat=False)
        ipw.link((self.step, "value"), (self.play, "value"))
        self.message.html = quiet("The whole text: ", tag("i", text), " ", _ENGLISH.get(text, ""))
        self.arrange([self.play, self.step])
        watch(self.refresh, self.step)
        self.refresh()

    def refresh(self) -> None:
        """Draw the step that the slider is at."""
        self.chart.show(plots.learning(self.history, self.step.value))

    def static(self) -> str:
        steps = sorted({(len(self.history.losses) - 1) * fifth // 5 for fifth in range(6)})
        losses = pd.DataFrame({"step": steps, "loss": self.history.losses[steps]})
        return self.message.html + table(losses, "The loss as training goes on")
