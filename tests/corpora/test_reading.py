"""Users' files in every format that read_corpus takes, and those that it refuses."""

import time

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from latinlab import text
from latinlab.corpora import formats, read_corpus, reading
from latinlab.errors import LatinlabError

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

LATIN = "Cæsar milites ad bellum ducit. Poëta regem laudat."
TOKENS = ["caesar", "milites", "ad", "bellum", "ducit", "poeta", "regem", "laudat"]
OTHER_LANGUAGES = {
    "English": "It was the best of times, it was the worst of times. Call me later. Nobody came, so I left.",
    "Italian": "Nel mezzo del cammin di nostra vita mi ritrovai per una selva oscura, ché la diritta via.",
    "Spanish": "En un lugar de la Mancha, de cuyo nombre no quiero acordarme, no ha mucho tiempo.",
    "French": "Longtemps, je me suis couché de bonne heure. Parfois, à peine ma bougie éteinte.",
    "German": "Als Gregor Samsa eines Morgens aus unruhigen Träumen erwachte, fand er sich verwandelt.",
    "Greek": "μῆνιν ἄειδε θεὰ Πηληϊάδεω Ἀχιλῆος οὐλομένην",
}  # fmt: skip
CONLLU = """# sent_id = 1
# text = Legis populusque amor.
1\tLegis\tlego#2\tVERB\t_\t_\t_\t_\t_\t_
2-3\tpopulusque\t_\t_\t_\t_\t_\t_\t_\t_
2\tpopulus\tpopulus\tNOUN\t_\t_\t_\t_\t_\t_
3\t-que\tque\tCCONJ\t_\t_\t_\t_\t_\t_
3.1\test\tsum\tAUX\t_\t_\t_\t_\t_\t_
4\tamor\tamo1\tVERB\t_\t_\t_\t_\t_\t_
5\t.\t.\tPUNCT\t_\t_\t_\t_\t_\t_

1\tlegis\tlex\tNOUN\t_\t_\t_\t_\t_\t_
2\tvirtutemque\tvirtus\tNOUN\t_\t_\t_\t_\t_\t_
3\tmilitibus\t_\tNOUN\t_\t_\t_\t_\t_\t_"""


@pytest.fixture
def save(tmp_path):
    def save(name, content, encoding="utf-8"):
        file = tmp_path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return file

    return save


def forms(path):
    return [token for sentence in read_corpus(path).sentences("form") for token in sentence]


def tei(body, doctype=""):
    header = "<titleStmt><title>Bellum</title><author>Caesar</author></titleStmt><p>editio prima</p>"
    return (
        f'<?xml version="1.0" encoding="UTF-8"?>\n{doctype}<TEI xmlns="http://www.tei-c.org/ns/1.0">'
        f"<teiHeader>{header}</teiHeader><text><body>{body}</body></text></TEI>"
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("name", ["Bellum.TXT", "bellum.xml"])
def test_encodings_and_line_ends_make_no_difference(save, name, newline, encoding):
    content = tei(LATIN) if name.endswith("xml") else LATIN.replace("milites", "mili-\ntes")
    assert forms(save(name, content.replace("\n", newline), encoding)) == TOKENS


def test_gutenberg_loses_its_wrapping(save):
    book = (
        "The Project Gutenberg eBook of Bellum\n\nTitle: Bellum\nAuthor: Julius Caesar\nLanguage: Latin\n\n"
        "*** START OF THIS PROJECT GUTENBERG EBOOK\nBELLUM ***\n\nProduced by Distributed\nProofreaders\n\n"
        f"{LATIN}\n\nEnd of Project Gutenberg's Bellum\n"
        "*** END OF THIS PROJECT GUTENBERG EBOOK ***\nSection 1. Terms"
    )
    file = save("pg218.txt", book)
    assert forms(file) == TOKENS
    assert read_corpus(file).texts.loc[0, ["author", "work"]].tolist() == ["Julius Caesar", "Bellum"]
    assert forms(save("two.txt", f"{book}\n\n{book}")) == TOKENS * 2
    assert forms(save("mine first.txt", f"{LATIN}\n\n{book.removeprefix('The ')}")) == TOKENS * 2


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ('<l xml:id="a">arma</l><l xml:id="a">cano</l>', "arma cano"),
        ("<head>liber primus</head><p>arma<note>vide <hi>infra</hi></note> cano</p>", "arma cano"),
        ("<sp><speaker>Servus</speaker><l>arma cano</l></sp>", "arma cano"),
        ("<app><lem>arma</lem> <rdg>arva</rdg></app> cano", "arma cano"),
        ("<app><rdg>arma</rdg><rdg>arva</rdg></app> cano", "arma cano"),
        ("ar<choice>\n<sic>na</sic>\n<corr>ma</corr></choice> <del>non</del> cano", "arma cano"),
        ('ar-\n<lb break="no"/>ma<lb/>c<supplied>an</supplied>o<!-- nota --><?pi x?>', "arma cano"),
        ('arma <foreign lang="greek">lo/gos</foreign> <foreign xml:lang="la">cano</foreign>', "arma cano"),
        ('<div type="edition">arma cano</div><div type="apparatus">arva codices</div>', "arma cano"),
        ("C&aelig;sar&mdash;r&emacr;x &amp; r&ebreve;us", "caesar rex et reus"),
    ],
)
def test_tei_gives_the_text_alone(save, markup, expected):
    assert forms(save("a.xml", tei(markup))) == expected.split()


