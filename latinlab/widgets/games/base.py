"""What the games share: seeded rounds, in which the class guesses first and then sees the distances."""

import random
from collections.abc import Iterable

import ipywidgets as ipw
from markupsafe import Markup

from latinlab.embedding import Embedding
from latinlab.errors import listed, require_int
from latinlab.widgets.base import Widget
from latinlab.widgets.games.lists import WordLists
from latinlab.widgets.markup import quiet, tag
from latinlab.widgets.models import caution
from latinlab.widgets.parts import Panel, box, control, styled, watch
from latinlab.wordlists.entries import Listed
from latinlab.wordlists.members import find_members

_LAST_SEED = 999_999_999


class Game(Widget):
    """Rounds dealt from a word list. `score` has the points of the class and of the model."""

    def __init__(self, emb: Embedding, lists: WordLists, seed: int, fewest: int) -> None:
        super().__init__()
        caution(emb)
        self.emb, self.lists, self._fewest = emb, lists, fewest
        seed = require_int("seed", seed, 0, _LAST_SEED)
        self.seed = control(ipw.BoundedIntText, "Game number", value=seed, min=0, max=_LAST_SEED)
        self.next = control(ipw.Button, "Next round →", "next")
        self.question, self.scoreboard = styled(Panel(guess=self.guess), "question"), Panel()
        self._read_list()
        watch(self.restart, self.seed)
        watch(self.next_round, self.next)
        lists.listeners.append(self._change_list)

    def restart(self) -> None:
        """Begin again at round 1, with no points."""
        self.round, self.score = 0, {"class": 0, "model": 0}
        self.next_round()

    def next_round(self) -> None:
        """Deal a round, which depends only on the seed, its number, the list and the vectors."""
        self.round += 1
        self.answered = False
        dealer = random.Random(f"{self.seed.value} {self.round}")
        self.category = dealer.choice(self._playable)
        self._deal(dealer)
        self.clear()
        self.message.html = quiet(self._left_out) if self.round == 1 else ""
        self._ask()

    def guess(self, answer: str) -> None:
        """Give the class's answer. Only the first of a round counts."""
        if not self.answered:
            with self.friendly(clear=False):
                for side, points in zip(self.score, self._judge(answer), strict=True):
                    self.score[side] += points
                self.answered = True
                self._ask()

    def _lay_out(self, *controls: ipw.Widget, options: Iterable[ipw.Widget] = ()) -> None:
        answer = [self.question, *controls, box("verdict", self.message, self.next)]
        self.arrange([self.scoreboard], [*options, self.lists.menu, self.lists.upload, self.seed], answer)
        self.restart()

    def _read_list(self) -> None:
        members = find_members(self.emb, self.lists.chosen())
        playable, left_out = members.playable(self._fewest)
        # A list's own gloss gives the sense that it meant: murena is a fish there, not a Roman.
        glossed = {
            name: {key: Listed(word, gloss or self.emb.gloss(key)) for key, (word, gloss) in words.items()}
            for name, words in members.listed.items()
        }
        self._playable, self._members = self._dealable(playable, glossed), glossed
        self._left_out = left_out
        if members.all_missed and not self.lists.is_shipped:
            self._left_out += f" Not in the vocabulary: {listed(members.all_missed, 'and', 12)}."

    def _change_list(self) -> None:
        with self.friendly(clear=False):
            self._read_list()
            self.restart()

    def _ask(self) -> None:
        points = (tag("span", f"{side} ", tag("b", self.score[side])) for side in self.score)
        self.scoreboard.html = tag("h4", f"Round {self.round} ", Markup(" ").join(points), kind="score")
        self.question.html = self._question()
        if self.answered:
            self.view.add_class("answered")
        else:
            self.view.remove_class("answered")

    def _dealable(self, playable: list[str], members: dict[str, dict[str, Listed]]) -> list[str]:
        return playable

    def _deal(self, dealer: random.Random) -> None:
        """Choose the words that this round is about."""
        raise NotImplementedError

    def _question(self) -> Markup:
        raise NotImplementedError

    def _judge(self, answer: str) -> tuple[int, int]:
        """Show the distances, and return the points of the class and of the model."""
        raise NotImplementedError
