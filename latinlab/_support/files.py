"""Open a file that a user names, within a limit on its size."""

from contextlib import suppress
from pathlib import Path

from latinlab.errors import LatinlabError

MEGABYTE = 1_000_000


def existing(path: str | Path) -> Path | None:
    """The file or folder at `path`, if there is one."""
    with suppress(OSError, TypeError, RuntimeError):  # not a path at all: too long, say, or a list
        if path and (found := Path(path).expanduser()).exists():
            return found
    return None


def existing_file(path: str | Path, megabytes: int) -> Path:
    """The file at `path`, refused if it is missing or too large."""
    if (file := existing(path)) is None or not file.is_file():
        problem = "does not exist" if file is None else "is a folder or a device, not a file"
        raise LatinlabError(f"{str(path)[:200]} {problem}. Check the name, which is read from {Path.cwd()}.")
    if (size := file.stat().st_size) > megabytes * MEGABYTE:
        raise LatinlabError(f"{file} is {size / MEGABYTE:,.0f} MB, over the limit of {megabytes:,} MB.")
    return file


def read_text(path: str | Path, megabytes: int) -> str:
    """The text of a file in any ordinary encoding."""
    from charset_normalizer import from_path

    file = existing_file(path, megabytes)
    try:
        # Latin has too few accents to tell code pages apart, so only those of the West are considered.
        match = from_path(file, cp_isolation=_ENCODINGS, threshold=1.0).best()
    except OSError as error:
        raise LatinlabError(f"Could not read {file}: {error.strerror}.") from error
    if match is None:
        raise LatinlabError(f"{file} is not a text file. Save it as plain text (UTF-8) and try again.")
    return str(match)


_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
