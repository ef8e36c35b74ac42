"""Run the lessons' sources, and write the students' copies and the solutions, with outputs and pictures.

    python -m notebooks.refresh                 every lesson
    python -m notebooks.refresh 04 counting     the lessons with these in their names

Pictures need Chromium. docs/lessons.md says how a lesson is written.
"""

import argparse
import asyncio
import base64
import json
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook
from traitlets.config import Config

from latinlab._support.progress import PROGRESS
from notebooks.lesson import METADATA, blanked, generated, read, solutions_copy, sources, student_copy

PLOT, WIDGET = "application/vnd.plotly.v1+json", "application/vnd.jupyter.widget-view+json"
RENDERER = {"PLOTLY_RENDERER": "plotly_mimetype"}  # what JupyterLab gets, whichever editor started us
FOR_CHECKS = "from latinlab.exercises.key import is_right"


class LessonError(Exception):
    """A cell or a check raised an error, or wrote a warning."""


def run(source: Path, afterwards: Sequence[NotebookNode] = ()) -> tuple[NotebookNode, NotebookNode]:
    """The student's copy and the solutions, from one run in which each exercise is tried and then solved.

    The cells `afterwards` are run next in the same kernel, and keep their outputs, errors included.
    """
    every, for_student, for_solutions = [new_code_cell(FOR_CHECKS)], [], []
    for cell in read(source):
        if cell.kind == "prose":
            continue
        solved = new_code_cell(cell.source)
        tried = new_code_cell(blanked(cell.source)) if cell.is_exercise else solved
        every += [tried, solved] if cell.is_exercise else [solved]
        if cell.kind == "code":
            for_solutions.append(solved)
            for_student += [] if cell.explains else [tried]
    execute([*every, *afterwards])
    if faults := [f"{cell.source}\n--> {fault}" for cell in every for fault in complaints(cell)]:
        raise LessonError("\n\n".join([f"In {source.name}:", *faults]))
    return _filled(student_copy(source), for_student), _filled(solutions_copy(source), for_solutions)


def execute(cells: list[NotebookNode]) -> None:
    """Run the cells in a new kernel and an empty folder, and keep what a saved notebook should show."""
    notebook = new_notebook(metadata=nbformat.from_dict(METADATA))
    notebook.cells = cells
    options = {"record_timing": False, "store_widget_state": False, "coalesce_streams": True}
    with tempfile.TemporaryDirectory() as folder:
        # A port that was chosen for the kernel can be taken by another process before the kernel starts.
        sockets = {} if sys.platform == "win32" else {"transport": "ipc", "ip": f"{folder}/.kernel"}
        config = Config(KernelManager=sockets)
        NotebookClient(notebook, timeout=600, allow_errors=True, config=config, **options).execute(
            cwd=folder, env=os.environ | RENDERER
        )
    for cell in cells:
        cell.outputs = list(filter(_lasts, cell.outputs))


def complaints(cell: NotebookNode) -> list[str]:
    """The errors and warnings among a cell's outputs."""
    texts = ["\n".join(output.traceback) for output in cell.outputs if output.output_type == "error"]
    texts += [output.text for output in cell.outputs if output.get("name") == "stderr"]
    return [re.sub(r"\x1b\[[\d;]*m", "", text) for text in texts]  # without the terminal's colours


def _lasts(output: NotebookNode) -> bool:
    """A progress bar clears itself, and a live widget is dead without its kernel: its plain table stays."""
    return output.get("metadata") != PROGRESS and WIDGET not in output.get("data", {})


def _filled(notebook: NotebookNode, ran: list[NotebookNode]) -> NotebookNode:
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    for count, (cell, done) in enumerate(zip(code, ran, strict=True), 1):
        cell.execution_count, cell.outputs = count, nbformat.from_dict(done.outputs)
        for output in cell.outputs:
            if "execution_count" in output:
                output.execution_count = count
    return notebook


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


def refresh(source: Path, pictures: bool = True) -> None:
    """Rewrite a lesson's two notebooks. A plot that has not changed keeps its picture."""
    before = [nbformat.read(path, 4) for path in generated(source) if path.exists()]
    drawn = {plot: bundle["image/png"] for plot, bundle in figures(*before) if "image/png" in bundle}
    notebooks = run(source)
    if pictures and (new := {plot for plot, _ in figures(*notebooks)} - set(drawn)):
        drawn |= asyncio.run(draw(new))
    for plot, bundle in figures(*notebooks):
        if plot in drawn:
            bundle["image/png"] = drawn[plot]
    for notebook, path in zip(notebooks, generated(source), strict=True):
        nbformat.write(notebook, path)


def main() -> None:
    """Refresh the lessons named on the command line."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("lessons", nargs="*", help="numbers or parts of names; by default every lesson")
    parser.add_argument("--no-pictures", action="store_true", help="draw no new pictures, while drafting")
    options = parser.parse_args()
    for name in options.lessons:
        if not any(name in source.stem for source in sources()):
            parser.error(f"no lesson has {name!r} in its name")
    for source in sources():
        if any(name in source.stem for name in options.lessons or [""]):
            print(source.stem, flush=True)
            try:
                refresh(source, pictures=not options.no_pictures)
            except LessonError as error:
                sys.exit(f"{error}\n\nIts notebooks are unchanged.")


if __name__ == "__main__":
    main()
