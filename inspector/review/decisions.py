"""An analyst's decisions, kept in the user's data folder by a file's content and a finding's id."""

from __future__ import annotations

import contextlib
import sqlite3
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, Self

import platformdirs

from inspector.model import DocumentExtractionError, Reference, Severity
from inspector.review.findings import Decision, Finding, ReviewState

_APPLICATION_ID, _VERSION = int.from_bytes(b"DocD"), 1
_TABLE = """CREATE TABLE decisions (
    sha256 TEXT NOT NULL, id TEXT NOT NULL, code TEXT NOT NULL, severity TEXT NOT NULL, reference TEXT NOT NULL,
    state TEXT NOT NULL, note TEXT NOT NULL, PRIMARY KEY (sha256, id)
) WITHOUT ROWID"""
_BUSY_SECONDS = 10  # Another window holds the lock for milliseconds. After this long, something else has it.


class DecisionStoreError(DocumentExtractionError):
    remedy = "Check that its folder can be written. If the file is damaged, move it away to start afresh."


class DecisionChange(NamedTuple):
    """What happened to one finding. None stands for open."""

    sha256: str
    id: str
    before: Decision | None
    after: Decision | None


def user_data_folder() -> Path:
    return platformdirs.user_data_path("document-inspector", appauthor=False)


def default_store_path() -> Path:
    return user_data_folder() / "decisions.db"


def _decision(row: sqlite3.Row) -> Decision:
    finding = Finding(row["id"], row["code"], Severity(row["severity"]), Reference(row["reference"]))
    return Decision(finding, ReviewState(row["state"]), row["note"])


class DecisionStore:
    """Each call is one transaction, so windows and threads that share the file lose none of each other's work.

    The file holds no document's text, name or path. Every method may raise a `DecisionStoreError`.
    """

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or default_store_path()
        self._lock = threading.Lock()
        with self._errors(), contextlib.ExitStack() as on_failure:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._database = sqlite3.connect(self.path, _BUSY_SECONDS, isolation_level=None, check_same_thread=False)
            on_failure.callback(self.close)
            self._database.row_factory = sqlite3.Row
            self._database.execute("PRAGMA secure_delete = 1")
            with self._transaction(write=True):
                self._set_up()
                self._seen_version = self._pragma("data_version")
            on_failure.pop_all()

    def _pragma(self, name: str) -> int:
        return int(self._database.execute(f"PRAGMA {name}").fetchone()[name])

    def _set_up(self) -> None:
        if not self._pragma("schema_version"):
            self._database.execute(_TABLE)
            self._database.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
            self._database.execute(f"PRAGMA user_version = {_VERSION}")
        elif self._pragma("application_id") != _APPLICATION_ID:
            raise DecisionStoreError(f"{self.path} is another program's database.", "Move it away.")
        elif self._pragma("user_version") > _VERSION:
            raise DecisionStoreError(f"A newer version wrote {self.path}.", "Update Document Inspector.")

    @contextlib.contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError, ValueError) as error:
            raise DecisionStoreError(f"The decisions in {self.path} could not be used: {error}.") from error

    @contextlib.contextmanager
    def _transaction(self, write: bool = False) -> Iterator[None]:
        with self._lock, self._errors(), self._database:
            self._database.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            yield

    def _read(self, sha256: str) -> dict[str, Decision]:
        rows = self._database.execute("SELECT * FROM decisions WHERE sha256 = ?", [sha256])
        return {row["id"]: _decision(row) for row in rows}

    def _get(self, sha256: str, finding_id: str) -> Decision | None:
        query = "SELECT * FROM decisions WHERE sha256 = ? AND id = ?"
        row = self._database.execute(query, [sha256, finding_id]).fetchone()
        return _decision(row) if row else None

    def _put(self, sha256: str, finding_id: str, decision: Decision | None) -> DecisionChange:
        before = self._get(sha256, finding_id)
        if decision:
            finding = decision.finding
            values = (
                sha256,
                finding_id,
                finding.code,
                finding.severity,
                finding.reference,
                decision.state,
                decision.note,
            )
            self._database.execute("REPLACE INTO decisions VALUES (?, ?, ?, ?, ?, ?, ?)", values)
        else:
            self._database.execute("DELETE FROM decisions WHERE sha256 = ? AND id = ?", [sha256, finding_id])
        return DecisionChange(sha256, finding_id, before, decision)

    def decisions(self, sha256: str) -> dict[str, Decision]:
        """The decisions about the file with this content, by finding id."""
        with self._transaction():
            return self._read(sha256)

    def all_decisions(self) -> dict[str, dict[str, Decision]]:
        """By content and then by finding id. For a folder, this is quicker than asking for each file."""
        found: dict[str, dict[str, Decision]] = {}
        with self._transaction():
            for row in self._database.execute("SELECT * FROM decisions"):
                found.setdefault(row["sha256"], {})[row["id"]] = _decision(row)
        return found

    def decide(
        self, findings: Mapping[str, Iterable[Finding]], state: ReviewState | None, note: str | None = None
    ) -> list[DecisionChange]:
        """Decide on these findings, given by their file's content. A state of None opens them again.

        Without a `note`, each keeps the one that it has.
        """

        def note_for(sha256: str, finding: Finding) -> str:
            earlier = self._get(sha256, finding.id) if note is None else None
            return earlier.note if earlier else note or ""

        with self._transaction(write=True):
            return [
                self._put(sha256, one.id, Decision(one, state, note_for(sha256, one)) if state else None)
                for sha256, own in findings.items()
                for one in own
            ]

    def undo(self, changes: Sequence[DecisionChange]) -> list[DecisionChange]:
        """Take back what a call returned, unless another window has decided since. To redo, undo the result."""
        with self._transaction(write=True):
            return [
                self._put(one.sha256, one.id, one.before)
                for one in reversed(changes)
                if self._get(one.sha256, one.id) == one.after
            ]

    def changed_elsewhere(self) -> bool:
        """Whether another window has written since the last call. It is quick enough for a timer."""
        with self._transaction():
            seen, self._seen_version = self._seen_version, self._pragma("data_version")
            return seen != self._seen_version

    def export_baseline(self, path: Path, files: Mapping[str, str], notes: bool = True) -> int:
        """Write the decisions about these files, given as each location's content. Returns their number.

        Files with the same content share their decisions, which are counted once.
        """
        from inspector.review.baseline_file import BaselineEntry, full_location, write_baseline

        with self._transaction():
            entries = [
                BaselineEntry(
                    full_location(location),
                    sha256,
                    tuple(one if notes else one._replace(note="") for one in self._read(sha256).values()),
                )
                for location, sha256 in files.items()
            ]
        write_baseline(path, entries)
        return sum({entry.sha256: len(entry.decisions) for entry in entries}.values())

    def import_baseline(self, path: Path) -> list[DecisionChange]:
        """Add a baseline's decisions, or raise a `BaselineError`. A finding that is decided here stays as it is."""
        from inspector.review.baseline_file import read_baseline

        entries, changes = read_baseline(path), []
        with self._transaction(write=True):
            for sha256, theirs in ((entry.sha256, one) for entry in entries if entry.sha256 for one in entry.decisions):
                if self._get(sha256, theirs.finding.id) is None:
                    changes.append(self._put(sha256, theirs.finding.id, theirs))
        return changes

    def clear(self) -> None:
        """Forget every decision. The notes are overwritten on the disk."""
        with self._transaction(write=True):
            self._database.execute("DELETE FROM decisions")

    def close(self) -> None:
        with self._lock:
            self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
