"""Saving and loading: latinlab's own files, other programs' files, and damaged ones."""

import json
import pickle
import tempfile
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from gensim.models import FastText, KeyedVectors
from gensim.models.fasttext import save_facebook_model
from hypothesis import given
from hypothesis import strategies as st

import latinlab as ll


@pytest.fixture
def emb():
    vectors = np.random.default_rng(0).normal(size=(4, 5))
    return ll.Embedding(["rex", "uir", "roma", "=lex"], vectors, [9, 8, 7, 6], [0, 0, 1, 0], info={"seed": 1})


@given(
    st.lists(st.text(), min_size=1, unique=True),
    st.integers(1, 9),
    st.booleans(),
    st.sampled_from(["lemma", "form"]),
)
def test_save_then_load(words, dim, compact, unit):
    vectors = np.random.default_rng(dim).normal(size=(len(words), dim))
    saved = ll.Embedding(words, vectors, np.arange(len(words)), unit=unit, info={"name": words[0]})
    with tempfile.TemporaryDirectory() as folder:
        saved.save(path := Path(folder) / "mea vērba", compact)
        loaded = ll.load_embedding(path)
    assert (loaded.words, loaded.unit, loaded.info) == (words, unit, saved.info)
    assert np.array_equal(loaded.counts, saved.counts)
    assert np.abs(loaded.vectors - saved.vectors).max() <= compact * np.abs(vectors).max() / 250


RELEASED = Path(__file__).with_name("version-1")  # written by commit 5bc77a9, as its README.md tells


@pytest.mark.parametrize(("name", "error"), [("lemmas", 0), ("lemmas-compact", 0.01), ("fasttext-forms", 0)])
def test_version_1_opens_whole_and_answers_for_any_spelling(name, error):
    old, said = ll.load_embedding(RELEASED / f"{name}.npz"), json.loads((RELEASED / "said.json").read_text())
    said = said[name.removesuffix("-compact")]
    assert [old.words, old.counts.tolist(), old.unit, old.info] == said["held"]
    for typed, vector in said["answers"].items():
        np.testing.assert_allclose(old[typed], vector, atol=error + 1e-6, err_msg=typed)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"version": 2}, "Upgrade"),
        ({"words": ["rex"]}, "damaged"),
        ({"words": [1, 2]}, "damaged"),
        ({"rare": 3}, "damaged"),
    ],
)
def test_wrong_headers(tmp_path, changes, message):
    arrays = dict(np.load(RELEASED / "lemmas.npz"))
    header = json.loads(arrays["header"].tobytes()) | changes
    np.savez(tmp_path / "v.npz", **arrays | {"header": np.frombuffer(json.dumps(header).encode(), np.uint8)})
    with pytest.raises(ll.LatinlabError, match=message):
        ll.load_embedding(tmp_path / "v.npz")


def test_an_interrupted_save_leaves_the_earlier_file(emb, tmp_path, monkeypatch):
    emb.save(tmp_path / "v")

    def interrupted(stream, **arrays):
        stream.write(b"PK half")
        raise KeyboardInterrupt

    monkeypatch.setattr(np, "savez", interrupted)
    with pytest.raises(KeyboardInterrupt):
        emb.restrict(["rex"]).save(tmp_path / "v")
    assert [file.name for file in tmp_path.iterdir()] == ["v"]
    assert ll.load_embedding(tmp_path / "v").words == emb.words


@pytest.mark.parametrize("name", ["v.txt", "v.bin"])
def test_word2vec_files_go_both_ways(emb, tmp_path, name):
    binary = name.endswith("bin")
    emb.to_word2vec(tmp_path / name)
    theirs = KeyedVectors.load_word2vec_format(str(tmp_path / name), binary=binary)
    assert theirs.index_to_key == emb.words and np.array_equal(theirs.vectors, emb.vectors)
    emb.to_gensim().save_word2vec_format(str(tmp_path / "no suffix"), binary=binary)
    ours = ll.load_embedding(tmp_path / "no suffix")
    assert ours.words == emb.words and np.array_equal(ours.vectors, emb.vectors)


@pytest.mark.parametrize("name", ["v.bin", "unpacked.gz"])
def test_binary_files_as_the_first_word2vec_wrote_them(tmp_path, name):
    rows = np.array([[1, 2], [3, 4], [5, 6]], "<f4")
    keys = [b"rex", "cā".encode()[:-1], b"Rex"]  # it cut long words, in the middle of a letter if need be
    body = b"".join(key + b" " + row.tobytes() + b"\n" for key, row in zip(keys, rows, strict=True))
    (tmp_path / name).write_bytes(b"3 2\n" + body)
    emb = ll.load_embedding(tmp_path / name)
    assert emb.words == ["rex", "c\ufffd"] and emb.vectors.tolist() == [[1, 2], [3, 4]]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_any_line_ends(tmp_path, end):
    (tmp_path / "v").write_bytes(end.join(["2 2", "rex 1 2", "dux 3 4", ""]).encode())
    assert ll.load_embedding(tmp_path / "v")["dux"].tolist() == [3, 4]


