"""A document's theme (ECMA-376 part 1, 20.1.6)."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from inspector.formats.ooxml.markup import A, hex_colour, local_name
from inspector.formats.ooxml.package import PackagePart

# The theme's colour that each role stands for, unless the document maps it to another.
_USUAL_ROLES = {"bg1": "lt1", "tx1": "dk1", "bg2": "lt2", "tx2": "dk2"}


class OfficeTheme(NamedTuple):
    major_font: str | None  # For headings.
    minor_font: str | None  # For body text.
    colours: Mapping[str, int]  # By DrawingML's names, such as `accent1` and `bg1`.


def read_theme(part: PackagePart | None, roles: Mapping[str, str]) -> OfficeTheme:
    """`roles` is the document's own mapping of roles to colours, such as `bg1` to `dk1`."""

    def latin_font(role: str) -> str | None:
        font = part.root.find(f".//{A}{role}Font/{A}latin") if part else None
        return None if font is None else font.get("typeface")

    colours = {
        local_name(entry): colour
        for entry in (part.root.iterfind(f"{A}themeElements/{A}clrScheme/*") if part else ())
        for value in entry
        if (colour := hex_colour(value.get("lastClr") or value.get("val"))) is not None
    }
    mapped = {role: colours[name] for role, name in {**_USUAL_ROLES, **roles}.items() if name in colours}
    return OfficeTheme(latin_font("major"), latin_font("minor"), colours | mapped)
