"""Resumable runs, sweeps and comparisons, on the quotations."""

import numpy as np
import pytest

import latinlab as ll
from latinlab.models import Trainer
from latinlab.rebuild import plans
from latinlab.rebuild import results as tables
from latinlab.study import runs
from latinlab.study.runs import Run, train_all


@pytest.fixture(scope="module")
def corpus():
    return ll.load_corpus("quotations").sample(200_000)


def test_runs_are_the_same_in_parallel_and_are_kept(monkeypatch):
    both = [Run("quotations", "quick", {"dim": 10}, tokens=50_000, seed=seed) for seed in (1, 2)]
    files = train_all(both, jobs=2)
    alone = ll.train(ll.load_corpus("quotations").sample(50_000, 2), dim=10, seed=2)
    np.testing.assert_allclose(ll.load_embedding(files[1]).unit_vectors, alone.unit_vectors, atol=0.01)
    files[0].write_bytes(b"cut short")
    trained, train = [], Trainer.train
    monkeypatch.setattr(
        Trainer, "train", lambda *given, **settings: trained.append(given[2]) or train(*given, **settings)
    )
    assert train_all(both, jobs=1) == files
    assert trained == [1]


def test_a_curve_from_checkpoints(mirror):
    run = Run("quotations", "glove", {"dim": 10, "epochs": 4}, tokens=300_000, stages=(1, 4))
    curve = tables._curve(plans.Curve("epochs", "glove", {1: run, 4: run}))
    odd = curve[curve.measure == "odd one out"]
    assert list(odd.x) == ["1", "4"] and odd.value.iloc[1] > odd.value.iloc[0]
    assert list(curve.columns) == list(ll.load_results("sweeps").columns)


def test_a_sweep_scores_each_value_and_seed(corpus):
    table = ll.sweep(corpus, dim=[2, 40], window=3, seeds=2)
    odd = table[table.measure == "odd one out"].set_index(["x", "seed"]).value
    assert len(odd) == 4 and odd[40].min() > odd[2].max()
    assert odd[40, 1] == ll.odd_one_out_game(ll.train(corpus, dim=40, window=3, seed=1)).value


@pytest.mark.parametrize("settings", [{}, {"dim": []}, {"dim": [2], "window": [2]}, {"dim": [2, 0]}])
def test_a_sweep_needs_one_sound_list(corpus, settings):
    with pytest.raises(ll.LatinlabError, match="exactly one|dim must be"):
        ll.sweep(corpus, **settings)


def test_compare_uses_the_shared_words_and_tells_a_real_gap_from_none(corpus):
    small = ll.train(corpus, dim=20, seed=0)
    table = ll.compare(small, small, ll.load_embedding(), synonyms=False)
    same, better = table[table.measure == "odd one out"].iloc[1:].itertuples()
    assert (same.difference, same.p) == (0, 1)
    assert better.difference > 0.1 and better.p < 0.01
    assert better.coverage == same.coverage < 0.9


def test_a_run_is_made_again_when_its_code_or_its_text_changes(monkeypatch):
    run = Run("quotations", "quick", {"dim": 4}, tokens=30_000, seed=5)
    kept = run.file()
    assert run.file() == kept
    monkeypatch.setattr(runs, "_code", lambda: "edited")
    assert run.file() != kept
    plain, named, inflected = (
        runs._inputs(Trainer(ll.Corpus.from_text(latin), min_count=1))
        for latin in ["Cum rege venit dux.", "Cum Rege venit dux.", "Cum regibus venit dux."]
    )
    assert len({plain, named, inflected}) == 3
