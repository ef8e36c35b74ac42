"""Every widget, typed into and clicked in real JupyterLab, which is served under a prefix as on a hub."""

import re
import shutil

import nbformat
import pandas as pd
import pytest
from playwright.sync_api import expect

import latinlab as ll
from latinlab._support.storage import NOTEBOOKS

from .actions import assert_apart, assert_fits, enter, labels, press, title, until
from .driver import jupyterlab

CATEGORIES = {"metals": "aurum argentum ferrum aes", "kin": "pater mater frater soror"}


@pytest.fixture(scope="module")
def best():
    return ll.load_embedding()


@pytest.fixture(scope="module")
def lab(visitor, tmp_path_factory):
    with jupyterlab(tmp_path_factory.mktemp("lab"), visitor) as lab:
        lab.run("import latinlab as ll; emb = ll.load_embedding()")
        yield lab


def saved(lab, place, name):
    with place.page.expect_download() as download:
        press(place, name)
    download.value.save_as(file := lab.folder / download.value.suggested_filename)
    return file


def assert_no_upload_button(place):
    expect(place.get_by_role("button", name="Download plot")).to_have_count(1)
    expect(place.get_by_role("button", name="Share chart")).to_have_count(0)


def test_the_explorer(lab, best):
    out = lab.run("ll.explore(emb, corpus='quotations')")
    words = out.locator("tr[data-action] b")
    expect(words).to_have_text(list(best.neighbours("miles").word))
    assert_no_upload_button(out)

    enter(out, "Word", "king")
    near = list(best.neighbours("rex").word)
    expect(words).to_have_text(near)
    expect(labels(out)).to_have_text(["rex", *near])
    assert_apart(labels(out))

    out.locator("td.gloss").first.click()
    expect(title(out)).to_contain_text(f"Around {near[0]}")
    press(out, "Back")
    expect(title(out)).to_contain_text("Around rex")
    out.locator("tr[data-action] button").nth(2).press("Enter")
    expect(title(out)).to_contain_text(f"Around {near[1]}")
    expect(out.locator("tr[data-action] button").nth(2)).to_be_focused()

    with_point = out.locator(".scatterlayer .trace:has(.point)").nth(1).locator(".point").last
    with_point.hover(force=True)
    expect(out.locator(".hovertext")).to_be_visible()
    pointed_at = out.locator(".hovertext tspan.line").first.text_content()
    with_point.click(force=True)
    expect(out.get_by_label("Word", exact=True)).to_have_value(pointed_at)

    enter(out, "Word", "<b>legoi</b>")
    expect(out.locator(".problem")).to_contain_text("<b>legoi</b>")
    expect(out.locator(".js-plotly-plot")).to_be_hidden()
    enter(out, "Word", "legoi")
    out.locator(".chip[data-value=legio]").click()
    expect(title(out)).to_contain_text("Around legio")

    enter(out, "Why is it close to", "cohortibus")
    expect(out.get_by_text("Why are legio and cohors close?")).to_be_visible()
    expect(out.locator("blockquote cite").first).to_contain_text(re.compile(r"\w+"))
    press(out, "why")
    expect(out.get_by_text(f"Why are legio and {best.neighbours('legio').word[0]} close?")).to_be_visible()

    enter(out, "Neighbours", "6")
    out.get_by_label("Part of speech").select_option("verb")
    verbs = list(best.neighbours("legio", 6, "verb").word)
    expect(words).to_have_text(verbs)
    expect(labels(out)).to_have_count(7)
    assert list(pd.read_csv(saved(lab, out, "table (CSV)")).word) == verbs
    assert saved(lab, out, "map (PNG)").read_bytes().startswith(b"\x89PNG")
    file = saved(lab, out, "map (web page)")
    with lab.page.context.new_page() as alone:
        alone.goto(file.as_uri())
        expect(labels(alone)).to_have_text(["legio", *verbs])
        assert_no_upload_button(alone)

    other = "classical-quick"
    out.get_by_label("Compare with").select_option("Classical authors")
    theirs = list(ll.load_embedding(other).neighbours("legio", 6, "verb").word)
    expect(words).to_have_text(verbs + theirs)
    expect(out.locator("td .shared")).to_have_count(2 * len(set(verbs) & set(theirs)))


