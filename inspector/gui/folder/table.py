"""The table of files."""

from __future__ import annotations

import contextlib
from pathlib import Path

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QFontMetricsF, QKeyEvent, QPainter, QPaintEvent

from inspector.corpus.catalogue import reading
from inspector.corpus.errors import ScanError
from inspector.corpus.listing import FileGroup, Listing, ListingRow, SortOrder, listing_row
from inspector.gui import theme
from inspector.gui.folder.groups import ICONS, TITLES, tone
from inspector.gui.widgets import CellData, LazyTable, draw_match, draw_text
from inspector.model import Severity

_COLUMNS = {"File": 0, "Status": 17, "Worst warning": 19, "Details": 0, "Pages": 9, "Characters": 14}
_ORDERS = [
    SortOrder.FILE,
    SortOrder.STATUS,
    SortOrder.WARNING,
    SortOrder.WARNING,
    SortOrder.PAGES,
    SortOrder.CHARACTERS,
]
_FILE, _DETAILS = 0, 3
_ERRORS = {"unsupported": "Unsupported format", "encrypted": "Needs a password", "limit": "Past a limit"}
# Rows are fetched in batches that take about a millisecond, and a few screens of them are cached.
_BATCH_ROWS, _CACHED_ROWS = 16, 500
_NO_TEXT = CellData("")


class FileTable(LazyTable):
    opened = Signal(object)  # A ListingRow.
    sorted = Signal()

    def __init__(self) -> None:
        super().__init__("Files", _COLUMNS, headed=True, ruled=True, right=("Pages", "Characters"))
        self._location, self._listing = Path(), Listing()
        self._files: dict[int, ListingRow | None] = {}
        header = self.horizontalHeader()
        header.setSectionsClickable(True)
        header.setSortIndicatorShown(True)
        header.setSortIndicator(_FILE, Qt.SortOrder.AscendingOrder)
        header.sortIndicatorChanged.connect(self.sorted)
        self.doubleClicked.connect(self.open_current)

    @property
    def order(self) -> tuple[SortOrder, bool]:
        """What the rows are sorted by, and whether in descending order."""
        header = self.horizontalHeader()
        return _ORDERS[header.sortIndicatorSection()], header.sortIndicatorOrder() is Qt.SortOrder.DescendingOrder

    def show_listing(self, location: Path, listing: Listing) -> None:
        """The selected file stays selected. The table scrolls only if the filter or the order has changed."""
        at, old = self.currentIndex().row(), self._listing
        same_view = (location, listing.view) == (self._location, old.view)
        selected = old.rows[at] if at >= 0 and location == self._location else None
        # If the first row is selected, the selection stays on the first row while new rows arrive above it.
        follows = at > 0 and (same_view or listing.view.order == old.view.order)
        at = listing.rows.index(selected) if follows and selected and selected in listing.rows else 0
        self._location, self._listing, self._files = location, listing, {}
        self.set_rows(len(listing.rows), self._describe)
        self.select_quietly(at if listing.rows else None, scroll=not same_view)
        if not same_view and not at:
            self.scrollToTop()

    def file_at(self, at: int) -> ListingRow | None:
        if at not in self._files:
            if len(self._files) > _CACHED_ROWS:
                self._files.clear()
            first = at - at % _BATCH_ROWS
            block = range(first, min(first + _BATCH_ROWS, len(self._listing.rows)))
            # Do not wait for the lock. Only a scan can hold it, and the table is listed again after a scan.
            with contextlib.suppress(ScanError), reading(self._location, wait=0) as catalogue:
                self._files |= {row: listing_row(catalogue, self._listing, row) for row in block}
        return self._files.get(at)

    def open_current(self) -> None:
        if (at := self.currentIndex().row()) >= 0 and (file := self.file_at(at)):
            self.opened.emit(file)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.open_current()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._listing.rows and self._listing.overview.totals.files:
            text = "No file matches."
            with QPainter(self.viewport()) as painter:
                area = QRectF(0, 0, self.viewport().width(), min(self.viewport().height(), 160))
                draw_text(
                    painter, area, text, theme.font(), theme.colours().muted.foreground, Qt.AlignmentFlag.AlignHCenter
                )

    def paint_cell(self, painter: QPainter, area: QRectF, row: int, column: int, selected: bool) -> None:
        file = self.file_at(row)
        if file and column == _FILE:
            self.paint_background(painter, area, selected)
            _draw_path(painter, area.adjusted(14, 0, -12, 0), file.path)
        elif file and column == _DETAILS and file.match:
            self.paint_background(painter, area, selected)
            pieces = map(_one_line, (file.match.before, file.match.found, file.match.after))
            draw_match(painter, area.adjusted(4, 0, -4, 0), *pieces)
        else:
            super().paint_cell(painter, area, row, column, selected)

    def _describe(self, at: int) -> list[CellData]:
        if not (file := self.file_at(at)):
            return [_NO_TEXT] * len(_COLUMNS)
        muted = theme.colours().muted.foreground
        details = (
            " ".join((file.match.before + file.match.found + file.match.after).split()) if file.match else file.message
        )
        return [
            CellData(file.path),
            CellData(TITLES[file.group], icon=(ICONS[file.group], tone(file.group).foreground)),
            _worst_warning(file),
            CellData(details, muted),
            CellData("" if file.pages is None else f"{file.pages:,}", muted),
            CellData("" if file.group is FileGroup.ERROR else f"{file.characters:,}", muted),
        ]


def _worst_warning(file: ListingRow) -> CellData:
    colours = theme.colours()
    if file.error_code:
        caption = _ERRORS.get(file.error_code, "Unreadable")
    else:
        caption = file.warning.caption if file.warning else "No text" if file.group is FileGroup.EMPTY else ""
    if file.severity in (None, Severity.INFO):
        return CellData(caption, colours.muted.foreground)
    return CellData(caption, colours.tone(file.severity).foreground, theme.font(bold=True))


def _draw_path(painter: QPainter, area: QRectF, path: str) -> None:
    """The folder is shortened first, so that the name stays readable."""
    colours, metrics = theme.colours(), QFontMetricsF(theme.font())
    folder, slash, name = path.replace("\n", " ").rpartition("/")
    name = metrics.elidedText(name, Qt.TextElideMode.ElideMiddle, area.width())
    folder = metrics.elidedText(
        folder + slash, Qt.TextElideMode.ElideMiddle, area.width() - metrics.horizontalAdvance(name)
    )
    draw_text(painter, area, folder, theme.font(), colours.muted.foreground)
    draw_text(painter, area.adjusted(metrics.horizontalAdvance(folder), 0, 0, 0), name, theme.font(), colours.text)


def _one_line(text: str) -> str:
    return text.replace("\n\n", " ").replace("\n", " ").replace("\t", " ")
