"""What is known about the file."""

from __future__ import annotations

from dataclasses import replace

from PySide6.QtCore import QLocale

from inspector.gui import theme
from inspector.gui.state.session import Session
from inspector.gui.widgets import CellData, LazyTable
from inspector.model import ExtractedDocument
from inspector.model.summary import metadata_rows


def _language(code: str) -> str:
    """`English` for `en` and `English (en-GB)` for `en-GB`. An unknown code stays as it is."""
    first = code.replace("_", "-").split("-")[0]
    language = QLocale.codeToLanguage(first.lower())
    if language is QLocale.Language.AnyLanguage:
        return code
    return QLocale.languageToString(language) + ("" if first == code else f" ({code})")


class MetadataTable(LazyTable):
    def __init__(self, session: Session) -> None:
        super().__init__("Metadata", {"Name": 12, "Value": 0})
        self._session = session
        self._document: ExtractedDocument | None = None
        self.setObjectName("padded")
        session.document_opened.connect(self._refill)
        session.contents_changed.connect(self._refill)

    def _refill(self) -> None:
        document = self._session.contents.document if self._session.contents else None
        if document is self._document:
            return
        self._document = document
        if document and (code := document.metadata.language):
            document = replace(document, metadata=replace(document.metadata, language=_language(code)))
        rows = metadata_rows(document) if document else []
        font = theme.font(0.95)

        def describe(row: int) -> list[CellData]:
            name, value = rows[row]
            return [CellData(name, theme.colours().muted.foreground, font), CellData(value, font=font)]

        self.set_rows(len(rows), describe)
