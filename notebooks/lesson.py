"""Read a lesson's source, and make from it the student's copy and the solutions. See docs/lessons.md."""

import ast
import hashlib
import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

import nbformat
from nbformat import NotebookNode

FOLDER = Path(__file__).parent
MARK = "# solution"
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
HOW_TO_PLAY = (
    "> Run each cell with **Shift+Enter**, from the top, and start from the top again whenever you reopen "
    "the lesson. Change any word or number and see what happens: **Ctrl+Z** in a cell undoes your typing. "
    "To get the whole original back, rename this file and start `latinlab` again, or on Binder open the "
    "link afresh."
)
_FENCE = re.compile(r"^```(python|python check|python varies|edits)\n(.*?)\n```$", re.MULTILINE | re.DOTALL)
_NEW_CELL = re.compile(r"\n\n(?=#+ |\*\*Exercise |\*\*Solution\.)")
_EDIT = re.compile(r"(.+) -> (.+?)( +# refused)?")


@dataclass(frozen=True)
class Edit:
    """A cell as a student might change it. A refused edit must get one helpful line instead of a result."""

    source: str
    refused: bool


@dataclass
class Cell:
    """A piece of a lesson's source."""

    kind: str  # prose, code or check
    source: str
    varies: bool = False  # its output differs between machines
    explains: bool = False  # it is part of an exercise's explanation, which students do not get
    edits: list[Edit] = field(default_factory=list)

    @property
    def is_exercise(self) -> bool:
        return self.kind == "code" and MARK in self.source

    @property
    def uses(self) -> set[str]:
        """Every name in the code."""
        return {node.id for node in ast.walk(ast.parse(self.source)) if isinstance(node, ast.Name)}

    @property
    def defines(self) -> set[str]:
        """The names that the code leaves for later cells, not counting those of loops."""
        names = set()
        for node in ast.parse(self.source).body:
            if isinstance(node, ast.FunctionDef):
                names.add(node.name)
            elif isinstance(node, ast.Assign):
                parts = (part for target in node.targets for part in ast.walk(target))
                names |= {p.id for p in parts if isinstance(p, ast.Name) and isinstance(p.ctx, ast.Store)}
        return names


def sources(folder: Path = FOLDER) -> list[Path]:
    """The source of every lesson, in order."""
    return sorted((folder / "source").glob("[0-9]*.md"))


def generated(source: Path) -> tuple[Path, Path]:
    """Where the student's copy of a lesson is kept, and where its solutions are."""
    folder, name = source.parent.parent, f"{source.stem}.ipynb"
    return folder / name, folder / "solutions" / name


def read(source: Path) -> list[Cell]:
    """The cells of a lesson, with the note on how to use it after the first."""
    pieces = _FENCE.split(source.read_text(encoding="utf-8"))
    cells = _prose(pieces[0])
    for fence, text, after in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        if fence == "edits":
            cell = next(cell for cell in reversed(cells) if cell.kind == "code")
            cell.edits += [_edit(cell.source, line) for line in text.splitlines()]
        else:
            cells.append(Cell("check" if fence == "python check" else "code", text, fence == "python varies"))
        cells += _prose(after)
    explaining = False
    for cell in cells:
        if cell.source.startswith(("**Exercise ", "**Solution.")):
            explaining = cell.source.startswith("**Solution.")
        cell.explains = explaining
    return [cells[0], Cell("prose", HOW_TO_PLAY), *cells[1:]]


def blanked(source: str) -> str:
    """The code with `...` for each value, or function's body, that is marked as a solution.

    >>> blanked("total = 2 + 2  # solution")
    'total = ...  # your answer'
    """
    lines = source.split("\n")
    for node in reversed(ast.parse(source).body):
        if isinstance(node, ast.Assign) and lines[node.end_lineno - 1].endswith(MARK):
            target = ast.get_source_segment(source, node.targets[0])
            lines[node.lineno - 1 : node.end_lineno] = [f"{target} = ...  # your answer"]
        elif isinstance(node, ast.FunctionDef) and lines[node.lineno - 1].endswith(MARK):
            lines[node.lineno - 1] = lines[node.lineno - 1].removesuffix(MARK).rstrip()
            kept = node.body[0].end_lineno if ast.get_docstring(node) else node.lineno
            lines[kept : node.end_lineno] = ["    return ...  # your answer"]
    if any(MARK in line for line in lines):
        raise ValueError(f"'{MARK}' must end an assignment or a def line, at the left margin:\n{source}")
    return "\n".join(lines)


def student_copy(source: Path) -> NotebookNode:
    """The lesson with its answers taken out, not yet run."""
    cells = [cell for cell in read(source) if cell.kind != "check" and not cell.explains]
    student = _notebook([(cell, blanked(cell.source) if cell.is_exercise else cell.source) for cell in cells])
    link = f"The exercises are explained in [the solutions to this lesson](solutions/{source.stem}.ipynb)."
    student.cells.append(nbformat.v4.new_markdown_cell(link, id="solutions", metadata=_slide("skip")))
    return student


def solutions_copy(source: Path) -> NotebookNode:
    """The lesson with its answers and their explanations, not yet run."""
    cells = [cell for cell in read(source) if cell.kind != "check"]
    return _notebook([(cell, cell.source.replace(f"  {MARK}", "")) for cell in cells])


def _prose(text: str) -> list[Cell]:
    return [Cell("prose", part.strip()) for part in _NEW_CELL.split(text) if part.strip()]


def _edit(source: str, line: str) -> Edit:
    found = _EDIT.fullmatch(line)
    if not found or found[1] not in source:
        raise ValueError(f"The edit {line!r} is not 'old -> new', with 'old' in this cell:\n{source}")
    return Edit(source.replace(found[1], found[2]), refused=bool(found[3]))


def _slide(kind: str) -> dict[str, dict[str, str]]:
    return {"slideshow": {"slide_type": kind}}


def _notebook(cells: list[tuple[Cell, str]]) -> NotebookNode:
    """A section starts a slide, and any other prose a subslide. An id changes only when its cell does."""
    nodes, seen = [], Counter()
    for cell, text in cells:
        seen[text] += 1
        name = hashlib.sha256(f"{seen[text]}{text}".encode()).hexdigest()[:8]
        if cell.kind == "prose":
            slide = "skip" if text == HOW_TO_PLAY else "slide" if re.match("##? ", text) else "subslide"
            node = nbformat.v4.new_markdown_cell(text, id=name, metadata=_slide(slide))
        else:
            node = nbformat.v4.new_code_cell(
                text, id=name, metadata={"tags": ["varies"]} if cell.varies else {}
            )
        nodes.append(node)
    return nbformat.v4.new_notebook(cells=nodes, metadata=nbformat.from_dict(METADATA))
