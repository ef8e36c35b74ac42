"""Under a cap on memory and processor time, input past each limit is refused, and large input is served."""

import io
import json
import os
import subprocess
import sys
import zipfile

import numpy as np
import openpyxl
import pytest

pytestmark = pytest.mark.skipif(
    sys.platform != "linux", reason="only Linux enforces a cap on a process's memory"
)

CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (1_000_000_000,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (40,) * 2)
import numpy as np, latinlab as ll
file = sys.argv[2]
small = lambda: ll.load_embedding("medieval-cbow")
def noise(count, dim):
    vectors = np.random.default_rng(0).standard_normal((count, dim), np.float32)
    return ll.Embedding([f"w_{n}" for n in range(count)], vectors)
def call():
    return %s
try:
    print(call())
except ll.LatinlabError as error:
    print("refused:", error)
"""


def capped(call, file=""):
    """What the call gives, or its refusal; going past the cap fails the test."""
    command = [sys.executable, "-c", CAPPED % call, "-", str(file)]
    env = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    done = subprocess.run(command, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def hollow(megabytes):
    def write(file):
        file.touch()
        os.truncate(file, megabytes * 1_000_000)

    return write


def holding(text):
    return lambda file: file.write_text(text, encoding="utf-8")


def deep_folder(file):
    file.joinpath(*"a" * 30).mkdir(parents=True)


def workbook(rows):
    """A workbook whose sheet has this XML for its rows."""

    def write(file):
        openpyxl.Workbook().save(blank := io.BytesIO())
        with zipfile.ZipFile(blank) as source, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as book:
            for name in source.namelist():
                xml = source.read(name).decode()
                book.writestr(
                    name, xml.replace("<sheetData></sheetData>", f"<sheetData>{rows()}</sheetData>")
                )

    return write


def row(number, column):
    return f'<row r="{number}"><c r="{column}{number}" t="inlineStr"><is><t>rex</t></is></c></row>'


def archive(header, rows):
    """A vector file whose array of vectors claims this many rows and holds none."""

    def write(file):
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as npz:
            with npz.open("header.npy", "w") as member:
                np.save(member, np.frombuffer(header().encode(), np.uint8))
            with npz.open("vectors.npy", "w") as member:
                claim = {"descr": "<f4", "fortran_order": False, "shape": (rows, 1000)}
                np.lib.format.write_array_header_1_0(member, claim)

    return write


HEADER = json.dumps({"format": "latinlab-vectors", "version": 1, "words": ["rex"]})
LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
CORPUS, LISTS, VECTORS = "ll.read_corpus(file)", "ll.read_categories(file)", "ll.load_embedding(file)"
FILES = {
    "a long text": (CORPUS, hollow(1_500), "limit of 200 MB"),
    "deep folders": (CORPUS, deep_folder, "20 levels"),
    "deep XML": (CORPUS, holding("<TEI>" + "<div>" * 100_000), "depth"),
    "swelling XML": (CORPUS, holding(f'<!DOCTYPE TEI [<!ENTITY e0 "a">{LAUGHS}]><TEI>&e12;</TEI>'), "entity"),
    "a long list": (LISTS, hollow(1_500), "limit of 5 MB"),
    "many rows": (LISTS, holding("a,b\n" * 1_000_000), "20,000 rows"),
    "many columns": (LISTS, holding("a," * 50_000), "1,000 columns"),
    "far columns": (
        LISTS,
        workbook(lambda: "".join(row(n, "XFD") for n in range(1, 20_000))),
        "1,000 columns",
    ),
    "a far row": (LISTS, workbook(lambda: row(10**12, "A")), "20,000 rows"),
    "a swelling workbook": (LISTS, workbook(lambda: " " * 60_000_000), "limit of 50 MB"),
    "long analogies": ("ll.analogy_test(small(), file)", hollow(1_500), "limit of 10 MB"),
    "long synonyms": ("ll.synonym_test(small(), file)", hollow(1_500), "limit of 2 MB"),
    "long vectors": (VECTORS, hollow(25_000), "limit of 20,000 MB"),
    "no line ends": (VECTORS, hollow(1_500), "damaged"),
    "a false promise": (VECTORS, holding("1000000000 300\nrex 1 2"), "cannot hold"),
    "a false shape": (VECTORS, archive(lambda: HEADER, 10**9), "damaged"),
    "a deep header": (VECTORS, archive(lambda: "[" * 100_000, 1), "damaged"),
    "a swelling header": (VECTORS, archive(lambda: " " * 150_000_000, 1), "unpacks to"),
}
CALLS = {
    "small().arithmetic('(' * 10**7)": "limit is 2,000",
    "small().neighbours('a' * 10**8)": "100 letters",
    "ll.plots.tsne(small(), ['rex'] * 10**6)": "5,000 words",
    "ll.odd_one_out_game(small(), in_words=10**6)": "from 2 to 20",
    "ll.train(ll.Corpus.from_text('rex dux ' * 9), dim=10**9)": "from 1 to 1,000",
    "ll.train(ll.Corpus.from_text('rex dux ' * 9), 'fasttext', dim=1000, buckets=10**6)": "out of memory",
}


@pytest.mark.parametrize("case", FILES)
def test_a_file_past_a_limit_is_refused(case, tmp_path):
    call, write, message = FILES[case]
    write(file := tmp_path / "input")
    printed = capped(call, file)
    assert printed.startswith("refused:") and message in printed and len(printed) < 1_000


@pytest.mark.parametrize("call", CALLS)
def test_an_argument_past_a_limit_is_refused(call):
    printed = capped(call)
    assert printed.startswith("refused:") and CALLS[call] in printed


def test_a_million_words_a_thousand_in_a_category_and_eight_in_words():
    lists = "(lists := {'large': emb.words[:1000], 'small': emb.words[5000:5100]})"
    games = f"ll.odd_one_out_game(emb, {lists}, in_words=8).note, len(ll.top_k_game(emb, lists).by_word)"
    printed = capped(f"len((emb := noise(1_000_000, 50)).neighbours('w_7')), {games}")
    assert printed.startswith("(10, 'Too many to ask, so groups were sampled") and printed.endswith("1100)\n")


def test_hundreds_of_categories_are_sampled_within_one_budget():
    lists = "{n: emb.words[n * 25 : n * 25 + 25] for n in range(400)}"
    printed = capped(f"[ll.odd_one_out_game(emb, {lists}).note for emb in [noise(10_000, 10)]]")
    assert "sampled" in printed and "392 more" in printed


def test_thousands_of_unknown_words_are_only_named():
    unknown = (
        "[''.join(letters) for letters in np.random.default_rng(0).choice(list('abdilmnorsu'), (20_000, 12))]"
    )
    assert (
        capped(f"len(ll.top_k_game(small(), {{'a': ['rex', 'dux', *{unknown}]}}).recall.missed)") == "20000\n"
    )
