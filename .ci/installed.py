"""latinlab as users install it, away from the checkout. Only CI runs this, since it installs packages."""

import json
import os
import subprocess
import sys
import urllib.error
import urllib.request
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest

from tests.browser.servers import serving

ROOT = Path(__file__).resolve().parent.parent
PLATFORMS = [
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
]


def uv(*arguments):
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *arguments], check=True, cwd=ROOT)


@pytest.mark.parametrize("python", ["3.11", "3.12", "3.13"])
@pytest.mark.parametrize("platform", PLATFORMS)
def test_the_lock_has_a_wheel_of_every_package(platform, python, tmp_path, monkeypatch):
    monkeypatch.setenv("MACOSX_DEPLOYMENT_TARGET", "12.0")
    uv("export", "--frozen", "--all-extras", "--no-emit-project", "-o", lock := tmp_path / "pylock.toml")
    target = ["--target", tmp_path / "none", "--python-platform", platform, "--python-version", python]
    uv("pip", "sync", "--dry-run", "--no-build", "--offline", *target, lock)


@pytest.fixture(scope="module", params=["wheel", "git"])
def latinlab(request, tmp_path_factory):
    """The command, and the options that run it with an empty home, no mirror and an ASCII locale."""
    home = tmp_path_factory.mktemp("mea domus")

    uv(
        "export",
        "--frozen",
        "--all-extras",
        "--no-hashes",
        "--no-emit-project",
        "-o",
        locked := tmp_path_factory.mktemp("lock") / "c.txt",
    )
    uv("venv", "--python", sys.executable, home / "venv")
    source = f"git+{ROOT.as_uri()}"
    if request.param == "wheel":
        uv("build", "--wheel", "-o", home)
        source = next(home.glob("*.whl")).as_uri()
    uv("pip", "install", "--python", home / "venv", "-c", locked, f"latinlab[site] @ {source}")
    env = {
        "PATH": os.defpath,
        "HOME": str(home),
        "LC_ALL": "C",
        "PYTHONCOERCECLOCALE": "0",
        "PYTHONUTF8": "0",
    }
    return home / "venv/bin/latinlab", {"cwd": home, "env": env, "text": True}


@contextmanager
def served(latinlab, *arguments):
    """The server's address, and its token."""
    program, options = latinlab
    with serving([program, *arguments, "--no-browser"], options["cwd"], options["env"]) as printed:
        address = urlsplit(printed)
        yield f"http://{address.netloc}", parse_qs(address.query)["token"][0]


def test_the_study_runs(latinlab):
    program, options = latinlab
    printed = subprocess.run([program, "study"], check=True, capture_output=True, **options).stdout
    assert printed.count("fasttext") == 3 and "odd one out" in printed


def test_the_licence_names_the_lexicons_terms(latinlab):
    [record] = latinlab[1]["cwd"].glob("venv/lib/*/site-packages/latinlab-*.dist-info/METADATA")
    assert "License-Expression: MIT AND CC-BY-SA-4.0" in record.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("command", "made"),
    [
        ("site", "latinlab-site/glossary.html"),
        ("assignments", "latinlab-marking/source/counting/counting.ipynb"),
    ],
)
def test_a_teachers_files_are_in_the_package(latinlab, command, made):
    program, options = latinlab
    subprocess.run([program, command], check=True, **options)
    assert (options["cwd"] / made).is_file()


def test_the_course_opens_behind_a_token(latinlab):
    with served(latinlab) as (address, token):
        with pytest.raises(urllib.error.HTTPError, match="403"):
            urllib.request.urlopen(f"{address}/api/contents", timeout=60)
        with urllib.request.urlopen(f"{address}/api/contents?token={token}", timeout=60) as answer:
            names = {entry["name"] for entry in json.load(answer)["content"]}
    assert names == {"solutions", *(lesson.name for lesson in ROOT.glob("notebooks/*.ipynb"))}


def test_the_app_opens_behind_a_token(latinlab):
    with served(latinlab, "app") as (address, token):
        with pytest.raises(urllib.error.HTTPError, match="403"):
            urllib.request.urlopen(f"{address}/api/kernels/0-0-0-0-0", timeout=60)
        with urllib.request.urlopen(f"{address}/?token={token}", timeout=120) as answer:
            assert b"widget-view" in answer.read()
