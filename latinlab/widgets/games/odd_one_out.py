"""Odd one out: which word does not belong with the others?"""

import random

import ipywidgets as ipw
import numpy as np
import pandas as pd
from markupsafe import Markup

from latinlab import plots
from latinlab.embedding import Embedding, unit_rows
from latinlab.errors import LatinlabError, choose, require_int
from latinlab.plots.words import unit_vectors
from latinlab.widgets.games.base import Game
from latinlab.widgets.games.lists import WordLists
from latinlab.widgets.markup import button, table, tag
from latinlab.widgets.models import Vectors, loaded
from latinlab.widgets.parts import control, watch
from latinlab.wordlists.entries import Listed
from latinlab.wordlists.members import Categories

_LEVELS = ["mixed", "easy", "hard"]
_NEARBY_SHARE, _MOST_NEARBY = 0.1, 12  # of the list's other words, those nearest to a category are nearby


def odd_one_out(
    emb: Vectors = "best",
    categories: Categories = None,
    seed: int = 1,
    in_words: int = 3,
    level: str = "mixed",
) -> "OddOneOut":
    """Spot the outsider among `in_words` words of one category. One seed gives everyone the same rounds.

    At the level "hard" the outsider comes from a nearby category, and at "easy" from any.
    "mixed" follows each easy round with three hard ones.
    """
    in_words, level = require_int("in_words", in_words, 2, 10), choose("level", level, _LEVELS)
    return OddOneOut(loaded(emb), WordLists(categories), seed, in_words, level)


class OddOneOut(Game):
    """Controls: level, seed and next. `words` are this round's, and `odd` is the outsider."""

    def __init__(
        self, emb: Embedding, lists: WordLists, seed: int = 1, in_words: int = 3, level: str = "mixed"
    ) -> None:
        super().__init__(emb, lists, seed, in_words)
        self.level = control(ipw.Dropdown, "Level", "short", options=list(_LEVELS), value=level)
        watch(self.restart, self.level)
        self._lay_out(options=[self.level])

    def static(self) -> str:
        cards = table(pd.DataFrame(self._cards.values()))
        return tag("p", "Which is the odd one out?") + (super().static() if self.answered else cards)

    def _dealable(self, playable: list[str], members: dict[str, dict[str, Listed]]) -> list[str]:
        every = set().union(*members.values())
        if not (playable := [name for name in playable if len(members[name]) < len(every)]):
            raise LatinlabError(
                "The odd one must come from another category, so give two or more that differ."
            )
        return playable

    def _deal(self, dealer: random.Random) -> None:
        inside = self._members[self.category]
        keys = dealer.sample(list(inside), self._fewest)
        homes = {key: name for name, words in self._members.items() for key in words if key not in inside}
        # Saffron the colour is no fair outsider among flowers that include saffron.
        senses = {member.gloss for member in inside.values()} - {""}
        outsiders = [key for key, home in homes.items() if self._members[home][key].gloss not in senses]
        outsiders = outsiders or list(homes)
        if self.level.value == "hard" or (self.level.value == "mixed" and self.round % 4 != 1):
            nearness = unit_vectors(self.emb, outsiders) @ unit_vectors(self.emb, inside).mean(axis=0)
            count = int(np.clip(_NEARBY_SHARE * len(outsiders), 1, _MOST_NEARBY))
            outsiders = [outsiders[place] for place in np.argsort(-nearness, kind="stable")[:count]]
        self._outsider = dealer.choice(outsiders)
        self._home = homes[self._outsider]
        keys.append(self._outsider)
        dealer.shuffle(keys)
        self._cards = {key: inside.get(key) or self._members[self._home][key] for key in keys}
        self.words, self.odd = [card.word for card in self._cards.values()], self._cards[self._outsider].word
        self._picks: dict[str, str] = {}

    def _question(self) -> Markup:
        def card(key: str, member: Listed) -> Markup:
            face = [tag("b", member.word), " ", member.gloss]
            if not self.answered:
                return button("guess", key, *face, kind="card")
            picks = tag(
                "small",
                *(tag("i", f"the {side}'s pick") for side, pick in self._picks.items() if pick == key),
            )
            return tag("div", *face, picks, kind="card odd" if key == self._outsider else "card")

        ask = tag("p", "Which word does not belong with the others? The model sees only the Latin.")
        return ask + tag("div", *(card(*each) for each in self._cards.items()), kind="cards")

    def _judge(self, answer: str) -> tuple[int, int]:
        spelt = dict(zip(self.words, self._cards, strict=True))
        if (key := spelt.get(answer) or self.emb.find(answer)) not in self._cards:
            raise LatinlabError(f"Choose one of {', '.join(self.words)}.")
        keys = list(self._cards)
        self._picks = {"class": key, "model": self.emb.odd_one_out(keys)}
        ours, models = (pick == self._outsider for pick in self._picks.values())
        verdicts = ["Both are wrong.", "The model wins.", "The class wins!", "Both are right."]
        self.message.html = tag(
            "p",
            tag("strong", verdicts[2 * ours + models]),
            " The odd one is ",
            tag("b", self.odd),
            f", from “{self._home}”; the others are from “{self.category}”.",
        )
        vectors = unit_vectors(self.emb, keys)
        rows = pd.DataFrame(self._cards.values()).assign(
            distance=1 - vectors @ unit_rows(vectors.mean(axis=0))
        )
        caption = "The model picks the furthest from the centre"
        self.panel.html = table(rows.sort_values("distance", ascending=False), caption)
        groups = {self.category: [key for key in keys if key != self._outsider], self._home: [self._outsider]}
        self.chart.show(plots.pca(self.emb, groups, title="The words, flattened", size=(520, 320)))
        return int(ours), int(models)
