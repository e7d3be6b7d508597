"""Finds the bullets that a line's wording does not show: shapes, and glyphs that are stored as any sign at all."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import replace

from inspector.page.layout.blocks.heading_score import SAME_SIZE
from inspector.page.layout.graphics import PageGraphics
from inspector.page.layout.lines.grouping import dominant_size
from inspector.page.layout.lines.text_line import TextLine
from inspector.page.layout.patterns import BULLET
from inspector.text.words import LETTER

# Arrows, shapes, dingbats, and what fonts without a Unicode map give instead. Check boxes are values, and no bullets.
_SIGN = re.compile(r"(?![☐-☒])[¤¦¨¯´¸\u2190-\u21ff\u25a0-\u27bf\u2b00-\u2bff\uff61-\uff9f\ufffd]")
# Ems between a bullet and its text.
_MIN_GAP = 0.3


def _leading_sign(line: TextLine) -> str | None:
    """The sign that a line starts with, if that has a font of its own and stands apart from the words."""
    if len(line.fragments) == 1 or not _SIGN.match(line.text) or BULLET.match(line.text):
        return None
    sign, text = line.fragments[:2]
    is_apart = len(sign.text) == 1 and text.x0 - sign.x1 > _MIN_GAP * line.size and sign.style.font != text.style.font
    return sign.text if is_apart and not text.style.monospace and len(LETTER.findall(text.text)) > 1 else None


def with_bullets(lines: list[TextLine], graphics: PageGraphics) -> list[TextLine]:
    """The lines of a column, with those marked that have such a bullet. A sign must start more than one line."""
    signs = {line: sign for line in lines if (sign := _leading_sign(line))}
    if not (graphics.dots or signs):
        return lines
    counts, largest = Counter(signs.values()), SAME_SIZE * dominant_size(lines)

    def has_bullet(line: TextLine) -> bool:
        if line in signs:
            return counts[signs[line]] > 1 and line.size < largest
        return bool(graphics.dots) and not line.block and graphics.has_bullet_before(line.box, line.size)

    return [replace(line, has_drawn_bullet=True) if has_bullet(line) else line for line in lines]
