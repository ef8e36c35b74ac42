"""One set of lists, in the many layouts that teachers give it, always reads the same."""

from pathlib import Path

import openpyxl
import pytest

from latinlab import LatinlabError, load_embedding, read_categories
from latinlab.wordlists.members import find_members

# Latin, the rest of its dictionary entry, English, Italian, part of speech.
WORDS = {
    "metals": [
        ("aurum", "-ī n.", "gold", "oro", "noun"),
        ("argentum", "argentī, n.", "silver", "argento", "noun"),
        ("ferrum", "-ī (n)", "iron, a sword", "ferro", "noun"),
        ("aes", "aeris", "bronze", "bronzo", "noun"),
    ],
    "farm animals": [
        ("equa", "-ae f.", "mare", "cavalla", "noun"),
        ("canis", "canis m./f.", "dog", "cane", "noun"),
        ("sus", "suis, c.", "pig", "maiale", "noun"),
    ],
    "motion": [
        ("curro", "currere, cucurrī, cursum", "to run", "correre", "verb"),
        ("fero", "ferre tulī lātum", "carry; bear", "portare", "verb"),
        ("sequor", "sequī, secūtus sum", "follow", "seguire", "verb"),
        ("celer", "-is, -e", "swift", "veloce", "adjective"),
    ],
}
LISTS = {name: [word[0] for word in words] for name, words in WORDS.items()}


def per_word(line, heading="", top="", gap=""):
    """A line for each word, under a heading for each category if there is one."""
    lines = [top] if top else []
    for name, words in WORDS.items():
        lines += [heading.format(name=name)] if heading else []
        for n, (la, parts, en, it, pos) in enumerate(words, 1):
            first = name if n == 1 else ""
            lines.append(line.format(name=name, first=first, n=n, la=la, parts=parts, en=en, it=it, pos=pos))
        lines += [""] * bool(gap)
    return "\n".join(lines)


def per_category(line, between, word="{0}", top=""):
    lines = [
        line.format(name=name, words=between.join(word.format(*each) for each in words))
        for name, words in WORDS.items()
    ]
    return "\n".join([top] * bool(top) + lines)


def side_by_side(cell, *headers):
    """A block of columns for each category."""
    lines = ["|".join(header.format(name=name) for name in WORDS) for header in headers]
    for n in range(4):
        cells = [cell.format(*w[n]) if n < len(w) else "|" * cell.count("|") for w in WORDS.values()]
        lines.append("|".join(cells))
    return "\n".join(lines)


