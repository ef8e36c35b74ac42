"""Take the text alone out of TEI XML, touching no network and no other file."""

import html
import re
from collections.abc import Iterator
from html.entities import html5
from typing import Any

from latinlab.errors import LatinlabError, listed

_EDITORIAL = {
    "teiheader", "front", "back", "note", "rdg", "wit", "witdetail", "listapp", "del", "bibl", "listbibl",
    "head", "fw", "speaker", "stage", "castlist", "figure", "desc", "am", "interpgrp",
}  # fmt: skip
_EDITORIAL_PARTS = {"apparatus", "commentary", "bibliography"}
_REPLACED = {"sic", "orig", "abbr"}  # in a <choice>, by the corrected, regular or expanded reading
_AROUND = dict.fromkeys(["l", "lb", "pb", "cb", "cell", "gap", "space", "milestone", "w"], " ")
_AROUND |= dict.fromkeys(["p", "ab", "div", "sp", "item", "row", "text", "opener", "closer"], "\n\n")
_LATIN = re.compile(r"(?:la|lat|latin)(?:-.*)?|", re.IGNORECASE)
LONGEST_ENTITY = 1000  # characters


def read_tei(xml: str) -> tuple[str, str, str, list[str]]:
    """The author, title and running text of a TEI document, and notes on what could not be read."""
    from lxml import etree

    class Nothing(etree.Resolver):
        """Stands in for every other file. Allowing repeated ids makes libxml2 ask for the DTD."""

        def resolve(self, url: str, public_id: str, context: object) -> Any:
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
    if not _name(root).startswith("tei"):
        raise LatinlabError("is XML but not TEI. Save its Latin as plain text.")
    dtd = root.getroottree().docinfo.internalDTD
    declared = {entity.name: entity.content for entity in (dtd.iterentities() if dtd else ())}
    unknown: set[str] = set()

    def pieces(element: Any) -> Iterator[str]:
        if element.tag is etree.Entity:
            if (content := declared.get(element.name)) is None or len(content) > LONGEST_ENTITY:
                unknown.add(element.text)
            else:
                yield html.unescape(re.sub(r"<[^<>]*>", "", content))
        elif _name(element) and _is_editorial(element):
            yield " " if _name(element) in ("note", "speaker", "stage", "bibl", "foreign") else ""
        elif _name(element):
            around = "\0" if element.get("break") == "no" else _AROUND.get(_name(element), "")
            inside = _name(element) not in (
                "choice",
                "app",
                "subst",
            )  # these hold only layout between readings
            yield around + (_squeezed(element.text) if inside else "")
            for child in element:
                yield from pieces(child)
                yield _squeezed(child.tail) if inside else ""
            yield around

    def header(field: str) -> str:
        found = root.find(f".//{{*}}titleStmt/{{*}}{field}")
        return "" if found is None else " ".join("".join(found.itertext()).split())

    body = re.sub(r"-? ?\0+ ?", "", re.sub("  +", " ", "".join(pieces(root))))
    notes = [f"left out the unknown entities {listed(sorted(unknown), 'and', most=5)}"] if unknown else []
    return header("author"), header("title"), body, notes


def _character(entity: re.Match[str]) -> str:
    """Resolve the standard entities that the unread DTD would have defined."""
    marked = re.fullmatch(r"([A-Za-z])(?:breve|macr)", entity[1])  # HTML lacks a few, such as &ebreve;
    characters = html5.get(f"{entity[1]};") or (marked[1] if marked else "")
    return "".join(f"&#{ord(character)};" for character in characters) or entity[0]


def _name(element: Any) -> str:
    """A tag without its namespace, or the number of <div1>; empty for comments and the like."""
    return element.tag.rpartition("}")[2].lower().rstrip("0123456789") if isinstance(element.tag, str) else ""


def _squeezed(characters: str | None) -> str:
    return re.sub(r"\s+", " ", characters or "")


def _is_editorial(element: Any) -> bool:
    name = _name(element)
    if name in _EDITORIAL:
        return name != "rdg" or _is_variant(element)
    if name in _REPLACED and _name(element.getparent()) == "choice":
        return element.getnext() is not None or element.getprevious() is not None
    part = element.get("type", "").lower() if name == "div" else ""
    # Perseus writes Greek in Latin letters, so only the label tells it apart.
    language = element.get("{http://www.w3.org/XML/1998/namespace}lang") or element.get("lang", "")
    may_be_foreign = name in ("foreign", "quote", "q", "cit", "l", "lg", "hi", "seg") or part == "translation"
    return part in _EDITORIAL_PARTS or (may_be_foreign and not _LATIN.fullmatch(language))


def _is_variant(reading: Any) -> bool:
    """Whether a <rdg> is a variant. An apparatus entry without a lemma has the text as its first reading."""
    if _name(reading.getparent()) != "app":
        return True
    follows = any(_name(other) in ("lem", "rdg") for other in reading.itersiblings(preceding=True))
    return follows or any(_name(other) == "lem" for other in reading.itersiblings())
