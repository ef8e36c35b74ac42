"""What `train` promises for every method."""

import _thread
import sys
import threading

import numpy as np
import pytest
from gensim.models import Word2Vec

import latinlab as ll
from latinlab.models import Trainer

TOPICS = {name: [f"{name}{a}{b}" for a in "aeiou" for b in "lmn"] for name in ["bor", "cut", "dif", "gax"]}


@pytest.fixture(scope="module")
def topical():
    """Each sentence keeps to one topic, which every method should notice."""
    rng, topics = np.random.default_rng(0), list(TOPICS.values())
    return ll.Corpus.from_sentences([rng.choice(topics[t], 8).tolist() for t in rng.integers(4, size=4000)])


def small(method):
    # In so small a vocabulary every word is very common, and would nearly always be skipped.
    return {"dim": 8} | ({"sample": 0} if "sample" in ll.METHODS[method].defaults else {})


@pytest.mark.parametrize("method", ll.METHODS)
def test_learns_and_obeys_the_seed(topical, method):
    first, again, other = (ll.train(topical, method, seed=seed, **small(method)) for seed in (1, 1, 2))
    assert first.vectors.shape == (60, 8)
    assert np.array_equal(first.vectors, again.vectors)
    assert not np.array_equal(first.vectors, other.vectors)
    assert ll.odd_one_out_game(first, TOPICS).value > 0.7
    assert (first.info["method"], first.info["seed"], first.info["settings"]["dim"]) == (method, 1, 8)


@pytest.mark.parametrize("method", ll.METHODS)
def test_more_dimensions_than_words_and_no_seed(method):
    emb = ll.train(ll.Corpus.from_text("Arma virumque cano, Troiae qui primus ab oris."), method, min_count=1)
    assert emb.vectors.shape == (9, ll.METHODS[method].defaults["dim"])
    assert len(emb.neighbours("arma", k=20)) == 8


@pytest.mark.parametrize(
    ("method", "setting", "message"),
    [
        ("svd", {"epochs": 3}, "svd does not use the setting 'epochs'"),
        ("cbow", {"context": "left"}, "does not use the setting 'context'"),
        ("glove", {"dim": 0}, "dim must be a whole number"),
        ("glove", {"window": 2.5}, "window must be a whole number"),
        ("cbow", {"rate": "fast"}, "between 0 and 1"),
        ("fasttext", {"min_n": 7}, "must not be above"),
        ("quick", {"seed": -1}, "seed must be"),
        ("quick", {"unit": "letter"}, "lemma or form"),
        ("word2vec", {}, "no method called 'word2vec'"),
    ],
)
def test_wrong_settings(topical, method, setting, message):
    with pytest.raises(ll.LatinlabError, match=message):
        ll.train(topical, method, **setting)


def test_too_little_text_gives_the_counts_and_the_setting():
    with pytest.raises(
        ll.LatinlabError, match=r"of 4 distinct lemmas in 4 tokens, 0 occur 5 times.*min_count"
    ):
        ll.train(ll.Corpus.from_text("Arma virumque cano."))


@pytest.mark.parametrize("method", ["cbow", "quick", "vlbl"])
def test_the_end_of_an_endless_sentence_is_trained_on(method):
    rng = np.random.default_rng(0)
    words = [word for topic in TOPICS.values() for word in rng.choice(topic, 7000).tolist()]
    emb = ll.train(ll.Corpus.from_sentences([words]), method, seed=0, **small(method))
    assert ll.odd_one_out_game(emb, TOPICS).by_category.value["gax"] > 0.9


def test_many_cores_do_not_read_a_small_text_many_times(topical, monkeypatch):
    read, train = [], Word2Vec.train
    monkeypatch.setattr("latinlab.models.cores", lambda: 16)
    monkeypatch.setattr(Word2Vec, "train", lambda *given, **options: read.append(train(*given, **options)[1]))
    ll.train(topical, "cbow", epochs=1)
    assert len(topical) <= read[0] < 1.2 * len(topical)  # with the fillers


def test_fasttext_answers_for_unseen_forms_after_loading(topical, tmp_path):
    ll.train(topical, "fasttext", unit="form", seed=0, buckets=5000, **small("fasttext")).save(tmp_path / "f")
    table = ll.load_embedding(tmp_path / "f").neighbours("gaxamque" + "r", k=5)
    assert set(table.word) <= set(TOPICS["gax"])
    assert "built its vector from its letters" in table.note


def test_checkpoints_are_the_shorter_runs_and_counts_are_reused(topical):
    trainer, stages = Trainer(topical), []
    trainer.train("glove", seed=0, dim=8, epochs=3, checkpoint=stages.append)
    counts = trainer.shared["counts"]
    assert [stage.info["settings"]["epochs"] for stage in stages] == [1, 2, 3]
    assert np.array_equal(stages[1].vectors, trainer.train("glove", seed=0, dim=8, epochs=2).vectors)
    assert trainer.shared["counts"] is counts


@pytest.mark.parametrize("method", ["cbow", "glove", "ivlbl", "cw"])
def test_an_interruption_stops_training_and_the_next_call_works(topical, method):
    before = ll.train(topical, method, seed=0, epochs=1)
    alarm = threading.Timer(0.3, _thread.interrupt_main)
    with pytest.raises(KeyboardInterrupt):
        alarm.start()
        ll.train(topical, method, epochs=10_000)
    assert np.array_equal(ll.train(topical, method, seed=0, epochs=1).vectors, before.vectors)


@pytest.mark.parametrize("method", ["cbow", "skipgram", "fasttext"])
def test_gensim_trains_on_every_token_of_one_long_list(method, monkeypatch):
    trained, train = [], Word2Vec.train
    monkeypatch.setattr(Word2Vec, "train", lambda *given, **more: trained.append(train(*given, **more)[0]))
    words = [f"w{n}" for n in np.random.default_rng(0).integers(9_000, size=40_000)]
    ll.train(ll.Corpus.from_sentences([words]), method, min_count=1, dim=4, epochs=1, sample=0, seed=0)
    assert trained == [40_000]


def test_gensims_false_alarm_is_hidden_and_other_messages_are_not(topical, monkeypatch, capsys):
    lines = "Exception ignored in: 'gensim.models.word2vec_inner.our_dot_float'\nA real fault\n"
    monkeypatch.setattr(Word2Vec, "train", lambda *_, **__: sys.stderr.write(lines))
    ll.train(topical, "cbow")
    printed = capsys.readouterr().err
    assert "A real fault" in printed and "our_dot" not in printed


def test_lemma_weight_draws_the_forms_of_a_word_together():
    corpus = ll.load_corpus("quotations").sample(100_000)
    plain, drawn = (
        ll.train(corpus, "fasttext", "form", seed=0, dim=20, epochs=1, buckets=5_000, lemma_weight=weight)
        for weight in (0, 0.6)
    )
    assert 1 - drawn.similarity("res", "rebus") < 0.6 * (1 - plain.similarity("res", "rebus"))
    np.testing.assert_allclose(drawn.similarity("et", "sed"), plain.similarity("et", "sed"), atol=1e-5)
