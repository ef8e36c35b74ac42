"""Share the making of a corpus among the cores."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice, starmap
from typing import Any, TypeVar

from latinlab._support.threads import cores

T = TypeVar("T")
Starmap = Callable[[Callable[..., Any], Iterable[Any]], Iterator[Any]]

ROWS = 15_000  # quick calls sent to a process at a time
PARALLEL_TOKENS = 1_200_000  # the words of fewer are looked up before a new process has opened the dictionary
IDLE = 10  # seconds after which a process with no work ends, and gives back its memory


def each(function: Callable[[Any], T], batches: Iterable[Any]) -> Iterator[T]:
    """`map`, with each batch in another process. A single batch is not worth starting one."""
    from joblib import Parallel, delayed

    batches = iter(batches)
    first = list(islice(batches, 2))
    batches = chain(iter(first), batches)  # an iterator lets go of the first two when they are done
    if len(first) < 2 or cores() < 2:
        return map(function, batches)
    # joblib replaces a process that has been idle or has grown, loses nothing by it, and yet warns.
    warnings.filterwarnings("ignore", "A worker stopped while some jobs", UserWarning)
    parallel = Parallel(cores(), return_as="generator", batch_size=1, idle_worker_timeout=IDLE)
    return iter(parallel(map(delayed(function), batches)))


def starmap_for(tokens: int) -> Starmap:
    """How best to call a quick function for each word of a corpus: here, or on every core."""
    return _each_row if tokens >= PARALLEL_TOKENS else starmap


def _each_row(function: Callable[..., T], rows: Iterable[Sequence[Any]]) -> Iterator[T]:
    rows = list(rows)
    batches = [(function, rows[start : start + ROWS]) for start in range(0, len(rows), ROWS)]
    return chain.from_iterable(each(_rows, batches))


def _rows(batch: tuple[Callable[..., T], list[Sequence[Any]]]) -> list[T]:
    return list(starmap(*batch))
