"""The `latinlab` commands, from start to finish or, for the two servers, to their first page."""

import os
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from pathlib import Path

import psutil

from benchmarks.timing import Row, in_new_process
from latinlab import downloads
from tests.browser.servers import serving


def run() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for source in downloads.SOURCES:
            file = downloads.fetch(source)
            (folder / file.name).symlink_to(file)
        env = os.environ | {"LATINLAB_CACHE": str(folder / "cache"), "LATINLAB_MIRROR": name}
        env["NUMBA_CACHE_DIR"] = str(folder / "numba")
        for command, note in [
            ("study", ""),
            ("download", "from a local mirror"),
            ("site", ""),
        ]:
            arguments = [command, "--folder", str(folder / "site")] if command == "site" else [command]
            took, peak = in_new_process(f"from latinlab.cli import main; main({arguments!r})", env)
            yield Row(f"`latinlab {command}`", took, peak_mb=peak, note=note)
        took, memory = first_page(folder)
        yield Row("`latinlab`", took, peak_mb=memory, note="until JupyterLab sends its page")
        took, memory = first_page(folder, "app")
        yield Row("`latinlab app`", took, peak_mb=memory, note="with the explorer built")


def first_page(folder: Path, *command: str) -> tuple[float, float]:
    """The time until a server has sent its first page, and the MB that it and its kernels then hold."""
    browser = urllib.request.build_opener(urllib.request.HTTPCookieProcessor)
    start = time.perf_counter()
    with serving([sys.executable, "-m", "latinlab", *command, "--no-browser"], folder) as address:
        browser.open(address).read()
        took = time.perf_counter() - start
        family = psutil.Process().children(recursive=True)
        return took, sum(each.memory_info().rss for each in family) / 1e6
