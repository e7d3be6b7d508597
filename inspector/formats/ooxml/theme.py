"""A document's theme (ECMA-376 part 1, 20.1.6)."""

from __future__ import annotations

from typing import NamedTuple

from inspector.formats.ooxml.markup import A
from inspector.formats.ooxml.package import PackagePart


class OfficeTheme(NamedTuple):
    major_font: str | None  # For headings.
    minor_font: str | None  # For body text.


def read_theme(part: PackagePart | None) -> OfficeTheme:
    def latin_font(role: str) -> str | None:
        font = part.root.find(f".//{A}{role}Font/{A}latin") if part else None
        return None if font is None else font.get("typeface")

    return OfficeTheme(latin_font("major"), latin_font("minor"))
