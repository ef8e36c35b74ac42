"""What every benchmark shares: the rows it reports, and ways to time a call or a new process."""

import statistics
import subprocess
import sys
import time
import tracemalloc
from collections.abc import Callable
from dataclasses import dataclass

Call = Callable[[], object]
PEAK = "int(open('/proc/self/status').read().split('VmHWM:')[1].split()[0]) / 1000"  # in MB, on Linux


@dataclass(frozen=True)
class Row:
    """One piece of work, timed with latinlab and, if there is one, with what a user would otherwise pick."""

    work: str
    seconds: float
    rival: str = ""
    rival_seconds: float | None = None
    peak_mb: float | None = None
    note: str = ""


def seconds(call: Call, repeat: int = 1) -> float:
    """The wall time of the quickest of `repeat` calls."""
    times = []
    for _ in range(repeat):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return min(times)


def typical(call: Call) -> float:
    """After one call to warm up, the median time of those that fit in a second: 1 to 200 of them."""
    call()
    times = [seconds(call)]
    while len(times) < 200 and sum(times) < 1:
        times.append(seconds(call))
    return statistics.median(times)


def measured(work: str, call: Call, rival: str = "", theirs: Call | None = None) -> Row:
    """A call's typical time, and from one call more the most memory that Python and NumPy allocate for it."""
    took = typical(call)
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    return Row(work, took, rival, theirs and typical(theirs), peak)


def in_new_process(code: str, env: dict[str, str] | None = None) -> tuple[float, float]:
    """The wall time and the peak memory in MB of a new Python that runs `code`."""
    start = time.perf_counter()
    command = [sys.executable, "-W", "ignore", "-c", f"{code}\nprint({PEAK})"]
    printed = subprocess.run(command, env=env, check=True, stdout=subprocess.PIPE, text=True).stdout
    return time.perf_counter() - start, float(printed.split()[-1])
