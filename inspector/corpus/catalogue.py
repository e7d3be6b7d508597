"""The SQLite catalogue: opening it, bringing it up to date, and letting only one scan write to it."""

from __future__ import annotations

import contextlib
import json
import os
import sqlite3
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from importlib import resources
from pathlib import Path, PurePath
from typing import Any, Literal, NamedTuple
from urllib.parse import quote

from inspector.corpus.errors import ScanError, scan_errors
from inspector.corpus.indexed_text import indexed
from inspector.corpus.network_disks import is_on_network
from inspector.corpus.settings import ScanSettings

FILE_NAME = "catalogue.db"
SCHEMA_VERSION = 2
_APPLICATION_ID = int.from_bytes(b"DocI")
# A SQLite file starts with these bytes, and has its application id at this place in its header.
_SQLITE_MAGIC, _APPLICATION_ID_BYTES = b"SQLite format 3\0", slice(68, 72)
# Our readers and our writer lock the file only for a moment. After this long, some other program must have it.
_BUSY_SECONDS = 30
# Enough for a scan that is just ending to release its lock, and short enough to refuse a second scan promptly.
_LOCK_SECONDS = 0.5
# Reading changes nothing, since the disk may be read-only. These stand in for what a catalogue of version 1 lacks.
_VERSION_1_VIEWS = (
    "CREATE TEMP VIEW warnings AS SELECT *, NULL AS id, NULL AS reason FROM main.warnings",
    "CREATE TEMP TABLE attachments (path, number, reference, name, status, error, error_code, kind, size_bytes,"
    " sha256, n_pages, pages_to_recognise)",
)


class NoCatalogueError(ScanError):
    remedy = "Make one with 'inspector scan FOLDER --output DIR'."


@dataclass(frozen=True, slots=True)
class CatalogueFacts:
    """The rows of the table `facts`."""

    folder: str | None = None  # The scanned folder, as `paths.to_stored` writes it.
    settings: ScanSettings | None = None
    complete: bool = False  # Whether the last scan finished.
    purge: bool = False  # Whether the search index may still hold deleted, redacted text.


def _address(file: PurePath, mode: str) -> str:
    """The path is escaped whole. `as_uri` would make a share's server the address's host, which SQLite refuses."""
    return f"file:{quote(os.fsencode(file), safe='')}?mode={mode}"


