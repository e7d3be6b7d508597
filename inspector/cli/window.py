"""`inspector [PATH]`"""

from __future__ import annotations

import argparse

from inspector.cli.console import Exit, print_error


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", nargs="?", metavar="PATH", help="open the window on this file, folder or address")


def run(arguments: argparse.Namespace) -> int:
    from inspector.gui.app import launch
    from inspector.gui.requirements import missing_requirement

    if message := missing_requirement():
        print_error(f"inspector: {message}")
        return Exit.USAGE
    return launch(arguments.path)
