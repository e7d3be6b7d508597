"""Excel workbooks, read by walking their XML. docs/spreadsheets.md says where to start."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing

from inspector.formats.ooxml.core_properties import read_core_properties
from inspector.formats.ooxml.drawing.pictures import PictureReader
from inspector.formats.ooxml.drawing.saved_pictures import picture as picture
from inspector.formats.ooxml.embedded import embedded_files
from inspector.formats.ooxml.encryption import decrypted
from inspector.formats.ooxml.findings import with_findings
from inspector.formats.ooxml.package import Package, UnpackBudget
from inspector.formats.ooxml.warnings import reason_warning
from inspector.formats.protocols import Item, PartStart
from inspector.formats.sheet_tables import SheetTables
from inspector.formats.xlsx.sheet import SheetReader
from inspector.formats.xlsx.workbook import Workbook
from inspector.intake import Source
from inspector.model import DOCUMENT, Code, Options, PartKind, Reference, Severity
from inspector.model.reasons.office import UnreadOfficeContent


def _sheets(workbook: Workbook, reader: SheetReader) -> Iterator[Item]:
    for number, entry in enumerate(workbook.sheets(), 1):
        yield PartStart(reference := Reference.to(PartKind.SHEET, number))
        yield from reader.read(entry, reference)


def read(source: Source, options: Options) -> Iterator[Item]:
    file = decrypted(source.path, options.password) or source.path
    with closing(Package(file, UnpackBudget(options.limits), source.path.parent)) as package:
        workbook, pictures = Workbook(package, adapts_ink=source.kind == "ods"), PictureReader(options)
        yield read_core_properties(package)
        yield from with_findings(_sheets(workbook, SheetReader(workbook, SheetTables(options.limits), pictures)))
        if workbook.main.has_macros:
            yield reason_warning(
                Code.UNREAD_CONTENT, UnreadOfficeContent.MACROS, severity=Severity.INFO, reference=DOCUMENT
            )
        yield from pictures.warnings()
        yield from package.warnings
        yield from embedded_files(package)
