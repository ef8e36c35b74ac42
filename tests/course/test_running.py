"""Run each lesson once: its checks hold, its saved outputs are current, and a student can change it."""

import re

import nbformat
import pytest
from nbformat.v4 import new_code_cell

from latinlab.exercises import CORRECT, UNTRIED
from notebooks.lesson import generated, read, sources
from notebooks.refresh import PLOT, LessonError, complaints, refresh, run


def affected(code, start):
    """The places of the cell at `start` and of the later cells that depend on it."""
    places, changed = [start], code[start].defines
    for at in range(start + 1, len(code)):
        if code[at].uses & changed:
            places.append(at)
            changed |= code[at].defines
    return places


def shown(cell):
    """What a cell leaves on the page, less the picture that only a refresh draws."""
    bundles = [output.get("data") or {"text/plain": output.get("text", "")} for output in cell.outputs]
    return [{PLOT: bundle[PLOT]} if PLOT in bundle else bundle for bundle in bundles]


def text(cell):
    return "".join(bundle.get("text/plain", "") for bundle in shown(cell))


def verify(source):
    code = [cell for cell in read(source) if cell.kind == "code"]
    trials = []  # an edit, or None for putting the original back, and the cells that are run for it
    for start, cell in enumerate(code):
        for edit in [*cell.edits, None] if cell.edits else []:
            cells = {at: new_code_cell(code[at].source) for at in affected(code, start)}
            cells[start].source = (edit or cell).source
            trials.append((edit, cells))
    notebooks = run(source, [cell for _, cells in trials for cell in cells.values()])
    original = [cell for cell in notebooks[1].cells if cell.cell_type == "code"]
    for edit, cells in trials:
        verify_trial(edit, [(code[at], original[at], cell) for at, cell in cells.items()])
    verify_saved(source, notebooks)


def verify_saved(source, notebooks):
    for fresh, path in zip(notebooks, generated(source), strict=True):
        for ours, saved in zip(fresh.cells, nbformat.read(path, 4).cells, strict=True):
            if ours.cell_type == "code" and "varies" not in ours.metadata.get("tags", []):
                assert shown(ours) == shown(saved), f"Stale output: refresh {source.stem}\n{ours.source}"


def verify_trial(edit, cells):
    about = f"After running:\n{cells[0][2].source}\n"
    faults = [fault for _, _, after in cells for fault in complaints(after)]
    if edit and edit.refused:
        assert faults, f"{about}nothing was refused"
        for fault in faults:
            assert re.fullmatch(r"(Latinlab|UnknownWord)Error: .+", fault), f"{about}{fault}"
        return
    assert not faults, f"{about}{faults[0]}"
    for cell, before, after in cells:
        assert not re.search(r"\b(NaN|nan|inf)\b|Empty \w+|^\[\]$", text(after)), f"{about}{text(after)}"
        assert not cell.is_exercise or CORRECT in text(after), f"{about}{text(after)}"
        assert edit or cell.varies or shown(after) == shown(before), f"{about}this changed:\n{cell.source}"
    assert not edit or any(shown(after) != shown(before) for _, before, after in cells), f"{about}no change"


@pytest.mark.parametrize("source", sources(), ids=lambda path: path.stem)
def test_the_lesson_runs_as_saved_and_as_changed(source):
    verify(source)


TRIAL = """# Does the test notice?

```python
import latinlab as ll

size = 3
```

```edits
3 -> 4
```

```python
print(12 // size)
verse = ll.widgets.window()
verse
```

```python check
verse.position.value = 1
assert verse.pairs[0][0] == "Flectere"
```

**Exercise 1.** Add.

```python
total = 2 + 2  # solution
ll.check(total, 4, hint="Count.")
```

**Solution.** Four.
"""


@pytest.fixture(scope="module")
def trial(tmp_path_factory):
    """The source of a course of one refreshed lesson."""
    folder = tmp_path_factory.mktemp("course")
    for part in ("source", "solutions"):
        (folder / part).mkdir()
    (source := folder / "source/01-trial.md").write_text(TRIAL, encoding="utf-8")
    refresh(source, pictures=False)
    return source


def test_one_run_fills_in_both_notebooks(trial):
    student, solutions = (nbformat.read(path, 4) for path in generated(trial))
    assert [cell.source for cell in student.cells[4:-1]] == [
        "**Exercise 1.** Add.",
        'total = ...  # your answer\nll.check(total, 4, hint="Count.")',
    ]
    assert text(student.cells[5]).startswith(UNTRIED) and text(solutions.cells[5]).startswith(CORRECT)
    assert solutions.cells[-1].source == "**Solution.** Four."
    assert set(student.cells[3].outputs[1].data) == {"text/html", "text/plain"}


def test_a_stale_output_is_noticed(trial):
    notebooks = [nbformat.read(path, 4) for path in generated(trial)]
    verify_saved(trial, notebooks)
    notebooks[0].cells[3].outputs[0].text = "5\n"
    with pytest.raises(AssertionError, match="Stale output"):
        verify_saved(trial, notebooks)


@pytest.mark.parametrize(
    "old, new, error, complaint",
    [
        ("verse.position.value = 1", "verse.position.value = 2", LessonError, "AssertionError"),
        ("3 -> 4", "3 -> 0", AssertionError, "ZeroDivisionError"),
    ],
)
def test_a_false_claim_and_an_edit_that_breaks_a_later_cell_are_noticed(old, new, error, complaint, tmp_path):
    (source := tmp_path / "01-trial.md").write_text(TRIAL.replace(old, new), encoding="utf-8")
    with pytest.raises(error, match=complaint):
        verify(source)