PLAIN = {
    "topic and word, no header": per_word("{name},{la}"),
    "word and topic, no header": per_word("{la},{name}"),
    "a Polish header": per_word("{la};{name}", top="Słowo;Dział"),
    "a Latin header": per_word("{name};{la}", top="Genus;Verbum"),
    "Italian glosses first": per_word("{it};{la};{name}", top="Significato;Voce;Argomento"),
    "Italian glosses, no header": per_word("{it};{la};{name}"),
    "a column of genitives": per_word("{la}|{parts}|{pos}|{name}", top="Nom.|Gen.|Wortart|Sachgebiet"),
    "numbered, with chapters": per_word("{n}|{la}|{name}|3", top="#|Vocab|Set|Chapter"),
    "merged topics": per_word("{first},{la}", top="Unit,Vocab"),
    "merged topics, no header": per_word("{first},{la}"),
    "a row each": per_category("{name},{words}", ","),
    "a row each, with a header": per_category("{name},{words}", ",", top="Topic,Word 1,Word 2,Word 3,Word 4"),
    "a row each, under a short header": per_category("{name},{words}", ",", top="Topic,Words"),
    "a row each, of entries": per_category("{name}|{words}", "|", "{0}, {1}"),
    "a cell each": per_category('{name},"{words}"', ", ", top="category,words"),
    "a cell each, no header": per_category("{name}\t{words}", " "),
    "a cell each, headed word": per_category("{name};{words}", " ", top="category;word"),
    "a column each, of entries": side_by_side("{0}, {1}", "{name}"),
    "a column each, with colons": side_by_side("{0}", "{name}:"),
    "name and colon": per_category("{name}: {words}", ", ", top="Class: Latin II"),
    "name, colon and spaces": per_category("{name}: {words}", " "),
    "name and dash": per_category("- {name} – {words}", ", "),
    "numbered names": per_category("1. {name}: {words}.", "; "),
    "name, colon and entries": per_category("{name}: {words}", "; ", "{0}, {1}"),
    "words on the heading's line": per_category(":{name} {words}", " "),
    "name above a line": per_category("{name}\n{words}\n", ", "),
    "name above a line, no gap": per_category("{name}\n{words}", " "),
    "name above a line of commas, no gap": per_category("{name}\n{words}", ", "),
    "blocks under a title": per_word("{la}", "{name}", top="Vocabulary for week 3\n", gap=True),
    "one column, no gaps": per_word("{la}", "{name}"),
    "blocks of entries": per_word("{la}, {parts}", "{name}", gap=True),
    "colon after": per_word("  {n}. {la} {parts}", "{name}:", top="Week 3"),
    "markdown": per_word("- {la}", "## {name}", top="# Vocabulary", gap=True),
    "underlined": per_word("• {la}", "{name}\n------", gap=True),
    "brackets": per_word("{la}", "[{name}]"),
    "saved from a spreadsheet": per_word('"{la}, {parts}",,', ":{name},,"),
}
GLOSSED = {
    "Latin, English, topic": per_word("{la}|{en}|{name}", top="Latin|English|Topic"),
    "topic, English, Latin": per_word("{name}|{en}|{la}", top="Topic|English|Latin"),
    "no-break spaces": per_word("{la}\N{NO-BREAK SPACE}-\N{NO-BREAK SPACE}{en}", ":{name}"),
    "English first, no header": per_word("{en}|{la}|{name}"),
    "entries and parts of speech": per_word("{la} {parts}|{pos}|{en}|{name}", top="A|B|C|D"),
    "titles above": per_word("{name}|{la}|{en}", top="Year 9\nClass:|Latin II\n\nThème|Mot|Sens"),
    "merged topics and glosses": per_word("{first}|{la}|{en}", top="Topic|Latin|English"),
    "heading rows": per_word("{la}|{en}", "{name}|", top="Latin|English"),
    "heading rows, no header": per_word("{la}, {parts}\t{en}", "{name}", gap=True),
    "heading rows, each with a header": per_word("{la}|{en}", "{name}\nLatin|English", gap=True),
    "heading rows to the left": per_word("|{la}|{en}", "{name}||", top="Topic|Latin|English"),
    "pairs of columns": side_by_side("{0}|{2}", "{name}|"),
    "pairs of columns, headed": side_by_side("{0}|{2}", "{name}|meaning"),
    "pairs of columns, two headers": side_by_side("{0}|{2}", "{name}|", "Latin|English"),
    "a column each, with brackets": side_by_side("{0} ({2})", "{name}"),
    "dashes": per_word("{la}, {parts} - {en}", ":{name}"),
    "equals signs": per_word("{la}={en}", "{name}", gap=True),
    "colons": per_word("{la}: {en}", "{name}:"),
    "colons in blocks": per_word("{la} {parts}: {en}", "{name}", gap=True),
    "brackets": per_word("{la} ({en})", ":{name}"),
    "English first": per_word("{en} – {la}", ":{name}"),
    "tabs": per_word("{la}\t{en}", ":{name}"),
    "only a space": per_word("{la} {en}", ":{name}"),
    "an entry, then a space": per_word("{la}, {parts} {en}", ":{name}"),
    "several on a line": per_category("{name}: {words}", ", ", "{0} ({2})"),
    "several on a line, with dashes": per_category(":{name}\n{words}", ", ", "{0} - {2}"),
    "a markdown table": per_word(
        "| {la} | {en} | {name} |", top="| Latin | English | Topic |\n|---|---|---|"
    ),
}


def read(folder, text):
    (folder / "lists.txt").write_text(text, encoding="utf-8")
    return read_categories(folder / "lists.txt")


@pytest.mark.parametrize("layout", PLAIN)
def test_layouts_of_bare_words(tmp_path, layout):
    assert read(tmp_path, PLAIN[layout]) == LISTS


