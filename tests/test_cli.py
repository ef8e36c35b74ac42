"""The commands, and the copying of lessons."""

import pytest

from latinlab import course
from latinlab.cli import main


@pytest.fixture
def lessons(tmp_path, monkeypatch):
    (folder := tmp_path / "ours" / "solutions").mkdir(parents=True)
    for name in ["01.ipynb", "02.ipynb", "03.ipynb", "solutions/01.ipynb", "refresh.py"]:
        (folder.parent / name).write_bytes(b"first")
    monkeypatch.setattr(course, "NOTEBOOKS", folder.parent)
    return folder.parent


def contents(folder):
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in folder.rglob("[0r]*.*")}


def test_an_upgrade_renews_only_untouched_lessons(lessons, tmp_path):
    mine = tmp_path / "mea scrīpta"
    assert course.copy_lessons(mine) == []
    (mine / "01.ipynb").write_bytes(b"my work")
    (mine / "03.ipynb").unlink()
    for name in ["01.ipynb", "02.ipynb"]:
        (lessons / name).write_bytes(b"second")
    for _ in range(2):
        assert course.copy_lessons(mine) == ["01.ipynb"]
    expected = {
        "01.ipynb": b"my work",
        "02.ipynb": b"second",
        "03.ipynb": b"first",
        "solutions/01.ipynb": b"first",
    }
    assert contents(mine) == expected


def test_with_its_record_damaged_nothing_is_overwritten(lessons, tmp_path):
    course.copy_lessons(mine := tmp_path / "mine")
    (mine / "02.ipynb").write_bytes(b"my work")
    (mine / ".latinlab-lessons.json").write_bytes(b"[1")
    assert course.copy_lessons(mine) == ["02.ipynb"]
    assert contents(mine)["02.ipynb"] == b"my work"


def test_study_prints_its_table_with_no_download(empty_cache, capsys):
    assert main(["study"]) == 0
    printed = capsys.readouterr().out
    assert printed.count("cbow") == printed.count("fasttext") == 3 and "0.825" in printed
    assert not empty_cache.exists()


@pytest.mark.parametrize("command", [["download"], ["study", "--retrain"]])
def test_a_missing_source_is_one_line_with_the_remedy(command, empty_cache, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("LATINLAB_MIRROR", str(tmp_path))
    assert main(command) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert "LATINLAB_MIRROR" in line
