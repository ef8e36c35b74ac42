"""Where each word of a vocabulary lies on a flat map: computed by t-SNE once, then shipped or cached."""

from pathlib import Path

import numpy as np

from latinlab._support.progress import progress
from latinlab._support.storage import DATA, cached, fingerprint, replacing
from latinlab.embedding import Embedding, largest

SHIPPED_LAYOUT = DATA / "layouts" / "best.npz"
_GRID = 10_000  # coordinates are kept as whole ten-thousandths
_SHIPPED_ANCHORS, _CACHED_ANCHORS = 7_000, 1_500  # t-SNE takes about a minute, and a few seconds
_PERPLEXITY = 30  # scikit-learn's default
_CLUSTER_WIDTH = 0.08  # on a map that runs from -1 to 1
_JITTER = 0.008  # keeps rare words with the same anchors from lying on one spot


def tsne(vectors: np.ndarray, dims: int, perplexity: float, seed: int) -> np.ndarray:
    """t-SNE of two or more vectors, scaled to lie between -1 and 1."""
    from sklearn.manifold import TSNE
    from threadpoolctl import threadpool_limits

    # The automatic rate is never below 50, which flings some of a few points far from the rest.
    how = {"method": "exact", "learning_rate": 10} if len(vectors) < 150 else {"method": "barnes_hut"}
    model = TSNE(dims, perplexity=perplexity, init="random", random_state=seed, max_iter=750, **how)
    with threadpool_limits(1):  # threads would add up in an order that varies
        points = model.fit_transform(vectors).astype(float)
    points -= points.mean(axis=0)
    return points / (np.abs(points).max() or 1.0)


def compute_layout(emb: Embedding, anchors: int) -> np.ndarray:
    """t-SNE of the `anchors` commonest words; each rarer word is then placed beside the nearest of those."""
    vectors = emb.unit_vectors
    common = vectors[:anchors]
    perplexity = np.clip((len(common) - 1) // 3, 1, _PERPLEXITY)
    places = [tsne(common, 2, perplexity, seed=0) if len(common) > 1 else np.zeros((1, 2))]
    for start in progress(range(anchors, len(vectors), 1_000), desc="Placing rarer words"):
        near = places[0][largest(vectors[start : start + 1_000] @ common.T, 5)]
        # A mean of anchors in different clusters would land in the gap between them: the nearest one
        # decides the cluster, and the others count only if they are in it too.
        weights = np.exp(-np.linalg.norm(near - near[:, :1], axis=2, keepdims=True) / _CLUSTER_WIDTH)
        jitter = np.random.default_rng(start).normal(0, _JITTER, (len(near), 2))
        places.append((near * weights).sum(axis=1) / weights.sum(axis=1) + jitter)
    return np.round(np.vstack(places) * _GRID).astype(np.int16)


def rebuild_layout(emb: Embedding, path: Path = SHIPPED_LAYOUT) -> None:
    """Write the layout that ships with the best vectors."""
    places = compute_layout(emb, _SHIPPED_ANCHORS)
    with replacing(path) as scratch, scratch.open("wb") as file:
        np.savez_compressed(file, identity=_identity(emb), places=places)


def layout(emb: Embedding) -> np.ndarray:
    """Where each word lies on the map. Any vectors but the best are laid out on first use, and cached."""
    identity = _identity(emb)
    with np.load(SHIPPED_LAYOUT) as shipped:
        if shipped["identity"] == identity:
            return shipped["places"] / _GRID
    return cached(
        f"layout-{identity}",
        "1",
        build=lambda folder: np.save(folder / "places.npy", compute_layout(emb, _CACHED_ANCHORS)),
        load=lambda folder: np.load(folder / "places.npy") / _GRID,
    )


def _identity(emb: Embedding) -> str:
    return fingerprint(list(emb.words), (emb.vectors[:200] > 0).tobytes())
