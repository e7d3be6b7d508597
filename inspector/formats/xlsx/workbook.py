"""What a workbook's sheets share, and the list of them."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from inspector.formats.ooxml.markup import R
from inspector.formats.ooxml.package import Package
from inspector.formats.ooxml.theme import read_theme
from inspector.formats.xlsx.markup import LongPart, X, is_on
from inspector.formats.xlsx.strings import SharedStrings, unescaped
from inspector.formats.xlsx.styles import WorkbookStyles
from inspector.model import DocumentReadError
from inspector.model.reasons.visibility import Hidden

_STATES = {"hidden": Hidden.HIDDEN_SHEET, "veryHidden": Hidden.VERY_HIDDEN_SHEET}


class SheetEntry(NamedTuple):
    name: str
    part: str | None  # None if the file does not say where it is.
    hidden: Hidden | None


class Workbook:
    def __init__(self, package: Package, adapts_ink: bool) -> None:
        """With `adapts_ink` the automatic colour is white on a dark fill, as in LibreOffice. In Excel it is black."""
        main = package.related(package.relationships(""), "officeDocument", "xl/workbook.xml")
        if main is None or main.root.tag != X + "workbook":
            raise DocumentReadError("The file is damaged: its list of sheets is missing.")
        self.package, self.main, self.adapts_ink = package, main, adapts_ink
        self.theme = read_theme(main.related("theme", holds_text=False), {})
        self.styles = WorkbookStyles(main.related("styles", holds_text=False), self.theme)
        usual = posixpath.join(posixpath.dirname(main.name), "sharedStrings.xml")
        name = package.related_name(main.relationships, "sharedStrings", usual)
        # Some programs list the part although they write none. A cell that needs it reports that.
        part = LongPart(package, name, "sst", "si") if name and name in package else None
        self.strings, self.strings_name = SharedStrings(part, self.styles), name or usual
        self.date1904 = is_on(main.root.find(X + "workbookPr"), "date1904")
        self.calculates_on_load = is_on(main.root.find(X + "calcPr"), "fullCalcOnLoad")

    def sheets(self) -> Iterator[SheetEntry]:
        """In the order of their tabs."""
        for sheet in self.main.root.iterfind(f"{X}sheets/{X}sheet"):
            # A module of Excel 5's macros is listed as a sheet, with an empty id.
            target = self.main.target(key) if (key := sheet.get(R + "id")) != "" else None
            yield SheetEntry(
                unescaped(sheet.get("name", "")), target and target.target, _STATES.get(sheet.get("state", ""))
            )

    @cached_property
    def people(self) -> dict[str | None, str | None]:
        """The names of those who wrote threaded comments, by their ids."""
        part = self.main.related("person", holds_text=False)
        return {one.get("id"): one.get("displayName") for one in (part.root if part else ())}
