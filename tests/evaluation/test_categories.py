"""The shipped categories, and word lists as teachers save them."""

import csv
import io
from collections import Counter

import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from latinlab.errors import LatinlabError
from latinlab.text import fold
from latinlab.wordlists.categories import TEST_SETS, read_categories

ROWS = [["countries", "cities"], ["hispania", "Rōma"], ["gallia", "troiae"], ["syria", "NA"]]
LISTS = {"countries": ["hispania", "gallia", "syria"], "cities": ["Rōma", "troiae"]}


def saved(folder, rows, separator=",", encoding="utf-8"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    (folder / "lists.csv").write_bytes(text.getvalue().encode(encoding))
    return folder / "lists.csv"


def test_the_shipped_set_is_large_and_no_word_is_in_two_categories():
    categories = read_categories()
    words = Counter(fold(word) for words in categories.values() for word in words)
    assert len(categories) >= 50 and len(words) >= 700 and max(words.values()) == 1
    assert {"religious titles", "religious figures", "countries", "cities"} <= categories.keys()
    assert min(map(len, categories.values())) >= 8


def test_kinds_divide_the_set_and_every_word_has_a_gloss():
    syntactic, everything = read_categories(kind="syntactic"), read_categories(kind="all")
    assert len(syntactic) >= 10 and everything == read_categories() | syntactic
    table = pd.read_csv(TEST_SETS / "categories.csv")
    assert table.gloss.notna().all() and len(table) == sum(map(len, everything.values()))


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_any_separator_and_encoding(tmp_path, separator, encoding):
    assert read_categories(saved(tmp_path, ROWS, separator, encoding)) == LISTS


@pytest.mark.parametrize(
    "rows",
    [
        [["Week 3, word lists"], [], *ROWS],
        [["Word lists", ""], *ROWS, [], ["", ""]],
        [["Class:", "Latin II"], [], *ROWS],
        [["sep=,"], *ROWS],
        [["", *ROWS[0]], *([str(i), *row] for i, row in enumerate(ROWS[1:]))],
        [["no", *ROWS[0]], *([str(i), *row] for i, row in enumerate(ROWS[1:]))],
        [["", f" {a}", "", f"{b}\N{NO-BREAK SPACE}"] for a, b in ROWS],
        [*ROWS[:2], [], ROWS[0], *ROWS[2:], ["gallia", "-"]],
        [ROWS[0], [], *ROWS[1:]],
        [["Category", "Word", "Gloss"], *([name, word, "x"] for name in LISTS for word in LISTS[name])],
    ],
)
def test_titles_gaps_and_row_numbers_change_nothing(tmp_path, rows):
    assert read_categories(saved(tmp_path, rows)) == LISTS


def test_a_workbook_with_a_title_a_sheet_of_notes_and_a_second_table(tmp_path):
    book = openpyxl.Workbook()
    for row in [["Notes"], ["Play in pairs"]]:
        book.active.append(row)
    for rows in ([["Word lists"], [], *ROWS], [["metals"], ["aurum"], ["aes"]]):
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "lists.xlsx")
    assert read_categories(tmp_path / "lists.xlsx") == LISTS | {"metals": ["aurum", "aes"]}


def test_the_colon_format(tmp_path):
    file = tmp_path / "lists.txt"
    file.write_bytes(
        "Lists\r\n: countries\r\nhispania, gallia\r\nsyria\r\n\r\n:cities\r\nRōma\ttroiae".encode()
    )
    assert read_categories(file) == LISTS


WORD = st.text("bcdeiorstāë", min_size=2, max_size=6)


@given(st.dictionaries(WORD.map("of {}".format), st.lists(WORD, min_size=1, unique=True), min_size=2))
def test_ragged_columns_come_back_as_written(tmp_path_factory, lists):
    file = tmp_path_factory.mktemp("lists") / "lists.csv"
    pd.DataFrame({name: pd.Series(words) for name, words in lists.items()}).to_csv(file, sep=";")
    assert read_categories(file) == lists


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "", "holds no categories"),
        ("a.csv", "fruit,coins\n", "holds no categories"),
        ("a.csv", "fruit,,trees\npirum,nummus,pinus\n", "column 2 has words but no name"),
        ("a.csv", 'fruit,coins\n"pirum,nummus\nolea,as\n', "quotation mark"),
        ("a.txt", "rex dux consul\nrosa viola lilium\n", "no categories"),
        ("a.txt", ":\nrex dux", "line 1"),
        ("a.xlsx", "rex", "Excel workbook"),
        ("a.xls", "rex", "Save the lists as"),
        pytest.param("a.csv", "a,b\n" * 30_000, "limit", id="rows"),
        pytest.param("a.csv", "x" * 6_000_000, "limit", id="bytes"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, name, content, message):
    (tmp_path / name).write_text(content, encoding="utf-8")
    with pytest.raises(LatinlabError, match=message):
        read_categories(tmp_path / name)


@pytest.mark.parametrize(
    ("cells", "names"),
    [
        (["ask in class", "check"], ["metals"]),
        (["", ""], ["metals"]),
        (["nota", "signum"], ["metals", "Notes"]),
    ],
)
def test_a_column_of_remarks_is_no_category(tmp_path, cells, names):
    file = tmp_path / "lists.csv"
    file.write_text("metals,Notes\naurum,{}\nferrum,{}".format(*cells), encoding="utf-8")
    assert list(read_categories(file)) == names
