"""Standard output holds the result alone; warnings and progress go to standard error."""

from __future__ import annotations

import contextlib
import io
import os
import re
import sys
import threading
import time
from enum import IntEnum
from typing import TYPE_CHECKING, NoReturn, Self, TextIO

from inspector.model import DocumentWarning, ExtractedDocument, Severity, Status
from inspector.model.cleaning import escape_controls
from inspector.pipeline import Event, Progress

if TYPE_CHECKING:
    from tqdm import tqdm

# Work that ends sooner than this needs no progress bar.
_PROGRESS_DELAY_SECONDS = 0.5
_CONTROLS = re.compile(r"[\x00-\x08\x0a-\x1f\x7f-\x9f\u202a-\u202e]")


class Exit(IntEnum):
    FINE = 0
    FINDING = 1
    USAGE = 2
    UNREADABLE = 3
    INTERRUPTED = 130
    CLOSED_PIPE = 141


class UsageError(Exception):
    """The options do not go together."""


def prepare_streams() -> None:
    for name in "stdout", "stderr":
        if (stream := getattr(sys, name)) is None:  # It was closed at the start, or there is no console.
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115 - never closed
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")


def printable(text: str) -> str:
    """One line of a message, in which a file name or a quotation can neither command the terminal nor start a line."""
    return _CONTROLS.sub(lambda match: ascii(match[0])[1:-1], text)


def _write(stream: TextIO, text: str) -> None:
    try:
        stream.write(text)
        stream.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())  # Python's flush at exit must not fail too.
        raise


def print_error(message: str) -> None:
    with contextlib.suppress(OSError):  # If standard error is closed, the result must still be written.
        _write(sys.stderr, printable(message) + "\n")


def print_result(result: str) -> None:
    _write(sys.stdout, escape_controls(result))


def describe_warning(warning: DocumentWarning) -> str:
    return f"{warning.reference}: {warning.severity} {warning.code}: {warning.message}"


def fails(severity: Severity | None, fail_on: str) -> bool:
    """Whether a finding of this severity reaches the level given with `--fail-on`."""
    return severity is not None and fail_on != "never" and severity.rank >= Severity(fail_on).rank


def exit_code(document: ExtractedDocument, fail_on: str) -> Exit:
    if document.status is Status.ERROR:
        return Exit.UNREADABLE
    return Exit.FINDING if fails(document.severity, fail_on) else Exit.FINE


class ProgressBar:
    """Counts one file's pages, or many files, on a terminal. It appears only if the work takes a while."""

    def __init__(self, files: int) -> None:
        self._files, self._done = files, 0
        self._start = time.monotonic()
        self._bar: tqdm[NoReturn] | None = None
        self._lock = threading.Lock()

    def on_event(self, event: Event) -> None:
        if isinstance(event, Progress):
            self.show(event if self._files == 1 else Progress("Reading files", self._done, self._files))

    def file_done(self) -> None:
        """Count a file, and clear the line for any messages about it."""
        self._done += 1
        if self._files > 1:
            self.show(Progress("Reading files", self._done, self._files))
        if self._bar is not None:
            self._bar.clear()

    def show(self, progress: Progress) -> None:
        if time.monotonic() - self._start < _PROGRESS_DELAY_SECONDS or not sys.stderr.isatty():
            return
        with self._lock:
            if self._bar is None:
                from tqdm import tqdm

                self._bar = tqdm(leave=False, unit="", miniters=0)
            if (self._bar.desc, self._bar.total) != (progress.stage, progress.total):
                self._bar.desc, self._bar.total = progress.stage, progress.total
                self._bar.reset()
            self._bar.update(progress.done - self._bar.n)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._bar.close()
