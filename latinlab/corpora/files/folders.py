"""List the files under a folder, and notice those that repeat another."""

import os
import re
import unicodedata
from collections import Counter
from pathlib import Path

from latinlab._support.files import MEGABYTE
from latinlab.errors import LatinlabError, listed

MOST_FILES = 100_000
FOLDER_MEGABYTES = 2_000
DEEPEST = 20  # folders within folders
COPIED = 0.95  # of a text's samples must be in earlier texts, for it to be a copy
FEWEST_SAMPLES = 5  # a text with fewer is a copy only if every letter agrees

_SAMPLE = re.compile(rb"quod.{40}")  # two copies have the same samples, wherever each of them begins
_FOLDED = bytes.maketrans(b"vj", b"ui")
_NOT_LETTERS = bytes(set(range(256)) - set(b"abcdefghijklmnopqrstuvwxyz"))


def files_under(root: Path) -> tuple[list[Path], list[str]]:
    """The files to read, in the order of their names, and notes on what is passed over."""
    files, hidden, notes, size, entries = [], [], [], 0, 0
    unreadable: list[OSError] = []
    for place, folders, names in os.walk(root, onerror=unreadable.append):
        folder = Path(place)
        hidden += [str((folder / name).relative_to(root)) for name in folders + names if name.startswith(".")]
        folders[:] = [name for name in folders if not name.startswith(".")]
        notes += [
            f"Left out: {folder / name} is a link to a folder."
            for name in folders
            if (folder / name).is_symlink()
        ]
        found = [folder / name for name in names if not name.startswith(".")]
        files += found
        entries += len(folders) + len(names)
        size += sum(file.stat().st_size for file in found if os.path.isfile(file))  # noqa: PTH113
        if (
            entries > MOST_FILES
            or size > FOLDER_MEGABYTES * MEGABYTE
            or len(folder.parts) - len(root.parts) > DEEPEST
        ):
            raise LatinlabError(
                f"{root} is over the limit of {MOST_FILES:,} files, {FOLDER_MEGABYTES:,} MB or "
                f"{DEEPEST} levels of folders. Give a folder that holds only the texts."
            )
    notes += [f"Left out: {error.filename} could not be opened ({error.strerror})." for error in unreadable]
    if hidden:
        notes.append(f"Left out as hidden: {listed(sorted(hidden), 'and', most=5)}.")
    # Book 2 comes before book 10.
    return sorted(files, key=lambda file: re.sub(r"\d+", lambda n: n[0].zfill(12), file.as_posix())), notes


class Copies:
    """Tells a second copy of a text, whatever its format, title, macrons and punctuation."""

    def __init__(self) -> None:
        self._names: dict[int, str] = {}  # by the hash of a whole text's letters, or of a sample of them

    def original(self, body: str, name: str) -> str | None:
        """The name of an earlier text that `body` repeats. If there is none, `body` is remembered."""
        letters = (
            unicodedata.normalize("NFKD", body)
            .encode(errors="ignore")
            .lower()
            .translate(_FOLDED, _NOT_LETTERS)
        )
        samples = set(map(hash, _SAMPLE.findall(letters)))
        found = Counter(self._names[sample] for sample in samples if sample in self._names)
        if len(samples) >= FEWEST_SAMPLES and found.total() >= COPIED * len(samples):
            return found.most_common(1)[0][0]
        if earlier := self._names.get(hash(letters)):
            return earlier
        self._names |= dict.fromkeys([*samples, hash(letters)], name)
        return None