def test_a_reloaded_page_shows_the_latest_picture(lab):
    out = lab.run("sums = ll.widgets.arithmetic(emb); sums")
    expect(title(out)).to_contain_text("rex − vir + femina")
    enter(out, "Sum", "rex +")
    expect(out.locator(".problem")).to_contain_text("must end with a word")
    enter(out, "Sum", "pater - vir + femina")
    expect(title(out)).to_contain_text("pater − vir + femina")
    expect(out.get_by_text(re.compile("father − man"))).to_be_visible()
    lab.command("docmanager:save")
    lab.open()
    expect(title(out)).to_contain_text("pater − vir + femina")
    expect(labels(out).first).to_have_text("pater")
    out = lab.run("sums")
    enter(out, "Sum", "deus - vir + femina")
    expect(title(out)).to_contain_text("deus − vir + femina")


def test_a_widget_that_is_slow_to_load_still_answers(lab, visitor):
    lab.page.evaluate(
        "() => { window.usual = AbortSignal.timeout; AbortSignal.timeout = () => usual.call(AbortSignal, 0) }"
    )
    try:
        out = lab.run("slow = ll.explore(emb); slow.go('rex'); slow")
        expect(title(out)).to_contain_text("Around rex")
    finally:
        lab.page.evaluate("() => { AbortSignal.timeout = window.usual }")
    assert any("Failed to initialize model" in error for error in visitor.errors)
    enter(out, "Word", "aqua")
    expect(title(out)).to_contain_text("Around aqua")
    expect(out.get_by_role("heading")).to_contain_text("aqua water")


def test_odd_one_out(lab, best):
    out = lab.run(f"ll.widgets.odd_one_out(emb, {CATEGORIES}, seed=5)")
    twin = ll.widgets.odd_one_out(best, CATEGORIES, seed=5)
    for number in 1, 2:
        expect(out.get_by_role("heading")).to_contain_text(f"Round {number}")
        expect(out.locator(".card b")).to_have_text(twin.words)
        expect(out.locator("table")).to_have_count(0)
        out.locator(".card").nth(twin.words.index(twin.odd)).press("Enter")
        expect(out.get_by_role("heading")).to_contain_text(f"class {number} ")
        expect(labels(out).last).to_have_text(twin.odd)
        expect(out.get_by_role("button", name="Next round")).to_be_focused()
        lab.page.keyboard.press("Enter")
        twin.next_round()


def test_top_k_is_answered_only_by_enter_or_its_button(lab):
    out = lab.run("game = ll.widgets.top_k(emb, {'metals': 'aurum argentum ferrum'}, k=3); game")
    out.get_by_label("Our words").fill("gold")
    out.get_by_role("heading").click()
    enter(out, "Our words", "gold silver ferro")
    expect(out.get_by_role("heading")).to_contain_text("class 2 ")
    expect(out.get_by_label("Our words")).to_be_disabled()
    expect(out.locator("table").last.locator("tbody tr")).to_have_count(3)
    press(out, "Next round")
    expect(out.get_by_label("Our words")).to_have_value("")
    out.get_by_label("Our words").fill("gold silver ferro")
    press(out, "Answer")
    expect(out.get_by_role("heading")).to_contain_text("class 4 ")


def test_the_window(lab):
    out = lab.run("ll.widgets.window()")
    out.get_by_role("slider").first.press("ArrowRight")
    expect(out.locator(".centre b")).to_have_text("superos")
    press(out, "Flectere")
    expect(out.locator("table").first.locator("td")).to_have_text(["si + nequeo", "Flectere"])
    enter(out, "Text", "Arma virumque cano")
    expect(out.locator(".context b")).to_have_text(["virum", "que"])


