"""The table of files."""

from __future__ import annotations

import contextlib
from bisect import bisect_left
from collections.abc import Callable, Collection
from pathlib import Path

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QFontMetricsF, QKeyEvent, QPainter

from inspector.corpus.catalogue import open_catalogue
from inspector.corpus.errors import ScanError
from inspector.corpus.listing import Listing, ListingRow, SortOrder, listing_row, paths_in
from inspector.corpus.review import FileSummary
from inspector.gui import theme
from inspector.gui.folder.cells import COLUMNS, cells
from inspector.gui.review.deciding import decide_by_key
from inspector.gui.state.decision_log import DecisionLog, FindingSource
from inspector.gui.widgets import CellData, LazyTable, draw_match, draw_text
from inspector.model import Severity
from inspector.model.phrases import count
from inspector.review.findings import Decision, Finding

_ORDERS = [one.order for one in COLUMNS.values()]
_FILE, _DETAILS = (list(COLUMNS).index(title) for title in ("File", "Details"))
# Rows are fetched in batches that take about a millisecond, and a few screens of them are cached.
_BATCH_ROWS, _CACHED_ROWS = 16, 500
# A scan locks the catalogue for a moment as it starts and ends. A command waits that out, or its key would be lost.
_LOCK_SECONDS = 2
_NO_TEXT = CellData("")


