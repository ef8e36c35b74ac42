"""The assignments, taken through nbgrader by students who answer rightly, wrongly and not at all."""

import csv
import getpass
import re
import subprocess
import sys

import nbformat
import pytest

from latinlab._support.storage import ASSIGNMENTS
from latinlab.cli import main

NAMES = sorted(path.stem for path in ASSIGNMENTS.glob("*.ipynb"))

# A likely mistake for each question. Most get past the checks that a student can see.
WRONG = {
    "words": "tokens, forms, lemmas = 9, 7, 7",
    "context": "def context(s, at, window): return s[max(0, at - 1) : at] + s[at + 1 : at + window + 1]",
    "counts": "canis, poeta = [1, 1, 0], [0, 1, 1]",
    "cosine": "def cosine(a, b): return abs(np.dot(a, b)) / np.linalg.norm(a) / np.linalg.norm(b)",
    "changes": "copied, renamed, added, dropped = 'falls', 'rises', 'falls', 'rises'",
    "chance": "odd_chance, top_chance = 1 / 8, 21 / 2001",
    "precision": "def precision_and_recall(word, nearest, category): return 1 / 4, 1 / 2",
    "odd": "def odd_one_out(vectors): return (unit(vectors) @ unit(vectors)[0]).argmin()",
    "table": "established = [2, 3, 5]",
    "categories": "mine = {name: ['rex', 'dux', 'miles', 'navis', 'aqua'] for name in 'abc'}",
    "rates": "earlier_rate, later_rate, proves_new_meaning = 1.5, 3, True",
    "turning": "safe = [2, 3, 4]",
    "turnover": "def turnover(a, b): return 1 - len(set(a) & set(b)) / (2 * len(a) - len(set(a) & set(b)))",
    "control": "def p_value(seen, rest): return (1 + sum(each > seen for each in rest)) / (1 + len(rest))",
    "many": "by_chance, fewest_controls = 8, 1000",
}


def nbgrader(folder, *arguments):
    command = [sys.executable, "-m", "nbgrader", *arguments, f"--Exchange.cache={folder.parent / 'cache'}"]
    command += [f"--Exchange.root={folder.parent / 'exchange'}", "--CourseDirectory.course_id=latinlab"]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr


def answers(notebook):
    """The cells that a student fills in, by their names."""
    cells = [cell for cell in notebook.cells if cell.metadata.get("nbgrader", {}).get("solution")]
    return {cell.metadata.nbgrader.grade_id: cell for cell in cells}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    pytest.importorskip("nbgrader", reason="needs the marking extra: python run.py nbgrader --version")
    folder = tmp_path_factory.mktemp("schola mea") / "marking"
    assert main(["assignments", "--folder", str(folder)]) == 0
    nbgrader(folder, "generate_assignment", "*")
    return folder


@pytest.mark.parametrize("name", NAMES)
def test_no_answer_reaches_the_students_copy(course, name):
    [file] = (course / "release" / name).iterdir()
    released = nbformat.read(file, 4)
    shown = {line.strip() for cell in released.cells for line in cell.source.splitlines()}
    source = "\n".join(cell.source for cell in nbformat.read(ASSIGNMENTS / file.name, 4).cells)
    secrets = re.findall(r"### BEGIN.*?\n(.*?)### END", source, re.DOTALL)
    assert len(secrets) >= 9 and not shown & {line.strip() for line in "".join(secrets).splitlines()} - {""}
    assert "Marking scheme" in source and "Marking scheme" not in file.read_text(encoding="utf-8")
    assert not any(cell.get("outputs") for cell in released.cells)


@pytest.mark.skipif(sys.platform == "win32", reason="nbgrader's exchange does not run on Windows")
@pytest.mark.parametrize("name", NAMES)
def test_right_wrong_and_blank_work_get_ten_nought_and_nought(course, name):
    (course.parent / "exchange").mkdir(exist_ok=True)
    (desk := course.parent / "desk").mkdir(exist_ok=True)
    nbgrader(course, "release_assignment", name)
    nbgrader(desk, "fetch_assignment", name)
    work = nbformat.read(file := desk / name / f"{name}.ipynb", 4)
    for student, written in [("blank", {}), ("wrong", WRONG)]:  # these two hand in a file
        for question, cell in answers(work).items():
            cell.source = written.get(question, cell.source)
        (handed_in := course / "submitted" / student / name).mkdir(parents=True)
        nbformat.write(work, handed_in / file.name)
    assert not any("NotImplementedError" in cell.source for cell in answers(work).values())
    for question, cell in answers(nbformat.read(ASSIGNMENTS / file.name, 4)).items():
        answers(work)[question].source = cell.source
    nbformat.write(work, file)
    nbgrader(desk, "submit", name)
    nbgrader(course, "collect", name)
    nbgrader(course, "autograde", name)
    nbgrader(course, "export")
    with (course / "grades.csv").open(encoding="utf-8") as grades:
        rows = [row for row in csv.DictReader(grades) if row["assignment"] == name]
    marks = {row["student_id"]: (float(row["score"]), float(row["max_score"])) for row in rows}
    assert marks == {getpass.getuser(): (10, 15), "wrong": (0, 15), "blank": (0, 15)}
    right = nbformat.read(course / "autograded" / getpass.getuser() / name / file.name, 4)
    assert not [out for cell in right.cells for out in cell.get("outputs", []) if out.output_type == "error"]
