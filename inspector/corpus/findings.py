"""A catalogue's findings, for a baseline or an analyst's decisions."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path

from inspector.corpus.catalogue import Catalogue
from inspector.corpus.paths import from_stored
from inspector.model import Ocr, Reference, Severity, Status
from inspector.model.options import parse_pages
from inspector.review.findings import CheckedFile, Finding, coverage, status_findings

# A row that a version before 0.3.0 wrote has no id. The next scan reads its file again.
_WARNINGS = "SELECT id, code, severity, reference FROM warnings WHERE path = ? AND id IS NOT NULL ORDER BY number"


def checked_files(catalogue: Catalogue) -> Iterator[CheckedFile]:
    """Every file, the clean ones too."""
    facts = catalogue.facts()
    folder, settings = Path(from_stored(facts.folder or "")), facts.settings or {}
    pages = parse_pages(str(settings["pages"])) if "pages" in settings else None
    for file in catalogue.execute("SELECT path, sha256, status, error_code FROM documents ORDER BY path"):
        rows = catalogue.execute(_WARNINGS, [file["path"]])
        findings = [
            Finding(row["id"], row["code"], Severity(row["severity"]), Reference(row["reference"])) for row in rows
        ]
        findings += status_findings(Status(file["status"]), file["error_code"], findings)
        covers = coverage(findings, pages, ocr=settings.get("ocr") != Ocr.NEVER)
        yield CheckedFile(os.fspath(folder / from_stored(file["path"])), file["sha256"], findings, covers)
