"""Recompute everything in data/ that is computed. Finished training runs are kept, so it can be resumed."""

from collections.abc import Callable, Sequence
from functools import partial

import pandas as pd

from latinlab._support.storage import replacing
from latinlab.corpora import load_corpus
from latinlab.embedding.loading import FOLDER, load_embedding
from latinlab.errors import choose
from latinlab.rebuild import results
from latinlab.rebuild.lexicon import build_lexicon
from latinlab.study.layout import rebuild_layout
from latinlab.study.recipes import SHIPPED
from latinlab.study.results import RESULTS
from latinlab.study.runs import in_parallel


def _vectors() -> None:
    load_corpus("full")  # here, where its progress and its errors can be seen
    in_parallel(_ship, list(SHIPPED), "Training")


def _ship(name: str) -> None:
    emb = SHIPPED[name].embedding()
    emb.info["name"] = name
    emb.save(FOLDER / f"{name}.npz", compact=True)


def _table(compute: Callable[[], pd.DataFrame]) -> None:
    table = compute()
    with replacing(RESULTS / f"{compute.__name__}.csv") as scratch:
        table.round(5).to_csv(scratch, index=False, lineterminator="\n")


_TABLES = results.shipped, results.comparison, results.sweeps, results.entities, results.change
PARTS: dict[str, Callable[[], object]] = {
    "lexicon": build_lexicon,
    "vectors": _vectors,
    "layout": lambda: rebuild_layout(load_embedding()),
    **{compute.__name__: partial(_table, compute) for compute in _TABLES},
}


def rebuild(parts: Sequence[str] = ()) -> None:
    """Rebuild the named parts, or all, each after those that it draws on."""
    wanted = [choose("part", part, PARTS) for part in parts] or PARTS
    for name in filter(wanted.__contains__, PARTS):
        print(f"Rebuilding {name}", flush=True)
        PARTS[name]()
