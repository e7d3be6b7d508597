"""Office documents that are saved as one XML file. Read as text, they would give their markup."""

from __future__ import annotations

import re

from inspector.model import UnsupportedDocumentFormatError

_ROOT = re.compile(rb"(?:\s|<\?[^>]*>|<!--.*?-->|<!DOCTYPE[^>]*>)*+<(?:[\w.-]+:)?(\w+)(\s[^>]*)", re.DOTALL)
# By the name of the root element: a part of its namespace, the format's name, and what to save it as.
_FORMATS = {
    b"wordDocument": (b"/office/word/2003/wordml", "a Word 2003 XML document", "DOCX"),
    b"Workbook": (b"microsoft-com:office:spreadsheet", "an Excel 2003 XML spreadsheet", "XLSX"),
    b"package": (b"/office/2006/xmlPackage", "an Office XML document (flat OPC)", "DOCX or PPTX"),
    b"document": (b"opendocument:xmlns:office:", "a flat OpenDocument file", "ODT, ODS or ODP"),
}


def refuse_flat_office(ascii_head: bytes) -> None:
    """Raise an error that names the format, if these first bytes are those of such a document."""
    root = _ROOT.match(ascii_head)
    if root and root[1] in _FORMATS:
        namespace, name, usual = _FORMATS[root[1]]
        if namespace in root[2]:
            raise UnsupportedDocumentFormatError(
                f"The file is {name}, which is not a supported format.",
                f"Open it in Office or LibreOffice, save it as {usual}, and open that.",
            )
