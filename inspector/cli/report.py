"""`inspector report`"""

from __future__ import annotations

import argparse
from pathlib import Path

from inspector.cli import options
from inspector.cli.console import Exit, fails, print_result, printable
from inspector.cli.outputs import protect_inputs
from inspector.corpus.catalogue import catalogue_file, open_catalogue
from inspector.corpus.reports import REPORTS, render_report
from inspector.corpus.summary import worst_finding
from inspector.export.files import write_file


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = "Print the quality report of an earlier scan."
    parser.epilog = "example:\n  inspector report scanned --format html --output report.html"
    parser.add_argument("catalogue", type=Path, metavar="DIR", help="the scan's output folder, or its catalogue.db")
    parser.add_argument("--format", choices=list(REPORTS), default="text", help="default: %(default)s")
    parser.add_argument("--output", type=Path, metavar="FILE", help="write here, not to standard output")
    options.add_fail_on(parser, "never")


def output_report(location: Path, name: str, fail_on: str, target: Path | None = None) -> Exit:
    """Write a catalogue's report, and return the exit code for its findings."""
    report = render_report(location, name)
    report = "\n".join(map(printable, report.split("\n"))) if name == "text" else report
    if target:
        write_file(target, report)
    else:
        print_result(report)
    if fail_on == "never":  # This saves a query over all files.
        return Exit.FINE
    with open_catalogue(location) as catalogue:
        worst = worst_finding(catalogue)
    return Exit.FINDING if fails(worst, fail_on) else Exit.FINE


def run(arguments: argparse.Namespace) -> Exit:
    protect_inputs([catalogue_file(arguments.catalogue)], [arguments.output])
    return output_report(arguments.catalogue, arguments.format, arguments.fail_on, arguments.output)
