"""Search by meaning: find the places where the query's words, or words like them, stand close together.

Each word of the text answers to the query word that it is most like. A stretch of a sentence scores the best
answer that it holds to each query word, less a little for every other word that stands among them.
"""

from typing import NamedTuple

import numpy as np

from latinlab._support.tables import Table, noted
from latinlab._support.threads import limit_threads
from latinlab.corpora import Corpus, require_corpus
from latinlab.corpora.concordance import Excerpt, excerpt, sentence_bounds, token_spans
from latinlab.embedding import Embedding
from latinlab.errors import listed, require_int
from latinlab.uses.occurrences import credit, vectors_or_best
from latinlab.uses.query import Query, Term, read_queries

MOST_RESULTS = 10_000

# Chosen on the development half of the echo test.
MOST_BETWEEN = 6  # other words that may stand among the answers
GAP = 0.98  # what is left of the score after each of those
INVERSION = 0.985  # and after each answer that is out of the query's order

_FIRST_BLOCK, _BLOCK = 30_000, 1_000_000  # tokens scanned at a time; a small start soon gives a score to beat
_ROUNDING = 1e-4


class Match(NamedTuple):
    """A passage that was found, with the place in the corpus of the answer to each term that has one."""

    score: float
    century: float
    answers: list[tuple[Term, int]]

    @property
    def start(self) -> int:
        """The place of the first answering word."""
        return min(place for _, place in self.answers)

    def order(self) -> tuple[float, float, int]:
        """Of equal matches the oldest comes first, as a source does before its echoes."""
        return -self.score, self.century, self.start


def search(query: str, corpus: Corpus, k: int = 10, emb: Embedding | None = None) -> Table:
    """The k passages nearest in meaning to a Latin phrase or line, or to some English keywords.

    `score` is 1 for the very words, side by side. `matches` says which word answered to which, and
    `reference` is where the first of them stands.

    >>> search("ensem stringit", Corpus.from_text("Puella cantat. Miles gladium strinxit."), k=1).matches[0]
    'ensem → gladium, stringit → strinxit'
    """
    return marked_search(query, corpus, k, emb)[0]


def marked_search(
    query: str, corpus: Corpus, k: int = 10, emb: Embedding | None = None
) -> tuple[Table, list[Excerpt]]:
    """The table of `search`, and each of its passages with the answering words picked out."""
    limit_threads()
    corpus, emb, k = require_corpus(corpus), vectors_or_best(emb), require_int("k", k, 1, MOST_RESULTS)
    queries = read_queries(query, corpus, emb)
    by_sentence: dict[int, Match] = {}
    for match in sorted((match for each in queries for match in best_matches(each, k)), key=Match.order):
        by_sentence.setdefault(int(corpus.locate(np.array(match.start))[0]), match)
    found = list(by_sentence.values())[:k]
    shown = [_shown(corpus, match) for match in found]
    table = corpus.sources(np.array([match.start for match in found], np.intp)).assign(
        passage=[marked.text for marked, _ in shown],
        score=[match.score for match in found],
        matches=[pairs for _, pairs in shown],
    )
    skipped = [word for each in queries for word in each.skipped]
    notes = [
        *(term.reading.note for each in queries for term in each.terms if term.reading.english),
        f"Left out as unknown: {listed(skipped, 'and')}." if skipped else "",
        "Each sentence of the query is sought by itself." if queries[1:] else "",
        "" if found else f"Nothing in {corpus.name!r} is like that.",
        emb.reliability.note,
        credit(corpus, emb),
    ]
    columns = ["passage", "author", "work", "reference", "score", "matches"]
    return noted(table[columns], " ".join(filter(None, notes))), [marked for marked, _ in shown]


