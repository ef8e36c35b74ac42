"""Users' text stays text in every table, on a page and in a spreadsheet."""

import csv
import io

import numpy as np
import openpyxl
import pandas as pd
import pytest

import latinlab as ll
from latinlab._support.tables import Table

AWKWARD = ["=1+1", "@sum", "+a", "-b1", "<script>$x$</script>"]
EMB = ll.Embedding(["rex", *AWKWARD], np.random.default_rng(0).normal(size=(6, 4)), info={"name": "=name"})
CATEGORIES = {"=first": ["rex", *AWKWARD[:2]], "<script>$x$": AWKWARD[2:]}


@pytest.fixture(
    params=[
        lambda: EMB.neighbours("rex"),
        lambda: EMB.describe(EMB.words),
        lambda: EMB.describe(EMB.words).word.to_frame(),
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


def test_ordinary_words_come_back_unchanged(tmp_path):
    table = Table({"word": ["-que", "rex", "-", "Cæsar's"]})
    table.to_excel(tmp_path / "t.xlsx")
    for back in pd.read_csv(io.StringIO(table.to_csv())), pd.read_excel(tmp_path / "t.xlsx"):
        assert list(back.word) == list(table.word)


def test_one_column_is_as_safe_as_the_table(tmp_path):
    column = Table({"=word": ["=1+1", "\x1a=2"]}).rename_axis("=rank")["=word"].str.strip()
    assert column.to_csv().split() == ["'=rank,'=word", "0,'=1+1", "1,'=2"]
    column.to_excel(tmp_path / "t.xlsx")
    assert {cell.data_type for row in openpyxl.load_workbook(tmp_path / "t.xlsx").active for cell in row} == {
        "s",
        "n",
    }


def test_passages_with_control_characters_make_a_workbook(tmp_path):
    ll.Corpus.from_text("Arma virumque cano\x1a Troiae.").passages("arma").to_excel(tmp_path / "t.xlsx")
    assert "cano" in pd.read_excel(tmp_path / "t.xlsx").passage[0]


def test_verse_is_shown_with_its_line_ends_marked():
    table = Table({"passage": ["ab oris\nItaliam"]})
    assert "oris / Italiam" in repr(table) and "oris / Italiam" in table._repr_html_()
