"""A ring around the pane or the field that the Tab key has moved to. Buttons and tabs show their focus themselves."""

from __future__ import annotations

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QRegion
from PySide6.QtWidgets import QAbstractScrollArea, QAbstractSpinBox, QApplication, QComboBox, QWidget

from inspector.gui import theme

_WIDTH = 2  # Pixels.


class _FocusRing(QWidget):
    def __init__(self, target: QWidget) -> None:
        super().__init__(target)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._framed = target.viewport() if isinstance(target, QAbstractScrollArea) else target
        for watched in target, self._framed:
            watched.installEventFilter(self)
        self._fit()
        self.show()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() is QEvent.Type.Resize:
            self._fit()
        elif event.type() is QEvent.Type.FocusOut:
            self.hide()
            self.deleteLater()
        return False

    def paintEvent(self, _: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.colours().accent.foreground))

    def _fit(self) -> None:
        area = self._framed.rect()
        self.setGeometry(area if self._framed is self.parent() else self._framed.geometry())
        self.setMask(QRegion(area) - QRegion(area.adjusted(_WIDTH, _WIDTH, -_WIDTH, -_WIDTH)))


class FocusMarker(QObject):
    """Draws no ring until the user has moved the focus by keyboard."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._mark)

    def _mark(self, _: QWidget | None, target: QWidget | None) -> None:
        if not isinstance(target, QAbstractScrollArea | QAbstractSpinBox | QComboBox):
            return
        if target.window().testAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange):
            _FocusRing(target)
