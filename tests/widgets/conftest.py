"""A small embedding whose neighbours are known in advance, and a corpus to go with it."""

import numpy as np
import pytest

import latinlab as ll


@pytest.fixture
def categories():
    return {
        "army": ["miles", "legio", "centurio", "cohors", "pugno"],
        "metals": ["aurum", "argentum", "ferrum", "plumbum"],
        "kin": ["pater", "mater", "frater", "soror", "uir"],
    }


@pytest.fixture
def emb(categories):
    """Each category lies round an axis of its own."""
    words = [word for members in categories.values() for word in members]
    axes = [axis for axis, members in enumerate(categories.values()) for _ in members]
    vectors = np.eye(8)[axes] + np.random.default_rng(0).normal(0, 0.1, (len(words), 8))
    return ll.Embedding(words, vectors, np.arange(len(words), 0, -1) * 100, info={"name": "planted"})


@pytest.fixture
def corpus():
    war = "Miles hostem superat. Legiones hostes superant. Miles legionem amat. "
    home = (
        "Pater filium amat. Mater filiam amat. Frater sororem vocat. Vir aurum et argentum et ferrum habet. "
    )
    return ll.Corpus.from_text((war + home) * 10, name="<b>Bellum</b>")
