"""The box in which a word is typed, in Latin or in English, and the suggestions that go with it."""

from collections.abc import Iterable

import ipywidgets as ipw
from markupsafe import Markup

from latinlab.embedding import Embedding, Reading, Vocabulary
from latinlab.errors import LatinlabError, UnknownWordError
from latinlab.plots.theme import clipped
from latinlab.plots.words import short_gloss
from latinlab.widgets.base import Widget
from latinlab.widgets.markup import button, headword, joined, tag
from latinlab.widgets.parts import Action, control

_OFFERED = 3_000


def completions(emb: Embedding) -> list[str]:
    """The commonest words with their glosses: the browser narrows them down as either language is typed."""
    return [f"{emb.shown(key)} — {clipped(emb.gloss(key), 40)}" for key in emb.words[:_OFFERED]]


def first_word(emb: Embedding, wanted: str = "miles") -> str:
    """A word to begin with, in any vocabulary."""
    return wanted if wanted in emb else emb.shown(emb.words[len(emb) // 100])


def chips(vocabulary: Vocabulary, words: Iterable[str]) -> Markup:
    """Words to click on, each with a little English."""
    keys = filter(None, map(vocabulary.find, words))
    return joined(
        button(
            "go",
            key,
            tag("b", vocabulary.shown(key)),
            " ",
            clipped(short_gloss(vocabulary.gloss(key)), 20),
            kind="chip",
        )
        for key in keys
    )


class WordWidget(Widget):
    """A widget about the one word in its `word` box."""

    def __init__(self, emb: Embedding, word: str, **actions: Action) -> None:
        super().__init__(**{"go": self.go, "point": self.go} | actions)
        if not isinstance(word, str):
            raise LatinlabError(f"A word must be text in quotation marks, such as 'rex', not {word!r}.")
        self.emb, self._first, self._clicked = emb, word, ""
        hint = "Latin or English, then Enter"
        self.word = control(
            ipw.Combobox, "Word", "main", value=word, options=completions(emb), placeholder=hint
        )

    def go(self, word: str) -> None:
        """Move to a word, as a click on it does."""
        is_key = word in self.emb.index
        self._clicked = self.emb.shown(word) if is_key else ""
        self.word.value = self._clicked or word

    def read(self, vocabulary: Vocabulary) -> Reading:
        """The word in the box. Only what the reader typed can be English: a click on mare means the sea."""
        typed = self.word.value
        if not typed.strip():
            raise LatinlabError("Type a word, in Latin or in English, and press Enter.")
        offered = typed == self._clicked or " — " in typed
        return vocabulary.resolve(typed, english=not offered)

    def heading(self, vocabulary: Vocabulary, reading: Reading, *facts: str) -> Markup:
        """What the word means, how it was read, and what else it could have been."""
        english = (
            []
            if reading.typed in (self._first, self._clicked)
            else vocabulary.translations(reading.typed)[:3]
        )
        others = [
            word
            for word in dict.fromkeys([*reading.others, *map(vocabulary.shown, english)])
            if word != reading.word
        ]
        also = joined(["or ", chips(vocabulary, others[:3])]) if others else ""
        note = f"from the English “{reading.typed.strip()}”" if reading.english else reading.note
        return headword(reading.word, vocabulary.gloss(reading.key), *facts, note, also)

    def advice(self, error: LatinlabError) -> str:
        offered = error.suggestions if isinstance(error, UnknownWordError) else []
        return super().advice(error) + chips(self.emb, offered)


def seen(vocabulary: Vocabulary, key: str) -> str:
    """How often the text holds a word, if that is known."""
    count = vocabulary.counts[vocabulary.index[key]] if key in vocabulary.index else 0
    return {0: "", 1: "seen once"}.get(count, f"seen {count:,} times")