class Catalogue(sqlite3.Connection):
    """A connection, for one thread. Its rows are read by name."""

    def __init__(self, file: Path, mode: str, wait: float = _BUSY_SECONDS) -> None:
        super().__init__(_address(file.absolute(), mode), wait, isolation_level=None, uri=True)
        self.file, self.row_factory = file, sqlite3.Row

    @contextlib.contextmanager
    def transaction(self) -> Iterator[None]:
        self.execute("BEGIN")
        with self:
            yield

    def value(self, query: str, *parameters: object) -> Any:
        """The first column of a query's first row, or None."""
        row = self.execute(query, parameters).fetchone()
        return row and row[0]

    def insert(self, table: str, rows: Sequence[NamedTuple]) -> None:
        """Add rows whose fields are named after the table's columns."""
        if rows:
            columns = rows[0]._fields
            places = ", ".join("?" * len(columns))
            self.executemany(f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({places})", rows)

    def facts(self) -> CatalogueFacts:
        stored = {row["name"]: json.loads(row["value"]) for row in self.execute("SELECT * FROM facts")}
        return CatalogueFacts(**{one.name: stored[one.name] for one in fields(CatalogueFacts) if one.name in stored})

    def set_fact(self, name: Literal["folder", "settings", "complete", "purge"], value: object) -> None:
        self.execute("REPLACE INTO facts VALUES (?, ?)", (name, json.dumps(value, sort_keys=True)))

    def notice(self, path: str, message: str) -> None:
        """Record something that the user should know and that no row shows."""
        self.execute("REPLACE INTO notices VALUES (?, ?)", (path, message))

    def is_set_up(self) -> bool:
        """False for a new file. Another program's database, or a newer catalogue, is an error."""
        if not self.value("SELECT count(*) FROM sqlite_master"):
            return False
        if self.value("PRAGMA application_id") != _APPLICATION_ID:
            raise ScanError(f"{self.file} is another program's database, not a catalogue.")
        if (version := self.value("PRAGMA user_version")) > SCHEMA_VERSION:
            raise ScanError(
                f"{self.file} has schema version {version}, which is newer than this program's {SCHEMA_VERSION}.",
                "Update Document Inspector, or scan into another folder.",
            )
        return True

    def bring_up_to_date(self) -> None:
        """Set up or migrate the catalogue. It is one transaction, so a kill leaves it whole, at one version."""
        version = self.value("PRAGMA user_version") if self.is_set_up() else 0
        if version < SCHEMA_VERSION:
            names = ["schema.sql", *(f"migrations/{step}.sql" for step in range(2, SCHEMA_VERSION + 1))][version:]
            scripts = "".join(resources.files(__package__).joinpath(name).read_text("utf-8") for name in names)
            marks = f"PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {SCHEMA_VERSION};"
            self.create_function("indexed_text", 1, indexed)
            self.executescript(f"BEGIN; {scripts} {marks} COMMIT;")


def catalogue_file(location: Path) -> Path:
    """The catalogue of an output folder, or the file itself."""
    return location if location.is_file() else location / FILE_NAME


def is_catalogue(location: Path) -> bool:
    """Whether this is a catalogue of any version, or a folder that holds one."""
    try:
        with catalogue_file(location).open("rb") as file:
            header = file.read(_APPLICATION_ID_BYTES.stop)
    except OSError:
        return False
    return header.startswith(_SQLITE_MAGIC) and int.from_bytes(header[_APPLICATION_ID_BYTES]) == _APPLICATION_ID


@contextlib.contextmanager
def open_catalogue(location: Path, wait: float = _BUSY_SECONDS) -> Iterator[Catalogue]:
    """A consistent snapshot of a catalogue, even while a scan writes to it."""
    file = catalogue_file(location)
    missing = NoCatalogueError(f"There is no catalogue in {location}.")
    with scan_errors(file.parent):
        if not file.is_file():
            raise missing
        # Not opened read-only, because the first reader after a kill has to recover the log.
        with contextlib.closing(Catalogue(file, "rw", wait)) as catalogue, catalogue.transaction():
            if not catalogue.is_set_up():
                raise missing
            for statement in _VERSION_1_VIEWS if catalogue.value("PRAGMA user_version") == 1 else ():
                catalogue.execute(statement)
            yield catalogue


@contextlib.contextmanager
def open_catalogue_for_writing(output: Path) -> Iterator[Catalogue]:
    """Open or create the catalogue of an output folder, and keep other scans out of that folder."""
    with scan_errors(output):
        output.mkdir(parents=True, exist_ok=True)
        with _exclusive_lock(output), contextlib.closing(Catalogue(output / FILE_NAME, "rwc")) as catalogue:
            catalogue.execute("PRAGMA secure_delete = 1")
            catalogue.bring_up_to_date()
            if is_on_network(output.resolve()):  # WAL needs memory that all readers share.
                catalogue.execute("PRAGMA journal_mode = DELETE")
            else:
                catalogue.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")
            yield catalogue
            # Leaving WAL mode makes it a single file that works on a read-only disk. This fails while it is being read.
            with contextlib.suppress(sqlite3.OperationalError):
                catalogue.executescript("PRAGMA busy_timeout = 0; PRAGMA journal_mode = DELETE")


@contextlib.contextmanager
def _exclusive_lock(output: Path) -> Iterator[None]:
    """Lock the folder. SQLite's lock works on every system and between threads, and is freed if the process dies."""
    with contextlib.closing(sqlite3.connect(output / ".lock", timeout=_LOCK_SECONDS, isolation_level=None)) as lock:
        try:
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise ScanError(f"Another scan is writing to {output}.", "Wait for it to end.") from error
        yield
