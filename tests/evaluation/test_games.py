"""Both games against brute force, and against the lecture's worked example."""

from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import latinlab as ll
from latinlab.evaluation import odd_one_out


def clustered(sizes, seed, spread=1.0, others=10):
    rng = np.random.default_rng(seed)
    categories = {f"c{c}": [f"w{c}_{n}" for n in range(size)] for c, size in enumerate(sizes)}
    words = [word for group in categories.values() for word in group] + [f"x_{n}" for n in range(others)]
    centres = np.repeat(rng.normal(size=(len(sizes) + 1, 6)), [*sizes, others], axis=0)
    return ll.Embedding(words, centres + spread * rng.normal(size=centres.shape)), categories


SIZES = st.lists(st.integers(4, 7), min_size=2, max_size=3)


@given(SIZES, st.integers(0, 1000), st.integers(2, 4))
def test_odd_one_out_equals_asking_gensim_every_question(sizes, seed, in_words):
    emb, categories = clustered(sizes, seed)
    categories["c0"].append(categories["c1"][0])  # a word in two categories is an outsider to neither
    model, everyone = emb.to_gensim(), {word for group in categories.values() for word in group}
    answers = {
        name: [
            model.doesnt_match([*group, odd]) == odd
            for group in combinations(words, in_words)
            for odd in everyone - set(words)
        ]
        for name, words in categories.items()
    }
    score = ll.odd_one_out_game(emb, categories, in_words)
    assert score.by_category.value.to_dict() == pytest.approx(
        {name: np.mean(a) for name, a in answers.items()}
    )
    assert score.value == pytest.approx(np.mean(sum(answers.values(), [])))
    assert (score.questions, score.chance) == (sum(map(len, answers.values())), 1 / (in_words + 1))


@given(SIZES, st.integers(0, 1000), st.integers(1, 8))
def test_top_k_equals_a_loop_over_gensim(sizes, seed, k):
    emb, categories = clustered(sizes, seed, others=500)
    model = emb.to_gensim()
    found, fellows = np.array(
        [
            (sum(near in words for near, _ in model.most_similar(word, topn=k)), len(words) - 1)
            for words in categories.values()
            for word in words
        ]
    ).T
    game = ll.top_k_game(emb, categories, k)
    assert (game.precision.value, game.recall.value) == pytest.approx(
        (np.mean(found / k), np.mean(found / fellows))
    )


def test_worked_example():
    words = "caesar caesaris caesarem caesare pompeius antonius pompeium miles rex roma".split()
    angles = np.arange(len(words)) / 10
    emb = ll.Embedding(words, np.c_[np.cos(angles), np.sin(angles)], unit="form")
    game = ll.top_k_game(emb, {"Rome": "Caesar miles Antonius rex Roma"}, k=6)
    caesar = game.by_word.set_index("key").loc["caesar"]
    assert (caesar.precision, caesar.recall) == (1 / 6, 1 / 4)


def test_random_vectors_score_at_chance():
    emb, categories = clustered([8] * 40, 0, spread=1000)
    game = ll.top_k_game(emb, categories)
    for score in (ll.odd_one_out_game(emb, categories), game.precision, game.recall):
        assert score.low < score.chance < score.high


def test_identical_vectors_win_nothing():
    emb, categories = clustered([4, 4], 0)
    assert ll.odd_one_out_game(ll.Embedding(emb.words, np.ones((len(emb), 3))), categories).value == 0


def test_missed_words_are_named_and_forms_count_once():
    emb = ll.Embedding("rex dux consul praetor pirum olea baca".split(), np.eye(7) + 0.1)
    categories = {"rulers": "rex regem DUX consul praetxr", "fruit": "pirum olea baca", "lone": "qqq"}
    for score in (ll.odd_one_out_game(emb, categories), ll.top_k_game(emb, categories, 2).recall):
        assert score.missed == ("praetxr", "qqq")
        assert score.coverage == 6 / 8
        assert score.by_category.words.to_dict() == {"rulers": 3, "fruit": 3}
        assert "praetxr" in score._repr_html_() and "not scored: lone" in repr(score)


@pytest.mark.parametrize(
    ("categories", "message"),
    [({}, "No category"), ({"a": "w0_0 w0_1 w0_2"}, "another category"), (["w0_0"], "as a dict")],
)
def test_unplayable_categories(categories, message):
    with pytest.raises(ll.LatinlabError, match=message):
        ll.odd_one_out_game(clustered([4], 0)[0], categories)


@pytest.mark.parametrize(("limit", "low"), [("MOST_GROUPS", 100), ("MOST_IN_ALL", 200_000)])
def test_sampling_says_so_and_agrees_with_counting(monkeypatch, limit, low):
    emb, categories = clustered([40, 40], 0)
    exact = ll.odd_one_out_game(emb, categories)
    monkeypatch.setattr(odd_one_out, limit, low)
    sampled = ll.odd_one_out_game(emb, categories)
    assert "sampled" in sampled.note and not exact.note
    assert sampled.value == pytest.approx(exact.value, abs=0.02)


def test_a_thousand_words_and_eight_in_words():
    emb, categories = clustered([1000, 200], 0, spread=0.1)
    score = ll.odd_one_out_game(emb, categories, in_words=8)
    assert score.value > 0.99 and "sampled in c0 (5,000) and c1 (5,000)" in score.note


@pytest.mark.parametrize("k", [1, 10, 200, 1499])
def test_top_k_among_many_words_and_ties_equals_a_stable_sort(k):
    rng = np.random.default_rng(0)
    vectors = rng.permuted(
        np.tile([1.0, 1, 1, 1, 0, 0, 0, 0], (1500, 1)), axis=1
    )  # cosines are exact quarters
    emb = ll.Embedding([f"w_{n}" for n in range(1500)], vectors)
    groups = [rng.choice(1500, size, replace=False) for size in (150, 40)]
    nearest = np.argsort(-(vectors @ vectors.T - 9 * np.eye(1500)), kind="stable")[:, :k]
    game = ll.top_k_game(emb, {i: [emb.words[row] for row in rows] for i, rows in enumerate(groups)}, k)
    assert list(game.by_word.found) == [np.isin(nearest[row], rows).sum() for rows in groups for row in rows]


def test_synonym_test(tmp_path):
    emb = ll.Embedding("uir homo rosa aqua lex".split(), [[1, 0], [1, 0.1], [0, 1], [-1, 0], [0.1, 1]])
    file = tmp_path / "synonyms.tsv"
    file.write_text(
        "Vir\thomo\trosa\taqua\tlex\n\nrosa,aqua,lex,vir,homo\nvir\tmas\trosa\taqua\tlex\n", encoding="utf-8"
    )
    score = ll.synonym_test(emb, file)
    assert (score.value, score.coverage, score.missed) == (0.5, 2 / 3, ("mas",))
    file.write_text("vir homo rosa\n", encoding="utf-8")
    with pytest.raises(ll.LatinlabError, match="Line 1 .* has 3 words"):
        ll.synonym_test(emb, file)
