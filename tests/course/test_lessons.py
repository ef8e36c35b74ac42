"""What every committed lesson must be, checked without running it."""

import base64
import json
import re

import nbformat
import pytest

from latinlab.exercises import CORRECT, UNTRIED
from notebooks.refresh import FOLDER, PLOT, WIDGET, is_exercise, solutions, student_version, tidied

STUDENTS = sorted(FOLDER.glob("[0-9]*.ipynb"))
REMEDY = "run python notebooks/refresh.py"
each_solution = pytest.mark.parametrize("path", solutions(), ids=lambda path: path.stem)
each_notebook = pytest.mark.parametrize(
    "path", STUDENTS + solutions(), ids=lambda path: path.relative_to(FOLDER).as_posix()
)


def cells(path, kind):
    return [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == kind]


def printed(cell):
    return "".join(output.get("text", "") for output in cell.outputs)


def test_lessons_are_numbered_in_order_and_each_has_both_versions():
    assert [path.name for path in STUDENTS] == [path.name for path in solutions()]
    assert [int(path.name[:2]) for path in STUDENTS] == list(range(1, 13))


@each_solution
def test_the_student_version_is_in_step_with_its_solution(path):
    solution, student = nbformat.read(path, 4), nbformat.read(FOLDER / path.name, 4)
    assert solution == tidied(solution), REMEDY
    for ours, theirs in zip(solution.cells, student.cells, strict=False):
        if is_exercise(ours):
            assert CORRECT in printed(ours) and "Hint:" not in printed(ours), ours.source
            assert UNTRIED in printed(theirs) and CORRECT not in printed(theirs), theirs.source
            theirs.outputs = []
    assert student == student_version(solution, path.name), REMEDY


@each_solution
def test_a_lesson_has_a_question_goals_a_recap_and_exercises(path):
    prose = [cell.source for cell in cells(path, "markdown")]
    assert re.match(r"# .+\?\n", prose[0])
    assert re.search(r"You will be able to.*\n+- ", prose[0])
    _, _, ending = "\n".join(prose).partition("\n## Recap\n")
    _, _, exercises = ending.partition("\n## Exercises\n")
    numbers = re.findall(r"\*\*Exercise (\d)", exercises)
    assert 2 <= len(numbers) <= 4 and numbers == list("1234")[: len(numbers)]
    assert sum(map(is_exercise, cells(path, "code"))) == len(numbers)


@each_solution
def test_few_cells_escape_comparison_and_an_assert_follows_them(path):
    code = cells(path, "code")
    assert not any("NBVAL_" in cell.source for cell in code)
    exempt = [
        at for at, cell in enumerate(code) if any("nbval" in tag for tag in cell.metadata.get("tags", []))
    ]
    assert len(exempt) <= len(code) / 3
    for at in exempt:
        assert code[at].metadata.tags == ["nbval-ignore-output"]
        assert any(re.search(r"^ *assert ", cell.source, re.M) for cell in code[at : at + 2]), code[at].source


@each_notebook
def test_a_notebook_is_small_and_its_links_lead_somewhere(path):
    assert path.stat().st_size < 1_100_000
    for cell in cells(path, "markdown"):
        for target in re.findall(r"\]\((?!https?:|#)([^)#\s]+)", cell.source):
            assert (path.parent / target).exists(), target


@each_notebook
def test_every_cell_was_run_and_nothing_is_blank_on_github(path):
    code = cells(path, "code")
    # nbval compares nothing in a cell that has no number.
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1)), REMEDY
    for cell in code:
        for output in cell.outputs:
            data = output.get("data", {})
            assert output.output_type != "error" and output.get("name") != "stderr", cell.source
            assert WIDGET not in data
            assert not re.search(
                r"/(home|Users|tmp|work)/|site-packages| at 0x", json.dumps(data.get("text/plain"))
            )
            assert not re.search(r"/(home|Users|tmp|work)/|site-packages", output.get("text", ""))
            if PLOT in data:
                assert base64.b64decode(data.get("image/png", "")).startswith(b"\x89PNG"), REMEDY
            elif "text/html" in data:
                assert re.sub(r"<style.*?</style>|<[^>]*>|\s", "", data["text/html"], flags=re.S), cell.source
            else:
                assert not re.match(r"\w*(Box|Widget|interactive)\(", data.get("text/plain", "")), cell.source
