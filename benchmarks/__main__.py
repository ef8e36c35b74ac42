"""Run the benchmarks and print them as Markdown: `python -m benchmarks [area ...]`. Use a quiet machine."""

import sys
from importlib import import_module

from benchmarks.timing import Row

AREAS = "queries text corpora training tasks uses search plots widgets commands notebooks".split()
HEADER = "| Work | latinlab | Peak MB | Otherwise | Times faster | Note |\n|---|--:|--:|---|--:|---|"


def duration(seconds: float) -> str:
    for unit, size in [("s", 1), ("ms", 1e-3), ("µs", 1e-6)]:
        if seconds >= size * 0.9995:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e9:.3g} ns"


def ratio(row: Row) -> str:
    times = (row.rival_seconds or 0) / row.seconds
    return f"{times:,.{0 if times >= 100 else 1 if times >= 1 else 2}f}" if times else ""


def cells(row: Row) -> list[str]:
    peak = "" if row.peak_mb is None else f"{row.peak_mb:,.0f}"
    rival = f"{row.rival}: {duration(row.rival_seconds)}" if row.rival_seconds else ""
    return [row.work, duration(row.seconds), peak, rival, ratio(row), row.note]


if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(AREAS):
        sys.exit(f"There is no area {min(unknown)!r}. Choose from: {' '.join(AREAS)}")
    for area in sys.argv[1:] or AREAS:
        print(f"\n## {area.capitalize()}\n\n{HEADER}")
        for row in import_module(f"benchmarks.{area}").run():
            print(f"| {' | '.join(cells(row))} |", flush=True)
