"""Putting results into the catalogue and `clean/`, in an order that a kill at any point leaves sound."""

from __future__ import annotations

import functools
import os
import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass

from inspector.corpus import search
from inspector.corpus.catalogue import Catalogue
from inspector.corpus.paths import from_stored
from inspector.corpus.scanning.outputs import OutputFolder
from inspector.corpus.scanning.reading import FileResult
from inspector.corpus.scanning.records import ScannedFile, iso_time
from inspector.corpus.settings import ScanPlan, asks_for_less, shows_redacted
from inspector.model import Code, EncryptedDocumentError, Status, Verdict, page_reference


@dataclass(slots=True)
class ScanCounts:
    """What one scan did."""

    files: int = 0
    read: int = 0
    removed: int = 0


class ResultStore:
    def __init__(self, catalogue: Catalogue, outputs: OutputFolder, plan: ScanPlan) -> None:
        self._catalogue, self._outputs, self._plan = catalogue, outputs, plan
        self.tally = ScanCounts()

    def save(self, results: Sequence[FileResult]) -> None:
        """Claims, then files, then rows. Between the first and the last a row is marked to be read again."""
        records = []
        with self._catalogue.transaction():
            for result in results:
                if not isinstance(result, ScannedFile):
                    values = result.stamp, iso_time(result.modified), result.path
                    self._catalogue.execute("UPDATE documents SET stamp = ?, updated_at = ? WHERE path = ?", values)
                    continue
                old = self._catalogue.execute("SELECT * FROM documents WHERE path = ?", (result.path,)).fetchone()
                if old and (reason := self._would_lose(old, result)):
                    self._catalogue.notice(result.path, f"The text of an earlier scan was kept. {reason}")
                    continue
                self._catalogue.execute("UPDATE documents SET stamp = NULL WHERE path = ?", (result.path,))
                self._outputs.claim(result)
                records.append((result, old))
        written = [self._outputs.write(record) for record, _ in records]
        with self._catalogue.transaction():
            for (record, old), kept in zip(records, written, strict=True):
                if old:
                    self._delete_details(record.path)
                self._insert(record)
                self._outputs.release(record.path, kept)
                failed_again = old and old["error"] and not record.document["stamp"]
                self.tally.read += not (failed_again and dict(old) == record.document)

    def remove(self, paths: Sequence[str]) -> None:
        """Rows, then files, then claims."""
        with self._catalogue.transaction():
            for path in paths:
                self._delete_details(path)
                self.tally.removed += self._catalogue.execute("DELETE FROM documents WHERE path = ?", (path,)).rowcount
        with self._catalogue.transaction():
            for path in paths:
                self._outputs.release(path)

    def finish(self) -> None:
        """FTS5 keeps deleted words until its index is merged. That is slow, so it is done for redacted text alone."""
        with self._catalogue.transaction():
            if self._catalogue.fact("purge"):
                self._catalogue.execute("INSERT INTO search (search) VALUES ('optimize')")
                self._catalogue.execute("DELETE FROM facts WHERE name = 'purge'")
            self._catalogue.set_fact("complete", True)

    def _would_lose(self, old: sqlite3.Row, record: ScannedFile) -> str | None:
        """Why an unchanged file now gives less than the user had, and did not ask to lose."""
        new = record.document
        if old["status"] == Status.ERROR:
            return None
        if new["error"] and not os.path.lexists(self._plan.folder / from_stored(record.path)):
            return "The file could no longer be reached."
        unopened = not new["sha256"] and not new["stamp"]
        if (new["sha256"] != old["sha256"] and not unopened) or asks_for_less(old["recipe"], new["recipe"]):
            return None
        if new["error_code"] == EncryptedDocumentError.code:
            return "To read the file again, give its password."
        query = "SELECT reference FROM warnings WHERE path = ? AND code = ?"
        recognised = [row[0] for row in self._catalogue.execute(query, (record.path, Code.TEXT_RECOGNISED))]
        if not new["stamp"] or (recognised and new["error"]):
            return f"The file could not be read again ({(new['error'] or 'a worker was killed').rstrip('.')})."
        return "Its recognised text could not be recognised again." if _loses_ocr(recognised, record) else None

    def _delete_details(self, path: str) -> None:
        self._catalogue.execute("DELETE FROM warnings WHERE path = ?", (path,))
        self._catalogue.execute("DELETE FROM pages WHERE path = ?", (path,))
        search.unindex(self._catalogue, path)
        recipe = self._catalogue.value("SELECT recipe FROM documents WHERE path = ?", path)
        if recipe and shows_redacted(recipe):
            self._catalogue.set_fact("purge", True)

    def _insert(self, record: ScannedFile) -> None:
        path, run = record.path, self._catalogue.executemany
        self._catalogue.execute(_upsert(tuple(record.document)), record.document)
        run("INSERT INTO warnings VALUES (?, ?, ?, ?, ?, ?, ?)", [(path, *row) for row in record.warnings])
        run("INSERT INTO pages VALUES (?, ?, ?, ?)", [(path, *row) for row in record.pages])
        search.index(self._catalogue, path, record.passages)


def _loses_ocr(recognised: list[str], record: ScannedFile) -> bool:
    """Whether OCR failed where it had worked. A page that is now trusted without it is no loss."""
    codes = [code for _, code, *_ in record.warnings]
    lost = (number for number, verdict, needs_ocr in record.pages if needs_ocr or verdict == Verdict.UNREADABLE)
    fewer = codes.count(Code.TEXT_RECOGNISED) < len(recognised)
    return (fewer and Code.NOT_VERIFIED in codes) or not set(recognised).isdisjoint(map(page_reference, lost))


@functools.cache
def _upsert(columns: tuple[str, ...]) -> str:
    """A row keeps its rowid, by which an open window knows it."""
    names, values = ", ".join(columns), ", ".join(f":{name}" for name in columns)
    return f"INSERT INTO documents ({names}) VALUES ({values}) ON CONFLICT (path) DO UPDATE SET ({names}) = ({values})"
