"""Search on the whole Library and on a few pages, against a plain NumPy scan."""

import statistics
from collections.abc import Iterator
from functools import partial

import numpy as np

import latinlab as ll
from benchmarks.timing import Row, in_new_process, seconds

# None of these took part in tuning.
QUERIES = {
    "two words": ["lacrimae rerum", "aurea mediocritas", "ira deorum", "dulce bellum", "nox alta"],
    "a line": [
        "quo usque tandem abutere Catilina patientia nostra",
        "in nova fert animus mutatas dicere formas",
        "dulce et decorum est pro patria mori",
        "in principio creavit deus caelum et terram",
        "omnia vincit amor et nos cedamus amori",
    ],
    "English keywords": ["old age and poverty", "wolf and lamb", "plague in the city", "gold ring", "exile"],
}
FIRST = "import latinlab as ll; repr(ll.search('lacrimae rerum', {}))"


def run() -> Iterator[Row]:
    full, emb = ll.load_corpus("full"), ll.load_embedding()
    for name, corpus in [
        ("`full`", "ll.load_corpus('full')"),
        ("three pages", "ll.Corpus.from_text('Sunt lacrimae rerum et mentem mortalia tangunt. ' * 200)"),
    ]:
        took, peak = in_new_process(FIRST.format(corpus))
        yield Row(f"A new process to its first search of {name}", took, peak_mb=peak)
    ll.search("a first call", full, emb=emb)
    rows = np.array([emb.index.get(word, -1) for word in full.encoded().words], np.int32)[full.encoded().ids]
    for kind, queries in QUERIES.items():
        ours = statistics.mean(seconds(partial(ll.search, query, full, emb=emb)) for query in queries)
        if kind == "English keywords":
            yield Row(f"`search` of `full`, {kind}", ours)
        else:
            theirs = statistics.mean(seconds(partial(plain_scan, query, rows, emb)) for query in queries)
            yield Row(f"`search` of `full`, {kind}", ours, "a NumPy scan", theirs)


def plain_scan(query: str, rows: np.ndarray, emb: ll.Embedding) -> np.ndarray:
    """The ten places with the highest sum, over the query's words, of the best cosine within five words."""
    scores = np.zeros(len(rows) - 5, np.float32)
    for word in query.split():
        cosines = np.append(emb.unit_vectors @ emb[word] / np.linalg.norm(emb[word]), np.float32(0))[rows]
        best = cosines[:-5].copy()
        for shift in range(1, 6):
            np.maximum(best, cosines[shift:][: len(best)], out=best)
        scores += best
    return np.argpartition(scores, -10)[-10:]
