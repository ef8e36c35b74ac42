"""Comparisons say what they cannot show, and the sets by Latinists are there by name."""

from pathlib import Path

import numpy as np
import pytest

import latinlab as ll
from latinlab.evaluation.report import latinists_scores
from latinlab.evaluation.spelling import spelling_baseline


@pytest.fixture(scope="module")
def best():
    return ll.load_embedding()


def scrambled(emb, **info):
    vectors = np.random.default_rng(0).normal(size=(len(emb), 20))
    return ll.Embedding(emb.words, vectors, emb.counts, emb.capitalised, info=info)


@pytest.mark.parametrize(("size", "too_few"), [(1, True), (5, True), (6, False)])
def test_compare_says_when_the_categories_are_too_few_for_a_test(best, size, too_few):
    categories = dict(list(ll.read_categories().items())[:size]) | {"outsider": ["rex"]}
    report = ll.compare(scrambled(best), best, categories=categories, synonyms=False)
    assert ("Too few categories to test odd one out" in report.note) == too_few
    assert (report.query("measure == 'odd one out'").p.min() < 0.05) != too_few


def test_lemmas_and_forms_are_compared_only_where_both_can_be_asked(best):
    forms = ll.load_embedding("full-fasttext-forms")
    for pair in [(best, forms), (forms, best)]:
        report = ll.compare(*pair, synonyms=False)
        assert set(report.measure) == {"odd one out", "precision at 10", "recall at 10", "semantic analogies"}
        assert "No score for syntactic analogies and all analogies" in report.note


def test_a_remnant_of_the_analogies_gets_no_figure(best):
    words = [word for words in ll.read_categories().values() for word in words][::2]
    fewer = best.restrict(filter(None, map(best.find, [*words, "vir", "femina", "rex", "regina"])))
    report = ll.compare(best, fewer, synonyms=False)
    assert "semantic analogies" not in set(report.measure) and "semantic analogies" in report.note


@pytest.mark.parametrize(("word", "other"), [("abies", "abeo"), ("ruta", "ruo"), ("Creta", "cerno")])
def test_a_headword_that_a_model_lacks_is_missed_and_not_scored_as_another(best, word, other):
    rows = [row for row, key in enumerate(best.words) if key != best.find(word)]
    lacking = ll.Embedding([best.words[row] for row in rows], best.vectors[rows])
    trees = {"trees": ["quercus", "pinus", "fagus"], "metals": ["aurum", "argentum", "ferrum"]}
    longer = trees | {"trees": [*trees["trees"], word]}
    score = ll.odd_one_out_game(lacking, longer)
    assert other in lacking.index and score.missed == ll.top_k_game(lacking, longer).recall.missed == (word,)
    assert (score.value, score.coverage) == (ll.odd_one_out_game(lacking, trees).value, 6 / 7)
    report = ll.compare(best, lacking, categories=longer, synonyms=False)
    assert set(report.query("measure == 'odd one out'").coverage) == {6 / 7}


def test_vectors_from_a_short_text_are_called_noise_and_get_no_score_on_a_remnant():
    short = ll.train(ll.load_corpus("quotations").sample(5_000), "ppmi-svd", dim=10, seed=0)
    for test in (ll.odd_one_out_game, ll.top_k_game, ll.analogy_test, ll.compare):
        with pytest.raises(ll.LatinlabError, match="^These vectors learnt from .* noise"):
            test(short)
    known = {"a": short.words[:5], "b": short.words[5:10]}
    for shown in (ll.odd_one_out_game(short, known), ll.top_k_game(short, known)):
        assert repr(shown).startswith(short.reliability.note)
    assert short.reliability.note in ll.compare(short, categories=known, synonyms=False).note


def test_the_dickinson_list_reads_as_its_groups_by_name_or_as_a_teachers_file(mirror, best):
    groups = ll.read_categories(mirror / "dcc_latin_old.csv")
    assert groups == ll.read_categories("Dickinson") and len(groups) == 38
    assert groups["Motion"].glosses["veniō"] == "come"
    assert ll.odd_one_out_game(best, "dickinson").coverage >= 0.98


def test_doederleins_groups_are_single_words(mirror, best):
    groups = ll.read_categories("Döderlein")
    assert len(groups) > 500 and groups["silva/saltus"] == ["silva", "saltus", "nemus", "lucus"]
    assert all(len(words) > 1 and "".join(words).isalpha() for words in groups.values())
    assert all(score.low > score.chance and score.coverage > 0.9 for score in latinists_scores(best))


def test_a_name_means_the_same_set_in_any_folder(mirror, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("dickinson").write_text(":metals\naurum ferrum", encoding="utf-8")
    assert len(ll.read_categories("dickinson")) == 38
    for file in ("./dickinson", Path("dickinson")):
        assert list(ll.read_categories(file)) == ["metals"]
    with pytest.raises(ll.LatinlabError, match="doederlein or dickinson"):
        ll.read_categories("dickenson")


def test_spelling_alone_passes_much_of_lilas_test_but_knows_no_categories(mirror, best):
    letters = spelling_baseline(best)
    assert 0.55 < ll.synonym_test(letters).value < 0.7
    assert ll.top_k_game(letters).precision.value < 0.03
