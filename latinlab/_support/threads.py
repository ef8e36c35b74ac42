"""How many cores may be used, and how work is shared among them."""

import math
import os
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar

T = TypeVar("T")
IDLE = 10  # seconds after which a process with no work ends, and gives back its memory


def cores() -> int:
    """The cores this process may use: in a container or on a JupyterHub its share, not the host's count."""
    import joblib

    allowed = int(joblib.cpu_count())
    with suppress(KeyError, ValueError, OverflowError):
        allowed = min(allowed, max(1, math.ceil(float(os.environ["CPU_LIMIT"]))))
    return allowed


@cache
def limit_threads() -> None:
    """Keep linear algebra to `cores()`. BLAS counts the host's, and crawls in a container that has fewer."""
    if "OMP_NUM_THREADS" in os.environ or (allowed := cores()) >= (os.cpu_count() or 1):
        return
    from threadpoolctl import ThreadpoolController

    os.environ["OMP_NUM_THREADS"] = str(allowed)  # for the libraries that are loaded later
    for library in ThreadpoolController().lib_controllers:
        library.set_num_threads(min(allowed, library.num_threads))


def in_processes(work: Callable[[Any], T], items: Iterable[Any], jobs: int | None = None) -> Iterator[T]:
    """`map`, with a process for each core."""
    from joblib import Parallel, delayed

    # joblib replaces a process that has been idle or has grown, loses nothing by it, and yet warns.
    warnings.filterwarnings("ignore", "A worker stopped while some jobs", UserWarning)
    pool = Parallel(jobs or cores(), return_as="generator", batch_size=1, idle_worker_timeout=IDLE)
    return iter(pool(map(delayed(work), items)))
