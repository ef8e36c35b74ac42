"""Real JupyterLab and the real page, on loopback, in Chromium: what tests and benchmarks drive."""

import os
import shutil
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

import nbformat
from playwright.sync_api import Browser, Locator, Page, Route, expect, sync_playwright

from latinlab._support.storage import NOTEBOOKS

from .servers import PATIENCE, serving

_NOTEBOOK = "window.jupyterapp.shell.currentWidget"


@dataclass
class Visitor:
    """A browser, and a record of what it did that it should not have."""

    browser: Browser
    outside: list[str] = field(default_factory=list)  # requests to other hosts, which were stopped
    errors: list[str] = field(default_factory=list)  # uncaught in JavaScript

    @contextmanager
    def window(self, width: int = 1280, height: int = 720, touch: bool = False) -> Iterator[Page]:
        """A new window, with no cookies."""
        screen = {"viewport": {"width": width, "height": height}, "has_touch": touch, "is_mobile": touch}
        with self.browser.new_context(**screen) as context:
            context.set_default_timeout(PATIENCE * 1000)
            context.route(lambda url: urlsplit(url).hostname not in ("127.0.0.1", None), self._refuse)
            context.on("weberror", lambda event: self.errors.append(str(event.error)))
            yield context.new_page()

    def _refuse(self, route: Route) -> None:
        self.outside.append(route.request.url)
        route.abort()


@contextmanager
def visiting(chromium: str) -> Iterator[Visitor]:
    """Start Chromium."""
    with sync_playwright() as playwright:
        expect.set_options(timeout=PATIENCE * 1000)
        yield Visitor(playwright.chromium.launch(executable_path=chromium))


@dataclass
class Lab:
    """A page with one notebook open."""

    page: Page
    address: str
    folder: Path

    def run(self, code: str) -> Locator:
        """Run code in the notebook's first cell, and return its output."""
        self.page.evaluate(
            f"""async (code) => {{
                {_NOTEBOOK}.content.activeCellIndex = 0;
                {_NOTEBOOK}.content.widgets[0].model.sharedModel.setSource(code);
                await window.jupyterapp.commands.execute("notebook:run-cell");
            }}""",
            code,
        )
        output = self.page.locator(".jp-OutputArea").first
        assert not output.locator("[data-mime-type$=stderr]").count(), output.inner_text()
        return output

    def command(self, name: str) -> None:
        """Carry out one of JupyterLab's commands."""
        self.page.evaluate("name => window.jupyterapp.commands.execute(name).then(() => {})", name)

    def restart_kernel(self) -> None:
        self.page.evaluate(f"{_NOTEBOOK}.sessionContext.restartKernel()")

    def open(self) -> None:
        """Load the notebook, and wait for its kernel."""
        self.page.goto(self.address.replace("/lab?", "/lab/tree/scratch.ipynb?"))
        self.page.wait_for_function(f"window.jupyterapp && {_NOTEBOOK}?.sessionContext?.session?.kernel")
        self.page.evaluate("window.jupyterapp.restored.then(() => window.jupyterapp.shell.collapseLeft())")


def own_settings(folder: Path) -> dict[str, str]:
    """An environment that keeps Jupyter in `folder`, with this checkout's Voila template."""
    homes = ["JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"]
    shutil.copytree(NOTEBOOKS / "app" / "template", folder / ".jupyter_path/voila/templates/latinlab")
    return os.environ | {name: str(folder / f".{name.lower()}") for name in [*homes, "JUPYTER_PATH"]}


@contextmanager
def jupyterlab(folder: Path, visitor: Visitor) -> Iterator[Lab]:
    """Serve `folder` under a prefix, as a hub does, and open a notebook there."""
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell()], metadata=kernel)
    nbformat.write(notebook, folder / "scratch.ipynb")
    settings = folder / ".jupyter_config_dir/lab/user-settings/@jupyterlab/apputils-extension"
    settings.mkdir(parents=True)
    (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}', encoding="utf-8")
    command = [
        *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"),
        *("--expose-app-in-browser", "--LabApp.news_url=None", "--LabApp.extension_manager=readonly"),
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--ServerApp.base_url=/user/tiro/",
    ]
    with serving(command, folder, own_settings(folder)) as address, visitor.window(1280, 800) as page:
        lab = Lab(page, address, folder)
        lab.open()
        yield lab


@contextmanager
def app(folder: Path, *options: str, env: Mapping[str, str] | None = None) -> Iterator[str]:
    """Run `latinlab app`, and yield its address."""
    command = [sys.executable, "-m", "latinlab", "app", "--no-browser", *options]
    with serving(command, folder, own_settings(folder) | dict(env or {})) as address:
        yield address
