"""The baseline as a file: JSON with one finding on each line, sorted, so that a change can be reviewed in a diff."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, NamedTuple

import msgspec

from inspector.export.files import path_from, write_file
from inspector.intake import is_url
from inspector.model import DocumentExtractionError, Reference, Severity, references
from inspector.model.warning_ids import ID_PATTERN
from inspector.review.findings import Decision, Finding, ReviewState

_FORMAT, _VERSION = "document-inspector-baseline", 1
_UPLOAD_PREFIX = "<stdin>/"


class BaselineError(DocumentExtractionError):
    remedy = "Mend it, or delete it and write a new one with --update-baseline."


class BaselineEntry(NamedTuple):
    """The decisions about one version of one file."""

    location: str  # As `full_location` gives it. The file has paths from its own folder, so it can move with them.
    sha256: str | None
    decisions: tuple[Decision, ...]


class _FindingLine(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    reference: Annotated[str, msgspec.Meta(pattern=references.PATTERN)]
    code: str
    severity: Severity
    id: Annotated[str, msgspec.Meta(pattern=ID_PATTERN)]
    state: ReviewState
    note: str = ""


class _FileLines(msgspec.Struct, forbid_unknown_fields=True):
    path: str
    sha256: str | None
    findings: list[_FindingLine]


def upload_location(name: str) -> str:
    """The location of standard input under this name, which is no path."""
    return _UPLOAD_PREFIX + name


def is_local(location: str) -> bool:
    return not is_url(location) and not location.startswith(_UPLOAD_PREFIX)


def full_location(location: str | Path) -> str:
    """One spelling for a file, whatever the working folder is. A file that is a link keeps its own name."""
    if not is_local(os.fspath(location)):
        return os.fspath(location)
    path = Path(location)
    return os.fspath(Path(os.path.realpath(path.parent), path.name))


def _written_location(location: str, folder: Path) -> str:
    return path_from(folder, location) if is_local(location) else location


def _entry(lines: _FileLines, folder: Path) -> BaselineEntry:
    decisions = tuple(
        Decision(Finding(one.id, one.code, one.severity, Reference(one.reference)), one.state, one.note)
        for one in lines.findings
    )
    return BaselineEntry(
        full_location(folder / lines.path) if is_local(lines.path) else lines.path, lines.sha256, decisions
    )


def read_baseline(path: Path) -> list[BaselineEntry]:
    """Raises a `BaselineError` that names the file and its fault."""
    try:
        data = json.loads(path.read_bytes())
        if not isinstance(data, dict) or data.get("format") != _FORMAT:
            raise BaselineError(f"{path} is not a baseline.", "Check the path.")
        if data.get("version") != _VERSION:
            message = (
                f"The baseline {path} has version {data.get('version')}, and this program reads version {_VERSION}."
            )
            raise BaselineError(message, "Update Document Inspector.")
        folder = Path(full_location(path)).parent
        return [_entry(lines, folder) for lines in msgspec.convert(data.get("files"), list[_FileLines])]
    except FileNotFoundError as error:
        raise BaselineError(
            f"There is no baseline {path}.", "Check the path, or write one with --update-baseline."
        ) from error
    except OSError as error:
        raise BaselineError(
            f"The baseline {path} could not be read: {error.strerror}.", "Check the path and its permissions."
        ) from error
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise BaselineError(f"The baseline {path} is broken: {error}.") from error


def _reading_order(decision: Decision) -> tuple[object, ...]:
    finding, place = decision.finding, decision.finding.reference
    return place.attachments, place.number or 0, place, finding.code, finding.id


def _finding_line(decision: Decision) -> str:
    finding = decision.finding
    line = _FindingLine(
        str(finding.reference), finding.code, finding.severity, finding.id, decision.state, decision.note
    )
    return "      " + json.dumps(msgspec.to_builtins(line), ensure_ascii=False)


def _file_lines(entry: BaselineEntry) -> str:
    findings = ",\n".join(map(_finding_line, sorted(entry.decisions, key=_reading_order)))
    path, sha256 = json.dumps(entry.location, ensure_ascii=False), json.dumps(entry.sha256)
    return f'\n    {{"path": {path},\n     "sha256": {sha256},\n     "findings": [\n{findings}\n    ]}}'


def write_baseline(path: Path, entries: Iterable[BaselineEntry]) -> None:
    """Write the whole file or leave it as it was. The same decisions always give the same bytes."""
    folder = Path(full_location(path)).parent
    written = [one._replace(location=_written_location(one.location, folder)) for one in entries if one.decisions]
    files = ",".join(map(_file_lines, sorted(written, key=lambda one: (one.location, one.sha256 or ""))))
    write_file(path, f'{{\n  "format": "{_FORMAT}",\n  "version": {_VERSION},\n  "files": [{files}\n  ]\n}}\n')
