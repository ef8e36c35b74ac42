"""Put the lessons, or the assignments, in a folder of the user's own."""

import json
from pathlib import Path

from latinlab._support.storage import ASSIGNMENTS, NOTEBOOKS
from latinlab.course.folders import deliver


def lesson_files(solutions: bool = True) -> dict[str, bytes]:
    """Each notebook of the course, under its path in the students' folder."""
    paths = [*NOTEBOOKS.glob("*.ipynb"), *(NOTEBOOKS.glob("solutions/*.ipynb") if solutions else [])]
    files = {path.relative_to(NOTEBOOKS).as_posix(): path.read_bytes() for path in sorted(paths)}
    return files if solutions else {name: _unlinked(content) for name, content in files.items()}


def _unlinked(lesson: bytes) -> bytes:
    """A lesson without the cell that links to its solutions."""
    notebook = json.loads(lesson)
    notebook["cells"] = [cell for cell in notebook["cells"] if cell["id"] != "solutions"]
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode()


def copy_lessons(folder: str | Path, solutions: bool = True) -> list[str]:
    """Copy missing lessons, and renew those still as they were copied. Edited ones stay, and are returned."""
    return deliver(lesson_files(solutions), folder, ".latinlab-lessons.json")


def copy_assignments(folder: str | Path) -> list[str]:
    """Make `folder` an nbgrader course, which holds the answers. Edited files stay, and are returned."""
    files = {f"source/{path.stem}/{path.name}": path.read_bytes() for path in ASSIGNMENTS.glob("*.ipynb")}
    files["nbgrader_config.py"] = (ASSIGNMENTS / "nbgrader_config.py").read_bytes()
    return deliver(files, folder, ".latinlab-assignments.json")
