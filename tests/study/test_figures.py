"""The figures in docs/models.md and docs/results.md are those of the stored tables and shipped vectors."""

import re
from pathlib import Path

import pandas as pd
import pytest

import latinlab as ll
from latinlab.evaluation.report import all_scores
from latinlab.evaluation.rhymes import rhyme_rate
from latinlab.rebuild import plans
from latinlab.study.experiment import experiment, summary

DOCS = Path(__file__).parents[2] / "docs"
OURS = ["odd one out", "precision at 10", "synonyms", "semantic analogies"]
LATINISTS = ["Döderlein recall at 10", "Dickinson precision at 10", "senses", "echoes in first 10"]


def figure(value, places=3):
    return "" if pd.isna(value) else re.sub(r"^(-?)0\.", r"\1.", f"{value:.{places}f}")


def markdown(table, places=3):
    return [
        "| " + " | ".join([name, *(figure(x, places) for x in row)]) + " |" for name, row in table.iterrows()
    ]


def wide(rows, measures, index="model"):
    table = rows.pivot_table(index=index, columns="measure", values="value", sort=False)
    return table[measures].dropna(how="all")


def shipped():
    rows = ll.load_results("shipped")
    rows.loc[(rows.model == "gensim default") & (rows.unit == "form"), "model"] += ", forms"
    return rows


def race():
    return ll.load_results("comparison").query(f"tokens == {plans.LARGE}")


def shipped_rows():
    return markdown(wide(shipped(), [*OURS, "syntactic analogies"])) + markdown(wide(shipped(), LATINISTS))


def experiment_rows():
    table = summary(experiment()).reset_index()
    return ["| " + " | ".join(row) + " |" for row in table.itertuples(index=False)]


def comparison_rows():
    forms = ll.load_results("comparison").query("unit == 'form'")
    table = wide(race(), OURS).join(wide(forms, ["syntactic analogies"]))
    seconds = race().groupby("model").seconds.first()
    ours = [f"{row} {seconds[name]:.0f} |" for name, row in zip(table.index, markdown(table), strict=True)]
    return ours + markdown(wide(race(), LATINISTS))


def agreement_rows():
    return markdown(wide(race(), OURS + LATINISTS).corr("spearman").loc[LATINISTS, OURS], places=2)


def sweep_rows():
    rows = ll.load_results("sweeps").query("measure == 'precision at 10'")
    means = rows.groupby(["sweep", "series", "x"], sort=False).value.mean()
    curves = means.groupby(["sweep", "series"], sort=False)
    return [
        f"| {sweep} | {', '.join(curve.index.get_level_values('x'))} | {series} "
        f"| {', '.join(map(figure, curve))} |"
        for (sweep, series), curve in curves
        if not series.endswith("symmetric")  # the same runs as the sweep of the window
    ]


def entity_rows():
    return markdown(wide(ll.load_results("entities"), ["Dev", "Test", "Ovid", "Held out"]))


def change_rows():
    rows = ll.load_results("change")
    return markdown(
        rows.pivot_table(index="measure", columns="discount", values="average_precision", sort=False)
    )


def page(name):
    return (DOCS / f"{name}.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("models", shipped_rows),
        *(("results", rows) for rows in [experiment_rows, comparison_rows, agreement_rows]),
        *(("results", rows) for rows in [sweep_rows, entity_rows, change_rows]),
    ],
)
def test_each_table_is_the_stored_one(name, rows):
    assert rows() and not set(rows()) - set(page(name).splitlines())


def test_the_stored_scores_are_those_of_the_shipped_best(mirror):
    stored = shipped().query("model == 'best'").set_index("measure")
    for score in all_scores(ll.load_embedding(), half="test"):
        assert score.value == pytest.approx(stored.value[score.name], abs=1e-3)


def test_the_figures_in_the_prose():
    best, synonyms = ll.load_embedding(), shipped().query("model == 'best' and measure == 'synonyms'")
    tagger = ll.load_results("entities").query("model == 'best (shipped)' and measure == 'Test'").iloc[0]
    prose = " ".join((page("models") + page("results")).split())
    for claim in [
        f"P@10 is {figure(ll.top_k_game(best).precision.value)}",
        f"rate is {figure(rhyme_rate(best))}",
        f"has {len(best):,} lemmas",
        f"covers {synonyms.coverage.item():.0%}",
        f"interval of {figure(tagger.low)} to {figure(tagger.high)}",
        f"chance is {figure(ll.load_results('change').chance.iloc[0])}",
    ]:
        assert claim in prose


@pytest.mark.parametrize(
    ("row", "measure", "rival"),
    [
        ("LiLa's synonym selection", "synonyms", "gensim default"),
        ("Precision at 10", "precision at 10", "gensim default"),
        ("Telling two senses", "senses", "random vectors"),
        ("Commentators' echoes", "echoes in first 10", "exact lemmas"),
        ("Named entities", "Test", "Discrete"),
    ],
)
def test_the_readmes_figures_are_the_stored_ones(row, measure, rival):
    rows = pd.concat([shipped(), ll.load_results("entities").query("model != 'best'")])
    values = rows[rows.measure == measure].replace("best (shipped)", "best").set_index("model").value
    assert f" | {figure(values['best'])} | {figure(values[rival])} " in readme_row(row)


def test_the_readmes_lemma_accuracies_are_the_manuals():
    ours, theirs = zip(*re.findall(r"\| (\.\d+) \| (\.\d+) \|", page("latin")), strict=True)
    assert f"| {', '.join(ours)} | {', '.join(theirs)} for simplemma" in readme_row("Lemma accuracy")


def test_the_readmes_training_times_are_the_benchmarks():
    times = re.search(r"`quick` on `full` \| ([\d.]+) s .*? ([\d.]+) s", page("benchmarks")).groups()
    assert "| {:.0f} s | {:.0f} s ".format(*map(float, times)) in readme_row("Training the default")


def test_the_readmes_example_gives_what_it_says():
    code = re.search(r"```python\n(.*?)```", page("../README"), re.DOTALL)[1]
    best, corpus = ll.load_embedding(), ll.load_corpus()
    assert f"# {', '.join(best.neighbours('mīlitibus').word[:3])}, ..." in code
    assert f'"femina")  # {best.analogy("vir", "rex", "femina").word.iloc[0]}' in code
    authors = ll.uses("signum", corpus).by("author").set_index("author").neighbours
    assert "statua" in authors["Cicero"] and "vexillum" in authors["Livy"]


def readme_row(start):
    [row] = [line for line in page("../README").splitlines() if line.startswith(f"| {start}")]
    return row
