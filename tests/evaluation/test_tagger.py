"""The entity tagger, its labelled sentences, its score and its display."""

import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from latinlab import Embedding, LatinlabError, difference, load_embedding, train_tagger
from latinlab.evaluation.entities import KINDS, Tagged, entity_f1, read_herodotos, read_sample


@pytest.fixture(scope="module")
def tagger():
    return train_tagger(load_embedding(), data="sample")


def tagged(tags):
    return Tagged(["x"] * len(tags.split()), tags.split())


def test_an_entity_counts_only_when_its_bounds_and_kind_are_right():
    truth = [tagged("B-PERS I-PERS O B-LOC"), tagged("B-GRP B-GRP"), tagged("O B-LOC")]
    guesses = [tagged("B-PERS B-PERS O B-LOC"), tagged("B-GRP I-LOC"), tagged("B-PERS I-LOC")]
    score = entity_f1("example", truth, guesses)
    assert score.tally[["right", "true", "found"]].sum().tolist() == [3, 5, 7]
    assert score.value == pytest.approx(0.5)


def test_the_sample_is_well_formed():
    sample = read_sample()
    assert len({" ".join(sentence.words) for sentence in sample}) == len(sample) >= 250
    assert {kind for sentence in sample for _, _, kind in sentence.spans} == set(KINDS)
    assert not {"[", "]", *KINDS} & {word for sentence in sample for word in sentence.words}


def test_the_sample_needs_no_download(empty_cache, monkeypatch):
    monkeypatch.setattr("latinlab.evaluation.entities.sentences.fetch", pytest.fail)
    assert train_tagger(None, data="sample").scores().f1[0] > 0.7


@pytest.mark.parametrize(
    "passage", [["Caesar", "Romam", "venit"], "caesar rōmam uenit", "CAESAR ROMAM VENIT"]
)
def test_names_are_found_in_any_letter_case(tagger, passage):
    assert tagger.tag(passage) == ["B-PERS", "B-LOC", "O"]


def test_names_join_and_a_capital_alone_makes_no_name(tagger):
    shown = tagger.show("Heri M. Tullius Cicero in Siciliam navigavit. Dicunt eum valere.")
    assert repr(shown) == "Heri [PERS M. Tullius Cicero] in [LOC Siciliam] navigavit. Dicunt eum valere."


@given(
    st.lists(
        st.sampled_from(["Caesar", "C.", "Romamque", "et", ".", "XII"]) | st.text(max_size=5), max_size=8
    )
)
def test_any_tokens_get_well_formed_tags_and_stay_text(tagger, tokens):
    shown = tagger.show([*tokens, "<script>"])
    assert len(shown.tags) == len(tokens) + 1
    assert all(shown.tags[start] == f"B-{kind}" for start, _, kind in shown.spans)
    assert set(re.findall(r"</?(\w*)", shown._repr_html_())) <= {"p", "mark", "small"}


def test_vectors_help_only_when_they_belong_to_their_words(tagger):
    emb = tagger.emb
    shuffled = Embedding(emb.words, np.random.default_rng(0).permutation(emb.vectors))
    assert tagger.score("Sample").value > train_tagger(shuffled, data="sample").score("Sample").value + 0.02


def test_vectors_that_know_no_name_are_the_discrete_tagger():
    tiny, discrete = (train_tagger(e, data="sample") for e in (Embedding(["x1", "x2"], np.eye(2)), None))
    assert tiny.score("Sample").value == pytest.approx(discrete.score("Sample").value, abs=0.01)


def test_bad_arguments_are_explained(tagger):
    for call, message in [
        (lambda: train_tagger("best"), "needs vectors"),
        (lambda: train_tagger(None, hold_out="Ovid"), "Pliny the Elder"),
        (lambda: train_tagger(None, "sample", hold_out="Caesar"), "no authors"),
        (lambda: tagger.tag([["Caesar"]]), "flat list"),
        (lambda: tagger.score("Ovid"), "Choose Sample"),
    ]:
        with pytest.raises(LatinlabError, match=message):
            call()


def test_the_herodotos_tagger_finds_most_entities(mirror):
    tagger = train_tagger(load_embedding())
    sizes = {test: sum(len(s.words) for s in sentences) for test, sentences in tagger.tests.items()}
    assert (sizes["In domain"], sizes["Ovid"]) == (14_686, 17_102)
    assert tagger.score("Test").value >= 0.78
    assert tagger.tag(["Caesar", "Romam", "venit"]) == ["B-PERS", "B-LOC", "O"]


def test_vectors_beat_the_discrete_tagger_on_an_author_whose_names_are_new(mirror):
    without, with_vectors = (
        train_tagger(emb, hold_out="Caesar").score("Held out") for emb in (None, load_embedding())
    )
    gain = difference(without, with_vectors)
    assert gain["low"] > 0.01 and gain["p"] < 0.01


def test_scores_on_different_sentences_cannot_be_paired():
    first, second = ([Tagged([name], ["B-PERS"])] * 3 for name in ("Caesar", "Cicero"))
    with pytest.raises(LatinlabError, match="share too few"):
        difference(entity_f1("a", first, first), entity_f1("b", second, second))


def test_the_sample_repeats_no_herodotos_sentence(mirror):
    theirs = {" ".join(s.words).lower() for part in ("train", "dev", "test") for s in read_herodotos(part)}
    assert not theirs & {" ".join(sentence.words).lower() for sentence in read_sample()}
