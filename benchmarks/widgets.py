"""How soon a widget answers in Python, and how soon the browser has repainted after a click."""

import shutil
import statistics
import tempfile
from collections.abc import Iterator
from functools import partial
from itertools import cycle
from pathlib import Path

import latinlab as ll
from benchmarks.inputs import Inputs, on_both
from benchmarks.timing import Row, Sizes, measured
from latinlab import widgets

# From a click on a row to the frame after the one in which the map shows that row's word.
_CLICK = """row => new Promise(done => {
    const start = performance.now(), word = row.querySelector("b").textContent;
    const drawn = () => document.querySelector(".textpoint text").textContent === word;
    const look = () => requestAnimationFrame(drawn() ? () => done((performance.now() - start) / 1000) : look);
    row.click();
    look();
})"""


def in_python(given: Inputs) -> Iterator[Row]:
    """Opening each widget, and its answer to a change, with new words each time."""
    emb, word, some = given.emb, given.word, given.words(min(given.count, 100))

    def turn(control: object, last: int) -> None:
        control.value = control.value % last + 1

    def type_sum(sums: object) -> None:
        sums.expression.value = "{} - {} + {}".format(*given.words(3))

    tabs = cycle(["Word arithmetic", "Odd one out", "Explore"])

    def press(page: object) -> None:
        page.open(next(tabs))

    uses = {
        "explore": (lambda: ll.explore(emb), "a new word", lambda it: it.go(word())),
        "arithmetic": (lambda: widgets.arithmetic(emb), "a new sum", type_sum),
        "atlas": (lambda: widgets.atlas(emb), "a new word", lambda it: it.go(word())),
        "odd_one_out": (
            lambda: widgets.odd_one_out(emb),
            "a round",
            lambda it: (it.next_round(), it.guess(it.odd)),
        ),
        "top_k": (lambda: widgets.top_k(emb), "a round", lambda it: (it.next_round(), it.guess(word()))),
        "window": (lambda: widgets.window(" ".join(some)), "a step", lambda it: turn(it.position, 20)),
        "learning": (lambda: widgets.learning(steps=4 * given.count), "a step", lambda it: turn(it.step, 80)),
        "word_map": (lambda: widgets.word_map(emb, some), "a new seed", lambda it: turn(it.seed, 999)),
        "bench": (lambda: widgets.bench(given.corpus), "a run of `quick`", lambda it: it.train()),
        "page": (lambda: widgets.page(emb), "another tab", press),
    }
    for name, (opening, action, change) in uses.items():
        yield measured(f"`{name}`: opening", opening)
        yield measured(f"`{name}`: {action}", partial(change, opening()))


def in_browser(chromium: str) -> Row:
    """Clicks on the explorer's rows, in JupyterLab."""
    from tests.browser.driver import jupyterlab, visiting

    with (
        tempfile.TemporaryDirectory() as folder,
        visiting(chromium) as visitor,
        jupyterlab(Path(folder), visitor) as lab,
    ):
        output = lab.run("import latinlab as ll; ll.explore()")
        output.locator(".textpoint").first.wait_for()
        times = []
        for turn in range(12):
            lab.page.wait_for_timeout(500)  # a reader's pause
            times.append(output.locator("tr[data-action]").nth(turn % 10).evaluate(_CLICK))
    note = f"median of {len(times) - 1}; slowest {max(times[1:]) * 1000:.0f} ms"
    return Row("The explorer in JupyterLab, from click to repaint", statistics.median(times[1:]), note=note)


def run() -> Iterator[Row | Sizes]:
    yield from on_both(in_python)
    if chromium := shutil.which("chromium") or shutil.which("chromium-browser"):
        yield in_browser(chromium)
