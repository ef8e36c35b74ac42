"""The games and the other widgets, steered from Python, and what each shows without a kernel."""

import json
import signal
import tempfile
import threading
from datetime import UTC, datetime

import numpy as np
import pytest
from markupsafe import Markup
from traitlets import Bunch

import latinlab as ll
from latinlab import widgets
from latinlab._support.progress import progress
from latinlab.models import toy


def rounds(game, count=6):
    dealt = []
    for _ in range(count):
        dealt.append(game.words)
        game.next_round()
    return dealt


def test_a_seed_gives_the_room_the_same_rounds(emb, categories):
    first, second, other = (widgets.odd_one_out(emb, categories, seed) for seed in (3, 3, 4))
    second.guess(second.words[0])
    expected = rounds(first)
    assert rounds(second) == expected != rounds(other)
    other.seed.value = 3
    assert rounds(other) == expected


def test_odd_one_out_hides_the_answer_and_keeps_the_score(emb, categories):
    game = widgets.odd_one_out(emb, categories)
    assert game.chart.figure is None and game.category not in game.static()
    game.guess("xyzzy")
    assert "Choose one of" in game.message.html and not game.answered
    game.guess(next(word for word in game.words if word != game.odd))
    game.guess(game.odd)
    assert game.score == {"class": 0, "model": 1} and "distance" in game.panel.html
    game.next_round()
    assert game.chart.figure is None and game.panel.html == ""
    game.guess(game.odd)
    assert Markup(game.scoreboard.html).striptags() == "Round 2 class 1 model 2"


def test_the_outsider_is_never_also_an_insider(emb):
    game = widgets.odd_one_out(emb, {"a": "miles legio cohors", "b": "miles legio cohors aurum legoi"})
    assert "legoi" in game.message.html
    assert all(sorted(words) == ["aurum", "cohors", "legio", "miles"] for words in rounds(game))


def test_top_k_counts_latin_and_english_answers_once(emb):
    game = widgets.top_k(emb, {"metals": "aurum argentum ferrum plumbum"}, k=4)
    english = {"aurum": "gold", "argentum": "silver", "ferrum": "iron", "plumbum": "lead"}
    first, second, _ = (word for word in english if word != game.word)
    game.answer.value = "a b c d e"
    assert "from 1 to 4" in game.message.html and not game.answered
    game.answer.value = f"{first}, {english[first]} {english[second]} mater"
    assert game.score == {"class": 2, "model": 3}
    assert "precision is 3/4, and its recall 3/3" in game.message.html


@pytest.mark.parametrize(
    "answer, points",
    [("oak pine cypress plane bay", 5), ("elm", 1), ("holm oak, Oaks xyzzy", 2), ("tree xyzzy king", 0)],
)
def test_english_that_means_a_member_scores_and_an_unknown_word_only_misses(answer, points):
    trees = {"trees": ll.read_categories()["trees"]}
    games = (widgets.top_k("best", trees, seed) for seed in range(99))
    game = next(game for game in games if game.word in ("fagus", "salix", "alnus", "cedrus"))
    game.guess(answer)
    assert game.answered and game.answer.disabled and game.score["class"] == points


def test_cards_show_the_sense_that_the_list_meant(emb, tmp_path):
    (file := tmp_path / "ours.txt").write_text(
        ":kin\npater (sire)\nmater (dam)\nfrater\n:coins\naurum (gold piece)\n", encoding="utf-8"
    )
    cards = widgets.odd_one_out(emb, file).question.html
    assert all(gloss in cards for gloss in ["sire", "dam", "gold piece", emb.gloss("frater")])


def test_harder_rounds_make_the_model_lose_sometimes():
    def misses(**level):
        game = widgets.odd_one_out(**level)
        for _ in range(40):
            game.guess(game.odd)
            game.next_round()
        return 40 - game.score["model"]

    assert misses(level="easy") <= 3 < misses() < 20 and 3 < misses(level="hard") < 24


def upload(lists, name, content):
    when = datetime.now(UTC)
    lists.upload.value = [Bunch(name=name, type="", size=1, content=memoryview(content), last_modified=when)]


