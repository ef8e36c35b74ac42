"""A lesson that a program runs and exports to HTML keeps its plots and tables, with no network."""

import nbformat
from nbclient import NotebookClient
from nbconvert import HTMLExporter
from playwright.sync_api import expect

from .actions import labels

CELLS = [
    "import latinlab as ll; ll.plots.arrows({'rex': (1, 0), 'dux': (1, 1)})",
    "ll.plots.arrows({'aqua': (1, 0), 'ignis': (0, 1)}).show()",
    "ll.widgets.window()",
]


def test_plots_survive_nbclient_and_export(visitor, tmp_path, monkeypatch):
    monkeypatch.delenv("PLOTLY_RENDERER", raising=False)
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, CELLS)))
    NotebookClient(notebook, kernel_name="python3").execute()
    (file := tmp_path / "lesson.html").write_text(HTMLExporter().from_notebook_node(notebook)[0], "utf-8")
    with visitor.window() as page:
        page.goto(file.as_uri())
        expect(labels(page)).to_have_text(["rex", "dux", "aqua", "ignis"])
        expect(page.get_by_text("CBOW: one example")).to_be_visible()
    assert not any("plot" in address for address in visitor.outside)
    visitor.outside.clear()  # nbconvert's own template asks for MathJax and the like, and was refused
