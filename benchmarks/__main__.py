"""Run the benchmarks and print them as Markdown: `python -m benchmarks [area ...]`. Use a quiet machine."""

import sys
from importlib import import_module

from benchmarks.timing import Row

AREAS = ["queries", "training", "text", "corpora", "tasks", "widgets", "notebooks"]


def duration(seconds: float) -> str:
    for unit, size in [("s", 1), ("ms", 1e-3), ("µs", 1e-6)]:
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e9:.3g} ns"


def line(row: Row) -> str:
    rival = f"{row.rival}: {duration(row.rival_seconds)}" if row.rival_seconds else ""
    ratio = f"{row.rival_seconds / row.seconds:,.2f}".removesuffix("0") if row.rival_seconds else ""
    peak = f"{row.peak_mb:,.0f}" if row.peak_mb else ""
    return f"| {row.work} | {duration(row.seconds)} | {peak} | {rival} | {ratio} | {row.note} |"


if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(AREAS):
        sys.exit(f"There is no area {min(unknown)!r}. Choose from: {' '.join(AREAS)}")
    for area in sys.argv[1:] or AREAS:
        print(f"\n## {area.capitalize()}\n\n| Work | latinlab | Peak MB | Otherwise | Times faster | Note |")
        print("|---|--:|--:|---|--:|---|")
        for row in import_module(f"benchmarks.{area}").run():
            print(line(row), flush=True)
