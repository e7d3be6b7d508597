"""The files in `clean/`.

A file is claimed in the catalogue, by name and hash, before it is written. So whenever a scan is killed, the next one
knows its own files, and it replaces or deletes no other.
"""

from __future__ import annotations

import contextlib
import errno
import functools
import hashlib
import os
import re
import shutil
import unicodedata
from collections.abc import Set
from pathlib import Path

from inspector.corpus.catalogue import Catalogue
from inspector.corpus.paths import from_stored, to_stored
from inspector.corpus.scanning.records import OutputFile, ScannedFile
from inspector.export import EXPORTS
from inspector.export.files import UNFINISHED, write_file

CLEAN, _DRAFTS, _DISPLACED = "clean", ".drafts", "displaced"
# The ways in which a file system says that it cannot have a file of this name.
_BAD_NAME = {errno.ENAMETOOLONG, errno.ENOTDIR, errno.EISDIR, errno.EEXIST, errno.EINVAL, errno.EILSEQ}

Claim = tuple[str, str]  # A name in its stored form, and a hash.


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _hash(file: Path) -> str | None:
    """None for anything but a plain file that can be read."""
    with contextlib.suppress(OSError):
        if file.is_file() and not file.is_symlink():
            with file.open("rb") as content:
                return hashlib.file_digest(content, "sha256").hexdigest()
    return None


def _spare_name(path: str, output: OutputFile) -> str:
    """A name that every file system takes and no other file gets."""
    start = re.sub(r"[^\w.-]+", "_", path.rpartition("/")[2])[:40]
    return f"{start}~{hashlib.sha256(path.encode()).hexdigest()[:16]}{EXPORTS[output.format].suffix}"


class OutputFolder:
    def __init__(self, catalogue: Catalogue, folder: Path) -> None:
        self._catalogue, self._folder = catalogue, folder
        self._output = catalogue.file.parent
        self._clean, self._drafts = (self._output / CLEAN).resolve(), self._output / _DRAFTS
        self._is_inside = functools.lru_cache(1)(lambda parent: Path(os.path.realpath(parent)) == parent)

    def __enter__(self) -> OutputFolder:
        self._clean.mkdir(exist_ok=True)
        self._drafts.mkdir(exist_ok=True)
        return self

    def __exit__(self, *_: object) -> None:
        with contextlib.suppress(OSError):
            for draft in self._drafts.glob(f".*{UNFINISHED}"):
                draft.unlink()
            self._drafts.rmdir()

    def is_there(self, name: str, size: int) -> bool:
        """Whether an output survives. An edited one does; one that a power cut emptied does not."""
        try:
            return os.stat(f"{self._clean}/{from_stored(name)}").st_size > 0 or not size  # noqa: PTH116 - 5 times quicker
        except OSError:
            return False

    def claim(self, record: ScannedFile) -> None:
        """The caller commits this before `write`."""
        for output in record.outputs:
            self._claim(record.path, record.path + EXPORTS[output.format].suffix, output)

    def write(self, record: ScannedFile) -> set[Claim]:
        written = set()
        for output in record.outputs:
            name = record.path + EXPORTS[output.format].suffix
            try:
                self._write(record.path, name, output)
            except OSError as error:
                if error.errno not in _BAD_NAME:
                    raise
                name = _spare_name(record.path, output)
                self._claim(record.path, name, output)
                self._write(record.path, name, output)
            written.add((name, output.sha256))
        return written

    def release(self, path: str, kept: Set[Claim] = frozenset()) -> None:
        """Delete a document's other outputs, where they are still as the scan wrote them, and give up their claims."""
        names = {name for name, _ in kept}
        for name, sha256 in self._claims(path) - kept:
            target = self._clean / from_stored(name)
            if name not in names and self._is_inside(target.parent):
                if _hash(target) == sha256:
                    target.unlink()
                self._remove_empty(target.parent)
            self._catalogue.execute("DELETE FROM outputs WHERE (path, name, sha256) = (?, ?, ?)", (path, name, sha256))

    def _remove_empty(self, folder: Path) -> None:
        while folder != self._clean:
            with contextlib.suppress(OSError):
                folder.rmdir()
            folder = folder.parent

    def _claims(self, path: str) -> set[Claim]:
        rows = self._catalogue.execute("SELECT name, sha256 FROM outputs WHERE path = ?", (path,))
        return {(name, sha256) for name, sha256 in rows}

    def _claim(self, path: str, name: str, output: OutputFile) -> None:
        row = path, output.format, name, _folded(name), len(output.content), output.sha256
        self._catalogue.execute("REPLACE INTO outputs VALUES (?, ?, ?, ?, ?, ?)", row)

    def _write(self, path: str, name: str, output: OutputFile) -> None:
        relative = from_stored(name)
        target = self._clean / relative
        # A source folder of this name needs it for its own files, whichever is read first.
        if os.path.isdir(f"{self._folder}/{relative}") or not self._is_inside(target.parent):  # noqa: PTH112
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), target)
        if os.path.lexists(target) and (name, _hash(target)) not in self._claims(path):
            if target.is_dir() or self._is_another_documents(path, name, target):
                raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), target)
            if not target.is_file() or target.stat().st_size:
                self._displace(path, target)
        write_file(target, output.content, drafts=self._drafts)

    def _is_another_documents(self, path: str, name: str, target: Path) -> bool:
        """The file system itself says whether names that differ in case or composition are one."""
        query = "SELECT name FROM outputs WHERE folded_name = ? AND path != ?"
        others = [self._clean / from_stored(row[0]) for row in self._catalogue.execute(query, (_folded(name), path))]
        return any(other.exists() and other.samefile(target) for other in others)

    def _displace(self, path: str, target: Path) -> None:
        shelter = self._output / _DISPLACED / os.urandom(4).hex()
        shelter.mkdir(parents=True)
        shutil.move(target, shelter)
        place = f"{_DISPLACED}/{shelter.name}/{to_stored(target.name)}"
        self._catalogue.notice(path, f"A file that the scan had not written was in its output's place. See {place}.")
