"""The `inspector` command. Each subcommand is a module with `configure(parser)` and `run(arguments)`."""

from __future__ import annotations

import argparse
import gc
import importlib
import signal
import sys
from collections.abc import Sequence
from typing import NoReturn

from inspector import __version__
from inspector.cli.console import Exit, UsageError, prepare_streams, print_error, printable
from inspector.cli.wildcards import expand_wildcards
from inspector.model import DocumentExtractionError

COMMANDS = {
    "check": "give each page a verdict and list the warnings",
    "extract": "write the text, Markdown, JSON, outline or chunks",
    "compare": "find what another extractor's text lost, added or garbled",
    "repair": "write a copy that is searchable and safe to send",
    "scan": "read a whole folder into clean text and a catalogue",
    "report": "print the quality report of an earlier scan",
}
_EPILOGUE = """\
commands:
{commands}

Run 'inspector COMMAND --help' for a command's options.
Exit codes: 0 fine, 1 a warning at the --fail-on level, 2 wrong usage, 3 a file could not be read or written."""
# A document is millions of small objects without cycles. The default of 700 collects garbage far too often.
_COLLECT_AFTER = 100_000


class _CommandParser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """The message may repeat an argument, which is often a file's name."""
        super().error(printable(message))


def _parser(command: str | None) -> argparse.ArgumentParser:
    if command:
        return _CommandParser(f"inspector {command}", formatter_class=argparse.RawDescriptionHelpFormatter)
    parser = _CommandParser(
        "inspector",
        usage="inspector [PATH...]\n       inspector COMMAND ...",
        description="Extracts a document's text, and says where that text is wrong and why.",
        epilog=_EPILOGUE.format(commands="\n".join(f"  {name:<10}  {does}" for name, does in COMMANDS.items())),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"Document Inspector {__version__}")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    prepare_streams()
    try:
        return _run(list(sys.argv[1:] if argv is None else argv))
    except DocumentExtractionError as error:
        print_error(f"inspector: {error.message} {error.remedy}")
        return Exit.UNREADABLE
    except KeyboardInterrupt:
        print_error("inspector: interrupted")
        return Exit.INTERRUPTED
    except BrokenPipeError:
        return Exit.CLOSED_PIPE
    except OSError as error:
        print_error(f"inspector: {error.filename or 'the output'} could not be used: {error.strerror or error}")
        return Exit.UNREADABLE


def _run(words: list[str]) -> int:
    command = words.pop(0) if words and words[0] in COMMANDS else None
    module = importlib.import_module(f"inspector.cli.{command or 'window'}")
    parser = _parser(command)
    module.configure(parser)
    arguments = parser.parse_intermixed_args(words)
    if "paths" in arguments:
        arguments.paths = expand_wildcards(arguments.paths)
    if command:
        gc.set_threshold(_COLLECT_AFTER)
        gc.enable()
        for stop in signal.Signals:  # A signal that is being ignored, as under nohup, stays ignored.
            if stop.name in ("SIGTERM", "SIGHUP") and signal.getsignal(stop) is signal.SIG_DFL:
                signal.signal(stop, signal.default_int_handler)
    try:
        return int(module.run(arguments))
    except UsageError as error:
        parser.error(str(error))
