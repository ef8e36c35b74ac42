"""Users' files in every format that read_corpus takes, and those that it refuses."""

import sys
import time
from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from latinlab import text
from latinlab.corpora import files, read_corpus
from latinlab.corpora.files import folders, formats
from latinlab.errors import LatinlabError

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

SAMPLES = Path(__file__).with_name("samples")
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


def references(corpus):
    return corpus.sources(np.arange(len(corpus))).reference.tolist()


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
        ("<abbr><expan><ex>Lucio</ex></expan>L.</abbr> Furio", "lucio furio"),
        ("<abbr>L.</abbr> <expan>L<ex>ucio</ex></expan> Furio", "lucio furio"),
        ("<expan><abbr>L.</abbr><ex>Lucio</ex></expan> Furio", "lucio furio"),
        (
            '<abbr expan="Lucio">L.</abbr> Furio <expan><abbr>cons.</abbr><ex>ule</ex></expan>',
            "lucio furio consule",
        ),
        ('<sp><label type="speaker">Servus</label><l>arma cano</l></sp>', "arma cano"),
        ('Cluvidi- <pb n="2"/> \nenus cano', "cluuidienus cano"),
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
        "Arma virumque cano, Troiae qui primus ab oris\nItaliam venit.",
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
        ("a.txt", (SAMPLES / "fragment.html").read_bytes(), "tags of a web page"),
        ("a.xml", "<list>arma</list>", "not TEI"),
        ("a.xml", "<TEI>\n<p>arma</TEI>", "line 2"),
        ("a.conllu", "1\tarma\tarma\ncano\n", "not CoNLL-U at line 2"),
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
    save("liber 2.txt", LATIN.replace("regem", "ducem"))
    save("poëmata/carmen.txt", LATIN.replace("regem", "puellam"))
    save("README.md", OTHER_LANGUAGES["English"])
    save(".ipynb_checkpoints/liber 2.txt", LATIN)
    with pytest.warns(UserWarning, match="Left out"):
        corpus = read_corpus(tmp_path)
    assert corpus.texts.work.tolist() == ["liber 2", "liber 10", "poëmata/carmen"]
    assert corpus.texts.tokens.tolist() == [len(TOKENS)] * 3
    for left_out in ["scan.pdf", "README.md is not Latin", ".ipynb_checkpoints", "This is the preface"]:
        assert left_out in repr(corpus)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows lets only administrators make links")
def test_a_link_to_a_folder_is_not_followed(save, tmp_path):
    save("liber.txt", LATIN)
    (tmp_path / "loop").symlink_to(tmp_path)
    with pytest.warns(UserWarning, match="Left out.*loop"):
        assert len(read_corpus(tmp_path).texts) == 1


@pytest.mark.parametrize(
    ("module", "limit"),
    [
        (folders, "MOST_FILES"),
        (folders, "FOLDER_MEGABYTES"),
        (folders, "DEEPEST"),
        (formats, "TEXT_MEGABYTES"),
    ],
)
def test_limits(save, tmp_path, monkeypatch, module, limit):
    save("a/b.txt", LATIN)
    monkeypatch.setattr(module, limit, 0)
    with pytest.raises(LatinlabError, match="over the limit"):
        read_corpus(tmp_path)


@pytest.mark.parametrize("name", ["a.txt", "a.xml"])
def test_a_long_file_loses_nothing_between_its_parts(save, monkeypatch, name):
    monkeypatch.setattr(files, "PART", 100)
    monkeypatch.setenv("CPU_LIMIT", "1")
    lines = [f"{LATIN} rosa pulchra"] * 50
    markup = tei("".join(f'<l n="{n}">{line}</l>' for n, line in enumerate(lines, 1)))
    corpus = read_corpus(save(name, markup if name == "a.xml" else "\n".join(lines)))
    assert [token for sentence in corpus.sentences("form") for token in sentence] == text.tokenize(
        " ".join(lines)
    )
    assert len(corpus.texts) == 1
    stem = "" if name == "a.xml" else "a.txt:"
    assert references(corpus) == [f"{stem}{n}" for n in range(1, 51) for _ in range(10)]


