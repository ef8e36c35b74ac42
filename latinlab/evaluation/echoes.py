"""The echo test: given two words of Valerius Flaccus, does search find the line that commentators cite?

Burns et al. (2021) gathered 945 parallels to the first book of the Argonautica, in four other epics.
"""

from functools import lru_cache

import pandas as pd

from latinlab._support.threads import limit_threads
from latinlab.corpora import Corpus, load_corpus
from latinlab.downloads import fetch
from latinlab.embedding import Embedding, require_embedding
from latinlab.errors import require_int
from latinlab.evaluation.score import Score, cautioned, in_half
from latinlab.uses.query import read_query
from latinlab.uses.search import best_matches

EPICS = {"Vergil": "Aeneid", "Ovid": "Metamorphoses", "Lucan": "Civil War", "Statius": "Thebaid"}
_COLUMNS = {
    "VF: Line Start": "line",
    "Query Phrase": "query",
    "Intertext: Author": "author",
    "Intertext: Book": "book",
    "Intertext: Line Start": "first",
    "Intertext: Line End": "last",
}


def read_echoes(half: str | None = None) -> pd.DataFrame:
    """Each parallel: the line and phrase of Valerius, and the author, book and lines that it echoes.

    All the parallels to one line fall in the same half, as they often share a phrase.
    """
    table = pd.read_csv(fetch("echoes"), encoding="utf-8")[list(_COLUMNS)].rename(columns=_COLUMNS)
    return table[[in_half(str(line), half) for line in table.line]]


@lru_cache(maxsize=1)
def epics() -> Corpus:
    """The four epics, from the Latin Library."""
    return load_corpus("full").select(author=list(EPICS), work=list(EPICS.values()))


def echo_test(emb: Embedding, half: str | None = None, k: int = 10, exact: bool = False) -> Score:
    """The share of parallels for which one of the first k results has a matched word in the cited lines.

    `exact` gives the baseline, in which a word answers only to itself. Every parallel counts, also those that
    cannot be found because a word is unknown or because the Library lacks Lucan's eighth book.
    """
    limit_threads()
    emb, k, corpus, echoes = require_embedding(emb), require_int("k", k), epics(), read_echoes(half)
    places, missed = [], list[str]()
    for phrase in echoes["query"].unique():
        query = read_query(phrase, corpus, emb, exact)
        missed += query.skipped
        places += [(phrase, place) for match in best_matches(query, k) for _, place in match.answers]
    results = pd.DataFrame(places, columns=["query", "place"])
    results = results.join(corpus.sources(results.place.to_numpy(int)))
    found = set(zip(results["query"], results.author, results.reference, strict=True))
    right = [
        any((echo.query, echo.author, f"{echo.book}.{n}") in found for n in range(echo.first, echo.last + 1))
        for echo in echoes.itertuples()
    ]
    tally = echoes.assign(right=right).groupby("line").right.agg(hits="sum", questions="size")
    by_author = echoes.assign(right=right).groupby("author").right.agg(value="mean", questions="size")
    coverage = float(echoes["query"].str.split().map(set(missed).isdisjoint).mean())
    name, chance = f"echoes in first {k}", min(1.0, k / corpus.kept.sum())
    return Score(
        name, tally, chance, coverage, (*dict.fromkeys(missed),), by_author, cautioned(emb, coverage)
    )
