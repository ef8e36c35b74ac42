"""The test of senses: its folds, that no answer leaks, and that the vectors are what it scores."""

import numpy as np
import pytest

from latinlab import Embedding, LatinlabError, load_embedding
from latinlab.evaluation.senses import _training, read_senses, sense_test

WAR = "miles hostis legio proelium pugna cohors eques pedes dux exercitus castra bellum".split()
SIGHT = "oculus lumen pupilla visus palpebra caecus lux vultus frons cilium obtutus aspectus".split()


@pytest.fixture(scope="module")
def best():
    return load_embedding()


def written(folder, rows):
    (folder / "senses.tsv").write_text("\n".join(map("\t".join, rows)), encoding="utf-8")
    return folder / "senses.tsv"


@pytest.fixture
def acies(tmp_path):
    """No context word comes twice, so only the vectors can tell the senses."""
    senses = ("I", WAR), ("II", SIGHT)
    return written(
        tmp_path, [("acies", sense, word, "acies", "") for sense, words in senses for word in words]
    )


def test_good_vectors_tell_senses_that_random_ones_cannot(best, acies):
    score = sense_test(best, acies)
    assert score.questions == 24 and score.value > 0.9 and score.chance == 0.5
    noise = np.random.default_rng(0).normal(size=(len(best), 50))
    assert sense_test(Embedding(best.words, noise, best.counts), acies).value < 0.75


def test_labels_that_mean_nothing_score_chance(best, tmp_path):
    rng = np.random.default_rng(0)
    rows = [
        (
            headword,
            sense,
            *rng.choice(best.words[:3000], 1),
            headword,
            " ".join(rng.choice(best.words[:3000], 4)),
        )
        for headword in WAR + SIGHT
        for sense in ["I", "II"] * 15
    ]
    assert sense_test(best, written(tmp_path, rows)).value == pytest.approx(0.5, abs=0.06)


def test_the_folds_are_the_published_ones(acies):
    quotations, _ = read_senses(acies)
    assert quotations.fold.tolist() == [*range(10), 0, 1] * 2
    assert set(quotations.fold[_training(quotations, 0)]) == set(range(1, 9))


@pytest.mark.parametrize(
    "rows, message", [([("acies", "III", "", "acies", "")], "Line 1"), ([], "senses.tsv")]
)
def test_a_bad_file_is_explained(best, tmp_path, rows, message):
    with pytest.raises(LatinlabError, match=message):
        sense_test(best, written(tmp_path, rows))


def test_the_shipped_vectors_on_the_held_out_headwords(best, mirror):
    score = sense_test(best, half="test")
    assert score.questions == 4166 and score.value > 0.73
