"""The namespaces of Office files, and tolerant readers of simple attribute values."""

from __future__ import annotations

import re
from typing import TypeAlias

from lxml import etree

Element: TypeAlias = etree._Element

A = "{http://schemas.openxmlformats.org/drawingml/2006/main}"
M = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
MC = "{http://schemas.openxmlformats.org/markup-compatibility/2006}"
R = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
# WordprocessingML is named here because equations, in any format, may hold its elements.
W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"

# The spellings of a boolean attribute.
ON_VALUES = frozenset({"1", "true", "on"})
OFF_VALUES = frozenset({"0", "false", "off"})

_INTEGER = re.compile(r"\s*([-+]?[0-9]{1,9})(?:\.[0-9]*)?\s*")
_LENGTH = re.compile(r"\s*([-+]?(?:[0-9]{1,10}(?:\.[0-9]*)?|\.[0-9]+))(pt|in|cm|mm|pc|pi|px|)\s*")
_POINTS = {"pt": 1, "in": 72, "cm": 72 / 2.54, "mm": 72 / 25.4, "pc": 12, "pi": 12, "px": 0.75}
_COLOUR = re.compile(r"#?([0-9a-fA-F]{6})")


def tags(names: str, namespace: str) -> frozenset[str]:
    """The qualified tags of these names, which are separated by spaces."""
    return frozenset(namespace + name for name in names.split())


def local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def integer(text: str | None) -> int | None:
    match = _INTEGER.fullmatch(text) if text else None
    return int(match[1]) if match else None


def length(text: str | None, unit: float = 1 / 12_700) -> float | None:
    """A length in points. `unit` is that of a bare number, by default DrawingML's."""
    match = _LENGTH.fullmatch(text) if text else None
    return float(match[1]) * _POINTS.get(match[2], unit) if match else None


def hex_colour(text: str | None) -> int | None:
    match = _COLOUR.match(text or "")
    return int(match[1], 16) if match else None
