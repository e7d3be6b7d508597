"""`inspector repair`"""

from __future__ import annotations

import argparse
import itertools
from collections.abc import Set
from pathlib import Path

from inspector.cli import options
from inspector.cli.console import Exit, ProgressBar, UsageError, describe_warning, print_error, print_result, printable
from inspector.cli.outputs import output_names, protect_inputs
from inspector.cli.standard_input import StandardInput, add_name, origins
from inspector.formats import REGISTRY
from inspector.intake import shown_path
from inspector.model import Code, DocumentExtractionError, ExtractedDocument, Ocr
from inspector.model.file_names import folded_name
from inspector.pipeline import Extraction
from inspector.repairs import Repair, RepairedCopy, copy_name
from inspector.repairs.repairers import REPAIRABLE
from inspector.workers import Pool


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = "Write a copy of each file that is searchable and safe to send, and prove that it is."
    parser.epilog = (
        "examples:\n"
        "  inspector repair contract.pdf scan.tiff --output outbox\n"
        "  inspector repair --keep hidden-text report.docx --output outbox\n\n"
        "Exit codes: 0 the copy checks clean, 1 findings remain in it, 3 there is no copy."
    )
    parser.add_argument("paths", nargs="+", metavar="PATH", help="the PDF, Word or picture files to repair")
    parser.add_argument("--output", type=Path, required=True, metavar="DIR", help="the folder for the copies")
    help_text = "leave the findings with this code alone, as in hidden-text; may repeat"
    codes = [code.value for code in Code]
    parser.add_argument("--keep", action="append", default=[], choices=codes, metavar="CODE", help=help_text)
    add_name(parser)
    options.add_reading(parser)
    parser.set_defaults(ocr=Ocr.NEVER)  # The repair recognises the pages whose findings are not kept.


def _report(path: str, copy: RepairedCopy) -> str:
    lines = [f"{path}: wrote {copy.path}. {'It checks clean.' if copy.clean else 'Findings remain in it.'}"]
    lines += [f"  changed {change.reference}: {change.message}" for change in copy.changes]
    lines += [f"  remains {describe_warning(warning)}" for warning in copy.check.warnings]
    return "".join(printable(line) + "\n" for line in lines)


def _free_copy_name(document: ExtractedDocument, name: str, taken: Set[str]) -> str:
    """An added extension may give the name of another input, as for `scan.png` beside `scan.png.pdf`."""
    candidates = (copy_name(document, name if number == 1 else f"{name}~{number}") for number in itertools.count(1))
    return next(one for one in candidates if one == name or folded_name(one) not in taken)


def run(arguments: argparse.Namespace) -> Exit:
    if arguments.pages:
        raise UsageError("a repair takes all pages, so --pages cannot be used")
    reading, names = options.reading_options(arguments), output_names(arguments.paths, arguments.name)
    suffixes = {"", *(one.suffix or REGISTRY[kind].extensions[0] for kind, one in REPAIRABLE.items())}
    protect_inputs(arguments.paths, [arguments.output / (name + end) for name in names.values() for end in suffixes])
    taken = set(map(folded_name, names.values()))
    inputs, status = origins(list(names), arguments.name, StandardInput(reading.limits)), Exit.FINE
    with Pool(arguments.jobs, reading.limits) as pool:
        for path, name in zip(inputs, names.values(), strict=True):
            with Extraction(path, reading, pool) as extraction:
                try:
                    with ProgressBar(1) as bar:
                        document = extraction.result(bar.on_event)
                        target = arguments.output / (name if document.error else _free_copy_name(document, name, taken))
                        copy = Repair(extraction, document, target, arguments.keep).result(bar.show)
                except DocumentExtractionError as error:
                    print_error(f"{shown_path(path)}: no copy. {error.message} {error.remedy}")
                    status = Exit.UNREADABLE
                    continue
            print_result(_report(document.path, copy))
            status = max(status, Exit.FINE if copy.clean else Exit.FINDING)
    return status
