"""Comparing the folder with the catalogue: what has gone, and what has to be read. The lists live in SQLite."""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Iterable, Iterator

from inspector.corpus.catalogue import Catalogue
from inspector.corpus.scanning.outputs import OutputFolder
from inspector.corpus.scanning.reading import FileTask
from inspector.corpus.scanning.walk import FileEntry, FolderEntry
from inspector.corpus.settings import ScanPlan, is_outdated
from inspector.model import EncryptedDocumentError, Status

# Rows taken from a list at a time, and files found between two reports of progress.
_STEP = 1000
_TABLES = """
CREATE TEMP TABLE found (path TEXT PRIMARY KEY, size, modified, stamp, refusal) WITHOUT ROWID;
CREATE TEMP TABLE listed (path TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TEMP TABLE held (path TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TEMP TABLE gone (path TEXT);
CREATE TEMP TABLE work (path, size, modified, stamp, refusal, sha256);
"""
# No character sorts after this one, so a folder's paths lie between its own and that with this appended.
_IS_HELD = "EXISTS (SELECT 1 FROM held WHERE {0} BETWEEN held.path AND held.path || char(0x10FFFF))"
_KNOWN = """
SELECT found.*, d.stamp AS old_stamp, d.recipe, d.sha256, d.status, d.error_code, d.n_warnings,
    (SELECT json_group_object(name, size_bytes) FROM outputs WHERE outputs.path = found.path) AS outputs
FROM found LEFT JOIN documents AS d USING (path)
"""
_UNMOUNTED = "The folder seems to be unmounted, so its rows were kept. If its files are gone, scan with --prune."


class ChangeDetector:
    def __init__(self, catalogue: Catalogue, prune: bool) -> None:
        self._catalogue, self._prune = catalogue, prune
        catalogue.executescript(_TABLES)

    def take_in(self, entries: Iterable[FileEntry | FolderEntry]) -> Iterator[int]:
        """Note what the walk finds, and now and then yield the number of files so far."""
        files = 0
        with self._catalogue.transaction():
            for entry in entries:
                if isinstance(entry, FolderEntry):
                    self._note_folder(entry)
                    continue
                self._catalogue.execute("REPLACE INTO found VALUES (?, ?, ?, ?, ?)", entry)
                if (files := files + 1) % _STEP == 0:
                    yield files
            self._note_absent_folders()

    def gone(self) -> Iterator[list[str]]:
        """The paths that have a row or an output but no file, leaving out the folders that could not be seen."""
        self._catalogue.execute(
            "INSERT INTO gone SELECT path FROM (SELECT path FROM documents UNION SELECT path FROM outputs) AS known"
            f" WHERE path NOT IN (SELECT path FROM found) AND NOT {_IS_HELD.format('known.path')}"
        )
        return ([row["path"] for row in rows] for rows in self._steps("gone"))

    def choose_work(self, plan: ScanPlan, outputs: OutputFolder, retry: bool) -> tuple[int, int]:
        """Decide what to read. Returns the numbers of files found and chosen."""
        chosen = (work for row in self._catalogue.execute(_KNOWN) if (work := _work(row, plan, outputs, retry)))
        with self._catalogue.transaction():
            rows = ((*work.file, work.sha256) for work in chosen)
            total = self._catalogue.executemany("INSERT INTO work VALUES (?, ?, ?, ?, ?, ?)", rows).rowcount
        return self._catalogue.value("SELECT count(*) FROM found"), total

    def work(self) -> Iterator[FileTask]:
        return (FileTask(FileEntry(*row[:-1]), row["sha256"]) for rows in self._steps("work") for row in rows)

    def _steps(self, table: str) -> Iterator[list[sqlite3.Row]]:
        """A list's rows, with no query left open while the caller writes."""
        query, done = f"SELECT * FROM {table} WHERE rowid > ? ORDER BY rowid LIMIT ?", 0
        while rows := self._catalogue.execute(query, (done, _STEP)).fetchall():
            yield rows
            done += len(rows)

    def _note_folder(self, folder: FolderEntry) -> None:
        self._catalogue.execute("REPLACE INTO listed VALUES (?)", (folder.path,))
        if folder.failure:
            self._hold(folder.path, f"The folder could not be read: {folder.failure}. Any rows it had were kept.")
        elif self._seems_unmounted(folder):
            self._hold(folder.path, _UNMOUNTED)
        else:
            self._catalogue.execute("REPLACE INTO folders VALUES (?, ?, ?)", folder[:3])

    def _seems_unmounted(self, folder: FolderEntry) -> bool:
        """A disk has left its mount point, or an empty folder stands where another one was."""
        before = self._catalogue.execute("SELECT * FROM folders WHERE path = ?", (folder.path,)).fetchone()
        if not before or self._prune:
            return False
        replaced = folder.empty and (folder.identity != before["identity"] or not folder.path)
        return (replaced or (before["mounted"] and not folder.mounted)) and self._has_rows(folder.path)

    def _note_absent_folders(self) -> None:
        absent = f"FROM folders WHERE path NOT IN listed AND NOT {_IS_HELD.format('folders.path')}"
        if not self._prune:
            # A desktop removes the mount point together with the disk.
            for (path,) in self._catalogue.execute(f"SELECT path {absent} AND mounted").fetchall():
                if self._has_rows(path):
                    self._hold(path, _UNMOUNTED)
        self._catalogue.execute(f"DELETE {absent}")

    def _has_rows(self, folder: str) -> bool:
        query = "SELECT 1 FROM documents WHERE path BETWEEN ? AND ? LIMIT 1"
        return bool(self._catalogue.value(query, folder, folder + "\U0010ffff"))

    def _hold(self, folder: str, reason: str) -> None:
        self._catalogue.execute("REPLACE INTO held VALUES (?)", (folder,))
        self._catalogue.notice(folder or "./", reason)


def _work(row: sqlite3.Row, plan: ScanPlan, outputs: OutputFolder, retry: bool) -> FileTask | None:
    """What a file needs: nothing, a look at its hash, or to be read."""
    file = FileEntry(*row[: len(FileEntry._fields)])
    flawed = row["status"] != Status.OK or row["n_warnings"] > 0
    if (
        row["old_stamp"] is None
        or is_outdated(row["recipe"], plan.recipe, flawed)
        or (retry and flawed)
        or (row["error_code"] == EncryptedDocumentError.code and plan.options.password)
        or not all(outputs.is_there(name, size) for name, size in json.loads(row["outputs"]).items())
    ):
        return FileTask(file)
    return None if file.stamp == row["old_stamp"] else FileTask(file, row["sha256"])
