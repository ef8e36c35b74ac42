"""Read a search query, and say what each word of a corpus is worth as an answer to it."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from latinlab import text
from latinlab.corpora import Corpus, Encoded
from latinlab.corpora.language import ENGLISH
from latinlab.embedding import Embedding, Reading, Vocabulary
from latinlab.errors import LatinlabError, UnknownWordError

MOST_QUERY_WORDS, MOST_QUERY_CHARACTERS = 40, 2_000

# Chosen on the development half of the echo test.
ANSWERS = 300  # how many of a word's nearest neighbours may answer to it
ALLOWANCE = 0.6  # over the square of the number of terms: the share of all text that may answer to each
OTHER_FORM, OTHER_ENDING = 0.97, 0.95  # an echo tends to keep the form, or at least its last letter
RAREST = 1e-5  # share of the text; a rarer word weighs no more, since it may be a misprint
PRIOR_TOKENS = 50_000  # a corpus of this size has as much say in a word's rarity as the vectors' own text

_LITTLE_WORDS = ENGLISH | set("a an as at his i in is it me".split())  # these ten are Latin too
_endings: WeakKeyDictionary[Encoded, np.ndarray] = WeakKeyDictionary()


class Term(NamedTuple):
    """A word of the query: how it was read, and its folded form, which is empty if it is English."""

    reading: Reading
    form: str

    @property
    def keys(self) -> list[str]:
        """Every plausible reading of the form. Caelo is a headword, but is nearly always from caelum."""
        return [self.reading.key, *map(text.fold, self.reading.others if self.form else ())]


@dataclass(frozen=True, eq=False)
class Query:
    """The terms of a query, weighed against the words of one corpus."""

    terms: list[Term]
    skipped: dict[str, UnknownWordError]  # words that are neither in the vectors nor in the corpus
    corpus: Corpus
    encoded: Encoded
    weights: np.ndarray  # each term's share of a perfect score
    word_terms: np.ndarray  # for each word of `encoded`, the term that it is most like
    word_values: np.ndarray  # and how much of that term's share it earns, or 0

    def answers(self, places: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The term to which the token at each place answers, and what it is worth, its form considered."""
        words, forms = self.encoded.ids[places], self.corpus.encoded("form")
        terms, written = self.word_terms[words], forms.ids[places]
        if forms not in _endings:
            _endings[forms] = np.array([form[-1] for form in forms.words])
        numbers, endings = (column[terms] for column in self._forms)
        likeness = OTHER_FORM * np.where(endings == _endings[forms][written], 1, OTHER_ENDING)
        likeness[(numbers == written) | (endings == "")] = 1
        return terms, (self.word_values[words] * likeness).astype(np.float32)

    def centuries(self, places: np.ndarray) -> np.ndarray:
        """The century of the text at each place; infinite if it has no date."""
        starts, centuries = self._dates
        return centuries[starts.searchsorted(places, side="right") - 1]

    @cached_property
    def _forms(self) -> tuple[np.ndarray, np.ndarray]:
        """Each term's number among the corpus's forms, and its last letter."""
        index, forms = self.corpus.vocabulary("form").index, [term.form for term in self.terms]
        return np.array([index.get(form, -1) for form in forms]), np.array([form[-1:] for form in forms])

    @cached_property
    def _dates(self) -> tuple[np.ndarray, np.ndarray]:
        centuries = self.corpus.texts.century.to_numpy(float, na_value=np.inf)
        return self.encoded.sentence_starts[self.encoded.text_starts], centuries


def read_queries(query: str, corpus: Corpus, emb: Embedding) -> list[Query]:
    """A Query for each sentence of what was typed, since a match lies within one sentence."""
    if not isinstance(query, str) or len(query) > MOST_QUERY_CHARACTERS:
        raise LatinlabError(f"Give the query as one string, of {MOST_QUERY_CHARACTERS:,} characters at most.")
    if not 0 < len(text.written_words(query)) <= MOST_QUERY_WORDS:
        raise LatinlabError(
            f"Search for 1 to {MOST_QUERY_WORDS} words, such as 'arma virumque' or 'storm at sea'."
        )
    sentences = [each for each in text.split_sentences(query) if text.written_words(each)]
    queries = [read_query(sentence, corpus, emb) for sentence in sentences]
    if not any(each.terms for each in queries):
        raise next(error for each in queries for error in each.skipped.values())
    return queries


