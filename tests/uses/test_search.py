"""Search by meaning, and its test against the commentators."""

import sys
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import latinlab as ll
from latinlab.evaluation.echoes import read_echoes
from latinlab.uses.query import read_query
from latinlab.uses.search import GAP, INVERSION, MOST_BETWEEN, best_matches, marked_search

TEXT = ll.Corpus.from_text(
    "Puella in horto rosas legit. Miles gladium celeriter strinxit. Navis tempestate in mari fracta est. "
    "Hrodgarus aulam aedificavit. Arma virumque cano."
)


def test_words_of_like_meaning_answer_and_are_marked():
    table, excerpts = marked_search("ensem stringit", TEXT, k=1)
    assert list(table.columns[:5]) == ["passage", "author", "work", "reference", "score"]
    assert table.matches[0] == "ensem → gladium, stringit → strinxit"
    assert [piece for piece, marked in excerpts[0].pieces() if marked] == ["gladium", "strinxit"]


@pytest.mark.parametrize("query", ["arma virumque", "ARMA VIRVMQVE CANŌ!", "Hrodgarus"])
def test_the_very_words_score_one(query):
    assert ll.search(query, TEXT).score[0] == 1


@pytest.mark.parametrize("query", ["omnia caelo", "tela veneno", "primo limine"])
def test_a_form_that_is_also_a_headword_is_read_as_in_running_text(query):
    text = ll.Corpus.from_text("Cadunt omnia caelo. Armat tela veneno. Stat in primo limine.")
    assert ll.search(query, text).score[0] == 1


def test_a_rare_word_by_itself_outweighs_a_common_one():
    text = ll.Corpus.from_text("Magnus erat. Cothurnus erat.")
    assert list(ll.search("magnus cothurnus", text).passage) == ["Cothurnus erat.", "Magnus erat."]


@pytest.mark.parametrize("query", ["a ship in a storm", "storm at sea", "ships"])
def test_english_keywords(query):
    table = ll.search(query, TEXT)
    assert table.passage[0].startswith("Navis") and "read as English" in table.note


def test_each_sentence_of_a_query_is_sought():
    table = ll.search("Rosas legit. Arma virumque cano.", TEXT, k=2)
    assert list(table.score) == [1, 1] and table.passage.nunique() == 2


@pytest.mark.parametrize("query", ["rosas xyzzy", "Xyzzy. Rosas legit."])
def test_unknown_words_are_named(query):
    assert "left out as unknown: xyzzy" in ll.search(query, TEXT).note.lower()
    with pytest.raises(ll.UnknownWordError, match="xyzzy"):
        ll.search("xyzzy", TEXT)


def test_nothing_found_is_said():
    table = ll.search("episcopus", ll.Corpus.from_text("Cras veniam."))
    assert table.empty and "Nothing in" in table.note


@pytest.mark.parametrize("query", ["", "12 ?", None, ["arma"], "arma " * 41, "a" * 2_001], ids=range(6))
def test_odd_queries_get_a_clear_error(query):
    with pytest.raises(ll.LatinlabError, match="query|Search for"):
        ll.search(query, TEXT)


@pytest.mark.parametrize("name", ["full-fasttext-forms", "medieval-cbow"])
def test_any_embedding_will_do(name):
    assert ll.search("miles gladium", TEXT, emb=ll.load_embedding(name)).passage[0].startswith("Miles")


def plain_scan(query):
    """The best score of each sentence, by trying every stretch."""
    terms, values = query.answers(np.arange(len(query.encoded.ids)))
    best = []
    for start, end in pairwise(query.encoded.sentence_starts):
        scores = [0]
        for first in start + np.flatnonzero(values[start:end]):
            held = {}
            for at in range(first, min(end, first + len(query.terms) + MOST_BETWEEN)):
                if values[at]:
                    held[terms[at]] = max(held.get(terms[at], 0), values[at])
                    between, inversions = at - first + 1 - len(held), np.sum(np.diff(list(held)) < 0)
                    scores.append(sum(held.values()) * GAP**between * INVERSION**inversions)
        best.append(max(scores))
    return sorted(filter(None, best), reverse=True)


@pytest.fixture(scope="module")
def small():
    return ll.load_corpus("quotations").sample(1_000), ll.load_embedding("classical-quick")


@settings(phases=[Phase.generate], max_examples=25)
@given(words=st.lists(st.integers(0, 300), min_size=1, max_size=5), k=st.integers(1, 6))
def test_skipping_hopeless_places_loses_nothing(small, words, k):
    corpus, emb = small
    query = read_query(" ".join(corpus.encoded("form").words[word] for word in words), corpus, emb)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys.modules[best_matches.__module__], "_FIRST_BLOCK", 50)
        scores = [match.score for match in best_matches(query, k)]
    assert scores == pytest.approx(plain_scan(query)[:k], abs=2e-4)


def test_a_source_comes_before_its_echoes(mirror):
    found = ll.search("arma virumque", ll.load_corpus("full"), k=3)
    assert found.iloc[0][["author", "reference"]].tolist() == ["Vergil", "1.1"]


def test_the_halves_share_no_line_of_valerius(mirror):
    dev, test = read_echoes("dev"), read_echoes("test")
    assert len(dev) + len(test) == 945 and not set(dev.line) & set(test.line)


def test_vectors_find_echoes_that_exact_lemmas_miss(mirror):
    best = ll.load_embedding()
    exact, by_meaning = (ll.echo_test(best, exact=exact) for exact in (True, False))
    assert by_meaning.value > 0.67 and ll.difference(exact, by_meaning)["p"] < 0.01