def test_learning_plays_and_pauses(lab):
    out = lab.run("learning = ll.widgets.learning(steps=2000); learning")
    expect(title(out)).to_contain_text("Step 0 ")
    play = out.locator(".widget-play button").first
    play.press("Enter")
    expect(title(out)).not_to_contain_text("Step 0 ")
    play.press("Enter")
    expect(play.locator(".fa-play")).to_have_count(1)
    out.get_by_role("slider").press("End")
    expect(title(out)).to_contain_text("Step 2000 ")
    for width in 1024, 1280:
        lab.page.set_viewport_size({"width": width, "height": 800})
        assert_fits(out)


def test_the_bench(lab):
    text = "Pater matrem amat. Frater sororem vocat. Aurum et argentum et ferrum et aes fulgent. "
    out = lab.run(f"ll.widgets.bench(ll.Corpus.from_text({text!r} * 9), {CATEGORIES})")
    enter(out, "Dimensions", "4")
    press(out, "Train")
    expect(out.locator("tbody tr")).to_have_count(1)
    out.get_by_label("Method").select_option("svd")
    press(out, "Train")
    expect(out.locator(".ytick")).to_have_text([re.compile("1. quick, dim 4"), re.compile("2. svd, dim 4")])


def test_a_long_run_shows_progress_and_can_be_stopped(lab):
    out = lab.run("ll.widgets.bench(ll.load_corpus().sample(100_000), method='skipgram')")
    enter(out, "Epochs", "50")
    press(out, "Train")
    expect(out.locator(".status")).to_contain_text(re.compile(r"skipgram: \d+%"))
    press(out, "Stop")
    expect(out.get_by_text("Training was stopped.")).to_be_visible()
    expect(out.get_by_role("button", name="Train")).to_be_enabled()


def test_the_word_map(lab):
    out = lab.run("ll.widgets.word_map(emb, dict(list(ll.read_categories().items())[:4]), perplexity=5)")
    out.get_by_role("slider").press("ArrowRight")
    expect(title(out)).to_contain_text("Perplexity 6,")
    assert_apart(labels(out))
    out.get_by_label("Method").select_option("PCA")
    expect(out.locator(".xtitle")).to_contain_text("PC1")
    assert_apart(labels(out))


@pytest.mark.parametrize("by", ["button", "double click"])
def test_reset_returns_to_the_figure_on_show_not_to_the_first(lab, by):
    out = lab.run("ll.widgets.word_map(emb, 'rex dux consul aqua ignis terra')")
    out.get_by_label("Method").select_option("PCA")
    expect(out.locator(".xtitle")).to_contain_text("PC1")
    ticks = out.locator(".xtick")
    before, area = ticks.all_text_contents(), out.locator(".nsewdrag")
    area.drag_to(area, source_position={"x": 20, "y": 20}, target_position={"x": 150, "y": 150}, force=True)
    expect(ticks).not_to_have_text(before)
    if by == "button":
        out.locator("[data-title='Reset view']").click()
    else:
        lab.page.wait_for_timeout(500)  # or the drag would count as the first click
        area.dblclick(position={"x": 5, "y": 5}, force=True)
    expect(ticks).to_have_text(before)


def test_a_first_download_from_a_lesson_shows_progress_and_leaves_nothing(lab, slow_mirror, tmp_path):
    settings = {"LATINLAB_CACHE": str(tmp_path), "LATINLAB_MIRROR": slow_mirror}
    watch = """area => new MutationObserver(() => window.seen += area.innerText)
        .observe(area, {childList: true, subtree: true})"""
    lab.page.locator(".jp-OutputArea").first.evaluate(watch)
    out = lab.run(
        "import os; from unittest.mock import patch; from latinlab.downloads import fetch\n"
        f"with patch.dict(os.environ, {settings}): fetch('latin-library')"
    )
    assert re.search(r"Downloading: +[1-9]\d%", lab.page.evaluate("window.seen"))
    assert list(tmp_path.rglob("*.tar.gz"))
    expect(out).to_have_text("")


