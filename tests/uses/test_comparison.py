"""compare_uses: its arithmetic, its level on real text, and what it shows."""

from itertools import product

import numpy as np
import pytest

import latinlab as ll
from benchmarks.level import null_comparisons
from latinlab.uses.distance import distance, stretches


def test_the_distance_is_a_mean_over_pairs_from_different_stretches():
    rng = np.random.default_rng(0)
    vectors, stretch, second = rng.normal(size=(40, 6)), np.arange(40) % 9, rng.random(40) < 0.4
    centred = vectors - vectors.mean(axis=0)
    products, apart = centred @ centred.T, stretch != stretch[:, None]
    expected = sum(
        (1 if a == b else -1) * products[apart & np.outer(second == a, second == b)].mean()
        for a, b in product([False, True], repeat=2)
    )
    assert distance(vectors, stretch, second).distance == pytest.approx(expected)


@pytest.mark.parametrize("uses, shift", [(24, 0), (24, 0.5), (480, 0), (480, 0.5)])
def test_bursts_bias_nothing_and_the_interval_holds_the_truth(uses, shift):
    rng, texts = np.random.default_rng(uses), np.arange(2 * uses) // (uses // 12)
    second = texts >= 12
    results = []
    for _ in range(300):
        vectors = rng.normal(0, 0.15, (2 * uses, 30)) + rng.normal(0, 0.1, (24, 30))[texts]
        vectors[second, 0] += shift
        results.append(distance(vectors, stretches(np.arange(2 * uses), texts, second), second))
    found, low, high, p, *_ = np.transpose(results)
    assert found.mean() == pytest.approx(shift**2, abs=0.015)
    assert np.mean((low <= shift**2) & (shift**2 <= high)) > 0.9
    assert np.mean(p < 0.05) > 0.9 if shift else 0.02 < np.mean(p < 0.05) < 0.09


@pytest.mark.parametrize("dealt", ["sentences", "passages"])
@pytest.mark.parametrize("uses, trials", [(20, 200), (300, 200), (20_000, 12)])
def test_the_level_holds_on_real_text(full, best, dealt, uses, trials):
    rejected = np.mean([each.p < 0.05 for each in null_comparisons(full, best, dealt, uses, trials)])
    assert abs(rejected - 0.05) < 3 * np.sqrt(0.05 * 0.95 / trials)


def test_the_level_holds_between_many_whole_texts(full, best):
    assert np.mean([each.p < 0.05 for each in null_comparisons(full, best, "texts", 1_000, 100)]) < 0.12


def test_a_real_difference_is_found_and_shown(quotations):
    ships, wine = (ll.uses(word, quotations) for word in ("navis", "vinum"))
    compared = ll.compare_uses(ships, wine)
    assert 0 < compared.low < compared.distance < compared.high and compared.p < 0.001
    assert compared.distance == pytest.approx(ll.compare_uses(wine, ships).distance, abs=1e-6)
    assert "bibo" in compared.table.telling_words[1] and compared.ordinary.empty
    assert compared.passages.passage[:2].str.lower().str.contains("nav").all()


def test_the_yardstick_shows_how_far_ordinary_words_differ(quotations):
    found = ll.uses("animus", quotations)
    authors = ll.compare_uses(found.select(author="Cicero"), found.select(author="Plautus"))
    halves = ll.compare_uses(*map(found.within, quotations.halves()))
    assert len(authors.ordinary) > 90 and "animus" not in authors.ordinary
    assert authors.ordinary.median() > 5 * abs(halves.ordinary.median()) and "ordinary words" in repr(authors)


def test_uses_do_not_differ_from_themselves(quotations):
    found = ll.uses("rex", quotations)
    same = ll.compare_uses(found, ll.uses("rex", quotations, ll.load_embedding()))
    assert same.distance == pytest.approx(0, abs=1e-9) and same.p == 1 and "Chance" in same._repr_html_()


def test_bad_input_is_explained(quotations):
    found = ll.uses("rex", quotations)
    for other, message in [
        ("rex", "result of uses"),
        (ll.uses("rex", quotations, ll.load_embedding("full-cbow")), "different embeddings"),
        (ll.uses("rex", ll.Corpus.from_text("Rex milites laudat. " * 3)), "too few"),
    ]:
        with pytest.raises(ll.LatinlabError, match=message):
            ll.compare_uses(found, other)