@pytest.mark.parametrize("layout", GLOSSED)
def test_layouts_with_glosses_keep_them_out_of_the_words(tmp_path, layout):
    lists = read(tmp_path, GLOSSED[layout])
    assert lists == LISTS
    assert lists["farm animals"].glosses == {"equa": "mare", "canis": "dog", "sus": "pig"}


LATIN = {"metalla": ["aurum", "argentum", "ferrum"], "arbores": ["quercus", "fagus", "pinus"]}


@pytest.mark.parametrize(
    "text",
    [
        "metalla,arbores\naurum,quercus\nargentum,fagus\nferrum,pinus",
        "metalla,aurum,argentum,ferrum\narbores,quercus,fagus,pinus",
        "metalla\naurum\nargentum\nferrum\n\narbores\nquercus\nfagus\npinus",
        "metalla: aurum argentum ferrum\narbores: quercus fagus pinus",
        "\n".join(f"{word},{name}" for name in LATIN for word in LATIN[name]),
        ":metalla\naurum argentum\n:arbores\nquercus fagus pinus\n:Metalla.\nferrum",
    ],
)
def test_the_names_may_be_latin_too(tmp_path, text):
    assert read(tmp_path, text) == LATIN


@pytest.mark.parametrize(
    ("text", "lists"),
    [
        (
            "perfects,amavit,dixit,fecit\nplurals,reges,milites,urbes",
            {"perfects": ["amavit", "dixit", "fecit"], "plurals": ["reges", "milites", "urbes"]},
        ),
        (
            "lands,Gaul,Gallia\nlands,Syria,Syria\nlands,Armenia,Armenia\nisles,Delos,Delos\nisles,Crete,Creta",
            {"lands": ["Gallia", "Syria", "Armenia"], "isles": ["Delos", "Creta"]},
        ),
        (":saints\nBeda\nAquinas\nGregorius", {"saints": ["Beda", "Aquinas", "Gregorius"]}),
        (":rex\nrex regis regem", {"rex": ["rex", "regis", "regem"]}),
        (":the res publica\nconsul\npraetxr\ncensor", {"the res publica": ["consul", "praetxr", "censor"]}),
        (":a\nrex dux\nmetals.\naurum aes", {"a": ["rex", "dux"], "metals": ["aurum", "aes"]}),
        (":a\nrex dux\n\nmetals\naurum aes", {"a": ["rex", "dux"], "metals": ["aurum", "aes"]}),
        (":a\nfilius filia\ndeus dea\nliber liberi", {"a": "filius filia deus dea liber liberi".split()}),
        ("law,little\nres publica,-que\nlex2,ā/ab", {"law": ["res publica", "lex"], "little": ["-que", "ā"]}),
        (
            "metals,trees\naurum,pinus\naes,fagus\n\nfamily,\npater,\nmater,",
            {"metals": ["aurum", "aes"], "trees": ["pinus", "fagus"], "family": ["pater", "mater"]},
        ),
        (
            "metals,kings\naurum,Aethelred\naes,Offa\nferrum,Cnut",
            {"metals": ["aurum", "aes", "ferrum"], "kings": ["Aethelred", "Offa", "Cnut"]},
        ),
        (
            "nouns,perfects\nrex,amavit\ndux,dixit\nlex,fecit",
            {"nouns": ["rex", "dux", "lex"], "perfects": ["amavit", "dixit", "fecit"]},
        ),
        (
            "perfects,nouns,verbs\namavit,rex,amo\ndixit,dux,dico\nfecit,lex,facio",
            {"perfects": ["amavit", "dixit", "fecit"], "nouns": ["rex", "dux", "lex"]}
            | {"verbs": ["amo", "dico", "facio"]},
        ),
        (
            "Latin words,Greek words\nrex,poeta\ndux,theatrum",
            {"Latin words": ["rex", "dux"], "Greek words": ["poeta", "theatrum"]},
        ),
    ],
)
def test_what_only_looks_like_another_layout(tmp_path, text, lists):
    assert read(tmp_path, text) == lists


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("puella,girl\npuer,boy\nrex,king", "line 1: .*no categories"),
        ("puella,girl\npuer,boy", "line 1: .*no categories"),
        ("girl,puella\nboy,puer\nking,rex", "line 1: .*no categories"),
        (per_word("{la}|{en}", top="Latin|English"), "line 2: .*no categories"),
        (per_word("{la}|{it}", top="Latino|Italiano"), "line 2: .*no categories"),
        (per_word("{la}|{en}", top="Słowo|Znaczenie"), "line 2: .*no categories"),
        (per_word("{en}|{la}|{parts}", top="English|Latin|Parts"), "line 2: .*no categories"),
        (per_word("{la}|{parts}|{en}"), "line 1: .*no categories"),
        (per_word("{la} - {en}"), "line 1: .*no categories"),
        (per_word("{la}: {en}"), "line 1: .*no categories"),
        (per_word("{la}"), "line 1: .*no categories"),
        (per_word("{la}", gap=True), "line 1: .*no categories"),
        (per_word("{la}\n{en}"), "line 1: .*no categories"),
        (per_category("{words}", ","), "line 1: .*no categories"),
        ("aurum,aes,metals\nrosa,viola,flowers\nrex,dux,rulers\nlex,ius,law", "line 1: .*no categories"),
        ("aurum argentum\n:trees\nquercus fagus", "line 1: .*no categories"),
        (":metals\naurum argentum\ntrees\nquercus fagus", "line 3: .*':trees'"),
        (per_word("{la}|{name}|week {n}", top="Latin|A|B"), "line 1: .*column 2 .* or 3"),
        ("category,word\n,aurum\nmetals,aes", "line 2: 'aurum' has no category"),
    ],
)
def test_an_ambiguous_layout_is_refused_with_its_line(tmp_path, text, message):
    with pytest.raises(LatinlabError, match=message):
        read(tmp_path, text)


