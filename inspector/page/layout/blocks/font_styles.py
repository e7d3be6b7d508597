"""The font style of a line, and that of a page's running text, against which headings are judged."""

from __future__ import annotations

import functools
import re
from collections import Counter
from collections.abc import Sequence

from inspector.model import BlockKind
from inspector.model.colours import BLACK
from inspector.page.layout.blocks.heading_score import (
    FontStyle,
    body_style,
)
from inspector.page.layout.blocks.line_group import LineGroup
from inspector.page.layout.lines.text_line import TextLine

# Characters: a longer block is running text.
PROSE_LENGTH = 60
# Points to which sizes are rounded, so that rounding in the file makes no new style.
SIZE_STEP = 0.5
# So many fragments of a table are enough to show its style.
_TABLE_SAMPLE = 100
# A page's largest type is its title's if it has fewer characters than this, and less than this share of the page's.
_MAX_TITLE_LENGTH, _MAX_TITLE_SHARE = 150, 0.7
_FONT_VARIANT = re.compile(r"[-,+].*|(?:PS)?MT$|\d+$|Regular$")


@functools.lru_cache(maxsize=1024)
def _style(size: float, bold: bool, italic: bool, font: str | None, colour: int | None) -> FontStyle:
    family = _FONT_VARIANT.sub("", font or "")
    return FontStyle(round(size / SIZE_STEP) * SIZE_STEP, bold, italic, family, colour or BLACK)


def font_style(line: TextLine) -> FontStyle:
    style, size = line.main.style, line.size
    if len(line.fragments) > 1 and line.text.isupper():
        size = max(fragment.size for fragment in line.fragments)  # Small capitals are often faked with a smaller size.
    return _style(size, line.bold, style.italic, style.font, style.colour)


def running_text_styles(groups: Sequence[LineGroup]) -> Counter[FontStyle]:
    """How many characters of running text there are in each style."""
    amounts: Counter[FontStyle] = Counter()
    for group in groups:
        if group.kind in (BlockKind.PARAGRAPH, BlockKind.LIST_ITEM) and not group.is_contents:
            for line in group.lines:
                if len(group.lines) > 1 or len(line.text) > PROSE_LENGTH:
                    amounts[font_style(line)] += len(line.text)
    return amounts


def page_body_style(running_text: Counter[FontStyle], groups: Sequence[LineGroup]) -> FontStyle | None:
    """The style of the page's body. With little running text, it is the commonest in all text except the title."""
    if style := body_style(running_text):
        return style
    amounts: Counter[FontStyle] = Counter()
    for line in (line for group in groups for line in group.lines):
        for part in [TextLine.of([one]) for one in line.fragments[:_TABLE_SAMPLE]] if line.block else [line]:
            amounts[font_style(part)] += len(part.text)
    largest = max(amounts, key=lambda style: style.size, default=None)
    if largest and amounts[largest] < min(_MAX_TITLE_LENGTH, _MAX_TITLE_SHARE * amounts.total()):
        del amounts[largest]
    return max(amounts, key=amounts.__getitem__, default=None)
