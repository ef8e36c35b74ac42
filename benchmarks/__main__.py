"""Run the benchmarks and print them as Markdown: `python -m benchmarks [area ...]`. Use a quiet machine."""

import sys
from importlib import import_module

from benchmarks.timing import Row, Sizes

AREAS = "queries text corpora training tasks uses search plots widgets commands notebooks".split()
HEADERS = {
    Row: "| Work | latinlab | Peak MB | Otherwise | Times faster | Note |\n|---|--:|--:|---|--:|---|",
    Sizes: "| Call | Small | MB | Large | MB | Otherwise | Times faster |\n|---|--:|--:|--:|--:|---|--:|",
}


def duration(seconds: float) -> str:
    for unit, size in [("s", 1), ("ms", 1e-3), ("µs", 1e-6)]:
        if seconds >= size * 0.9995:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e9:.3g} ns"


def ratio(row: Row) -> str:
    times = (row.rival_seconds or 0) / row.seconds
    return f"{times:,.{0 if times >= 100 else 1 if times >= 1 else 2}f}" if times else ""


def own(row: Row) -> list[str]:
    return [duration(row.seconds), "" if row.peak_mb is None else f"{row.peak_mb:,.0f}"]


def cells(row: Row | Sizes) -> list[str]:
    if isinstance(row, Row):
        rival = f"{row.rival}: {duration(row.rival_seconds)}" if row.rival_seconds else ""
        return [row.work, *own(row), rival, ratio(row), row.note]
    small, large = row.small, row.large
    against = [small.rival, f"{ratio(small)}; {ratio(large)}"] if small.rival_seconds else ["", ""]
    return [small.work, *own(small), *own(large), *against]


if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(AREAS):
        sys.exit(f"There is no area {min(unknown)!r}. Choose from: {' '.join(AREAS)}")
    for area in sys.argv[1:] or AREAS:
        print(f"\n## {area.capitalize()}")
        kind = None
        for row in import_module(f"benchmarks.{area}").run():
            if type(row) is not kind:
                print(f"\n{HEADERS[(kind := type(row))]}")
            print(f"| {' | '.join(cells(row))} |", flush=True)
