"""Text in the order of the file, with no analysis beyond the spaces between spans."""

from __future__ import annotations

import math
from collections.abc import Iterable

from inspector.model import Block, BlockKind, Box, Layer, Run
from inspector.model.reasons import Reason
from inspector.page.glyphs.spacing import WORD_GAP
from inspector.page.judged_page import Span
from inspector.text.words import unspaced

# Ems: a baseline that moves down by more than the first starts a line, and by more than the second a paragraph.
_NEW_LINE, _NEW_PARAGRAPH = 0.6, 1.8


def white_space_between(last: Span, span: Span) -> str | None:
    """The white space between two spans that follow each other in the file, or None if a paragraph ends there."""
    if span.angle != last.angle:
        return None
    size = max(span.style.size or span.box.height, last.style.size or last.box.height)
    (x, y), (last_x, last_y) = span.origin, last.origin
    drop = y - last_y
    if span.angle:
        turn = math.radians(span.angle)
        drop = drop * math.cos(turn) - (x - last_x) * math.sin(turn)
    if not -_NEW_LINE * size <= drop <= _NEW_PARAGRAPH * size:
        return None
    if drop > _NEW_LINE * size:
        return "\n"
    if last.text[-1:] == " " or span.text[:1] == " ":
        return ""
    one, other = last.box, span.box
    gap = max(other.x0 - one.x1, one.x0 - other.x1, other.y0 - one.y1, one.y0 - other.y1)
    if gap > WORD_GAP * size:
        return "" if gap < size and unspaced(last.text, span.text) else " "
    # A strike can start or end within a word or a number.
    other_layer = span.layer is not last.layer and Layer.DELETED not in (span.layer, last.layer)
    return " " if other_layer or (not span.angle and gap < -size) else ""


def paragraphs(spans: Iterable[Span], reason: Reason | None = None) -> list[Block]:
    """The spans as paragraphs, in the order given."""
    groups: list[list[Run]] = []
    last = None
    for span in spans:
        space = white_space_between(last, span) if last else None
        if space is None:
            groups.append([span.run(span.text.lstrip())])
        elif space and last and last.layer is not span.layer:
            # Both runs get the space, so that it remains when either of their layers is left out.
            groups[-1][-1] = groups[-1][-1]._replace(text=groups[-1][-1].text + " ")
            groups[-1].append(span.run(space + span.text.lstrip()))
        else:
            groups[-1].append(span.run(space + span.text.lstrip() if space else None))
        last = span
    return [
        Block(BlockKind.PARAGRAPH, tuple(runs), box=Box.around([run.box for run in runs if run.box]), reason=reason)
        for runs in groups
    ]
