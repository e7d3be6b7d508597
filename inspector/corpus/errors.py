"""The errors that stop a scan. An unreadable document is not one of them: it gets a row like any other."""

from __future__ import annotations

import contextlib
import sqlite3
from collections.abc import Iterator
from pathlib import Path

from inspector.intake.scratch import NO_ROOM
from inspector.model import DocumentExtractionError


class ScanError(DocumentExtractionError):
    """The folder, the output or the catalogue cannot be used."""

    remedy = "Choose another output folder."


@contextlib.contextmanager
def scan_errors(output: Path) -> Iterator[None]:
    """Turn errors of the disk and the database into a `ScanError`."""
    full = ScanError(f"The disk is full, so {output} could not be written.", "Make room and scan again to go on.")
    try:
        yield
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", None)
        if code == sqlite3.SQLITE_FULL:
            raise full from error
        broken = code in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT)
        remedy = "Move it away and scan again." if broken else "Check the permissions and the room on the disk."
        raise ScanError(f"The catalogue in {output} could not be used: {error}.", remedy) from error
    except OSError as error:
        if error.errno in NO_ROOM:
            raise full from error
        raise ScanError(f"{error.filename or output} could not be used: {error.strerror or error}.") from error
