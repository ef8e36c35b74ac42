"""A word's uses by century on the whole Library, against training a model for each period."""

from collections.abc import Iterator
from functools import partial

import latinlab as ll
from benchmarks.timing import Row, in_new_process, seconds, typical

PERIODS = ("classical", "christian", "medieval")
FIRST = "import latinlab as ll; repr(ll.uses('et', ll.load_corpus('full')).by('century'))"


def run() -> Iterator[Row]:
    full = ll.load_corpus("full")
    corpora = [ll.load_corpus(period) for period in PERIODS]
    rival = "a `quick` model for each of three periods", seconds(partial(by_training, "gratia", corpora))
    took, peak = in_new_process(FIRST)
    yield Row("A new process to the uses of *et* by century", took, *rival, peak_mb=peak)
    for word in ("paganus", "gratia", "et"):
        found = ll.uses(word, full)
        took = typical(lambda word=word: ll.uses(word, full).by("century"))
        yield Row(f"The uses of *{word}* by century", took, *rival, note=f"{len(found):,} uses")
    yield Row("The senses of *gratia*", typical(lambda: ll.uses("gratia", full).senses()))
    yield Row("The concordance of *gratia*", typical(lambda: ll.uses("gratia", full).table))
    sides = [ll.uses("gratia", corpus) for corpus in corpora[:2]]
    yield Row("`compare_uses`, shown with its yardstick", typical(lambda: repr(ll.compare_uses(*sides))))
    yield Row(
        "`semantic_change`, `classical` to `christian`", seconds(partial(ll.semantic_change, *corpora[:2]))
    )


def by_training(word: str, corpora: list[ll.Corpus]) -> list[object]:
    return [ll.train(corpus, "quick").neighbours(word) for corpus in corpora]