def test_two_cores_give_the_same_corpus_as_one(save, tmp_path, monkeypatch):
    for number, word in enumerate(["regem", "Romam", "rem publicam", "puellamque"]):
        save(f"{number}.txt", f"{LATIN} Miles {word} amat, quod bonus est.\n" * (number + 2))
    whole = read_corpus(tmp_path).store
    monkeypatch.setattr(files, "PART", 300)
    monkeypatch.setattr(files, "BATCH", 1)
    monkeypatch.setattr("latinlab.corpora.workers.cores", lambda: 2)
    shared = read_corpus(tmp_path).store
    assert (shared.forms, shared.lemmas, shared.texts) == (whole.forms, whole.lemmas, whole.texts)
    assert shared.tokens.tolist() == whole.tokens.tolist()
    sentences = range(len(whole.sentence_starts) - 1)
    assert list(map(shared.quote, sentences)) == list(map(whole.quote, sentences))


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("angle-brackets.txt", "rex milites laudat|dux hostes uincit|puella rosam amat|puer librum legit"),
        (
            "early-print.txt",
            "cum autem rex in urbem uenisset omnes que ciues eum salutarent non tamen laetus",
        ),
        (
            "early-print.txt",
            "itaque senatum conuocauit atque ita dixit|tempus est ut pacem faciamus et hostes",
        ),
        ("epidoc.xml", "matri carissimae bene merenti hoc monumentum de suo fecit et posuit"),
        (
            "latin-like-english.txt",
            "has rosas amat|rex dona dans gaudet|milites tubae sono excitantur|frater haue",
        ),
        ("leiden.txt", "dis manibus tertius filius et heres patri pientissimo"),
        ("leiden.txt", "de suo fecit qui uixit annos"),
        ("long-y.txt", "syllam et lydiam et syllabam amat"),
        ("pondo.txt", "recipe cerae mellis olei|uide caput de fide"),
        ("running-head.txt", "nostrorum fortitudo et omnes"),
        ("tei-hyphens.xml", "bello fortitudo et omnes ciues eorum uirtutem"),
        ("tei-hyphens.xml", "de bello deliberabat"),
        ("tei-other-languages.xml", "spectat et regem laudat$"),
        ("tei-sentences.xml", "|puella cantat|puer currit|rex uenit$"),
    ],
)
def test_the_ways_of_editions_are_read_rightly(name, expected):
    assert expected in "|".join(map(" ".join, read_corpus(SAMPLES / name).sentences("form"))) + "$"


def test_each_text_of_a_tei_corpus_has_its_own_author():
    texts = read_corpus(SAMPLES / "tei-corpus.xml").texts
    assert texts[["author", "work"]].to_numpy().tolist() == [["Caesar", "BG"], ["Vergil", "Aen"]]


def test_a_passage_shows_a_divided_word_whole():
    assert "fortitudo et" in read_corpus(SAMPLES / "running-head.txt").passages("fortitudo").passage[0]


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ('<div n="7"><l n="4">arma</l><l>cano</l></div><p>rex</p>', "7.4 7.5 -"),
        ('<div n="1"><l>arma</l><l>cano</l><l n="505">rex</l></div>', "1.503 1.504 1.505"),
        ("<l>arma</l><l>cano</l>", "- -"),
        ('<div type="act" n="2"><l n="8" part="I">arma</l><l n="8b" part="F">cano</l></div>', "8 8"),
        (
            '<div1 n="1">arma <milestone unit="chapter" n="2"/>cano <milestone unit="card" n="9"/>rex</div1>',
            "1 1.2 1.2",
        ),
        ('<div subtype="section" n="3">arma <milestone unit="chapter" n="2"/>cano</div>', "3 3"),
        ('<div n="1"><div n="1.2"><p>arma <quote><l n="9">cano</l></quote></p></div></div>', "1.2 1.2"),
        ('<div type="edition" n="urn:x"><lb n="1"/>ar<lb n="2" break="no"/>ma cano</div>', "1 2"),
    ],
)
def test_tei_is_cited_by_its_own_numbers(save, markup, expected):
    assert [found or "-" for found in references(read_corpus(save("a.xml", tei(markup))))] == expected.split()


def test_plain_text_is_cited_by_file_and_line(save):
    book = (
        "Title: Bellum\n*** START OF THE PROJECT GUTENBERG EBOOK ***\n\nArma ca-\n12 LIBER I\nno, rex\nvenit."
    )
    corpus = read_corpus(save("a.txt", book))
    assert references(corpus) == ["a.txt:4", "a.txt:4", "a.txt:6", "a.txt:7"]
    assert references(read_corpus(save("a.conllu", CONLLU)))[::4] == ["a.conllu:3", "a.conllu:11"]


