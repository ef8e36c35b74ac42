"""Retake explorer.png in real JupyterLab: python -m docs.images.screenshot"""

import shutil
import sys
import tempfile
from pathlib import Path

from tests.browser.driver import jupyterlab


def main() -> None:
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or sys.exit("Needs Chromium.")
    with tempfile.TemporaryDirectory() as folder, jupyterlab(Path(folder), chromium) as lab:
        lab.page.set_viewport_size({"width": 1280, "height": 1400})
        output = lab.run("import latinlab as ll; shown = ll.explore(); shown.why.value = 'legio'; shown")
        output.locator(".textpoint").first.wait_for()
        output.locator("blockquote").first.wait_for()
        output.locator(".latinlab").screenshot(path=Path(__file__).with_name("explorer.png"))


if __name__ == "__main__":
    main()
