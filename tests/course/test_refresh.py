"""The making of a lesson's two versions, and proof that the test command notices when one goes wrong."""

import re
import shutil
import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from latinlab.exercises import CORRECT, UNTRIED
from notebooks.refresh import FOLDER, PLOT, blanked, refresh, tidied

TABLE = "pd.DataFrame({'word': ['rex'], 'similarity': [0.75]})"
CHART = "ll.plots.bars(pd.DataFrame({'word': ['rex'], 'count': [17]}), 'word', 'count')"
SLIDE = "verse = ll.widgets.window()\nverse.position.value = 1\nassert verse.pairs[0][0] == 'Flectere'\nverse"
LESSON = [
    "import pandas as pd\nimport latinlab as ll\nfrom latinlab.exercises import check",
    "from latinlab._support.progress import progress\nprint(sum(progress(range(4))))",
    "total = 2 + 2  # solution\ncheck(total, 4, hint='Add.')",
    TABLE,
    CHART,
    SLIDE,
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A course of one refreshed lesson."""
    folder = tmp_path_factory.mktemp("course")
    (folder / "solutions").mkdir()
    nbformat.write(new_notebook(cells=list(map(new_code_cell, LESSON))), folder / "solutions/01-trial.ipynb")
    refresh(folder / "solutions/01-trial.ipynb", pictures=False)
    return folder


@pytest.mark.parametrize(
    "solution, student",
    [
        ("a = 1\nb, c = f(\n    a,\n)  # solution\nb", "a = 1\nb, c = ...  # your answer\nb"),
        ("def f(x):\n    return x == 'ā'  # solution", "def f(x):\n    return ...  # your answer"),
        ("a = 1  # solution\nb = 2  # solution", "a = ...  # your answer\nb = ...  # your answer"),
    ],
)
def test_answers_are_blanked(solution, student):
    assert blanked(solution) == student


def test_a_mark_that_would_leave_the_answer_showing_is_refused():
    with pytest.raises(ValueError, match="must end an assignment"):
        blanked("print(42)  # solution")


def test_ids_are_distinct_and_outlast_an_insertion():
    def ids(*sources):
        return [cell.id for cell in tidied(new_notebook(cells=list(map(new_code_cell, sources)))).cells]

    assert len(set(ids("a", "b", "a"))) == 3
    assert ids("new", "a", "b", "a")[1:] == ids("a", "b", "a")


def test_one_run_fills_in_both_versions(folder):
    student, solution = (nbformat.read(at / "01-trial.ipynb", 4) for at in (folder, folder / "solutions"))
    assert [output.text for output in student.cells[1].outputs] == ["6\n"]
    assert student.cells[2].outputs[0].text.startswith(UNTRIED)
    assert solution.cells[2].outputs[0].text.startswith(CORRECT)
    assert PLOT in student.cells[4].outputs[0].data
    assert set(student.cells[5].outputs[0].data) == {"text/html", "text/plain"}
    assert "widgets" not in student.metadata


def test_a_wrong_number_and_a_broken_callback_each_fail_the_test_command(folder, tmp_path):
    lesson = nbformat.read(folder / "01-trial.ipynb", 4)
    table, chart, slide = lesson.cells[3:6]
    deaf = SLIDE.replace(
        "verse.position.value = 1", "verse.position.unobserve_all()\nverse.position.value = 1"
    )
    raising = SLIDE.replace(
        "verse.position.value = 1", "verse.size.observe(lambda _: 1 / 0)\nverse.size.value = 3"
    )
    faults = [
        (table, TABLE.replace("0.75", "0.76"), "Cell outputs differ"),
        (chart, CHART.replace("17", "18"), "Cell outputs differ"),
        (slide, deaf, "AssertionError"),
        (slide, raising, "ZeroDivisionError"),
    ]
    for cell, source, _ in faults:
        lesson.cells.append(new_code_cell(source, outputs=cell.outputs, execution_count=cell.execution_count))
    (tmp_path / "notebooks").mkdir()
    nbformat.write(lesson, tmp_path / "notebooks/01-trial.ipynb")
    for name in ("pyproject.toml", "notebooks/conftest.py", "notebooks/refresh.py"):
        shutil.copy(FOLDER.parent / name, tmp_path / name)

    command = [sys.executable, "-m", "pytest", "-k", "trial", "--color=no"]  # the project's options and paths
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", errors="replace")

    assert done.returncode == 1 and f"{len(faults)} failed, {len(LESSON)} passed" in done.stdout, done.stdout
    reports = re.split(r"_+ \S+::Cell \d+ _+", done.stdout)[1:]
    for (_, source, complaint), report in zip(faults, reports, strict=True):
        assert source in report and complaint in report
