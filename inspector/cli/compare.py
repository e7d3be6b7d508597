"""`inspector compare`"""

from __future__ import annotations

import argparse
import contextlib
from collections.abc import Iterator, Sequence, Set
from dataclasses import replace
from functools import partial
from pathlib import Path

from inspector.api.arguments import checked_encoding
from inspector.cli import options
from inspector.cli.baseline import add_baseline, finish_baseline, location_of, open_baseline
from inspector.cli.console import Exit, ProgressBar, UsageError, print_error, print_result, printable
from inspector.cli.outputs import protect_inputs
from inspector.cli.standard_input import StandardInput, add_name, origins
from inspector.comparison import ENGINES, LOSSES, DifferenceKind
from inspector.comparison.batch import (
    ComparisonRequest,
    FileComparison,
    FilePair,
    NoEngineError,
    compare_each,
    pair_folder,
    worst_first,
    writing,
)
from inspector.comparison.batch.file_comparison import is_from_comparison
from inspector.export.files import write_file
from inspector.intake import Origin, Upload
from inspector.model import FileValidationError
from inspector.model.phrases import count
from inspector.report.comparisons import comparison_page
from inspector.review import Baseline, CheckedFile


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = (
        "Find what another extractor's text lost, added, garbled or reordered, or what another version changes.\n"
        "Exits with 1 on a loss."
    )
    parser.epilog = (
        "examples:\n"
        "  inspector compare report.pdf --with chunks.jsonl\n"
        "  inspector compare offer.docx --with signed.pdf\n"
        "  inspector compare documents --with extracted --format junit --output compare.xml"
    )
    add = parser.add_argument
    add("path", metavar="PATH", help="the document, or a folder of documents")
    other = parser.add_mutually_exclusive_group().add_argument
    help_text = "another tool's text, Markdown or JSON chunks, another version of the document, or a folder of these"
    other("--with", dest="other", metavar="PATH", help=help_text)
    other("--engine", choices=list(ENGINES), help="default: pypdf for a PDF, python-docx for a Word file")
    add("--with-encoding", metavar="ENCODING", help="of the --with file (default: detected)")
    help_text = "what the --with file is (default: output for plain text, Markdown and JSON, otherwise version)"
    add("--as", dest="role", choices=["output", "version"], help=help_text)
    help_text = "json is one line per file; junit and html are one report (default: %(default)s)"
    add("--format", choices=["text", "json", "junit", "html"], default="text", help=help_text)
    add("--output", type=Path, metavar="FILE", help="write here, not to standard output")
    kinds = [*(kind.value for kind in DifferenceKind), "never"]
    losses = ", ".join(kind for kind in kinds if kind in LOSSES)
    help_text = f"exit with 1 on this kind of difference: {', '.join(kinds)}; may repeat (default: {losses})"
    add("--fail-on", action="append", choices=kinds, metavar="KIND", help=help_text)
    add_name(parser)
    add_baseline(parser)
    options.add_text(parser)
    options.add_reading(parser)


def _pairs(arguments: argparse.Namespace, origin: Origin, other: Origin | None, folder: Path | None) -> list[FilePair]:
    others = Path(arguments.other) if arguments.other else None
    if not folder:
        if others and others.is_dir():
            raise UsageError("--with is a folder, so give a folder of documents too")
        return [FilePair(origin, other)]
    if others and not isinstance(other, Upload) and not others.exists():
        raise FileValidationError(f"There is no folder {others}.")
    if others and not others.is_dir():
        raise UsageError("to compare a folder, --with must be a folder too")
    # A report that an earlier run wrote into the folder is no document.
    report = arguments.output and arguments.output.resolve()
    return [pair for pair in pair_folder(folder, others) if Path(str(pair.document)).resolve() != report]


