"""The shipped vectors, loaded once."""

import pytest

import latinlab as ll


@pytest.fixture(scope="session")
def best():
    return ll.load_embedding()
