"""The explorer, steered from Python as a notebook cell would."""

import json
import re

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from markupsafe import Markup

import latinlab as ll
from latinlab.evaluation.explain import shared_contexts


def drawn(explorer):
    """The keys in the figure that the browser is sent."""
    return {key for trace in json.loads(explorer.chart.spec)["data"] for key in trace.get("customdata", ())}


def test_running_a_cell_again_loads_no_second_copy():
    assert ll.explore("medieval-cbow").emb is ll.explore("medieval-cbow").emb


@pytest.mark.parametrize("typed", ["miles", "MĪLITIBUS", " militem, ", "soldier", "miles — soldier"])
def test_any_form_or_english_finds_the_word(emb, typed):
    explorer = ll.explore(emb, "aurum", k=4)
    explorer.word.value = typed
    assert list(explorer.table.word) == list(emb.neighbours("miles", 4).word)
    assert drawn(explorer) == {"miles", "legio", "centurio", "cohors", "pugno"}


def test_controls_narrow_the_list(emb):
    explorer = ll.explore(emb, "miles")
    explorer.k.value = 2
    assert len(explorer.table) == 2
    explorer.part_of_speech.value = "verb"
    assert list(explorer.table.word) == ["pugno"]
    explorer.part_of_speech.value = "numeral"
    assert "no other numeral" in explorer.message.html and explorer.chart.figure is None


def test_back_retraces_the_steps_and_skips_mistakes(emb):
    explorer = ll.explore(emb, "miles")
    assert explorer.back.disabled
    for word in "aurum", "uir", "legoi":
        explorer.go(word)
    seen = []
    while not explorer.back.disabled:
        explorer.go_back()
        seen.append(explorer.word.value)
    assert seen == ["vir", "aurum", "miles"]


def test_back_passes_words_that_the_new_model_lacks(emb):
    explorer = ll.explore(emb, "miles", models={"few": emb.restrict(["miles", "legio", "pater"])})
    explorer.go("aurum")
    explorer.go("pater")
    explorer.model.value = "few"
    explorer.go_back()
    assert explorer.table.empty
    explorer.go_back()
    assert list(explorer.table.word) == ["legio", "pater"]


def test_an_unknown_word_clears_the_picture_and_suggests(emb, corpus):
    explorer = ll.explore(emb, "miles", corpus=corpus)
    explorer.why.value = "legio"
    explorer.word.value = "legoi"
    assert 'data-value="legio"' in explorer.message.html
    assert explorer.table.empty and explorer.chart.spec == ""
    assert explorer.panel.html == explorer.reasons.html == ""


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=25)
@given(
    typed=st.text(max_size=20)
    | st.sampled_from(["<img src=x>", "a" * 5_000, "λόγος", "12", "miles legio", "-"])
)
def test_odd_input_gets_an_answer_or_a_friendly_line(emb, typed):
    for widget, box in (
        (explorer := ll.explore(emb), explorer.word),
        (sums := ll.widgets.arithmetic(emb, "miles"), sums.expression),
    ):
        box.value = typed
        assert (
            ('class="problem"' in widget.message.html) == (widget.chart.figure is None) == widget.table.empty
        )
        assert "<img" not in widget.static()


