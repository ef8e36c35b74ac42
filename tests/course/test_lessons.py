"""What every lesson must be, checked without running it."""

import base64
import json
import re
from collections import Counter

import nbformat
import pytest

from latinlab.exercises import CORRECT, UNTRIED
from latinlab.exercises.key import EXERCISES
from notebooks.lesson import FOLDER, blanked, generated, read, solutions_copy, sources, student_copy
from notebooks.refresh import PLOT, WIDGET

NOTEBOOKS = [path for source in sources() for path in generated(source)]
REMEDY = "run python -m notebooks.refresh"
WORDS_A_MINUTE = 75  # with a minute for each code cell, 1,500 words and 25 cells take 45 minutes
each_source = pytest.mark.parametrize("source", sources(), ids=lambda path: path.stem)
each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda p: p.relative_to(FOLDER).as_posix())


def cells(path, kind):
    return [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == kind]


def of_kind(source, kind):
    return [cell for cell in read(source) if cell.kind == kind]


def number_of(source):
    return source.stem.split("-")[0].lstrip("0")


@pytest.mark.parametrize(
    "solution, student",
    [
        ("a = 1\nb, c = f(\n    a,\n)  # solution\nb", "a = 1\nb, c = ...  # your answer\nb"),
        ("a = 1  # solution\nb = 2  # solution", "a = ...  # your answer\nb = ...  # your answer"),
        (
            "def f(x):  # solution\n    y = 'ā'\n    return x == y\nf",
            "def f(x):\n    return ...  # your answer\nf",
        ),
        (
            'def f():  # solution\n    """Two."""\n    return 2',
            'def f():\n    """Two."""\n    return ...  # your answer',
        ),
    ],
)
def test_answers_are_blanked(solution, student):
    assert blanked(solution) == student


def test_a_mark_that_would_leave_the_answer_showing_is_refused():
    with pytest.raises(ValueError, match="must end an assignment"):
        blanked("print(42)  # solution")


def test_every_notebook_has_a_source_and_every_exercise_a_lesson():
    assert {*FOLDER.glob("*.ipynb"), *FOLDER.glob("solutions/*.ipynb")} == set(NOTEBOOKS)
    assert {number.split(".")[0] for number in EXERCISES} == set(map(number_of, sources()))


@each_source
def test_the_notebooks_are_in_step_with_their_source(source):
    for make, path in zip((student_copy, solutions_copy), generated(source), strict=True):
        saved = nbformat.read(path, 4)
        for cell in (cell for cell in saved.cells if cell.cell_type == "code"):
            printed = "".join(output.get("text", "") for output in cell.outputs)
            if "ll.mark(" in cell.source:
                assert printed.endswith(f"{UNTRIED if make is student_copy else CORRECT}\n"), cell.source
            cell.outputs, cell.execution_count = [], None
        assert saved == make(source), REMEDY


@each_source
def test_a_lesson_has_a_question_goals_a_recap_and_explained_exercises(source):
    prose = [cell.source for cell in of_kind(source, "prose")]
    assert re.match(r"# .+\?\n", prose[0])
    assert re.search(r"You will be able to.*\n+- ", prose[0])
    _, _, ending = "\n".join(prose).partition("\n## Recap\n")
    _, _, ending = ending.partition("\n## Exercises\n")
    exercises = [cell.source for cell in read(source) if cell.is_exercise]
    assert 2 <= len(exercises) <= 5
    places = [str(place) for place in range(1, len(exercises) + 1)]
    labels = re.findall(r"\*\*(?:Exercise (\d)|Solution\.\*\* .{40})", ending, re.DOTALL)
    assert labels == [label for place in places for label in (place, "")]
    numbers = [re.search(r'^ll\.mark\("(.+?)", \w+\)\Z', code, re.MULTILINE)[1] for code in exercises]
    assert numbers == [f"{number_of(source)}.{place}" for place in places]
    assert set(numbers) == {number for number in EXERCISES if number.startswith(f"{number_of(source)}.")}


def size(source, wanted):
    """The words and code cells of a lesson's main part, or of the sections whose heading begins so."""
    words, code, part = 0, 0, "main"
    for cell in read(source):
        if cell.kind == "prose" and cell.source.startswith("## "):
            part = next(
                (each for each in ("Optional", "Exercises") if cell.source[3:].startswith(each)), "main"
            )
        if part == wanted:
            words += len(re.findall(r"\S*[^\W\d]\S*", cell.source)) if cell.kind == "prose" else 0
            code += cell.kind == "code"
    return words, code


def minutes(words, code):
    return 5 * round((words / WORDS_A_MINUTE + code) / 5)


@each_source
def test_a_lesson_fits_in_a_class_and_the_teacher_is_told_how_long_it_takes(source):
    main, optional = (minutes(*size(source, part)) for part in ("main", "Optional"))
    assert main <= 45
    guide = (FOLDER.parent / "docs/teaching.md").read_text(encoding="utf-8")
    assert f"{source.stem}.ipynb) | {main} | {optional or ''} |" in guide


@each_source
def test_the_code_that_people_see_is_for_playing_with(source):
    code = of_kind(source, "code")
    for cell in code:
        assert not re.search(r"\bassert\b|\.value = |\.(click|guess)\(|from latinlab", cell.source), (
            cell.source
        )
    assert [
        name for name, n in Counter(name for cell in code for name in cell.defines).items() if n > 1
    ] == []
    in_checks = {name for cell in of_kind(source, "check") for name in cell.defines}
    assert not in_checks & {name for cell in code for name in cell.defines}
    edits = [edit for cell in code for edit in cell.edits]
    assert len(edits) >= 5 and any(edit.refused for edit in edits)


@each_source
def test_few_cells_escape_comparison_and_a_check_follows_them(source):
    code = [cell for cell in read(source) if cell.kind != "prose"]
    varying = [at for at, cell in enumerate(code) if cell.varies]
    assert len(varying) <= len(code) / 3
    for at in varying:
        assert any(cell.kind == "check" for cell in code[at + 1 : at + 3]), code[at].source


@each_notebook
def test_a_notebook_is_small_and_its_links_lead_somewhere(path):
    assert path.stat().st_size < 1_100_000
    for cell in cells(path, "markdown"):
        for target in re.findall(r"\]\((?!https?:|#)([^)#\s]+)", cell.source):
            assert (path.parent / target).exists(), target


@each_notebook
def test_every_cell_was_run_and_nothing_is_blank_on_github(path):
    code = cells(path, "code")
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1)), REMEDY
    for cell in code:
        for output in cell.outputs:
            data = output.get("data", {})
            assert output.output_type != "error" and output.get("name") != "stderr", cell.source
            assert WIDGET not in data
            printed = json.dumps([data.get("text/plain"), output.get("text")])
            assert not re.search(r"/(home|Users|tmp|work)/|site-packages| at 0x", printed)
            if PLOT in data:
                assert base64.b64decode(data.get("image/png", "")).startswith(b"\x89PNG"), REMEDY
            elif "text/html" in data:
                assert re.sub(r"<style.*?</style>|<[^>]*>|\s", "", data["text/html"], flags=re.S), cell.source
            else:
                assert not re.match(r"\w*(Box|Widget|interactive)\(", data.get("text/plain", "")), cell.source
