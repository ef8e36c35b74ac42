"""Fixtures for what a test may lack on this machine: the large sources, treebanks, editions and a browser."""

import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


def folder_from(variable, holding):
    folder = os.environ.get(variable)
    if not folder or not Path(folder).is_dir():
        pytest.skip(f"needs {holding}: set {variable} to their folder")
    return Path(folder)


@pytest.fixture(scope="session")
def mirror():
    return folder_from("LATINLAB_MIRROR", "the large sources")


@pytest.fixture(scope="session")
def treebanks():
    return folder_from("LATINLAB_TREEBANKS", "lemmatised treebanks")


@pytest.fixture(scope="session")
def editions():
    return folder_from("LATINLAB_EDITIONS", "Perseus and Tesserae editions")


@pytest.fixture(scope="session")
def chromium():
    return (
        shutil.which("chromium") or shutil.which("chromium-browser") or pytest.skip("needs Chromium on PATH")
    )


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    cache = tmp_path / "mea cāche"
    monkeypatch.setenv("LATINLAB_CACHE", str(cache))
    return cache