def test_a_bug_is_raised_not_hidden(emb, monkeypatch):
    explorer = ll.explore(emb)
    monkeypatch.setattr(ll.plots, "neighbourhood", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        explorer.word.value = "aurum"


def test_two_models_mark_their_shared_neighbours(emb):
    other = emb.restrict(["miles", "legio", "aurum", "ferrum", "plumbum", "argentum"])
    explorer = ll.explore(emb, "miles", k=4, compare=other)
    assert list(explorer.table.model.unique()) == ["planted", "planted (2)"]
    assert "in both lists: 1" in explorer.message.html
    assert next(explorer.chart.figure.select_traces({"name": "in both lists"})).customdata == ("legio",)
    explorer.go("pater")
    assert '<h5>planted (2)</h5><p class="problem">' in explorer.panel.html and len(explorer.table) == 4
    assert drawn(explorer) == {"pater", "mater", "frater", "soror", "uir"}
    explorer.model.value = "planted (2)"
    assert explorer.table.empty


def test_both_sides_of_a_comparison_are_equals(emb, corpus):
    few = emb.restrict(["aurum", "ferrum", "plumbum"])
    explorer = ll.explore(few, "aurum", k=2, models={"All": emb, "Few": few}, compare=emb, corpus=corpus)
    assert explorer.panel.html.count("seen 900 times") == 2 and explorer.panel.html.count("why?") == 4
    assert "Around aurum: Few" in explorer.chart.figure.layout.title.text
    explorer.ask_why("argentum", second=True)
    assert "(All)" in explorer.reasons.html and "Around aurum: All" in explorer.chart.figure.layout.title.text
    explorer.go("miles")  # which only the second has
    assert set(explorer.table.model) == {"All"} and "miles" in drawn(explorer)


def test_models_are_offered_in_words_with_a_ready_comparison():
    explorer = ll.explore(word="sacramentum")
    labels = [label for label, _ in explorer.model.options]
    assert len(set(labels)) == len(ll.shipped()) and not any("-" in label for label in labels)
    explorer.compare_periods()
    assert (explorer.model.label, explorer.compare.label) == ("Classical authors", "Christian authors")
    assert "Like for like" in explorer.message.html and len(explorer.table) == 20
    explorer.compare.value = "full-cbow"
    assert "Not like for like" in explorer.message.html
    explorer.compare.value = "medieval-fasttext"
    explorer.go("sacramentulositas")
    assert "built its vector from its letters" in explorer.static()


def test_noise_is_not_shown_as_a_result(emb):
    noise = ll.Embedding(emb.words, emb.vectors, emb.counts // 100, info={"name": "mine", "tokens": 1_500})
    for widget in ll.explore(noise, "miles"), ll.widgets.arithmetic(noise, "miles + pater"):
        assert widget.table.empty and widget.chart.figure is None and "1,500 words" in widget.message.html
    beside = ll.explore(noise, "miles", compare=emb)
    assert set(beside.table.model) == {"planted"} and "1,500 words" in beside.panel.html
    with pytest.raises(ll.LatinlabError, match="1,500 words"):
        ll.widgets.atlas(noise)


def test_shared_contexts_are_counted_within_sentences(corpus):
    table = shared_contexts(corpus, "mīles", "legionibus")
    assert set(table.word[:2]) == {"hostis", "supero"} and "pater" not in set(table.word)
    assert table.loc[0, ["near miles", "near legio"]].tolist() == [10, 10]
    expected = 40 * 20 / len(corpus)  # 40 words stand near miles, and hostis occurs 20 times
    assert table.strength[0] == pytest.approx(np.log2(12 / (expected + 2)), abs=0.01)
    assert "supero" not in set(shared_contexts(corpus, "miles", "legio", window=1).word)


def test_why_quotes_passages_with_their_source(emb, corpus):
    explorer = ll.explore(emb, "miles", corpus=corpus)
    explorer.why.value = "legion"
    html = explorer.reasons.html
    assert "enemy" in html and '">Legiones</span></mark>' in html and "&lt;b&gt;Bellum" in html
    for typed, line in (
        ("centurio", "problem"),
        ("aurum", "miles and aurum are not close"),
        ("militis", "same word"),
        ("xyzzy", "not in this vocabulary"),
    ):
        explorer.why.value = typed
        assert line in explorer.reasons.html and "blockquote" not in explorer.reasons.html


def test_why_clips_an_unpunctuated_text_round_the_words_and_quotes_no_place_twice(emb):
    filler = "pater filium amat et mater filiam vocat " * 40
    text = filler.join(["", "miles hostem superat ", "legio hostem superat ", "miles legionem amat ", ""])
    explorer = ll.explore(emb, "miles", corpus=ll.Corpus.from_text(text))
    explorer.why.value = "legio"
    quotes = re.findall("<blockquote>.*?</blockquote>", explorer.reasons.html)
    assert len(set(quotes)) == len(quotes) == 3
    assert all(quote.count("<mark>") == 2 and len(Markup(quote).striptags()) < 260 for quote in quotes)


def test_nothing_is_read_until_asked_and_nothing_is_downloaded(emb, empty_cache):
    explorer = ll.explore(emb, "miles", corpus="medieval")
    explorer.why.value = "legio"
    assert "not on this machine" in explorer.reasons.html and not empty_cache.exists()
    assert "Fetch the Latin Library" in explorer.reasons.html


def test_it_opens_on_any_vocabulary(emb):
    assert len(ll.explore(emb.restrict(["aurum", "ferrum"])).table) == 1
