"""Skip-gram at its smallest, to be watched: a full softmax, trained step by step on a few sentences."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from latinlab.errors import LatinlabError, require_int
from latinlab.text import split_sentences, tokenize

# Rulers, beasts and workers: within each kind, the words keep the same company.
TINY_TEXT = """
Rex urbem regit. Regina urbem regit. Rex populum regit. Regina populum regit.
Lupus agnum vorat. Leo agnum vorat. Lupus cervum vorat. Leo cervum vorat.
Agricola agrum arat. Servus agrum arat. Agricola campum arat. Servus campum arat.
"""
_MOST_CHARACTERS, _MOST_WORDS = 10_000, 100


@dataclass(frozen=True)
class History:
    """Everything that happened in training. Step 0 is the random start."""

    words: list[str]
    vectors: np.ndarray  # steps + 1, words, dim
    losses: np.ndarray  # steps + 1: the mean of -log p(context | centre) over the whole text


def context_positions(length: int, centre: int, window: int) -> list[int]:
    """The positions within `window` of `centre`, in a sentence of `length` words."""
    return [i for i in range(max(0, centre - window), min(length, centre + window + 1)) if i != centre]


def cbow_pairs(tokens: Sequence[str], window: int = 2) -> list[tuple[list[str], str]]:
    """CBOW's examples: a whole window, and the word in its centre.

    >>> cbow_pairs(["flectere", "si", "nequeo"], window=1)
    [(['si'], 'flectere'), (['flectere', 'nequeo'], 'si'), (['si'], 'nequeo')]
    """
    window = require_int("window", window)
    tokens = tokenize(tokens) if isinstance(tokens, str) else tokens
    return [
        ([tokens[i] for i in context_positions(len(tokens), at, window)], word)
        for at, word in enumerate(tokens)
    ]


def skipgram_pairs(tokens: Sequence[str], window: int = 2) -> list[tuple[str, str]]:
    """Skip-gram's examples: a centre word, and one word of its window.

    >>> skipgram_pairs(["flectere", "si", "nequeo"], window=1)
    [('flectere', 'si'), ('si', 'flectere'), ('si', 'nequeo'), ('nequeo', 'si')]
    """
    return [(centre, word) for context, centre in cbow_pairs(tokens, window) for word in context]


def softmax(scores: np.ndarray) -> np.ndarray:
    """Each row of scores as probabilities."""
    powers = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return powers / powers.sum(axis=-1, keepdims=True)


def learn(text: str = TINY_TEXT, window: int = 2, steps: int = 150, dim: int = 2, seed: int = 0) -> History:
    """Train skip-gram on the words of `text` as written, by stochastic gradient steps of 16 pairs each."""
    steps, dim = require_int("steps", steps, 1, 2_000), require_int("dim", dim, 2, 50)
    if len(text) > _MOST_CHARACTERS:
        raise LatinlabError(
            f"The toy model takes {_MOST_CHARACTERS:,} characters at most. Use train() instead."
        )
    pairs = [
        pair for sentence in split_sentences(text) for pair in skipgram_pairs(tokenize(sentence), window)
    ]
    words = list(dict.fromkeys(centre for centre, _ in pairs))
    if not 2 <= len(words) <= _MOST_WORDS:
        raise LatinlabError(
            f"The toy model needs sentences with 2 to {_MOST_WORDS} different words in all, not {len(words)}."
        )
    centres, contexts = np.array([(words.index(centre), words.index(word)) for centre, word in pairs]).T
    random = np.random.default_rng(require_int("seed", seed, 0))
    inputs, outputs = random.normal(0, 0.3, (2, len(words), dim))
    rate, batch = 1.0, 16
    vectors, losses = [], []
    for _ in range(steps + 1):
        predicted = softmax(inputs @ outputs.T)
        vectors.append(inputs.copy())
        losses.append(-np.log(predicted[centres, contexts]).mean())
        drawn = random.integers(len(pairs), size=batch)
        # The gradient of -log p with respect to the scores: what was predicted, less what was seen.
        errors = (predicted[centres[drawn]] - np.eye(len(words))[contexts[drawn]]) / batch
        to_inputs, to_outputs = errors @ outputs, errors.T @ inputs[centres[drawn]]
        np.subtract.at(inputs, centres[drawn], rate * to_inputs)
        outputs -= rate * to_outputs
    return History(words, np.array(vectors), np.array(losses))