def test_tei_with_a_dtd_reads_no_other_file(save):
    other = save("other.txt", "secretum").as_uri()
    dtd = save("tei.dtd", '<!ENTITY fromdtd "secretum">').as_uri()
    doctype = (
        f'<!DOCTYPE TEI SYSTEM "{dtd}" [<!ENTITY own "cano"><!ENTITY other SYSTEM "{other}">'
        f'<!ENTITY % PersProse SYSTEM "{dtd}"> %PersProse;]>'
    )
    file = save("a.xml", tei("<p>arma &own; &other; &fromdtd; C&aelig;sar</p>", doctype))
    with pytest.warns(UserWarning, match="unknown entities &fromdtd; and &other;"):
        corpus = read_corpus(file)
    assert list(corpus.sentences("form")) == [["arma", "cano", "caesar"]]
    assert corpus.texts.author.tolist() == ["Caesar"]


def test_swollen_and_deep_xml_is_refused_quickly(save):
    entities = "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(10))
    swollen = tei("&e10;", f'<!DOCTYPE TEI [<!ENTITY e0 "rosa ">{entities}]>')
    start = time.process_time()
    for content in (swollen, tei("<hi>" * 5000 + "rosa" + "</hi>" * 5000)):
        with pytest.raises(LatinlabError, match="not XML that can be read"):
            read_corpus(save("a.xml", content))
    assert time.process_time() - start < 2
    assert forms(save("a.xml", tei("<hi>" * 250 + "rosa" + "</hi>" * 250))) == ["rosa"]


def test_tesserae_loses_its_tags(save):
    lines = "<verg. aen. 1.1>\tArma virumque cano, Troiae qui primus ab oris\n\n"
    lines += "<verg. aen. 1.2>\tItaliam venit.\n"
    corpus = read_corpus(save("vergil.aeneid.part.1.tess", lines))
    assert corpus.passages("arma").loc[0, ["passage", "author", "work"]].tolist() == [
        "Arma virumque cano, Troiae qui primus ab oris Italiam venit.",
        "Vergil",
        "Aeneid 1",
    ]


@pytest.mark.parametrize("name", ["a.conllu", "a.txt"])
def test_conllu_keeps_its_own_lemmas(save, name):
    corpus = read_corpus(save(name, CONLLU))
    assert list(corpus.sentences()) == [["lego", "populus", "que", "amo"], ["lex", "uirtus", "que", "miles"]]
    assert corpus.sentences("form")[1] == ["legis", "uirtutem", "que", "militibus"]
    assert corpus.passages("lego").passage.tolist() == ["Legis populusque amor."]
    assert len(corpus.passages("legis", unit="form")) == 2


