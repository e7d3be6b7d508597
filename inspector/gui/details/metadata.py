"""What is known about the file."""

from __future__ import annotations

from dataclasses import replace

from inspector.gui import theme
from inspector.gui.state.session import Session
from inspector.gui.state.titles import language_name
from inspector.gui.widgets import CellData, LazyTable
from inspector.model import ExtractedDocument
from inspector.model.summary import metadata_rows
from inspector.text.words import is_right_to_left


class MetadataTable(LazyTable):
    def __init__(self, session: Session) -> None:
        super().__init__("Metadata", {"Name": 14, "Value": 0})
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
            document = replace(document, metadata=replace(document.metadata, language=language_name(code)))
        rows = metadata_rows(document) if document else []
        font = theme.font(0.95)

        def describe(row: int) -> list[CellData]:
            name, value = rows[row]
            return [
                CellData(name, theme.colours().muted.foreground, font),
                CellData(value, font=font, right_to_left=is_right_to_left(value)),
            ]

        self.set_rows(len(rows), describe)
