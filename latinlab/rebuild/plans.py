"""Which runs go into each table of results."""

from dataclasses import dataclass, replace

from latinlab.models import METHODS
from latinlab.study.recipes import SHIPPED
from latinlab.study.runs import Run

SMALL, LARGE = 1_000_000, 4_000_000  # tokens, in the comparison
BASE = 2_000_000  # tokens, in the sweeps: as much as every period can supply
SEEDS = {"quick": 3, "glove": 2}  # GloVe, because the English findings that we test were made with it
EPOCHS = (1, 2, 4, 8, 15, 30)


def comparison() -> list[tuple[str, Run]]:
    """Every method at two sizes of corpus, two dimensions, and on forms."""
    grid = [(LARGE, 100, "lemma"), (SMALL, 100, "lemma"), (SMALL, 300, "lemma"), (SMALL, 100, "form")]
    runs = [(m, Run("full", m, {"dim": dim}, unit, tokens=size)) for size, dim, unit in grid for m in METHODS]
    return [*runs, ("original recipe", SHIPPED["full-cbow"])]


def shipped() -> list[tuple[str, Run]]:
    """The shipped models, the default method, and gensim's defaults, which are those of our cbow."""
    yardsticks = [("gensim default", Run("full", "cbow", unit=unit)) for unit in ("lemma", "form")]
    return [*SHIPPED.items(), ("quick", Run("full", "quick")), *yardsticks]


def entities() -> list[tuple[str, Run | None]]:
    """No vectors; every method at one size and dimension; and the shipped best."""
    alike = [(name, run) for name, run in comparison() if run.tokens == LARGE]
    return [("Discrete", None), *alike, ("best (shipped)", SHIPPED["best"])]


@dataclass(frozen=True)
class Curve:
    """The runs that differ in one thing, `x`, for one method and seed."""

    sweep: str
    series: str
    points: dict[object, Run]


def sweeps() -> list[Curve]:
    """Each seed draws its own sample of the text, so the spread shows the luck of the corpus too."""
    curves = []
    for method, seeds in SEEDS.items():
        for seed in range(seeds):
            base = Run("full", method, tokens=BASE, seed=seed)

            def varied(name: str, values: list[int], base: Run = base, **fixed: str) -> dict[object, Run]:
                return {x: replace(base, settings={name: x, **fixed}) for x in values}

            windows = [1, 2, 4, 8, 12]
            sizes = [SMALL, BASE, LARGE, 8_000_000]
            kinds = ["classical", "christian", "medieval", "full"]
            curves += [
                Curve("dimension", method, varied("dim", [25, 50, 100, 300, 600])),
                Curve("window", method, varied("window", windows)),
                Curve("context", f"{method}, symmetric", varied("window", windows)),
                Curve("context", f"{method}, left", varied("window", windows, context="left")),
                Curve("corpus size", method, {size: replace(base, tokens=size) for size in sizes}),
                Curve("corpus kind", method, {kind: replace(base, corpus=kind) for kind in kinds}),
                Curve("unit", method, {unit: replace(base, unit=unit) for unit in ("lemma", "form")}),
            ]
            if method == "glove":  # AdaGrad has no schedule, so one long run holds all the shorter ones
                long = replace(base, settings={"epochs": EPOCHS[-1]}, stages=EPOCHS)
                curves.append(Curve("epochs", method, dict.fromkeys(EPOCHS, long)))
    return curves
