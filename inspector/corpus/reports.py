"""The quality report in each of its formats."""

from __future__ import annotations

import json
import math
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from inspector.corpus.catalogue import open_catalogue
from inspector.corpus.quality import QualityReport, ReportSection, make_report
from inspector.corpus.settings import as_options
from inspector.corpus.summary import summarise
from inspector.export.tables import delimited
from inspector.model.phrases import count

_JSON_SCHEMA = 1
# A column grows no wider than this, so that one long path does not spread out every row.
_COLUMN_WIDTH = 64


class ReportFormat(NamedTuple):
    title: str
    suffix: str
    write: Callable[[QualityReport], str]
    limit: int | None = None  # The most rows in each list of files. Formats for programs have no limit.


def _shown(value: object) -> str:
    return f"{value:,}" if isinstance(value, int) else "(top folder)" if value is None else str(value)


def _text_section(section: ReportSection) -> Iterator[str]:
    yield f"\n{section.title}" + (f" ({section.total:,})" if section.columns[0] == "path" else "")
    rows = [section.columns, *([_shown(value).replace("\n", r"\n") for value in row] for row in section.rows)]
    widths = [min(max(map(len, column)), _COLUMN_WIDTH) for column in zip(*rows, strict=True)]
    layout = "".join(
        f"  {{:{'>' if isinstance(value, int) else '<'}{width}}}"
        for value, width in zip(section.rows[0], widths, strict=True)
    )
    yield from (layout.format(*row).rstrip() for row in rows)
    if rest := section.total - len(section.rows):
        yield f"  and {rest:,} more, which the JSON and CSV reports list"


def _text(report: QualityReport) -> str:
    overview, totals = report.overview, report.overview.totals
    flagged = f" ({totals.with_warnings:,} with warnings)" if totals.with_warnings else ""
    statuses = f"{totals.ok:,} ok{flagged}, {totals.empty:,} empty, {totals.error:,} error"
    lines = [overview.folder or "", f"{count(totals.files, 'file')}: {statuses}"]
    if totals.pages:
        lines.append(f"{count(totals.pages, 'page')}, {totals.pages_needing_ocr:,} in need of OCR")
    if overview.settings:
        lines.append(f"Options: {as_options(overview.settings)}")
    if not overview.complete:
        lines.append("The last scan has not finished, so files may be missing. Scan again to go on.")
    lines += [line for section in report.sections if section.rows for line in _text_section(section)]
    return "\n".join(lines) + "\n"


def _json(report: QualityReport) -> str:
    data = {
        "schema": _JSON_SCHEMA,
        "folder": report.overview.folder,
        "complete": report.overview.complete,
        # A limit may be infinite, which JSON cannot say.
        "options": {name: None if value == math.inf else value for name, value in report.overview.settings.items()},
        "totals": report.overview.totals._asdict(),
        **{one.key: [dict(zip(one.columns, row, strict=True)) for row in one.rows] for one in report.sections},
    }
    return json.dumps(data, ensure_ascii=False, indent=1) + "\n"


def _csv(report: QualityReport) -> str:
    """One table, in which each row names its section and fills that section's columns."""
    totals = [*report.overview.totals._asdict().items(), ("complete", int(report.overview.complete))]
    sections = [ReportSection("totals", "", ["name", "count"], totals, len(totals)), *report.sections]
    columns = list(dict.fromkeys(["section", "path", *(name for one in sections for name in one.columns)]))
    rows = (dict(zip(one.columns, row, strict=True), section=one.key) for one in sections for row in one.rows)
    return delimited([columns, *([row.get(name) for name in columns] for row in rows)])


def _html(report: QualityReport) -> str:
    from inspector.report import render_page

    overview = report.overview
    values = {"about": overview, "summary": summarise(overview), "options": as_options(overview.settings)}
    return render_page("quality.html", **values, sections=report.sections, shown=_shown)


REPORTS = {
    "text": ReportFormat("Plain text", ".txt", _text, limit=10),
    "json": ReportFormat("JSON", ".json", _json),
    "csv": ReportFormat("CSV", ".csv", _csv),
    "html": ReportFormat("Web page", ".html", _html, limit=1000),
}


def render_report(location: Path, name: str) -> str:
    """The report of the catalogue at `location`, in the format that `REPORTS` has under `name`."""
    with open_catalogue(location) as catalogue:
        report = make_report(catalogue, REPORTS[name].limit)
    return REPORTS[name].write(report)
