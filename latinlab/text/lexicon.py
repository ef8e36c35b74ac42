"""Read the tables in data/lexicon."""

import gzip

from latinlab._support.storage import DATA

LEXICON = DATA / "lexicon"


def generated(name: str) -> dict[str, str]:
    """A table made by `latinlab rebuild`. Values stay unparsed until needed, so it opens at once."""
    cells = (
        gzip.decompress((LEXICON / f"{name}.tsv.gz").read_bytes()).decode().replace("\n", "\t").split("\t")
    )
    return dict(zip(cells[::2], cells[1::2], strict=True))


def labelled(name: str) -> list[tuple[str, str]]:
    """The `left: right` lines of a model-labelled table."""
    lines = (LEXICON / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    pairs = (line.partition(":") for line in lines if line and not line.startswith("#"))
    return [(left, right.strip()) for left, _, right in pairs]
