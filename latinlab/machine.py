"""How many cores may be used, and how long work shows its progress."""

import sys
from collections.abc import Iterable
from typing import Any


def cores() -> int:
    """The cores this process may use: in a container its share, not the host's count."""
    import joblib

    return int(joblib.cpu_count())


def progress(iterable: Iterable[Any] | None = None, **options: Any) -> Any:
    """A progress bar that shows in notebooks and terminals, stays out of logs, and clears itself."""
    from tqdm.auto import tqdm

    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    watched = shell is not None or (sys.stderr is not None and sys.stderr.isatty())
    return tqdm(iterable, **{"leave": False, "disable": not watched, **options})
