"""Take the text alone out of TEI XML, touching no network and no other file."""

import html
import re
from html.entities import html5
from itertools import accumulate

from latinlab.corpora.document import Document, Labels
from latinlab.corpora.files.citations import Citations, Element, tag
from latinlab.errors import LatinlabError, listed
from latinlab.text.sentences import BREAK, CUT

LONGEST_ENTITY = 1000  # characters

_EDITORIAL = {
    "teiheader", "front", "back", "note", "rdg", "wit", "witdetail", "listapp", "del", "surplus", "bibl",
    "listbibl", "head", "fw", "speaker", "stage", "castlist", "listperson", "figure", "desc", "am",
    "interpgrp",
}  # fmt: skip
_EDITORIAL_TYPES = {"apparatus", "commentary", "bibliography", "speaker"}
_WITHIN_WORDS = {"del", "surplus", "am", "rdg", "sic", "orig", "abbr"}  # what else is left out divides words
_REPLACED = {"sic", "orig", "abbr"}  # in a <choice>, by the corrected, regular or expanded reading
_ONLY_ELEMENTS = {"choice", "app", "subst"}  # what lies between their children is layout
_LATIN = re.compile(r"(?:la|lat|latin|mul|und|zxx)(?:-.*)?|", re.IGNORECASE)

# Marks in the running text, until it is whole: a printed line ends; a line ends within a word.
_LINE_END, _NO_BREAK = "\x01", "\x02"
_AROUND = dict.fromkeys(["cell", "gap", "space", "milestone", "w", "g", "lg", "label"], (" ", " "))
_AROUND |= dict.fromkeys(["lb", "pb", "cb"], (_LINE_END, ""))
_AROUND |= dict.fromkeys(
    ["p", "ab", "div", "sp", "item", "row", "text", "opener", "closer"], ("\n\n", "\n\n")
)
_AROUND |= {"l": ("\n", " "), "s": (BREAK, BREAK)}
_GAP = rf"[ {_LINE_END}{CUT}]"
_NOT_BROKEN = re.compile(rf"(?<!{_GAP})-?{_GAP}*+(?:{_NO_BREAK}{_GAP}*+)++\w*+")
_HYPHEN = re.compile(rf"(?<=[-‐¬\u00ad])(?=[ {CUT}]*+{_LINE_END})")
_WITHIN_WORD = re.compile(rf"(?<=\w)({CUT}++)(\w++)")


def read_tei(xml: str, name: str) -> tuple[list[Document], list[str]]:
    """The texts of a TEI file, called `name` if they have no title, and notes on what could not be read."""
    root = _parsed(xml)
    dtd = root.getroottree().docinfo.internalDTD
    entities = {
        entity.name: html.unescape(re.sub(r"<[^<>]*>", "", entity.content))
        for entity in (dtd.iterentities() if dtd else ())
        if entity.content is not None and len(entity.content) <= LONGEST_ENTITY
    }
    texts = list(root.iter("{*}TEI", "{*}TEI.2")) if tag(root) == "teicorpus" else [root]
    readers = [_Reader(text, entities) for text in texts]
    documents = [reader.document(name) for reader in readers]
    unknown = sorted({entity for reader in readers for entity in reader.unknown})
    return documents, [f"left out the unknown entities {listed(unknown, 'and', most=5)}"] if unknown else []


def _parsed(xml: str) -> Element:
    from lxml import etree

    class Nothing(etree.Resolver):
        """Stands in for every other file. Allowing repeated ids makes libxml2 ask for the DTD."""

        def resolve(self, url: str, public_id: str, context: object) -> Element:
            return self.resolve_string(" ", context)

    # The text is decoded already, so the declared encoding no longer holds.
    xml = re.sub(r"&(\w+);", _character, re.sub(r"\A(\s*)<\?xml[^>]*>", r"\1", xml))
    parser = etree.XMLParser(resolve_entities=False, load_dtd=False, no_network=True, collect_ids=False)
    parser.resolvers.add(Nothing())
    try:
        root = etree.fromstring(xml.encode(), parser)
    except etree.XMLSyntaxError as error:
        cause = re.sub(r",? use XML_PARSE_HUGE option|, see xml\w+\.?", "", " ".join(error.msg.split()))
        raise LatinlabError(f"is not XML that can be read ({cause}). Mend it in an XML editor.") from None
    if not tag(root).startswith("tei"):
        raise LatinlabError("is XML but not TEI. Save its Latin as plain text.")
    return root


