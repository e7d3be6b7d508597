"""What is known about the file, or about the attachment that holds the selection."""

from __future__ import annotations

from dataclasses import replace

from inspector.gui import theme
from inspector.gui.state.session import Session
from inspector.gui.state.titles import language_name
from inspector.gui.widgets import CellData, LazyTable
from inspector.model import ExtractedDocument
from inspector.model.metadata_rows import metadata_rows
from inspector.model.references import Route
from inspector.text.words import is_right_to_left


class MetadataTable(LazyTable):
    def __init__(self, session: Session) -> None:
        super().__init__("Metadata", {"Name": 14, "Value": 0})
        self._session = session
        self._document: ExtractedDocument | None = None
        self._route: Route = ()
        self.setObjectName("padded")
        session.document_opened.connect(self._refill)
        session.contents_changed.connect(self._refill)
        session.location_changed.connect(self._refill)

    def _refill(self, *_: object) -> None:
        contents = self._session.contents
        document, route = (contents.document, contents.route(self._session.location.part)) if contents else (None, ())
        if document is self._document and route == self._route:
            return
        self._document, self._route = document, route
        if contents and document and route:
            placed = contents.attachments[route]
            own = (replace(contents.parts[at], reference=contents.parts[at].reference.local) for at in placed.parts)
            document = replace(document, metadata=placed.attachment.metadata, all_parts=tuple(own), attachments=())
        if document and (code := document.metadata.language):
            document = replace(document, metadata=replace(document.metadata, language=language_name(code)))
        rows = metadata_rows(document) if document else []
        if document and route:
            rows.insert(0, ("Attachment", document.metadata.original_name))
        font = theme.font(0.95)

        def describe(row: int) -> list[CellData]:
            name, value = rows[row]
            return [
                CellData(name, theme.colours().muted.foreground, font),
                CellData(value, font=font, right_to_left=is_right_to_left(value)),
            ]

        self.set_rows(len(rows), describe)
