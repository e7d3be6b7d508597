"""Gives a page's pictures their place in the reading order."""

from __future__ import annotations

from collections.abc import Sequence

from inspector.model import Block, BlockKind, Box
from inspector.page.judged_page import JudgedPage
from inspector.page.layout.graphics import ROUNDING
from inspector.page.layout.lines.grouping import LineIndex, index_lines, lines_between
from inspector.page.layout.lines.orientation import PageOrientation
from inspector.page.layout.lines.text_line import TextLine
from inspector.page.tiles import join_tiles

# Only so many pictures take part in the reading order, which bounds the work. The others follow the text.
MAX_ORDERED_PICTURES = 100
# Points: smaller pictures are bullets or rules, and get no block.
_MIN_SIZE = 12
# Points: smaller pictures are icons, which must not split the text around them into columns.
_MIN_FREE_SIZE = 36
# On a page with text from OCR, a picture that covers this share of the page is the scan itself.
_SCAN_SHARE = 0.7
# Points by which a picture's box is shrunk, so that it does not close the gap to text that touches it.
_INSET = 2
# Points above a picture within which lines, of more than so many characters, show the width of their column.
_FLOW_REACH, _FLOW_LENGTH = 36, 20
# Ems of white space that are left beside that column.
_GUTTER = 1.2


def _without_intrusion(box: Box, index: LineIndex) -> Box:
    """A picture's box without the part that reaches into a column whose text flows around it."""
    beside = lines_between(index, box.y0, box.y1)
    above = [line for line in lines_between(index, box.y0 - _FLOW_REACH, box.y0) if len(line.text) > _FLOW_LENGTH]
    left, right = box.x0, box.x1
    for line in above:
        if line.x0 < box.x0 < line.x1 < box.x1 - _MIN_FREE_SIZE and any(
            abs(one.x0 - line.x0) < ROUNDING for one in beside
        ):
            left = max(left, line.x1 + _GUTTER * line.size)
        elif box.x0 + _MIN_FREE_SIZE < line.x0 < box.x1 < line.x1 and any(box.x1 < one.x0 < line.x1 for one in beside):
            right = min(right, line.x0 - _GUTTER * line.size)
    return box._replace(x0=left, x1=right) if right - left > 2 * _INSET else box


def picture_placeholders(
    page: JudgedPage, orientation: PageOrientation, lines: Sequence[TextLine]
) -> tuple[list[TextLine], list[TextLine]]:
    """Placeholders for the pictures that stand clear of the text, and for the icons and pictures behind it."""
    pictures = [
        picture for picture in join_tiles(page.pictures) if min(picture.box.width, picture.box.height) >= _MIN_SIZE
    ]
    if any(span.confidence is not None for span in page.spans):
        pictures = [picture for picture in pictures if picture.box.area < _SCAN_SHARE * page.width * page.height]
    index = index_lines(lines if pictures else ())
    free: list[TextLine] = []
    background: list[TextLine] = []
    for count, picture in enumerate(pictures):
        box = orientation.box(picture.box)
        key = f"{page.number}/{picture.number}" + (f"/{picture.tiles}" if picture.tiles > 1 else "")
        block = Block(BlockKind.IMAGE, (), box=picture.box, picture=key)
        is_background = (
            count >= MAX_ORDERED_PICTURES
            or min(box.width, box.height) < _MIN_FREE_SIZE
            or any(line.x0 < box.x1 and box.x0 < line.x1 for line in lines_between(index, box.y0, box.y1))
        )
        box = box if is_background else _without_intrusion(box, index)
        (background if is_background else free).append(TextLine.placeholder(block, box.grown(-_INSET)))
    return free, background
