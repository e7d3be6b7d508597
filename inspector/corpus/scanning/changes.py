"""Comparing the folder with the catalogue, to find which files were deleted and which have to be read.

The lists are temporary SQLite tables, so that memory does not grow with the number of files. A folder that cannot be
listed, or seems unmounted, is `held`: its files do not count as deleted.
"""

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

# Rows are fetched, and progress is reported, in steps of this many: few queries, and little memory.
_STEP = 1000
_TABLES = """
CREATE TEMP TABLE found (path TEXT PRIMARY KEY, size, modified, stamp, refusal) WITHOUT ROWID;
CREATE TEMP TABLE listed (path TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TEMP TABLE held (path TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TEMP TABLE gone (path TEXT);
CREATE TEMP TABLE work (path, size, modified, stamp, refusal, sha256);
"""
# No character sorts after U+10FFFF, so the paths in a folder lie between its own path and that path plus U+10FFFF.
_IS_HELD = "EXISTS (SELECT 1 FROM held WHERE {0} BETWEEN held.path AND held.path || char(0x10FFFF))"
_KNOWN = """
SELECT found.*, d.stamp AS old_stamp, d.recipe, d.sha256, d.status, d.error_code, d.n_warnings,
    EXISTS (SELECT 1 FROM attachments WHERE attachments.path = found.path AND error_code = 'encrypted') AS part_locked,
    (SELECT json_group_object(name, size_bytes) FROM outputs WHERE outputs.path = found.path) AS outputs
FROM found LEFT JOIN documents AS d USING (path)
"""
_UNMOUNTED = "The folder seems to be unmounted, so its rows were kept. If its files are gone, scan with --prune."


class ChangeDetector:
    def __init__(self, catalogue: Catalogue, prune: bool) -> None:
        self._catalogue, self._prune = catalogue, prune
        catalogue.executescript(_TABLES)

    def record_walk(self, entries: Iterable[FileEntry | FolderEntry]) -> Iterator[int]:
        """Record what the walk finds. Yields the number of files so far from time to time."""
        files = 0
        with self._catalogue.transaction():
            for entry in entries:
                if isinstance(entry, FolderEntry):
                    self._note_folder(entry)
                    continue
                self._catalogue.execute(
                    "REPLACE INTO found (path, size, modified, stamp, refusal) VALUES (?, ?, ?, ?, ?)", entry
                )
                if (files := files + 1) % _STEP == 0:
                    yield files
            self._note_absent_folders()

    def deleted_paths(self) -> Iterator[list[str]]:
        """The paths that have a row or an output but no file, leaving out the folders that could not be seen."""
        self._catalogue.execute(
            "INSERT INTO gone SELECT path FROM (SELECT path FROM documents UNION SELECT path FROM outputs) AS known"
            f" WHERE path NOT IN (SELECT path FROM found) AND NOT {_IS_HELD.format('known.path')}"
        )
        return ([row["path"] for row in rows] for rows in self._row_batches("gone"))

    def choose_tasks(self, plan: ScanPlan, outputs: OutputFolder, retry: bool) -> int:
        """Decide which files to read, and return their number."""
        chosen = (task for row in self._catalogue.execute(_KNOWN) if (task := _task_for(row, plan, outputs, retry)))
        with self._catalogue.transaction():
            rows = (task.file._asdict() | {"sha256": task.sha256} for task in chosen)
            query = "INSERT INTO work VALUES (:path, :size, :modified, :stamp, :refusal, :sha256)"
            return self._catalogue.executemany(query, rows).rowcount

    def file_count(self) -> int:
        return int(self._catalogue.value("SELECT count(*) FROM found"))

    def tasks(self) -> Iterator[FileTask]:
        return (FileTask(_file_entry(row), row["sha256"]) for rows in self._row_batches("work") for row in rows)

    def _row_batches(self, table: str) -> Iterator[list[sqlite3.Row]]:
        """A table's rows in batches. No query stays open between batches, so the caller can write."""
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
            self._catalogue.execute("REPLACE INTO folders VALUES (:path, :identity, :mounted)", folder._asdict())

    def _seems_unmounted(self, folder: FolderEntry) -> bool:
        """Whether a mount point has lost its disk, or an empty folder has replaced the one that was scanned."""
        before = self._catalogue.execute("SELECT * FROM folders WHERE path = ?", (folder.path,)).fetchone()
        if not before or self._prune:
            return False
        replaced = folder.empty and (folder.identity != before["identity"] or not folder.path)
        return (replaced or (before["mounted"] and not folder.mounted)) and self._has_rows(folder.path)

    def _note_absent_folders(self) -> None:
        absent = f"FROM folders WHERE path NOT IN listed AND NOT {_IS_HELD.format('folders.path')}"
        if not self._prune:
            # Desktop systems delete the mount point when a disk is removed.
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


def _file_entry(row: sqlite3.Row) -> FileEntry:
    return FileEntry(
        path=row["path"], size=row["size"], modified=row["modified"], stamp=row["stamp"], refusal=row["refusal"]
    )


def _task_for(row: sqlite3.Row, plan: ScanPlan, outputs: OutputFolder, retry: bool) -> FileTask | None:
    """None for an unchanged file. Otherwise a task to read it, with its old hash if only its stamp has changed."""
    file = _file_entry(row)
    flawed = row["status"] != Status.OK or row["n_warnings"] > 0
    if (
        row["old_stamp"] is None
        or is_outdated(row["recipe"], plan.recipe, flawed)
        or (retry and flawed)
        or ((row["error_code"] == EncryptedDocumentError.code or row["part_locked"]) and plan.options.password)
        or not all(outputs.exists(name, size) for name, size in json.loads(row["outputs"]).items())
    ):
        return FileTask(file)
    return None if file.stamp == row["old_stamp"] else FileTask(file, row["sha256"])