def read_query(query: str, corpus: Corpus, emb: Embedding, exact: bool = False) -> Query:
    """Weigh the corpus's words against the query's. If `exact`, a word answers only to itself."""
    words = corpus.vocabulary(emb.unit)
    terms, skipped = _terms(query, words, emb)
    if not terms:
        return Query([], skipped, corpus, corpus.encoded(emb.unit), *np.zeros((3, 0)))
    values = np.zeros((len(terms), len(words)), np.float32)
    for row, term in zip(values, terms, strict=True):
        for key in term.keys:
            near = {} if exact else _neighbours(emb, key, ALLOWANCE / len(terms) ** 2)
            for answer, cosine in (near | {key: 1.0}).items():
                if (number := words.index.get(answer)) is not None:
                    row[number] = max(row[number], cosine)
    weights = np.array([_weight(term, words, emb) for term in terms])
    weights, word_terms = (weights / weights.sum()).astype(np.float32), values.argmax(axis=0)
    word_values = values.max(axis=0) * weights[word_terms]
    return Query(terms, skipped, corpus, corpus.encoded(emb.unit), weights, word_terms, word_values)


def _weight(term: Term, words: Vocabulary, emb: Embedding) -> float:
    """The square of the term's inverse document frequency, counted in tokens."""
    here, usual = (
        sum(each.counts[each.index[key]] for key in term.keys if key in each.index) for each in (words, emb)
    )
    expected = PRIOR_TOKENS * usual / max(emb.counts.sum(), 1)  # published vectors come without counts
    return float(np.log(RAREST + (here + expected) / (words.counts.sum() + PRIOR_TOKENS)) ** 2)


def _neighbours(emb: Embedding, key: str, allowance: float) -> dict[str, float]:
    """The nearest words that fit the allowance. In a long query, common words would answer to anything."""
    if key not in emb.index or not emb.reliability.usable:
        return {}
    rows, cosines = emb.nearest(emb.vectors[emb.index[key]], ANSWERS, [key])
    shares = emb.counts[rows] / max(emb.counts.sum(), 1)
    fits = shares < allowance / 8  # no one word may take much of it
    fits &= np.cumsum(shares * fits) < allowance
    return {emb.words[row]: max(cosine, 0) for row, cosine in zip(rows[fits], cosines[fits], strict=True)}


def _terms(query: str, words: Vocabulary, emb: Embedding) -> tuple[list[Term], dict[str, UnknownWordError]]:
    """The different words of a query, and those that are unknown."""
    typed = list(dict.fromkeys(text.written_words(query)))
    english = _is_english(typed, emb)
    terms: dict[str, Term] = {}
    errors: dict[str, UnknownWordError] = {}
    for word in [word for word in typed if not (english and word.lower() in _LITTLE_WORDS)] or typed:
        try:  # a word that is too rare for a vector can still answer to itself
            reading = (words if word in words and word not in emb else emb).resolve(word, english)
        except UnknownWordError as error:
            errors[word] = error
            continue
        form, *enclitics = [""] if reading.english else text.split_word(word) or [word]
        terms.setdefault(reading.key, Term(reading, form))
        terms |= {key: Term(Reading("", key, key), key) for key in enclitics}
    return list(terms.values()), errors


def _is_english(typed: list[str], emb: Embedding) -> bool:
    """Whether half or more of the words that are long enough to tell are English."""

    def is_english(word: str) -> bool:
        try:
            return word.lower() in ENGLISH or emb.resolve(word, english=True).english
        except UnknownWordError:
            return False

    if len(typed) > 1 and all(word in emb and word.lower() not in ENGLISH for word in typed):
        return False
    telling = [word for word in typed if word.lower() not in _LITTLE_WORDS - ENGLISH] or typed
    return 2 * sum(map(is_english, telling)) >= len(telling)
