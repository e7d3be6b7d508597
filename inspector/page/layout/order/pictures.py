"""Gives a page's pictures their place in the reading order."""

from __future__ import annotations

from collections.abc import Sequence

from inspector.model import Block, BlockKind
from inspector.page.judged_page import JudgedPage
from inspector.page.layout.lines.grouping import index_lines, lines_between
from inspector.page.layout.lines.orientation import PageOrientation
from inspector.page.layout.lines.text_line import TextLine

# Only so many pictures take part in the reading order, which bounds the work. The others follow the text.
MAX_ORDERED_PICTURES = 100
# Points: smaller pictures are bullets, rules or the tiles of a gradient, and get no block.
_MIN_SIZE = 12
# Points: smaller pictures are icons, which must not split the text around them into columns.
_MIN_FREE_SIZE = 36
# On a page with text from OCR, a picture that covers this share of the page is the scan itself.
_SCAN_SHARE = 0.7
# Points by which a picture's box is shrunk, so that it does not close the gap to text that touches it.
_INSET = 2


def picture_placeholders(
    page: JudgedPage, orientation: PageOrientation, lines: Sequence[TextLine]
) -> tuple[list[TextLine], list[TextLine]]:
    """Placeholders for the pictures that stand clear of the text, and for the icons and pictures behind it."""
    pictures = [picture for picture in page.pictures if min(picture.box.width, picture.box.height) >= _MIN_SIZE]
    if any(span.confidence is not None for span in page.spans):
        pictures = [picture for picture in pictures if picture.box.area < _SCAN_SHARE * page.width * page.height]
    index = index_lines(lines if pictures else ())
    free: list[TextLine] = []
    background: list[TextLine] = []
    for count, picture in enumerate(pictures):
        box = orientation.box(picture.box)
        block = Block(BlockKind.IMAGE, (), box=picture.box, picture=f"{page.number}/{picture.number}")
        is_background = (
            count >= MAX_ORDERED_PICTURES
            or min(box.width, box.height) < _MIN_FREE_SIZE
            or any(line.x0 < box.x1 and box.x0 < line.x1 for line in lines_between(index, box.y0, box.y1))
        )
        (background if is_background else free).append(TextLine.placeholder(block, box.grown(-_INSET)))
    return free, background
