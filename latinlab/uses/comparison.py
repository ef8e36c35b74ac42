"""Compare two sets of uses: how far apart they are, whether chance would explain it, and what differs."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from latinlab._support.tables import Table, noted
from latinlab.embedding import largest
from latinlab.errors import LatinlabError
from latinlab.uses.contexts import contexts_of, thinned
from latinlab.uses.distance import FEWEST_STRETCHES, LENGTHS
from latinlab.uses.occurrences import Uses, cited, credit, require_uses
from latinlab.uses.substitutes import FEWEST_USES, Substitutes
from latinlab.uses.survey import Sample, measure, shared_words, survey

MOST_USES = 20_000  # of each side; more would cost memory and hardly narrow the interval
ORDINARY_WORDS = 100
_TELLING = 6  # words shown for each side


def compare_uses(found: Uses, other: Uses) -> "Comparison":
    """How differently two authors, periods or corpora use a word, or how two words differ in their use."""
    found, other = require_uses(found), require_uses(other)
    if found.emb is not other.emb and not (
        found.emb.words == other.emb.words and np.array_equal(found.emb.vectors, other.emb.vectors)
    ):
        raise LatinlabError("These uses were given their vectors by different embeddings. Use one for both.")
    samples = [
        Sample.at(contexts_of(side.corpus.store, found.emb), thinned(side.places, MOST_USES))
        for side in (found, other)
    ]
    rows = np.union1d(*(sample.contexts.rows(sample.places) for sample in samples))
    measured = measure(samples, Substitutes(found.emb, [rows], ["other"]).field())
    if measured is None:
        raise LatinlabError(
            f"These {len(found):,} and {len(other):,} uses are too few or too close to compare. Each "
            f"side needs {FEWEST_USES} among words with vectors, spread over {FEWEST_STRETCHES} texts or "
            f"about {FEWEST_STRETCHES * LENGTHS[-1]} words."
        )
    return Comparison(found, other, measured.distance, measured.low, measured.high, measured.p)


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    """The distance between two sets of uses, which is 0 on average where they do not differ.

    `low` and `high` bound its 95% interval, and `p` is the chance of so large a distance with no difference.
    """

    first: Uses
    second: Uses
    distance: float
    low: float
    high: float
    p: float

    @cached_property
    def ordinary(self) -> pd.Series:
        """The yardstick: the distances, between the same two corpora, of other words that are as common."""
        a, b = self.first.corpus, self.second.corpus
        if a.store is b.store and np.array_equal(a.kept, b.kept):
            return pd.Series(dtype=float, name="distance")
        words = shared_words(a, b, FEWEST_USES)
        words = words.drop(a.vocabulary().find(self.first.word), errors="ignore")
        unlike = np.log(words / [len(self.first), len(self.second)]).abs().sum(axis=1)
        found = survey(a, b, list(unlike.nsmallest(ORDINARY_WORDS).index), self.first.emb)
        return found.distance.rename(a.vocabulary().shown).sort_values(ascending=False)

    @cached_property
    def words(self) -> Table:
        """The words that stand near one side's uses and not the other's, with the share of each side's."""
        emb = self.first.emb
        samples = [(side, thinned(side.places, MOST_USES)) for side in (self.first, self.second)]
        met = np.array([(side.contexts.bags(places) > 0).sum(axis=0) for side, places in samples])
        sizes = np.array([[len(places)] for _, places in samples])
        shares, pooled = met / sizes, met.sum(axis=0) / sizes.sum()
        # The z-score of a difference in shares, with common words and names weighed down as in the vectors.
        z = (shares[0] - shares[1]) / np.sqrt((pooled + 1 / sizes.min()) * (1 / sizes).sum())
        scores = np.array([z, -z]) * self.first.contexts.space.weights * (met > 1)
        rows = [
            (name, emb.shown(emb.words[row]), emb.gloss(emb.words[row]), *shares[:, row])
            for side, name in enumerate(self.names)
            for row in largest(scores[[side]], min(_TELLING, len(z)))[0]
            if scores[side, row] > 0
        ]
        return Table(rows, columns=["side", "word", "gloss", "share_first", "share_second"])

    @cached_property
    def passages(self) -> Table:
        """The uses of each side that are least like the other's."""
        sides = self.first, self.second
        means = [side.contexts.mean(side.places) for side in sides]
        found = [
            side.passages(side.typical(own - other, np.arange(len(side))))
            for side, own, other in zip(sides, means, means[::-1], strict=True)
        ]
        return Table(
            pd.concat(found, keys=self.names, names=["side"]).reset_index("side").reset_index(drop=True)
        )

    @property
    def names(self) -> list[str]:
        """What the two sides are called."""
        a, b = (f"{side.word} in {side.corpus.name}" for side in (self.first, self.second))
        return [a, b] if a != b else [f"{a} (first)", f"{b} (second)"]

    @cached_property
    def table(self) -> Table:
        """A row for each side: its uses, neighbours, telling words and a telling passage."""
        passages = self.passages.drop_duplicates("side").itertuples()
        rows = [
            {
                "side": name,
                "uses": len(side),
                "neighbours": ", ".join(side.neighbours(5).word),
                "telling_words": ", ".join(self.words.word[self.words.side == name]),
                "passage": f"{row.passage} ({cited(row)})",
            }
            for name, side, row in zip(self.names, (self.first, self.second), passages, strict=True)
        ]
        p = "p < 0.001" if self.p < 0.001 else f"p = {self.p:.3f}"
        note = f"Distance {self.distance:z.3f} (95% interval {self.low:z.3f} to {self.high:z.3f}), {p}."
        if len(self.ordinary):
            note += (
                f" Between the same texts {len(self.ordinary)} ordinary words have a median distance of "
                f"{self.ordinary.median():z.3f}, and {(self.ordinary >= self.distance).sum()} reach this one."
            )
        if self.p >= 0.05:
            note += " Chance could explain the distance, and so the differences below."
        corpora = " and ".join(dict.fromkeys(side.corpus.name for side in (self.first, self.second)))
        return noted(pd.DataFrame(rows), f"{note} {credit(corpora, self.first.emb)}")

    def __repr__(self) -> str:
        return repr(self.table)

    def _repr_html_(self) -> str:
        return self.table._repr_html_()
