"""Clustering a word's uses into senses."""

import numpy as np
import pytest

import latinlab as ll
from latinlab.uses import senses


def merged(corpus, first, second):
    """A corpus in which two words have become one, and which of them each of its uses was."""
    sentences = [sentence for sentence in corpus.sentences() if {first, second} & set(sentence)]
    truth = np.array(
        [word == first for sentence in sentences for word in sentence if word in (first, second)]
    )
    rest = list(corpus.sentences()[::10])
    rest = [sentence for sentence in rest if not {first, second} & set(sentence)]
    joined = [["nauinum" if word in (first, second) else word for word in sentence] for sentence in sentences]
    return ll.Corpus.from_sentences(joined + rest), truth


@pytest.mark.parametrize("sample", [senses.CLUSTERED_USES, 400])
def test_two_words_made_one_come_apart(quotations, monkeypatch, sample):
    monkeypatch.setattr(senses, "CLUSTERED_USES", sample)
    corpus, truth = merged(quotations, "nauis", "uinum")
    found = ll.uses("nauinum", corpus)
    agreement = np.mean((found.sense_numbers(2) == 1) == truth)
    assert max(agreement, 1 - agreement) > 0.75 and len(found.senses()) >= 2


@pytest.mark.parametrize("n", [None, 1, 3, 8])
def test_the_table_agrees_with_the_labels(quotations, n):
    found = ll.uses("acies", quotations)
    table = found.senses(n)
    assert n in (None, len(table)) and table.share.is_monotonic_decreasing
    assert np.bincount(found.sense_numbers(n))[1:].tolist() == table.uses.tolist()
    assert np.allclose(table.filter(like="in ").sum(), 1) and table.passages.str.contains("aci").all()
    assert np.array_equal(found.sense_numbers(n), ll.uses("acies", quotations).sense_numbers(n))


@pytest.mark.parametrize(
    "word, one, other",
    [
        ("acies", {"proelium", "pugna", "agmen"}, {"oculus", "obtutus"}),
        ("sacramentum", {"iuramentum", "iusiurandum"}, {"baptisma", "baptismum", "mysterium"}),
    ],
)
def test_well_known_senses_are_found(full, word, one, other):
    lists = [set(words.split(", ")) for words in ll.uses(word, full).senses().neighbours]
    assert any(words & one and not words & other for words in lists)
    assert any(words & other and not words & one for words in lists)


def test_bone_and_mouth_are_told_apart(full):
    found = ll.uses("os", full)
    forms, sense = found.table.form.str.lower(), found.sense_numbers()
    bone = np.bincount(sense[forms == "ossa"]).argmax()
    assert np.mean(sense[forms == "ossa"] == bone) > 0.8 and np.mean(sense[forms == "ore"] == bone) < 0.15


def test_words_with_one_sense_get_one(full):
    words = "sagitta navis flumen arbor murus lacrima hiems navigo dormio soror".split()
    assert sum(len(ll.uses(word, full).senses()) == 1 for word in words) >= 9
