"""Prepare the Latin Library from its archive, labelled by the catalogue."""

import csv
from pathlib import Path
from typing import Any

from latinlab import downloads
from latinlab._support.progress import progress
from latinlab._support.storage import DATA
from latinlab.corpora.builder import Builder, worded
from latinlab.corpora.cleaning import clean
from latinlab.corpora.language import is_foreign
from latinlab.corpora.store import Store

CATALOGUE = DATA / "catalogue.csv"


def labels(table: Path) -> dict[str, dict[str, Any]]:
    """The author, work, century and period of each row that is not left out, by its first cell."""
    with table.open(encoding="utf-8", newline="") as file:
        _, *rows = csv.reader(file)
    return {
        key: {"author": author, "work": work, "century": int(century), "period": period}
        for key, author, work, century, period, *left_out in rows
        if not any(left_out)
    }


def prepare_library() -> Store:
    """Every catalogued text, cleaned, with one page in memory at a time."""
    catalogue = labels(CATALOGUE)
    pages = (
        page for page in downloads.archive_texts(downloads.fetch("latin-library")) if page[0] in catalogue
    )
    builder = Builder(drop_repeats=True)
    for name, page in progress(
        pages, total=len(catalogue), desc="Preparing the Latin Library", unit=" texts"
    ):
        builder.begin(**catalogue[name])
        for passage in clean(name, page.decode("utf-8")):
            for sentence, words in worded(passage):
                if len(words) > 1 and not is_foreign(words):  # a lone word is mostly a stray abbreviation
                    builder.add(sentence, words)
    return builder.finish()
