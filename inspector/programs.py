"""Finding installed programs.

`shutil.which` is not used. On Windows it looks in the working folder first, which may be a folder of untrusted files,
and it accepts batch files, whose arguments pass through a shell.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable
from pathlib import Path

_EXTENSIONS = (".com", ".exe") if sys.platform == "win32" else ("",)


def windows_folders(name: str) -> list[Path]:
    """Where Windows installers put a program's folder of this name, for all users or for one."""
    tops = [os.environ.get(variable) for variable in ("ProgramFiles", "ProgramFiles(x86)", "LocalAppData")]
    return [Path(top, below, name) for top in tops if top for below in ("", "Programs")]


def find_executable(names: Iterable[str], folders: Iterable[Path] = ()) -> str | None:
    """The first of these programs that is on the path or in one of the folders. Relative folders are skipped."""
    places = [folder for folder in (*map(Path, os.get_exec_path()), *folders) if folder.is_absolute()]
    for name in names:
        endings = ("",) if name.lower().endswith(_EXTENSIONS) else _EXTENSIONS
        for file in (folder / (name + ending) for folder in places for ending in endings):
            if os.access(file, os.X_OK) and file.is_file():
                return os.fspath(file)
    return None
