"""The text that an enhanced metafile draws (MS-EMF, 2.3.5.8). Tables pasted from Excel are often such pictures."""

from __future__ import annotations

import struct
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

_SIGNATURE, _SIGNATURE_AT = b" EMF", 40
_DRAW_TEXT = 84  # EMR_EXTTEXTOUTW
_GLYPH_NUMBERS = 0x10  # The string holds a font's glyph numbers instead of characters.
_RECORD = struct.Struct("<II")
_TEXT = struct.Struct("<36xiiIII")  # Its origin, its length, where its string is, and its options.


class _DrawnString(NamedTuple):
    y: int
    text: str


def _strings(data: bytes) -> Iterator[_DrawnString]:
    at = 0
    while at + _TEXT.size <= len(data):
        kind, size = _RECORD.unpack_from(data, at)
        if size < _RECORD.size:
            return
        if kind == _DRAW_TEXT:
            _, y, length, start, options = _TEXT.unpack_from(data, at)
            if not options & _GLYPH_NUMBERS and start + 2 * length <= size:
                yield _DrawnString(y, data[at + start : at + start + 2 * length].decode("utf-16-le", "replace"))
        at += size


def metafile_text(data: bytes) -> str:
    """The text in the order in which it is drawn. It is empty if the picture is not an enhanced metafile."""
    if not data.startswith(_SIGNATURE, _SIGNATURE_AT):
        return ""
    rows = groupby(_strings(data), lambda string: string.y)
    return "\n".join(filter(None, (" ".join(" ".join(string.text for string in row).split()) for _, row in rows)))