@pytest.mark.parametrize(
    ("name", "words", "reference"),
    [
        ("phi0134.phi001.perseus-lat2.xml", "hinc illae lacrumae", "126"),
        ("phi0474.phi013.perseus-lat2.xml", "tempora mores senatus", "1.2"),
        ("phi0588.abo023.perseus-lat2.xml", "hannibal hamilcaris", "1.1"),
        ("phi0690.phi001.perseus-lat2.xml", "omnia uincit amor", "10.69"),
        ("phi0836.phi002.perseus-lat4.xml", "alimenta sanis", "1.pr"),
        ("phi1351.phi005.perseus-lat1.xml", "sine ira et studio", "1.1"),
        ("vergil.aeneid.part.7.tess", "ipsi has sacrilego", "7.595"),
    ],
)
def test_real_editions_are_whole_and_cited(editions, name, words, reference):
    corpus = read_corpus(editions / name)
    forms = corpus.encoded("form")
    tokens = [forms.words[i] for i in forms.ids if forms.words[i] != "o"]
    cited = [found for found, i in zip(references(corpus), forms.ids, strict=True) if forms.words[i] != "o"]
    wanted = words.split()
    assert cited[next(i for i in range(len(tokens)) if tokens[i : i + len(wanted)] == wanted)] == reference
    assert all(cited)
    assert sum(not text.is_latin(word) for word in tokens) < 0.02 * len(tokens)
    assert corpus.frequencies().set_index("word")["count"].get("publius", 0) < 40


def test_a_latin_quotation_does_not_make_a_book_latin(save):
    italian = (
        "Nostra vita mi ritrovai, ché diritta via era smarrita. Quanto cosa dura, selvaggia, paura. " * 200
    )
    with pytest.raises(LatinlabError, match="is not Latin"):
        read_corpus(save("a.txt", f"{italian}{f'{LATIN} ' * 30}{italian}"))


def test_the_summary_names_the_commonest_unknown_words(save):
    corpus = read_corpus(save("a.txt", f"{LATIN} mss cett mss Hrodgarus " + "rosa pulchra est " * 6))
    assert "names aside, make 10.0%. The commonest: mss (2), cett (1)." in repr(corpus)
    assert "Unknown" not in repr(read_corpus(save("a.txt", LATIN)))


def test_a_text_that_a_folder_holds_twice_is_counted_once(save, tmp_path):
    things = ["rosam", "bellum", "pacem", "urbem", "navem", "legem", "vinum"]
    latin = " ".join(f"Gaudet quod {thing} videt, et omnes cives cum eo semper gaudent." for thing in things)
    save("a.txt", latin)
    save("b.txt", f"Liber primus\r\n{latin.replace('v', 'u').replace('o', 'ō')}", "utf-16")
    save("c.xml", tei(f"<p>{latin}</p>"))
    save("d.txt", LATIN)
    save("e.txt", LATIN.upper())
    with pytest.warns(
        UserWarning, match=r"b.txt is a copy of a.txt.*c.xml is a copy.*e.txt is a copy of d.txt"
    ):
        assert read_corpus(tmp_path).texts.work.tolist() == ["a", "d"]


def test_a_title_of_endless_spaces_takes_no_time(save):
    file = save("a.txt", f"Title:{' ' * 100_000}\n*** START OF THE PROJECT GUTENBERG EBOOK ***\n{LATIN}")
    forms(save("b.txt", LATIN))  # which opens the dictionary
    start = time.process_time()
    assert forms(file) == TOKENS
    assert time.process_time() - start < 1


def test_a_table_gives_authors_and_dates(save, tmp_path):
    save("Bellum.txt", LATIN)
    save("odes/1.txt", "Puella rosam amat.")
    save("odes/2.txt", "Puer librum legit.")
    rows = "My texts\nFile;Author;Title;Date\nbellum;Caesar;Gallic War;52 BC\nodes;Balde;;c. 1643\n"
    save("Texts.csv", f"{rows}odes\\2.txt;;;18th century\nlost.txt;Ennius", "utf-8-sig")
    with pytest.warns(UserWarning, match="no text was read for lost.txt"):
        corpus = read_corpus(tmp_path)
    assert corpus.texts[["author", "work", "century"]].to_numpy().tolist() == [
        ["Caesar", "Gallic War", -1],
        ["Balde", "odes/1", 17],
        ["Balde", "odes/2", 18],
    ]
    assert read_corpus(tmp_path / "Bellum.txt").texts.author.tolist() == ["Caesar"]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("a.txt,Caesar", "needs a row of headings"),
        ("file,century\na.txt,1140", "row 2: '1140' is not a century"),
        ("file,year\na.txt,long ago", "'long ago' is not a year"),
        ("file,author\na.txt,Caesar\na.txt,Cicero", "row 3, labels a.txt again"),
    ],
)
def test_a_faulty_table_is_explained(save, tmp_path, table, message):
    save("a.txt", LATIN)
    save("texts.csv", table)
    with pytest.raises(LatinlabError, match=message):
        read_corpus(tmp_path)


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
