"""The two games, the class against the model: guess first, then see the distances and the running score."""

import random
import re
from collections.abc import Iterable

import ipywidgets as ipw
import numpy as np
import pandas as pd
from markupsafe import Markup

from latinlab import plots
from latinlab.embedding import Embedding, as_words, unit_rows
from latinlab.errors import LatinlabError, UnknownWordError, choose, listed, require_int
from latinlab.plots.words import short_gloss, unit_vectors
from latinlab.widgets.base import Widget
from latinlab.widgets.lists import WordLists
from latinlab.widgets.markup import button, joined, quiet, table, tag
from latinlab.widgets.models import Vectors, caution, loaded
from latinlab.widgets.parts import Panel, box, control, styled, watch
from latinlab.wordlists.entries import Listed
from latinlab.wordlists.members import Categories, find_members

_LAST_SEED = 999_999_999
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


def top_k(emb: Vectors = "best", categories: Categories = None, seed: int = 1, k: int = 5) -> "TopK":
    """Name `k` words of the same category as a given one; the model names its `k` nearest neighbours."""
    return TopK(loaded(emb), WordLists(categories), seed, require_int("k", k, 1, 20))


class Game(Widget):
    """What the games share: seeded rounds, and `score`, the points of the class and of the model."""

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
