"""Text in the order of the file, with no analysis beyond the spaces between spans."""

from __future__ import annotations

import math
from collections.abc import Iterable

from inspector.model import Block, BlockKind, Box, Run
from inspector.page.judged_page import Span
from inspector.page.layout.lines.text_line import WORD_GAP
from inspector.text.words import unspaced

# In ems: the least step to another line, and the greatest within a paragraph.
_LINE, _PARAGRAPH = 0.6, 1.8


def between(last: Span, span: Span) -> str | None:
    """What stands between two spans that follow each other in the file, or None if they do not belong together."""
    if span.angle != last.angle:
        return None
    size = max(span.style.size or span.box.height, last.style.size or last.box.height)
    drop = span.origin[1] - last.origin[1]
    if span.angle:
        turn = math.radians(span.angle)
        drop = drop * math.cos(turn) - (span.origin[0] - last.origin[0]) * math.sin(turn)
    if not -_LINE * size <= drop <= _PARAGRAPH * size:
        return None
    if drop > _LINE * size:
        return "\n"
    if last.text[-1:] == " " or span.text[:1] == " ":
        return ""
    one, other = last.box, span.box
    gap = max(other.x0 - one.x1, one.x0 - other.x1, other.y0 - one.y1, one.y0 - other.y1)
    if gap > WORD_GAP * size:
        return "" if gap < size and unspaced(last.text, span.text) else " "
    return " " if span.layer is not last.layer or (not span.angle and gap < -size) else ""


def paragraphs(spans: Iterable[Span], reason: str | None = None) -> list[Block]:
    groups: list[list[Run]] = []
    last = None
    for span in spans:
        space = between(last, span) if last else None
        if space is None:
            groups.append([span.run(span.text.lstrip())])
        elif space and last and last.layer is not span.layer:
            # In a run of its own side, the space would go missing with a layer that is left out.
            groups[-1][-1] = groups[-1][-1]._replace(text=groups[-1][-1].text + " ")
            groups[-1].append(span.run(space + span.text.lstrip()))
        else:
            groups[-1].append(span.run(space + span.text.lstrip() if space else None))
        last = span
    return [
        Block(BlockKind.PARAGRAPH, tuple(runs), box=Box.around([run.box for run in runs if run.box]), reason=reason)
        for runs in groups
    ]
