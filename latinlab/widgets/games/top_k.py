"""Top k: name the other words of a list, given one of them."""

import random
import re

import ipywidgets as ipw
import pandas as pd
from markupsafe import Markup

from latinlab.embedding import Embedding, as_words
from latinlab.errors import LatinlabError, UnknownWordError, require_int
from latinlab.plots.words import short_gloss
from latinlab.widgets.games.base import Game
from latinlab.widgets.games.lists import WordLists
from latinlab.widgets.markup import button, joined, quiet, table, tag
from latinlab.widgets.models import Vectors, loaded
from latinlab.widgets.parts import Panel, box, control, watch
from latinlab.wordlists.members import Categories


def top_k(emb: Vectors = "best", categories: Categories = None, seed: int = 1, k: int = 5) -> "TopK":
    """Name `k` words of the same category as a given one; the model names its `k` nearest neighbours."""
    return TopK(loaded(emb), WordLists(categories), seed, require_int("k", k, 1, 20))


class TopK(Game):
    """Controls: answer, seed and next. `word` is this round's, and `guess("several words")` answers."""

    def __init__(self, emb: Embedding, lists: WordLists, seed: int = 1, k: int = 5) -> None:
        super().__init__(emb, lists, seed, fewest=2)
        self._k = k
        self.answer = control(ipw.Text, "Our words", "main long", placeholder="Latin or English")
        self._submit = Panel(submit=lambda typed: setattr(self.answer, "value", typed))
        watch(lambda: self.guess(self.answer.value) if self.answer.value else None, self.answer)
        self._lay_out(box("controls form", self.answer, self._submit))

    def static(self) -> str:
        word = table(pd.DataFrame([self._members[self.category][self._key]]))
        return self._question() + (super().static() if self.answered else word)

    def _deal(self, dealer: random.Random) -> None:
        members = self._members[self.category]
        self._key = dealer.choice(list(members))
        self._fellows = {key: member for key, member in members.items() if key != self._key}
        self.word, self.answer.value = members[self._key].word, ""

    def _ask(self) -> None:
        super()._ask()
        self.answer.disabled = self.answered
        self._submit.html = (
            quiet("Answered") if self.answered else button("submit", "", "Answer", kind="primary")
        )

    def _question(self) -> Markup:
        gloss = self._members[self.category][self._key].gloss
        given = [
            tag("b", self.word),
            f" ({gloss})" if gloss else "",
            " is on the list ",
            tag("b", f"“{self.category}”"),
            ".",
        ]
        return tag("p", *given, kind="prompt") + tag(
            "p",
            f"Name up to {self._k} of the {len(self._fellows)} other words on it. "
            f"The model, which has never seen the list, will name its {self._k} nearest neighbours.",
        )

    def _judge(self, answer: str) -> tuple[int, int]:
        typed = self._entries(answer)
        if not 1 <= len(typed) <= self._k:
            raise LatinlabError(f"Give from 1 to {self._k} words, not {len(typed)}.")
        rows, _ = self.emb.nearest(self.emb[self._key], self._k, [self._key])
        picks = {
            "class": list(dict.fromkeys(map(self._meant, typed))),
            "model": [self.emb.words[row] for row in rows],
        }
        found, models = (len(self._fellows.keys() & keys) for keys in picks.values())
        self.message.html = tag(
            "p",
            tag("strong", f"The class found {found} and the model {models}."),
            f" The model's precision is {models}/{self._k}, and its recall {models}/{len(self._fellows)}.",
        )
        tables = (tag("div", table(self._rows(keys), f"The {side}")) for side, keys in picks.items())
        whole = (
            f"{word} ({short_gloss(gloss)})".removesuffix(" ()") for word, gloss in self._fellows.values()
        )
        self.panel.html = joined([tag("div", *tables, kind="sides"), quiet(f"The list: {', '.join(whole)}.")])
        return found, models

    def _entries(self, answer: str) -> list[str]:
        """The words of an answer. Two that name a member together, such as holm oak, are one."""
        entries: list[str] = []
        for word in as_words(answer):
            if entries and self._named(pair := f"{entries[-1]} {word}", exactly=True):
                entries[-1] = pair
            else:
                entries.append(word)
        return entries

    def _named(self, english: str, exactly: bool) -> list[str]:
        """The members that have this English as a sense or, if not `exactly`, as a word of one."""
        wanted = {english.lower(), english.lower().removesuffix("s"), english.lower().removesuffix("es")}
        between = r"\s*[,;()]\s*" if exactly else r"\W+"
        glosses = {key: f"{each.gloss}, {self.emb.gloss(key)}" for key, each in self._fellows.items()}
        return [
            key for key, gloss in glosses.items() if wanted & set(re.split(between, gloss.lower())) - {""}
        ]

    def _meant(self, typed: str) -> str:
        """The member that an entry means in either language, or else its key, or else the entry itself."""
        partly = self._named(typed, exactly=False) if len(typed) > 2 else []
        readings = [
            self.emb.find_headword(typed),
            self.emb.find(typed),
            *self._named(typed, exactly=True),
            *self.emb.translations(typed),
        ]
        if len(partly) == 1:  # "plane" names the plane tree, but "tree" names none
            readings += partly
        if members := [key for key in readings if key in self._fellows]:
            return members[0]
        try:
            return self.emb.resolve(typed, english=True).key
        except UnknownWordError:
            return typed

    def _rows(self, keys: list[str]) -> pd.DataFrame:
        def row(key: str) -> tuple[object, ...]:
            if key not in self.emb.index:
                return key, "not in this vocabulary", "", "no"
            word, gloss = self._fellows.get(key) or (self.emb.shown(key), self.emb.gloss(key))
            scored = tag("span", "✓ yes", kind="right") if key in self._fellows else "no"
            return word, gloss, self.emb.similarity(key, self._key), scored

        return pd.DataFrame(
            map(row, keys), columns=["word", "gloss", "similarity", "on the list"], dtype=object
        )
