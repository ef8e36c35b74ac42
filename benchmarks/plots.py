"""The plots that take long enough to wait for, as far as the JSON that goes to the browser."""

from collections.abc import Iterator

import plotly.express as px
from sklearn.decomposition import PCA
from sklearn.manifold import TSNE

import latinlab as ll
from benchmarks.timing import Row, seconds

_WORDS = 500


def run() -> Iterator[Row]:
    emb = ll.load_embedding()
    words = emb.words[1_000 : 1_000 + _WORDS]

    def by_hand(model: PCA | TSNE) -> str:
        x, y = model.fit_transform(emb[words]).T
        return px.scatter(x=x, y=y, text=words).to_json()

    for plot, model in (ll.plots.pca, PCA(2)), (ll.plots.tsne, TSNE()):
        yield Row(
            f"`{plot.__name__}` of {_WORDS} words, with labels that do not overlap",
            seconds(lambda plot=plot: plot(emb, words).to_json(), repeat=2),
            "scikit-learn and Plotly Express",
            seconds(lambda model=model: by_hand(model), repeat=2),
        )
    yield Row("`vocabulary_map`", seconds(lambda: ll.plots.vocabulary_map(emb).to_json(), repeat=2))
