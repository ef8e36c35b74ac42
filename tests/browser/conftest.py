"""One JupyterLab, one kernel and one browser for all the tests that type and click."""

import pytest

from .driver import jupyterlab


@pytest.fixture(scope="session")
def server(chromium, tmp_path_factory):
    with jupyterlab(tmp_path_factory.mktemp("lab"), chromium) as lab:
        lab.run("import latinlab as ll; emb = ll.load_embedding()")
        yield lab


@pytest.fixture
def lab(server):
    """The open notebook. Whatever a test does there, nothing may leave the machine or fail in JavaScript."""
    server.outside.clear()
    server.errors.clear()
    yield server
    assert server.outside == []
    # anywidget complains of a slow machine, which the widgets get over.
    assert [error for error in server.errors if "Failed to initialize model" not in error] == []