def test_the_atlas_keeps_its_zoom_and_its_labels_by_their_points(lab):
    out = lab.run("ll.widgets.atlas(emb)")
    enter(out, "Word", "horse")
    expect(labels(out).first).to_have_text("equus")
    plot, area = out.locator(".js-plotly-plot"), out.locator(".nsewdrag")
    area.drag_to(area, source_position={"x": 200, "y": 150}, target_position={"x": 330, "y": 260}, force=True)
    expect(title(out)).to_contain_text("The commonest words here")
    assert_apart(labels(out))
    view = "plot => [plot.layout.xaxis.range, plot.layout.yaxis.range]"
    zoomed = plot.evaluate(view)
    lab.page.wait_for_timeout(500)  # or the drag would count as the first of a double click
    out.locator(".scatterlayer .trace").first.locator(".point").first.click(force=True)
    expect(out.get_by_label("Word", exact=True)).not_to_have_value("horse")
    expect(labels(out).first).to_have_text(out.get_by_label("Word", exact=True).input_value())
    assert plot.evaluate(view) == zoomed
    press(out, "Whole map")
    expect(title(out)).to_contain_text("name of a region")


def test_the_word_box_is_in_sight_and_jupyters_keys_work_after_a_click(lab, best):
    out = lab.run("")
    lab.page.locator(".jp-Cell .cm-content").first.click()
    lab.page.keyboard.insert_text("explorer = ll.explore(emb)\nexplorer")
    lab.page.keyboard.press("Shift+Enter")
    expect(title(out)).to_contain_text("Around miles")
    lab.page.wait_for_timeout(500)  # for JupyterLab to finish scrolling
    expect(out.get_by_label("Word", exact=True)).to_be_in_viewport(ratio=1)

    out.locator("tr[data-action] button").first.click()
    expect(title(out)).to_contain_text(f"Around {best.neighbours('miles').word[0]}")
    with lab.page.expect_response(lambda reply: reply.request.method == "PUT" and "scratch" in reply.url):
        lab.page.keyboard.press("Control+s")
    assert "ll.explore" in nbformat.read(lab.folder / "scratch.ipynb", 4).cells[0].source
    lab.page.keyboard.press("Shift+Enter")
    expect(title(out)).to_contain_text("Around miles")


def test_a_plain_figure_keeps_text_as_text(lab):
    out = lab.run("ll.plots.arrows({'<b>a</b>': (1, 0), '$x$ & y': (0, 1)})")
    expect(labels(out)).to_have_text(["<b>a</b>", "$x$ & y"])
    assert_no_upload_button(out)


def test_the_page_on_a_hub_answers_and_frees_its_kernel(lab):
    shutil.copy(NOTEBOOKS / "app" / "explorer.ipynb", lab.folder)
    base = lab.address.partition("/lab?")[0]
    with lab.page.context.new_page() as page:
        page.goto(f"{base}/voila/render/explorer.ipynb")
        expect(labels(page).first).to_have_text("miles")
        expect(page.get_by_text("import latinlab")).to_have_count(0)
        enter(page, "Word", "rēgibus")
        expect(title(page)).to_contain_text("Around rex")
        assert saved(lab, page.locator("body"), "table (CSV)").name == "rex-neighbours.csv"
        assert page.wait_for_event("response", lambda reply: "no_track_activity" in reply.url).ok
        page.goto("about:blank")
        count = f"async () => (await (await fetch('{base}/api/kernels')).json()).length"
        until(lambda: lab.page.evaluate(count) == 1)


def test_a_lesson_that_is_saved_and_reopened_shows_the_plain_table(lab):
    out = lab.run("ll.explore(emb)")
    expect(title(out)).to_contain_text("Around miles")
    expect(out.locator("table:visible")).to_have_count(1)
    expect(out.get_by_text("This is a saved copy")).to_be_hidden()
    lab.command("docmanager:save")
    lab.restart_kernel()
    lab.open()
    expect(out).to_contain_text("model not found")  # Jupyter has given up, out of sight
    shown = out.inner_text()
    assert "model not found" not in shown and "soldier" in shown and "Run the lesson from the top" in shown
    lab.run("import latinlab as ll; emb = ll.load_embedding()")
