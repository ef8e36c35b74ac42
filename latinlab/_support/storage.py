"""Where latinlab keeps things, and how it writes them so that nothing is ever left half-written."""

import atexit
import functools
import hashlib
import json
import os
import shutil
import tempfile
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from latinlab.errors import LatinlabError

T = TypeVar("T")

# A wheel carries these folders inside the package; a checkout has them beside it.
_PACKAGE = Path(__file__).resolve().parent.parent
_HOME = _PACKAGE if (_PACKAGE / "data").is_dir() else _PACKAGE.parent
DATA = _HOME / "data"
NOTEBOOKS = _HOME / "notebooks"
ASSIGNMENTS = _HOME / "assignments"

_MANIFEST = ".sizes.json"
_ABANDONED = 3_600  # seconds since a scratch file was last written to


def cache_dir() -> Path:
    """The folder for downloads and prepared corpora: LATINLAB_CACHE, or the platform's own."""
    import platformdirs

    return Path(os.environ.get("LATINLAB_CACHE") or platformdirs.user_cache_dir("latinlab")).expanduser()


def fingerprint(*parts: object) -> str:
    """A short digest of values; a Path stands for its file's contents."""
    digest = hashlib.sha256()
    for part in parts:
        content = part.read_bytes() if isinstance(part, Path) else part
        digest.update(hashlib.sha256(content if isinstance(content, bytes) else repr(part).encode()).digest())
    return digest.hexdigest()[:16]


@contextmanager
def replacing(path: str | Path) -> Iterator[Path]:
    """Yield a scratch path to write to, which takes the place of `path` only once it is whole."""
    target = Path(path).expanduser().resolve()
    prefix = f".latinlab-{fingerprint(target.name)}"
    try:
        if target.exists() and not target.is_file():
            raise LatinlabError(f"{path} is a folder or a device. Give the name of a file.")
        target.parent.mkdir(parents=True, exist_ok=True)
        with suppress(OSError):
            for left in target.parent.glob(f"{prefix}-*.part"):  # by a process that was killed
                if time.time() - left.stat().st_mtime > _ABANDONED:
                    left.unlink()
        scratch = target.with_name(f"{prefix}-{uuid.uuid4().hex}.part")
        try:
            yield scratch
            if target.is_file():
                shutil.copymode(target, scratch)
            scratch.replace(target)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        raise LatinlabError(
            f"Could not write {path}: {error.strerror or error}. Free some space or choose another place."
        ) from error


def is_cached(name: str, key: str) -> bool:
    """Whether `cached(name, key, ...)` would find its work already done."""
    return any(_whole(root / name / key) for root in (cache_dir(), *_stand_ins))


def cached(name: str, key: str, build: Callable[[Path], object], load: Callable[[Path], T]) -> T:
    """Load the cache entry `name`, first having `build` fill a folder for it unless `key` is there.

    Processes that ask at once wait for one build. An entry that is damaged is built again, and entries
    of the same name under other keys are removed.
    """
    from filelock import FileLock

    if _whole(entry := cache_dir() / name / key):
        try:
            return load(entry)
        except (OSError, ValueError, EOFError, KeyError):
            shutil.rmtree(entry, ignore_errors=True)
    try:
        home = _writable(name)
        entry = home / key
        with FileLock(home.parent / f"{name}.lock"):
            if not _whole(entry):
                _fill(entry, build)
            return load(entry)
    except OSError as error:
        raise LatinlabError(
            f"Could not prepare {name} in {cache_dir()}: {error.strerror or error}. "
            "Free some space, or set LATINLAB_CACHE to another folder."
        ) from error


def _fill(entry: Path, build: Callable[[Path], object]) -> None:
    scratch = entry.with_name("unfinished")
    shutil.rmtree(scratch, ignore_errors=True)  # left by a process that was killed
    scratch.mkdir()
    try:
        build(scratch)
        sizes = {
            p.relative_to(scratch).as_posix(): p.stat().st_size for p in scratch.rglob("*") if p.is_file()
        }
        (scratch / _MANIFEST).write_text(json.dumps(sizes), encoding="utf-8")
        shutil.rmtree(entry, ignore_errors=True)
        scratch.rename(entry)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
    # Only what bears our manifest is ours to remove: LATINLAB_CACHE may hold other things too.
    for manifest in list(entry.parent.glob(f"*/{_MANIFEST}")):
        if manifest.parent != entry:
            shutil.rmtree(manifest.parent, ignore_errors=True)


def _whole(entry: Path) -> bool:
    try:
        sizes = json.loads((entry / _MANIFEST).read_text(encoding="utf-8"))
        return all((entry / name).stat().st_size == size for name, size in sizes.items())
    except (OSError, ValueError, AttributeError):
        return False


_stand_ins: list[Path] = []


@functools.cache
def _stand_in() -> Path:
    """A private folder for the life of this process, for when the cache is shared and read-only."""
    folder = Path(tempfile.mkdtemp(prefix="latinlab-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    _stand_ins.append(folder)
    return folder


def _writable(name: str) -> Path:
    home = cache_dir() / name
    try:
        home.mkdir(parents=True, exist_ok=True)
        # On Windows, tempfile would take a refusal for a name in use, and retry (CPython #66305).
        probe = home / f".{uuid.uuid4().hex}"
        probe.touch()
        probe.unlink()
    except OSError:
        home = _stand_in() / name
        home.mkdir(exist_ok=True)
    return home
