"""The box in which a word is typed, in Latin or in English, and the suggestions that go with it."""

from collections.abc import Iterable

import ipywidgets as ipw

from latinlab.embedding import Embedding
from latinlab.errors import LatinlabError, UnknownWordError
from latinlab.plots.theme import clipped
from latinlab.text import from_english
from latinlab.vocabulary import LONGEST_WORD
from latinlab.widgets.markup import button, joined, tag
from latinlab.widgets.parts import Widget, control

_DASH = " — "
_OFFERED = 3_000


def completions(emb: Embedding) -> list[str]:
    """The commonest words with their glosses: the browser narrows them down as either language is typed."""
    return [f"{emb.shown(key)}{_DASH}{clipped(emb.gloss(key), 40)}" for key in emb.words[:_OFFERED]]


def translations(emb: Embedding, typed: str) -> list[str]:
    """The keys that an English word may stand for."""
    return [key for key in from_english(typed.strip()[:LONGEST_WORD]) if key in emb.index]


def understand(emb: Embedding, typed: str) -> tuple[str, str, list[str]]:
    """The key of a Latin word or, failing that, of an English one; a note on it; and other readings."""
    typed = typed.partition(_DASH)[0].strip()
    if not typed:
        raise LatinlabError("Type a word, in Latin or in English, and press Enter.")
    english = translations(emb, typed)
    if english and emb.find(typed) is None:
        return english[0], f"{typed} is read as English.", english[1:5]
    reading = emb.resolve(typed)
    return reading.key, reading.note, [key for key in english[:3] if key != reading.key]


def first_word(emb: Embedding) -> str:
    """A word to begin with, in any vocabulary."""
    return "miles" if "miles" in emb.index else emb.shown(emb.words[len(emb) // 100])


class Searching(Widget):
    """A widget about the one word in its `word` box."""

    def __init__(self, emb: Embedding, word: str, **actions: object) -> None:
        super().__init__(go=self.go, **actions)  # type: ignore[arg-type]
        if not isinstance(word, str):
            raise LatinlabError(f"A word must be text in quotation marks, such as 'rex', not {word!r}.")
        self.emb = emb
        self.word = control(
            ipw.Combobox,
            "Word",
            330,
            value=word,
            options=completions(emb),
            placeholder="Latin or English, then Enter",
        )

    def go(self, word: str) -> None:
        """Move to a word, as a click on it does."""
        self.word.value = self.emb.shown(word) if word in self.emb.index else word

    def read(self) -> str:
        """The key of the word in the box; the message says what it means and how it was read."""
        key, note, others = understand(self.emb, self.word.value)
        count = self.emb.counts[self.emb.index[key]] if key in self.emb.index else 0
        facts = [self.emb.part_of_speech(key).replace("other", ""), f"seen {count:,} times" if count else ""]
        self.message.html = joined(
            [
                tag("h4", self.emb.shown(key), f": {self.emb.gloss(key)}".rstrip(": ")),
                tag(
                    "p",
                    " · ".join(filter(None, [*facts, note])),
                    " Or, from English: " if others else "",
                    self._chips(others),
                    kind="quiet",
                ),
            ]
        )
        return key

    def advice(self, error: LatinlabError) -> str:
        offered = error.suggestions if isinstance(error, UnknownWordError) else []
        return super().advice(error) + self._chips(filter(None, map(self.emb.find, offered)))

    def _chips(self, keys: Iterable[str]) -> str:
        return joined(
            button(
                "go", key, tag("b", self.emb.shown(key)), f" {clipped(self.emb.gloss(key), 24)}", kind="chip"
            )
            for key in keys
        )
