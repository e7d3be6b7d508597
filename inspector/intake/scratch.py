"""Private temporary folders."""

from __future__ import annotations

import contextlib
import errno
import functools
import os
import shutil
import tempfile
import weakref
from pathlib import Path

from inspector.model.errors import TemporaryFolderError

_PREFIX = "document-inspector-"
NO_ROOM = errno.ENOSPC, errno.EDQUOT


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
        # Windows cannot delete a file that a worker has open. It is emptied, and a later run removes it.
        for file in Path(folder).rglob("*"):
            with contextlib.suppress(OSError):
                if not file.is_symlink():
                    os.truncate(file, 0)


def raise_if_full(error: Exception) -> None:
    """Name the cause if writing a temporary file failed for lack of room. MuPDF passes on only the system's words."""
    if getattr(error, "errno", None) in NO_ROOM or any(os.strerror(code) in str(error) for code in NO_ROOM):
        folder = tempfile.gettempdir().partition(os.sep + _PREFIX)[0]
        raise TemporaryFolderError(f"The temporary folder {folder} is full.") from error


class ScratchFolder:
    """A private folder, which a later run removes if this one is killed.

    Unlike a `TemporaryDirectory`, it is not removed by a forked child that exits.
    """

    def __init__(self) -> None:
        try:
            remove_stale_snapshots(Path(tempfile.gettempdir()))
            self.name = tempfile.mkdtemp(prefix=f"{_PREFIX}{os.getpid()}-")
        except OSError as error:
            raise_if_full(error)
            raise TemporaryFolderError(f"The temporary folder cannot be used: {error.strerror}.") from error
        self.cleanup = weakref.finalize(self, _remove, self.name, os.getpid())

    def __enter__(self) -> str:
        return self.name

    def __exit__(self, *_: object) -> None:
        self.cleanup()
