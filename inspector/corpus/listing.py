"""The catalogue as a table that is filtered, sorted and searched. A listing holds only its rows' numbers."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, NamedTuple

from inspector.corpus import search
from inspector.corpus.catalogue import Catalogue
from inspector.corpus.summary import FLAGGED, CatalogueOverview, overview, rank
from inspector.model import Code, Reference, Severity, Status


class FileGroup(Enum):
    """Each file is in one. The values are conditions on `documents`."""

    OK = f"status = 'ok' AND NOT ({FLAGGED})"
    FLAGGED = FLAGGED
    EMPTY = "status = 'empty'"
    ERROR = "status = 'error'"


class SortOrder(Enum):
    """The values are the terms to sort by."""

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
    overview: CatalogueOverview = field(default_factory=CatalogueOverview)  # Like `codes`, of the whole catalogue.
    codes: dict[Code, int] = field(default_factory=dict)  # Files with each warning.

    @property
    def counts(self) -> dict[FileGroup, int]:
        totals = self.overview.totals
        files = totals.ok - totals.with_warnings, totals.with_warnings, totals.empty, totals.error
        return dict(zip(FileGroup, files, strict=True))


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
    return Listing(view, *_rows(catalogue, view), overview(catalogue), known)


def _rows(catalogue: Catalogue, view: ListingQuery) -> tuple[list[int], list[int]]:
    holding = "FROM search JOIN passages ON id = search.rowid WHERE search MATCH ?"
    parameters: list[Any] = [search.expression(term) for term in search.terms(view.query)]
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
    # As two strings, the rows reach Python without a turn of the GIL for each.
    rows, passages = catalogue.execute(
        f"SELECT json_group_array(row), json_group_array(passage) FROM (SELECT documents.rowid AS row, {passage} AS"
        f" passage FROM {source} WHERE {' AND '.join(conditions) or 1} ORDER BY {order}, path)",
        parameters,
    ).fetchone()
    return json.loads(rows), json.loads(passages)


_LINE = f"""
SELECT *, {FLAGGED} AS flagged,
    (SELECT message FROM warnings AS w WHERE w.path = d.path AND code = worst_warning
        ORDER BY {rank("w.severity")} DESC, number) AS message,
    (SELECT reference FROM warnings AS w WHERE w.path = d.path ORDER BY w.severity = 'info', number) AS reference
FROM documents AS d WHERE rowid = ?
"""


def listing_row(catalogue: Catalogue, listing: Listing, at: int) -> ListingRow | None:
    """The file in this place of a listing, or None if it has gone since."""
    row = catalogue.execute(_LINE, (listing.rows[at],)).fetchone()
    if not row:
        return None
    passage = listing.passages[at]
    groups = {Status.OK: FileGroup.FLAGGED if row["flagged"] else FileGroup.OK, Status.EMPTY: FileGroup.EMPTY}
    return ListingRow(
        row["path"],
        groups.get(row["status"], FileGroup.ERROR),
        row["n_pages"],
        row["n_chars"],
        row["severity"] and Severity(row["severity"]),
        row["error_code"],
        next((code for code in Code if code == row["worst_warning"]), None),
        row["error"].partition(": ")[2] if row["error"] else row["message"] or "",
        row["reference"] and Reference(row["reference"]),
        search.first_match(catalogue, row["path"], passage, listing.view.query) if passage else None,
    )
