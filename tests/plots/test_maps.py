"""Maps and diagrams put words where the mathematics says, and tell the truth about what they lose."""

import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import cdist, pdist
from sklearn.decomposition import PCA

import latinlab as ll
from latinlab import plots
from latinlab.embedding import Embedding, unit_rows
from latinlab.plots.fitting import fitted
from latinlab.study import layout as layouts
from latinlab.study.regions import find_regions

WORDS = {"people": ["rex", "regina", "consul", "miles"], "metals": ["aurum", "argentum", "ferrum"]}
FLAT = [*WORDS["people"], *WORDS["metals"]]


def places(figure):
    """Each word's coordinates, by key."""
    return {
        key: np.array([trace[name][i] for name in "xyz" if name in trace])
        for trace in figure.data
        for i, key in enumerate(trace.customdata or ())
    }


def labels(figure):
    return next(trace.text for trace in figure.data if trace.name == "labels")


def note(figure):
    return figure.layout.title.text.replace("<br>", " ")


def cosine(a, b):
    return unit_rows(a) @ unit_rows(b)


@pytest.mark.parametrize("dims", [2, 3])
def test_pca_agrees_with_scikit_learn(best, dims):
    figure = plots.pca(best, WORDS, dims)
    reference = PCA(dims)
    expected = reference.fit_transform(unit_rows(best[FLAT]))
    assert np.allclose([places(figure)[word] for word in FLAT], expected, atol=1e-3)
    assert f"{reference.explained_variance_ratio_.sum():.0%} of the variance" in note(figure)
    assert [trace.name for trace in figure.data if trace.showlegend] == list(WORDS)


def test_words_are_shown_in_textbook_spelling_with_glosses(best):
    figure = plots.pca(best, "uir, MĪLITIBUS Romam miles xyzzyq")
    assert set(labels(figure)) == {"vir", "miles", "Roma"}
    assert any("soldier" in hover for trace in figure.data for hover in trace.hovertext or ())
    assert "Not in this vocabulary: xyzzyq" in note(figure) and "Romam as Roma" in note(figure)


@pytest.mark.parametrize("count, dims", [(1, 2), (2, 3), (3, 2), (4, 2), (10, 2), (10, 3)])
def test_tsne_takes_any_number_of_words(best, count, dims):
    found = places(plots.tsne(best, best.words[100 : 100 + count], dims, perplexity=30))
    assert np.isfinite(list(found.values())).all() and np.shape(list(found.values())) == (count, dims)


def test_tsne_repeats_for_a_seed_and_heeds_its_settings(best):
    first = plots.tsne(best, WORDS, seed=1)
    assert first.to_json() == plots.tsne(best, WORDS, seed=1).to_json()
    for other in plots.tsne(best, WORDS, seed=2), plots.tsne(best, WORDS, seed=1, perplexity=5):
        assert not np.allclose(list(places(first).values()), list(places(other).values()))


def test_axes_are_cosines_with_the_step_between_poles(best):
    poles = ["vir", "femina", "pater", "mater", "bellum", "pax"]
    figure = plots.axes(best, FLAT, x=[("vir", "femina"), ("pater", "mater")], y="bellum pax")
    vir, femina, pater, mater, bellum, pax = unit_rows(best[poles])
    expected = [cosine(best["regina"], step) for step in (femina - vir + mater - pater, pax - bellum)]
    assert places(figure)["regina"] == pytest.approx(expected, abs=1e-3)
    assert re.fullmatch(r"← bellum.*pax →", figure.layout.yaxis.title.text)


@pytest.mark.parametrize(
    "draw", [lambda e, w: plots.parallelogram(e, *w), lambda e, w: plots.pairs(e, [w[:2], w[2:]])]
)
def test_a_diagram_says_how_much_it_flatters(best, draw):
    words = ["pater", "mater", "rex", "regina"]
    figure = draw(best, words)
    spaces = [places(figure)[word] for word in words], unit_rows(best[words])
    said = re.search(r"(\S+) on this page and (\S+) in all", note(figure)).groups()
    assert list(map(float, said)) == pytest.approx([cosine(b - a, d - c) for a, b, c, d in spaces], abs=0.011)


def test_an_aligned_view_flatters_even_unrelated_pairs(best):
    figure = plots.pairs(best, ["rosa consul", "aurum pater", "navis amor", "equus lex"], aligned=True)
    flat, full = map(float, re.search(r"(\S+) on this page and (\S+) in all", note(figure)).groups())
    assert flat > 0.3 and abs(full) < 0.15
    assert places(figure)["consul"][0] > places(figure)["rosa"][0]


def test_chains_compare_like_steps_only():
    corners = [[i, j, 9] for i in (-1, 1) for j in (-1, 0, 1)]
    emb = Embedding(["rex", "dux", "lux", "pax", "nox", "uox"], np.array(corners))
    assert "1.00 on this page and 1.00 in all" in note(plots.pairs(emb, ["rex dux lux", "pax nox vox"]))


def test_the_diagram_of_a_sum_holds_its_answers(best):
    figure = plots.arithmetic(best, "rex - vir + femina", k=3)
    assert {*best.arithmetic("rex - vir + femina", 3).word, "rex − vir + femina"} <= set(labels(figure))


def test_arrows_give_angles_and_are_drawn_to_scale():
    figure = plots.arrows({"rex": (2, 0), "dux": (1, 1), "rosa": (0, 30)})
    assert "dux 45° (cosine 0.71)" in note(figure) and "rosa 90° (cosine 0.00)" in note(figure)
    page, margin = figure.layout, figure.layout.margin
    across = np.ptp(page.xaxis.range) / (page.width - margin.l - margin.r)
    assert across == pytest.approx(np.ptp(page.yaxis.range) / (page.height - margin.t - margin.b), rel=1e-3)


