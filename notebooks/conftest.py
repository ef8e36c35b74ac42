"""Have nbval compare everything that a cell leaves on the page: all its output but the progress bars."""

import os

from nbval.plugin import IPyNbCell

from notebooks.refresh import RENDERER, lasting


def pytest_runtest_setup(item):
    if isinstance(item, IPyNbCell):
        compare = item.compare_outputs
        item.compare_outputs = lambda fresh, saved: compare(lasting(fresh), saved)


def pytest_configure():
    os.environ.update(RENDERER)
