"""The catalogue, the cleaning of the Library's pages, the quotations, and their cache."""

import csv
import dataclasses
import os
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

from latinlab import downloads, text
from latinlab.corpora import is_prepared, library, load_corpus, named, quotations
from latinlab.corpora.document import Labels
from latinlab.errors import LatinlabError
from latinlab.text.sentences import BREAK

FOOTER = "\n\t Seneca the Younger \n\t The Latin Library \n\t The Classics Page"
PAGES = {
    "vergil/aen7.txt": "Flectere si nequeo superos, Acheronta movebo.\nThis line is not in the manuscript.",
    "bible/genesis.txt": "CAPUT 1\n 1 fiat lux 2 et facta est lux",
    "magnacarta.txt": "Nullus liber homo capiatur.",
    "index.txt": "Ammianus Apuleius Augustus",
}
# Stands the small archive in for the Library, here and in other processes.
USE_SMALL_LIBRARY = """
import dataclasses, os, pathlib
from latinlab import downloads
real = downloads.SOURCES["latin-library"]
digest = downloads.texts_digest(pathlib.Path(os.environ["LATINLAB_MIRROR"], real.file))
downloads.SOURCES["latin-library"] = dataclasses.replace(real, sha256=digest)
"""


@pytest.fixture
def small_library(empty_cache, tmp_path, monkeypatch):
    source = downloads.SOURCES["latin-library"]
    with tarfile.open(tmp_path / source.file, "w:gz") as tar:
        for name, page in PAGES.items():
            (tmp_path / "page").write_text(f"Title\n{page}{FOOTER}", encoding="utf-8")
            tar.add(tmp_path / "page", f"top/{name}")
    monkeypatch.setenv("LATINLAB_MIRROR", str(tmp_path))
    digest = downloads.texts_digest(tmp_path / source.file)
    monkeypatch.setitem(downloads.SOURCES, "latin-library", dataclasses.replace(source, sha256=digest))


def start(code):
    command = [
        sys.executable,
        "-c",
        f"{USE_SMALL_LIBRARY}from latinlab.corpora import load_corpus, named, store\n{code}",
    ]
    return subprocess.Popen(command, env=os.environ, stdout=subprocess.PIPE, text=True)


@pytest.mark.parametrize(
    ("name", "page", "expected"),
    [
        (
            "vergil/aen1.txt",
            "LIBER PRIMVS\n[ 1 ] arma cano,   5\n\nsed nunc Caesar.",
            "arma cano, sed nunc Caesar.",
        ),
        ("bible/luke.txt", "CAPUT 2 1 factum est 2 et ibant", "factum est|et ibant"),
        (
            "justinian/digest7.txt",
            "Dig. 7.1.4\n\nPaulus 2 ad ed.\n\nUsus pars est.\nDig. 7.1.5",
            "Usus pars est.",
        ),
        (
            "justinian/codex4.txt",
            "CJ.4.1.1: Imperator Leo\nNon placet. * leo a. * <a 213 conss.>",
            "Non placet.",
        ),
        (
            "theodosius/theod09.txt",
            "CTh.9.6.3\nImpp. arcad. et honor. aa. rufo pf. p. ita placet. dat. vi. id. nov. attico coss.",
            "ita placet.",
        ),
        (
            "plautus/miles.txt",
            "Pyrg. Quid? Art. Nil.\n Art. Eo.\n Art. Sum.\n Pyrg. Abi.",
            "Quid? Nil. Eo. Sum. Abi.",
        ),
        ("ter.phormio.txt", "{Ge.} amo te.\n{Ge.} quid est?", "amo te. quid est?"),
        ("sen/sen.medea.txt", "Medea Fiam.\n Medea Sum. hic Medea est.", "Fiam. Sum. hic Medea est."),
        ("cicero/att3.txt", "[I] Scr. in Apr. a. 696 (58). CICERO SAL.\nVeni ad me.", "Veni ad me."),
        ("alfonsi.disciplina.txt", "Dixit filiosuo et filio.", "Dixit filio suo et filio."),
        ("fabe.txt", "voluntatis ar bitrium in arbitrium.", "voluntatis arbitrium in arbitrium."),
    ],
)
def test_cleaning(name, page, expected):
    documents = library.documents(name, Labels(century=1), f"Author: Title\n{page}{FOOTER}")
    passages = (passage.split() for document in documents for passage in document.body.split(BREAK))
    assert "|".join(" ".join(words) for words in passages if words) == expected


def test_one_preparation_serves_every_period(small_library):
    assert not is_prepared("medieval")
    full = load_corpus("Full")
    assert is_prepared("medieval")
    assert full.texts.work.tolist() == ["Genesis", "Magna Carta", "Aeneid 7"]
    assert full.texts.tokens.tolist() == [6, 4, 6]
    assert list(load_corpus("christian").sentences("form")) == [
        ["fiat", "lux"],
        ["et", "facta", "est", "lux"],
    ]
    assert load_corpus("medieval").name == "medieval"


