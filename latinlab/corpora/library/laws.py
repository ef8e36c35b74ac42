"""Divide a book of the Roman law codes among those who wrote it, and date each part by them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from latinlab.corpora.document import Document, Labels
from latinlab.corpora.store import offsets
from latinlab.text.sentences import BREAK

LAW_CODES = ("justinian/digest", "justinian/codex", "theodosius/")

# The Digest's jurists as the Library names them, which is sometimes wrongly, and the century of their work.
_JURISTS = {
    "Mucius": ("Mucius Scaevola", -1), "Alfenus": ("Alfenus Varus", -1), "Gallus": ("Aelius Gallus", -1),
    "Labeo": ("Labeo", 1), "Proculus": ("Proculus", 1),
    "Iavolenus": ("Javolenus", 2), "Nerva": ("Neratius", 2), "Celsus": ("Juventius Celsus", 2),
    "Iulianus": ("Salvius Julianus", 2), "Valens": ("Aburnius Valens", 2), "Africanus": ("Africanus", 2),
    "Pomponius": ("Sextus Pomponius", 2), "Gaius": ("Gaius", 2), "Maecenatus": ("Maecianus", 2),
    "Venonius": ("Venuleius", 2), "saturn": ("Claudius Saturninus", 2), "claud": ("Claudius Saturninus", 2),
    "Clementius": ("Terentius Clemens", 2), "Mauricius": ("Mauricianus", 2), "Florus": ("Florentinus", 2),
    "Marcellus": ("Ulpius Marcellus", 2), "Scaevola": ("Cervidius Scaevola", 2),
    "Papirius": ("Papirius Justus", 2), "Tarruntius": ("Tarruntenus Paternus", 2),
    "Papinianus": ("Papinian", 3), "Ulpianus": ("Ulpian", 3), "Paulus": ("Julius Paulus", 3),
    "Callistratus": ("Callistratus", 3), "Tryphonus": ("Tryphoninus", 3),
    "Marcianus": ("Aelius Marcianus", 3),
    "Modestinus": ("Modestinus", 3), "Macer": ("Aemilius Macer", 3), "Menenius": ("Arrius Menander", 3),
    "Licinius": ("Licinius Rufinus", 3), "Tertullianus": ("Tertullianus the jurist", 3),
    "Furius": ("Furius Anthianus", 3), "aquila": ("Julius Aquila", 3), "Rutilius": ("Rutilius Maximus", 3),
    "Hermogenianus": ("Hermogenian", 4), "Arcadius": ("Arcadius Charisius", 4),
}  # fmt: skip

_CITATION = re.compile(r"\n *(Dig\. |CJ\.|CTh\.)(\d+[a-z]?(?:\.\d+[a-z]?\b|\.\d+)*)")
_JURIST = re.compile(r".*\s+(\w+)")
_YEAR = re.compile(
    r"(?:<\s*a[ a.]+|\( ?(?=[34]))([1-5]\d\d)\b"
)  # as in <a 529 d. iii k. nov.> and (328 dec. 1)
# Honorius with Theodosius II, or the latter with Valentinian III. The other emperors' laws end about 400.
_FIFTH_CENTURY = re.compile(r"honor\S* et theod|Impp\. theod\S* et valent", re.IGNORECASE)


def by_writer(label: Labels, page: str, body: str) -> list[Document]:
    """A document for each jurist, or each century of emperors, in a page whose cleaned text is `body`."""
    parts: dict[Labels, list[tuple[str, str]]] = defaultdict(list)
    for writer, reference, start, end in _rulings(label, page):
        parts[writer].append((body[start:end] + BREAK, reference))
    documents = []
    for writer in sorted(parts, key=lambda writer: (writer.century, writer.author)):
        rulings, references = zip(*parts[writer], strict=True)
        starts = offsets(list(map(len, rulings)))[:-1].tolist()
        documents.append(Document(writer, "".join(rulings), list(zip(starts, references, strict=True))))
    return documents


def _rulings(label: Labels, page: str) -> Iterator[tuple[Labels, str, int, int]]:
    """The labels, reference and span of each paragraph. One with no date or name goes with the one before."""
    citations = list(_CITATION.finditer(page))
    bounds = [*(citation.start() for citation in citations), len(page)]
    yield label, "", 0, bounds[0]
    writer = label
    for citation, (start, end) in zip(citations, pairwise(bounds), strict=True):
        code, reference = citation.groups()
        ruling = page[citation.end() : end]
        if reference.endswith(".0"):  # a title's heading
            yield writer, reference.removesuffix(".0"), start, end
            continue
        if code == "Dig. ":
            if (name := _JURIST.match(ruling)) and name[1] in _JURISTS:
                author, century = _JURISTS[name[1]]
                writer = label._replace(author=author, century=century)
        elif year := _YEAR.search(ruling):
            writer = label._replace(century=(int(year[1]) - 1) // 100 + 1)
        elif code == "CTh." and re.search(r"\n *Imp", ruling[:40]):
            writer = label._replace(century=5 if _FIFTH_CENTURY.search(ruling[:120]) else 4)
        yield writer, reference, start, end
