"""The files in `clean/`.

Before a file is written, it is claimed: its name and hash are entered in the catalogue. Even after a scan was killed,
the next one therefore knows which files it wrote, and never replaces or deletes a file of the user's.
"""

from __future__ import annotations

import contextlib
import errno
import functools
import hashlib
import os
import re
import shutil
import sys
from collections.abc import Set
from pathlib import Path
from typing import NamedTuple

from inspector.corpus.catalogue import Catalogue
from inspector.corpus.paths import from_stored, to_stored
from inspector.corpus.scanning.records import OutputFile, ScannedFile
from inspector.export import EXPORTS
from inspector.export.files import UNFINISHED, write_file
from inspector.intake import file_sha256
from inspector.model.file_names import folded_name, portable_name

CLEAN, _DRAFTS, _DISPLACED = "clean", ".drafts", "displaced"
# The errors with which a file system refuses a name. Windows reports a path that is too long as missing.
_BAD_NAME = {errno.ENAMETOOLONG, errno.ENOENT, errno.ENOTDIR, errno.EISDIR, errno.EEXIST, errno.EINVAL, errno.EILSEQ}
_LOCKED = "Its output {name} is out of date, because it is locked or read-only. Close it, and scan again."

# A fallback name keeps enough of the file's name to be recognised, and enough of a hash to be unique.
_FALLBACK_NAME_LENGTH, _FALLBACK_HASH_LENGTH = 40, 16


class OutputClaim(NamedTuple):
    name: str  # As `paths.to_stored` writes it.
    sha256: str


def _hash(file: Path) -> str | None:
    """None for anything but a plain file. A locked file raises a `PermissionError`."""
    if not os.path.isfile(file) or file.is_symlink():  # noqa: PTH113 - it accepts a name that is too long
        return None
    return file_sha256(file)


def _fallback_name(path: str, output: OutputFile) -> str:
    """A unique name that every file system accepts."""
    start = re.sub(r"[^\w.-]+", "_", path.rpartition("/")[2])[:_FALLBACK_NAME_LENGTH]
    return f"{start}~{hashlib.sha256(path.encode()).hexdigest()[:_FALLBACK_HASH_LENGTH]}{EXPORTS[output.format].suffix}"


