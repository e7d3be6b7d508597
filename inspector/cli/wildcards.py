"""Wildcards in paths, which the shells of Windows leave to the program."""

from __future__ import annotations

import glob
import os
import sys
from collections.abc import Iterable

from inspector.intake import is_url

_SHELL_EXPANDS = sys.platform != "win32"


def _matches(path: str) -> list[str]:
    drive, rest = os.path.splitdrive(path)  # The drive of a long path holds a question mark.
    if is_url(path) or not {"*", "?"} & set(rest):
        return []
    # Brackets are ordinary characters on Windows.
    return sorted(glob.glob(drive + rest.replace("[", "[[]")), key=str.casefold)  # noqa: PTH207 - it may be absolute


def expand_wildcards(paths: Iterable[str]) -> list[str]:
    """A pattern that matches nothing stays, so that it is reported like any missing file."""
    return list(paths) if _SHELL_EXPANDS else [match for path in paths for match in _matches(path) or [path]]
