"""Share the making of a corpus among the cores."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, starmap
from typing import Any, TypeVar

from latinlab._support.threads import cores

T = TypeVar("T")

ROWS = 40_000  # quick calls sent to a process at a time
IDLE = 10  # seconds after which a process with no work ends, and gives back its memory


def each(function: Callable[[Any], T], batches: Sequence[Any]) -> Iterator[T]:
    """`map`, with each batch in another process. A single batch is not worth starting one."""
    from joblib import Parallel, delayed

    if len(batches) < 2 or cores() < 2:
        return map(function, batches)
    parallel = Parallel(cores(), return_as="generator", batch_size=1, idle_worker_timeout=IDLE)
    return iter(parallel(map(delayed(function), batches)))


def each_row(function: Callable[..., T], rows: Iterable[Sequence[Any]]) -> Iterator[T]:
    """`itertools.starmap`, for a quick function and very many rows."""
    rows = list(rows)
    batches = [(function, rows[start : start + ROWS]) for start in range(0, len(rows), ROWS)]
    return chain.from_iterable(each(_rows, batches))


def _rows(batch: tuple[Callable[..., T], list[Sequence[Any]]]) -> list[T]:
    return list(starmap(*batch))