def test_the_cache_follows_the_lemmatiser_and_the_catalogue(small_library, tmp_path, monkeypatch):
    load_corpus("full")
    with monkeypatch.context() as patch:
        patch.setattr(text, "version", lambda: "another")
        assert not is_prepared("full")
    assert is_prepared("full")
    (tmp_path / "catalogue.csv").write_bytes(library.CATALOGUE.read_bytes().replace(b"Vergil", b"Virgil"))
    monkeypatch.setattr(named, "CATALOGUE", tmp_path / "catalogue.csv")
    assert not is_prepared("full")


def test_the_cache_follows_every_file_of_the_code(tmp_path, monkeypatch):
    copy = shutil.copytree(Path(named.__file__).parent, tmp_path / "corpora")
    monkeypatch.setattr(named, "__file__", str(copy / "named.py"))
    keys = {named._entry("full")}
    sources = list(copy.rglob("*.py"))
    for source in sources:
        source.write_bytes(source.read_bytes() + b"\n")
        keys.add(named._entry("full"))
    assert len(keys) == len(sources) + 1


@pytest.mark.parametrize("file", ["tokens.npy", "forms.json"])
def test_a_truncated_cache_is_prepared_again(small_library, empty_cache, file):
    expected = list(load_corpus("full").sentences())
    next(empty_cache.rglob(file)).write_bytes(b"")
    assert list(load_corpus("full").sentences()) == expected


def test_after_a_killed_preparation_several_processes_prepare_once(small_library):
    with start(
        "import time; store.Store.save = lambda *_: (print(flush=True), time.sleep(99))\nload_corpus('full')"
    ) as killed:
        assert killed.stdout.readline() == "\n"
        killed.kill()
    assert not is_prepared("full")
    code = "real = named.prepare_library; named.prepare_library = lambda: print('prepared') or real()\n"
    processes = [start(code + "print(len(load_corpus('full')))") for _ in range(2)]
    assert sorted(process.communicate()[0] for process in processes) == ["16\n", "prepared\n16\n"]


def test_an_interrupted_preparation_leaves_nothing(small_library, empty_cache, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("numpy.save", interrupt)
        load_corpus("full")
    assert list((empty_cache / "corpus-library").iterdir()) == []
    assert len(load_corpus("full")) == 16


def test_an_unknown_corpus_lists_the_known():
    with pytest.raises(LatinlabError, match="quotations, classical, christian, medieval or full"):
        load_corpus("mediaeval")


def test_every_text_can_be_cited():
    labels = list(library.labels(library.CATALOGUE).values())
    assert len({(label.author, label.work) for label in labels}) == len(labels)
    centuries = {
        "classical": (-5, 2),
        "late": (3, 6),
        "legal": (5, 6),
        "christian": (2, 8),
        "medieval": (6, 15),
    }
    for label in labels:
        first, last = {**centuries, "neo-latin": (14, 21)}[label.period]
        assert label.author and label.work and label.genre and first <= label.century <= last, label


def test_the_catalogue_lists_exactly_the_files_of_the_library(mirror):
    with library.CATALOGUE.open(encoding="utf-8", newline="") as file:
        listed = sorted(row["file"] for row in csv.DictReader(file))
    assert listed == sorted(name for name, _ in downloads.archive_texts(downloads.fetch("latin-library")))


def test_the_real_library_is_large_and_clean(mirror):
    for name, fewest in {"christian": 2_700_000, "medieval": 1_700_000, "full": 12_000_000}.items():
        assert len(load_corpus(name)) >= fewest
    full = load_corpus("full")
    counts = full.frequencies("form").set_index("word")["count"]
    for junk in ["the", "library", "classics", "page", "dig", "cth", "sab", "pyrg"]:
        assert counts.get(junk, 0) < 30, junk
    assert full.select(author="Vergil").passages("nequeo Acheronta", "form").work.tolist() == ["Aeneid 7"]


@pytest.mark.parametrize(
    ("quote", "latin"),
    [
        ("arma virumque cano,", "arma virumque cano"),
        ("dixit: veni, vidi,", "dixit: veni, vidi"),
        ("Of inanim. things: sed est sua ?*!etiam,", "sed est sua etiam"),
        ("Catull. 100, 2: amore deperire (sc. puellam), etc.,", "amore deperire"),
        ("res contra nos est, of chances in a lawsuit,", "res contra nos est"),
    ],
)
def test_a_quotation_loses_the_editors_words(quote, latin):
    assert quotations.latin_part(quote) == latin


def test_the_quotations_need_no_download_and_cite_their_sources(monkeypatch):
    monkeypatch.setattr(downloads, "fetch", None)
    corpus = load_corpus()
    assert len(corpus) > 800_000
    found = corpus.passages("Circumstare odia meorum", unit="form").iloc[0]  # the dictionary has "id. ib."
    assert (found.author, found.work, found.reference) == ("Vergil", "Aeneid", "10.905")
    assert corpus.texts.query("author != ''").tokens.sum() > 0.95 * len(corpus)
    assert "the" not in corpus.encoded("form").words
