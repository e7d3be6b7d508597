"""Tells running text from labels, cells and lists."""

from __future__ import annotations

import itertools
import statistics
from collections.abc import Sequence

from inspector.page.layout.lines.text_line import TextLine
from inspector.text.words import word_count

# A line of running text has at least this many words, even in a narrow column.
MIN_PROSE_WORDS = 3
# A full line has this share of its column's width.
_FULL_LINE_WIDTH = 0.75
# At least this share of the lines of running text are full. The others end paragraphs.
_FULL_LINES_SHARE = 0.55
# The column's width is this quantile of the lines' widths, as a few lines may overflow it.
_WIDTH_QUANTILE = 0.9
# Words are counted in so many lines only, which is enough for their median.
_SAMPLE_LINES = 20
# In running text at least this share of the lines start within a sentence.
_RUN_ON_SHARE = 0.4
# So many lines of more than so many characters that start within a sentence are running text.
_RUNNING_LINES, _RUNNING_LENGTH = 5, 35


def is_prose(lines: Sequence[TextLine], min_lines: int = 2) -> bool:
    """Whether there are at least so many lines, and most of them are words that fill their column."""
    lines = [line for line in lines if not line.block]
    if len(lines) < min_lines:
        return False
    widths = sorted(line.x1 - line.x0 for line in lines)
    column_width = widths[int(_WIDTH_QUANTILE * (len(widths) - 1) + 0.5)]
    full = [line for line in lines if line.x1 - line.x0 > _FULL_LINE_WIDTH * column_width]
    return (
        len(full) >= max(_FULL_LINES_SHARE * len(lines), min_lines - 1)
        and statistics.median(word_count(line.text) for line in full[:_SAMPLE_LINES]) >= MIN_PROSE_WORDS
    )


def has_running_text(lines: Sequence[TextLine]) -> bool:
    """Whether there is a paragraph or two among the lines, however much code or mathematics is around it."""
    wrapped = (line for line in lines if len(line.text) > _RUNNING_LENGTH and line.text[0].islower())
    found = (line for line in wrapped if not line.main.style.monospace)
    return len(list(itertools.islice(found, _RUNNING_LINES))) == _RUNNING_LINES


def sentences_run_on(lines: Sequence[TextLine]) -> bool:
    """Whether sentences run on from line to line, as they do in a paragraph and not in a column of cells."""
    starts = [line.text[0] for line in lines if line.text]
    return sum(not (start.isupper() or start.isdigit()) for start in starts) >= _RUN_ON_SHARE * len(starts)
