"""Finding room on a page for a label, where it covers no ink and no other label."""

from __future__ import annotations

from collections.abc import Iterator

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QImage, QTransform

from inspector.gui.state.renderer import RenderedImage

_GAP = 6  # Pixels between a label and what it names.
_STEP = 24  # Pixels between the places that are tried along a line.
_BLANK_CONTRAST = 48  # Grey levels. The grain of scanned paper stays below this, and ink does not.
_MOST_TRIES = 1000  # On one page. Each looks at pixels, and more would make scrolling slow.


class LabelPlacer:
    """Works in the view's pixels."""

    def __init__(self, page: QRectF, to_page: QTransform, rendered: RenderedImage | None) -> None:
        self._page, self._rendered, self._to_page = page, rendered, to_page
        self._taken: list[QRectF] = []
        self._tries = 0

    def reserve(self, area: QRectF) -> None:
        self._taken.append(area)

    def place(self, area: QRectF, size: QSizeF) -> QRectF | None:
        """Room for a label that names this area, if there is any near it."""
        for corner in self._corners(area, size):
            label = QRectF(corner, size)
            if self._page.contains(label) and not any(map(label.intersects, self._taken)) and self._is_blank(label):
                self.reserve(label)
                return label
        return None

    def in_margin(self, area: QRectF, size: QSizeF) -> QRectF | None:
        """Room beside the page, level with this area."""
        label = QRectF(QPointF(self._page.right() + 1, area.top()), size)
        if any(map(label.intersects, self._taken)):
            return None
        self.reserve(label)
        return label

    def _corners(self, area: QRectF, size: QSizeF) -> Iterator[QPointF]:
        """Right, left, above and below; and then further along the same line."""
        level = area.top() + min(area.height() - size.height(), 0) / 2
        left = min(area.left(), self._page.right() - size.width())
        yield QPointF(area.right() + _GAP, level)
        yield QPointF(area.left() - _GAP - size.width(), level)
        yield QPointF(left, area.top() - 2 - size.height())
        yield QPointF(left, area.bottom() + 2)
        for x in range(int(area.right()) + _STEP, int(self._page.right() - size.width()), _STEP):
            if self._tries > _MOST_TRIES:
                return
            yield QPointF(x, level)

    def _is_blank(self, label: QRectF) -> bool:
        self._tries += 1
        if not self._rendered or self._tries > _MOST_TRIES:
            return False
        image = self._rendered.image
        scale = image.width() / self._rendered.width
        pixels = (self._to_page * QTransform.fromScale(scale, scale)).mapRect(label).toAlignedRect() & image.rect()
        grey = image.copy(pixels).convertToFormat(QImage.Format.Format_Grayscale8)
        if grey.isNull():
            return False
        data, stride = bytes(grey.constBits()), grey.bytesPerLine()
        levels = set(b"".join([data[start : start + grey.width()] for start in range(0, len(data), stride)]))
        return max(levels) - min(levels) < _BLANK_CONTRAST
