"""Walking a folder, in memory that does not grow with the number of files."""

from __future__ import annotations

import os
import stat
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from inspector.corpus.paths import to_stored


class FileEntry(NamedTuple):
    """Anything but a real folder. Paths are relative to the root, as `paths.to_stored` writes them."""

    path: str
    size: int = 0
    modified: float | None = None
    stamp: str | None = None  # The exact size and modification time, or None if they could not be read.
    refusal: str | None = None  # Why it is not to be opened.


class FolderEntry(NamedTuple):
    """A folder, which the walk yields after its files. Its path ends in a slash, or is empty for the top one."""

    path: str
    identity: str = ""  # Device and inode. They change if another disk or folder takes its place.
    mounted: bool = False
    empty: bool = False
    failure: str | None = None  # Why it could not be listed.


def walk(root: Path, skipped: Sequence[Path]) -> Iterator[FileEntry | FolderEntry]:
    """Everything below `root`, except the `skipped` folders. All these paths must have their links resolved."""
    unwanted = {os.fspath(path) for path in skipped}
    waiting = [(os.fspath(root), "", root.parent.stat().st_dev)]
    while waiting:
        location, prefix, outer_device = waiting.pop()
        try:
            status, empty = Path(location).stat(), True
            with os.scandir(location) as entries:
                for entry in entries:
                    if entry.path in unwanted:
                        continue
                    empty, path = False, prefix + to_stored(entry.name)
                    if entry.is_dir(follow_symlinks=False) and not _is_junction(entry):
                        waiting.append((entry.path, path + "/", status.st_dev))
                    else:
                        yield _file(entry, path, root, skipped)
        except OSError as error:
            yield FolderEntry(prefix, failure=error.strerror or str(error))
        else:
            yield FolderEntry(prefix, f"{status.st_dev}:{status.st_ino}", status.st_dev != outer_device, empty)


def _is_junction(entry: os.DirEntry[str]) -> bool:
    """A junction is a Windows link to a folder, for which `is_symlink` is false."""
    return (
        sys.platform == "win32" and entry.stat(follow_symlinks=False).st_reparse_tag == stat.IO_REPARSE_TAG_MOUNT_POINT
    )


def _file(entry: os.DirEntry[str], path: str, root: Path, skipped: Sequence[Path]) -> FileEntry:
    try:
        refusal = _link_refusal(entry, root, skipped) if entry.is_symlink() or _is_junction(entry) else None
        status = entry.stat(follow_symlinks=not refusal)
    except OSError:
        return FileEntry(path)
    if not refusal and not stat.S_ISREG(status.st_mode):
        refusal = "This is a device, a pipe or a socket, not a file."
    stamp = f"{status.st_size}:{status.st_mtime_ns}{':refused' if refusal else ''}"
    return FileEntry(path, 0 if refusal else status.st_size, status.st_mtime, stamp, refusal)


def _link_refusal(entry: os.DirEntry[str], root: Path, skipped: Sequence[Path]) -> str | None:
    target = Path(os.path.realpath(entry.path))
    if not target.is_relative_to(root) or any(target.is_relative_to(folder) for folder in skipped):
        return "The link leads out of the folder, and was not followed."
    if target.is_dir():
        return "The link leads to a folder that is scanned under its own name."
    return None if target.exists() else "The link leads nowhere."
