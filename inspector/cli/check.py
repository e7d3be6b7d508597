"""`inspector check`"""

from __future__ import annotations

import argparse
from collections.abc import Sequence
from pathlib import Path

from inspector.cli import options
from inspector.cli.baseline import (
    add_baseline,
    common_folder,
    describe_finding,
    failing,
    finish_baseline,
    location_of,
    open_baseline,
)
from inspector.cli.console import Exit, describe_warning, exit_code, print_error, print_result, printable
from inspector.cli.outputs import protect_inputs
from inspector.cli.reading import read_all
from inspector.cli.standard_input import add_name
from inspector.export.files import write_file
from inspector.export.json import to_json
from inspector.model import ExtractedDocument, Ocr
from inspector.model.phrases import count
from inspector.model.summary import summarise
from inspector.report import FileReport, check_page, file_report
from inspector.review import Finding, checked_file, findings_of
from inspector.review.findings import NO_TEXT


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = "Give each page a verdict and list the warnings. Does no layout analysis and no OCR of pages."
    parser.epilog = (
        "examples:\n"
        "  inspector check --fail-on error inbox/*.pdf\n"
        "  inspector check --format html --output report.html contract.pdf"
    )
    parser.add_argument("paths", nargs="+", metavar="PATH", help="the files to check")
    help_text = "json is one line per file; html is one page with pictures of the evidence, to send or print"
    parser.add_argument("--format", choices=["text", "json", "html"], default="text", help=help_text)
    parser.add_argument("--output", type=Path, metavar="FILE", help="write here, not to standard output")
    add_name(parser)
    options.add_fail_on(parser, "warning")
    add_baseline(parser)
    options.add_reading(parser)
    parser.set_defaults(ocr=Ocr.NEVER)


def _text(document: ExtractedDocument, still_open: Sequence[Finding] | None) -> str:
    """With a baseline, only the findings that are still open are listed."""
    summary = summarise(document)
    repeated = any(warning.message == summary.detail for warning in document.warnings)
    lines = [f"{document.path}: {summary.headline}. {'' if repeated else summary.detail}".rstrip()]
    listed = findings_of(document) if still_open is None else still_open
    if known := len(findings_of(document)) - len(listed):
        news = count(len(listed), "open finding") if listed else "No new findings"
        lines = [f"{document.path}: {news}, and {known:,} in the baseline."]
    ids = {finding.id for finding in listed}
    if known and any(finding.code == NO_TEXT for finding in listed):
        lines.append("  The file has no text.")
    for warning in document.warnings:
        if warning.id in ids:
            stop = "." if warning.message.endswith("”") else ""
            lines.append(f"  {describe_warning(warning)}{stop} {warning.remedy}")
    return "\n".join(map(printable, lines))


def run(arguments: argparse.Namespace) -> Exit:
    protect_inputs(arguments.paths, [arguments.output])
    reading, baseline = options.reading_options(arguments, layout=False), open_baseline(arguments)
    locations = [location_of(path, arguments.name) for path in arguments.paths]
    status, failures = Exit.FINE, 0
    results: list[str] = []
    reports: list[FileReport] = []
    write = results.append if arguments.output else print_result
    with read_all(arguments.paths, reading, arguments.jobs, arguments.name) as documents:
        for location, (extraction, document) in zip(locations, documents, strict=True):
            still_open = None
            if baseline and not document.error:
                still_open = baseline.open_findings(checked_file(document, location, reading))
                for finding in failing(still_open, arguments.fail_on):
                    failures += 1
                    if arguments.format != "text":  # The other formats list every warning.
                        print_error(f"open: {describe_finding(location, finding)}")
            else:
                status = max(status, exit_code(document, arguments.fail_on))
            if arguments.format == "html":
                reports.append(file_report(document, extraction, len(arguments.paths)))
            elif arguments.format == "json":
                write(to_json(document, content=False) + "\n")
            else:
                write(_text(document, still_open) + "\n")
    if reports:
        write(check_page(reports))
    if arguments.output:
        write_file(arguments.output, "".join(results))
    return max(status, finish_baseline(baseline, common_folder(locations), failures)) if baseline else status
