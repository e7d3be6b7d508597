"""A PDF's fonts. Choosing one highlights its text on the page."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from PySide6.QtGui import QHideEvent

from inspector.gui import theme
from inspector.gui.state.location import Location, PageHighlight
from inspector.gui.state.session import Session
from inspector.gui.theme.scheme import LIGHT
from inspector.gui.widgets import CellData, LazyTable
from inspector.model import Font, Layer, Severity, page_reference
from inspector.model.phrases import count

_LISTED_PAGES = 8  # More page numbers would not fit the column.
_VERDICTS = {"ok": None, "garbled": Severity.ERROR}


def _entries(font: Font) -> list[CellData]:
    severity = _VERDICTS.get(font.verdict, Severity.INFO)
    pages = ", ".join(map(str, font.pages[:_LISTED_PAGES]))
    if len(font.pages) > _LISTED_PAGES:
        pages += f", … ({count(len(font.pages), 'page')})"
    return [
        CellData(font.name),
        CellData("Yes" if font.embedded else "No"),
        CellData("Yes" if font.unicode_map else "No"),
        CellData(pages),
        CellData(font.verdict, icon=(theme.SEVERITY_ICONS[severity], theme.colours().tone(severity).foreground)),
    ]


class FontsTable(LazyTable):
    def __init__(self, session: Session) -> None:
        super().__init__(
            "Fonts", {"Font": 0, "Embedded": 13, "Unicode map": 14, "Pages": 0, "Verdict": 18}, headed=True
        )
        self._session = session
        self._fonts: Sequence[Font] = ()
        self.row_chosen.connect(self._highlight_font)
        session.document_opened.connect(self._refill)
        session.contents_changed.connect(self._refill)

    def hideEvent(self, event: QHideEvent) -> None:
        self._clear_highlights()

    def _clear_highlights(self) -> None:
        self.select_quietly(None)
        self._session.set_highlights(self, None)

    def _refill(self) -> None:
        fonts = self._session.contents.document.fonts if self._session.contents else ()
        if fonts != self._fonts:
            self._fonts = fonts
            self.set_rows(len(fonts), lambda row: _entries(fonts[row]))
            self._clear_highlights()

    def _highlight_font(self, row: int) -> None:
        session, font = self._session, self._fonts[row]

        def highlights(number: int) -> Iterator[PageHighlight]:
            assert session.contents
            part = session.contents.parts[session.contents.positions[page_reference(number)]]
            blocks = part.blocks if number in font.pages else ()  # Another font may have the same name.
            for run in (run for block in blocks for run in block.runs):
                if run.box and run.style and run.style.font == font.name and run.layer is not Layer.REDACTED:
                    yield PageHighlight(run.box, LIGHT.warning.foreground)

        session.set_highlights(self, highlights)
        contents = session.contents
        if contents and font.pages and contents.parts[session.location.part].page_number not in font.pages:
            session.go(Location(contents.positions[page_reference(font.pages[0])]))
