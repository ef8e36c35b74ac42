"""Users' text stays text in every table, on a page and in a spreadsheet."""

import csv
import io

import numpy as np
import openpyxl
import pytest

import latinlab as ll
from latinlab._support.tables import Table

AWKWARD = ["=1+1", "@sum", "+a", "-b", "<script>$x$</script>"]
EMB = ll.Embedding(["rex", *AWKWARD], np.random.default_rng(0).normal(size=(6, 4)), info={"name": "=name"})
CATEGORIES = {"=first": ["rex", *AWKWARD[:2]], "<script>$x$": AWKWARD[2:]}


@pytest.fixture(
    params=[
        lambda: EMB.neighbours("rex"),
        lambda: EMB.describe(EMB.words),
        lambda: ll.odd_one_out_game(EMB, CATEGORIES).by_category,
        lambda: ll.top_k_game(EMB, CATEGORIES, 2).recall.by_category,
        lambda: ll.top_k_game(EMB, CATEGORIES, 2).by_word.iloc[:5],
        lambda: ll.compare(EMB, categories=CATEGORIES, synonyms=False),
        lambda: ll.Corpus.from_text("Arma virumque cano.", name="=file").texts,
        lambda: ll.explore(EMB, "rex").table,
    ]
)
def table(request):
    return request.param()


def test_on_a_page(table):
    assert "<script>" not in table._repr_html_() and "mathjax_ignore" in table._repr_html_()


def test_as_csv(table):
    before = table.copy()
    cells = {cell for row in csv.reader(io.StringIO(table.to_csv())) for cell in row}
    assert any(cell.startswith("'=") for cell in cells)
    assert not any(cell.startswith(("=", "@", "+a", "-b")) for cell in cells)
    assert table.equals(before)


def test_as_a_workbook(table, tmp_path):
    table.to_excel(tmp_path / "t.xlsx")
    cells = [cell for row in openpyxl.load_workbook(tmp_path / "t.xlsx").active for cell in row]
    assert any("=" in str(cell.value) for cell in cells) and all(cell.data_type != "f" for cell in cells)


def test_numbers_stay_numbers_and_small_ones_are_written_out():
    table = Table({"chance": [-0.25, 0.00029], "century": [-1, None]}).astype({"century": "Int64"})
    assert table.to_csv(index=False).split() == ["chance,century", "-0.25,-1", "0.00029,"]
    assert "-0.250" in repr(table) and "0.00029" in repr(table)
