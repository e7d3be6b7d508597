"""`inspector scan`"""

from __future__ import annotations

import argparse
import contextlib
import os
from pathlib import Path

from inspector.cli import options
from inspector.cli.baseline import add_baseline, describe_finding, failing, finish_baseline, open_baseline
from inspector.cli.console import Exit, ProgressBar, UsageError, print_error
from inspector.cli.report import output_report
from inspector.corpus.catalogue import open_catalogue
from inspector.corpus.findings import checked_files
from inspector.corpus.reports import REPORTS
from inspector.corpus.scan import ScanRequest, ScanRequestError, scan
from inspector.corpus.settings import REMEMBERED, ScanSettings
from inspector.corpus.summary import overview
from inspector.export import EXPORTS
from inspector.model.phrases import count
from inspector.pipeline import Progress
from inspector.review import Baseline


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = (
        "Read a whole folder into DIR/clean/ and DIR/catalogue.db, and print its quality report.\n"
        "A later scan reads only what has changed, with the options of the scan before."
    )
    parser.epilog = "example:\n  inspector scan archive --output scanned --format markdown"
    add = parser.add_argument
    add("folder", type=Path, metavar="FOLDER", help="the folder to read, with its subfolders")
    add("--output", type=Path, metavar="DIR", required=True, help="the folder for the text and the catalogue")
    add("--format", action="append", choices=list(EXPORTS), help="write this beside the text; may repeat")
    add("--report", choices=list(REPORTS), default="text", help="the report's format (default: %(default)s)")
    add("--forget-options", action="store_true", help="start from the defaults, not from the last scan's options")
    add("--retry", action="store_true", help="read the files with an error, a warning or no text again")
    add("--prune", action="store_true", help="remove the rows of absent files even where a disk seems unmounted")
    add("--scheduler", metavar="ADDRESS", help="read on this Dask cluster, which sees FOLDER under the same path")
    options.add_fail_on(parser, None, "never, or warning with --baseline")
    add_baseline(parser)
    options.add_text(parser)
    options.add_exports(parser)
    options.add_reading(parser)


def _settings(arguments: argparse.Namespace) -> ScanSettings:
    settings = options.given_options(arguments, REMEMBERED)
    if "tokenizer" in settings:  # A later scan may start in another folder.
        settings["tokenizer"] = os.fspath(Path(settings["tokenizer"]).absolute())
    return settings


def _apply_baseline(baseline: Baseline, arguments: argparse.Namespace, fail_on: str) -> Exit:
    failures = 0
    with open_catalogue(arguments.output) as catalogue:
        for file in checked_files(catalogue):
            for finding in failing(baseline.open_findings(file), fail_on):
                print_error(f"open: {describe_finding(file.location, finding)}")
                failures += 1
        notices = overview(catalogue).notices
    # A notice may mean that a disk is not mounted, so absent files are not taken for deleted ones.
    status = finish_baseline(baseline, None if notices else arguments.folder, failures)
    return Exit.FINDING if notices and fail_on != "never" else status


def run(arguments: argparse.Namespace) -> Exit:
    baseline = open_baseline(arguments)
    request = ScanRequest(
        arguments.folder,
        arguments.output,
        _settings(arguments),
        forget=arguments.forget_options,
        prune=arguments.prune,
        retry=arguments.retry,
        password=options.reading_options(arguments).password,
        jobs=arguments.jobs,
        scheduler=arguments.scheduler,
    )
    try:
        with ProgressBar(0) as bar, contextlib.closing(scan(request)) as events:
            for event in events:
                if isinstance(event, Progress):
                    bar.show(event)
                else:
                    counts = event
    except ScanRequestError as error:
        raise UsageError(f"{error.message} {error.remedy}") from error
    print_error(
        f"{count(counts.read, 'file')} read, {counts.files - counts.read:,} unchanged, {counts.removed:,} removed."
    )
    if not baseline:
        return output_report(arguments.output, arguments.report, arguments.fail_on or "never")
    output_report(arguments.output, arguments.report, "never")
    return _apply_baseline(baseline, arguments, arguments.fail_on or "warning")
