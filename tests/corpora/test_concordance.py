import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from latinlab import Corpus, text
from latinlab.corpora.concordance import excerpt, lines, spans, token_spans


def written(corpus):
    wording, places = token_spans(corpus.store, 0)
    return [wording[start:end].replace("\n", " ") for start, end in places]


@pytest.mark.parametrize(
    "sentence, expected",
    [
        ("Arma virumque canō.", ["Arma", "virumque", "virumque", "canō"]),
        ("[12] XII M. Tullius imp<e>rator venit", ["M", "Tullius", "imp<e>rator", "venit"]),
        ("magna vir-\ntus λόγος est", ["magna", "virtus", "est"]),
        ("de re publica dixit", ["de", "re publica", "dixit"]),
        ("Cæsar, Cæsar—inquit—venit", ["Cæsar", "Cæsar", "inquit", "venit"]),
    ],
)
def test_each_token_is_found_in_the_wording(sentence, expected):
    assert written(Corpus.from_text(sentence)) == expected


def test_ready_made_tokens_may_be_anything():
    assert written(Corpus.from_sentences([["x7", "=1+1", "Roma"]])) == ["x7", "=1+1", "Roma"]


@given(st.text("aeu MI.-<>1&", max_size=30), st.lists(st.sampled_from(["ae", "marcus", "et"]), max_size=6))
def test_any_tokens_get_a_span_each_in_order(wording, forms):
    found = spans(wording, forms)
    assert len(found) == len(forms) and found == sorted(found)
    assert all(0 <= start <= end <= len(wording) for start, end in found)


WORDS = "rex milites laudat et hostes urbem capiunt dum nautae aquam portant".split() * 12
LONG = Corpus.from_text(" ".join(WORDS))


@given(st.sets(st.integers(0, len(WORDS) - 1), max_size=4), st.integers(20, 900))
def test_an_excerpt_keeps_every_marked_word_in_view(tokens, width):
    found = excerpt(LONG.store, 0, tokens, width)
    assert [piece for piece, marked in found.pieces() if marked] == [WORDS[i] for i in sorted(tokens)]
    assert "".join(piece for piece, _ in found.pieces()) == found.text
    assert len(found.text) <= width + 12 * len(tokens) + 4
    assert set(text.tokenize(found.text)) <= set(WORDS)


def test_lines_are_cut_between_words():
    found = lines(LONG.store, np.array([0, 0]), np.array([0, 15]), np.array([0, 16]), reach=12)
    assert list(found) == [("", "rex", "milites"), ("laudat et", "hostes urbem", "capiunt dum")]