def _results(
    arguments: argparse.Namespace, pairs: Sequence[FilePair], request: ComparisonRequest, single_file: bool
) -> Iterator[FileComparison]:
    try:
        with (
            ProgressBar(len(pairs)) as bar,
            contextlib.closing(compare_each(pairs, request, arguments.jobs, bar.on_event, single_file)) as results,
        ):
            for file in results:
                bar.file_done()
                if file:
                    yield file
    except NoEngineError as error:
        ways = " or ".join([*(f"--engine {name}" for name in error.usable_engines), "--with FILE"])
        cause = f"{arguments.engine} does not read" if arguments.engine else "no other engine reads"
        raise UsageError(f"{cause} this format; use {ways}") from None


def _without_known(file: FileComparison, baseline: Baseline, location: str, all_pages: bool) -> FileComparison:
    if file.error:
        return file
    checked = CheckedFile(location, file.sha256, file.findings, partial(file.covers, all_pages=all_pages))
    return file.with_only(baseline.open_findings(checked))


def _report(files: Sequence[FileComparison], form: str, failing: Set[str], folder: Path | None) -> str:
    if form == "html":
        return comparison_page(files, folder)
    if form == "junit":
        return writing.junit_xml(files, failing) + "\n"
    if form == "json":
        return "".join(writing.json_line(file) + "\n" for file in files)
    if not folder and files[0].error:
        return ""  # The error has gone to standard error.
    lines = writing.folder_lines(files) if folder else writing.file_lines(files[0])
    return "".join(printable(line) + "\n" for line in lines)


def _check_other(arguments: argparse.Namespace) -> None:
    if arguments.other == "":  # A script's variable that is not set must not make an engine take the file's place.
        raise UsageError("--with is empty; give the path of the other text")
    for option, value in ("--as", arguments.role), ("--with-encoding", arguments.with_encoding):
        if value and not arguments.other:
            raise UsageError(f"{option} describes the --with file, so give --with too")
    try:
        checked_encoding(arguments.with_encoding)
    except ValueError as error:
        raise UsageError(f"--with-encoding: {error}") from error


def run(arguments: argparse.Namespace) -> Exit:
    _check_other(arguments)
    reading, baseline = replace(options.reading_options(arguments), keep_redacted=True), open_baseline(arguments)
    as_version = arguments.role == "version" if arguments.role else None
    request = ComparisonRequest(reading, bool(arguments.other), arguments.engine, arguments.with_encoding, as_version)
    with contextlib.closing(StandardInput(reading.limits)) as stdin:
        origin, *others = origins([arguments.path, *filter(None, [arguments.other])], arguments.name, stdin)
        folder = Path(origin) if isinstance(origin, str) and origin and Path(origin).is_dir() else None
        pairs = _pairs(arguments, origin, next(iter(others), None), folder)
        inputs = [path for pair in pairs for path in pair if isinstance(path, str)]
        protect_inputs([arguments.path, *inputs], [arguments.output])
        files = sorted(_results(arguments, pairs, request, not folder), key=lambda file: file.path)
    if not files:
        readable = "document that the engine reads; use --with DIR" if pairs else "documents"
        raise FileValidationError(f"{folder} has no {readable}.", "Check the path.")
    if skipped := len(pairs) - len(files):
        print_error(f"Left out {count(skipped, 'file')} that the engine does not read; use --with DIR for those.")
    for file in files:
        for notice in [f"{file.error.message} {file.error.remedy}"] if file.error else file.notices:
            print_error(f"{file.path}: {notice}")
    if baseline:
        named = None if folder else location_of(arguments.path, arguments.name)
        files = [_without_known(file, baseline, named or file.path, not reading.pages) for file in files]
    failing = set(arguments.fail_on or LOSSES)
    report = _report(worst_first(files), arguments.format, failing, folder)
    if arguments.output:
        write_file(arguments.output, report)
    else:
        print_result(report)
    failures = sum(len(file.failures(failing)) for file in files)
    status = Exit.FINDING if failures else Exit.FINE
    if baseline:
        status = finish_baseline(baseline, folder, failures, is_from_comparison)
    return Exit.UNREADABLE if any(file.error for file in files) else status
