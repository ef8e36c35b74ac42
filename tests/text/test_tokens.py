"""Folding, sentences and tokens."""

import time
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from latinlab.errors import LatinlabError
from latinlab.text import fold, lemmatize, split_sentences, split_word, tokenize, written_words
from latinlab.text.sentences import LONGEST_SENTENCE

quick = settings(max_examples=150, derandomize=True, deadline=None)
untidy = (
    st.text(alphabet=st.sampled_from("aeiouvjmqnstMCIVXāæλ\u0304 \n\r.,-?<>[]()1'"), max_size=80) | st.text()
)


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("Senatus populusque", "senatus populus que"),
        ("videsne estne egone", "uides ne est ne ego ne"),
        ("bis terve pluresve", "bis ter ue plures ue"),
        ("SENATVS POPVLVSQVE", "senatus populus que"),
        ("Hrodgarusque cumque", "hrodgarus que cum que"),
        ("opust factumst", "opus est factum est"),
        ("Rōmānī poëta Cæsar pœna ecclesię ſed ﬁlius", "romani poeta caesar poena ecclesiae sed filius"),
        ("Juvenis iuuenis IVVENIS", "iuuenis iuuenis iuuenis"),
        ("imp<e>rator [12] uir-\ntutem", "imperator uirtutem"),
        ("uir- \r\n  tutem uir-\n[12] tutem uir\u00adtutem", "uirtutem uirtutem uirtutem"),
        ("co(n)s(ul) †urbs† {et} ⟨in⟩ (id est) est[3]et", "consul urbs et in id est est et"),
        ("verbum² 12a 1Arma _cano_", "uerbum arma cano"),
        ("Gallo-Graeci, ait—et", "gallo graeci ait et"),
        ("dixit λόγος esse", "dixit esse"),
        ("Cn. Pompeius et M'. Curius", "gnaeus pompeius et manius curius"),
        ("a. d. IV Id. Mart. venit", "uenit"),
        ("XII milia, xiv, MDCL, iiii, viij, VI", "milia"),
        ("vi di dii mi ii cui diu dic lux Di", "ui di dii mi ii cui diu dic lux di"),
        ("a b c e o x", "a e o"),
        ("", ""),
    ],
)
def test_tokens(text, tokens):
    assert tokenize(text) == tokens.split()


@pytest.mark.parametrize(
    "word",
    [
        "itaque",
        "quisque",
        "neque",
        "paene",
        "ratione",
        "breve",
        "atque",
        "quoque",
        "denique",
        "ubique",
        "uterque",
        "quinque",
        "quicumque",
        "aeque",
        "qualiscumque",
        "sine",
        "bene",
        "homine",
        "sermone",
        "Platone",
        "Zenone",
        "Alcyone",
        "nave",
        "cave",
        "sive",
        "assidue",
        "relative",
        "post",
    ],
)
def test_false_enclitics_stay_whole(word):
    assert split_word(word) == (fold(word),)


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_composed_and_decomposed_accents_read_alike(form):
    text = unicodedata.normalize(form, "Rōmānī sunt hominēs. Poëta Rō-\nmam canō.")
    assert len(split_sentences(text)) == 2
    assert tokenize(text) == ["romani", "sunt", "homines", "poeta", "romam", "cano"]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Cn. Pompeius et M. Crassus consules fuerunt."],
        ["Venit a. d. VI Kal. Ian. cum Sex. Roscio.", "Quid tum?", "nihil!"],
        ["Dixit: “Veni.”", "Non venit.", "Id est verum."],
        ["Misit legiones XII. ad Caesarem.", "Erant numero XII.", "Tum abiit."],
        ["LIBER PRIMUS", "Arma virumque cano,\n\nTroiae qui primus\n\nab oris"],
    ],
)
def test_sentences_keep_their_wording(sentences):
    assert split_sentences("\n\n".join(sentences)) == sentences
    if sentences[0].endswith((".", "”")):
        assert split_sentences(" ".join(sentences)) == sentences


def test_written_words_keep_case_and_enclitics():
    assert written_words("[1] Arma virumque canō, Trōiae.") == ["Arma", "virumque", "canō", "Trōiae"]


@pytest.mark.parametrize("space", [" ", "\n"])
def test_a_text_without_punctuation_loses_no_word(space):
    words = ["rex", "bellum", "gerit"] * 5000
    assert max(map(len, split_sentences(space.join(words)))) <= LONGEST_SENTENCE
    assert tokenize(space.join(words)) == words


@pytest.mark.parametrize(
    "unit", ["\n", " ", ".", "-\n", "a", "M. ", "\n ", "(a", "I", "a\u0304", "1", '."', "que"]
)
def test_repetitive_input_takes_linear_time(unit):
    tokenize("aque")
    text = unit * 60_000 + "a"
    start = time.process_time()
    lemmatize([*tokenize(text), *written_words(text), text])
    assert time.process_time() - start < 2


def test_a_list_for_a_text_is_named():
    with pytest.raises(LatinlabError, match="one string, not list"):
        tokenize(["arma", "cano"])


@quick
@given(untidy)
def test_tokens_are_folded_latin_letters(text):
    assert all(token.isascii() and token.isalpha() and fold(token) == token for token in tokenize(text))


@quick
@given(untidy)
def test_splitting_drops_nothing_but_space(text):
    assert "".join("".join(split_sentences(text)).split()) == "".join(text.split())
