"""Change of meaning: invariances, the discount, and the recovery of planted changes."""

from collections import Counter

import numpy as np
import pytest

from latinlab import Corpus, Embedding, LatinlabError, load_corpus, load_embedding, semantic_change, train
from latinlab.evaluation.change import movement as movement_module
from latinlab.evaluation.change.movement import MEASURES, movement
from latinlab.evaluation.planting import plant_changes, planted_change_test

WORDS = [f"x{i}" for i in range(600)]
COUNTS = 20_000 // np.arange(1, 601)
VECTORS = np.random.default_rng(0).normal(size=(600, 16))
TURN = np.linalg.qr(np.random.default_rng(1).normal(size=(16, 16)))[0]


def noisy(seed, vectors=VECTORS, spread=None):
    spread = 3 / np.sqrt(COUNTS) if spread is None else spread
    return Embedding(
        WORDS, vectors + np.random.default_rng(seed).normal(size=(600, 16)) * spread[:, None], COUNTS
    )


@pytest.fixture(scope="module")
def topics():
    """Sentences that each draw on one of 20 topics, in which some words are far commoner than others."""
    rng = np.random.default_rng(0)
    odds = 1 / np.arange(1, 31) ** 1.2
    draws = 30 * rng.integers(20, size=(9000, 1)) + rng.choice(30, (9000, 8), p=odds / odds.sum())
    return Corpus.from_sentences(np.array(WORDS)[draws].tolist())


@pytest.mark.parametrize("measure", MEASURES)
def test_turning_the_space_changes_nothing_and_a_swap_is_found(measure):
    earlier = Embedding(WORDS, VECTORS)  # with no counts, as published vectors come
    turned = semantic_change(earlier, Embedding(WORDS, VECTORS @ TURN), measure=measure)
    assert turned.distance.abs().max() < 1e-4 and (turned.change == 0).all()
    swapped = VECTORS @ TURN
    swapped[[7, 300]] = swapped[[300, 7]]
    wider = Embedding(WORDS, np.hstack([swapped, np.zeros((600, 4))]))
    assert set(semantic_change(earlier, wider, measure=measure).word[:2]) == {"x7", "x300"}


def test_neighbourhood_measures_equal_their_definitions(monkeypatch):
    monkeypatch.setattr(movement_module, "_LANDMARKS", 550)
    earlier, later = noisy(1), noisy(2)
    moved = movement(earlier, later)
    for row in (3, 520, 590):
        sides = []
        for emb in (earlier, later):
            centred = emb.unit_vectors - emb.unit_vectors.mean(axis=0)
            centred /= np.linalg.norm(centred, axis=1, keepdims=True)
            cosines = centred[:550] @ centred[row]
            sides.append((cosines, [i for i in np.argsort(-cosines) if i != row][:50]))
        (a, near_a), (b, near_b) = sides
        drift = (np.mean((a - b)[near_a]) + np.mean((b - a)[near_b])) / 2
        assert moved.drift[WORDS[row]] == pytest.approx(drift, abs=1e-5)
        assert moved.overlap[WORDS[row]] == pytest.approx(1 - len({*near_a} & {*near_b}) / 50)


def test_rarity_alone_is_not_taken_for_change():
    table = semantic_change(noisy(1), noisy(2))
    assert table.distance.corr(table.earlier_count, method="spearman") < -0.5
    assert abs(table.change.corr(table.earlier_count, method="spearman")) < 0.1


def test_words_unsteady_between_halves_are_discounted():
    spread = np.where(np.arange(600) % 10 == 0, 0.9, 0.2)
    changed = VECTORS.copy()
    changed[55] = 0.8 * VECTORS[55] + 0.8 * VECTORS[56]
    earlier, later = noisy(1, spread=spread), noisy(2, changed, spread)
    noise = movement(noisy(3, spread=spread), noisy(4, spread=spread)).reset_index(names="word")
    alone, discounted = (semantic_change(earlier, later, "x55", noise=n).index[0] for n in (None, noise))
    assert discounted <= 2 and alone > 5