@pytest.mark.parametrize("header", ["4 2\r\n", "\ufeff4 2\n\n", ""])
def test_published_keys_are_folded_and_the_commonest_kept(tmp_path, header):
    (tmp_path / "v.vec").write_bytes(f"{header}Vir 1 0 \nuir 5 5\nJūs\t0\t1\nest 1e0 -1\n\n".encode())
    loaded = ll.load_embedding(tmp_path / "v.vec")
    assert (loaded.words, loaded.vectors.tolist()) == (["uir", "ius", "est"], [[1, 0], [0, 1], [1, -1]])
    assert (loaded.unit, ll.load_embedding(tmp_path / "v.vec", unit="lemma").unit) == ("form", "lemma")


@pytest.fixture
def fasttext_file(tmp_path):
    sentences = [["virtus", "Roma", "est", "virum", "poëta"]] * 20
    model = FastText(sentences, vector_size=6, bucket=500, workers=1, epochs=1)
    save_facebook_model(model, str(tmp_path / "la.bin"))
    return model.wv, tmp_path / "la.bin"


def test_fasttext_files_answer_for_unseen_forms(fasttext_file):
    theirs, path = fasttext_file
    ours = ll.load_embedding(path)
    np.testing.assert_allclose(ours[["roma", "uirtutibus"]], theirs[["Roma", "virtutibus"]], atol=1e-6)
    np.testing.assert_allclose(ours.subwords.vector("poëtæ"), theirs["poëtæ"], atol=1e-6)


def test_any_file_cut_short_is_refused(emb, tmp_path, fasttext_file):
    emb.save(tmp_path / "own")
    emb.to_word2vec(tmp_path / "w.bin")
    emb.to_word2vec(tmp_path / "w.txt")
    for path in [tmp_path / "own", tmp_path / "w.bin", tmp_path / "w.txt", fasttext_file[1]]:
        whole = path.read_bytes()
        for length in [0, 2, 9, 100, len(whole) // 2, len(whole) * 3 // 4]:
            path.write_bytes(whole[: min(length, len(whole) * 3 // 4)])
            with pytest.raises(ll.LatinlabError, match="damaged"):
                ll.load_embedding(path)


def test_pickles_are_never_run(tmp_path):
    class Trap:
        def __reduce__(self):
            return Path.touch, (tmp_path / "ran",)

    (tmp_path / "v.model").write_bytes(pickle.dumps(Trap()))
    np.savez(tmp_path / "v.npz", header=np.array([Trap()]))
    for name, message in [("v.model", "a pickle"), ("v.npz", "damaged")]:
        with pytest.raises(ll.LatinlabError, match=message):
            ll.load_embedding(tmp_path / name)
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("content", ["Arma virumque cano\n", "999999999 300\nrex 1\n", "rex 1 nan\n"])
def test_foreign_text(tmp_path, content):
    (tmp_path / "v.txt").write_text(content, encoding="utf-8")
    with pytest.raises(ll.LatinlabError, match="not a word2vec"):
        ll.load_embedding(tmp_path / "v.txt")


def test_an_unknown_name_lists_the_shipped_ones():
    with pytest.raises(ll.LatinlabError, match="full-cbow"):
        ll.load_embedding("full-cbw")


def test_projector_files(emb, tmp_path):
    vectors, metadata = emb.to_projector(tmp_path / "new folder")
    np.testing.assert_allclose(np.loadtxt(vectors, delimiter="\t"), emb.vectors, rtol=1e-5)
    assert pd.read_csv(metadata, sep="\t").word.tolist() == ["rex", "vir", "Roma", "'=lex"]
    with pytest.raises(ll.LatinlabError, match="no words.*Projector"):
        ll.load_embedding(vectors)


def test_a_published_zip_is_to_be_unpacked(tmp_path):
    with zipfile.ZipFile(tmp_path / "56.zip", "w") as archive:
        archive.writestr("model.txt", "1 2\nrex 1 0\n")
    with pytest.raises(ll.LatinlabError, match="zip of model.txt. Unpack it"):
        ll.load_embedding(tmp_path / "56.zip")


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"2 2\nc\xc4 5 5\nrex 1 0\n", ["c\ufffd", "rex"]),
        (b"3 2\nrex_NOUN 1 0\namo_VERB 0 1\nRex_PROPN 2 2\n", ["rex", "amo"]),
        (b"3 2\nrex 1 0\nrex 2 2\ndux 0 1\n", ["rex", "dux"]),
        (b"2 2\n1000 5 5\nrex 1 0\n", ["1000", "rex"]),
    ],
    ids=["cut in mid-character", "tagged", "listed twice", "a number as a word"],
)
def test_keys_as_published_files_have_them(tmp_path, content, words):
    (tmp_path / "v.vec").write_bytes(content)
    loaded = ll.load_embedding(tmp_path / "v.vec")
    assert loaded.words == words and loaded["rex"].tolist() == [1, 0]


def test_a_local_file_does_not_take_the_place_of_shipped_vectors(emb, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    emb.save("best")
    assert len(ll.load_embedding()) == len(ll.load_embedding("best")) > 10_000
    assert ll.load_embedding("./best").words == emb.words