def _shown(corpus: Corpus, match: Match) -> tuple[Excerpt, str]:
    """A match's sentence, and which of its words answered to which."""
    (sentence, *_), tokens = corpus.locate(np.array([place for _, place in match.answers]))
    wording, spans = token_spans(corpus.store, sentence)
    pairs = [
        f"{term.reading.typed} → {wording[slice(*spans[token])]}"
        for (term, _), token in zip(match.answers, tokens, strict=True)
        if term.reading.typed  # an enclitic is shown with its word
    ]
    return excerpt(corpus.store, sentence, tokens.tolist()), ", ".join(pairs)


def best_matches(query: Query, k: int) -> list[Match]:
    """The best stretch of each of the k best sentences."""
    starts, found = query.encoded.sentence_starts, list[Match]()
    start, size = 0, _FIRST_BLOCK
    while query.terms and start < starts[-1]:
        end = int(starts[min(int(starts.searchsorted(start + size)), len(starts) - 1)])
        firsts = _promising(query, start, end, found[-1].score if len(found) == k else 0.0)
        if len(firsts):
            found = sorted(found + _best_among(query, firsts, k), key=Match.order)[:k]
        start, size = end, min(2 * size, _BLOCK)
    return found


def _promising(query: Query, start: int, end: int, to_match: float) -> np.ndarray:
    """Where a stretch might begin that scores this much. None scores more than the answers in its reach."""
    shortfalls = query.weights[query.word_terms] - query.word_values
    may_answer = (query.word_values > 0) & (1 - shortfalls >= to_match - _ROUNDING)
    places = start + np.flatnonzero(may_answer.take(query.encoded.ids[start:end]))
    sums = np.r_[0, np.cumsum(query.word_values[query.encoded.ids[places]], dtype=np.float64)]
    in_reach = sums[places.searchsorted(places + _longest(query))] - sums[:-1]
    return places[in_reach >= to_match - _ROUNDING]


def _best_among(query: Query, firsts: np.ndarray, k: int) -> list[Match]:
    ends = sentence_bounds(query.encoded, firsts)[1]
    scores, lengths = _stretches(query, firsts, ends)
    by_sentence = np.lexsort((-scores, ends))
    best = by_sentence[np.flatnonzero(np.diff(ends, prepend=0))]
    centuries = query.centuries(firsts[best])
    matches = []
    for row in np.lexsort((centuries, -scores[best]))[:k]:
        stretch = firsts[best[row]] + np.arange(lengths[best[row]])
        terms, values = query.answers(stretch)
        places = {terms[i]: int(stretch[i]) for i in np.lexsort((-stretch, values)) if values[i]}
        answers = [(query.terms[term], place) for term, place in sorted(places.items())]
        matches.append(Match(float(scores[best[row]]), centuries[row], answers))
    return matches


def _stretches(query: Query, firsts: np.ndarray, ends: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The best score of a stretch that begins at each of `firsts`, and its length. All grow together."""
    held = np.zeros((len(firsts), len(query.terms)), np.float32)  # the best answer so far to each term
    totals, scores = np.zeros((2, len(firsts)))
    answered, inversions, previous, lengths = np.zeros((4, len(firsts)), np.int64)
    for step in range(_longest(query)):
        rows = np.flatnonzero(firsts + step < ends)
        rows = rows[query.word_values[query.encoded.ids[firsts[rows] + step]] > 0]
        terms, values = query.answers(firsts[rows] + step)
        before = held[rows, terms]
        held[rows, terms] = np.maximum(before, values)
        totals[rows] += held[rows, terms] - before
        answered[rows] += before == 0
        inversions[rows] += (before == 0) & (terms < previous[rows])
        previous[rows] = np.where(before == 0, terms, previous[rows])
        score = (totals[rows] * GAP ** (step + 1 - answered[rows]) * INVERSION ** inversions[rows]).round(5)
        better = score > scores[rows]
        scores[rows[better]], lengths[rows[better]] = score[better], step + 1
    return scores, lengths


def _longest(query: Query) -> int:
    return len(query.terms) + MOST_BETWEEN