def test_real_treebanks_are_read(treebanks):
    file = min(treebanks.rglob("*.conllu"), key=lambda file: file.stat().st_size)
    words = sum(line[:1].isdigit() for line in file.read_text(encoding="utf-8").splitlines())
    assert 0.75 * words < len(read_corpus(file)) < 1.1 * words


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.pdf", b"%PDF-1.7", "is a PDF"),
        ("a.txt", b"%PDF-1.7", "is a PDF"),
        ("a.DOCX", b"PK\x03\x04", "is a Word file"),
        ("a.doc", b"\xd0\xcf\x11\xe0", "Word"),
        ("a.rtf", "{\\rtf1 arma}", "Rich Text"),
        ("a.zip", b"PK\x03\x04", "Unpack"),
        ("a.html", "<!DOCTYPE html><html>arma</html>", "web page"),
        ("a.xml", "<list>arma</list>", "not TEI"),
        ("a.xml", "<TEI>\n<p>arma</TEI>", "line 2"),
        ("a.conllu", "1\tarma\tarma\ncano\n", "line 2, is not CoNLL-U"),
        ("a.txt", "", "no Latin text"),
        ("a.png", b"\x89PNG" + bytes(range(256)), "not a text file"),
        *[(f"{name}.txt", content, "is not Latin") for name, content in OTHER_LANGUAGES.items()],
    ],
    ids=lambda value: ascii(value[:14]),
)
def test_other_files_get_their_cause_named(save, name, content, message):
    with pytest.raises(LatinlabError, match=message) as caught:
        read_corpus(save(name, content))
    assert name in str(caught.value)
    assert "\n" not in str(caught.value)


@pytest.mark.parametrize("path", ["nowhere", "", None, "Arma virumque cano " * 500], ids=range(4))
def test_what_is_no_path_is_explained(path):
    with pytest.raises(LatinlabError, match="There is no file or folder"):
        read_corpus(path)


def test_a_folder_is_read_in_order_and_names_what_it_leaves_out(save, tmp_path):
    with pytest.raises(LatinlabError, match="folder is empty"):
        read_corpus(tmp_path)
    save("scan.pdf", b"%PDF")
    with pytest.raises(LatinlabError, match=r"holds no Latin text.*scan\.pdf is a PDF"):
        read_corpus(tmp_path)
    save("liber 10.txt", f"This is the preface of the editor.\n\n{LATIN}")
    save("liber 2.txt", LATIN)
    save("poëmata/carmen.txt", LATIN)
    save("README.md", OTHER_LANGUAGES["English"])
    save(".ipynb_checkpoints/liber 2.txt", LATIN)
    (tmp_path / "loop").symlink_to(tmp_path)
    with pytest.warns(UserWarning, match="Left out"):
        corpus = read_corpus(tmp_path)
    assert corpus.texts.work.tolist() == ["liber 2", "liber 10", "poëmata/carmen"]
    assert corpus.texts.tokens.tolist() == [len(TOKENS)] * 3
    for left_out in [
        "scan.pdf",
        "README.md is not Latin",
        ".ipynb_checkpoints",
        "loop",
        "This is the preface",
    ]:
        assert left_out in repr(corpus)


@pytest.mark.parametrize(
    ("module", "limit"),
    [(reading, "MOST_FILES"), (reading, "MOST_MEGABYTES"), (reading, "DEEPEST"), (formats, "MEGABYTES")],
)
def test_limits(save, tmp_path, monkeypatch, module, limit):
    save("a/b.txt", LATIN)
    monkeypatch.setattr(module, limit, 0)
    with pytest.raises(LatinlabError, match="over the limit"):
        read_corpus(tmp_path)


def test_a_long_file_loses_nothing_between_stretches(save, monkeypatch):
    for latin in (f"{LATIN} " * 50, "rosa pulchra " * 200):
        assert forms(save("a.txt", latin)) == text.tokenize(latin)


FRAGMENTS = [
    "<TEI>",
    "</TEI>",
    "<p>",
    "</p>",
    "&x;",
    "1",
    "\t",
    "\n",
    "#",
    "_",
    "arma ",
    "cano",
    ".",
    "<a 1>",
    "\0",
    "é",
]


@pytest.mark.filterwarnings("ignore::UserWarning")
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=200)
@given(
    st.sampled_from(["txt", "xml", "tess", "conllu"]),
    st.lists(st.sampled_from(FRAGMENTS), max_size=12).map("".join) | st.binary(max_size=60),
)
def test_any_file_gives_a_sound_corpus_or_one_line(save, suffix, content):
    file = save(f"any.{suffix}", content)
    try:
        corpus = read_corpus(file)
    except LatinlabError as error:
        message = str(error)
    else:
        assert len(corpus) == sum(map(len, corpus.sentences())) > 0
        return
    assert "any" in message
    assert "\n" not in message
