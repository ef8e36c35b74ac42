"""Diagrams with arrows: vectors in a plane, pairs of words, analogies and word arithmetic."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np
import plotly.graph_objects as go

from latinlab.embedding import Embedding, as_words, expressions, require_embedding, unit_rows
from latinlab.errors import LatinlabError
from latinlab.plots.labels import columns
from latinlab.plots.points import Dot, arrow_trace, draw
from latinlab.plots.projection import principal
from latinlab.plots.theme import GREY, NARROW, Page, colour, plain, rounded
from latinlab.plots.words import dot, keys_of, readings, unit_vectors


def arrows(
    vectors: Mapping[str, Sequence[float]],
    x: str = "first number",
    y: str = "second number",
    title: str = "Vectors as arrows",
) -> go.Figure:
    """Named vectors of two numbers as arrows from the origin, with the angles to the first."""
    named = dict(vectors)
    if not named or any(np.shape(vector) != (2,) or not np.any(vector) for vector in named.values()):
        raise LatinlabError("Give each arrow a name and two numbers, not both 0, as in {'rex': (3, 1)}.")
    names, tips = list(map(str, named)), np.array(list(named.values()), dtype=float)
    units = unit_rows(tips)
    angles = [
        f"to {name} {np.degrees(np.arccos(cosine)):.0f}° (cosine {cosine:z.2f})"
        for name, cosine in zip(names[1:], np.clip(units[1:] @ units[0], -1, 1), strict=True)
    ]
    dots = [Dot(name, f"{plain(name)}: ({a:g}, {b:g})") for name, (a, b) in zip(names, tips, strict=True)]
    shafts = [arrow_trace(np.zeros((1, 2)), tip[None], colour(i), gap=0) for i, tip in enumerate(tips)]
    page = Page(title, f"Angle from {names[0]}: {'; '.join(angles)}." if angles else "")
    figure = draw(page, np.vstack([tips, [0, 0]]), [*dots, Dot("", "the origin")], [x, y], shafts)
    return figure.update_traces(marker_opacity=0, selector={"mode": "markers"})


def pairs(
    emb: Embedding,
    pairs: Iterable[str | Sequence[str]],
    title: str = "One relation, many pairs",
    aligned: bool = False,
) -> go.Figure:
    """Pairs of words (or longer chains, such as good, better, best) joined by arrows.

    The view is PCA's. `aligned` turns it to look along the mean arrow, which flatters any pairs at all.
    """
    typed = [as_words(chain) for chain in pairs]
    if len(typed) < 2 or min(map(len, typed)) < 2:
        raise LatinlabError("Give two or more pairs of words, as in [('rex', 'regina'), ('vir', 'femina')].")
    chains = [keys_of(emb, chain) for chain in typed]
    links = [
        (step, a, b) for chain in chains for step, (a, b) in enumerate(zip(chain, chain[1:], strict=False))
    ]
    for _, a, b in links:
        if a == b:
            raise LatinlabError(f"Both words of a pair are read as {emb.shown(a)}. Use vectors of forms.")
    keys = list(dict.fromkeys(key for chain in chains for key in chain))
    steps, starts, ends = np.array([(step, keys.index(a), keys.index(b)) for step, a, b in links]).T
    vectors = unit_vectors(emb, keys)
    points = (
        _along(vectors, (vectors[ends] - vectors[starts]).sum(axis=0)) if aligned else principal(vectors)[0]
    )
    kept = points.var(axis=0).sum() / vectors.var(axis=0).sum()
    flat, full = (_agreement(space[ends] - space[starts], steps) for space in (points, vectors))
    note = (
        f"How parallel are the arrows? Mean cosine {flat:z.2f} on this page and {full:z.2f} "
        f"in all {emb.dim} dimensions (1 is parallel). The page keeps {kept:.0%} of the variance. "
    ) + readings(emb, sum(typed, []), sum(chains, []))
    shafts = [
        arrow_trace(points[starts[steps == step]], points[ends[steps == step]], colour(step + 1))
        for step in np.unique(steps)
    ]
    return draw(Page(title, note), points, [dot(emb, key) for key in keys], under=shafts)


def _along(vectors: np.ndarray, step: np.ndarray) -> np.ndarray:
    """Across, the distance along `step`; up, the first principal component of what is left."""
    across = vectors @ unit_rows(step)
    return np.column_stack([across, principal(vectors - np.outer(across, unit_rows(step)), 1)[0]])


def _agreement(offsets: np.ndarray, steps: np.ndarray) -> float:
    """The mean cosine between offsets that stand at the same step of their chains."""
    units = unit_rows(offsets)
    return float((units @ units.T)[np.triu(steps[:, None] == steps, 1)].mean())


def parallelogram(emb: Embedding, a: str, b: str, c: str, d: str | None = None) -> go.Figure:
    """a is to b as c is to d (by default the model's answer), and the point where b - a + c really lands."""
    typed = [a, b, c, require_embedding(emb).analogy(a, b, c, k=1)["word"].iloc[0] if d is None else d]
    keys = keys_of(emb, typed)
    words, vectors = [emb.shown(key) for key in keys], unit_vectors(emb, keys)
    vectors = np.vstack([vectors, vectors[1] - vectors[0] + vectors[2]])
    points, _ = principal(vectors, fit=4)
    flat, full = (_agreement(space[[1, 3]] - space[[0, 2]], np.zeros(2)) for space in (points, vectors))
    note = (
        f"The cosine between the two solid arrows is {flat:z.2f} on this page and {full:z.2f} in all "
        f"{emb.dim} dimensions (1 is parallel). The dotted arrow copies the first. "
    ) + readings(emb, typed, keys)
    target = f"{words[1]} − {words[0]} + {words[2]}"
    dots = [*(dot(emb, key, "words") for key in keys), Dot(target, plain(target), "where the sum lands")]
    shafts = [
        arrow_trace(points[[0, 2]], points[[1, 3]], colour(0)),
        arrow_trace(points[[2]], points[[4]], colour(1), "dot"),
    ]
    return draw(Page("{} is to {} as {} is to {}".format(*words), note), points, dots, under=shafts)


def arithmetic(emb: Embedding, expression: str, k: int = 5, keep_inputs: bool = False) -> go.Figure:
    """The walk from the first word of a sum, a step for each further word, and the words nearest its end.

    A flat view could show the nearest word as the furthest, so each is at its true distance from the end.
    """
    answers = keys_of(emb, require_embedding(emb).arithmetic(expression, k, keep_inputs).word)
    if not answers:
        raise LatinlabError("This vocabulary has no other word to answer with.")
    signs, typed = zip(*expressions.parse(expression), strict=True)
    keys = keys_of(emb, typed)
    walk = np.cumsum(np.array(signs)[:, None] * unit_vectors(emb, keys), axis=0)
    terms = [f"{'+' if sign > 0 else '−'} {emb.shown(key)}" for sign, key in zip(signs, keys, strict=True)]
    terms[0] = terms[0].removeprefix("+ ")
    stops = [" ".join(terms[: end + 1]) for end in range(len(terms))]
    labels = [stop if len(stop) <= 28 else f"… {term}" for stop, term in zip(stops, terms, strict=True)]
    dots = [Dot(label, plain(stop), "the sum") for label, stop in zip(labels, stops, strict=True)]
    # A first word that is also an answer is drawn once, where the walk begins.
    others = [key for key in answers if (1, key) != (signs[0], keys[0])]
    dots += [dot(emb, key, "nearest words") for key in others]
    winner = len(walk) if answers[0] in others else 0
    dots[winner] = replace(dots[winner], kind="subject")

    flat = principal(walk)[0]
    angles = np.arctan2(*(flat - flat[-1]).T[::-1])
    # The answers fan out clockwise, nearest first, on the side away from the walk.
    angles = np.append(angles, angles[0] - np.linspace(0.35, 1.65, len(others)) * np.pi)
    distances = np.linalg.norm(np.vstack([walk, unit_vectors(emb, others)]) - walk[-1], axis=1)
    points = _polar(distances, angles)
    ring = columns(rounded(_polar(distances[winner], np.linspace(0, 2 * np.pi, 61))))
    ring |= {"mode": "lines", "line": {"color": "#BBBBBB", "dash": "dot"}, "hoverinfo": "skip"}
    last = len(walk) - 1
    under = [
        ring | {"showlegend": False},
        arrow_trace(points[:last], points[1 : last + 1], colour(0)),
        arrow_trace(points[[last]], points[[winner]], GREY, "dot"),
    ]
    note = (
        f"The sum misses {dots[winner].label} by {distances[winner]:.2f}, the radius of the ring. "
        "Distances from the centre are true; directions mean nothing."
    )
    view = np.vstack([points, np.outer([-1, 1], [distances[winner]] * 2)])
    return draw(Page(stops[-1], note, NARROW), points, dots, under=under, view=view)


def _polar(distances: np.ndarray, angles: np.ndarray) -> np.ndarray:
    return np.column_stack([distances * np.cos(angles), distances * np.sin(angles)])
