"""Share the making of a corpus among the cores."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice, starmap
from typing import Any, TypeVar

from latinlab._support.threads import cores, in_processes

T = TypeVar("T")
Starmap = Callable[[Callable[..., Any], Iterable[Any]], Iterator[Any]]

ROWS = 15_000  # quick calls sent to a process at a time
PARALLEL_TOKENS = 1_200_000  # the words of fewer are looked up before a new process has opened the dictionary


def each(function: Callable[[Any], T], batches: Iterable[Any]) -> Iterator[T]:
    """`map`, with each batch in another process. A single batch is not worth starting one."""
    batches = iter(batches)
    first = list(islice(batches, 2))
    batches = chain(iter(first), batches)  # an iterator lets go of the first two when they are done
    jobs = cores() if len(first) == 2 else 1
    return in_processes(function, batches, jobs) if jobs > 1 else map(function, batches)


def starmap_for(tokens: int) -> Starmap:
    """How best to call a quick function for each word of a corpus: here, or on every core."""
    return _each_row if tokens >= PARALLEL_TOKENS else starmap


def _each_row(function: Callable[..., T], rows: Iterable[Sequence[Any]]) -> Iterator[T]:
    rows = list(rows)
    batches = [(function, rows[start : start + ROWS]) for start in range(0, len(rows), ROWS)]
    return chain.from_iterable(each(_rows, batches))


def _rows(batch: tuple[Callable[..., T], list[Sequence[Any]]]) -> list[T]:
    return list(starmap(*batch))
