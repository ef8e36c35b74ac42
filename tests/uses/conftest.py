import pytest

import latinlab as ll


@pytest.fixture(scope="session")
def best():
    return ll.load_embedding()


@pytest.fixture(scope="session")
def quotations():
    return ll.load_corpus()


@pytest.fixture(scope="session")
def full(mirror):
    return ll.load_corpus("full")
