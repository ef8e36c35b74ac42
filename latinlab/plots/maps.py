"""Maps of chosen words: PCA, t-SNE, axes made from opposed pairs, and one word's neighbourhood."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

import numpy as np
import plotly.graph_objects as go

from latinlab.embedding import Embedding, as_words
from latinlab.errors import LatinlabError, require_int
from latinlab.plots.labels import segments
from latinlab.plots.points import draw
from latinlab.plots.projection import neighbour_embedding, principal, usable_perplexity
from latinlab.plots.theme import FAINT, NARROW, WIDE, Page
from latinlab.plots.words import Words, chosen, dot, keys_of, unit_vectors

Poles = str | Sequence[str] | Sequence[Sequence[str]]


def pca(
    emb: Embedding,
    words: Words,
    dims: int = 2,
    title: str = "Principal components",
    size: tuple[int, int] = WIDE,
) -> go.Figure:
    """The flat view that keeps most of the words' variance. A dict of categories colours them."""
    found = chosen(emb, words, least=1)
    points, shares = principal(found.vectors, require_int("dims", dims, 2, 3))
    note = f"This view keeps {shares.sum():.0%} of the variance in {emb.dim} dimensions. {found.note}"
    titles = [f"PC{number} ({share:.0%})" for number, share in enumerate(shares, 1)]
    return draw(Page(title, note, size), points, found.dots, titles)


def tsne(
    emb: Embedding,
    words: Words,
    dims: int = 2,
    perplexity: float | None = None,
    seed: int = 0,
    title: str = "t-SNE",
) -> go.Figure:
    """A map that keeps neighbours together; `perplexity` is about how many neighbours each word heeds."""
    found = chosen(emb, words, least=1)
    used = usable_perplexity(perplexity, len(found.dots))
    dims, seed = require_int("dims", dims, 2, 3), require_int("seed", seed, 0, 2**32 - 1)
    note = f"Perplexity {used:g}, seed {seed}. Gaps between clusters, and their sizes, mean little. "
    return draw(
        Page(title, note + found.note), neighbour_embedding(found.vectors, dims, used, seed), found.dots
    )


def axes(
    emb: Embedding, words: Words, x: Poles, y: Poles, title: str = "Words between opposites"
) -> go.Figure:
    """Words by their cosine with two directions, each given by an opposed pair or a list of such pairs."""
    found = chosen(emb, words, least=1)
    (across, x_title), (up, y_title) = _direction(emb, x), _direction(emb, y)
    note = f"Each axis is the cosine with the step from one pole to the other. {found.note}"
    points = found.vectors @ np.array([across, up]).T
    return draw(Page(title, note), points, found.dots, [x_title, y_title], to_scale=False)


def _direction(emb: Embedding, poles: Poles) -> tuple[np.ndarray, str]:
    words = [word for part in ([poles] if isinstance(poles, str) else poles) for word in as_words(part)]
    if not words or len(words) % 2:
        raise LatinlabError(f"An axis needs pairs of opposed words, like 'vir femina', not {poles!r}.")
    keys = keys_of(emb, words)
    step = (unit_vectors(emb, keys[1::2]) - unit_vectors(emb, keys[::2])).sum(axis=0)
    if np.linalg.norm(step) < 1e-9:
        raise LatinlabError(f"The two ends of the axis {poles!r} are the same. Choose different words.")
    start, end = (", ".join(map(emb.shown, keys[side::2][:3])) for side in (0, 1))
    return step / np.linalg.norm(step), f"← {start}   |   {end} →"


def neighbourhood(
    emb: Embedding,
    word: str,
    neighbours: Iterable[str] | None = None,
    shared: Collection[str] = (),
    title: str = "",
) -> go.Figure:
    """A word among its neighbours, by default the ten nearest. The keys in `shared` are marked."""
    [key] = keys_of(emb, [word])
    others = keys_of(emb, as_words(emb.neighbours(word).word if neighbours is None else neighbours))
    points, shares = principal(unit_vectors(emb, [key, *others]))
    dots = [replace(dot(emb, key, emb.shown(key)), style=2, kind="subject")] + [
        replace(
            dot(emb, other, "in both lists" if other in shared else "neighbours"), style=int(other in shared)
        )
        for other in others
    ]
    spokes = segments(points[[0, row]] for row in range(1, len(points)))
    spokes |= {"mode": "lines", "line": {"color": FAINT}, "hoverinfo": "skip", "showlegend": False}
    note = f"A flat view (PCA) that keeps {shares.sum():.0%} of these words' variance."
    return draw(
        Page(title or f"Around {emb.shown(key)}", note, NARROW),
        points,
        dots,
        under=[spokes],
        legend=bool(shared),
    )
