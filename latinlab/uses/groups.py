"""Sort a word's uses by author, work, century or period, pooling the centuries that have too few."""

import numpy as np
import pandas as pd

LABELS = ("author", "work", "century", "period")
POOLED = 15  # uses: a century with fewer is joined to the next
UNLABELLED = "unknown"


def grouped(texts: pd.DataFrame, label: str) -> tuple[pd.DataFrame, np.ndarray]:
    """A row for each group of texts that has uses, and each text's row there, or -1.

    `texts` has the LABELS, and each text's `uses` and `tokens`. Centuries and periods come in order of time,
    and authors and works by their uses.
    """
    keys = ["author", "work"] if label == "work" else [label]
    names = _pooled(texts) if label == "century" else texts[label].replace("", UNLABELLED)
    groups = texts.assign(date=texts.century, **{label: names}).groupby(keys, sort=False)
    table = groups.agg({"uses": "sum", "tokens": "sum", "date": "median"}).reset_index()
    in_time = label in ("century", "period")
    table = table[table.uses > 0].sort_values("date" if in_time else "uses", ascending=in_time, kind="stable")
    group = table.index.get_indexer(groups.ngroup())
    table = table.assign(rate=10_000 * table.uses / table.tokens)[[*keys, "uses", "rate"]]
    if in_time:
        table["authors"] = _main_authors(texts, group, len(table))
    return table.reset_index(drop=True), group


def _main_authors(texts: pd.DataFrame, group: np.ndarray, n: int, most: int = 3) -> list[str]:
    """For each of `n` groups, the authors who supply most of its uses, with their shares."""
    authors = texts.author.mask(texts.author == "", texts.work).replace("", UNLABELLED)
    uses = texts.uses.groupby([group, authors.to_numpy()]).sum()
    uses = uses[uses > 0]
    shares = (uses / uses.groupby(level=0).transform("sum")).sort_values(ascending=False, kind="stable")
    names: list[list[str]] = [[] for _ in range(n)]
    for (row, author), share in shares.groupby(level=0).head(most).items():
        names[row].append(f"{author} {share:.0%}")
    return list(map(", ".join, names))


def centuries(first: int, last: int) -> str:
    """The name of a century, or of a run of them.

    >>> centuries(-1, -1), centuries(1, 2), centuries(-2, 1), centuries(11, 13)
    ('1st BC', '1st–2nd AD', '2nd BC–1st AD', '11th–13th AD')
    """
    start, end = (f"{_ordinal(abs(century))} {'BC' if century < 0 else 'AD'}" for century in (first, last))
    if first == last:
        return end
    return f"{start if first < 0 < last else start[:-3]}–{end}"


def _ordinal(number: int) -> str:
    return f"{number}{'th' if 10 < number < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def _pooled(texts: pd.DataFrame) -> pd.Series:
    """The name of each text's run of centuries. Outside every run the word does not occur."""
    uses = texts.groupby("century").uses.sum()
    runs: list[list[int]] = []
    held = POOLED
    for century, count in uses[uses > 0].items():
        if held >= POOLED:
            runs.append([])
            held = 0
        runs[-1].append(century)
        held += count
    if held < POOLED and len(runs) > 1:
        runs[-2:] = [runs[-2] + runs[-1]]
    names = dict.fromkeys(uses.index, "")
    for run in runs:
        names |= dict.fromkeys(range(run[0], run[-1] + 1), centuries(run[0], run[-1]))
    return pd.Series([names.get(century, UNLABELLED) for century in texts.century], texts.index)
