"""The quality report of a catalogue, as plain data."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import NamedTuple

from inspector.corpus.catalogue import Catalogue
from inspector.corpus.summary import FLAGGED, CatalogueOverview, overview, severity_rank_sql
from inspector.model import Code
from inspector.model.ranges import consecutive_ranges

_NEWEST = 3  # Documents listed for each category: enough to see how current it is.
# What makes files duplicates. Incomplete text proves nothing, since two different scans may yield only the same
# stamped line, so such files are compared by their bytes.
_CONTENT = "iif(severity = 'error', sha256, text_sha256)"
DUPLICATES = f"""SELECT path, original, iif(sha256 = original_sha256, 'bytes', 'text') AS same FROM documents JOIN (
    SELECT {_CONTENT} AS content, min(path) AS original, sha256 AS original_sha256
    FROM documents WHERE size_bytes GROUP BY 1 HAVING count(*) > 1
) ON content = {_CONTENT} WHERE path != original ORDER BY original, path"""


class ReportSection(NamedTuple):
    key: str
    title: str
    columns: list[str]
    rows: Sequence[tuple[str | int | None, ...]]
    total: int  # The number of rows before the list was cut.


class QualityReport(NamedTuple):
    overview: CatalogueOverview
    sections: list[ReportSection]


_SECTIONS = {
    "notices": ("Notices", "SELECT path, message FROM notices ORDER BY path"),
    "error_reasons": (
        "Errors by reason",
        "SELECT error_code AS reason, count(*) AS files FROM documents WHERE status = 'error'"
        " GROUP BY 1 ORDER BY 2 DESC, 1",
    ),
    "errors": (
        "Files that could not be read",
        "SELECT path, error_code AS reason, substr(error, length(error_code) + 3) AS message FROM documents"
        " WHERE status = 'error' ORDER BY error_code = 'unsupported', path",
    ),
    "unread_attachments": (
        "Attachments that could not be read",
        "SELECT path, name, error_code AS reason, substr(error, length(error_code) + 3) AS message FROM attachments"
        " WHERE status = 'error' ORDER BY error_code = 'unsupported', path, number",
    ),
    "empty": (
        "Files without text",
        "SELECT path, coalesce(worst_warning, 'no-words') AS reason FROM documents WHERE status = 'empty' ORDER BY 1",
    ),
    "flagged": (
        "Files with warnings, by their worst",
        f"""SELECT path, code AS warning, reference, message FROM (
            SELECT path, code, reference, message, severity, min(number) FROM warnings WHERE (path, code, severity) IN (
                SELECT path, worst_warning, severity FROM documents WHERE {FLAGGED}
            ) GROUP BY path
        ) ORDER BY {severity_rank_sql("severity")} DESC, path""",
    ),
    "short": (
        "Suspiciously short files",
        "SELECT path, n_chars AS characters, size_bytes AS bytes FROM documents WHERE status = 'ok'"
        " AND path IN (SELECT path FROM warnings WHERE code = :short) ORDER BY n_chars, path",
    ),
    "needs_ocr": (
        "Files with pages that need OCR",
        "SELECT path, count(*) AS count, page_list(group_concat(number)) AS pages FROM pages WHERE needs_ocr"
        " GROUP BY path ORDER BY 2 DESC, 1",
    ),
    "attachments_needing_ocr": (
        "Attachments with pages that need OCR",
        "SELECT path, name, page_list(pages_to_recognise) AS pages FROM attachments"
        " WHERE pages_to_recognise IS NOT NULL ORDER BY path, number",
    ),
    "warnings": (
        "Warnings by kind",
        "SELECT code, severity, count(DISTINCT path) AS files, count(*) AS count FROM warnings"
        f" GROUP BY 1, 2 ORDER BY {severity_rank_sql('severity')} DESC, 3 DESC, 1",
    ),
    "duplicates": ("Duplicates", DUPLICATES),
    "newest": (
        "Newest documents of each category",
        """SELECT category, path, updated_at FROM (
            SELECT category, path, updated_at,
                row_number() OVER (PARTITION BY category ORDER BY updated_at DESC, path) AS place
            FROM documents WHERE status != 'error'
        ) WHERE place <= :newest ORDER BY category, place""",
    ),
}


def _page_list(numbers: str) -> str:
    """Comma-separated page numbers as ranges, in the form that `--pages` takes."""
    ranges = consecutive_ranges(sorted(map(int, numbers.split(","))))
    return ",".join(f"{pages[0]}-{pages[-1]}" if len(pages) > 1 else str(pages[0]) for pages in ranges)


def make_report(catalogue: Catalogue, limit: int | None = None) -> QualityReport:
    """With a limit, each list of files is cut to that many rows."""
    catalogue.create_function("page_list", 1, _page_list)
    sections = []
    for key, (title, query) in _SECTIONS.items():
        cursor = catalogue.execute(query, {"short": Code.LITTLE_TEXT, "newest": _NEWEST})
        columns = [column[0] for column in cursor.description]
        rows_per_item = _NEWEST if key == "newest" else 1
        cut = limit * rows_per_item if limit and "path" in columns else None
        rows = [tuple(row) for row in itertools.islice(cursor, cut)]
        sections.append(ReportSection(key, title, columns, rows, len(rows) + sum(1 for _ in cursor)))
    return QualityReport(overview(catalogue), sections)
