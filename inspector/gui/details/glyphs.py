"""How the Fonts tab shows a disputed glyph: its picture, what the file claims it to be, and what it is."""

from __future__ import annotations

import unicodedata

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from inspector.gui import theme
from inspector.model import DisputedGlyph, GlyphPicture

_UNKNOWN = "\ufffd"
_EM = 44  # Pixels of a picture that fill its frame. Smaller signs are drawn smaller, so that a dot stays a dot.


def _named(text: str) -> str:
    """Signs are named, since many of them look alike in the window's own font."""
    if text.isspace():
        return "a space"
    if not text.isprintable():
        return " ".join(f"U+{ord(character):04X}" for character in text)
    name = unicodedata.name(text, "") if len(text) == 1 and not (text.isascii() and text.isalnum()) else ""
    return f"“{text}” ({name.lower()})" if name else f"“{text}”"


def glyph_sentence(glyph: DisputedGlyph) -> str:
    stored = "stored without a character" if glyph.claim in ("", _UNKNOWN) else f"stored as {_named(glyph.claim)}"
    if glyph.shown == _UNKNOWN:
        return f"An unknown shape, {stored}"
    return f"{'Is' if glyph.mended else 'May be'} {_named(glyph.shown)}, {stored}"


def draw_glyph(painter: QPainter, frame: QRectF, picture: GlyphPicture) -> None:
    """Draw it in the middle of a square frame, in the colour of text."""
    colours = theme.colours()
    painter.save()
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
    painter.setPen(QColor(colours.muted.foreground))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(frame.adjusted(0.5, 0.5, -0.5, -0.5), 3, 3)
    if picture.samples:
        image = QImage(picture.samples, picture.width, picture.height, picture.width, QImage.Format.Format_Indexed8)
        ink = QColor(colours.text).rgb() & 0xFFFFFF
        image.setColorTable([level << 24 | ink for level in range(256)])
        scale = (frame.height() - 4) / max(picture.width, picture.height, _EM)
        target = QRectF(QPointF(), QSizeF(picture.width, picture.height) * scale)
        target.moveCenter(frame.center())
        painter.drawImage(target, image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied))
    painter.restore()
