"""Writing an export to a file."""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from inspector.model.cleaning import escape_controls

UNFINISHED = ".inspector-unfinished"

# A path stands for that file's bytes, and an iterator for a long text that is made piece by piece.
FileContent = str | bytes | Path | Iterator[str]


def file_bytes(text: str) -> bytes:
    """UTF-8, with the line ends as they are and all other control characters escaped."""
    return escape_controls(text).encode("utf-8", "backslashreplace")


def path_from(folder: Path, file: str | Path) -> str:
    """The way from a folder to a file, with forward slashes. A file on another drive keeps its whole path."""
    try:
        way = os.path.relpath(file, folder)
    except ValueError:
        way = os.path.abspath(file)  # noqa: PTH100 - as relpath does, without following links
    return way.replace(os.sep, "/")


def _write(path: Path, data: FileContent) -> None:
    if isinstance(data, str | bytes):
        path.write_bytes(file_bytes(data) if isinstance(data, str) else data)
        return
    if not isinstance(data, Path):
        with path.open("wb") as file:
            file.writelines(map(file_bytes, data))
        return
    with data.open("rb") as original, path.open("wb") as copy:
        shutil.copyfileobj(original, copy)
        if path.is_file():  # Some file systems report a full disk only now.
            copy.flush()
            os.fsync(copy.fileno())


def write_file(path: Path, content: FileContent, drafts: Path | None = None) -> None:
    """Write the whole file or leave it as it was.

    The content goes to a temporary file, which is then renamed. That file is in `drafts`, a folder on the same disk,
    or else beside the target. A link is followed only without `drafts`, since it may lead to another disk.
    """
    if path.exists() and not path.is_file():  # A device or a pipe cannot be replaced.
        _write(path, content)
        return
    target = path if drafts else Path(os.path.realpath(path))
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = (drafts or target.parent) / f".{os.urandom(6).hex()}{UNFINISHED}"
    try:
        _write(draft, content)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        with suppress(OSError):
            draft.unlink()
