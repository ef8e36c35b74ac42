"""How soon a widget answers in Python, and how soon the browser has repainted after a click."""

import shutil
import statistics
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import latinlab as ll
from benchmarks.timing import Row, seconds

WORDS = ["rex", "aqua", "amor", "navis", "deus", "equus", "urbs", "lex", "vinum", "corpus", "bellum", "arbor"]

# From a click on a row to the frame after the one in which the map shows that row's word.
_CLICK = """row => new Promise(done => {
    const start = performance.now(), word = row.querySelector("b").textContent;
    const drawn = () => document.querySelector(".textpoint text").textContent === word;
    const look = () => requestAnimationFrame(drawn() ? () => done((performance.now() - start) / 1000) : look);
    row.click();
    look();
})"""


def _row(work: str, times: list[float], target: int) -> Row:
    note = f"median of {len(times)}; slowest {max(times) * 1000:.0f} ms; target {target} ms"
    return Row(work, statistics.median(times), note=note)


def in_python() -> Iterator[Row]:
    """Each widget's answer to a change, with a new word each time, after one change to warm it up."""
    emb = ll.load_embedding()
    explorer, sums, atlas = ll.explore(emb), ll.widgets.arithmetic(emb), ll.widgets.atlas(emb)
    odd, top = ll.widgets.odd_one_out(emb), ll.widgets.top_k(emb)
    window, learning = ll.widgets.window(), ll.widgets.learning()
    changes: dict[str, Callable[[str], object]] = {
        "explorer: a new word": explorer.go,
        "arithmetic: a new sum": lambda word: setattr(sums.expression, "value", f"{word} - vir + femina"),
        "atlas: a new word": atlas.go,
        "odd one out: a round and its guess": lambda _: (odd.next_round(), odd.guess(odd.odd)),
        "top k: a round and its guess": lambda word: (top.next_round(), top.guess(word)),
        "window: one word along": lambda _: setattr(window.position, "value", window.position.value % 6 + 1),
        "learning: one step": lambda _: setattr(learning.step, "value", learning.step.value + 1),
    }
    for work, change in changes.items():
        times = [seconds(lambda: change(word)) for word in WORDS]  # noqa: B023 (called at once)
        yield _row(f"Widget in Python, {work}", times[1:], 30)


def in_browser(chromium: str) -> Row:
    """Clicks on the explorer's rows, in JupyterLab."""
    from tests.browser.driver import jupyterlab

    with tempfile.TemporaryDirectory() as folder, jupyterlab(Path(folder), chromium) as lab:
        output = lab.run("import latinlab as ll; ll.explore()")
        output.locator(".textpoint").first.wait_for()
        times = []
        for turn in range(len(WORDS)):
            lab.page.wait_for_timeout(500)  # a reader's pause
            times.append(output.locator("tr[data-action]").nth(turn % 10).evaluate(_CLICK))
    return _row("Explorer in JupyterLab, click to repaint", times[1:], 150)


def run() -> Iterator[Row]:
    yield from in_python()
    if chromium := shutil.which("chromium") or shutil.which("chromium-browser"):
        yield in_browser(chromium)
