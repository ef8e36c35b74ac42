"""How the Library's pages are cited and dated: on small pages, and on the real ones."""

import re

import numpy as np
import pytest

from latinlab import text
from latinlab.corpora import Corpus, load_corpus
from latinlab.corpora.builder import build
from latinlab.corpora.document import Labels
from latinlab.corpora.library import documents
from latinlab.corpora.pieces import tokenised

PROSE, VERSE = Labels("Auctor", "Opus 2", 1, genre="prose"), Labels("Poeta", "Carmen 7", 1, genre="verse")
LINE = "arma cano Troiae qui primus ab oris"


def corpus_of(page, label, name="a.txt"):
    return Corpus.from_store(build([tokenised(documents(name, label, f"Title\n\n{page}\n"))]), name)


def sources(corpus, form="arma"):
    forms = corpus.encoded("form")
    return corpus.sources(np.flatnonzero(forms.ids == forms.words.index(form)))


def cited(page, label):
    return " ".join(reference or "-" for reference in sources(corpus_of(page, label)).reference)


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("1 2 3 4 5\n\n[ 1 ] # [ 2 ] # [ 3 ] #", "2.1 2.2 2.3"),
        ("1 2 3 4 5\n\n#\n\n[1] # [2] # [3] #", "- 2.1 2.2 2.3"),
        ("I. 1. # 2. # II. # 3. # 4. #", "2.1 2.2 2.2 2.3 2.4"),
        ("I. 1 # 2 #\n\nII. 1 # 2 #", "2.1.1 2.1.2 2.2.1 2.2.2"),
        ("I # 1 # 2 #\n\nII # 1 # 2 #", "2.1 2.1.1 2.1.2 2.2 2.2.1 2.2.2"),
        ("[1] # [2] # # [4] # [5] #", "2.1 - - 2.4 2.5"),
        ("[1] # anno 753 # C. Caesar # [2] #", "2.1 2.1 2.1 2.2"),
        ("PRAEFATIO\n\n#\n\n2.1.1 # #\n\n2.1.2 #", "2.pr 2.1.1 2.1.1 2.1.2"),
        ("# # #", "- - -"),
    ],
)
def test_prose_is_cited_by_the_finest_numbers_that_are_sure(page, expected):
    assert cited(page.replace("#", "Arma cano."), PROSE) == expected


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("#|#|#|#|#  5|#", "7.1 7.2 7.3 7.4 7.5 7.6"),
        ("#|#|#|#  5|#", "- - - 7.5 7.6"),
        ("#|#|#  4|#  5", "7.1 7.2 7.4 7.5"),
        ("#|#|#|#|#  5|#  5a|#", "7.1 7.2 7.3 7.4 7.5 7.5a 7.6"),
        (
            "#|#|#|#|#  5|arma cano Troiae||qui primus ab oris|#|#|#|#  10",
            "7.1 7.2 7.3 7.4 7.5 7.6 7.7 7.8 7.9 7.10",
        ),
        ("I||#|#||II||Ad Lesbiam||#|#", "7.1.1 7.1.2 7.2.1 7.2.2"),
        ("I II III IV||I||#||II||#", "7.1.1 7.2.1"),
        ("#|venit|#|venit", "- -"),
        ("#|#|* * *|#", "- - -"),
    ],
)
def test_verse_is_cited_by_line_where_the_count_is_sure(page, expected):
    assert cited(page.replace("#", LINE).replace("|", "\n"), VERSE) == expected


def test_verse_keeps_its_lines():
    assert corpus_of(f"{LINE}   1\n  Italiam venit.", VERSE).store.quote(0) == (
        f"{LINE}\nItaliam venit.",
        "7.1",
    )


def test_laws_are_dated_by_their_writers():
    label = Labels("Justinian", "Digest 7", 6, "legal", "law")
    page = (
        "Dig. 7.1.1\n\nPaulus 3 ad vitell.\n\nArma cano.\nDig. 7.1.2pr.\n\nGaius 2 rer. cott.\n\nArma sume."
    )
    assert sources(corpus_of(page, label, "justinian/digest7.txt")).to_numpy().tolist() == [
        ["Gaius", "Digest 7", "7.1.2", 2, "legal"],
        ["Julius Paulus", "Digest 7", "7.1.1", 3, "legal"],
    ]
    page = "CJ.4.1.1: Imp.\nArma cano. <a 213 conss.>\nCJ.4.1.2: Imp.\nArma sume. <a 529 conss.>"
    assert sources(corpus_of(page, label, "justinian/codex4.txt")).century.tolist() == [3, 6]


def test_nine_tenths_of_classical_can_be_cited(mirror):
    classical = load_corpus("classical")
    assert (classical.sources(np.arange(0, len(classical), 10)).reference != "").mean() >= 0.9


def test_the_aeneid_agrees_with_an_edition(mirror, editions):
    book = load_corpus("classical").select(work="Aeneid 7")
    forms, ours = book.encoded("form"), {}
    for reference, word in zip(book.sources(np.arange(len(book))).reference, forms.ids, strict=True):
        ours.setdefault(reference, set()).add(forms.words[word])
    edition = (editions / "vergil.aeneid.part.7.tess").read_text(encoding="utf-8")
    lines = {number: text.tokenize(line) for number, line in re.findall(r"<verg. aen. (\S+)>(.*)", edition)}
    agreeing = [n for n, words in lines.items() if 2 * len(ours.get(n, set()) & set(words)) > len(set(words))]
    assert len(agreeing) >= 0.97 * len(lines) > 790
    assert {"has", "sacrilego"} <= ours["7.595"]


@pytest.mark.parametrize(
    ("author", "work", "lines"),
    [
        ("Vergil", "Aeneid", 9896),
        ("Ovid", "Metamorphoses", 11995),
        ("Lucan", "Civil War", 8060 - 872),  # the Library lacks book 8
        ("Statius", "Thebaid", 9748),
        ("Valerius Flaccus", "Argonautica", 5592),
    ],
)
def test_the_epics_are_whole(mirror, author, work, lines):
    epic = load_corpus("classical").select(author=author, work=work)
    assert 0.99 * lines < epic.sources(np.arange(len(epic))).reference.nunique() < 1.01 * lines


def test_the_digest_is_of_the_second_and_third_centuries(mirror):
    tokens = load_corpus("full").select(work="Digest").texts.groupby("century").tokens.sum()
    assert tokens[2] + tokens[3] > 0.95 * tokens.sum()
    assert "legal" not in set(load_corpus("classical").texts.period)
