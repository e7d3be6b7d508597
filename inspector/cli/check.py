"""`inspector check`"""

from __future__ import annotations

import argparse
from pathlib import Path

from inspector.cli import options
from inspector.cli.console import Exit, describe, exit_code, print_result, printable
from inspector.cli.names import protect_inputs
from inspector.cli.reading import read_all
from inspector.cli.standard_input import add_name
from inspector.export.files import write_file
from inspector.export.json import to_json
from inspector.model import ExtractedDocument, Ocr
from inspector.model.summary import summarise
from inspector.report import FileReport, check_page, file_report


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = "Give each page a verdict and list the warnings. Does no layout analysis and no OCR of pages."
    parser.epilog = (
        "examples:\n"
        "  inspector check --fail-on error inbox/*.pdf\n"
        "  inspector check --format html --output report.html contract.pdf"
    )
    parser.add_argument("paths", nargs="+", metavar="PATH", help="the files to check")
    about = "json is one line per file; html is one page with pictures of the evidence, to send or print"
    parser.add_argument("--format", choices=["text", "json", "html"], default="text", help=about)
    parser.add_argument("--output", type=Path, metavar="FILE", help="write here, not to standard output")
    add_name(parser)
    options.add_fail_on(parser, "warning")
    options.add_reading(parser)
    parser.set_defaults(ocr=Ocr.NEVER)


def _text(document: ExtractedDocument) -> str:
    summary = summarise(document)
    repeated = any(warning.message == summary.detail for warning in document.warnings)
    lines = [f"{document.path}: {summary.headline}. {'' if repeated else summary.detail}".rstrip()]
    for warning in document.warnings:
        stop = "." if warning.message.endswith("”") else ""
        lines.append(f"  {describe(warning)}{stop} {warning.remedy}")
    return "\n".join(map(printable, lines))


def run(arguments: argparse.Namespace) -> Exit:
    protect_inputs(arguments.paths, [arguments.output])
    status = Exit.FINE
    results: list[str] = []
    reports: list[FileReport] = []
    write = results.append if arguments.output else print_result
    with read_all(
        arguments.paths, options.reading_options(arguments, layout=False), arguments.jobs, arguments.name
    ) as documents:
        for extraction, document in documents:
            if arguments.format == "html":
                reports.append(file_report(document, extraction, len(arguments.paths)))
            else:
                write((to_json(document, content=False) if arguments.format == "json" else _text(document)) + "\n")
            status = max(status, exit_code(document, arguments.fail_on))
    if reports:
        write(check_page(reports))
    if arguments.output:
        write_file(arguments.output, "".join(results))
    return status
