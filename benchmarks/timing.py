"""What every benchmark shares: the row it reports, and ways to time a call or a new process."""

import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    """One piece of work, timed with latinlab and, if there is one, with what a user would otherwise pick."""

    work: str
    seconds: float
    rival: str = ""
    rival_seconds: float | None = None
    peak_mb: float | None = None
    note: str = ""


def seconds(call: Callable[[], object], repeat: int = 1) -> float:
    """The wall time of the quickest of `repeat` calls."""
    times = []
    for _ in range(repeat):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return min(times)


def in_new_process(code: str, env: dict[str, str] | None = None) -> tuple[float, float]:
    """The wall time and the peak memory in MB (on Linux) of a new Python that runs `code`."""
    report = "\nprint(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    start = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-c", code + report], env=env, check=True, stdout=subprocess.PIPE, text=True
    )
    return time.perf_counter() - start, int(done.stdout.split()[-1]) / 1000
