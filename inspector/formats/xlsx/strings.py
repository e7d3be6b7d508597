"""The texts of cells, most of which a workbook keeps in one shared list (ECMA-376 part 1, 18.4)."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from inspector.formats.ooxml.markup import Element
from inspector.formats.xlsx.markup import LongPart, X
from inspector.formats.xlsx.styles import CellFont, WorkbookStyles

_TEXT, _RUN, _RUN_FONT = X + "t", X + "r", X + "rPr"
_ESCAPES = re.compile(r"(?:_x[0-9A-Fa-f]{4}_)+")
_READ_AHEAD = 1000


class StringStretch(NamedTuple):
    text: str
    font: CellFont | None  # None if it has the cell's.


RichText = tuple[StringStretch, ...]


def unescaped(text: str) -> str:
    """Excel writes a character that XML cannot hold as `_x000D_`, in units of UTF-16."""
    if "_x" not in text:
        return text
    return _ESCAPES.sub(lambda run: bytes.fromhex(re.sub("[_x]", "", run[0])).decode("utf-16-be", "replace"), text)


def read_string(element: Element, styles: WorkbookStyles) -> str | RichText:
    """A string, without the phonetic guides that Japanese editions store beside it."""
    if len(element) == 1 and (only := element[0]).tag == _TEXT:
        return unescaped(only.text or "")
    stretches = []
    for child in element.iterchildren(_TEXT, _RUN):
        font = child.find(_RUN_FONT)
        if text := child.text if child.tag == _TEXT else child.findtext(_TEXT):
            stretches.append(
                StringStretch(unescaped(text), None if font is None else styles.font(font, styles.usual.font))
            )
    return tuple(stretches) if any(one.font for one in stretches) else plain_text(tuple(stretches))


def plain_text(string: str | RichText) -> str:
    return string if isinstance(string, str) else "".join([one.text for one in string])


class SharedStrings:
    """The list is read only as far as it is needed, so that a sheet's first rows do not wait for all of it."""

    def __init__(self, part: LongPart | None, styles: WorkbookStyles) -> None:
        self._unread: Iterator[str | RichText] = (read_string(one, styles) for one in (part.children() if part else ()))
        self.read: list[str | RichText] = []

    def get(self, index: int) -> str | RichText | None:
        strings = self.read
        if index >= len(strings):
            strings += islice(self._unread, min(index - len(strings), 2**31) + _READ_AHEAD)
        return strings[index] if 0 <= index < len(strings) else None
