"""A quick look at whether a page could hold a redaction. It reads no glyphs and renders nothing."""

from __future__ import annotations

import pymupdf

from inspector.formats.pdf.document.stored_text import stored_text
from inspector.formats.pdf.drawing import PagePlayer
from inspector.formats.pdf.paint import read_paint
from inspector.model import Box
from inspector.model.geometry import SpatialIndex
from inspector.page.evidence import PaintKind, PaintOperation, is_paper_like
from inspector.page.verdicts.visibility.leftovers import BAR_REACH, is_bar_shaped, is_black_bar
from inspector.page.verdicts.visibility.typed_over import has_typed_cover
from inspector.text.redaction_labels import has_redaction_label

_HAIRLINE = 0.5  # Points. Thinner paint hides not even the smallest print, unless there is much of it.
_HATCHING = 3  # So many thin lines on a word may be hatching.


def _may_cover(operation: PaintOperation) -> bool:
    """Paint in the colour of paper makes no bar, unless it lies on other paint."""
    is_frame = operation.harmless and operation.kind is PaintKind.STROKE
    return not is_frame and not is_paper_like(operation.colour)


def _reach(operation: PaintOperation) -> Box:
    """A bar may have left its words in a bookmark, so the text beside it counts too."""
    box = operation.box
    reach = BAR_REACH * box.height if is_bar_shaped(operation) else 0
    return box._replace(x0=box.x0 - reach, x1=box.x1 + reach)


def _could_hide(covers: list[PaintOperation]) -> bool:
    return len(covers) >= _HATCHING or any(min(one.box.width, one.box.height) > _HAIRLINE for one in covers)


def _has_replaced_label(page: pymupdf.Page) -> bool:
    """The stored text has the replacement text in place of such a label, so the page is read again without it."""
    return b"ActualText" in page.read_contents() and has_redaction_label(
        stored_text(page, pymupdf.TEXT_IGNORE_ACTUALTEXT).extractText()
    )


def may_hold_redaction(page: pymupdf.Page) -> bool:
    """False only if the page has no annotation, black bar, label or typed cover, and no paint at words or pictures."""
    player = PagePlayer(page)
    if player.annotations or player.redaction_marks:
        return True
    paint, _ = read_paint(player)
    if not paint.complete or paint.collapsed_text or any(map(is_black_bar, paint.operations)):
        return True
    text = stored_text(page)
    blocks = [(Box(x0, y0, x1, y1), words) for x0, y0, x1, y1, words, *_ in text.extractBLOCKS()]
    if has_typed_cover("".join([words for _, words in blocks]).replace("\n", "")):
        return True
    if any(has_redaction_label(words) for _, words in blocks) or _has_replaced_label(page):
        return True
    if not (covers := list(filter(_may_cover, paint.operations))):
        return False
    index = SpatialIndex(((_reach(one), one) for one in covers), player.area.height)
    if any(
        one.order > image.order and one.may_be_bar for image in paint.images for one in index.overlapping(image.box)
    ):
        return True
    if not any(_could_hide(index.overlapping(box, _HATCHING)) for box, _ in blocks):
        return False
    words = (Box(x0, y0, x1, y1) for x0, y0, x1, y1, *_ in text.extractWORDS())
    return any(_could_hide(index.overlapping(word, _HATCHING)) for word in words)
