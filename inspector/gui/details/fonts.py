"""A PDF's fonts and their disputed glyphs. Choosing one highlights its places on the page."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QHideEvent, QPainter

from inspector.gui import theme
from inspector.gui.details.glyphs import draw_glyph, glyph_sentence
from inspector.gui.state.location import Location, PageHighlight
from inspector.gui.state.session import Session
from inspector.gui.theme.scheme import LIGHT
from inspector.gui.widgets import CellData, LazyTable
from inspector.model import DisputedGlyph, Font, Layer, Severity, page_reference
from inspector.model.phrases import count

_LISTED_PAGES = 8  # More page numbers would not fit the column.
_GLYPH_INDENT, _GLYPH_ROW = 28, 1.45  # Pixels before a picture; its row's height against that of the others.
_VERDICTS = {"ok": None, "garbled": Severity.ERROR}


class _Row(NamedTuple):
    font: Font
    glyph: DisputedGlyph | None = None  # None in the font's own row.


def _rows(fonts: Sequence[Font]) -> list[_Row]:
    """Fonts with disputed glyphs come first, each followed by them. A garbled font's many come after the others'."""
    ordered = sorted(fonts, key=lambda font: (not font.glyphs, bool(font.glyphs) and font.verdict == "garbled"))
    return [_Row(font, glyph) for font in ordered for glyph in (None, *font.glyphs)]


def _pages(numbers: Sequence[int]) -> str:
    listed = ", ".join(map(str, numbers[:_LISTED_PAGES]))
    return f"{listed}, … ({count(len(numbers), 'page')})" if len(numbers) > _LISTED_PAGES else listed


def _verdict(text: str, severity: Severity | None) -> CellData:
    return CellData(text, icon=(theme.SEVERITY_ICONS[severity], theme.colours().tone(severity).foreground))


def _entries(row: _Row) -> list[CellData]:
    font, glyph = row.font, row.glyph
    if glyph:
        pages = _pages(sorted({number for number, _ in glyph.places}))
        return [
            CellData(glyph_sentence(glyph)),
            CellData(""),
            CellData(""),
            CellData(f"{pages} ({count(len(glyph.places), 'place')})"),
            _verdict("mended", Severity.INFO) if glyph.mended else _verdict("doubtful", Severity.WARNING),
        ]
    verdict = _verdict(
        "sound" if font.verdict == "ok" else font.verdict.replace("-", " "), _VERDICTS.get(font.verdict, Severity.INFO)
    )
    if font.glyphs and font.verdict != "garbled":
        verdict = _verdict(count(len(font.glyphs), "wrong glyph"), Severity.WARNING)
    return [
        CellData(font.name),
        CellData("Yes" if font.embedded else "No"),
        CellData("Yes" if font.unicode_map else "No"),
        CellData(_pages(font.pages)),
        verdict,
    ]


class FontsTable(LazyTable):
    def __init__(self, session: Session) -> None:
        super().__init__(
            "Fonts", {"Font": 0, "Embedded": 13, "Unicode map": 14, "Pages": 30, "Verdict": 21}, headed=True
        )
        self._session = session
        self._fonts: Sequence[Font] = ()
        self._listed: Sequence[_Row] = ()
        self._visited: tuple[int, int] | None = None  # The row of a glyph, and which of its places was shown last.
        self.row_chosen.connect(self._choose_row)
        session.document_opened.connect(self._refill)
        session.contents_changed.connect(self._refill)

    def hideEvent(self, event: QHideEvent) -> None:
        self._clear_highlights()

    def _clear_highlights(self) -> None:
        self.select_quietly(None)
        self._visited = None
        self._session.set_highlights(self, None)

    def _refill(self) -> None:
        fonts = self._session.contents.document.fonts if self._session.contents else ()
        if fonts != self._fonts:
            self._fonts = fonts
            self._listed = rows = _rows(fonts)
            self.set_rows(len(rows), lambda row: _entries(rows[row]))
            line = self.verticalHeader().defaultSectionSize()
            for at, row in enumerate(rows):
                self.setRowHeight(at, round(line * _GLYPH_ROW) if row.glyph else line)
            self._clear_highlights()

    def paint_cell(self, painter: QPainter, area: QRectF, row: int, column: int, selected: bool) -> None:
        if not (glyph := self._listed[row].glyph):
            super().paint_cell(painter, area, row, column, selected)
            return
        self.paint_background(painter, area, selected)
        margin = (area.height() - self.verticalHeader().defaultSectionSize()) / 2
        text = area.adjusted(0, margin, 0, -margin)
        if not column:
            frame = QRectF(area.left() + _GLYPH_INDENT, area.top() + 2, area.height() - 4, area.height() - 4)
            draw_glyph(painter, frame, glyph.picture)
            text.setLeft(frame.right())
        super().paint_cell(painter, text, row, column, False)

    def _choose_row(self, row: int) -> None:
        chosen = self._listed[row]
        if chosen.glyph:
            self._visit_next_place(row, chosen.glyph)
        else:
            self._visited = None
            self._highlight_font(chosen.font)

    def _visit_next_place(self, row: int, glyph: DisputedGlyph) -> None:
        """Go to a glyph's first place. Each time that its row is chosen again, go on to the next."""
        if not (contents := self._session.contents):
            return
        last_row, last = self._visited or (None, 0)
        index = (last + 1) % len(glyph.places) if last_row == row else 0
        self._visited = row, index

        def highlights(number: int) -> Iterator[PageHighlight]:
            return (PageHighlight(box, LIGHT.warning.foreground) for page, box in glyph.places if page == number)

        self._session.set_highlights(self, highlights)
        number, box = glyph.places[index]
        part = contents.positions[page_reference(number)]
        block = contents.block_under(part, (box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2)
        self._session.go(Location(part, block, boxes=(box,)))
        more = " Enter goes to the next." if len(glyph.places) > 1 else ""
        self._session.message_posted.emit(f"Place {index + 1:,} of {len(glyph.places):,}.{more}")

    def _highlight_font(self, font: Font) -> None:
        session = self._session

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