class OutputFolder:
    def __init__(self, catalogue: Catalogue, folder: Path) -> None:
        self._catalogue, self._folder = catalogue, folder
        self._output = catalogue.file.parent
        self._clean, self._drafts = (self._output / CLEAN).resolve(), self._output / _DRAFTS
        self._is_inside = functools.lru_cache(1)(lambda parent: Path(os.path.realpath(parent)) == parent)
        self._locked: set[str] = set()  # The documents with an output that could not be replaced or deleted.

    def __enter__(self) -> OutputFolder:
        self._clean.mkdir(exist_ok=True)
        self._drafts.mkdir(exist_ok=True)
        return self

    def __exit__(self, *_: object) -> None:
        with contextlib.suppress(OSError):
            for draft in self._drafts.glob(f".*{UNFINISHED}"):
                draft.unlink()
            self._drafts.rmdir()

    def exists(self, name: str, size: int) -> bool:
        """Whether an output still exists. An edited one counts, but one that a power cut emptied does not."""
        try:
            return os.stat(f"{self._clean}/{from_stored(name)}").st_size > 0 or not size  # noqa: PTH116 - 5 times quicker
        except OSError:
            return False

    def claim(self, record: ScannedFile) -> None:
        """Enter a file's outputs in the catalogue. The caller must commit this before calling `write`."""
        for output in record.outputs:
            self._claim(record.path, record.path + EXPORTS[output.format].suffix, output)

    def write(self, record: ScannedFile) -> set[OutputClaim]:
        written = set()
        for output in record.outputs:
            name = record.path + EXPORTS[output.format].suffix
            try:
                written |= self._write_unless_locked(record.path, name, output)
            except OSError as error:
                if error.errno not in _BAD_NAME:
                    raise
                name = _fallback_name(record.path, output)
                self._claim(record.path, name, output)
                written |= self._write_unless_locked(record.path, name, output)
        return written

    def release(self, path: str, kept: Set[OutputClaim] = frozenset()) -> None:
        """Give up a document's claims, except those in `kept`, and delete their files unless they have been edited."""
        names = {claim.name for claim in kept}
        for claim in self._claims(path) - kept:
            name, sha256 = claim.name, claim.sha256
            target = self._clean / from_stored(name)
            if name not in names and self._is_inside(target.parent):
                try:
                    if _hash(target) == sha256:
                        target.unlink()
                except PermissionError:
                    self._note_locked(path, name)
                    continue
                self._remove_empty(target.parent)
            self._catalogue.execute("DELETE FROM outputs WHERE (path, name, sha256) = (?, ?, ?)", (path, name, sha256))
        if path in self._locked:  # Without a stamp, the next scan tries again.
            self._catalogue.execute("UPDATE documents SET stamp = NULL WHERE path = ?", (path,))

    def _note_locked(self, path: str, name: str) -> None:
        self._locked.add(path)
        self._catalogue.notice(path, _LOCKED.format(name=f"{CLEAN}/{name}"))

    def _write_unless_locked(self, path: str, name: str, output: OutputFile) -> set[OutputClaim]:
        """The claims to keep. On Windows, a file that another program has open cannot be replaced."""
        try:
            self._write(path, name, output)
        except PermissionError:
            if not os.path.lexists(self._clean / from_stored(name)):
                raise
            self._note_locked(path, name)
            return {claim for claim in self._claims(path) if claim.name == name}
        return {OutputClaim(name, output.sha256)}

    def _remove_empty(self, folder: Path) -> None:
        while folder != self._clean:
            with contextlib.suppress(OSError):
                folder.rmdir()
            folder = folder.parent

    def _claims(self, path: str) -> set[OutputClaim]:
        rows = self._catalogue.execute("SELECT name, sha256 FROM outputs WHERE path = ?", (path,))
        return {OutputClaim(**row) for row in rows}

    def _claim(self, path: str, name: str, output: OutputFile) -> None:
        row = path, output.format, name, folded_name(name), len(output.content), output.sha256
        columns = "path, format, name, folded_name, size_bytes, sha256"
        self._catalogue.execute(f"REPLACE INTO outputs ({columns}) VALUES (?, ?, ?, ?, ?, ?)", row)

    def _write(self, path: str, name: str, output: OutputFile) -> None:
        relative = from_stored(name)
        target = self._clean / relative
        # If the source has a folder of this name, its outputs need the name, even if they have not been written yet.
        if os.path.isdir(f"{self._folder}/{relative}") or not self._is_inside(target.parent):  # noqa: PTH112
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), target)
        if sys.platform == "win32" and any(step != portable_name(step) for step in relative.split("/")):
            raise OSError(errno.EINVAL, os.strerror(errno.EINVAL), target)  # A share may hold such names as `aux.txt`.
        if os.path.lexists(target) and (name, _hash(target)) not in self._claims(path):
            if target.is_dir() or self._is_another_documents(path, name, target):
                raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), target)
            if not target.is_file() or target.stat().st_size:
                self._displace(path, target)
        write_file(target, output.content, drafts=self._drafts)

    def _is_another_documents(self, path: str, name: str, target: Path) -> bool:
        """Only the file system knows whether names that differ in case or Unicode composition are the same file."""
        query = "SELECT name FROM outputs WHERE folded_name = ? AND path != ?"
        others = [
            self._clean / from_stored(row["name"]) for row in self._catalogue.execute(query, (folded_name(name), path))
        ]
        return any(other.exists() and other.samefile(target) for other in others)

    def _displace(self, path: str, target: Path) -> None:
        folder = self._output / _DISPLACED / os.urandom(4).hex()
        folder.mkdir(parents=True)
        try:
            shutil.move(target, folder)
        except PermissionError:
            shutil.rmtree(folder, ignore_errors=True)  # It may hold a copy of the file, which stays where it is.
            raise
        place = f"{_DISPLACED}/{folder.name}/{to_stored(target.name)}"
        self._catalogue.notice(path, f"A file that the scan had not written was in its output's place. See {place}.")
