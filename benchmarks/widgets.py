"""The page of `latinlab app` in Chromium: how soon it opens, and how soon it has repainted after a click."""

import shutil
import statistics
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import latinlab as ll
from benchmarks.timing import Row

# From a click to the frame after the one in which the watched part of the page has changed.
_CLICK = """(target, watched) => new Promise(done => {
    const part = () => target.ownerDocument.querySelector(".room > .latinlab:not([style*=none]) " + watched);
    const start = performance.now(), before = part()?.textContent;
    const painted = () => done((performance.now() - start) / 1000);
    const look = () => requestAnimationFrame(part()?.textContent === before ? look : painted);
    target.click();
    look();
})"""
_CLICKS = 7
# For each tab: what the click is, on what, and what then changes last.
_TABS = {
    "Explore": ("a neighbour", "tr[data-action]", ".scatterlayer"),
    "Whole vocabulary": ("a neighbour", "tr[data-action]", ".scatterlayer"),
    "Word arithmetic": ("another sum", "[data-action=example]", ".scatterlayer"),
    "Senses": ("another word, in the whole Library", ".sense .chip[data-action=go]", ".gtitle"),
    "History": ("a century's passages", "[data-action=group]:not(.chosen)", ".pane"),
    "Search": ("another query, in the whole Library", "[data-action=example]", ".pane"),
    "Odd one out": ("a card, or the next round", "button.card, .answered .next", ".question"),
}


def run() -> Iterator[Row]:
    from tests.browser.driver import app, visiting

    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        return
    ll.load_corpus("full")
    with (
        tempfile.TemporaryDirectory() as folder,
        app(Path(folder)) as address,
        visiting(chromium) as visitor,
        visitor.window() as page,
    ):
        start = time.perf_counter()
        page.goto(address)
        page.locator(".textpoint").first.wait_for()
        yield Row("Opening the page, until its first map is drawn", time.perf_counter() - start)
        for tab, (what, selector, watched) in _TABS.items():
            start = time.perf_counter()
            page.locator("nav").get_by_role("button", name=tab).click()
            page.locator("[aria-current]", has_text=tab).wait_for()
            (targets := page.locator(f":is({selector}):visible")).first.wait_for()
            opening, times = time.perf_counter() - start, []
            for turn in range(1, _CLICKS + 1):
                page.wait_for_timeout(400)  # a reader's pause
                times.append(targets.nth(turn % targets.count()).evaluate(_CLICK, watched))
            note = (
                f"median of {_CLICKS}, slowest {max(times) * 1000:.0f} ms; the tab opens in {opening:.1f} s"
            )
            yield Row(f"{tab}: from a click on {what} to the repaint", statistics.median(times), note=note)
