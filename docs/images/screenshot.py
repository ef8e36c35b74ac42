"""Retake explorer.png, the page of `latinlab app` in Chromium: python -m docs.images.screenshot"""

import shutil
import sys
import tempfile
from pathlib import Path

from tests.browser.actions import assert_fits, labels
from tests.browser.driver import app, visiting


def main() -> None:
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or sys.exit("Needs Chromium.")
    with (
        tempfile.TemporaryDirectory() as folder,
        app(Path(folder)) as address,
        visiting(chromium) as visitor,
        visitor.window(1280, 720) as page,
    ):
        page.goto(address)
        labels(page).first.wait_for()
        assert_fits(page.locator("body"))
        page.screenshot(path=Path(__file__).with_name("explorer.png"))


if __name__ == "__main__":
    main()
