"""Each lesson as a student first meets it: one core, an empty cache and nothing downloaded."""

import os
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from benchmarks.timing import PEAK, Row
from notebooks.lesson import generated, sources


def measure(path: Path) -> Row:
    """The time from starting the kernel to its last cell, and its peak memory (on Linux)."""
    notebook = nbformat.read(path, 4)
    notebook.cells.append(nbformat.v4.new_code_cell(f"print({PEAK})"))
    core = {min(os.sched_getaffinity(0))}
    with tempfile.TemporaryDirectory() as empty:
        env = os.environ | {"LATINLAB_CACHE": empty, "NUMBA_CACHE_DIR": empty}
        env.pop("LATINLAB_MIRROR", None)
        start = time.perf_counter()
        NotebookClient(notebook, timeout=600, store_widget_state=False).execute(
            cwd=empty, env=env, preexec_fn=lambda: os.sched_setaffinity(0, core)
        )
        seconds = time.perf_counter() - start
    peak = float(notebook.cells[-1].outputs[0].text)
    return Row(f"Lesson {path.stem}", seconds, peak_mb=peak)


def run() -> Iterator[Row]:
    for source in sources():
        yield measure(generated(source)[1])
