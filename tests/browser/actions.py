"""What a reader does to a widget, and what they should then see."""

import time
from itertools import combinations

from .servers import PATIENCE

# Whatever is on show but sticks out sideways, is cut off by its box, or has not been fitted to it.
_CLIPPED = """root => [...root.querySelectorAll(".latinlab *")].filter(element => {
    const box = element.getBoundingClientRect(), chart = element.closest(".chart");
    if (!box.width || !element.checkVisibility({opacityProperty: true})) return false;
    if (!chart || element === chart) {
        const within = element.closest(".pane, .latinlab").getBoundingClientRect();
        return box.left < -1 || box.right > Math.min(innerWidth, within.right) + 1;
    }
    const frame = chart.getBoundingClientRect();
    if (element.matches(".main-svg")) return Math.abs(box.width - frame.width) > 2;
    const across = [frame.left - box.left, box.right - frame.right];
    const up = [frame.top - box.top, box.bottom - frame.bottom];
    return element.matches("text") && Math.max(...across, ...up) > 2;
}).map(element => element.outerHTML.slice(0, 200))"""


def until(condition):
    """Wait for something that no locator can watch."""
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.1)


def enter(place, label, text):
    box = place.get_by_label(label, exact=True).locator("visible=true")
    box.fill(text)
    box.press("Enter")


def press(place, name):
    place.get_by_role("button", name=name).first.click()


def title(place):
    return place.locator(".gtitle:visible")


def labels(place):
    return place.locator(".textpoint text:visible")


def assert_apart(texts):
    boxes = texts.evaluate_all("all => all.map(text => text.getBoundingClientRect().toJSON())")
    assert len(boxes) > 5
    for a, b in combinations(boxes, 2):
        across = min(a["right"], b["right"]) - max(a["left"], b["left"])
        assert across <= 0 or min(a["bottom"], b["bottom"]) - max(a["top"], b["top"]) <= 2


def assert_fits(place):
    """Nothing is clipped, once the charts have heard from the kernel."""
    deadline = time.monotonic() + PATIENCE / 6
    while (clipped := place.evaluate(_CLIPPED)) and time.monotonic() < deadline:
        time.sleep(0.1)
    assert clipped == []
