"""`-` as a path."""

from __future__ import annotations

import argparse
import os
import select
import sys
from collections.abc import Sequence

from inspector.cli.console import UsageError
from inspector.intake import Origin, Upload
from inspector.model import ExtractionCancelledError, Limits
from inspector.pipeline.job import Deadline

STANDARD_INPUT = "-"
_DEFAULT_NAME = "stdin"
_POLL_SECONDS = 0.1  # How long a silent pipe may delay Ctrl+C or the timeout.


class StandardInput:
    """A binary file that a thread can wait on without holding up the end of the program."""

    def __init__(self, limits: Limits) -> None:
        self._limits, self._closed = limits, False
        self._deadline: Deadline | None = None

    def read(self, size: int, /) -> bytes:
        self._deadline = self._deadline or Deadline(self._limits.timeout)
        while not self._closed and self._deadline.seconds_left > 0:
            if sys.platform == "win32" or any(select.select([sys.stdin], [], [], _POLL_SECONDS)):
                return os.read(sys.stdin.fileno(), size)
        raise ExtractionCancelledError if self._closed else self._limits.exceeded("timeout")

    def close(self) -> None:
        self._closed = True


def add_name(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--name", help="the file name of standard input, which - as a path reads")


def stdin_file_name(name: str | None) -> str:
    """What standard input is called, given the value of --name."""
    return Upload(b"", name or _DEFAULT_NAME).file_name


def origins(paths: Sequence[str], name: str | None, stdin: StandardInput) -> list[Origin]:
    """What to read for each path of a command line."""
    if paths.count(STANDARD_INPUT) > 1:
        raise UsageError("standard input can be read only once, so give - once")
    if STANDARD_INPUT not in paths and name is not None:
        raise UsageError("--name is the name of standard input; give - as a path")
    if STANDARD_INPUT in paths and sys.stdin is None:
        raise UsageError("standard input is closed")
    return [Upload(stdin, stdin_file_name(name)) if one == STANDARD_INPUT else one for one in paths]
