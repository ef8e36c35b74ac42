"""How many cores may be used."""

import math
import os
from contextlib import suppress
from functools import cache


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