def test_a_list_uploaded_to_the_page_deals_both_games_and_a_bad_one_changes_nothing(emb, categories):
    page = widgets.page(emb, categories)
    page.open("Odd one out")
    page.open("Top k")
    odd, top = page.tabs["Odd one out"], page.tabs["Top k"]
    upload(odd.lists, "week.txt", b":family\npater mater frater\n:ore\naurum\n")
    assert odd.category == top.category == "family" and odd.odd == "aurum"
    upload(odd.lists, "week.txt", b"\n")
    assert "problem" in odd.message.html and "week.txt" in odd.message.html
    assert tempfile.gettempdir() not in odd.message.html and odd.odd == "aurum"
    upload(odd.lists, "week.txt", b":ores\naurum argentum ferrum\n:family\npater\n")
    assert odd.odd == "pater"


def test_a_teacher_can_pass_a_file(emb, tmp_path):
    (file := tmp_path / "ours.txt").write_text(
        ":<i>kin\npater mater frater\n:metal\naurum\n", encoding="utf-8"
    )
    game = widgets.odd_one_out(emb, file)
    game.guess("aurum")
    assert game.score["class"] == 1 and "&lt;i&gt;kin" in game.message.html


def test_arithmetic_lists_the_runners_up(emb):
    sums = widgets.arithmetic(emb, "miles", k=3)
    sums.expression.value = "patrem - legio + miles"
    assert sums.table.equals(emb.arithmetic("pater - legio + miles", 3)) and "father" in sums.message.html
    sums.keep_inputs.value = True
    assert "pater" in set(sums.table.word)


def test_a_sum_may_be_in_english_and_may_name_the_answer_expected(emb):
    sums = widgets.arithmetic(emb, "father - legion + soldier = mother")
    assert sums.table.equals(emb.arithmetic("pater - legio + miles", 8))
    assert f"Your mater is answer number {list(sums.table.word).index('mater') + 1}." in sums.message.html


def test_the_window_slides():
    window = widgets.window()
    assert window.pairs == [("nequeo", word) for word in ["Flectere", "si", "superos", "Acheronta"]]
    window.size.value, window.position.value = 1, 6
    assert window.pairs == [("movebo", "Acheronta")]
    window.text.value = "arma cano"
    assert window.pairs == [("cano", "arma")]
    window.text.value = "12"
    assert "Type two Latin words" in window.message.html and not window.pairs and not window.panel.html


@pytest.mark.parametrize("seed", range(4))
def test_the_toy_model_learns_who_keeps_the_same_company(seed):
    history = toy.learn(seed=seed)
    assert history.losses[0] == pytest.approx(np.log(len(history.words)), abs=0.1)
    assert history.losses[-1] < 0.65 * history.losses[0]
    emb = ll.Embedding(history.words, history.vectors[-1], unit="form")
    assert emb.similarity("rex", "regina") > 0.9 and emb.similarity("rex", "lupus") < 0.3


def test_the_toy_model_stays_finite_on_one_repeated_pair():
    assert toy.learn("Rex regit.", steps=2_000).losses[-1] < 0.01


def test_learning_follows_its_slider():
    learning = widgets.learning(steps=20)
    learning.play.value = 12
    loss, points = (learning.chart.figure.data[i] for i in (1, 3))
    assert loss.y == pytest.approx(learning.history.losses[:13], abs=1e-3)
    assert points.x == pytest.approx(learning.history.vectors[12, :, 0], abs=1e-3)


def test_an_interrupted_bench_says_so(corpus, categories, monkeypatch):
    bench = widgets.bench(corpus, categories)
    monkeypatch.setattr("latinlab.models.Trainer.train", lambda *_, **__: signal.raise_signal(signal.SIGINT))
    with pytest.raises(KeyboardInterrupt):
        bench.train()
    assert "stopped" in bench.message.html and not bench.start.disabled


def test_the_bench_shows_progress_and_stops(corpus, categories, monkeypatch):
    begun, pressed = threading.Event(), threading.Event()

    def endless(*_, **__):
        for _ in progress(range(10**9), desc="skipgram", mininterval=0):
            begun.set()
            pressed.wait(60)

    monkeypatch.setattr("latinlab.models.Trainer.train", endless)
    bench = widgets.bench(corpus, categories)
    bench.start.click()
    assert begun.wait(60) and "<progress" in bench.status.html and "skipgram: 0%" in bench.status.html
    bench.stop.click()
    pressed.set()
    assert bench.runs.empty and "stopped" in bench.message.html
    assert bench.status.html == "" and bench.stop.disabled and not bench.start.disabled


