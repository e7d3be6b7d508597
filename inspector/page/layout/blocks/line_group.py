"""The lines of one block, and the comparisons between two lines that decide whether they belong together."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from inspector.model import BlockKind
from inspector.model.reasons.layout import LayoutReason
from inspector.page.glyphs.runs import INVISIBLE_MODE
from inspector.page.layout.blocks.heading_score import SAME_ESTIMATED_SIZE, SAME_SIZE
from inspector.page.layout.lines.text_line import TextLine
from inspector.page.layout.patterns import MARKER
from inspector.text.sentences import ends_sentence
from inspector.text.words import word_count

# Code is often set this much smaller than its sentence.
_SAME_CODE_SIZE = 1.15
# Ems: a shorter line is a label or a signature, even if it is the longest in its column.
MIN_FULL_LINE = 12
# Ems: further from the column's edge than any paragraph's indent.
_MIN_SET_OFF = 3


@dataclass(slots=True, eq=False)
class LineGroup:
    """The lines that become one block. It is a paragraph unless a classification step finds it to be something else."""

    lines: list[TextLine]
    left: float  # The edges of its column.
    right: float
    kind: BlockKind = BlockKind.PARAGRAPH
    reason: LayoutReason | None = None
    marker: str | None = None
    level: int | None = None
    tight: bool = False
    is_contents: bool = False  # It is an entry of a table of contents or an index.
    hard_breaks: set[TextLine] = field(default_factory=set)  # The lines that keep the line break before them.

    @staticmethod
    def alone(lines: Sequence[TextLine]) -> LineGroup:
        """A group that is in no column, such as a header."""
        return LineGroup(list(lines), min(line.x0 for line in lines), max(line.x1 for line in lines))

    @property
    def text(self) -> str:
        return " ".join([line.text for line in self.lines])

    @property
    def is_set_off(self) -> bool:
        """Whether it is one line that keeps away from both edges of its column."""
        line = self.lines[0]
        return len(self.lines) == 1 and min(line.x0 - self.left, self.right - line.x1) > _MIN_SET_OFF * line.size


def continues_sentence(above: TextLine, line: TextLine) -> bool:
    """Whether a line's wording continues the sentence of the line above."""
    first = line.text[0]
    is_lower_case = first.isalpha() and not first.isupper()  # Or in a script without capitals.
    return is_lower_case and not (ends_sentence(above.text) or line.has_drawn_bullet or MARKER.match(line.text))


def is_from_ocr(line: TextLine) -> bool:
    """Whether a line's size and font are estimates, by our OCR or by the one that made an invisible text layer."""
    return line.main.span.confidence is not None or line.main.style.render_mode == INVISIBLE_MODE


def same_size(one: TextLine, other: TextLine) -> bool:
    limit = SAME_ESTIMATED_SIZE if is_from_ocr(one) else SAME_SIZE
    if one.main.style.monospace != other.main.style.monospace:
        limit = max(limit, _SAME_CODE_SIZE)
    if one.size < limit * other.size and other.size < limit * one.size:
        return True
    # A title that runs into its paragraph, or an acronym in smaller type, may be most of a line.
    if one.block or other.block or not other.text[0].islower():
        return False
    last = one.fragments[-1]
    is_same_type = any(
        last.style.font == start.style.font and abs(last.size - start.size) < (SAME_SIZE - 1) * last.size
        for start in (other.fragments[0], other.main)
    )
    return is_same_type and word_count(last.text) > 0 and one.baseline < other.baseline
