"""`inspector scan`"""

from __future__ import annotations

import argparse
import contextlib
import os
from pathlib import Path

from inspector.cli import options
from inspector.cli.console import Exit, ProgressBar, UsageError, print_error
from inspector.cli.report import output_report
from inspector.corpus.reports import REPORTS
from inspector.corpus.scan import ScanRequest, ScanRequestError, scan
from inspector.corpus.settings import REMEMBERED, ScanSettings
from inspector.export import EXPORTS
from inspector.model.phrases import count
from inspector.pipeline import Progress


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
    options.add_fail_on(parser, "never")
    options.add_text(parser)
    options.add_exports(parser)
    options.add_reading(parser)


def _settings(arguments: argparse.Namespace) -> ScanSettings:
    settings = options.given_options(arguments, REMEMBERED)
    if "tokenizer" in settings:  # A later scan may start in another folder.
        settings["tokenizer"] = os.fspath(Path(settings["tokenizer"]).absolute())
    return settings


def run(arguments: argparse.Namespace) -> Exit:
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
    return output_report(arguments.output, arguments.report, arguments.fail_on)
