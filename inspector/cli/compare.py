"""`inspector compare`"""

from __future__ import annotations

import argparse
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from inspector.cli import options
from inspector.cli.console import Exit, ProgressBar, UsageError, print_error, print_result, printable
from inspector.cli.reading import read_all
from inspector.cli.standard_input import add_name
from inspector.comparison import (
    ENGINES,
    LOSSES,
    Comparison,
    DifferenceKind,
    compare,
    engine_text,
    engines_for,
    read_other,
)
from inspector.export.json import boxes_data, encode
from inspector.model import ExtractedDocument, PartKind
from inspector.model.phrases import count
from inspector.model.summary import untrusted_family_pages

# Differences of one kind that the text lists for each part. More would bury the other parts; the JSON has them all.
_SHOWN = 5
# Agreement is printed only for a part that differs, so it must not round to 100%.
_HIGHEST_AGREEMENT = 0.999


def configure(parser: argparse.ArgumentParser) -> None:
    parser.description = "Find what another extractor's text lost, added, garbled or reordered. Exits with 1 on a loss."
    parser.epilog = "examples:\n  inspector compare report.pdf\n  inspector compare report.pdf --with chunks.jsonl"
    parser.add_argument("path", metavar="FILE", help="the document")
    other = parser.add_mutually_exclusive_group().add_argument
    other("--with", dest="other", metavar="FILE", help="another tool's text, Markdown, or chunks as JSON or JSON Lines")
    other("--engine", choices=list(ENGINES), help="default: pypdf for a PDF, python-docx for a Word file")
    parser.add_argument("--with-encoding", metavar="ENCODING", help="of the --with file (default: detected)")
    parser.add_argument("--format", choices=["text", "json"], default="text", help="default: %(default)s")
    kinds = [*(kind.value for kind in DifferenceKind), "never"]
    about = f"exit with 1 on this kind of difference: {', '.join(kinds)}; may repeat (default: lost and garbled)"
    parser.add_argument("--fail-on", action="append", choices=kinds, metavar="KIND", help=about)
    add_name(parser)
    options.add_text(parser)
    options.add_reading(parser)


def _percent(agreement: float) -> str:
    return f"{min(agreement, _HIGHEST_AGREEMENT):.1%}"


def _lines(document: ExtractedDocument, comparison: Comparison) -> Iterator[str]:
    differing = {reference: part for reference, part in comparison.parts.items() if part.differences}
    for reference, part in differing.items():
        yield f"{reference}: {_percent(part.agreement)} agreement"
        seen: Counter[DifferenceKind] = Counter()
        for difference in part.differences:
            seen[difference.kind] += 1
            if seen[difference.kind] <= _SHOWN:
                yield f"  {difference.kind}: {difference.message}"
        yield from (f"  {kind}: and {total - _SHOWN:,} more" for kind, total in seen.items() if total > _SHOWN)
    kind, *others = {reference.kind for reference in comparison.parts}
    whole = count(len(comparison.parts), "part" if others or kind in (PartKind.DOCUMENT, PartKind.SECTION) else kind)
    if differing:
        loss = "with a loss" if comparison.has_loss else "without loss"
        yield f"{comparison.other_name} differs in {len(differing):,} of {whole}, {loss}."
    else:
        yield f"{comparison.other_name} agrees in {whole}."


def _json(document: ExtractedDocument, comparison: Comparison) -> str:
    parts = [
        {
            "reference": reference,
            "agreement": round(part.agreement, 4),
            "differences": [one._asdict() | {"boxes": boxes_data(one.boxes)} for one in part.differences],
        }
        for reference, part in comparison.parts.items()
        if part.differences
    ]
    about = {"schema": 1, "path": document.path, "other": comparison.other_name, "loss": comparison.has_loss}
    return encode(about | {"agreement": round(comparison.agreement, 4), "parts": parts})


def _engine(document: ExtractedDocument, wanted: str | None) -> str:
    fitting = engines_for(document)
    if wanted in fitting or (fitting and not wanted):
        return wanted or fitting[0]
    ways = " or ".join([*(f"--engine {name}" for name in fitting), "--with FILE"])
    raise UsageError(f"{wanted or 'no other engine'} {'does not read' if wanted else 'reads'} this format; use {ways}")


def run(arguments: argparse.Namespace) -> Exit:
    reading = replace(options.reading_options(arguments), keep_redacted=True)
    other = read_other(arguments.other, reading.limits, arguments.with_encoding) if arguments.other else None
    with read_all([arguments.path], reading, arguments.jobs, arguments.name) as documents:
        extraction, document = next(documents)
        if document.error:
            print_error(f"{document.path}: {document.error.message} {document.error.remedy}")
            return Exit.UNREADABLE
        if other is None:
            with ProgressBar(1) as bar:
                other = engine_text(extraction, document, _engine(document, arguments.engine), on_progress=bar.show)
    for reference in untrusted_family_pages(document):
        print_error(
            f"{document.path}: Our own text of {reference.label.lower()} is incomplete, so a loss there may go unseen."
        )
    comparison = compare(document, other)
    if arguments.format == "json":
        print_result(_json(document, comparison) + "\n")
    else:
        print_result("\n".join(map(printable, _lines(document, comparison))) + "\n")
    failing = arguments.fail_on or LOSSES
    return Exit.FINDING if any(difference.kind in failing for difference in comparison.differences) else Exit.FINE
