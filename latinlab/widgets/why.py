"""The explorer's answer to "why are these two close?": shared company, and passages to read."""

from itertools import islice

import numpy as np
from markupsafe import Markup

from latinlab.corpora import Corpus
from latinlab.corpora.concordance import excerpt, occurrences, sentence_bounds
from latinlab.embedding import Embedding
from latinlab.evaluation.explain import shared_contexts
from latinlab.widgets.markup import joined, quiet, table, tag
from latinlab.widgets.texts import quotation

_CLOSE_RANK, _CLOSE_SHARE = 50, 0.01  # close is among this many nearest words, or this share of all
_CLOSE_COSINE = 0.2  # and no less alike than this, for a tiny vocabulary's sake
_COMPANY = 4  # shared words to list
_QUOTABLE = 14  # tokens: long enough to show a word's sense, short enough to read
_NEAR = 5  # tokens apart, as in shared_contexts


def verdict(emb: Embedding, a: str, b: str, model: str) -> tuple[bool, Markup]:
    """Whether two keys are close at all, and a heading that says so."""
    similarity, names = emb.similarity(a, b), f"{emb.shown(a)} and {emb.shown(b)}"
    _, cosines = emb.nearest(emb[a], max(_CLOSE_RANK, int(_CLOSE_SHARE * len(emb))), [a])
    close = similarity >= max(_CLOSE_COSINE, cosines[-1] - 1e-6)
    heading = tag("h5", f"Why are {names} close?" if close else f"{names} are not close.")
    reason = "Words are alike when they keep the same company." if close else "They keep different company."
    return close, heading + quiet(f"Their similarity is {similarity:z.2f} ({model}). {reason}")


def evidence(emb: Embedding, corpus: Corpus, a: str, b: str) -> Markup:
    """The context words that two keys share. In passages, each meets the first of those, and the other."""
    shared = shared_contexts(corpus, a, b, emb.unit, _NEAR, _COMPANY)
    pairs = [(word, company) for company in shared.word[:1] for word in (a, b)] + [(a, b)]
    quoted: set[int] = set()
    passages = [_passage(corpus, emb.unit, pair, quoted) for pair in pairs]
    other_text = "" if emb.info.get("corpus") == corpus.name else " The vectors learnt from other texts."
    listed = table(shared.drop(columns="strength")) if len(shared) else ""
    return joined([listed, quiet(shared.note, other_text), *passages])


def _passage(corpus: Corpus, unit: str, words: tuple[str, str], quoted: set[int]) -> Markup:
    """A passage, not yet `quoted`, in which the words stand together: near each other if they ever do."""
    text, vocabulary = corpus.encoded(unit), corpus.vocabulary(unit)
    first, second = (occurrences(text, vocabulary.index[vocabulary.key(word)]) for word in words)
    after = second.searchsorted(first).clip(max=len(second) - 1)
    here, there = np.tile(first, 2), second[np.concatenate([after, (after - 1).clip(min=0)])]
    starts, ends = sentence_bounds(text, here)
    order = np.lexsort((np.abs(ends - starts - _QUOTABLE), np.abs(here - there) > _NEAR))
    together = order[((starts <= there) & (there < ends))[order]]
    # A text with no full stops is one long sentence, so a passage is known by its neighbourhood.
    fresh = (i for i in together if quoted.isdisjoint([here[i], there[i]]))
    for i in islice(fresh, 1):
        quoted.update(range(max(starts[i], here[i] - 2 * _QUOTABLE), min(ends[i], here[i] + 2 * _QUOTABLE)))
        (sentence, _), tokens = corpus.locate(np.array([here[i], there[i]]))
        shown = excerpt(corpus.store, sentence, tokens, width=200)
        return quotation(shown.pieces(), corpus.sources(here[[i]]).iloc[0])
    return Markup()
