"""The forms of a word."""

import pytest

from latinlab.errors import LatinlabError
from latinlab.text import paradigm, part_of_speech
from latinlab.text.display import dictionary, words

CASES = ["nominative", "genitive", "dative", "accusative", "ablative"]


@pytest.mark.parametrize(
    "forms",
    [
        "navis navis navi navem nave naves navium navibus naves navibus",
        "urbs urbis urbi urbem urbe urbes urbium urbibus urbes urbibus",
        "vis vis vi vim vi vires virium viribus vires viribus",
        "filius filii filio filium filio filii filiorum filiis filios filiis",
        "affinitas affinitatis affinitati affinitatem affinitate affinitates affinitatum affinitatibus",
        "arma armorum armis arma armis",
        "Roma Romae Romae Romam Roma",
        "sum es est sumus estis sunt eram",
        "volo vis vult volumus vultis volunt volebam",
        "amo amas amat amamus amatis amant amabam",
        "bonus bona bonum boni",
    ],
)
def test_forms_come_in_textbook_spelling_and_order(forms):
    forms = forms.split()
    assert [form for form, _ in paradigm(forms[0])][: len(forms)] == forms


def test_forms_have_their_grammar():
    assert ("causarum", "genitive plural") in paradigm("causa")
    assert ("amavit", "3rd singular perfect active indicative") in paradigm("amo")
    assert ("optimus", "nominative singular masculine superlative") in paradigm("bonus")
    assert ("quibus", "dative plural feminine") in paradigm("qui")


def test_common_nouns_have_every_case():
    nouns = [key for key in dictionary() if words(key)[0].uses > 100 and part_of_speech(key) == "noun"]
    tables = {key: [grammar.split()[0] for _, grammar in paradigm(key)] for key in nouns}
    undeclined = {key for key, cases in tables.items() if cases not in (CASES, CASES * 2)}
    assert len(nouns) > 400 and undeclined <= {"nihil", "fas", "nefas", "instar"}


def test_an_inflected_form_stands_for_its_lemma():
    assert paradigm("Rēgem") == paradigm("rex")


@pytest.mark.parametrize("word", ["legoi", "", None])
def test_a_word_without_forms_is_an_error(word):
    with pytest.raises(LatinlabError, match=r"not in the Latin dictionary|one word"):
        paradigm(word)
