"""The catalogue as a table that is filtered, sorted and searched. A listing holds only its rows' numbers."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from inspector.corpus import search
from inspector.corpus.catalogue import Catalogue
from inspector.corpus.summary import FLAGGED, CatalogueOverview, overview, rank
from inspector.model import Code, Reference, Severity, Status


class FileGroup(Enum):
    """Each file is in exactly one group. The values are SQL conditions on `documents`."""

    OK = f"status = 'ok' AND NOT ({FLAGGED})"
    FLAGGED = FLAGGED
    EMPTY = "status = 'empty'"
    ERROR = "status = 'error'"


class SortOrder(Enum):
    """The values are the SQL terms to sort by."""

    FILE = ("path COLLATE NOCASE",)
    STATUS = (f"CASE status WHEN 'error' THEN 3 WHEN 'empty' THEN 2 ELSE {FLAGGED} END",)
    PAGES = ("n_pages",)
    CHARACTERS = ("n_chars",)
    WARNING = (rank("severity"), "coalesce(error_code, worst_warning)")


@dataclass(frozen=True, slots=True)
class ListingQuery:
    group: FileGroup | None = None
    code: Code | None = None
    query: str = ""
    order: SortOrder = SortOrder.FILE
    descending: bool = False


@dataclass(frozen=True, slots=True)
class Listing:
    view: ListingQuery = field(default_factory=ListingQuery)
    rows: Sequence[int] = ()
    passages: Sequence[int] = ()  # In a search, each row's first passage that matches.
    overview: CatalogueOverview = field(default_factory=CatalogueOverview)  # Of the whole catalogue, unfiltered.
    codes: dict[Code, int] = field(default_factory=dict)  # The files with each warning, also unfiltered.

    @property
    def counts(self) -> dict[FileGroup, int]:
        totals = self.overview.totals
        return {
            FileGroup.OK: totals.ok - totals.with_warnings,
            FileGroup.FLAGGED: totals.with_warnings,
            FileGroup.EMPTY: totals.empty,
            FileGroup.ERROR: totals.error,
        }


class ListingRow(NamedTuple):
    """One file of a listing."""

    path: str
    group: FileGroup
    pages: int | None
    characters: int
    severity: Severity | None
    error_code: str | None
    warning: Code | None  # The worst one.
    message: str  # Of the error, or else of that warning.
    reference: Reference | None  # Of the first warning.
    match: search.SearchHit | None


def make_listing(catalogue: Catalogue, view: ListingQuery) -> Listing:
    codes = catalogue.execute("SELECT code, count(DISTINCT path) FROM warnings GROUP BY code").fetchall()
    known = {code: files for code in Code for name, files in codes if name == code}
    rows, passages = _rows(catalogue, view)
    return Listing(view, rows, passages, overview(catalogue), known)


def _rows(catalogue: Catalogue, view: ListingQuery) -> tuple[list[int], list[int]]:
    holding = "FROM search JOIN passages ON id = search.rowid WHERE search MATCH ?"
    parameters: list[str] = [search.expression(catalogue, term) for term in search.terms(view.query)]
    source, passage = "documents", "0"
    conditions = [f"path IN (SELECT path {holding})" for _ in parameters[1:]]
    if parameters:
        source = f"(SELECT path, min(id) AS passage {holding} GROUP BY path) JOIN documents USING (path)"
        passage = "passage"
    if view.group:
        conditions.append(view.group.value)
    if view.code:
        conditions.append("path IN (SELECT path FROM warnings WHERE code = ?)")
        parameters.append(view.code)
    order = ", ".join(f"{term} {'DESC' if view.descending else 'ASC'}" for term in view.order.value)
    # The result comes as two JSON strings. Fetching row by row would take the GIL from the window once for each row.
    rows, passages = catalogue.execute(
        f"SELECT json_group_array(row), json_group_array(passage) FROM (SELECT documents.rowid AS row, {passage} AS"
        f" passage FROM {source} WHERE {' AND '.join(conditions) or 1} ORDER BY {order}, path)",
        parameters,
    ).fetchone()
    return json.loads(rows), json.loads(passages)


_SELECT_ROW = f"""
SELECT *, {FLAGGED} AS flagged,
    (SELECT message FROM warnings AS w WHERE w.path = d.path AND code = worst_warning
        ORDER BY {rank("w.severity")} DESC, number) AS message,
    (SELECT reference FROM warnings AS w WHERE w.path = d.path ORDER BY w.severity = 'info', number) AS reference
FROM documents AS d WHERE rowid = ?
"""


def listing_row(catalogue: Catalogue, listing: Listing, at: int) -> ListingRow | None:
    """The file at this position of a listing, or None if its row has been deleted since."""
    row = catalogue.execute(_SELECT_ROW, (listing.rows[at],)).fetchone()
    if not row:
        return None
    passage = listing.passages[at]
    groups = {Status.OK: FileGroup.FLAGGED if row["flagged"] else FileGroup.OK, Status.EMPTY: FileGroup.EMPTY}
    return ListingRow(
        path=row["path"],
        group=groups.get(row["status"], FileGroup.ERROR),
        pages=row["n_pages"],
        characters=row["n_chars"],
        severity=row["severity"] and Severity(row["severity"]),
        error_code=row["error_code"],
        warning=next((code for code in Code if code == row["worst_warning"]), None),
        message=row["error"].removeprefix(f"{row['error_code']}: ") if row["error"] else row["message"] or "",
        reference=row["reference"] and Reference(row["reference"]),
        match=search.first_match(catalogue, row["path"], passage, listing.view.query) if passage else None,
    )
