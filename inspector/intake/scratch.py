"""Private temporary folders."""

from __future__ import annotations

import functools
import os
import shutil
import tempfile
import weakref
from pathlib import Path

_PREFIX = "document-inspector-"


@functools.cache
def remove_stale_snapshots(folder: Path) -> None:
    """Remove, once per run, what killed programs left behind."""
    for path in folder.glob(f"{_PREFIX}*-*"):
        owner = path.name.removeprefix(_PREFIX).split("-")[0]
        if owner.isdecimal() and int(owner) != os.getpid():
            import psutil

            if not psutil.pid_exists(int(owner)):
                shutil.rmtree(path, ignore_errors=True)


def _remove(folder: str, owner: int) -> None:
    if os.getpid() == owner:
        shutil.rmtree(folder, ignore_errors=True)


class ScratchFolder:
    """A private folder, which a later run removes if this one is killed.

    Unlike a `TemporaryDirectory`, it is not removed by a forked child that exits.
    """

    def __init__(self) -> None:
        remove_stale_snapshots(Path(tempfile.gettempdir()))
        self.name = tempfile.mkdtemp(prefix=f"{_PREFIX}{os.getpid()}-")
        self.cleanup = weakref.finalize(self, _remove, self.name, os.getpid())

    def __enter__(self) -> str:
        return self.name

    def __exit__(self, *_: object) -> None:
        self.cleanup()
