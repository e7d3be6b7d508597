"""The catalogue as a table that is filtered, sorted and searched. For a clean file, it keeps only the row's number."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from inspector.corpus import search
from inspector.corpus.catalogue import Catalogue
from inspector.corpus.review import FileSummary, FolderReview, catalogued_file, folder_review
from inspector.corpus.summary import CatalogueOverview, overview
from inspector.model import Code
from inspector.review.documents import Decisions
from inspector.review.files import FileGroup, Harm, ReviewedFile

_CLEAN = FileSummary.of(ReviewedFile("", None, None, None, 0, ()))


class FileTrait(Enum):
    OPEN = "With open warnings"
    CONFIRMED = "With confirmed warnings"
    DISMISSED = "With dismissed findings"
    DUPLICATE = "Duplicates"


class SortOrder(Enum):
    FILE = auto()
    HARM = auto()
    WARNING = auto()
    OPEN = auto()
    PAGES = auto()
    CHARACTERS = auto()


_BY_PATH = "path COLLATE NOCASE"
_SQL_ORDERS = {SortOrder.FILE: _BY_PATH, SortOrder.PAGES: "n_pages", SortOrder.CHARACTERS: "n_chars"}
# These depend on the decisions, which the catalogue does not have.
_REVIEW_ORDERS: Mapping[SortOrder, Callable[[FileSummary], Harm | str | int]] = {
    SortOrder.HARM: lambda one: one.harm,
    SortOrder.WARNING: lambda one: one.worst.warning_caption if one.worst else "",
    SortOrder.OPEN: lambda one: one.counts.open,
}


@dataclass(frozen=True, slots=True)
class ListingQuery:
    group: FileGroup | None = None
    code: Code | None = None
    query: str = ""
    order: SortOrder = SortOrder.FILE
    descending: bool = False
    trait: FileTrait | None = None


@dataclass(frozen=True, slots=True)
class Listing:
    view: ListingQuery = field(default_factory=ListingQuery)
    rows: Sequence[int] = ()
    passages: Mapping[int, int] = field(default_factory=dict)  # In a search, each row's first passage that matches.
    overview: CatalogueOverview = field(default_factory=CatalogueOverview)  # Of the whole catalogue, unfiltered.
    review: FolderReview = field(default_factory=FolderReview)  # Also unfiltered.
    waiting: Sequence[int] = ()  # The positions in `rows` of the files with an open warning.

    def file_summary(self, row: int) -> FileSummary:
        """For a clean file, one that has no findings and names no file."""
        return self.review.file_summaries.get(row, _CLEAN)


class ListingRow(NamedTuple):
    """One file of a listing."""

    file_summary: FileSummary
    match: search.SearchHit | None
    has_duplicate: bool

    @property
    def path(self) -> str:
        return self.file_summary.file.path


def make_listing(catalogue: Catalogue, view: ListingQuery, decisions: Mapping[str, Decisions] | None = None) -> Listing:
    review = folder_review(catalogue, decisions or {})
    rows, passages = _rows(catalogue, view)
    if view.group or view.code or view.trait:
        rows = [row for row in rows if _passes(row, review, view)]
    if key := _REVIEW_ORDERS.get(view.order):
        rows.sort(key=lambda row: key(review.file_summaries.get(row, _CLEAN)), reverse=view.descending)
    waiting = [at for at, row in enumerate(rows) if review.file_summaries.get(row, _CLEAN).counts.open]
    return Listing(view, rows, passages, overview(catalogue), review, waiting)


def _passes(row: int, review: FolderReview, view: ListingQuery) -> bool:
    one = review.file_summaries.get(row, _CLEAN)
    if view.group not in (None, one.group) or (view.code and view.code not in one.codes):
        return False
    match view.trait:
        case FileTrait.OPEN if view.code:
            return any(listed.is_open and listed.finding.code == view.code for listed in one.file.findings)
        case FileTrait.OPEN:
            return bool(one.counts.open)
        case FileTrait.CONFIRMED:
            return bool(one.counts.confirmed)
        case FileTrait.DISMISSED:
            return bool(one.counts.dismissed)
    return not view.trait or row in review.duplicates


def _rows(catalogue: Catalogue, view: ListingQuery) -> tuple[list[int], dict[int, int]]:
    holding = "FROM search JOIN passages ON id = search.rowid WHERE search MATCH ?"
    parameters: list[str] = [search.expression(catalogue, term) for term in search.terms(view.query)]
    source, passage = "documents", "0"
    conditions = [f"path IN (SELECT path {holding})" for _ in parameters[1:]]
    if parameters:
        source = f"(SELECT path, min(id) AS passage {holding} GROUP BY path) JOIN documents USING (path)"
        passage = "passage"
    term = _SQL_ORDERS.get(view.order)
    order = f"{term} {'DESC' if view.descending else 'ASC'}" if term else _BY_PATH
    # The result comes as two JSON strings. Fetching row by row would take the GIL from the window once for each row.
    found, passages = catalogue.execute(
        f"SELECT json_group_array(row), json_group_array(passage) FROM (SELECT documents.rowid AS row, {passage} AS"
        f" passage FROM {source} WHERE {' AND '.join(conditions) or 1} ORDER BY {order}, path)",
        parameters,
    ).fetchone()
    rows = json.loads(found)
    return rows, dict(zip(rows, json.loads(passages), strict=True)) if parameters else {}


def paths_in(catalogue: Catalogue, rows: Sequence[int]) -> list[str]:
    query = "SELECT documents.path FROM json_each(?) JOIN documents ON documents.rowid = value ORDER BY key"
    return [row["path"] for row in catalogue.execute(query, [json.dumps(rows)])]


def listing_row(catalogue: Catalogue, listing: Listing, at: int) -> ListingRow | None:
    """The file at this position of a listing, or None if its row has been deleted since."""
    number = listing.rows[at]
    if not (row := catalogue.execute("SELECT * FROM documents WHERE rowid = ?", [number]).fetchone()):
        return None
    file_summary = listing.review.file_summaries.get(number) or FileSummary.of(catalogued_file(row))
    passage = listing.passages.get(number)
    match = search.first_match(catalogue, row["path"], passage, listing.view.query) if passage else None
    return ListingRow(file_summary, match, number in listing.review.duplicates)
