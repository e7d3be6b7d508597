"""The causes of a comparison's differences, each with its count and an example."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QFrame, QHeaderView, QTreeWidget, QTreeWidgetItem

from inspector.gui import theme

if TYPE_CHECKING:
    from inspector.comparison import CauseCount

# More causes than this scroll, so that the texts keep their room.
_MOST_ROWS = 5
# Qt pads an item at the sides only if the item has a border, and then no longer paints its selection.
_STYLE = """
QTreeView::item { border: 0; padding: 3px 8px; }
QTreeView::item:selected { background: palette(highlight); color: palette(highlighted-text); }
QHeaderView::section { padding: 4px 10px; }
"""
_CAUSE, _PLACES, _EXAMPLE = range(3)


class CauseList(QTreeWidget):
    def __init__(self, on_chosen: Callable[[CauseCount], None]) -> None:
        super().__init__()
        self._causes: Sequence[CauseCount] = ()
        self.setAccessibleName("Causes")
        self.setHeaderLabels(["Cause", "Places", "Example"])
        self.setStyleSheet(_STYLE)
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for column in _CAUSE, _PLACES:
            self.header().setSectionResizeMode(column, QHeaderView.ResizeMode.ResizeToContents)
        for chosen in self.itemClicked, self.itemActivated:
            chosen.connect(lambda item, _: on_chosen(self._causes[self.indexOfTopLevelItem(item)]))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)

    def show_causes(self, causes: Sequence[CauseCount]) -> None:
        self._causes = causes
        self.clear()
        for one in causes:
            item = QTreeWidgetItem([one.cause.caption, f"{one.places:,}", f"{one.reference.label}: {one.example}"])
            item.setFont(_CAUSE, theme.font(bold=True))
            item.setTextAlignment(_PLACES, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            self.addTopLevelItem(item)
        self.setVisible(bool(causes))
        rows = min(len(causes), _MOST_ROWS) * self.sizeHintForRow(0)
        self.setMaximumHeight(self.header().sizeHint().height() + rows + 2 * self.frameWidth())
