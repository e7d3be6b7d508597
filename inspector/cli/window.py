"""`inspector [PATH...]`"""

from __future__ import annotations

import argparse

from inspector.cli.console import Exit, print_error


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", metavar="PATH", help="open each file, folder or address in a tab")


def run(arguments: argparse.Namespace) -> int:
    from inspector.gui.app import launch
    from inspector.gui.requirements import missing_requirement

    if message := missing_requirement():
        print_error(f"inspector: {message}")
        return Exit.USAGE
    return launch(arguments.paths)
