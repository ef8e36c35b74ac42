"""Charts of tables draw the numbers that they were given, and every figure keeps text as text."""

from collections import Counter

import numpy as np
import pandas as pd
import pytest

import latinlab as ll
from latinlab import plots
from latinlab.embedding import Embedding

RUNS = pd.DataFrame(
    {"dim": [100, 100, 50, 50, 50], "model": ["a", "a", "a", "a", "b"], "value": [0.6, 0.8, 0.2, 0.4, 0.5]}
)


def trace(figure, name):
    return next(each for each in figure.data if each.name == name)


def test_curves_show_the_mean_and_the_spread():
    figure = plots.curves(RUNS, "dim", "value", "model", log_x=True, chance=0.25)
    assert (trace(figure, "a").x, trace(figure, "a").y) == ((50, 100), (0.3, 0.7))
    assert figure.data[0].y == (0.2, 0.6, 0.8, 0.4)
    assert trace(figure, "chance").y == (0.25, 0.25)


def test_bars_line_up_with_their_labels_and_intervals():
    table = RUNS.drop_duplicates(["dim", "model"]).assign(
        low=lambda t: t.value - 0.1, high=lambda t: t.value + 0.2
    )
    figure = plots.bars(table, "dim", "value", "model", chance=0.25)
    bar = trace(figure, "b")
    assert (bar.x, bar.error_x.arrayminus, bar.error_x.array) == ((0.5,), (0.1,), (0.2,))
    assert figure.layout.yaxis.ticktext[bar.y[0]].strip() == "50"
    assert trace(figure, "chance").x == (0.25, 0.25)


def test_scores_show_value_interval_and_chance(best):
    score = ll.odd_one_out_game(best, dict(list(ll.read_categories().items())[:8]))
    chance, point, _ = plots.scores({"best": score}).data
    assert chance.x[:2] == (0.25, 0.25)
    assert [point.x[0], point.x[0] - point.error_x.arrayminus[0]] == pytest.approx(
        [score.value, score.low], abs=2e-3
    )


def test_scatter_gives_the_rank_correlation():
    table = pd.DataFrame({"a": [1, 2, 3, np.nan], "b": [90, 4, 1, 5], "name": list("wxyz")})
    assert "-1.00, over 3 points" in plots.scatter(table, "a", "b", "name").layout.title.text


def test_zipf_takes_a_counter_or_a_table():
    counts = Counter({"rex": 1, "et": 9, "in": 4})
    table = pd.DataFrame(counts.items(), columns=["word", "count"])
    for figure in plots.zipf(counts), plots.zipf(table):
        assert (trace(figure, "words").x, trace(figure, "words").y) == ((1, 2, 3), (9, 4, 1))


def test_similarities_are_cosines(best):
    heat = plots.similarities(best, "rex regina aurum").data[0]
    assert heat.z[0] == pytest.approx(
        [1, best.similarity("rex", "regina"), best.similarity("rex", "aurum")], abs=0.006
    )


def test_a_matrix_keeps_rows_of_the_same_name_apart():
    figure = plots.matrix(pd.DataFrame([[1, 0], [0, -2]], ["et", "et"]))
    assert np.array_equal(figure.data[0].z, [[1, 0], [0, -2]])
    assert figure.layout.yaxis.labelalias == {"0": "et", "1": "et"}
    assert (figure.data[0].zmin, figure.data[0].zmax) == (-2, 2)


ODD = "<i>$x$"
TABLE = pd.DataFrame({"name": [ODD, "b"], ODD: [1.0, 2.0]})
EMB = Embedding(["rex", "dux", ODD], np.eye(3))


@pytest.mark.parametrize(
    "draw",
    [
        lambda: plots.pca(EMB, {ODD: ["rex", "dux", ODD]}, title=ODD),
        lambda: plots.tsne(EMB, {ODD: ["rex", "dux", ODD]}, dims=3),
        lambda: plots.similarities(EMB, ["rex", ODD]),
        lambda: plots.arrows({ODD: (1, 1), "b": (1, 0)}, x=ODD),
        lambda: plots.matrix(TABLE.set_index("name"), ODD, ODD),
        lambda: plots.bars(TABLE, "name", ODD, "name"),
        lambda: plots.curves(TABLE, "name", ODD, "name"),
        lambda: plots.scatter(TABLE, ODD, ODD, "name", "name"),
        lambda: plots.zipf({ODD: 3}),
    ],
)
def test_text_is_never_markup_and_nothing_offers_to_upload(draw):
    figure = draw()
    spec = str(figure.update_traces(customdata=None).to_dict())  # keys for clicks, which are never shown
    assert "&lt;i&gt;&#36;x&#36;" in spec and "<i>" not in spec and "$" not in spec
    assert "sendChartToCloud" in figure.layout.modebar.remove


@pytest.mark.parametrize(
    "draw, message",
    [
        (lambda: plots.curves(RUNS, "size", "value"), "no column 'size'. Choose dim, model or value"),
        (lambda: plots.curves(RUNS, "dim", "model"), "must hold numbers"),
        (lambda: plots.curves(RUNS[:0], "dim", "value"), "nothing to draw"),
        (lambda: plots.bars(RUNS, "dim", "value"), "Several rows share"),
        (lambda: plots.matrix(RUNS), "table of numbers"),
        (lambda: plots.scores([]), "nothing to draw"),
        (lambda: plots.zipf({}), "no words"),
    ],
)
def test_mistakes_are_named(draw, message):
    with pytest.raises(ll.LatinlabError, match=message):
        draw()
