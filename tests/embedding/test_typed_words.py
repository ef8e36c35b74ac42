"""One way to read a typed word, whoever is asked."""

import numpy as np
import pytest

import latinlab as ll


def embedding(words, **options):
    words = words.split()
    return ll.Embedding(words, np.random.default_rng(0).normal(size=(len(words), 12)), **options)


@pytest.fixture(scope="module")
def emb():
    return embedding("rex lex lego legio iuuenis dux abeo ruo cerno respublica", rare={"poeta": 4})


@pytest.fixture(scope="module")
def best():
    return ll.load_embedding()


@pytest.mark.parametrize(
    "typed",
    ["Juvenis", "IVVENIS", " iuvenēs ", "iuuenibusque", "iuvenem,", "iuvenis (youth)", "iuvenis — youth"],
)
def test_any_spelling_or_inflection(emb, typed):
    assert emb.resolve(typed).word == emb.shown(typed) == "iuvenis"
    assert np.array_equal(emb[typed], emb["iuuenis"])


@pytest.mark.parametrize("name", ["best", "full-fasttext-forms"])
def test_whatever_is_shown_is_taken_back(name):
    emb = ll.load_embedding(name)
    keys = emb.words[::23]
    assert [emb.find(word) for word in emb.describe(keys).word] == keys


def test_descriptions_take_any_spelling(best):
    table = best.describe(["vinum", "Roma", "galeam"])
    assert list(table.word) == ["vinum", "Roma", "galea"] and table["count"].min() > 50 and table.gloss.all()
    assert best.gloss("virtus") == best.gloss("uirtus") != ""
    with pytest.raises(ll.UnknownWordError):
        best.describe(["vinum", "xyzzy"])


def test_two_lemmas_are_both_named(emb):
    table = emb.neighbours("legis")
    assert "read as lex" in repr(table) and "from lego" in table._repr_html_()


def test_only_readings_worth_weighing_are_named(best):
    assert [best.resolve(word).others for word in ["tristis", "iam", "edo", "Marius"]] == [()] * 4
    assert "volo" in best.resolve("vis").others


@pytest.mark.parametrize("typed", ["abies", "ruta", "Creta", "Cretam"])
def test_a_missing_word_is_not_read_as_another(emb, typed):
    assert emb.find(typed) is None
    for call in [lambda: emb.similarity(typed, "rex"), lambda: emb.odd_one_out([typed, "rex", "dux"])]:
        with pytest.raises(ll.UnknownWordError, match=typed):
            call()


@pytest.mark.parametrize(
    ("typed", "lemma"), [("virum", "uir"), ("bellis", "bellum"), ("omnia", "omnis"), ("deceptus", "decipio")]
)
def test_a_far_fetched_headword_does_not_hide_a_common_form(typed, lemma):
    assert embedding("uir bellum omnis decipio", rare={typed: 1}).find(typed) == lemma


def test_in_a_list_even_a_rare_headword_stands_for_itself():
    emb = embedding("bellum papa")
    assert (emb.find_headword("bellis"), emb.find_headword("papam")) == (None, "papa")  # bellis is a daisy


@pytest.mark.parametrize("typed", ["res publica", "rem publicam", "Rēs  Pūblica"])
def test_a_compound_may_be_typed_as_two_words(emb, typed):
    assert emb.find(typed) == "respublica"


@pytest.mark.parametrize(
    ("typed", "reason", "message"),
    [
        ("poetam", "rare", "poeta .* occurs 4 times"),
        ("king", "english", "English, try rex"),
        ("soldier", "english", "Nor is its Latin, if it is English: miles"),
        ("legoi", "unknown", r"'legoi' is not in this vocabulary \(10 lemmas\). Did you mean .*legio"),
        ("galeam", "unknown", "It is Latin, galea"),
        ("rex dux", "unknown", "one word at a time"),
    ],
)
def test_the_reason_for_no_vector_is_told(emb, typed, reason, message):
    with pytest.raises(ll.UnknownWordError, match=message) as error:
        emb.neighbours(typed)
    assert error.value.reason == reason


@pytest.mark.parametrize(
    ("typed", "latin"),
    {
        "sun": "sol",
        "man": "homo",
        "red": "ruber",
        "hand": "manus",
        "bishop": "episcopus",
        "time": "tempus",
    }.items(),
)
def test_everyday_english_finds_its_latin(best, typed, latin):
    reading = best.resolve(typed, english=True)
    assert (reading.word, reading.english) == (latin, True)


def test_english_goes_ahead_of_a_stray_token():
    emb = embedding("sol sun", counts=[900, 4])
    assert (emb.resolve("sun", english=True).key, emb.resolve("sun").key) == ("sol", "sun")


@pytest.mark.parametrize("typed", ["mare", "die", "pace", "sex", "animal", "Caesar", "male"])
def test_familiar_latin_is_not_taken_for_english(best, typed):
    assert best.resolve(typed, english=True).key == best.find(typed)


@pytest.mark.parametrize("typed", ["", "  ", "12", "<b>", "rex dux", "a" * 10_000, None, 3])
@pytest.mark.parametrize("english", [False, True])
def test_odd_words_get_a_clear_error(emb, typed, english):
    with pytest.raises(ll.LatinlabError):
        emb.resolve(typed, english)


def test_vectors_of_forms_keep_forms_apart():
    forms = embedding("rex regem uirum", unit="form")
    assert (forms.find("Regem"), forms.find("virumque"), forms.find("regibus")) == ("regem", "uirum", None)
    assert "regibus is read as rex" in forms.resolve("regibus").note


def test_ready_made_tokens_are_found_as_they_were_given():
    corpus = ll.Corpus.from_sentences([["Vir", "venit"], ["Vir", "vidit"], ["rex", "venit"]])
    table = ll.train(corpus, min_count=1).neighbours("venit")
    assert sorted(table.word) == ["Vir", "rex", "vidit"] and not table.note


def test_a_corpus_reads_words_as_an_embedding_does():
    words = ll.Corpus.from_text("Milites navem viderunt et abierunt.").vocabulary()
    assert [words.find(word) for word in ["mīlitī", "naves", "abies"]] == ["miles", "nauis", None]
    assert words.resolve("ship", english=True).word == "navis"


def test_restrict_takes_back_the_spellings_that_are_shown():
    best = ll.load_embedding()
    assert set(best.restrict(["navis", "Roma", "uinum"]).words) == {"nauis", "roma", "uinum"}
    with pytest.raises(ll.UnknownWordError, match="no vector for xyzzy"):
        best.restrict(["navis", "xyzzy"])
