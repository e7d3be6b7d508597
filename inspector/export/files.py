"""Writing an export to a file."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path

from inspector.model.cleaning import escape_controls

UNFINISHED = ".inspector-unfinished"


def file_bytes(text: str) -> bytes:
    """UTF-8, with the line ends as they are and all other control characters escaped."""
    return escape_controls(text).encode("utf-8", "backslashreplace")


def write_file(path: Path, content: str | bytes, drafts: Path | None = None) -> None:
    """Write the whole file or leave it as it was.

    The content goes to a temporary file, which is then renamed. That file is in `drafts`, a folder on the same disk,
    or else beside the target. A link is followed only without `drafts`, since it may lead to another disk.
    """
    data = file_bytes(content) if isinstance(content, str) else content
    if path.exists() and not path.is_file():  # A device or a pipe cannot be replaced.
        path.write_bytes(data)
        return
    target = path if drafts else Path(os.path.realpath(path))
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = (drafts or target.parent) / f".{os.urandom(6).hex()}{UNFINISHED}"
    try:
        draft.write_bytes(data)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        with suppress(OSError):
            draft.unlink()
