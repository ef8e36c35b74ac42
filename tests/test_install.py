"""run.py, and the files that say what to install. Real installations are tried in .ci/."""

import importlib.util
import sys
import sysconfig
import tomllib
from pathlib import Path

import pytest
import yaml
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet

ROOT = Path(__file__).resolve().parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


@pytest.fixture
def run(tmp_path):
    spec = importlib.util.spec_from_file_location("run", ROOT / "run.py")
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    module.VENV, module.INSTALLER = tmp_path / ".venv", tmp_path / ".uv"
    return module


def test_conda_asks_for_the_same_packages():
    python, *conda, pip, from_pip = yaml.safe_load((ROOT / "environment.yml").read_bytes())["dependencies"]
    assert (python, pip) == ("python=3.12", "pip")
    everywhere = [need for need in PROJECT["dependencies"] if not Requirement(need).marker]
    assert sorted(conda + from_pip["pip"]) == sorted(everywhere)


def test_the_lock_file_is_up_to_date():
    packages = tomllib.loads((ROOT / "uv.lock").read_text(encoding="utf-8"))["package"]
    [ours] = [package for package in packages if package["name"] == "latinlab"]
    locked = [(need["name"], need["specifier"]) for need in ours["metadata"]["requires-dist"]]
    needs = map(Requirement, sum(PROJECT["optional-dependencies"].values(), PROJECT["dependencies"]))
    assert sorted(locked) == sorted((need.name, str(need.specifier)) for need in needs)


def test_run_knows_the_projects_pythons_and_extras(run):
    allowed = SpecifierSet(PROJECT["requires-python"])
    assert tuple(allowed.filter(f"3.{minor}" for minor in range(30))) == run.VERSIONS
    assert set(run.EXTRAS.values()) == set(PROJECT["optional-dependencies"])


@pytest.mark.parametrize(
    ("version", "platform", "free_threaded", "used"),
    [
        ("3.11", "linux-aarch64", 0, True),
        ("3.12", "macosx-10.13-universal2", None, True),
        ("3.13", "win-amd64", 0, True),
        ("3.9", "macosx-10.9-universal2", None, False),
        ("3.14", "linux-x86_64", 0, False),
        ("3.13", "linux-x86_64", 1, False),
        ("3.12", "win32", None, False),
        ("3.13", "win-arm64", 0, False),
    ],
)
def test_a_python_without_wheels_is_passed_over(run, monkeypatch, version, platform, free_threaded, used):
    monkeypatch.setattr(sysconfig, "get_python_version", lambda: version)
    monkeypatch.setattr(sysconfig, "get_platform", lambda: platform)
    monkeypatch.setattr(sysconfig, "get_config_var", {"Py_GIL_DISABLED": free_threaded}.get)
    assert run.python_request() == (sys.executable if used else run.ANY_SUITABLE)


@pytest.mark.parametrize(
    ("printed", "advice"),
    [
        ("Failed to download `scipy`: No space left on device (os error 28)", "disk is full"),
        ("The virtual environment was not created because ensurepip is not available.", "python3-venv"),
        ("Failed to download astral-sh/python-build-standalone/releases: dns error", "Install Python 3.13"),
        ("error: No interpreter found for CPython >=3.11, <3.14", "Install Python 3.13"),
        ("`gensim` is marked as `--no-build` but has no binary distribution", "not built for this system"),
        ("Failed to fetch: client error (Connect): invalid peer certificate", "SSL_CERT_FILE"),
        ("Failed to download `numpy`: tcp connect error: Connection refused", "Check the network"),
        ("Could not find a version that satisfies uv (from versions: none)", "Check the network"),
        ("Error: [Errno 13] Permission denied: '.uv'", "folder of your own"),
        ("The file is being used by another process. (os error 32)", "Close latinlab"),
        ("error: Failed to parse `uv.lock`", "The cause is above"),
    ],
)
def test_a_failed_step_gives_its_own_words_and_the_remedy(run, printed, advice):
    with pytest.raises(SystemExit) as stopped:
        run.step(sys.executable, "-c", "import sys; sys.exit(sys.argv[1])", printed)
    cause, remedy = stopped.value.code.split("\n\n")
    assert cause == printed and advice in remedy


def test_a_damaged_installer_is_no_traceback(run):
    (run.INSTALLER / run.PROGRAMS).mkdir(parents=True)
    (run.INSTALLER / run.PROGRAMS / "uvx").touch()
    with pytest.raises(SystemExit, match="start afresh"):
        run.main(["study"])
