"""`--baseline` and `--update-baseline`, for every command that has them."""

from __future__ import annotations

import argparse
import os
from collections.abc import Callable, Iterable
from pathlib import Path

from inspector.cli.console import Exit, UsageError, fails, print_error
from inspector.cli.standard_input import STANDARD_INPUT, stdin_file_name
from inspector.intake import without_credentials
from inspector.model.phrases import count
from inspector.review import Baseline, Finding
from inspector.review.baseline_file import full_location, is_local, upload_location
from inspector.review.findings import is_from_reading


def add_baseline(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("known findings").add_argument
    add("--baseline", type=Path, metavar="FILE", help="the findings dismissed in this file do not set the exit code")
    add("--update-baseline", action="store_true", help="write the present findings to that file, as dismissed")


def open_baseline(arguments: argparse.Namespace) -> Baseline | None:
    """Call this before any work, so that a missing or broken file is refused at once."""
    if arguments.update_baseline and not arguments.baseline:
        raise UsageError("--update-baseline needs --baseline FILE")
    if arguments.baseline and arguments.output and full_location(arguments.baseline) == full_location(arguments.output):
        raise UsageError("the output would overwrite the baseline; choose another --output")
    return Baseline(arguments.baseline, arguments.update_baseline) if arguments.baseline else None


def location_of(path: str, stdin_name: str | None) -> str:
    """What a baseline calls a path of the command line."""
    return upload_location(stdin_file_name(stdin_name)) if path == STANDARD_INPUT else without_credentials(path)


def common_folder(locations: Iterable[str]) -> Path | None:
    """The innermost folder that holds all of these files that are local."""
    try:
        return Path(os.path.commonpath([Path(full_location(one)).parent for one in locations if is_local(one)]))
    except ValueError:  # There are none, or they are on different drives.
        return None


def failing(findings: Iterable[Finding], fail_on: str) -> list[Finding]:
    return [one for one in findings if fails(one.severity, fail_on)]


def describe_finding(location: str, finding: Finding) -> str:
    shown = Path(location)
    if is_local(location) and shown.is_relative_to(Path.cwd()):
        location = os.fspath(shown.relative_to(Path.cwd()))
    return f"{location}: {finding.reference}: {finding.severity} {finding.code} ({finding.id})"


def finish_baseline(
    baseline: Baseline, folder: Path | None, failures: int, is_ours: Callable[[Finding], bool] = is_from_reading
) -> Exit:
    """Print the findings that are gone and a summary. `failures` counts the open findings that reach `--fail-on`."""
    gone = baseline.finish(folder, is_ours)
    for one in gone:
        print_error(
            f"gone{' with its file' if one.with_its_file else ''}: {describe_finding(one.location, one.finding)}"
        )
    known = f"{baseline.path}: {count(baseline.known, 'known finding')}"
    if baseline.update:
        still = f" Confirmed findings stay open: {failures:,}." if failures else ""
        print_error(f"{known}, {baseline.added:,} added, {len(gone):,} removed.{still}")
    else:
        advice = " --update-baseline removes those that are gone." if gone else ""
        print_error(f"{known}, {failures:,} new or confirmed, {len(gone):,} gone.{advice}")
    return Exit.FINDING if failures else Exit.FINE
