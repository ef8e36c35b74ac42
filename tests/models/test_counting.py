"""The counter against a plain loop, and each factorisation against a dense one."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import latinlab as ll
from latinlab.models.cooccurrence import count, window_weights
from latinlab.models.job import Job


def by_loop(sentences, words, weights):
    counts = np.zeros((len(words), len(words)))
    for sentence in sentences:
        kept = [words.index(word) for word in sentence if word in words]
        for here, word in enumerate(kept):
            for offset, weight in weights.items():
                if 0 <= here + offset < len(kept):
                    counts[word, kept[here + offset]] += weight
    return counts


@given(
    st.lists(st.lists(st.sampled_from("abcdefgh"), min_size=1, max_size=12), max_size=10),
    st.integers(1, 6),
    st.sampled_from(["symmetric", "left"]),
    st.sampled_from(["flat", "harmonic", "linear"]),
    st.integers(2, 9),
)
def test_counts_equal_a_plain_loop(sentences, window, context, decay, columns):
    sentences = [*sentences, list("ab" * 70)]
    text = (corpus := ll.Corpus.from_sentences(sentences)).encoded("lemma")
    job = Job(corpus, text, int((text.counts >= 3).sum()), np.random.default_rng(0), 2, "test")
    weights = window_weights(window, context, decay)
    expected = by_loop(sentences, job.words, weights)[:, :columns]
    np.testing.assert_allclose(count(job, weights, columns).toarray(), expected, rtol=1e-5)


def dense_ppmi(counts):
    contexts = counts.sum(axis=0) ** 0.75
    ratio = counts / counts.sum(axis=1, keepdims=True) / (contexts / contexts.sum())
    return np.log(np.maximum(ratio, 1))


def dense_hellinger(counts):
    roots = np.sqrt(counts / counts.sum(axis=1, keepdims=True))
    return roots - roots.mean(axis=0)


@pytest.mark.parametrize("context", ["symmetric", "left"])
@pytest.mark.parametrize(
    ("method", "rescale", "decay", "power"),
    [
        ("svd", np.asarray, "flat", 1),
        ("svd-s", np.sqrt, "flat", 1),
        ("svd-l", np.log1p, "flat", 1),
        ("hpca", dense_hellinger, "flat", 1),
        ("ppmi-svd", dense_ppmi, "linear", 0.5),
    ],
)
def test_factorisation_equals_a_dense_one(method, rescale, decay, power, context):
    rng = np.random.default_rng(0)
    topics = [[f"w{topic}_{n}" for n in range(15 + 3 * topic)] for topic in range(5)]
    sentences = [rng.choice(topics[topic], 9).tolist() for topic in rng.integers(5, size=1500)]
    emb = ll.train(ll.Corpus.from_sentences(sentences), method, dim=4, window=3, context=context, seed=0)
    u, s, _ = np.linalg.svd(rescale(by_loop(sentences, emb.words, window_weights(3, context, decay))))
    expected = u[:, :4] * s[:4] ** power
    products = expected @ expected.T  # which, unlike the vectors, do not depend on signs
    np.testing.assert_allclose(emb.vectors @ emb.vectors.T, products, atol=0.02 * np.abs(products).max())
