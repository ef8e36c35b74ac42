"""Read the tables of results that come with latinlab."""

import pandas as pd

from latinlab._support.storage import DATA
from latinlab._support.tables import Table, noted
from latinlab.errors import choose

RESULTS = DATA / "results"
TABLES = ("shipped", "comparison", "sweeps", "entities", "change")


def load_results(name: str) -> Table:
    """A result that needs downloads and hours to compute: shipped, comparison, sweeps, entities or change."""
    name = choose("table of results", name, TABLES)
    note = f"Stored results, computed from the downloaded sources. To recompute them: latinlab rebuild {name}"
    return noted(pd.read_csv(RESULTS / f"{name}.csv", encoding="utf-8"), note)
