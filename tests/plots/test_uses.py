"""The map of a word's uses, and its history."""

import numpy as np
import pytest

import latinlab as ll


@pytest.fixture(scope="module")
def acies():
    return ll.uses("acies", ll.load_corpus())


@pytest.mark.parametrize("colour", ["sense", "author", "work", "century", "period"])
def test_each_use_is_one_point_that_shows_its_sentence(acies, colour):
    figure = ll.plots.use_map(acies, colour, n=2)
    rows = [row for trace in figure.data for row in trace.customdata]
    assert sorted(rows) == list(range(len(acies))) and 2 <= len(figure.data) <= 7
    for trace in figure.data:
        assert f"<b>{acies.table.form[trace.customdata[0]]}</b>" in trace.hovertext[0]
        if colour == "author" and trace.name != "others":
            assert set(acies.table.author[list(trace.customdata)]) == {trace.name}
    assert "Corpus: quotations" in figure.layout.title.text.replace("<br>", " ")


def test_a_history_draws_the_table_by_century(acies):
    *senses, rates, neighbours = ll.plots.history(acies, n=3).data
    table = acies.by("century", 4)
    assert len(senses) == 3 and np.allclose(np.sum([trace.x for trace in senses], axis=0), 1, atol=0.01)
    assert (
        np.allclose(rates.x, table.rate, atol=1e-3)
        and list(neighbours.text) == table.neighbours.replace("", "(too few uses)").tolist()
    )


def test_one_use_can_be_drawn_and_its_text_stays_text():
    found = ll.uses("rex", ll.Corpus.from_text("Rex $x$ laudat &amp; <a href='x'>amat", "<b>"))
    for figure in ll.plots.use_map(found, "work"), ll.plots.history(found, by="work"):
        drawn = str([figure.data, figure.layout.title.text, figure.layout.yaxis.ticktext])
        assert "&lt;b&gt;" in drawn and "$" not in drawn and "<a " not in drawn


def test_any_figure_can_name_its_sources(acies):
    plain = ll.plots.pca(acies.emb, "rex dux aqua")
    figure = ll.plots.credited(plain, ll.credit(acies.corpus, acies.emb))
    assert (
        figure.layout.annotations[-1].text == f"Corpus: quotations. Vectors: best. latinlab {ll.__version__}."
    )
    assert len(plain.layout.annotations) == len(figure.layout.annotations) - 1


def test_a_word_is_not_its_uses():
    with pytest.raises(ll.LatinlabError, match="result of uses"):
        ll.plots.history("acies")
