"""Match the words of a set of categories to a vocabulary, keeping account of those that it lacks."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from latinlab.embedding import Embedding, as_words, require_embedding
from latinlab.errors import LatinlabError, listed
from latinlab.wordlists.categories import WordList, read_categories
from latinlab.wordlists.entries import Listed

Categories = Mapping[str, str | Iterable[str]] | str | Path | None


@dataclass(frozen=True, eq=False)
class Members:
    """The rows of each category's words. Two spellings or forms of one word count once."""

    rows: dict[str, np.ndarray]
    missed: dict[str, list[str]]
    listed: dict[str, dict[str, Listed]]  # by category, then by key
    caution: str  # why the vectors are not to be trusted, if they are not

    def coverage(self, names: Collection[str]) -> float:
        """The share of these categories' words that were found."""
        found, lost = (sum(len(words[name]) for name in names) for words in (self.rows, self.missed))
        return found / max(found + lost, 1)

    @property
    def all_missed(self) -> tuple[str, ...]:
        """Every word that was not found, as typed."""
        return tuple(dict.fromkeys(word for words in self.missed.values() for word in words))

    def playable(self, fewest: int) -> tuple[list[str], str]:
        """The categories with enough known words, and a note that names the others."""
        small = [str(name) for name, rows in self.rows.items() if len(rows) < fewest]
        if len(small) == len(self.rows):
            problem = f"No category has the {fewest} known words that this game needs."
            unknown = (
                f" Not in the vocabulary: {listed(self.all_missed, 'and', 8)}." if self.all_missed else ""
            )
            raise LatinlabError(f"{self.caution} {problem}{unknown}".strip())
        note = f"Fewer than {fewest} known words, so not scored: {listed(small, 'and', 8)}." if small else ""
        return [name for name, rows in self.rows.items() if len(rows) >= fewest], note


def find_members(emb: Embedding, categories: Categories) -> Members:
    """Look up categories given as a dict, as a file, by name, or as None for the shipped set."""
    require_embedding(emb)
    if categories is None or isinstance(categories, str | Path):
        categories = read_categories(categories)
    if not isinstance(categories, Mapping):
        raise LatinlabError("Give categories as a dict, such as {'fruit': ['pirum', 'olea', 'baca'], ...}.")
    rows, missed, found = {}, {}, {}
    for name, words in categories.items():
        keys = {word: emb.find_headword(word) for word in as_words(words)}
        rows[name] = np.array([*dict.fromkeys(emb.index[key] for key in keys.values() if key)], np.intp)
        missed[name] = [word for word, key in keys.items() if not key]
        glosses = words.glosses if isinstance(words, WordList) else {}
        found[name] = {key: Listed(word, glosses.get(word, "")) for word, key in keys.items() if key}
    return Members(rows, missed, found, "" if emb.reliability.usable else emb.reliability.note)