class _Reader:
    """Walks one text, with a CUT in its running text wherever the reference changes."""

    def __init__(self, root: Element, entities: dict[str, str]) -> None:
        self._root, self._entities, self._citations = root, entities, Citations(root)
        self._pieces: list[str] = []
        self._references: list[str] = []
        self.unknown: set[str] = set()  # entities

    def document(self, name: str) -> Document:
        self._read(self._root)
        body = _NOT_BROKEN.sub(_closed_up, "".join(self._pieces))
        body = _HYPHEN.sub("\n", _WITHIN_WORD.sub(r"\2\1", body)).replace(_LINE_END, " ")
        stretches = body.split(CUT)
        places = list(zip(accumulate(map(len, stretches)), self._references, strict=False))
        labels = Labels(self._header("author"), self._header("title") or name)
        return Document(labels, "".join(stretches), places, keeps_lines=True)

    def _header(self, field: str) -> str:
        found = self._root.find(f".//{{*}}titleStmt/{{*}}{field}")
        return "" if found is None else " ".join(" ".join(found.itertext()).split())

    def _read(self, element: Element) -> None:
        name = tag(element)
        if not name:
            if entity := getattr(element, "name", None):  # otherwise a comment or an instruction
                self._pieces.append(self._entities.get(entity, ""))
                self.unknown |= set() if entity in self._entities else {element.text}
        elif _is_editorial(element):
            self._pieces.append("" if name in _WITHIN_WORDS else " ")
        elif name == "abbr" and element.get("expan"):
            self._pieces.append(element.get("expan"))
        else:
            before, after = (_NO_BREAK, "") if element.get("break") == "no" else _AROUND.get(name, ("", ""))
            self._pieces.append(before)
            self._cite(self._citations.enter(element))
            self._pieces.append(_written(element.text, element))
            for child in element:
                self._read(child)
                self._pieces.append(_written(child.tail, element))
            self._cite(self._citations.leave(element))
            self._pieces.append(after)

    def _cite(self, reference: str | None) -> None:
        if reference is not None:
            self._pieces.append(CUT)
            self._references.append(reference)


def _written(characters: str | None, parent: Element) -> str:
    """Some of an element's own characters, without the layout of the XML."""
    name = tag(parent)
    if not characters or name in _ONLY_ELEMENTS or (name == "abbr" and parent.find("{*}expan") is not None):
        return ""
    if name in ("expan", "abbr") and "\n" in characters and characters.isspace():
        return ""
    if name == "abbr" and tag(parent.getparent()) == "expan":
        characters = characters.replace(".", "")
    return characters.replace("\n", _LINE_END).replace("\t", " ")


def _closed_up(word: re.Match[str]) -> str:
    return re.sub(r"\W", "", word[0]) + CUT * word[0].count(CUT)


def _character(entity: re.Match[str]) -> str:
    """Resolve the standard entities that the unread DTD would have defined."""
    marked = re.fullmatch(r"([A-Za-z])(?:breve|macr)", entity[1])  # HTML lacks a few, such as &ebreve;
    characters = html5.get(f"{entity[1]};") or (marked[1] if marked else "")
    return "".join(f"&#{ord(character)};" for character in characters) or entity[0]


def _is_editorial(element: Element) -> bool:
    name = tag(element)
    if name in _EDITORIAL:
        return name != "rdg" or _is_variant(element)
    if name in _REPLACED and tag(element.getparent()) == "choice":
        return element.getnext() is not None or element.getprevious() is not None
    if name == "abbr" and _is_spelt_out(element):
        return True
    if name in ("div", "label") and element.get("type", "").lower() in _EDITORIAL_TYPES:
        return True
    # Perseus writes Greek in Latin letters, so only the label tells it apart.
    # The label of a whole file is often its editor's language.
    language = element.get("{http://www.w3.org/XML/1998/namespace}lang") or element.get("lang", "")
    return name not in ("tei", "tei.", "text", "body") and not _LATIN.fullmatch(language)


def _is_spelt_out(abbreviation: Element) -> bool:
    """Whether the whole word stands beside an <abbr>, and not just the letters that it lacks."""
    after, before = abbreviation.getnext(), abbreviation.getprevious()
    if after is not None and not (abbreviation.tail or "").strip():
        is_name = "".join(after.itertext()).strip().istitle() if tag(after) == "ex" else False
        if is_name or (tag(after) == "expan" and after.find("{*}abbr") is None):
            return True
    return (
        before is not None and tag(before) == "expan" and before.find("{*}abbr") is None and not before.tail
    )


def _is_variant(reading: Element) -> bool:
    """Whether a <rdg> is a variant. An apparatus entry without a lemma has the text as its first reading."""
    if tag(reading.getparent()) != "app":
        return True
    follows = any(tag(other) in ("lem", "rdg") for other in reading.itersiblings(preceding=True))
    return follows or any(tag(other) == "lem" for other in reading.itersiblings())
