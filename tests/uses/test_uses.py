"""Concordances, the vectors of uses, and groups."""

import gc
import weakref

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import latinlab as ll
from latinlab.uses.contexts import WINDOW, contexts_of, space_of
from latinlab.uses.groups import POOLED, grouped
from latinlab.uses.occurrences import cited

PAGE = """Rex milites laudat. Milites regem amant, et rex rem publicam servat.
Arma virumque cano. =Regis filia cantat. Rex. Arma gerit. Virum que videt."""
COLUMNS = ["author", "work", "reference", "century", "period", "left", "form", "right"]


@pytest.fixture(scope="module")
def page():
    return ll.Corpus.from_text(PAGE, "page")


@pytest.mark.parametrize(
    "query, unit, forms",
    [
        ("rēgibus", "lemma", ["Rex", "regem", "rex", "Regis", "Rex"]),
        ("king", "lemma", ["Rex", "regem", "rex", "Regis", "Rex"]),
        ("rex", "form", ["Rex", "rex", "Rex"]),
        ("virumque", "form", ["virumque", "Virum que"]),
        ("arma virumque", "lemma", ["Arma virumque"]),
        ("miles rex", "lemma", ["Milites regem"]),
        ("res publica", "lemma", ["rem publicam"]),
    ],
)
def test_words_forms_and_phrases_are_found_in_text_order(page, query, unit, forms):
    found = ll.uses(query, page, unit=unit)
    assert found.table.form.tolist() == forms and list(found.table) == COLUMNS
    assert len(found) == len(found.vectors) == len(forms)


def test_a_line_keeps_the_wording_and_the_note_gives_the_total(page):
    found = ll.uses("regem", page)
    assert found.table.loc[1, ["left", "right"]].tolist() == ["Milites", "amant, et rex rem publicam servat."]
    assert "5 uses of rex" in found.table.note and f"latinlab {ll.__version__}" in repr(found)
    assert found.lines([3, 1]).equals(found.table.loc[[3, 1]])


def test_a_citation_gives_the_book_once():
    rows = pd.DataFrame(
        [("Vergil", "Aeneid 7", "7.595"), ("", "Psalm 23", "2"), ("", "ode", "ode.txt:1")],
        columns=COLUMNS[:3],
    )
    assert list(map(cited, rows.itertuples())) == ["Vergil, Aeneid 7.595", "Psalm 23 2", "ode.txt:1"]


def test_a_concordance_is_saved_with_no_live_formula(page, tmp_path):
    table = ll.uses("rex", page).table
    table.to_excel(tmp_path / "rex.xlsx", index=False)
    table.to_csv(tmp_path / "rex.csv", index=False)
    for saved in pd.read_excel(tmp_path / "rex.xlsx"), pd.read_csv(tmp_path / "rex.csv"):
        assert saved.form.tolist() == table.form.tolist() and len(saved.left.dropna()) == 3


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda page: ll.uses("xyzzy", page), "not in this vocabulary"),
        (lambda page: ll.uses("rex xyzzy", page), "xyzzy"),
        (lambda page: ll.uses("cano regis", page), "does not occur"),  # not across a full stop
        (lambda page: ll.uses("regum", page, unit="form"), "regum"),
        (lambda page: ll.uses("", page), "one Latin word"),
        (lambda page: ll.uses(["rex"], page), "one word or a phrase"),
        (lambda page: ll.uses("rex", "full"), "needs a corpus"),
        (lambda page: ll.uses("rex", page, "best"), "needs vectors"),
        (lambda page: ll.uses("rex", page).by("decade"), "Choose author"),
        (lambda page: ll.uses("rex", page).senses(6), "from 1 to 5"),
        (lambda page: ll.uses("rex", page).within(ll.Corpus.from_text(PAGE)), "not a part"),
    ],
)
def test_bad_input_is_explained(page, call, message):
    with pytest.raises(ll.LatinlabError, match=message):
        call(page)


def test_a_vector_equals_its_definition(best):
    words = "miles gladio hostem rex vulnerat et castra nocte capit dum dux in urbe aquam bibit".split()
    corpus = ll.Corpus.from_text(f"Nauta navigat. {' '.join(words).capitalize()}.")
    space, total, weight = space_of(best), 0, 0
    for offset, key in enumerate(corpus.sentences()[1], -3):
        if 0 < abs(offset) <= WINDOW:
            share = space.weights[best.index[key]] / abs(offset) ** 0.5
            total, weight = total + share * space.vectors[best.index[key]], weight + share
    total -= weight * contexts_of(corpus.store, best).habits[0]
    assert ll.uses("rex", corpus, best).vectors[0] == pytest.approx(total / np.linalg.norm(total), abs=1e-5)


