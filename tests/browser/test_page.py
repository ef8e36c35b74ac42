"""The page of `latinlab app`, from an empty cache, on a phone, a tablet and a projector."""

import re
import shutil
import sys
from contextlib import suppress

import nbformat
import psutil
import pytest
from playwright.sync_api import expect

from latinlab._support.storage import NOTEBOOKS

from .actions import assert_fits, enter, labels, press, title, until
from .driver import app, own_settings
from .firefox import firefox
from .servers import serving

SCREENS = [(1280, 720), (1024, 768), (390, 844)]
# Each tab, with what to do there and what then shows that it has answered.
TABS = {
    "Whole vocabulary": ("", ".textpoint"),
    "Word arithmetic": ("", ".textpoint"),
    "Senses": ("", ".sense blockquote"),
    "History": ("", ".chosen"),
    "Search": ("", ".results cite"),
    "Odd one out": ("button.card", ".textpoint"),
    "Top k": ("", "[data-action=submit]"),
    "Explore": ("[data-action=periods]", ".sides"),
}
ON_ONE_SCREEN = """root => root.scrollHeight <= innerHeight
    && [...root.querySelectorAll(".chart, .pane")].every(
        part => part.getBoundingClientRect().bottom <= innerHeight)"""


@pytest.fixture(scope="module")
def address(slow_mirror, tmp_path_factory):
    folder = tmp_path_factory.mktemp("app")
    env = {"LATINLAB_CACHE": str(folder / "cache"), "LATINLAB_MIRROR": slow_mirror}
    with app(folder, env=env) as address:
        yield address


def kernels():
    """How many kernels the servers of these tests have."""
    count = 0
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            count += "ipykernel_launcher" in process.cmdline()
    return count


def test_a_button_fetches_the_library_with_progress(visitor, address):
    with visitor.window() as page:
        page.goto(address)
        expect(labels(page).first).to_have_text("miles")
        expect(page.locator("body")).not_to_contain_text("no dictionary")
        enter(page, "Word", "episcopus")
        expect(title(page)).to_contain_text("Around episcopus")
        press(page, "why")
        page.get_by_role("button", name="Fetch the Latin Library").wait_for()
        page.evaluate("""() => new MutationObserver(() => window.seen += document.body.innerText)
            .observe(document.body, {childList: true, subtree: true})""")
        press(page, "Fetch the Latin Library")
        expect(page.locator(".offer")).to_have_count(0, timeout=300_000)
        expect(page.locator("blockquote mark").first).to_contain_text(re.compile("episcop", re.I))
        assert re.search(r"Downloading.*: [1-9]\d%", seen := page.evaluate("window.seen"))
        assert re.search(r"Preparing the Latin Library: [1-9]\d%", seen)


def test_every_tab_fits_a_projector_and_a_tablet(visitor, address):
    with visitor.window() as page:
        page.goto(address)
        for tab, (control, answer) in TABS.items():
            page.locator("nav").get_by_role("button", name=tab).click()
            room = page.locator(".room > .latinlab:visible")
            expect(page.locator("[aria-current]")).to_have_text(tab)
            if control:
                room.locator(control).first.click()
            room.locator(answer).first.wait_for()
            for width, height in SCREENS[1], SCREENS[0]:
                page.set_viewport_size({"width": width, "height": height})
                assert_fits(page.locator("html"))
                assert page.locator("html").evaluate(ON_ONE_SCREEN), (tab, width)


def test_every_tab_works_by_touch_on_a_phone(visitor, address):
    with visitor.window(*SCREENS[2], touch=True) as page:
        page.goto(address)
        room = page.locator(".room > .latinlab:visible")
        page.get_by_role("button", name="why").first.tap()
        expect(page.get_by_text("Why are miles and")).to_be_in_viewport()
        assert_fits(page.locator("html"))
        for tab, (control, answer) in TABS.items():
            page.locator("nav").get_by_role("button", name=tab).tap()
            expect(page.locator("[aria-current]")).to_have_text(tab)
            if control:
                room.locator(control).first.tap()
            room.locator(answer).first.wait_for()
            assert_fits(page.locator("html"))
            if tab == "Odd one out":
                expect(room.locator(".verdict")).to_be_in_viewport(ratio=0.99)
            elif tab == "Whole vocabulary":
                labels(room).nth(3).tap(force=True)
                expect(title(room)).to_contain_text("The commonest words")
            elif tab in ("Senses", "History"):
                room.locator("button[data-action=group]").first.tap()
                expect(room.locator(".reveal cite").first).to_be_in_viewport()


def test_every_tab_fits_in_firefox(address, tmp_path):
    program = shutil.which("firefox-esr") or shutil.which("firefox") or pytest.skip("needs Firefox on PATH")
    with firefox(program, tmp_path) as page:
        page.resize(*SCREENS[0])
        page.goto(address)
        until(lambda: page.shows(".textpoint"))
        page.enter(".main input", "king")
        until(lambda: page.evaluate("root => root.querySelector('.textpoint').textContent") == "rex")
        for tab, (control, answer) in TABS.items():
            page.click(f"nav [data-value='{tab}']")
            until(lambda tab=tab: page.shows(f"[aria-current][data-value='{tab}']"))
            if control:
                page.click(control)
            until(lambda answer=answer: page.shows(answer))
            for screen in reversed(SCREENS):
                page.resize(*screen)
                assert_fits(page)
            assert page.evaluate(ON_ONE_SCREEN), tab
        page.goto("about:blank")


def test_a_teachers_list_reloads_and_a_stopped_server(visitor, tmp_path):
    (words := tmp_path / "week.txt").write_text(":kin\npater mater frater\n:ore\naurum\n", encoding="utf-8")
    (other := tmp_path / "next.txt").write_text(":ore\naurum aes ferrum\n:kin\nsoror\n", encoding="utf-8")
    before = kernels()
    with visitor.window() as page:
        with app(tmp_path, "--words", str(words)) as address:
            page.goto(address)
            for _ in range(2):
                labels(page).first.wait_for()
                page.reload()
            page.locator("nav").get_by_role("button", name="Odd one out").click()
            expect(page.locator(".cards")).to_contain_text("pater")
            until(lambda: kernels() <= before + 1)
            with page.expect_file_chooser() as chooser:
                press(page, "Use your own list")
            chooser.value.set_files(other)
            expect(page.locator(".cards")).to_contain_text("soror")
            expect(page.get_by_role("alert")).to_have_count(0)
        expect(page.get_by_role("alert")).to_contain_text("has stopped")


def test_an_idle_page_loses_its_kernel_and_says_so(visitor, tmp_path):
    shutil.copy(NOTEBOOKS / "app" / "voila.json", tmp_path)
    notebook = nbformat.read(NOTEBOOKS / "app" / "explorer.ipynb", 4)
    notebook.cells[0].source = "'salve'"
    nbformat.write(notebook, tmp_path / "idle.ipynb")
    sooner = ["--MappingKernelManager.cull_idle_timeout=6", "--MappingKernelManager.cull_interval=1"]
    command = [sys.executable, "-m", "voila", "idle.ipynb", "--no-browser", "--token", *sooner]
    with serving(command, tmp_path, own_settings(tmp_path)) as address, visitor.window() as page:
        page.goto(address)
        expect(page.get_by_role("alert")).to_contain_text("put to sleep")
