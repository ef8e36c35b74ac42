"""Run the solutions, save their outputs and pictures, and generate the students' versions from them.

    python notebooks/refresh.py                 every lesson
    python notebooks/refresh.py 04 counting     the lessons with these in their names

A lesson's one source is its notebook in solutions/. An exercise is a cell with `# solution` at the end of
an assignment or a return statement: the student gets `...` in place of that value. Pictures need Chromium.
"""

import argparse
import ast
import asyncio
import base64
import copy
import hashlib
import json
import os
import shutil
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode

from latinlab._support.progress import PROGRESS

FOLDER = Path(__file__).parent
MARK = "# solution"
PLOT, WIDGET = "application/vnd.plotly.v1+json", "application/vnd.jupyter.widget-view+json"
RENDERER = {"PLOTLY_RENDERER": "plotly_mimetype"}  # what JupyterLab gets, whichever editor started us
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def solutions(folder: Path = FOLDER) -> list[Path]:
    """The source of every lesson, in order."""
    return sorted((folder / "solutions").glob("[0-9]*.ipynb"))


def is_exercise(cell: NotebookNode) -> bool:
    """Whether the student's version of this cell differs from the solution's."""
    return cell.cell_type == "code" and MARK in cell.source


def blanked(source: str) -> str:
    """The code with `...` for each value marked as a solution.

    >>> blanked("total = 2 + 2  # solution")
    'total = ...  # your answer'
    """
    lines = source.split("\n")
    marked = [
        node
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Assign | ast.Return) and lines[node.end_lineno - 1].endswith(MARK)
    ]
    for node in sorted(marked, key=lambda node: -node.lineno):
        start = "return"
        if isinstance(node, ast.Assign):
            start = f"{ast.get_source_segment(source, node.targets[0])} ="
        lines[node.lineno - 1 : node.end_lineno] = [f"{' ' * node.col_offset}{start} ...  # your answer"]
    if any(MARK in line for line in lines):
        raise ValueError(f"'{MARK}' must end an assignment or a return statement:\n{source}")
    return "\n".join(lines)


def tidied(notebook: NotebookNode) -> NotebookNode:
    """The notebook with no editor's metadata, and ids that change only when their cell does."""
    cells, seen = copy.deepcopy(notebook.cells), Counter()
    for cell in cells:
        seen[cell.source] += 1
        cell.id = hashlib.sha256(f"{seen[cell.source]}{cell.source}".encode()).hexdigest()[:8]
        cell.metadata = NotebookNode({"tags": cell.metadata.tags} if cell.metadata.get("tags") else {})
    return nbformat.v4.new_notebook(cells=cells, metadata=nbformat.from_dict(METADATA))


def student_version(solution: NotebookNode, name: str) -> NotebookNode:
    """The solution with its answers taken out, and a link to them."""
    student = copy.deepcopy(solution)
    for cell in filter(is_exercise, student.cells):
        cell.source, cell.outputs = blanked(cell.source), []
    link = f"The exercises are worked in [the solutions to this lesson](solutions/{name})."
    student.cells.append(nbformat.v4.new_markdown_cell(link, id="solutions"))
    return student


def lasting(outputs: list[NotebookNode]) -> list[NotebookNode]:
    """The outputs without progress bars, which clear themselves in a live notebook."""
    return [output for output in outputs if output.get("metadata") != PROGRESS]


def execute(solution: NotebookNode, student: NotebookNode, folder: Path) -> None:
    """Fill in the outputs of both versions from one run, in which each exercise is tried and then solved."""
    pairs = [pair for pair in zip(solution.cells, student.cells, strict=False) if pair[0].cell_type == "code"]
    run = nbformat.v4.new_notebook(metadata=nbformat.from_dict(METADATA))
    run.cells = [cell for ours, theirs in pairs for cell in ([theirs, ours] if is_exercise(ours) else [ours])]
    client = NotebookClient(run, timeout=600, record_timing=False, store_widget_state=False)
    client.coalesce_streams = True
    client.execute(cwd=str(folder), env=os.environ | RENDERER)
    for count, (ours, theirs) in enumerate(pairs, 1):
        if not is_exercise(ours):
            theirs.outputs = ours.outputs
        for cell in (ours, theirs):
            cell.execution_count, cell.outputs = count, lasting(cell.outputs)
            for output in cell.outputs:
                output.get("data", {}).pop(WIDGET, None)  # dead without a kernel, and it hides the fallback
                if "execution_count" in output:
                    output.execution_count = count


def figures(*notebooks: NotebookNode) -> Iterator[tuple[str, NotebookNode]]:
    """Each plot as text, with the bundle of output that holds it."""
    for cell in (cell for notebook in notebooks for cell in notebook.cells):
        for output in cell.get("outputs", []):
            if PLOT in output.get("data", {}):
                yield json.dumps(output.data[PLOT], sort_keys=True), output.data


async def draw(plots: set[str]) -> dict[str, str]:
    """A PNG of each plot, for GitHub, which runs no JavaScript. One browser draws them all."""
    from kaleido import Kaleido

    pictures = {}
    async with Kaleido(path=shutil.which("chromium"), mathjax=False, timeout=300) as browser:
        for plot in plots:
            figure = json.loads(plot)
            size = {side: figure["layout"].get(side, 600) for side in ("width", "height")}
            png = await browser.calc_fig(figure, opts={"format": "png", "scale": 1, **size})
            pictures[plot] = base64.b64encode(png).decode()
    return pictures


def refresh(path: Path, pictures: bool = True) -> None:
    """Rewrite a solution and its student's version. A plot that has not changed keeps its picture."""
    student_path = path.parent.parent / path.name
    before = [nbformat.read(each, 4) for each in (path, student_path) if each.exists()]
    drawn = {plot: bundle["image/png"] for plot, bundle in figures(*before) if "image/png" in bundle}
    solution = tidied(before[0])
    student = student_version(solution, path.name)
    execute(solution, student, path.parent)
    if pictures and (new := {plot for plot, _ in figures(solution, student)} - set(drawn)):
        drawn |= asyncio.run(draw(new))
    for plot, bundle in figures(solution, student):
        if plot in drawn:
            bundle["image/png"] = drawn[plot]
    nbformat.write(solution, path)
    nbformat.write(student, student_path)


def main() -> None:
    """Refresh the lessons named on the command line."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("lessons", nargs="*", help="numbers or parts of names; by default every lesson")
    parser.add_argument("--no-pictures", action="store_true", help="draw no new pictures, while drafting")
    options = parser.parse_args()
    for name in options.lessons:
        if not any(name in path.stem for path in solutions()):
            parser.error(f"no lesson in {FOLDER / 'solutions'} has {name!r} in its name")
    for path in solutions():
        if any(name in path.stem for name in options.lessons or [""]):
            print(path.stem, flush=True)
            try:
                refresh(path, pictures=not options.no_pictures)
            except CellExecutionError as error:
                sys.exit(f"{error}\n{path.name} is unchanged.")


if __name__ == "__main__":
    main()