def test_planting_trades_uses_and_keeps_every_count(topics):
    changed, planted = plant_changes(topics, pairs=12)
    before, after = ([word for s in corpus.sentences() for word in s] for corpus in (topics, changed))
    assert Counter(before) == Counter(after)
    trades = Counter((old, new) for old, new in zip(before, after, strict=True) if old != new)
    assert set(trades) == set(zip(planted.word, planted.partner, strict=True))
    for word, partner, share in planted.itertuples(index=False):
        assert trades[word, partner] / before.count(word) == pytest.approx(share, abs=0.08)


def test_planted_changes_are_recovered(topics):
    table = planted_change_test(topics, pairs=15, dim=20).set_index(["measure", "discount"])
    best = table.loc["drift", "halves"]
    assert best.chance < 0.1 and best.average_precision > 0.7


def test_christian_latin_moves_the_words_that_historians_name():
    earlier, later = load_embedding("classical-quick"), load_embedding("christian-quick")
    table = semantic_change(earlier, later)
    assert table.change.is_monotonic_decreasing and (table.change > 1).sum() >= 3
    assert {"sacramentum", "oratio", "testamentum"} <= set(table.word[: len(table) // 10])
    assert "fides" in set(table.word[: len(table) // 5])  # it kept "loyalty" beside "faith", so moved less
    asked = semantic_change(earlier, later, "sacrāmentī baptisma")
    assert asked.word.tolist() == ["sacramentum"] and "too rare" in asked.note
    assert (
        "mysterium" in asked.later_neighbours.iloc[0] and "mysterium" not in asked.earlier_neighbours.iloc[0]
    )


def test_nothing_stands_out_between_vectors_from_two_halves():
    first, second = (train(half, dim=100, seed=seed) for seed, half in enumerate(load_corpus().halves()))
    assert semantic_change(first, second).change.max() < 1


def test_a_corpus_name_selects_nothing():
    plain = semantic_change(noisy(1), noisy(2))
    named = noisy(1)
    named.info |= {"corpus": "classical", "method": "quick"}
    assert semantic_change(named, noisy(2)).change.equals(plain.change)


def test_between_corpora_planted_changes_stand_out_and_nothing_else():
    first, second = load_corpus().halves()
    still = semantic_change(first, second, min_count=40)
    assert (still.change == 0).all() and 0.02 < (still.p < 0.05).mean() < 0.08
    tampered, planted = plant_changes(second, pairs=30)
    table = semantic_change(first, tampered, min_count=40)
    was_planted = table.word.map(first.vocabulary().key).isin(planted.word)
    assert was_planted[:20].mean() > 0.6 > 10 * was_planted.mean()
    assert was_planted[table.change > 0].mean() > 0.75


def test_between_corpora_paganus_and_gratia_are_near_the_top(mirror):
    table = semantic_change(load_corpus("classical"), load_corpus("christian"), min_count=20)
    assert {"paganus", "gratia", "sacramentum", "oratio"} <= set(table.word[: len(table) // 15])
    paganus = table.set_index("word").loc["paganus"]
    assert "miles" in paganus.earlier_neighbours and "gentilis" in paganus.later_neighbours


def test_bad_arguments_are_explained(topics):
    emb = Embedding(WORDS, VECTORS)
    for call, message in [
        (lambda: semantic_change(topics, emb), "two corpora or two sets"),
        (lambda: semantic_change(topics, topics, measure="overlap"), "Leave them out"),
        (lambda: semantic_change(emb, emb, emb=emb), "Leave it out"),
        (lambda: semantic_change(*[Corpus.from_text("Rex milites laudat.")] * 2), "Use more text"),
        (lambda: semantic_change(emb, Embedding(WORDS, VECTORS, unit="form")), "one unit"),
        (lambda: semantic_change(emb, emb.restrict(WORDS[:3])), "share 3 words"),
        (lambda: semantic_change(emb, emb, noise="classical"), "sampling_noise"),
        (lambda: semantic_change(emb, emb, "x1000"), "not in this vocabulary"),
        (lambda: plant_changes(topics, pairs=500), "Ask for fewer"),
    ]:
        with pytest.raises(LatinlabError, match=message):
            call()
