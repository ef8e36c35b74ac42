"""Real JupyterLab in Chromium, on loopback: what the browser tests and the widget benchmark both drive."""

import json
import os
import secrets
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

import nbformat
from playwright.sync_api import Locator, Page, Route, expect, sync_playwright

PATIENCE = 120  # seconds: generous, for a busy machine
_NOTEBOOK = "window.jupyterapp.shell.currentWidget"


@dataclass
class Lab:
    """A page with one notebook open, and a record of what the browser did that it should not have."""

    page: Page
    address: str
    folder: Path
    outside: list[str] = field(default_factory=list)  # requests to other hosts, which were stopped
    errors: list[str] = field(default_factory=list)  # uncaught in JavaScript

    def run(self, code: str) -> Locator:
        """Run code in the notebook's one cell, and return its output."""
        self.page.evaluate(
            f"""async (code) => {{
                {_NOTEBOOK}.content.widgets[0].model.sharedModel.setSource(code);
                await window.jupyterapp.commands.execute("notebook:run-cell");
            }}""",
            code,
        )
        output = self.page.locator(".jp-OutputArea").first
        assert not output.locator("[data-mime-type$=stderr]").count(), output.inner_text()
        return output

    def open(self) -> None:
        """Load the notebook, and wait for its kernel."""
        self.page.goto(f"{self.address}/lab/tree/scratch.ipynb")
        self.page.wait_for_function(f"window.jupyterapp && {_NOTEBOOK}?.sessionContext?.session?.kernel")
        self.page.evaluate("window.jupyterapp.restored.then(() => window.jupyterapp.shell.collapseLeft())")

    def theme(self, name: str) -> None:
        """Switch to the theme "Light" or "Dark"."""
        change = "theme => window.jupyterapp.commands.execute('apputils:change-theme', {theme})"
        self.page.evaluate(change, f"JupyterLab {name}")
        expect(self.page.locator("body")).to_have_attribute("data-jp-theme-name", f"JupyterLab {name}")
        expect(self.page.locator("#jupyterlab-splash")).to_have_count(0)

    def keep_to_loopback(self, route: Route) -> None:
        """Stop a request before it leaves the machine, and note it."""
        self.outside.append(route.request.url)
        route.abort()


@contextmanager
def jupyterlab(folder: Path, chromium: str) -> Iterator[Lab]:
    """Serve `folder`, with settings of its own, and open a notebook there."""
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(
        nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell()], metadata=kernel),
        folder / "scratch.ipynb",
    )
    settings = folder / ".jupyter_config_dir/lab/user-settings/@jupyterlab/apputils-extension"
    settings.mkdir(parents=True)
    (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}', encoding="utf-8")
    token = secrets.token_hex(16)
    homes = ["JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"]
    environment = (
        os.environ | {name: str(folder / f".{name.lower()}") for name in homes} | {"JUPYTER_TOKEN": token}
    )
    command = [
        *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0"),
        *("--expose-app-in-browser", "--LabApp.news_url=None", "--LabApp.extension_manager=readonly"),
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    with (folder / "server.log").open("wb") as log:
        server = subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log)
    try:
        address = _address(server, folder)
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=chromium)
            context = browser.new_context(viewport={"width": 1280, "height": 1000})
            context.set_default_timeout(PATIENCE * 1000)
            expect.set_options(timeout=PATIENCE * 1000)
            lab = Lab(context.new_page(), address, folder)
            context.route(lambda url: urlsplit(url).hostname not in ("127.0.0.1", None), lab.keep_to_loopback)
            context.on("weberror", lambda event: lab.errors.append(str(event.error)))
            context.request.get(f"{address}/login?token={token}&next=/api")  # sets the cookie
            lab.open()
            yield lab
    finally:
        server.terminate()
        server.wait(PATIENCE)


def _address(server: subprocess.Popen, folder: Path) -> str:
    deadline = time.monotonic() + PATIENCE
    while server.poll() is None and time.monotonic() < deadline:
        time.sleep(0.2)
        if "is running at" in (folder / "server.log").read_text(encoding="utf-8"):
            record = next(folder.glob(".jupyter_runtime_dir/jpserver-*.json"))
            return f"http://127.0.0.1:{json.loads(record.read_text(encoding='utf-8'))['port']}"
    raise RuntimeError(f"JupyterLab did not start:\n{(folder / 'server.log').read_text(encoding='utf-8')}")
