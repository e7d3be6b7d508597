"""Material Design icons, by their names in qtawesome's `mdi6` set."""

from __future__ import annotations

import functools
import importlib.util
import json
from pathlib import Path

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QAction, QColor, QFont, QFontDatabase, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QAbstractButton, QApplication

from inspector.gui.theme.scheme import colours
from inspector.model import Severity

SEVERITY_ICONS = {
    None: "check-circle-outline",
    Severity.INFO: "information-outline",
    Severity.WARNING: "alert",
    Severity.ERROR: "alert-octagon",
}
# The sizes for menus and tool bars, at single and double pixel density.
_SIZES = 16, 18, 32, 36


@functools.cache
def _glyphs() -> tuple[str, dict[str, str]]:
    """The font's family and code points. Importing qtawesome would load twelve fonts and delay the start by 0.3 s."""
    package = importlib.util.find_spec("qtawesome")
    assert package
    assert package.origin
    folder = Path(package.origin).parent / "fonts"
    loaded = QFontDatabase.addApplicationFont(str(next(folder.glob("materialdesignicons6-*.ttf"))))
    codes = json.loads(next(folder.glob("materialdesignicons6-*.json")).read_bytes())
    return QFontDatabase.applicationFontFamilies(loaded)[0], codes


def draw_icon(painter: QPainter, area: QRectF, name: str, colour: str) -> None:
    """Draw an icon as large as the area is wide, in its middle."""
    family, codes = _glyphs()
    font = QFont(family)
    font.setPixelSize(round(area.width()))
    painter.save()
    painter.setFont(font)
    painter.setPen(QColor(colour))
    painter.drawText(area, Qt.AlignmentFlag.AlignCenter, chr(int(codes[name], 16)))
    painter.restore()


@functools.cache
def icon(name: str, colour: str, sizes: tuple[int, ...] = _SIZES) -> QIcon:
    result = QIcon()
    for size in sizes:
        pixmap = QPixmap(size, size)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            draw_icon(painter, QRectF(pixmap.rect()), name, colour)
        result.addPixmap(pixmap)
        result.addPixmap(pixmap, QIcon.Mode.Selected)
    return result


def set_icon(target: QAction | QAbstractButton, name: str) -> None:
    """Give an action or a button an icon in the colour of text, also after the appearance changes."""
    target.setProperty("glyph", name)
    target.setIcon(icon(name, colours().text))


def refresh_icons() -> None:
    for widget in QApplication.allWidgets():
        for target in (widget, *widget.actions()):
            if isinstance(target, QAction | QAbstractButton) and (name := target.property("glyph")):
                set_icon(target, name)
