"""Every intrinsic test at once, for one embedding or for several side by side."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import pandas as pd

from latinlab._support.tables import Table, noted
from latinlab.embedding import Embedding, require_embedding
from latinlab.errors import LatinlabError, listed
from latinlab.evaluation.analogies import analogy_answers
from latinlab.evaluation.odd_one_out import odd_one_out_game
from latinlab.evaluation.score import LEAST_COVERAGE, Score, difference, in_half
from latinlab.evaluation.statistics import least_p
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


def latinists_scores(emb: Embedding) -> list[Score]:
    """The games on the two sets that Latinists made, which are small downloads.

    A quarter of Döderlein's groups are pairs, so odd one out takes two in-words. Their small size also caps
    precision at 10, whereas Dickinson's groups of up to 59 words cap recall.
    """
    doederlein, dickinson = read_categories("doederlein"), read_categories("dickinson")
    scores = [
        ("Döderlein", odd_one_out_game(emb, doederlein, in_words=2)),
        ("Döderlein", top_k_game(emb, doederlein).recall),
        ("Dickinson", odd_one_out_game(emb, dickinson)),
        ("Dickinson", top_k_game(emb, dickinson).precision),
    ]
    return [replace(score, name=f"{source} {score.name}") for source, score in scores]


def all_scores(
    emb: Embedding,
    categories: Categories = None,
    analogies: str | Path | None = None,
    synonyms: bool = True,
    half: str | None = None,
) -> list[Score]:
    """The games, the analogies and, if `synonyms` allows its small download, LiLa's test.

    A test of which the vectors cover only a remnant is left out.
    """
    scores = _every_score(emb, categories, analogies, synonyms, half)
    return [score for score in scores if score.coverage >= LEAST_COVERAGE]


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
    scores, note = shared_scores(named, categories, analogies, synonyms, half)
    first, *others = named
    rows, weak = [], {}
    for name, emb in named.items():
        for measure, score in scores[name].items():
            row = {"model": name, **score.row(), "seconds": emb.info.get("seconds")}
            units = len(score.tally.index.intersection(scores[first][measure].tally.index))
            if name != first and units > 1:
                gap = difference(scores[first][measure], score)
                row |= {"difference": gap["difference"], "p": gap["p"]}
            if name != first and least_p(units) > 0.05:
                weak[measure] = units
            rows.append(row)
    if others:
        note += f" Differences are from {first}."
    if weak:
        units = max(weak.values())
        note += (
            f" Too few categories to test {listed(weak, 'and')}: with {units}, p cannot fall below "
            f"{least_p(units):.2g}, however wide the gap. It takes 6 or more to reach 0.05."
        )
    return noted(pd.DataFrame(rows), note.strip())


def shared_scores(
    named: Mapping[str, Embedding],
    categories: Categories = None,
    analogies: str | Path | None = None,
    synonyms: bool = True,
    half: str | None = None,
) -> tuple[dict[str, dict[str, Score]], str]:
    """Each embedding's score by each measure that all can take, on the words that all have; and a note."""
    notes = [f"{name}: {emb.reliability.note}" for name, emb in named.items() if not emb.reliability.usable]
    shared = set.intersection(*(set(emb.words) for emb in named.values()))
    if len(shared) < 2:
        raise LatinlabError("These embeddings have almost no words in common, so they cannot be compared.")
    if len(named) > 1:
        notes.append(f"Scored on the {len(shared):,} words that all have.")
    if isinstance(categories, str | Path):
        categories = read_categories(categories)
    scores = {
        name: {s.name: s for s in _every_score(emb.restrict(shared), categories, analogies, synonyms, half)}
        for name, emb in named.items()
    }
    coverage = {
        measure: min(own[measure].coverage if measure in own else 0.0 for own in scores.values())
        for theirs in scores.values()
        for measure in theirs
    }
    kept = [measure for measure, share in coverage.items() if share >= LEAST_COVERAGE]
    if left_out := [measure for measure in coverage if measure not in kept]:
        notes.append(
            f"No score for {listed(left_out, 'and')}, where under {LEAST_COVERAGE:.0%} of the test can be "
            "put to every model."
        )
    if not kept:
        raise LatinlabError(" ".join(notes))
    return {name: {measure: own[measure] for measure in kept} for name, own in scores.items()}, " ".join(
        notes
    )


def _every_score(
    emb: Embedding, categories: Categories, analogies: str | Path | None, synonyms: bool, half: str | None
) -> list[Score]:
    scores = game_scores(emb, categories, half) + analogy_scores(emb, analogies, half)
    return [*scores, synonym_test(emb, half=half)] if synonyms else scores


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