def test_a_use_has_one_vector_in_any_selection(quotations):
    selected = ll.uses("animus", quotations).select(author="Cicero")
    direct = ll.uses("animus", quotations.select(author="Cicero"))
    assert selected.table.equals(direct.table) and set(direct.table.author) == {"Cicero"}
    assert np.array_equal(selected.vectors, direct.vectors)
    assert len(direct) == direct.corpus.vocabulary().describe("animus")["count"][0]


def test_a_few_sentences_find_the_sense_without_the_word(best):
    battle = """Caesar legiones in aciem contra hostes eduxit. Equites a cornu aciem hostium fugaverunt.
    Acie instructa milites signum pugnae exspectabant. Pedites in prima acie pila miserunt. Consul aciem
    peditum cohortibus firmavit. Barbari acie victi in castra fugerunt."""
    sight = """Oculorum acies lumine solis hebescit. Acies oculi tenebras videre non potest. Caligo aciem
    visus obscurat. Pupilla aciem luminis recipit. Splendor lucis aciem oculorum praestringit.
    Caecus aciem non habet."""
    for text, near, far in (battle, "legio", "oculus"), (sight, "oculus", "legio"):
        neighbours = ll.uses("acies", ll.Corpus.from_text(text)).neighbours(15)
        assert (
            list(neighbours) == list(best.neighbours("acies"))
            and neighbours.similarity.is_monotonic_decreasing
        )
        assert near in set(neighbours.word) and not {far, "acies"} & set(neighbours.word)


def test_too_few_uses_give_no_list(page):
    found = ll.uses("miles", page)
    assert found.neighbours().empty and "5 uses" in found.neighbours().note
    assert found.by("century")[["century", "uses", "neighbours"]].values.tolist() == [["unknown", 2, ""]]
    assert found.senses().share.tolist() == [1]


def test_any_embedding_serves(quotations):
    forms = ll.uses("navis", quotations, ll.load_embedding("full-fasttext-forms")).neighbours(10).word
    assert not {"navis", "navem", "naves"} & set(forms) and any(
        word.startswith(("class", "nav")) for word in forms
    )
    strange = ll.Embedding(["x", "y"], np.eye(2))  # it has no counts, and none of the corpus's words
    found = ll.uses("navis", quotations, strange)
    assert not found.vectors.any() and found.neighbours().empty and len(found.senses()) == 1


def test_nothing_is_kept_once_a_corpus_is_gone(best):
    corpus = ll.Corpus.from_text(PAGE)
    assert len(ll.uses("rex", corpus, best).vectors) == 5
    kept = weakref.ref(contexts_of(corpus.store, best))
    del corpus
    gc.collect()
    assert kept() is None


@pytest.mark.parametrize("label", ["author", "work", "century", "period"])
def test_groups_add_up(quotations, label):
    found = ll.uses("amor", quotations)
    table, group = found.groups(label)
    assert np.array_equal(np.bincount(group), found.by(label).uses) and table.uses.sum() == len(found)
    if label in ("author", "period"):
        assert table[label][group].tolist() == found.table[label].replace("", "unknown").tolist()
        part = quotations.select(**{label: table[label][0]})
        assert table.rate[0] == pytest.approx(10_000 * table.uses[0] / len(part))


@given(st.lists(st.tuples(st.integers(-3, 20).filter(bool), st.integers(0, 20)), min_size=1))
def test_thin_centuries_are_pooled_in_order(rows):
    texts = pd.DataFrame([*rows, (1, 1)], columns=["century", "uses"]).assign(
        author="A", work="W", tokens=100
    )
    table, group = grouped(texts, "century")
    assert table.uses.sum() == texts.uses.sum() and (len(table) == 1 or table.uses.min() >= POOLED)
    used = texts.assign(group=group)[texts.uses > 0].sort_values("century")
    assert used.group.is_monotonic_increasing and used.group.min() == 0


def test_groups_describe_the_word_and_not_the_author(full):
    def neighbours(word, **labels):
        return set(ll.uses(word, full).select(**labels).neighbours().word)

    assert ll.uses("paganus", full).select(century=[1, 2]).neighbours().word[0] == "miles"
    assert not {"Lucius", "Publius", "Marcus"} & neighbours("consul", author="Livy")
    assert {"Christianus", "gentilis"} <= neighbours("paganus", century=range(3, 6))
    assert "mens" in neighbours("animus", author="Lucretius")
    assert not {"pol", "Pol", "hercle", "edepol"} & neighbours("animus", author="Plautus")
    assert not {"Antiochus", "Eumenes", "Philippus"} & neighbours("rex", author="Livy")
    assert not {"Vitellius", "Vespasianus", "Otho"} & neighbours("sacramentum", author="Tacitus")
