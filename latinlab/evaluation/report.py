"""Every intrinsic test at once, for one embedding or for several side by side."""

from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from latinlab._support.tables import Table, noted
from latinlab.embedding import Embedding, require_embedding
from latinlab.errors import LatinlabError
from latinlab.evaluation.analogies import analogy_answers
from latinlab.evaluation.odd_one_out import odd_one_out_game
from latinlab.evaluation.score import Score, difference, in_half
from latinlab.evaluation.synonyms import synonym_test
from latinlab.evaluation.top_k import top_k_game
from latinlab.wordlists.categories import read_categories
from latinlab.wordlists.members import Categories


def game_scores(emb: Embedding, categories: Categories = None, half: str | None = None) -> list[Score]:
    """Odd-one-out with three in-words, then precision and recall at 10. `half` splits the shipped set."""
    if categories is None:
        categories = {name: words for name, words in read_categories().items() if in_half(name, half)}
    top = top_k_game(emb, categories, k=min(10, len(emb) - 1))
    return [odd_one_out_game(emb, categories), top.precision, top.recall]


def analogy_scores(emb: Embedding, path: str | Path | None = None, half: str | None = None) -> list[Score]:
    """Accuracy on the kinds of analogy that the vectors can be asked, and on both if there are two."""
    answers = analogy_answers(emb, path, half=half)
    kinds = {kind: asked for kind, asked in answers.groupby("kind") if asked.covered.any()}
    if len(kinds) > 1:
        kinds["all"] = answers
    scores = []
    for kind, asked in kinds.items():
        tally = asked[asked.covered].groupby("section").correct.agg(hits="sum", questions="size")
        scores.append(Score(f"{kind} analogies", tally, 1 / len(emb), float(asked.covered.mean())))
    return scores


def all_scores(
    emb: Embedding,
    categories: Categories = None,
    analogies: str | Path | None = None,
    synonyms: bool = True,
    half: str | None = None,
) -> list[Score]:
    """The games, the analogies and, if `synonyms` allows its small download, LiLa's test."""
    scores = game_scores(emb, categories, half) + analogy_scores(emb, analogies, half)
    return [*scores, synonym_test(emb, half=half)] if synonyms else scores


def compare(
    *embeddings: Embedding | list[Embedding] | Mapping[str, Embedding],
    categories: Categories = None,
    analogies: str | Path | None = None,
    synonyms: bool = True,
    half: str | None = None,
) -> Table:
    """Score embeddings on the words they all have, a row for each embedding and measure.

    `difference` is the gain over the first embedding, and `p` how often chance would give so wide a gap.
    """
    named = _named(embeddings)
    shared = set.intersection(*(set(emb.words) for emb in named.values()))
    if len(shared) < 2:
        raise LatinlabError("These embeddings have almost no words in common, so they cannot be compared.")
    rows, first = [], dict[str, Score]()
    for name, emb in named.items():
        scores = all_scores(emb.restrict(shared), categories, analogies, synonyms, half)
        for score in scores:
            row = {"model": name, **score.row(), "seconds": emb.info.get("seconds")}
            if score.name in first and len(score.tally) > 1:
                gap = difference(first[score.name], score)
                row |= {"difference": gap["difference"], "p": gap["p"]}
            rows.append(row)
        first = first or {score.name: score for score in scores}
    note = f"Scored on the {len(shared):,} words that all have. Differences are from {next(iter(named))}."
    return noted(pd.DataFrame(rows), note if len(named) > 1 else "")


def _named(given: tuple[object, ...]) -> dict[str, Embedding]:
    items = given[0] if len(given) == 1 and isinstance(given[0], list | tuple | Mapping) else given
    named: dict[str, Embedding] = {}
    for label, emb in items.items() if isinstance(items, Mapping) else ((None, emb) for emb in items):
        emb = require_embedding(emb)
        name = str(label or emb.name)
        named[f"{name} ({len(named) + 1})" if name in named else name] = emb
    if not named:
        raise LatinlabError("Give one embedding or more to compare.")
    return named
