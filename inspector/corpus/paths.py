"""File names as the catalogue stores them: valid Unicode that leads back to the exact bytes."""

from __future__ import annotations

import os
import re

_ESCAPE = rb"\\x([89a-f][0-9a-f]|5c)"
_STORED = re.compile(_ESCAPE)
_LOOKS_ESCAPED = re.compile(b"(?=" + _ESCAPE + rb")\\")


def to_stored(name: str) -> str:
    r"""A byte that is not UTF-8 becomes `\xe9`, and a backslash that looks like such an escape becomes `\x5c`."""
    return _LOOKS_ESCAPED.sub(rb"\\x5c", os.fsencode(name)).decode("utf-8", "backslashreplace")


def from_stored(stored: str) -> str:
    """The name as the operating system has it."""
    return os.fsdecode(_STORED.sub(lambda match: bytes.fromhex(match[1].decode()), stored.encode()))


def storable(text: str) -> str:
    """Text other than a file name, with lone surrogates escaped because SQLite refuses them."""
    return text if text.isascii() else text.encode("utf-8", "backslashreplace").decode()
