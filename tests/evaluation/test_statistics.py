"""Intervals and the paired test keep their promises, shown by seeded simulation."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import latinlab as ll
from latinlab.evaluation import statistics
from latinlab.evaluation.report import all_scores
from latinlab.evaluation.statistics import gap_interval, paired_p, share_interval

SIZES = [2, 3, 5, 10, 66]
MEASURES = ["odd one out", "precision at 10", "recall at 10", "semantic analogies", "synonyms", "F1"]
SHAPES = {
    "bell": lambda rng, n: (rng.beta(7, 3, n), np.full(n, 1000)),
    "skewed": lambda rng, n: (rng.beta(5, 0.25, n), np.full(n, 1000)),
    "two humps": lambda rng, n: (rng.beta(0.5, 0.5, n), np.full(n, 1000)),
    "uneven sizes": lambda rng, n: (rng.beta(7, 3, n), np.ceil(rng.lognormal(3, 1.3, n))),
    "one question each": lambda rng, n: (rng.random(n) < 0.9, np.ones(n)),
}


def score_of(hits, questions=1000):
    return ll.Score("test", pd.DataFrame({"hits": hits, "questions": questions}), 0.25, 1)


def share(tally):
    return tally[:, 0].sum() / tally[:, 1].sum()


def synthetic(shape, rng):
    shares, questions = SHAPES[shape](rng, 5000)
    return np.c_[shares * questions, questions]


def covered(population, size, trials=1000):
    """How often the interval from `size` units holds the score of the units that they were drawn from."""
    draws = np.random.default_rng(size).choice(population, (trials, size))
    low, high = np.transpose([share_interval(tally) for tally in draws])
    assert (low < high).all()
    return np.mean((low <= share(population)) & (share(population) <= high))


def gap_covered(first, second, size):
    draws = np.random.default_rng(size).integers(len(first), size=(1000, size))
    draws = [rows for rows in draws if first[rows].any() and second[rows].any()]
    _, low, high = np.transpose([gap_interval(first[rows], second[rows]) for rows in draws])
    truth = share(second) - share(first)
    assert (low < high).all()
    return np.mean((low <= truth) & (truth <= high))


@pytest.fixture(scope="module")
def real():
    """For a measure, the tallies of a weak and a strong model on the same units."""
    models = [ll.load_embedding("full-cbow"), ll.load_embedding("best")]
    scores = [{s.name: s for s in all_scores(emb, synonyms=False)} for emb in models]
    for own, emb in zip(scores, [None, models[1]], strict=True):
        own["F1"] = ll.train_tagger(emb, data="sample").score("Sample")

    def tallies(measure, request):
        if measure == "synonyms":
            request.getfixturevalue("mirror")
        pair = [own.get(measure) or ll.synonym_test(emb) for own, emb in zip(scores, models, strict=True)]
        aligned = pair[0].tally.align(pair[1].tally, join="inner", axis=0)
        return [tally[["hits", "questions"]].to_numpy(float) for tally in aligned]

    return tallies


@pytest.mark.parametrize("shape", SHAPES)
def test_intervals_cover_on_synthetic_tallies(shape):
    population = synthetic(shape, np.random.default_rng(0))
    assert min(covered(population, size) for size in SIZES) >= 0.9


@pytest.mark.parametrize("measure", MEASURES)
def test_intervals_of_scores_and_of_gaps_cover_on_real_tallies(real, measure, request):
    weak, strong = real(measure, request)
    assert min(covered(tally, size) for size in SIZES for tally in (weak, strong)) >= 0.9
    assert min(gap_covered(weak, strong, size) for size in SIZES) >= 0.9


@pytest.mark.parametrize("size", [2, 3, 5, 10])
def test_a_game_on_a_few_categories_covers_the_score_on_all(size):
    """Here the outsiders too come from the few categories, as they do in homework."""
    emb, categories, rng = ll.load_embedding("full-cbow"), ll.read_categories(), np.random.default_rng(0)
    truth = ll.odd_one_out_game(emb).value
    drawn = (rng.choice(list(categories), size, replace=False) for _ in range(100))
    scores = [ll.odd_one_out_game(emb, {name: categories[name] for name in names}) for names in drawn]
    assert np.mean([score.low <= truth <= score.high for score in scores]) >= 0.9


@pytest.mark.parametrize("measure", MEASURES)
def test_on_a_whole_set_the_interval_is_little_wider_than_the_scores_of_resamples(real, measure, request):
    for tally in real(measure, request):
        resampled = [share(each) for each in np.random.default_rng(0).choice(tally, (500, len(tally)))]
        needed = 2 * stats.t.ppf(0.975, len(tally) - 1) * np.std(resampled)
        assert np.ptp(share_interval(tally)) < 1.4 * needed


@pytest.mark.parametrize("shape", SHAPES)
def test_the_interval_of_a_gap_covers_on_synthetic_tallies(shape):
    rng = np.random.default_rng(0)
    first, other = synthetic(shape, rng), synthetic(shape, rng)
    second = np.where(rng.random((len(first), 1)) < 0.5, first, other)
    assert min(gap_covered(first, second, size) for size in SIZES) >= 0.9


@pytest.fixture
def rejections(monkeypatch):
    """The share of true nulls rejected at 5%. Over 800 trials, an exact test stays below 0.075."""
    monkeypatch.setattr(statistics, "SWAPS", 99)
    rng = np.random.default_rng(0)
    return lambda draw: np.mean([paired_p(*draw(rng)) <= 0.05 for _ in range(800)])


@pytest.mark.parametrize("size", [5, 10, 66])
@pytest.mark.parametrize("questions", ["same", "random", "four times as many"])
def test_the_paired_test_keeps_its_level_whatever_the_denominators(rejections, size, questions):
    def draw(rng):
        ease, asked = rng.beta(14, 6, size), rng.integers(3, 30, size)
        others = {"same": asked, "random": rng.integers(3, 30, size), "four times as many": 4 * asked}
        return [np.c_[rng.binomial(n, ease), n].astype(float) for n in (asked, others[questions])]

    assert rejections(draw) < 0.075


@pytest.mark.parametrize("measure", ["odd one out", "precision at 10", "F1"])
def test_the_paired_test_keeps_its_level_on_real_tallies_dealt_at_random(real, rejections, measure, request):
    weak, strong = real(measure, request)

    def draw(rng):
        coins = rng.random((len(weak), 1)) < 0.5
        return np.where(coins, weak, strong), np.where(coins, strong, weak)

    assert rejections(draw) < 0.075


def test_taggers_one_false_positive_apart_do_not_differ():
    questions = np.full(200, 4)
    gap = ll.difference(score_of(questions - 1, questions), score_of(questions - 1, [5, *questions[1:]]))
    assert gap["p"] == 1 and gap["low"] < 0 < gap["high"]


def test_a_paired_test_sees_a_small_steady_gain_but_not_noise():
    rng = np.random.default_rng(0)
    hits = rng.uniform(200, 900, 30)
    steady = ll.difference(score_of(hits), score_of(hits + rng.normal(10, 5, 30)))
    noise = ll.difference(score_of(hits), score_of(hits + rng.normal(0, 50, 30)))
    assert steady["p"] < 0.01 and 0 < steady["low"] < 0.01 < steady["high"]
    assert noise["p"] > 0.05 and noise["low"] < 0 < noise["high"]


@pytest.mark.parametrize(("units", "p"), [(2, 0.5), (5, 0.0625), (6, 0.03125)])
def test_the_widest_gap_gets_the_least_p(units, p):
    gap = ll.difference(score_of(np.zeros(units)), score_of(np.full(units, 1000)))
    assert gap["p"] == gap["least_p"] == p


def test_with_one_question_a_unit_the_interval_is_clopper_and_pearsons():
    exact = stats.binomtest(7, 10).proportion_ci()
    assert score_of([1] * 7 + [0] * 3, 1).interval == pytest.approx(tuple(exact))


TALLIES = st.lists(st.tuples(st.floats(0, 1), st.integers(1, 10**9)), min_size=2, max_size=8)


@given(TALLIES, TALLIES)
def test_any_interval_holds_its_value_and_a_gap_is_the_same_from_either_side(one, other):
    first, second = (score_of([s * n for s, n in units], [n for _, n in units]) for units in (one, other))
    assert 0 <= first.low <= first.value <= first.high <= 1 and first.low < first.high
    up, down = ll.difference(first, second), ll.difference(second, first)
    assert -1 <= up["low"] <= up["difference"] <= up["high"] <= 1 and up["least_p"] <= up["p"] <= 1
    assert (up["low"], up["p"]) == pytest.approx((-down["high"], down["p"]))
