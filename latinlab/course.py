"""Put the lessons in a folder of the user's own."""

import json
from pathlib import Path

from latinlab._support.storage import NOTEBOOKS, fingerprint, replacing

_RECORD = ".latinlab-lessons.json"


def copy_lessons(folder: Path) -> list[str]:
    """Copy missing lessons, and renew those still as they were copied. Edited ones stay, and are returned."""
    try:
        copied = dict(json.loads((folder / _RECORD).read_text(encoding="utf-8")))
    except (OSError, ValueError, TypeError):
        copied = {}  # with no record, whatever differs counts as the student's work
    edited = []
    for lesson in sorted([*NOTEBOOKS.glob("*.ipynb"), *NOTEBOOKS.glob("solutions/*.ipynb")]):
        name = lesson.relative_to(NOTEBOOKS).as_posix()
        ours, theirs = fingerprint(lesson), fingerprint(folder / name) if (folder / name).exists() else None
        if theirs not in (None, ours, copied.get(name)):
            edited.append(name)
            continue
        if theirs != ours:
            with replacing(folder / name) as scratch:
                scratch.write_bytes(lesson.read_bytes())
        copied[name] = ours
    with replacing(folder / _RECORD) as scratch:
        scratch.write_text(json.dumps(copied, indent=1), encoding="utf-8")
    return edited
