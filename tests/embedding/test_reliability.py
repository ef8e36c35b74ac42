"""Noise is not shown as a result, and toys still work."""

import pytest

import latinlab as ll
from benchmarks.agreement import agreement
from latinlab.embedding.reliability import FEWEST_TOKENS, STEADY_TOKENS
from latinlab.models import toy


@pytest.fixture(scope="module")
def quotations():
    return ll.load_corpus("quotations")


@pytest.mark.parametrize(
    ("tokens", "method", "min_count"), [(1_500, "quick", 5), (1_500, "quick", 1), (10_000, "cbow", 5)]
)
def test_a_few_pages_give_no_neighbours_and_say_what_to_run(quotations, tmp_path, tokens, method, min_count):
    corpus = quotations.sample(tokens)
    ll.train(corpus, method, min_count=min_count, seed=0).save(tmp_path / "saved")
    emb = ll.load_embedding(tmp_path / "saved")
    for table in emb.neighbours("et"), emb.arithmetic("et + in"), emb.restrict(["et", "in"]).neighbours("et"):
        assert table.empty and f"{len(corpus):,} words" in table.note and "ll.uses" in table.note
        assert "<table" not in table._repr_html_() and repr(table) == table.note


def test_a_rare_word_is_told_from_an_unknown_one(tmp_path):
    corpus = ll.Corpus.from_text("Rex et dux. " * 5 + "Poeta canit. " * 4)
    ll.train(corpus, seed=0).save(tmp_path / "saved")
    with pytest.raises(ll.UnknownWordError, match="occurs 4 times in the text, and 5 are needed"):
        ll.load_embedding(tmp_path / "saved").neighbours("poetam")


def test_vectors_that_all_point_one_way_give_no_neighbours(quotations):
    corpus = quotations.sample(100_000)
    hasty, rough = (ll.train(corpus, method, seed=0).neighbours("miles") for method in ["cbow", "quick"])
    assert hasty.empty and "more epochs" in hasty.note
    assert len(rough) == 10 and "rough" in rough.note


@pytest.mark.parametrize("copies", [1, 50])
def test_toy_texts_work(copies):
    emb = ll.train(ll.Corpus.from_text(toy.TINY_TEXT * copies), "ppmi-svd", dim=5, min_count=1, seed=0)
    assert emb.neighbours("rex").word[0] == "regina" and not emb.neighbours("rex").note


def test_the_thresholds_follow_the_agreement_between_halves(quotations):
    assert agreement(quotations, FEWEST_TOKENS // 2).mean() < 0.5
    assert agreement(quotations, STEADY_TOKENS).mean() == pytest.approx(1, abs=0.25)