def test_a_double_click_trains_once_and_runs_that_differ_have_different_labels(corpus, categories):
    bench = widgets.bench(corpus, categories)
    bench.dim.value = 4
    bench.start.click()
    bench.start.click()
    assert len(bench.runs) == 1
    bench.start.click()
    assert len(bench.runs) == 1 and "Run 1 has these settings" in bench.message.html
    bench.min_count.value = 4
    bench.train()
    first, second = bench.chart.figure.layout.yaxis.ticktext
    assert "min_count 5" in first and "min_count 4" in second


def test_the_bench_scores_each_run_beside_the_last(corpus, categories):
    bench = widgets.bench(corpus, categories)
    assert bench.epochs.disabled
    bench.dim.value = 4
    bench.train()
    bench.method.value = "svd"
    bench.train()
    again = ll.train(corpus, "svd", dim=4, window=5, seed=0)
    assert list(bench.runs.method) == ["quick", "svd"]
    assert bench.runs["odd one out"][1] == ll.odd_one_out_game(again, categories).value
    bench.min_count.value = 1_000
    bench.train()
    assert "Too little text" in bench.message.html and len(bench.runs) == 2 and not bench.start.disabled


def test_the_map_follows_its_controls(emb, categories):
    word_map = widgets.word_map(emb, categories)
    word_map.perplexity.value = 2
    assert word_map.chart.figure == ll.plots.tsne(emb, categories, perplexity=2)
    word_map.method.value = "PCA"
    assert word_map.chart.figure == ll.plots.pca(emb, categories)


def test_the_atlas_is_browsed_by_region_and_keeps_its_zoom():
    atlas = widgets.atlas()
    for name, region in atlas.region.options[1::6]:
        atlas.region.value = region
        assert name in atlas.message.html and atlas.chart.zoom is not None
    zoom, here = atlas.chart.zoom, atlas.chart.figure.data[0].customdata
    atlas.go(here[20])
    assert atlas.chart.zoom == zoom
    atlas.whole.click()
    assert atlas.chart.zoom is None
    atlas.zoom.value = True
    atlas.go("navis")
    assert "navis" in json.loads(atlas.chart.spec)["data"][-1]["text"]


def test_without_a_kernel_each_widget_shows_something_stable(emb, categories, empty_cache):
    for make, shows in [
        (lambda: ll.explore(emb), "legion"),
        (lambda: widgets.arithmetic(emb, "miles + pater"), "soldier"),
        (lambda: widgets.odd_one_out(emb, categories), "odd one out"),
        (lambda: widgets.top_k(emb, categories), "is on the list"),
        (widgets.window, "CBOW"),
        (widgets.learning, "loss"),
        (widgets.bench, "skipgram"),
        (lambda: widgets.word_map(emb, categories), "aurum, argentum"),
        (lambda: widgets.atlas(emb), "legion"),
    ]:
        first, second = (make()._repr_mimebundle_() for _ in range(2))
        assert first.pop(view := "application/vnd.jupyter.widget-view+json") != second.pop(view)
        assert first == second and shows in first["text/html"]
        assert "<button" not in first["text/html"] and "&lt;" not in first["text/html"]
        assert "<table" in first["text/html"] and "why?" not in first["text/html"]


@pytest.mark.parametrize(
    "make, message",
    [
        (lambda e: ll.explore(e, k=0), "k must be"),
        (lambda e: ll.explore(e, word=3), "must be text"),
        (lambda e: ll.explore([1, 2]), "needs vectors"),
        (lambda e: ll.explore(e, corpus="greek"), "no corpus called"),
        (lambda e: widgets.odd_one_out(e, {"one": "pater mater frater"}), "another category"),
        (lambda e: widgets.top_k(e, {"none": "xyzzy"}), "No category has"),
        (lambda e: widgets.learning("rex"), "different words"),
        (lambda e: widgets.bench("full"), "needs a corpus"),
    ],
)
def test_wrong_arguments_are_named(emb, make, message):
    with pytest.raises(ll.LatinlabError, match=message):
        make(emb)
