"""What keeps lists of neighbours clean: true relatives only, no dominant source, and only Latin."""

from dataclasses import replace

import numpy as np
import pytest

import latinlab as ll
from latinlab.evaluation.rhymes import rhyme_rate
from latinlab.evaluation.spelling import spelling_baseline
from latinlab.models.balance import DAMPING, UNDAMPED, balanced
from latinlab.models.cooccurrence import count
from latinlab.models.job import Job
from latinlab.models.relatives import relatives, relatives_mean


def job_for(corpus):
    text = corpus.encoded()
    return Job(corpus, text, len(text.words), np.random.default_rng(0), 1, "test")


@pytest.mark.parametrize(
    ("words", "related"),
    [
        ("orator oratio", True),
        ("liber libertas", True),
        ("Roma Romanus", True),
        ("accipio recipio capio", True),
        ("retineo teneo", True),
        ("Dido indido", False),
        ("strigilis agilis", False),
        ("apis sinapis", False),
        ("natura figura", False),
        ("mors morsus", False),
        ("Cato catus", False),
    ],
)
def test_relatives_share_a_stem_or_a_root(words, related):
    capitalised = np.array([float(word.istitle()) for word in words.split()])
    pairs = set(zip(*relatives(words.lower().split(), capitalised), strict=True))
    assert ((0, 1) in pairs, (1, 0) in pairs) == (related, related)


def test_a_relative_counts_only_if_its_contexts_agree():
    job = job_for(ll.Corpus.from_sentences([["porta", "portio", "portula"] * 20]))
    means = relatives_mean(job, np.float32([[1, 0, 0], [0, 1, 0], [0.6, 0, 0.8]]))
    assert means[0, 2] > 0 and means[0, 1] == 0
    assert not means[1].any()


def test_a_source_that_repeats_itself_counts_for_less():
    corpus = ll.Corpus.from_sentences([["libertas", "testamentum"]] * 32 + [["libertas", "patria"]])
    np.testing.assert_allclose(balanced(job_for(corpus)).weights, 1, rtol=1e-5)
    texts = [corpus.store.texts[0] | {"author": author} for author in ("Gaius", "Cicero")]
    store = replace(corpus.store, texts=texts, text_starts=np.array([0, 32, 33]))
    _, legal, civic = count(balanced(job_for(ll.Corpus.from_store(store, "two"))), {1: 1.0}).toarray()[0]
    assert legal + civic == pytest.approx(33)
    assert legal / civic == pytest.approx(32 * (UNDAMPED / 32) ** DAMPING)


def test_foreign_words_get_no_vector_but_ready_tokens_do():
    sentence = "Rex milites laudat et the urbem cum exercitu suo capit"
    assert "the" not in ll.train(ll.Corpus.from_text(f"{sentence}. "), min_count=1, dim=4).index
    assert "the" in ll.train(ll.Corpus.from_sentences([sentence.split()]), min_count=1, dim=4).index


def test_best_on_a_small_text_gives_no_rhymes(mirror):
    emb = ll.train(ll.load_corpus("classical").select(author="Lucretius"), "best", seed=0)
    near = [emb.words[row] for row in emb.nearest(emb["natura"], 10, ["natura"])[0]]
    assert not [word for word in near if word.endswith("ura")]
    assert rhyme_rate(emb) < 0.05


def test_the_shipped_lists_are_clean():
    best = ll.load_embedding()
    assert rhyme_rate(best) <= 0.05 < rhyme_rate(spelling_baseline(best))
    assert "Aeneas" in list(best.neighbours("Dido", 3).word)
    assert "indido" not in list(best.neighbours("Dido", 50).word)
    assert "agilis" not in list(best.neighbours("strigilis", 50).word)
    libertas = set(best.neighbours("libertas").word)
    assert "servitus" in libertas and not libertas & {"fideicommitto", "hereditas", "legatarius"}
    assert not {"sun", "not", "fisher", "hoi", "estin", "st", "les", "ich"} & set(best.words)