@pytest.mark.parametrize(
    ("top", "columns"),
    [
        ([["Latin", "English"]], [0, 2]),
        ([["Year 9 vocabulary"], [], ["Słowo", "Znaczenie"]], [0, 2]),
        ([], [2, 0]),
        ([["Latin"]], [0]),
        ([["Słowo"]], [0]),
        ([], [0]),
    ],
)
def test_a_sheet_for_each_category(tmp_path, top, columns):
    book = openpyxl.Workbook()
    for row in [["Notes"], ["Play in pairs"], ["Set by", "the department"]]:
        book.active.append(row)
    for name, words in WORDS.items():
        sheet = book.create_sheet(name)
        for row in top + [[word[i] for i in columns] for word in words]:
            sheet.append(row)
    book.save(tmp_path / "lists.xlsx")
    assert read_categories(tmp_path / "lists.xlsx") == LISTS


@pytest.mark.parametrize(
    ("name", "sizes"),
    [
        ("blocks.txt", {"metals": 3, "trees": 3}),
        ("colon-after.txt", {"metals": 3, "trees": 3, "family": 3}),
        ("dictionary-entries.csv", {"war": 4, "family": 4, "little": 2}),
        ("dictionary-entries.txt", {"people": 4, "animals": 4, "adjectives": 3}),
        ("german-header.csv", {"metals": 4, "trees": 4}),
        ("latin-english-topic.csv", {"War": 5, "Family": 5, "Water": 5}),
        ("name-colon.txt", {"metals": 4, "trees": 4, "family": 4, "animals": 4}),
        ("row-per-category.csv", {"metals": 4, "trees": 4, "family": 4, "animals": 4}),
        ("same-line.txt", {"metals": 3, "trees": 3, "family": 3}),
        ("sheet-per-category.xlsx", {"Sheet": 3, "animals": 3}),
        ("stacked.csv", {"metals": 3, "trees": 3, "family": 3, "animals": 3}),
        ("with-glosses.txt", {"family": 5, "animals": 6}),
    ],
)
def test_every_word_of_a_saved_list_is_found_in_its_category(name, sizes):
    members = find_members(load_embedding(), Path(__file__).with_name("lists") / f"list-{name}")
    assert {category: len(rows) for category, rows in members.rows.items()} == sizes
    assert not members.all_missed
