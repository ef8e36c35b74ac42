"""How much text a word's neighbours need: `python -m benchmarks.agreement` prints the table in the docs."""

from dataclasses import replace

import numpy as np
import pandas as pd

import latinlab as ll
from latinlab.corpora.encoded import Sentences
from latinlab.embedding import largest

SIZES = [1_500, 10_000, 25_000, 50_000, 100_000, 400_000, 1_000_000]
USES = [5, 10, 25, 50, 100, 250, 1_000_000]


def shared_neighbours(first: ll.Embedding, second: ll.Embedding) -> pd.Series:
    """For each word that both have, how many of its ten neighbours they agree on."""
    keys = [key for key in first.words if key in second.index]
    lists = []
    for emb in (first, second):
        vectors = emb.unit_vectors[[emb.index[key] for key in keys]]
        cosines = vectors @ vectors.T
        np.fill_diagonal(cosines, -np.inf)
        lists.append(largest(cosines, 10))
    return pd.Series((lists[0][:, :, None] == lists[1][:, None, :]).sum(axis=(1, 2)), keys)


def agreement(corpus: ll.Corpus, tokens: int, method: str = "quick") -> pd.Series:
    """Neighbours shared by two samples of this size, less those shared when one's words are shuffled.

    The second term matters: vectors of a small text agree on which words are common, whatever they mean.
    """
    one, other = corpus.sample(2 * tokens).halves()
    text = other.encoded()
    shuffled = Sentences(replace(text, ids=np.random.default_rng(0).permutation(text.ids)))
    texts = [one, other, ll.Corpus.from_sentences(shuffled)]
    first, second, null = (ll.train(each, method, seed=seed) for seed, each in enumerate(texts))
    gain = (shared_neighbours(first, second) - shared_neighbours(first, null)).dropna()
    uses = pd.cut(first.counts[[first.index[key] for key in gain.index]], USES, right=False, labels=USES[:-1])
    return gain.groupby(uses, observed=False).mean()


def main() -> None:
    """Average over prose, verse and a mixture, wherever there is enough of each."""
    full = ll.load_corpus("full")
    corpora = [full.select(author="Cicero"), full.select(author="Ovid"), ll.load_corpus("classical")]
    rows = {
        size: pd.DataFrame([agreement(each, size) for each in corpora if len(each) >= 2 * size]).mean()
        for size in SIZES
    }
    print(pd.DataFrame(rows).T.round(1).rename_axis(index="tokens", columns="uses from").to_string())


if __name__ == "__main__":
    main()
