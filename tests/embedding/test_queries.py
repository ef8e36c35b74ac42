"""Questions put to an embedding, with words as people type them."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import latinlab as ll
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


@pytest.mark.parametrize("typed", ["Juvenis", "IVVENIS", " iuvenēs ", "iuuenibusque", "iuvenem,"])
def test_any_spelling_or_inflection(emb, typed):
    assert emb.resolve(typed).word == "iuvenis"
    assert np.array_equal(emb[typed], emb["iuuenis"])


@pytest.mark.parametrize(("typed", "taken", "other"), [("legis", "lex", "lego"), ("amor", "amor", "amo")])
def test_two_lemmas_are_both_named(emb, typed, taken, other):
    table = emb.neighbours(typed)
    assert f"read as {taken}" in repr(table) and f"from {other}" in table._repr_html_()


def test_unknown_words_get_suggestions(emb):
    with pytest.raises(ll.UnknownWordError, match=r"'legoi' is not in this vocabulary \(20 lemmas\).*legio"):
        emb.neighbours("legoi")
    with pytest.raises(ll.UnknownWordError, match="English, try rex") as error:
        emb["king"]
    assert error.value.suggestions[0] == "rex"


@pytest.mark.parametrize("typed", ["", "  ", "12", "<b>", "rex dux", "a" * 10_000, None, 3])
def test_odd_words_get_a_clear_error(emb, typed):
    with pytest.raises(ll.LatinlabError):
        emb.neighbours(typed)


def test_sums_that_cancel_and_groups_too_small(emb):
    with pytest.raises(ll.LatinlabError, match="zeros"):
        emb.arithmetic("rex - regem")
    with pytest.raises(ll.LatinlabError, match="three different"):
        emb.odd_one_out("rex regem dux")


def test_vectors_of_forms_keep_forms_apart():
    forms = ll.Embedding(["rex", "regem", "uirum"], np.eye(3), unit="form")
    assert (forms.find("Regem"), forms.find("virumque"), forms.find("regibus")) == ("regem", "uirum", None)
    assert "regibus is read as rex" in forms.resolve("regibus").note


def test_ready_made_tokens_are_found_as_they_were_given():
    corpus = ll.Corpus.from_sentences([["Vir", "venit"], ["Vir", "vidit"], ["rex", "venit"]])
    table = ll.train(corpus, min_count=1).neighbours("venit")
    assert sorted(table.word) == ["Vir", "rex", "vidit"] and not table.note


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
        assert "".join(word for _, word in terms).replace("?", "") == "".join(c for c in written if c in "ab")
