"""Lemmas and readings."""

import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.text import accuracy, read_conllu
from latinlab import text
from latinlab.corpora import Corpus
from latinlab.errors import LatinlabError
from latinlab.text import (
    CAPITAL,
    candidates,
    fold,
    guesses,
    is_latin,
    is_latin_lemma,
    lemmatize,
    lemmatize_types,
    tokenize,
)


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


@pytest.mark.parametrize(
    ("written", "lemmas"),
    [
        ("Vidistin patrem? Egon hoc dixi? Ubist? Itast.", "uideo ne pater ego ne hic dico ubi sum ita sum"),
        ("Bene factum'st. Factum st. Aequomst.", "bene facio sum facio sum aequus sum"),
        (
            "carissumus fortissumus ultumam loquutus noram locuntur",
            "carus fortis ultimus loquor nosco loquor",
        ),
        ("rebuspublicis patresfamilias matremfamilias", "respublica paterfamilias materfamilias"),
        ("res publica, rei publicae, iure iurando", "respublica respublica iusiurandum"),
        ("comutationem soledos pertenentes manifestu abere", "commutatio solidus pertineo manifestus habeo"),
        ("propterea quod venit, id quod vidi", "propterea quod uenio is qui uideo"),
        ("non modo hoc, sed nullo modo", "non modo hic sed nullus modus"),
        ("vis scire, magna vis est", "uolo scio magnus uis sum"),
    ],
)
def test_a_corpus_and_lemmatize_read_a_text_alike(written, lemmas):
    corpus = Corpus.from_text(written)
    assert [lemma for sentence in corpus.sentences("lemma") for lemma in sentence] == lemmas.split()
    assert lemmatize(tokenize(written)) == lemmas.split()


@pytest.mark.parametrize(
    "forms",
    [
        "apis apes apibus",
        "respublica respublicas respublicae",
        "strigilis strigles",
        "papa Papa papae Papam",
        "abbas Abbatis",
        "raritas raritate",
        "Ulixes Ulixen",
        "Siculi Siculus Siculos",
        "plebs plebes plebem",
        "dignor dignare dignatus",
        "Diocletianus Dioclitianus Diocliciano",
    ],
)
def test_one_word_has_one_lemma(forms):
    assert len(set(lemmatize(["et", *forms.split()])[1:])) == 1


def test_a_guessed_lemma_hides_no_familiar_form():
    assert not {"omnibus", "ipsius", "quibus"} & set(lemmatize(["omnibu", "ipsiu", "quibos"]))
    assert lemmatize(["signavit", "signo"]) == ["signo", "signum"]


def test_women_keep_their_names():
    names = "Maria Claudia Tullia Valeria Iulia Cornelia Aemilia".split()
    assert lemmatize(["et", *names, "maria"])[1:] == [*map(fold, names), "mare"]


def test_only_latin_lemmas_are_latin():
    scraps = ["sun", "not", "hoi", "estin", "st", "les", "century", "autous", "xiiiia"]
    assert not any(is_latin_lemma(word, 1, 0.0) for word in scraps)
    assert not any(is_latin_lemma(name, 1, 1.0) for name in ["fisher", "english", "blackheath", "cfr"])
    assert all(is_latin_lemma(word, 1, 0.0) for word in ["rex", "assumo", "misericorditer", "particulatim"])
    assert all(is_latin_lemma(name, 1, 1.0) for name in ["melchisedech", "alboin", "chilpericus", "seth"])


@pytest.mark.parametrize("name", ["lookup.py", "added.py", "context.txt"])
def test_the_version_follows_every_file_that_could_change_a_lemma(name, tmp_path, monkeypatch):
    real = text.version()
    code = shutil.copytree(Path(text.__file__).parent, tmp_path / "text")
    tables = shutil.copytree(text.LEXICON, tmp_path / "lexicon")
    monkeypatch.setattr(text, "__file__", str(code / "__init__.py"))
    monkeypatch.setattr(text, "LEXICON", tables)
    before = text.version.__wrapped__()
    with ((code if name.endswith(".py") else tables) / name).open("a") as file:
        file.write("# changed")
    assert before == real != text.version.__wrapped__()


@pytest.mark.parametrize(
    ("name", "half", "floor"),
    [("Tacitus_Historiae", None, 0.944), ("la_perseus-ud-train", None, 0.922), ("la_llct-ud-dev", 1, 0.91)],
)
def test_accuracy_on_held_out_treebanks(treebanks, name, half, floor):
    assert accuracy(lemmatize, read_conllu(treebanks / f"{name}.conllu", half)) >= floor
