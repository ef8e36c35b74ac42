"""The static site, built once and read from disk in a browser that has no network."""

import shutil
import subprocess
import sys
from urllib.parse import urldefrag

import lxml.html
import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from playwright.sync_api import expect, sync_playwright

from latinlab import course
from latinlab._support.storage import NOTEBOOKS
from latinlab.cli import main

PLOT = "application/vnd.plotly.v1+json"
LESSONS = sorted(NOTEBOOKS.glob("*.ipynb"))


def build(folder, *options):
    """The command says nothing on stderr unless a page has a fault."""
    command = [sys.executable, "-m", "latinlab", "site", "--folder", folder, *options]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return folder


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return build(tmp_path_factory.mktemp("situs meus"))


@pytest.fixture
def page(chromium):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_context(offline=True).new_page()
        faults = []
        page.on("requestfailed", lambda request: faults.append(request.url))
        page.on("pageerror", faults.append)
        yield page
        assert faults == []


def broken_links(site):
    pages = {page: lxml.html.parse(page).getroot() for page in site.rglob("*.html")}
    links = [(page, urldefrag(link).url) for page, root in pages.items() for *_, link, _ in root.iterlinks()]
    local = [(page, link.partition("?")[0]) for page, link in links if link and ":" not in link]
    assert local
    return [link for page, link in local if not (page.parent / link).exists()]


def test_the_contents_lead_to_every_page_in_order(site):
    links = lxml.html.parse(site / "index.html").xpath("//article//li/a/@href")
    assert links == [
        f"{name}.html" for name in [*(p.stem for p in LESSONS), "bibliography", "glossary", "solutions"]
    ]
    assert broken_links(site) == []


def test_every_plot_is_live_on_screen_and_a_picture_on_paper(site, page):
    for lesson in LESSONS:
        outputs = [output for cell in nbformat.read(lesson, 4).cells for output in cell.get("outputs", [])]
        plots = sum(PLOT in output.get("data", {}) for output in outputs)
        page.emulate_media(media="screen")
        page.goto((site / f"{lesson.stem}.html").as_uri())
        expect(page.locator(".live .plot-container:visible")).to_have_count(plots, timeout=60_000)
        assert page.locator(".plot > img:visible").count() == 0
        page.emulate_media(media="print")
        assert page.locator(".plot > img:visible").count() == plots
        assert page.locator(".live:visible, .sidebar-drawer:visible").count() == 0


def test_formulas_need_no_script(site):
    page = lxml.html.parse(site / "04-word2vec-by-hand.html")
    assert page.xpath("//math[@display='block']//mfrac")
    assert "$" not in "".join(page.xpath("//article//p/text()"))


def test_solutions_can_be_withdrawn_and_the_teachers_files_stay(site, tmp_path):
    folder = shutil.copytree(site, tmp_path / "site")
    (folder / "syllabus.txt").write_bytes(b"mine")
    build(folder, "--no-solutions")
    assert not list(folder.rglob("solutions*")) and (folder / "syllabus.txt").read_bytes() == b"mine"
    assert b"solutions/" not in (folder / "searchindex.js").read_bytes()
    assert broken_links(folder) == []


def test_a_label_stays_text(tmp_path, monkeypatch, page):
    label = "</script><h6>rex</h6>"
    plot = new_output(
        "display_data", {PLOT: {"data": [{"type": "bar", "x": [label], "y": [1]}], "layout": {}}}
    )
    cells = [new_markdown_cell("# A lesson"), new_code_cell("plot", outputs=[plot])]
    nbformat.write(
        new_notebook(cells=cells, metadata={"language_info": {"name": "python"}}), tmp_path / "01-mine.ipynb"
    )
    monkeypatch.setattr(course, "NOTEBOOKS", tmp_path)
    assert main(["site", "--no-solutions", "--folder", str(tmp_path / "site")]) == 0
    page.goto((tmp_path / "site/01-mine.html").as_uri())
    expect(page.locator(".xtick")).to_have_text(label)


def test_without_its_packages_the_command_names_the_extra(tmp_path, monkeypatch, capsys):
    monkeypatch.delitem(sys.modules, "latinlab.course.site", raising=False)
    monkeypatch.setitem(sys.modules, "myst_nb", None)
    assert main(["site", "--folder", str(tmp_path)]) == 1
    assert '".[site]"' in capsys.readouterr().err