@settings(max_examples=25)
@given(st.lists(st.tuples(st.integers(1, 3), st.integers(-2, 2)), min_size=1, max_size=12))
def test_crowded_and_coinciding_points_all_get_labels(points):
    named = {f"v{number}": point for number, point in enumerate(points)}
    assert set(labels(plots.arrows(named))) == set(named)


def test_the_shipped_layout_belongs_to_the_shipped_vectors(best, monkeypatch):
    monkeypatch.delattr(layouts, "compute_layout")
    layout = layouts.layout(best)
    assert layout.shape == (len(best), 2) and layouts.SHIPPED_LAYOUT.stat().st_size < 400_000
    rows = np.arange(0, len(best), len(best) // 100)
    nearest = [best.nearest(best.vectors[row], 1, [best.words[row]])[0][0] for row in rows]
    assert (
        np.median(np.linalg.norm(layout[rows] - layout[nearest], axis=1)) < np.median(pdist(layout[rows])) / 4
    )
    assert places(plots.vocabulary_map(best, "rex", most=50))["rex"] == pytest.approx(
        layout[best.index["rex"]], abs=1e-3
    )


def test_regions_hold_related_words_and_are_named_on_the_map(best):
    regions = find_regions(best, layouts.layout(best))
    rows = np.arange(0, 6_000, 20)
    nearest = [best.nearest(best.vectors[row], 1, [best.words[row]])[0][0] for row in rows]
    assert np.mean(regions.of_word[rows] == regions.of_word[nearest]) > 0.6  # chance is about 0.03
    names = [typical[0] for typical in regions.typical]
    assert [regions.of_word[best.index[name]] for name in names] == list(range(len(names)))
    assert len(labels(plots.vocabulary_map(best, most=10))) > 0.85 * len(names) > 30


@pytest.mark.parametrize("keep_inputs", [False, True])
@pytest.mark.parametrize("expression", ["rex - vir + femina", "miles", "navis + bellum - mare + terra"])
def test_the_picture_of_a_sum_agrees_with_its_table(best, expression, keep_inputs):
    figure = plots.arithmetic(best, expression, 6, keep_inputs)
    names = labels(figure)
    assert len(names) == len(set(names))
    walk = next(figure.select_traces({"name": "the sum"}))
    at = places(figure) | {best.key(expression.split()[0]): np.array([walk.x[0], walk.y[0]])}
    answers = best.arithmetic(expression, 6, keep_inputs).word
    distances = [np.linalg.norm(at[best.key(word)] - [walk.x[-1], walk.y[-1]]) for word in answers]
    assert (np.diff(distances) > -2e-3).all()


@pytest.mark.parametrize("size", [(340, 380), (1100, 600)])
def test_a_fitted_map_stays_to_scale_and_its_labels_stay_by_their_points_when_zoomed(best, size):
    figure = plots.pca(best, dict(list(ll.read_categories().items())[:5]))
    points = np.array(list(places(figure).values()))
    for zoom in None, [(points[0] - 0.05).tolist(), (points[0] + 0.05).tolist()]:
        spec = fitted(figure, size, zoom)
        layout, margin, text = spec["layout"], spec["layout"]["margin"], spec["data"][-1]
        across = (size[0] - margin["l"] - margin["r"]) / np.ptp(layout["xaxis"]["range"])
        up = (size[1] - margin["t"] - margin["b"]) / np.ptp(layout["yaxis"]["range"])
        assert (layout["width"], layout["height"]) == size and across == pytest.approx(up, rel=0.01)
        assert 0 <= cdist(np.transpose([text["x"], text["y"]]), points).min(axis=1).max() * across < 72


def test_other_vectors_get_a_layout_of_their_own(best, empty_cache):
    small = best.restrict(best.words[200:240])
    assert layouts.layout(small).shape == (40, 2)
    assert "40 commonest of 40" in note(plots.vocabulary_map(small))


def test_rare_words_settle_in_their_own_cluster():
    random, cluster = np.random.default_rng(0), np.arange(200) % 2
    emb = Embedding([f"w{i}" for i in range(200)], np.eye(8)[cluster] + random.normal(0, 0.05, (200, 8)))
    layout = layouts.compute_layout(emb, anchors=60).astype(float)
    centres = np.array([layout[side:60:2].mean(axis=0) for side in (0, 1)])
    assert (np.linalg.norm(layout[:, None] - centres, axis=2).argmin(axis=1) == cluster).all()


@pytest.mark.parametrize(
    "draw, message",
    [
        (lambda e: plots.pca(e, []), "needs 1 or more"),
        (lambda e: plots.pca(e, None), "list of words"),
        (lambda e: plots.pca(e, "xyzzyq"), "Not in this vocabulary: xyzzyq"),
        (lambda e: plots.pca(e, FLAT, dims=4), "dims must be"),
        (lambda e: plots.tsne(e, FLAT, perplexity=0), "perplexity must be"),
        (lambda e: plots.tsne(e, ["rex"] * 5_001), "up to 5,000"),
        (lambda e: plots.axes(e, FLAT, "vir", "bellum pax"), "pairs of opposed words"),
        (lambda e: plots.axes(e, FLAT, "rex regem", "bellum pax"), "are the same"),
        (lambda e: plots.pairs(e, ["rex regina"]), "two or more pairs"),
        (lambda e: plots.pairs(e, ["rex regem", "vir femina"]), "vectors of forms"),
        (lambda e: plots.parallelogram(e, "legoi", "rex", "dux"), "Did you mean"),
        (lambda e: plots.arrows({"rex": (1, 2, 3)}), "two numbers"),
    ],
)
def test_mistakes_are_named(best, draw, message):
    with pytest.raises(ll.LatinlabError, match=message):
        draw(best)
