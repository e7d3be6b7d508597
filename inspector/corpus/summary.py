"""A scanned folder in numbers and in a few words, for the window and the reports alike."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from inspector.corpus.catalogue import Catalogue
from inspector.corpus.settings import ScanSettings
from inspector.model import Severity
from inspector.model.phrases import count, need_a_look
from inspector.model.summary import Summary

# The SQL condition for a file that was read but has a warning above `info`.
FLAGGED = "status = 'ok' AND coalesce(severity, 'info') != 'info'"
_TOTALS = f"""
SELECT count(*) AS files, total(status = 'ok') AS ok, total(status = 'empty') AS empty,
    total(status = 'error') AS error, total({FLAGGED}) AS with_warnings, total(n_pages) AS pages,
    total(n_pages_to_recognise) AS pages_needing_ocr, total(n_chars) AS characters
FROM documents
"""


def severity_rank_sql(column: str) -> str:
    """SQL that turns the severity in a column into a number, higher for worse."""
    return f"CASE {column} WHEN 'error' THEN 3 WHEN 'warning' THEN 2 WHEN 'info' THEN 1 ELSE 0 END"


class Totals(NamedTuple):
    files: int = 0
    ok: int = 0
    empty: int = 0
    error: int = 0
    with_warnings: int = 0  # Of those that are ok.
    pages: int = 0
    pages_needing_ocr: int = 0
    characters: int = 0

    @property
    def faults(self) -> str:
        """`2 could not be read, 5 with warnings`."""
        kinds = (self.error, "could not be read"), (self.empty, "without text"), (self.with_warnings, "with warnings")
        return ", ".join(f"{files:,} {words}" for files, words in kinds if files)


@dataclass(frozen=True, slots=True)
class CatalogueOverview:
    folder: str | None = None  # As `paths.to_stored` writes it.
    complete: bool = True
    settings: ScanSettings = field(default_factory=dict)
    totals: Totals = field(default_factory=Totals)
    notices: int = 0
    first_notice: str | None = None


def overview(catalogue: Catalogue) -> CatalogueOverview:
    facts, totals = catalogue.facts(), catalogue.execute(_TOTALS).fetchone()
    return CatalogueOverview(
        folder=facts.folder,
        complete=facts.complete,
        settings=facts.settings or {},
        totals=Totals(**{name: int(totals[name]) for name in Totals._fields}),
        notices=catalogue.value("SELECT count(*) FROM notices"),
        first_notice=catalogue.value("SELECT path || ': ' || message FROM notices ORDER BY path"),
    )


def worst_finding(catalogue: Catalogue) -> Severity | None:
    """A notice counts as an error, since the output may then differ from the folder."""
    if catalogue.value("SELECT 1 FROM notices"):
        return Severity.ERROR
    found = catalogue.value(f"SELECT severity FROM documents ORDER BY {severity_rank_sql('severity')} DESC LIMIT 1")
    return Severity(found) if found else None


def summarise(folder: CatalogueOverview) -> Summary:
    """The answer to "can I trust this folder?"."""
    totals = folder.totals
    files = count(totals.files, "file")
    detail = f"{totals.faults}." if totals.faults else f"{files} checked, no faults found."
    if folder.first_notice:
        more = folder.notices - 1
        detail = folder.first_notice + (f" The report has {count(more, 'more notice')}." if more else "")
    if not folder.complete:
        return Summary(Severity.WARNING, f"The scan has not finished: {files} so far", detail)
    if bad := totals.error + totals.empty + totals.with_warnings:
        severity = Severity.WARNING if bad == totals.with_warnings else Severity.ERROR
        return Summary(severity, need_a_look(bad, totals.files), detail)
    if folder.notices:
        return Summary(Severity.WARNING, f"The scan left {count(folder.notices, 'notice')}", detail)
    if not totals.files:
        return Summary(Severity.INFO, "The folder has no files", "There was nothing to read.")
    return Summary(None, "No faults found in any file", detail)
