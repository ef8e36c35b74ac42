"""Lemmas, readings and paradigms."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.text import MEDIEVAL, accuracy, read_conllu, read_labelled
from latinlab.errors import LatinlabError
from latinlab.text import CAPITAL, candidates, guesses, is_latin, lemmatize, lemmatize_types, paradigm


@pytest.mark.parametrize(
    ("tokens", "lemmas"),
    [
        ("arma uirum cano", "arma uir cano"),
        ("uirtutem virtutem iustitiam justitiam MĪLITIBUS", "uirtus uirtus iustitia iustitia miles"),
        ("ut si sed de iam ita", "ut si sed de iam ita"),
        ("vates volo castris tenebris", "uates uolo castra tenebrae"),
        ("celum michi ecclesie gracia nichil", "caelum ego ecclesia gratia nihil"),
        ("ymnis dampnum karissimi presbiter racione", "hymnus damnum carus presbyter ratio"),
        ("adfero attulit inpono conlegam epistolam", "affero affero impono collega epistula"),
        ("amasse audierat norunt amatus locutus", "amo audio nosco amo loquor"),
        ("fortior melius tristissimus sanctorum", "fortis bene tristis sanctus"),
        ("cuiusdam eiusdem mecum fuisset ierunt", "quidam idem ego sum eo"),
        ("Romam Caesaris Iovem Athenis Hectora", "roma caesar iuppiter athenae hector"),
        ("turresque -que estne", "turris que sum"),
        ("C. Cn. , 12 XII VI vi", "gaius gnaeus , 12 xii ui uis"),
        ("Hrodgaro superexaltavit frobitatem", "hrodgarus superexalto frobitas"),
    ],
)
def test_lemmas(tokens, lemmas):
    assert lemmatize(tokens.split()) == lemmas.split()


@pytest.mark.parametrize("tokens", ["arma virumque", [["arma"], ["cano"]], [1], None])
def test_anything_but_a_list_of_words_is_refused(tokens):
    with pytest.raises(LatinlabError, match="flat list of words"):
        lemmatize(tokens)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.text(max_size=12) | st.text("aeiouqnstm", max_size=12), max_size=5))
def test_every_token_gets_one_lemma(tokens):
    lemmas = lemmatize(tokens)
    assert len(lemmas) == len(tokens)
    assert all(lemma for token, lemma in zip(tokens, lemmas, strict=True) if token.isascii() and token)
    assert all(isinstance(key, str) for token in tokens for key in candidates(token) + guesses(token))


@pytest.mark.parametrize(
    "forms",
    [
        "hrodgarus hrodgari hrodgaro hrodgarum",
        "zorbo zorbonis zorbonem zorbone",
        "raguel raguelis ragueli raguelem",
        "zabunius zabunii zabuni zabunio",
        "xanthander xanthandri xanthandro",
    ],
)
def test_the_forms_of_an_unlisted_name_are_grouped(forms):
    forms = forms.split()
    assert set(lemmatize_types(forms, [CAPITAL] * len(forms), [9] * len(forms))) == {forms[0]}
    assert all(forms[0] in guesses(form) for form in forms)


@pytest.mark.parametrize(
    ("tokens", "lemmas"),
    [
        ("legiones venere ad Rhenum", "legio uenio ad rhenus"),
        ("sine Venere et Hercule , hercule", "sine uenus et hercules , hercle"),
        ("tunc Naso naso", "tunc naso nasus"),
    ],
)
def test_the_capital_of_each_occurrence_counts(tokens, lemmas):
    assert lemmatize(tokens.split()) == lemmas.split()


def test_candidates_name_the_other_reading():
    assert candidates("legis") == ["lex", "lego"]
    assert candidates("vis") == ["uis", "uolo"]
    assert all(len(candidates(word)) == 1 for word in ["amor", "tristis", "iam", "edo", "Marius", "ita"])
    assert candidates("Rēgemque") == ["rex"]
    assert candidates("legoi") == candidates("king") == candidates("horse") == []


def test_english_is_not_latin():
    assert all(map(is_latin, ["virtutemque", "huiusmodi", "ecclesie", "Caesar", "amicicia"]))
    assert not any(map(is_latin, ["the", "king", "horse", "love", "which", "λόγος", ""]))


def test_paradigms():
    assert ("regibus", "ablative plural") in paradigm("rex")
    assert ("causarum", "genitive plural") in paradigm("causa")
    assert ("amauit", "3rd singular perfect active indicative") in paradigm("amo")
    assert ("optimus", "nominative singular masculine superlative") in paradigm("bonus")
    assert all(features.endswith("plural") for _, features in paradigm("arma")) and paradigm("arma")
    assert paradigm("legoi") == []


@pytest.mark.parametrize(("name", "floor"), [("Tacitus_Historiae", 0.93), ("la_perseus-ud-train", 0.915)])
def test_accuracy_on_held_out_treebanks(treebanks, name, floor):
    assert accuracy(lemmatize, read_conllu(treebanks / f"{name}.conllu")) >= floor


def test_accuracy_on_medieval_text():
    assert accuracy(lemmatize, read_labelled(MEDIEVAL)) >= 0.93
