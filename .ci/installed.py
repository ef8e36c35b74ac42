"""latinlab as users install it, away from the checkout. Apart from the other tests since it needs a registry."""

import json
import os
import re
import socket
import subprocess
import sys
import urllib.error
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent


@pytest.fixture(scope="module", params=["wheel", "git"])
def latinlab(request, tmp_path_factory):
    """The command, and the options that run it with an empty home, no mirror and an ASCII locale."""
    home = tmp_path_factory.mktemp("mea domus")

    def uv(*arguments):
        subprocess.run([sys.executable, "-m", "uv", "--quiet", *arguments], check=True, cwd=ROOT)

    uv(
        "export",
        "--frozen",
        "--no-hashes",
        "--no-emit-project",
        "-o",
        locked := tmp_path_factory.mktemp("lock") / "c.txt",
    )
    uv("venv", "--python", sys.executable, home / "venv")
    source = f"git+{ROOT.as_uri()}"
    if request.param == "wheel":
        uv("build", "--wheel", "-o", home)
        [source] = home.glob("*.whl")
    uv("pip", "install", "--python", home / "venv", "-c", locked, source)
    env = {
        "PATH": os.defpath,
        "HOME": str(home),
        "LC_ALL": "C",
        "PYTHONCOERCECLOCALE": "0",
        "PYTHONUTF8": "0",
    }
    return home / "venv/bin/latinlab", {"cwd": home, "env": env, "text": True}


@contextmanager
def serving(latinlab, *arguments):
    """The server's address, with its token, once it listens."""
    program, options = latinlab
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [program, *arguments, "--no-browser", "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, **options) as server:
        try:
            found = next(
                filter(None, (re.search(r"http://127.0.0.1:\d+/\S*token=(\w+)", s) for s in server.stdout))
            )
            yield f"http://127.0.0.1:{port}", found[1]
        finally:
            server.terminate()


def test_the_study_runs(latinlab):
    program, options = latinlab
    printed = subprocess.run([program, "study"], check=True, capture_output=True, **options).stdout
    assert printed.count("fasttext") == 3 and "odd one out" in printed


def test_the_course_opens_behind_a_token(latinlab):
    with serving(latinlab) as (address, token):
        with pytest.raises(urllib.error.HTTPError, match="403"):
            urllib.request.urlopen(f"{address}/api/contents", timeout=60)
        with urllib.request.urlopen(f"{address}/api/contents?token={token}", timeout=60) as answer:
            names = {entry["name"] for entry in json.load(answer)["content"]}
    assert names == {"solutions", *(lesson.name for lesson in ROOT.glob("notebooks/*.ipynb"))}


def test_the_app_opens_behind_a_token(latinlab):
    with serving(latinlab, "app") as (address, token):
        with pytest.raises(urllib.error.HTTPError, match="403"):
            urllib.request.urlopen(f"{address}/api/kernels/0-0-0-0-0", timeout=60)
        with urllib.request.urlopen(f"{address}/?token={token}", timeout=120) as answer:
            assert b"widget-view" in answer.read()
