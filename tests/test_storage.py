"""The cache under the faults of a classroom: kills, crowds, damage, full and read-only disks."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from latinlab import LatinlabError
from latinlab._support import storage
from latinlab._support.files import read_text

FILL = """
import os, sys, time
from latinlab._support.storage import cached
def build(folder):
    (folder / "word").write_text("ar", encoding="utf-8")
    print("building", flush=True)
    time.sleep(float(sys.argv[1]))
    (folder / "word").write_text("arma", encoding="utf-8")
print(cached("thing", "1", build, lambda folder: (folder / "word").read_text(encoding="utf-8")))
"""


def filling(seconds):
    return subprocess.Popen([sys.executable, "-c", FILL, str(seconds)], stdout=subprocess.PIPE, text=True)


def get(word, key="1"):
    return storage.cached(
        "thing",
        key,
        lambda f: (f / "word").write_text(word, encoding="utf-8"),
        lambda f: read_text(f / "word", 1),
    )


def test_several_processes_share_one_build(empty_cache):
    said = [word for process in [filling(0.5) for _ in range(3)] for word in process.communicate()[0].split()]
    assert sorted(said) == ["arma", "arma", "arma", "building"]


def test_a_killed_build_is_done_again(empty_cache):
    with filling(60) as process:
        assert process.stdout.readline() == "building\n"
        process.kill()
    assert get("cano") == "cano"
    assert [folder.name for folder in (empty_cache / "thing").iterdir()] == ["1"]


def test_truncated_and_outdated_entries_are_replaced_and_other_files_kept(empty_cache):
    assert (get("arma"), get("cano")) == ("arma", "arma")
    (empty_cache / "thing" / "1" / "word").write_bytes(b"ar")
    assert not storage.is_cached("thing", "1")
    assert get("cano") == "cano"
    (empty_cache / "thing" / "mine").mkdir()
    assert get("oris", key="2") == "oris"
    assert sorted(folder.name for folder in (empty_cache / "thing").iterdir()) == ["2", "mine"]


def test_a_read_only_cache_is_read_and_the_rest_kept_aside(empty_cache, monkeypatch):
    get("arma")
    make = Path.mkdir

    def refused(folder, *args, **options):  # permissions would not stop root, who runs CI
        if empty_cache in folder.parents:
            raise OSError(errno.EROFS, "Read-only file system")
        make(folder, *args, **options)

    monkeypatch.setattr(Path, "mkdir", refused)
    assert (get("cano"), get("cano", key="2"), get("oris", key="2")) == ("arma", "cano", "cano")
    assert not (empty_cache / "thing" / "2").exists()


def test_a_folder_that_refuses_new_files_is_asked_once(empty_cache, monkeypatch):
    """As on Windows, where the folder exists and os.access calls it writable."""
    get("arma")
    create, refusals = os.open, []

    def refused(path, flags, *args, **options):
        if empty_cache in Path(path).parents and flags & os.O_CREAT:
            refusals.append(path)
            raise PermissionError(errno.EACCES, "Access is denied")
        return create(path, flags, *args, **options)

    monkeypatch.setattr(os, "open", refused)
    assert get("cano", key="3") == "cano"
    assert len(refusals) == 1 and not (empty_cache / "thing" / "3").exists()


def test_a_full_disk_gives_the_remedy_and_leaves_nothing(empty_cache):
    def build(folder):
        (folder / "word").touch()
        raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.raises(LatinlabError, match="No space left.*LATINLAB_CACHE"):
        storage.cached("thing", "1", build, str)
    assert not list((empty_cache / "thing").iterdir())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "words", ["Cæsar", "poëta — “cœlum” aër", "Gallia est omnis divisa in partes tres. " * 99 + "æ"]
)
def test_text_in_any_ordinary_encoding(tmp_path, encoding, words):
    (tmp_path / "text").write_text(words, encoding=encoding)
    assert read_text(tmp_path / "text", 1) == words