class FileTable(LazyTable):
    opened = Signal(object)  # A ListingRow.
    sorted = Signal()
    copy_requested = Signal()

    def __init__(self, log: DecisionLog) -> None:
        widths = {title: one.digits for title, one in COLUMNS.items()}
        super().__init__("Files", widths, headed=True, ruled=True, right=("Pages", "Characters"), multiple=True)
        self._catalogue, self.listing = Path(), Listing()
        self._log = log
        self._files: dict[int, ListingRow | None] = {}
        self._reversed: Collection[str] = ()  # The contents of the files to select once an undo or a redo shows.
        log.reversed.connect(self._note_reversed)
        header = self.horizontalHeader()
        header.setSectionsClickable(True)
        header.setSortIndicatorShown(True)
        header.sortIndicatorChanged.connect(self.sorted)
        self.doubleClicked.connect(self.open_current)

    @property
    def order(self) -> tuple[SortOrder, bool]:
        """What the rows are sorted by, and whether in descending order."""
        header = self.horizontalHeader()
        return _ORDERS[header.sortIndicatorSection()], header.sortIndicatorOrder() is Qt.SortOrder.DescendingOrder

    def set_order(self, order: SortOrder, descending: bool) -> None:
        direction = Qt.SortOrder.DescendingOrder if descending else Qt.SortOrder.AscendingOrder
        self.horizontalHeader().setSortIndicator(_ORDERS.index(order), direction)

    def show_listing(self, catalogue: Path, listing: Listing) -> None:
        """The table scrolls only if the filter or the order has changed."""
        old, same_catalogue = self.listing, catalogue == self._catalogue
        same_view = same_catalogue and listing.view == old.view
        at = self._row_to_keep(listing, same_view) if same_catalogue else 0
        self._catalogue, self.listing, self._files = catalogue, listing, {}
        self.set_rows(len(listing.rows), self._describe)
        if not same_view or listing.rows != old.rows:
            self.select_quietly(at if listing.rows else None, scroll=not same_view)
        if not same_view and not at:
            self.scrollToTop()
        if self._reversed:
            changed = {row for row, one in listing.review.file_summaries.items() if one.file.sha256 in self._reversed}
            self.select_several([position for position, row in enumerate(listing.rows) if row in changed])
            self._reversed = ()

    def _note_reversed(self, contents: Collection[str]) -> None:
        """Behind a document the selection stays, because F8 goes on from it."""
        self._reversed = contents if self.isVisible() else ()

    def _row_to_keep(self, listing: Listing, same_view: bool) -> int:
        """The selected file stays selected. If a decision moves it away, the next one takes its place."""
        at, old = next((stretch.start for stretch in self.selected_rows()), 0), self.listing
        # If the first row is selected, the selection stays on the first row while new rows arrive above it.
        if not at or listing.view.order != old.view.order or listing.view.descending != old.view.descending:
            return 0
        row = old.rows[at]
        if row in listing.rows and (not same_view or listing.file_summary(row).counts == old.file_summary(row).counts):
            return listing.rows.index(row)
        return max(min(at, len(listing.rows) - 1), 0) if same_view else 0

    def current_standing(self) -> FileSummary | None:
        at = self.currentIndex().row()
        return self.listing.file_summary(self.listing.rows[at]) if at >= 0 else None

    def select_waiting(self, direction: int, leaving: str | None) -> FileSummary | None:
        """Select the nearest file with an open warning, other than the one whose document the user is `leaving`."""
        listing, at, current = self.listing, max(self.currentIndex().row(), 0), self.current_standing()
        # The selected file comes first, unless the user has just been shown all that there is to see of it.
        passed = leaving is None and not (current and current.open_in_document)
        if direction > 0:
            start = bisect_left(listing.waiting, at + passed)
        else:
            start = bisect_left(listing.waiting, at + (leaving is None and not passed)) - 1
        for step in (0, direction) if listing.waiting else ():
            position = listing.waiting[(start + step) % len(listing.waiting)]
            if (file_summary := listing.file_summary(listing.rows[position])).file.path != leaving:
                self.select_quietly(position)
                return file_summary
        return None

    def selected_files(self) -> Callable[[], list[int]]:
        """A function that gives their rows in the catalogue, on any thread."""
        rows, chosen = self.listing.rows, self.selected_rows()
        return lambda: [row for stretch in chosen for row in rows[stretch.start : stretch.stop]]

    def selected_paths(self) -> list[str]:
        """As the catalogue stores them."""
        with contextlib.suppress(ScanError), open_catalogue(self._catalogue, _LOCK_SECONDS) as catalogue:
            return paths_in(catalogue, self.selected_files()())
        return []

    def can_decide(self) -> bool:
        return self.selectionModel().hasSelection()

    def selected_findings(self, reopening: bool) -> FindingSource:
        """With a filter by kind, only the findings of that kind."""
        listing, rows, code = self.listing, self.selected_files(), self.listing.view.code

        def is_meant(finding: Finding) -> bool:
            return finding.code == code if code else reopening or finding.severity is not Severity.INFO

        def findings() -> dict[str, list[Finding]]:
            files = (listing.file_summary(row).file for row in rows())
            selected = {
                file.sha256: [one for one in file.findings if one.finding.id and is_meant(one.finding)]
                for file in files
                if file.sha256
            }
            only_open = not reopening and any(not one.decision for own in selected.values() for one in own)
            return {
                sha256: [one.finding for one in own if not (only_open and one.decision)]
                for sha256, own in selected.items()
            }

        return findings

    def selected_subject(self) -> str:
        chosen, code = self.selected_rows(), self.listing.view.code
        if (number := sum(map(len, chosen))) == 1:
            files = self.listing.file_summary(self.listing.rows[chosen[0].start]).file.path
        else:
            files = count(number, "file")
        return f"{code.caption.lower()} in {files}" if code else files

    def selected_decision(self) -> Decision | None:
        current = self.current_standing()
        return current.worst.decision if current and current.worst and not current.counts.open else None

    def copy(self) -> None:
        self.copy_requested.emit()

    def file_at(self, at: int, wait: float = 0) -> ListingRow | None:
        if at not in self._files:
            if len(self._files) > _CACHED_ROWS:
                self._files.clear()
            first = at - at % _BATCH_ROWS
            block = range(first, min(first + _BATCH_ROWS, len(self.listing.rows)))
            # Painting does not wait for the lock. Only a scan can hold it, and the table is listed again after a scan.
            with contextlib.suppress(ScanError), open_catalogue(self._catalogue, wait) as catalogue:
                self._files |= {row: listing_row(catalogue, self.listing, row) for row in block}
        return self._files.get(at)

    def open_current(self) -> None:
        if (at := self.currentIndex().row()) >= 0 and (file := self.file_at(at, _LOCK_SECONDS)):
            self.opened.emit(file)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.open_current()
        elif not decide_by_key(self._log, self, self, event):
            super().keyPressEvent(event)

    def empty_text(self) -> str:
        view = self.listing.view
        if chosen := ", ".join(filter(None, [view.trait and view.trait.value, view.code and view.code.caption])):
            return f"No file matches under the filter “{chosen}”. Its menu has “All files”."
        return "No file matches." if self.listing.overview.totals.files else ""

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
        return cells(file) if (file := self.file_at(at)) else [_NO_TEXT] * len(COLUMNS)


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
