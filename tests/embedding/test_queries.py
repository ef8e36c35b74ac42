"""Questions put to an embedding, with words as people type them."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import latinlab as ll
from latinlab.embedding import largest
from latinlab.embedding.expressions import parse

WORDS = (
    "in is as rex uir femina regina miles mille lex lego legio legatio amor amo roma iuuenis dux consul rosa"
)


@pytest.fixture(scope="module")
def emb():
    words = WORDS.split()
    return ll.Embedding(words, np.random.default_rng(0).normal(size=(len(words), 12)))


def test_answers_equal_gensims(emb):
    model = emb.to_gensim()
    for table, expected in [
        (emb.neighbours("mīlitibus", k=5), model.most_similar("miles", topn=5)),
        (emb.analogy("vir", "rex", "femina"), model.most_similar(["rex", "femina"], ["uir"])),
        (emb.arithmetic("in - is + as"), model.most_similar(["in", "as"], ["is"])),
    ]:
        assert list(table.columns) == ["word", "similarity", "gloss"]
        assert [emb.find(word) for word in table.word] == [word for word, _ in expected]
        assert list(table.similarity) == pytest.approx([cosine for _, cosine in expected], abs=1e-5)
    assert emb.odd_one_out("rex dux consul rosa") == model.doesnt_match(["rex", "dux", "consul", "rosa"])


def test_results_are_spelt_and_glossed_as_in_a_textbook(emb):
    glosses = emb.neighbours("rex", k=100).set_index("word").gloss
    assert {"vir", "Roma", "iuvenis"} <= set(glosses.index) and "rex" not in glosses
    assert "soldier" in glosses["miles"]
    assert set(emb.neighbours("rex", part_of_speech="verb").word) == {"lego", "amo"}


def test_vectors_cannot_change_under_a_query():
    numbers = np.float32([[1, 0], [1, 1]])
    emb = ll.Embedding(["rex", "dux"], numbers)
    before = emb.neighbours("rex")
    with pytest.raises(ValueError, match="read-only"):
        emb.vectors *= 3
    with pytest.raises(AttributeError):
        emb.vectors = numbers * 3
    numbers *= 3
    assert emb.neighbours("rex").equals(before)


def test_the_expected_answer_may_follow_a_sum(emb):
    assert emb.arithmetic("rex - vir + femina = regina").equals(emb.arithmetic("rex - vir + femina = ?"))


@given(arrays(np.float32, (3, 7), elements=st.sampled_from([-np.inf, 0, 0.5, 1])), st.integers(1, 7))
def test_top_k_is_the_start_of_a_stable_sort(scores, k):
    assert np.array_equal(largest(scores, k), np.argsort(-scores, kind="stable")[:, :k])


def test_sums_that_cancel_and_groups_too_small(emb):
    with pytest.raises(ll.LatinlabError, match="zeros"):
        emb.arithmetic("rex - regem")
    with pytest.raises(ll.LatinlabError, match="three different"):
        emb.odd_one_out("rex regem dux")


def test_words_that_could_not_be_saved_are_refused_at_once():
    with pytest.raises(ll.LatinlabError, match="must be text"):
        ll.Embedding(["rex", 2], np.eye(2))


@pytest.mark.parametrize(
    "call",
    [
        ll.odd_one_out_game,
        ll.top_k_game,
        ll.analogy_test,
        ll.synonym_test,
        ll.compare,
        ll.plots.vocabulary_map,
    ],
)
def test_a_name_in_place_of_vectors_says_how_to_load_them(call):
    with pytest.raises(ll.LatinlabError, match=r"from load_embedding\(name\).*not 'best'"):
        call("best")


@given(
    st.lists(st.tuples(st.sampled_from([1, -1]), st.text("abcē", min_size=1)), min_size=1),
    st.sampled_from(["", " "]),
)
def test_a_written_sum_is_read_back(terms, space):
    written = space.join(f"{'+' if sign > 0 else '−'}{space}{word}" for sign, word in terms)
    assert parse(written) == terms
    assert parse(f"-({written})") == [(-sign, word) for sign, word in terms]


@given(st.text("ab +-()*=?"))
def test_any_other_sum_gets_a_clear_error(written):
    try:
        terms = parse(written)
    except ll.LatinlabError as error:
        assert "such as" in str(error)
    else:
        assert "".join(word for _, word in terms).replace("?", "") == "".join(
            c for c in written.split("=")[0] if c in "ab"
        )
