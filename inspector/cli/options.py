"""The options that commands share, declared once."""

from __future__ import annotations

import argparse
import math
import os
from dataclasses import fields
from typing import Any, cast

from inspector.api.arguments import Settings, make_options
from inspector.cli.console import UsageError
from inspector.export import ExportOptions
from inspector.model import Layer, Limits, Ocr, Options, Severity

_EXTRA_LAYERS = [layer.value for layer in Layer if layer not in (Layer.BODY, Layer.NOTE)]


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number above 0")
    return int(text)


def _limit(text: str) -> float:
    try:
        if float(text) > 0:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"'{text}' is not a number above 0")


def add_reading(parser: argparse.ArgumentParser) -> None:
    """The options of every command that reads documents. Those not given are None."""
    add = parser.add_argument_group("reading").add_argument
    add("--password", help="for protected files; INSPECTOR_PASSWORD keeps it out of the process list")
    add("--pages", metavar="LIST", help="only these pages, as in 1-5,9")
    add("--jobs", type=positive, metavar="N", help="worker processes (default: the cores)")
    add("--lang", action="append", help="the language for OCR, as in eng or rus+eng (default: found from the page)")
    add("--encoding", help="of text files (default: detected)")
    add("--select", action="append", metavar="SELECTOR", help="a web page's content, in CSS or XPath; may repeat")
    add("--render", action="store_true", default=None, help="run a web page's scripts in Chrome or Chromium first")
    add("--attachments", action=argparse.BooleanOptionalAction, help="read attachments (default), or only list them")
    add = parser.add_argument_group("limits").add_argument
    for limit in fields(Limits):
        unit = limit.metadata["unit"]
        default = f"in {unit}; default: none" if limit.default == math.inf else f"default: {limit.default:,} {unit}"
        help_text = f"for {limit.metadata['subject']} ({default})"
        add(f"--{limit.name.replace('_', '-')}", type=_limit, metavar="N", help=help_text)


def add_text(parser: argparse.ArgumentParser) -> None:
    """The options of commands that produce text. Those not given are None."""
    add = parser.add_argument_group("text").add_argument
    add("--ocr", choices=[mode.value for mode in Ocr], help="which pages to recognise (default: auto, untrusted ones)")
    layers = f"add a layer to the text: {', '.join(_EXTRA_LAYERS)}; may repeat"
    add("--include", action="append", choices=_EXTRA_LAYERS, metavar="LAYER", help=layers)
    add("--fold", action="store_true", default=None, help="fold full-width and other compatibility forms (NFKC)")
    add("--join-hyphens", action="store_true", default=None, help="in plain text, join words hyphenated at line ends")


def add_exports(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("Markdown").add_argument
    add("--page-markers", action="store_true", default=None, help="start each page with a comment: <!-- page:3 -->")
    add = parser.add_argument_group("chunks").add_argument
    add("--chunk-size", type=positive, metavar="N", help="the largest chunk, heading included (default: 1000)")
    add("--overlap", type=int, metavar="N", help="how much neighbouring chunks of a section may share")
    add("--tokenizer", metavar="FILE", help="a tokenizer.json; sizes then count its tokens, not characters")


def add_fail_on(parser: argparse.ArgumentParser, default: str | None, described: str = "%(default)s") -> None:
    levels = [*(level.value for level in Severity), "never"]
    help_text = f"exit with 1 on a warning of this severity or worse (default: {described})"
    parser.add_argument("--fail-on", choices=levels, default=default, help=help_text)


def given_options(arguments: argparse.Namespace, names: list[str]) -> dict[str, Any]:
    """Those of these options that the user gave, as keyword arguments."""
    return {name: value for name in names if (value := getattr(arguments, name, None)) is not None}


def reading_options(arguments: argparse.Namespace, layout: bool = True) -> Options:
    settings = given_options(arguments, list(Settings.__annotations__))
    settings.setdefault("password", os.environ.get("INSPECTOR_PASSWORD"))
    settings["limits"] = Limits(**given_options(arguments, [limit.name for limit in fields(Limits)]))
    try:
        return make_options(cast(Settings, settings), layout)
    except ValueError as error:
        raise UsageError(error) from error


def export_options(arguments: argparse.Namespace) -> ExportOptions:
    try:
        return ExportOptions(**given_options(arguments, [option.name for option in fields(ExportOptions)]))
    except ValueError as error:
        raise UsageError(error) from error
