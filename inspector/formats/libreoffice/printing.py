"""Word files and slides as PDF, so that their pages can be shown."""

from __future__ import annotations

import json
from dataclasses import replace

from inspector.formats.libreoffice import converted_source
from inspector.formats.libreoffice.conversion import (
    CONVERSIONS,
    PRINTED_DOCX,
    Component,
    Conversion,
    convert,
    is_installed,
)
from inspector.formats.ooxml.encryption import decrypted
from inspector.intake import Source
from inspector.model import Options

# With the hidden slides, each slide is on the page of its own number.
_ALL_SLIDES = json.dumps({"ExportHiddenSlides": {"type": "boolean", "value": "true"}})
_PRINTERS = {
    "docx": PRINTED_DOCX,
    "pptx": Conversion(
        Component("Impress", "pdf", f"impress_pdf_Export:{_ALL_SLIDES}"), "Impress MS PowerPoint 2007 XML"
    ),
}


def can_print(kind: str) -> bool:
    printer = _PRINTERS.get(CONVERSIONS[kind].component.target if kind in CONVERSIONS else kind)
    return printer is not None and is_installed(printer.component)


def as_pdf(source: Source, options: Options) -> Source:
    """The PDF lies beside the snapshot. An older file is printed from its conversion, which is what was read."""
    if source.kind in CONVERSIONS:
        source = converted_source(source, options)
    plain = decrypted(source.path, options.password)
    data = plain.getvalue() if plain else source.path.read_bytes()
    path = convert(data, source.kind, source.path.parent, options.limits, _PRINTERS[source.kind])
    return replace(source, path=path, kind="pdf")
