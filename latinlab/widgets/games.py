"""The two games, the class against the model: guess first, then see the distances and the running score."""

import random

import ipywidgets as ipw
import numpy as np
import pandas as pd

from latinlab import plots
from latinlab.embedding import Embedding, as_words, unit_rows
from latinlab.errors import LatinlabError, require_int
from latinlab.plots.words import unit_vectors
from latinlab.widgets.markup import button, joined, table, tag
from latinlab.widgets.parts import Panel, Vectors, Widget, control, loaded, watch
from latinlab.widgets.search import understand
from latinlab.wordlists.members import Categories, find_members

_LAST_SEED = 999_999_999


def odd_one_out(
    emb: Vectors = "best", categories: Categories = None, seed: int = 1, in_words: int = 3
) -> "OddOneOut":
    """Spot the outsider among `in_words` words of one category. One seed gives everyone the same rounds."""
    return OddOneOut(loaded(emb), categories, seed, require_int("in_words", in_words, 2, 10))


def top_k(emb: Vectors = "best", categories: Categories = None, seed: int = 1, k: int = 5) -> "TopK":
    """Name `k` words of the same category as a given one; the model names its `k` nearest neighbours."""
    return TopK(loaded(emb), categories, seed, require_int("k", k, 1, 20))


class Game(Widget):
    """What the games share: seeded rounds, and `score`, the points of the class and of the model."""

    def __init__(self, emb: Embedding, categories: Categories, seed: int, fewest: int) -> None:
        super().__init__(guess=self.guess)
        members = find_members(emb, categories)
        self.emb = emb
        self._playable, self._left_out = members.playable(fewest)
        self._members = {name: [emb.words[row] for row in rows] for name, rows in members.rows.items()}
        if categories is not None and members.all_missed:
            self._left_out += f" Not in the vocabulary: {', '.join(members.all_missed)}."
        seed = require_int("seed", seed, 0, _LAST_SEED)
        self.seed = control(ipw.BoundedIntText, "Game number", 210, value=seed, min=0, max=_LAST_SEED)
        self.next = control(ipw.Button, "Next round →", 140)
        self.question = Panel(guess=self.guess)
        watch(self.restart, self.seed)
        watch(self.next_round, self.next)

    def restart(self) -> None:
        """Begin again at round 1, with no points."""
        self.round, self.score = 0, {"class": 0, "model": 0}
        self.next_round()

    def next_round(self) -> None:
        """Deal a round, which depends only on the seed, its number, and the categories' known words."""
        self.round += 1
        self.answered = False
        dealer = random.Random(f"{self.seed.value} {self.round}")
        self.category = dealer.choice(self._playable)
        self._keys = self._deal(dealer)
        self.clear()
        self.message.html = tag("p", self._left_out, kind="quiet") if self.round == 1 else ""
        self._ask()

    def guess(self, answer: str) -> None:
        """Give the class's answer. Only the first of a round counts."""
        if not self.answered:
            with self.friendly(clear=False):
                for side, points in zip(self.score, self._judge(answer), strict=True):
                    self.score[side] += points
                self.answered = True
                self._ask()

    def static(self) -> str:
        words = table(self.emb.describe(self._keys)[["word", "gloss"]])
        return tag("p", self._question()) + (super().static() if self.answered else words)

    def _ask(self) -> None:
        heading = f"Round {self.round}. Score: class {self.score['class']}, model {self.score['model']}."
        self.question.html = joined(
            [tag("h4", heading), tag("p", self._question()), tag("div", *self._choices(), kind="cards")]
        )

    def _deal(self, dealer: random.Random) -> list[str]:
        """Choose the keys that this round is about."""
        raise NotImplementedError

    def _question(self) -> str:
        raise NotImplementedError

    def _choices(self) -> list[str]:
        return []

    def _judge(self, answer: str) -> tuple[int, int]:
        """Show the distances, and return the points of the class and of the model."""
        raise NotImplementedError


