"""The Corpus type, checked against plain Python."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from latinlab import text
from latinlab.corpora import Corpus
from latinlab.corpora.builder import build
from latinlab.corpora.document import Document, Labels
from latinlab.corpora.pieces import tokenised
from latinlab.corpora.store import Store
from latinlab.errors import LatinlabError

TEXTS = [
    ("Vergil", "Aeneid 1", -1, "classical", "Arma virumque canō. Rex milites ad Romam ducit."),
    ("Vergil", "Aeneid 12", -1, "classical", "Miles regem laudat. Milites fugiunt."),
    ("Nobody", "Nothing", 5, "late", "123"),
    ("Bede", "Historia 1", 8, "christian", "Episcopus militem baptizat. Venit Romam."),
]
SENTENCES = st.lists(st.lists(st.sampled_from(["a", "b", "c", "dé", "=e"]), max_size=6), max_size=300).filter(
    any
)


@pytest.fixture(scope="module")
def corpus():
    documents = [Document(Labels(*labels), latin) for *labels, latin in TEXTS]
    return Corpus.from_store(build([tokenised(documents)]), "tiny")


@given(SENTENCES)
def test_ready_sentences_come_back_as_they_went_in(sentences):
    corpus = Corpus.from_sentences(sentences)
    expected = [sentence for sentence in sentences if sentence]
    assert list(corpus.sentences()) == corpus.sentences("form")[:] == expected
    counts = Counter(word for sentence in expected for word in sentence)
    assert corpus.frequencies().to_numpy().tolist() == [
        [w, counts[w]] for w in sorted(counts, key=lambda w: (-counts[w], w))
    ]
    wanted = {expected[0][0], expected[-1][-1]}
    found = corpus.passages(wanted, n=300).passage
    assert sorted(found) == sorted(" ".join(s) for s in expected if wanted <= set(s))


@given(st.text(alphabet="aeimqrstuvAM.?:\n -[]()/&;'1ũāλ—", max_size=200))
def test_a_corpus_has_the_tokens_of_the_tokeniser(extra):
    latin = f"Arma cano. {extra}"
    corpus = Corpus.from_text(latin)
    assert [token for sentence in corpus.sentences("form") for token in sentence] == text.tokenize(latin)
    assert len(corpus) == corpus.encoded().counts.sum() == corpus.texts.tokens.sum()


@given(SENTENCES.filter(lambda sentences: sum(map(bool, sentences)) > 1), st.integers(0, 99))
def test_halves_share_out_every_sentence(sentences, seed):
    corpus = Corpus.from_sentences(sentences)
    first, second = (half.sentences() for half in corpus.halves(seed))
    assert sorted([*first, *second]) == sorted(corpus.sentences())
    assert len(first) - len(second) in (0, 1)


def test_samples_are_seeded_nested_and_just_large_enough():
    corpus = Corpus.from_sentences([f"w{i}"] * 3 for i in range(200))
    small, large = (set(corpus.sample(tokens, seed=1).encoded().words) for tokens in (31, 90))
    assert (len(small), len(large)) == (11, 30)
    assert small < large != set(corpus.sample(90, seed=2).encoded().words)
    with pytest.raises(LatinlabError, match="from 1 to 600"):
        corpus.sample(601)


def test_a_selection_has_its_own_vocabulary_and_offsets(corpus):
    part = corpus.select(work=["aeneid 12", "Historia"])
    encoded = part.encoded()
    assert (encoded.words[0], encoded.counts[0]) == ("miles", 3)
    assert "cano" not in encoded.words
    assert encoded.sentence_starts.tolist() == [0, 3, 5, 8, 10]
    assert encoded.text_starts.tolist() == [0, 2, 4]
    assert (encoded.ids.dtype, encoded.capitalised.dtype) == (np.int32, np.float32)
    assert part.texts.tokens.tolist() == [5, 5]


@pytest.mark.parametrize(
    ("labels", "works"),
    [
        ({"author": "vergil"}, ["Aeneid 1", "Aeneid 12"]),
        ({"work": "Aeneid"}, ["Aeneid 1", "Aeneid 12"]),
        ({"work": "Aeneid 1"}, ["Aeneid 1"]),
        ({"century": 8}, ["Historia 1"]),
        ({"century": range(-1, 3), "period": "classical"}, ["Aeneid 1", "Aeneid 12"]),
    ],
)
def test_select(corpus, labels, works):
    assert corpus.select(**labels).texts.work.tolist() == works


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        ({"author": "Virgil"}, "Did you mean Vergil"),
        ({"author": ["Bede", "Homer"]}, "no author 'Homer'"),
        ({"poet": "Vergil"}, "Choose author"),
        ({"century": 3}, "No text"),
        ({"author": "Bede", "period": "classical"}, "No text"),
    ],
)
def test_a_bad_selection_is_explained(corpus, labels, message):
    with pytest.raises(LatinlabError, match=message):
        corpus.select(**labels)


def test_passages_keep_their_wording_and_vary_their_authors(corpus):
    assert corpus.passages("vir cano").passage.tolist() == ["Arma virumque canō."]
    assert corpus.passages(["Mīlitibus"], n=2).author.tolist() == ["Vergil", "Bede"]
    assert corpus.passages(["militem"], unit="form").work.tolist() == ["Historia 1"]


def test_passages_answer_or_say_why_not(corpus):
    bishop = corpus.passages("bishop")
    assert bishop.passage.tolist() == ["Episcopus militem baptizat."]
    assert "read as English" in bishop.note
    apart = corpus.passages("rex episcopus")
    assert apart.empty and "holds rex and episcopus together" in apart.note
    with pytest.raises(LatinlabError, match="'rex' is not in"):
        corpus.select(author="Bede").passages("rex")
    with pytest.raises(LatinlabError, match="'xyzzy' is not in"):
        corpus.passages("miles xyzzy")


def test_only_telling_capitals_count():
    def share(latin, word):
        encoded = Corpus.from_text(latin).encoded("form")
        return encoded.capitalised[encoded.words.index(word)]

    latin = "Rex ad Romam venit,\nRex dixit: Rex sum. Ubi REX est? Ubi rex est?"
    assert (share(latin, "rex"), share(latin, "romam")) == (0, 1)
    assert np.isnan(share(latin, "ubi"))
    assert np.isnan(share(latin.lower(), "romam"))


def test_each_occurrence_has_the_lemma_of_its_own_capital():
    corpus = Corpus.from_text("Tum legiones venere. Aeneas a Venere natus est. Inde hostes venere.")
    assert [lemma for sentence in corpus.sentences() for lemma in sentence if lemma.startswith("uen")] == [
        "uenio",
        "uenus",
        "uenio",
    ]


def test_words_of_other_languages_are_marked():
    encoded = Corpus.from_text("Rex sun amat.").encoded()
    assert dict(zip(encoded.words, encoded.latin, strict=True)) == {"amo": True, "rex": True, "sun": False}
    assert Corpus.from_sentences([["the", "sun"]]).encoded("form").latin.all()


def test_a_part_of_a_corpus_cites_its_own_tokens():
    body = "Arma virumque\ncano. Rex venit\net vincit."
    verses = Document(Labels("Vergil"), body, [(0, "1.1"), (14, "1.2"), (30, "1.2a")])
    whole = Corpus.from_store(build([tokenised([Document(Labels("Bede"), "Rex amat."), verses])]), "both")
    found = whole.select(author="Vergil").sources(np.array([7, 0, 2, 3, 5]))
    assert found.reference.tolist() == ["1.2a", "1.1", "1.1", "1.2", "1.2"]
    assert whole.sources(np.array([1])).loc[0, ["author", "reference"]].tolist() == ["Bede", ""]


def test_no_sentence_is_too_long_for_gensim():
    for corpus in (Corpus.from_text("rosa " * 15_000), Corpus.from_sentences([["rosa"] * 15_000])):
        assert len(corpus) == 15_000
        assert max(map(len, corpus.sentences())) < 10_000


def test_a_store_survives_saving(corpus, tmp_path):
    corpus.store.save(tmp_path)
    loaded = Corpus.from_store(Store.load(tmp_path), "tiny")
    assert list(loaded.sentences()) == list(corpus.sentences())
    assert loaded.passages("miles").equals(corpus.passages("miles"))


def test_repeats_are_dropped_within_an_author_only():
    labels = [Labels("Vergil"), Labels("Vergil"), Labels("Servius"), Labels("Vergil", genre="verse")]
    documents = [Document(label, "Rex milites ad bellum ducit. Quid ergo?") for label in labels]
    store = build([tokenised(documents, tidy=True)])
    assert Corpus.from_store(store, "repeats").texts.tokens.tolist() == [7, 2, 7, 7]


def test_the_summary_is_short_and_inert():
    corpus = Corpus.from_text("Arma cano.", name="<b onclick=x>")
    assert repr(corpus) == "Corpus '<b onclick=x>': 2 tokens in 1 sentence from 1 text"
    assert "<b onclick" not in corpus._repr_html_()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Corpus.from_text("123 λόγος"), "no Latin words"),
        (lambda: Corpus.from_text(["arma"]), "from_sentences"),
        (lambda: Corpus.from_sentences(["arma cano"]), "lists of words"),
        (lambda: Corpus.from_sentences([[1, 2]]), "lists of words"),
        (lambda: Corpus.from_sentences([["arma uirumque cano"]]), "holds a space"),
        (lambda: Corpus.from_sentences([]), "no Latin words"),
        (lambda: Corpus.from_text("Arma cano.").halves(), "cannot be halved"),
        (lambda: Corpus.from_text("Arma cano.").sentences("stem"), "lemma or form"),
    ],
)
def test_bad_input_is_explained(call, message):
    with pytest.raises(LatinlabError, match=message):
        call()
