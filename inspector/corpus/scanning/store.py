"""Writing results to the catalogue and `clean/`, in an order that stays consistent if the scan is killed."""

from __future__ import annotations

import os
from collections.abc import Sequence
from enum import Enum

from inspector.corpus import search
from inspector.corpus.catalogue import Catalogue
from inspector.corpus.paths import from_stored
from inspector.corpus.scanning.outputs import OutputFolder
from inspector.corpus.scanning.reading import FileResult
from inspector.corpus.scanning.records import ScannedFile, StoredDocument, iso_time
from inspector.corpus.settings import ScanPlan, asks_for_less, shows_redacted
from inspector.model import Code, EncryptedDocumentError, Reference, Status, Verdict, page_reference

_COLUMNS = ", ".join(StoredDocument._fields)
_VALUES = ", ".join(f":{name}" for name in StoredDocument._fields)
_SELECT_DOCUMENT = f"SELECT {_COLUMNS} FROM documents WHERE path = ?"
# Unlike REPLACE, this keeps the rowid, by which an open window refers to the row.
_UPSERT_DOCUMENT = (
    f"INSERT INTO documents ({_COLUMNS}) VALUES ({_VALUES}) ON CONFLICT (path) DO UPDATE SET ({_COLUMNS}) = ({_VALUES})"
)


class _KeepReason(Enum):
    """Why a file's earlier text was kept. The values are the sentences for the notice."""

    UNREACHABLE = "The file could no longer be reached."
    NO_PASSWORD = "To read the file again, give its password."
    READ_FAILED = "The file could not be read again ({error})."
    WORKER_KILLED = "The file could not be read again (a worker was killed)."
    OCR_FAILED = "Its recognised text could not be recognised again."

    def notice(self, error: str | None) -> str:
        return "The text of an earlier scan was kept. " + self.value.format(error=(error or "").rstrip("."))


class ResultStore:
    def __init__(self, catalogue: Catalogue, outputs: OutputFolder, plan: ScanPlan) -> None:
        self._catalogue, self._outputs, self._plan = catalogue, outputs, plan
        self.files_read = self.files_removed = 0

    def save(self, results: Sequence[FileResult]) -> None:
        """Claim the outputs, write them, and then store the rows.

        Meanwhile an old row has no stamp, so that the next scan reads its file again if this one is killed.
        """
        records = []
        with self._catalogue.transaction():
            for result in results:
                if not isinstance(result, ScannedFile):
                    values = result.stamp, iso_time(result.modified), result.path
                    self._catalogue.execute("UPDATE documents SET stamp = ?, updated_at = ? WHERE path = ?", values)
                    continue
                old = self._stored_document(result.path)
                if old and (reason := self._reason_to_keep(old, result)):
                    self._catalogue.notice(result.path, reason.notice(result.document.error))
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
                failed_again = old and old.error and not record.document.stamp
                self.files_read += not (failed_again and old == record.document)

    def remove(self, paths: Sequence[str]) -> None:
        """Delete the rows, then the outputs, and then their claims, so that a killed scan leaves no unclaimed file."""
        with self._catalogue.transaction():
            for path in paths:
                self._delete_details(path)
                self.files_removed += self._catalogue.execute("DELETE FROM documents WHERE path = ?", (path,)).rowcount
        with self._catalogue.transaction():
            for path in paths:
                self._outputs.release(path)

    def finish(self) -> None:
        """Mark the scan as complete."""
        with self._catalogue.transaction():
            # FTS5 keeps deleted words until its index is merged. That is slow, so it is done only for redacted text.
            if self._catalogue.facts().purge:
                self._catalogue.execute("INSERT INTO search (search) VALUES ('optimize')")
                self._catalogue.execute("DELETE FROM facts WHERE name = 'purge'")
            self._catalogue.set_fact("complete", True)

    def _stored_document(self, path: str) -> StoredDocument | None:
        row = self._catalogue.execute(_SELECT_DOCUMENT, (path,)).fetchone()
        return StoredDocument(**row) if row else None

    def _reason_to_keep(self, old: StoredDocument, record: ScannedFile) -> _KeepReason | None:
        """Why the earlier text must stay: the file is unchanged, but now gives less than the user had."""
        new = record.document
        if old.status == Status.ERROR:
            return None
        if new.error and not os.path.lexists(self._plan.folder / from_stored(record.path)):
            return _KeepReason.UNREACHABLE
        unopened = not new.sha256 and not new.stamp
        if (new.sha256 != old.sha256 and not unopened) or asks_for_less(old.recipe, new.recipe):
            return None
        if new.error_code == EncryptedDocumentError.code or self._loses_attachment(record):
            return _KeepReason.NO_PASSWORD
        query = "SELECT reference FROM warnings WHERE path = ? AND code = ?"
        rows = self._catalogue.execute(query, (record.path, Code.TEXT_RECOGNISED))
        recognised = [Reference(row["reference"]) for row in rows]
        if not new.stamp or (recognised and new.error):
            return _KeepReason.READ_FAILED if new.error else _KeepReason.WORKER_KILLED
        return _KeepReason.OCR_FAILED if _loses_ocr(recognised, record) else None

    def _loses_attachment(self, record: ScannedFile) -> bool:
        """Whether an attachment that an earlier scan opened with a password is locked now."""
        query = "SELECT 1 FROM attachments WHERE path = ? AND reference = ? AND status = 'ok'"
        locked = (one for one in record.attachments if one.error_code == EncryptedDocumentError.code)
        return any(self._catalogue.value(query, record.path, one.reference) for one in locked)

    def _delete_details(self, path: str) -> None:
        self._catalogue.execute("DELETE FROM warnings WHERE path = ?", (path,))
        self._catalogue.execute("DELETE FROM pages WHERE path = ?", (path,))
        self._catalogue.execute("DELETE FROM attachments WHERE path = ?", (path,))
        search.unindex(self._catalogue, path)
        recipe = self._catalogue.value("SELECT recipe FROM documents WHERE path = ?", path)
        if recipe and shows_redacted(recipe):
            self._catalogue.set_fact("purge", True)

    def _insert(self, record: ScannedFile) -> None:
        self._catalogue.execute(_UPSERT_DOCUMENT, record.document._asdict())
        self._catalogue.insert("warnings", record.warnings)
        self._catalogue.insert("pages", record.pages)
        self._catalogue.insert("attachments", record.attachments)
        search.index(self._catalogue, record.path, record.passages)


def _loses_ocr(recognised: list[Reference], record: ScannedFile) -> bool:
    """Whether OCR failed where it had worked. A page that is now trusted without OCR is no loss."""
    codes = [warning.code for warning in record.warnings]
    lost = (page.number for page in record.pages if page.needs_ocr or page.verdict == Verdict.UNREADABLE)
    fewer = codes.count(Code.TEXT_RECOGNISED) < len(recognised)
    lost_in_attachments = (
        page_reference(int(number)).under(one.reference.attachments)
        for one in record.attachments
        if one.pages_to_recognise
        for number in one.pages_to_recognise.split(",")
    )
    lost_again = not set(recognised).isdisjoint([*map(page_reference, lost), *lost_in_attachments])
    return (fewer and Code.NOT_VERIFIED in codes) or lost_again
