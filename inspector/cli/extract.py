"""`inspector extract`"""

from __future__ import annotations

import argparse
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from inspector.cli import options
from inspector.cli.console import Exit, UsageError, describe_warning, exit_code, print_error, print_result
from inspector.cli.outputs import output_names, protect_inputs
from inspector.cli.reading import read_all
from inspector.cli.standard_input import add_name
from inspector.export import EXPORTS
from inspector.export.files import path_from, write_file
from inspector.export.pictures import save_pictures
from inspector.model import DocumentExtractionError, ExtractedDocument, FileValidationError, Status
from inspector.pipeline import Extraction
from inspector.workers.calls import own_errors


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = "Write the text of documents. Warnings go to standard error."
    parser.epilog = "examples:\n  inspector extract report.pdf\n  inspector extract --format json --output out *.docx"
    parser.add_argument("paths", nargs="+", metavar="PATH", help="the files to read; more than one needs --output")
    parser.add_argument("--format", choices=list(EXPORTS), default="text", help="default: %(default)s")
    parser.add_argument("--output", type=Path, metavar="DIR", help="write a file for each input into this folder")
    parser.add_argument("--images", type=Path, metavar="DIR", help="save the embedded pictures under this folder")
    add_name(parser)
    options.add_fail_on(parser, "never")
    options.add_text(parser)
    options.add_exports(parser)
    options.add_reading(parser)


def _report(document: ExtractedDocument) -> None:
    for warning in document.warnings:
        print_error(f"{document.path}: {describe_warning(warning)}")
    if document.error:
        print_error(f"{document.path}: {document.error.message} {document.error.remedy}")
    elif document.status is Status.EMPTY:
        print_error(f"{document.path}: The file has no text.")


def _save_pictures(
    extraction: Extraction, document: ExtractedDocument, folder: Path, seen_from: Path
) -> tuple[dict[str, str], Exit]:
    """The saved pictures' paths by block id."""
    paths, status = {}, Exit.FINE
    for block, result in save_pictures(document, folder, extraction.picture):
        if isinstance(result, Path):
            paths[block.id] = path_from(seen_from, result)
        else:
            print_error(f"{document.path}: The picture of block {block.id} was not saved. {result.message}")
            status = Exit.UNREADABLE
    return paths, status


def _target(arguments: argparse.Namespace, name: str) -> Path | None:
    return Path(arguments.output, name + EXPORTS[arguments.format].suffix) if arguments.output else None


def _with_own_errors(pieces: Iterator[str]) -> Iterator[str]:
    with own_errors("The export"):
        yield from pieces


def _write(arguments: argparse.Namespace, extraction: Extraction, document: ExtractedDocument, name: str) -> Exit:
    target, status = _target(arguments, name), Exit.FINE
    settings = options.export_options(arguments)
    try:
        if arguments.images:
            folder = arguments.images / name
            pictures, status = _save_pictures(extraction, document, folder, target.parent if target else Path())
            settings = replace(settings, pictures=pictures)
        pieces = _with_own_errors(EXPORTS[arguments.format].pieces(document, settings))
        if target:
            write_file(target, pieces)
        else:
            for piece in pieces:
                print_result(piece)
    except DocumentExtractionError as error:
        print_error(f"{document.path}: {error.message} {error.remedy}")
        return Exit.UNREADABLE
    except OSError as error:
        if not target and not error.filename:  # Standard output has been closed, which ends the command.
            raise
        print_error(f"{document.path}: {error.filename or target} could not be written: {error.strerror}.")
        return Exit.UNREADABLE
    return status


def _check_settings(arguments: argparse.Namespace) -> None:
    """Refuse wrong chunk options before any file is read."""
    if tokenizer := options.export_options(arguments).tokenizer:
        from inspector.export.length import length_function

        try:
            length_function(tokenizer)
        except FileValidationError as error:
            raise UsageError(f"{error.message} {error.remedy}") from error


def run(arguments: argparse.Namespace) -> Exit:
    names = output_names(arguments.paths, arguments.name)
    if len(names) > 1 and not arguments.output:
        raise UsageError("more than one file needs --output DIR")
    if arguments.page_markers and arguments.format != "markdown":
        raise UsageError("--page-markers goes with --format markdown")
    _check_settings(arguments)
    protect_inputs(names, (_target(arguments, name) for name in names.values()))
    status = Exit.FINE
    with read_all(list(names), options.reading_options(arguments), arguments.jobs, arguments.name) as documents:
        for name, (extraction, document) in zip(names.values(), documents, strict=True):
            _report(document)
            status = max(status, exit_code(document, arguments.fail_on))
            if not document.error or arguments.format == "json":
                status = max(status, _write(arguments, extraction, document, name))
    return status