class OddOneOut(Game):
    """Controls: seed and next. `words` are this round's, `odd` is the outsider, and `guess(word)` answers."""

    def __init__(self, emb: Embedding, categories: Categories, seed: int, in_words: int) -> None:
        super().__init__(emb, categories, seed, in_words)
        self._in_words = in_words
        self._homes = {key: name for name, keys in self._members.items() for key in keys}
        self._playable = [name for name in self._playable if len(self._members[name]) < len(self._homes)]
        if not self._playable:
            raise LatinlabError(
                "The odd one must come from another category, so give two or more that differ."
            )
        self.arrange(self.question, [self.next, self.seed])
        self.restart()

    def _deal(self, dealer: random.Random) -> list[str]:
        inside = self._members[self.category]
        outsider = dealer.choice([key for key in self._homes if key not in inside])
        keys = [*dealer.sample(inside, self._in_words), outsider]
        dealer.shuffle(keys)
        self.words, self.odd = [self.emb.shown(key) for key in keys], self.emb.shown(outsider)
        return keys

    def _question(self) -> str:
        return "Which is the odd one out? The model sees only the Latin."

    def _choices(self) -> list[str]:
        return [
            button("guess", key, tag("b", word), " ", self.emb.gloss(key), kind="card")
            for key, word in zip(self._keys, self.words, strict=True)
        ]

    def _judge(self, answer: str) -> tuple[int, int]:
        if (key := self.emb.find(answer)) not in self._keys:
            raise LatinlabError(f"Choose one of {', '.join(self.words)}.")
        ours, models = self.emb.shown(key), self.emb.odd_one_out(self.words)
        outsider = self._keys[self.words.index(self.odd)]
        home = self._homes[outsider]
        self.message.html = tag(
            "p",
            "The odd one is ",
            tag("b", self.odd),
            f" ({home}); the others are from “{self.category}”. ",
            *(
                tag("b", f"The {side} chose {word}: {'right' if word == self.odd else 'wrong'}. ")
                for side, word in [("class", ours), ("model", models)]
            ),
        )
        vectors = unit_vectors(self.emb, self._keys)
        rows = self.emb.describe(self._keys)[["word", "gloss"]]
        rows["distance"] = 1 - vectors @ unit_rows(vectors.mean(axis=0))
        caption = "The model picks the furthest from the centre"
        self.panel.html = table(rows.sort_values("distance", ascending=False), caption)
        groups = {self.category: [key for key in self._keys if key != outsider], home: [outsider]}
        self.chart.show(plots.pca(self.emb, groups, title="The words, flattened", size=(520, 380)))
        return int(ours == self.odd), int(models == self.odd)


class TopK(Game):
    """Controls: answer, seed and next. `word` is this round's, and `guess("several words")` answers."""

    def __init__(self, emb: Embedding, categories: Categories, seed: int, k: int) -> None:
        super().__init__(emb, categories, seed, fewest=2)
        self._k = k
        self.answer = control(
            ipw.Text, "Our words", 520, placeholder="Latin or English, with spaces; then Enter"
        )
        watch(lambda: self.guess(self.answer.value) if self.answer.value else None, self.answer)
        self.arrange(self.question, [self.answer, self.next, self.seed])
        self.restart()

    def _deal(self, dealer: random.Random) -> list[str]:
        self._key = dealer.choice(self._members[self.category])
        self._fellows = [key for key in self._members[self.category] if key != self._key]
        self.word, self.answer.value = self.emb.shown(self._key), ""
        return [self._key]

    def _question(self) -> str:
        gloss = self.emb.gloss(self._key)
        return tag(
            "span",
            tag("b", self.word, kind="mark"),
            f" ({gloss})" if gloss else "",
            " is on the list ",
            tag("b", f"“{self.category}”"),
            f". Name up to {self._k} of the {len(self._fellows)} other words on it. "
            f"The model, which has never seen the list, will name its {self._k} nearest neighbours.",
        )

    def _judge(self, answer: str) -> tuple[int, int]:
        typed = as_words(answer)
        if not 1 <= len(typed) <= self._k:
            raise LatinlabError(f"Give from 1 to {self._k} words, not {len(typed)}.")
        rows, _ = self.emb.nearest(self.emb[self._key], self._k, [self._key])
        picks = {
            "class": list(dict.fromkeys(map(self._meant, typed))),
            "model": [self.emb.words[i] for i in rows],
        }
        ours, models = (len(set(keys) & set(self._fellows)) for keys in picks.values())
        self.message.html = tag(
            "p",
            tag("b", f"The class found {ours} and the model {models}. "),
            f"The model's precision is {models}/{self._k}, and its recall {models}/{len(self._fellows)}.",
        )
        whole_list = ", ".join(
            f"{self.emb.shown(key)} ({self.emb.gloss(key).split(',')[0]})" for key in self._fellows
        )
        self.panel.html = joined(
            [
                tag(
                    "div",
                    *(table(self._rows(keys), f"The {side}") for side, keys in picks.items()),
                    kind="beside",
                ),
                tag("p", "The list: ", whole_list.replace(" ()", ""), ".", kind="quiet"),
            ]
        )
        return ours, models

    def _meant(self, typed: str) -> str:
        """Of a word's readings in Latin and in English, one on the list if there is one."""
        readings = [self.emb.find(typed), *self.emb.translations(typed)]
        return (
            next((key for key in readings if key and key in self._fellows), None)
            or understand(self.emb, typed)[0]
        )

    def _rows(self, keys: list[str]) -> pd.DataFrame:
        rows = self.emb.describe(keys)[["word", "gloss"]]
        rows["similarity"] = unit_vectors(self.emb, keys) @ unit_vectors(self.emb, [self._key])[0]
        rows["on the list"] = np.where(np.isin(keys, self._fellows), "✓ yes", "no")
        return rows
