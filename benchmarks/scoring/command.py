"""Running the `inspector` command as a user would. Results are keyed by file name."""

import re
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

import msgspec
from timing import INSPECTOR

from inspector.export import EXPORTS
from inspector.export.records import DocumentRecord

STANDARD_ERROR = "standard error"


class ExtractResult(NamedTuple):
    outputs: dict[str, str]  # Empty for a file that got no output.
    standard_error: bytes


def _run(words: list[str], files: list[Path]) -> subprocess.CompletedProcess[bytes]:
    if absent := [str(file) for file in files if not file.is_file()]:
        raise SystemExit(f"These files have labels but are not there: {', '.join(absent)}")
    return subprocess.run([*INSPECTOR, *words, *files], capture_output=True, check=False)


def _extract(files: list[Path], export: str, ocr: str, *options: str) -> ExtractResult:
    with tempfile.TemporaryDirectory() as folder:
        done = _run(["extract", "--format", export, "--ocr", ocr, "--output", folder, *options], files)
        paths = {file.name: Path(folder, file.name + EXPORTS[export].suffix) for file in files}
        outputs = {name: path.read_text("utf-8") if path.exists() else "" for name, path in paths.items()}
        return ExtractResult(outputs, done.stderr)


def extract(files: list[Path], export: str, ocr: str = "never", *options: str) -> dict[str, str]:
    return _extract(files, export, ocr, *options).outputs


def extract_json(files: list[Path], ocr: str = "never", *options: str) -> dict[str, DocumentRecord]:
    """A file that got no output is left out."""
    outputs = extract(files, "json", ocr, *options)
    return {name: msgspec.json.decode(output, type=DocumentRecord) for name, output in outputs.items() if output}


def check(files: list[Path]) -> dict[str, DocumentRecord]:
    reports = msgspec.json.Decoder(DocumentRecord).decode_lines(_run(["check", "--format", "json"], files).stdout)
    return {Path(report.path).name: report for report in reports}


def _split_by_file(output: bytes, files: list[Path]) -> dict[str, str]:
    """Split an output about many files at their names. What comes before the first name belongs to all of them."""
    names = "|".join(re.escape(file.name) for file in files)
    head, *pieces = re.split(f"({names})", output.decode("utf-8", "replace"))
    shares = {file.name: head for file in files}
    for name, piece in zip(pieces[::2], pieces[1::2], strict=True):
        shares[name] += piece
    return shares


def all_outputs(files: list[Path]) -> dict[str, dict[str, str]]:
    """All that a user gets about each file with the default options, by kind of output."""
    results = {export: _extract(files, export, "auto") for export in ("json", "markdown", "outline", "chunks")}
    report = _run(["check", "--format", "html"], files)
    errors = b"".join(result.standard_error for result in results.values()) + report.stderr
    shared = {STANDARD_ERROR: _split_by_file(errors, files), "html": _split_by_file(report.stdout, files)}
    return {export: result.outputs for export, result in results.items()} | shared
