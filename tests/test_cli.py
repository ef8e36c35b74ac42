"""The commands, and the copying of lessons."""

import json
import os
import sys

import nbformat
import pytest

from latinlab import cli, corpora, course, models
from latinlab.cli import main
from latinlab.corpora.named import is_prepared
from latinlab.downloads import SOURCES
from tests.browser.servers import serving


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


def test_a_record_cannot_have_other_files_removed(lessons, tmp_path):
    course.copy_lessons(mine := tmp_path / "mine")
    record = json.loads((mine / ".latinlab-lessons.json").read_bytes())
    (tmp_path / "thesis").write_bytes(b"first")
    (mine / ".latinlab-lessons.json").write_text(json.dumps({"../thesis": record["01.ipynb"]}), "utf-8")
    assert course.copy_lessons(mine) == [] and (tmp_path / "thesis").exists()


def test_a_folder_in_a_lessons_place_is_one_line(lessons, tmp_path, capsys):
    (tmp_path / "mine/01.ipynb").mkdir(parents=True)
    assert main(["copy", "--folder", str(tmp_path / "mine")]) == 1
    assert "Choose another folder" in capsys.readouterr().err


@pytest.mark.parametrize("arguments", [["copy", "--no-solutions"], ["--no-solutions", "copy"]])
def test_the_students_copy_can_lack_the_solutions(arguments, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    mine = tmp_path / "latinlab-lessons"
    assert main(["copy"]) == 0 and (mine / "solutions").is_dir()
    assert main(arguments) == 0
    assert sorted(path.name for path in mine.glob("[!.]*")) == sorted(
        path.name for path in course.NOTEBOOKS.glob("*.ipynb")
    )
    for lesson in mine.glob("*.ipynb"):
        nbformat.validate(notebook := nbformat.read(lesson, 4))
        assert not [cell for cell in notebook.cells if "solutions/" in cell.source]


def test_an_edited_solution_is_kept_and_named(tmp_path, capsys):
    course.copy_lessons(tmp_path)
    (edited := min(tmp_path.glob("solutions/*"))).write_bytes(b"my notes")
    assert main(["copy", "--no-solutions", "--folder", str(tmp_path)]) == 0
    assert list(tmp_path.glob("solutions/*")) == [edited] and edited.name in capsys.readouterr().out


def test_the_app_checks_a_teachers_list_before_it_starts(tmp_path, monkeypatch, capsys):
    served = []
    monkeypatch.setenv("LATINLAB_CATEGORIES", "")
    monkeypatch.setattr(cli, "_serve", lambda *_: served.append(os.environ["LATINLAB_CATEGORIES"]))
    monkeypatch.chdir(tmp_path)
    assert main(["app", "--words", "mine.csv"]) == 1 and "mine.csv" in capsys.readouterr().err
    (file := tmp_path / "mine.csv").write_text("metals,trees\naurum,quercus\nferrum,pinus\n", "utf-8")
    assert main(["app", "--words", "mine.csv"]) == 0 and "metals and trees" in capsys.readouterr().out
    assert served == [str(file.resolve())]


def test_the_quotations_are_prepared_while_the_server_starts(empty_cache, tmp_path):
    assert not is_prepared("quotations")
    with serving([sys.executable, "-m", "latinlab", "--no-browser"], tmp_path):
        pass
    assert is_prepared("quotations")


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


def test_download_fills_a_mirror_with_every_source(mirror, empty_cache, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(corpora, "CORPORA", [])  # preparing and compiling would take a minute
    monkeypatch.setattr(models, "METHODS", [])
    monkeypatch.setattr(corpora, "load_corpus", lambda _: corpora.Corpus.from_text("Arma cano. " * 2_000))
    assert main(["download", "--to", str(stick := tmp_path / "clé")]) == 0
    printed = capsys.readouterr().out
    for source in SOURCES.values():
        assert (stick / source.file).read_bytes() == (mirror / source.file).read_bytes()
        assert source.credit in printed
