"""Keep our files up to date in a folder that is the user's, without ever losing their work."""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from latinlab._support.storage import fingerprint, replacing
from latinlab.errors import LatinlabError


def deliver(files: Mapping[str, bytes], folder: str | Path, record: str) -> list[str]:
    """Write `files` into `folder`, and remove those of an earlier delivery that are no longer among them.

    The file `record` holds a digest of each as it was delivered. Files that have been edited since are left
    alone, and their names are returned.
    """
    folder = Path(folder).expanduser().resolve()
    try:
        earlier = dict(json.loads((folder / record).read_text(encoding="utf-8")))
    except (OSError, ValueError, TypeError):
        earlier = {}  # with no record, whatever differs counts as the user's work
    known = {name for name in earlier if (folder / str(name)).resolve().is_relative_to(folder)}
    delivered, edited = {}, []
    try:
        for name in sorted({*files, *known}):
            path = folder / name
            ours = fingerprint(files[name]) if name in files else None
            theirs = fingerprint(path) if path.exists() else None
            if theirs not in (None, ours, earlier.get(name)):
                edited.append(name)
                ours = earlier.get(name)
            elif ours is None:
                path.unlink(missing_ok=True)
                with suppress(OSError):
                    path.parent.rmdir()  # if that left it empty
            elif theirs != ours:
                with replacing(path) as scratch:
                    scratch.write_bytes(files[name])
            if ours:
                delivered[name] = ours
    except OSError as error:
        raise LatinlabError(f"Could not update {path}: {error.strerror}. Choose another folder.") from error
    with replacing(folder / record) as scratch:
        scratch.write_text(json.dumps(delivered, indent=1), encoding="utf-8")
    return edited
