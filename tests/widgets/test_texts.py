"""The widgets that lead to passages: a word's senses, its history, and search."""

import re

import pytest
from markupsafe import Markup

import latinlab as ll
from latinlab import widgets


def click(part, action, value=""):
    part._handle_custom_msg({"action": action, "value": value}, [])


def quoted(widget):
    return re.findall("<blockquote>.*?</blockquote>", widget.panel.html)


@pytest.fixture(scope="module")
def quotations():
    return ll.load_corpus("quotations")


def test_each_sense_and_each_point_leads_to_passages(quotations):
    senses = widgets.senses("manus", quotations)
    senses.n.value = 3
    assert senses.table.equals(ll.uses("manus", quotations).senses(3)) and len(quoted(senses)) == 3
    click(senses.panel, "group", "2")
    assert len(set(quoted(senses))) == 6 and all(
        "<mark>" in each and "<cite>" in each for each in quoted(senses)
    )
    click(senses.chart, "point", "17")
    [passage], source = quoted(senses), senses.found.table.iloc[17]
    assert source.form in passage and source.reference in Markup(passage).striptags()
    click(senses.panel, "overview")
    assert len(quoted(senses)) == 3


def test_a_row_of_a_history_leads_to_that_groups_passages(quotations):
    history = widgets.history("gratia", quotations)
    assert history.table.equals(history.found.by("century", 4))
    history.by.value = "author"
    click(history.panel, "group", "1")
    assert quoted(history) and all(f"<cite>{history.table.author[1]}" in each for each in quoted(history))
    click(history.chart, "point", history.chart.figure.data[0].customdata[2])
    assert f"<h5>{history.table.author[2]}</h5>" in history.panel.html


@pytest.mark.parametrize("make", [widgets.senses, widgets.history])
def test_a_few_uses_english_a_phrase_and_a_mistake(make, corpus):
    widget = make("soldier", corpus)
    assert len(widget.found) == 20 and "&lt;b&gt;Bellum" in widget.message.html
    for typed, count in ("hostem superat", 20), ("aurum — gold", 10):
        widget.word.value = typed
        assert len(widget.found) == count
    widget.word.value = "<i>xyzzy"
    assert "problem" in widget.message.html and "<i>" not in widget.static()
    assert widget.found is None and widget.chart.figure is None and widget.panel.html == ""
    assert len(make("rex", ll.Corpus.from_text("Rex venit.")).found) == 1


def test_search_marks_the_words_that_answer(corpus):
    search = widgets.search("soldier enemy", corpus, k=3)
    assert search.table.equals(ll.search("soldier enemy", corpus, 3))
    assert all(each.count("<mark>") == 2 for each in quoted(search)) and len(quoted(search)) == 3
    search.query.value = ""
    assert "problem" in search.message.html and search.table.empty and search.panel.html == ""


@pytest.mark.parametrize("make", [widgets.senses, widgets.history, widgets.search])
def test_a_fetch_that_fails_says_why_and_can_be_tried_again(make, empty_cache, tmp_path, monkeypatch):
    monkeypatch.setenv("LATINLAB_MIRROR", str(tmp_path))
    monkeypatch.setattr("latinlab.widgets.texts._load", ll.load_corpus)
    widget = make(corpus="full")
    assert "not on this machine" in widget.message.html and not empty_cache.exists()
    click(widget.message, "fetch")
    assert "There is no" in widget.message.html and "Fetch the Latin Library" in widget.message.html
