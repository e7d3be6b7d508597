"""Finds the lines in a page's margins: possible headers and footers, and line numbers."""

from __future__ import annotations

import itertools
from collections.abc import Sequence

from inspector.page.layout.lines.grouping import (
    LineBand,
    baseline_groups,
    bounding_box,
    by_baseline,
    by_x,
    dominant_size,
    full_lines,
    join_near_lines,
    lines_of,
    split_into_bands,
)
from inspector.page.layout.lines.prose import is_prose, sentences_run_on
from inspector.page.layout.lines.text_line import TextLine, starts_with_note_mark
from inspector.page.layout.patterns import BULLET, CAPTION, MARKER, NOTE_MARK, PAGE_NUMBER
from inspector.text.sentences import FULL_STOPS, ends_sentence

# Shares of the page's height: how deep the margin is for any text, and for a row with a page number.
_MARGIN_DEPTH, _NUMBER_MARGIN_DEPTH = 0.115, 0.2
# Ems of white space between a margin and the body.
_MIN_CLEARANCE = 0.9
# For a margin in small print, the em of that clearance is this many times the margin's own size.
_SMALL_PRINT_FACTOR = 1.2
# A header or footer has at most this many rows, and this many texts in the row of its page number: left, centre, right.
_MAX_ROWS, _MAX_TEXTS = 3, 3
# Ems: a wider gap separates two texts in a margin, and a narrower one may follow a note's mark.
_TEXT_GAP = 2
# Text this many times the usual size at the top of a page is a title.
_TITLE_SIZE = 1.25
# Points within which two rows of one table agree in their font size, and in the edges of their cells.
_SAME_SIZE, _SAME_EDGE = 0.1, 2
# Ems from baseline to baseline: the rows of a table are closer than this.
_MAX_ROW_STEP = 3
# Pleading paper has 25 to 32 numbered lines, so its numbers have at most two digits.
_MIN_NUMBERED_LINES, _MAX_DIGITS = 20, 2
# The distances between line numbers differ by less than this factor.
_EVEN_STEPS = 1.2


def _is_body_text(band: LineBand) -> bool:
    """Whether a band starts like a footnote, a caption or a list item."""
    first = band[0]
    if starts_with_note_mark(first) or CAPTION.match(first.text) or BULLET.match(first.text):
        return True
    return (
        len(band) > 1
        and band[1].x0 - first.x1 < _TEXT_GAP * first.size
        and bool(MARKER.fullmatch(first.text) or NOTE_MARK.fullmatch(first.text))
        and ends_sentence(band[1].text, FULL_STOPS)
    )


def _is_table_row(band: LineBand, neighbour: LineBand) -> bool:
    """Whether a band lines up with its neighbour, as the last row of a table or of the contents does."""
    if not 1 < len(band) == len(neighbour) or abs(band[0].size - neighbour[0].size) > _SAME_SIZE:
        return False
    pairs = zip(band, neighbour, strict=True)
    return (
        all(abs(one.x0 - other.x0) < _SAME_EDGE or abs(one.x1 - other.x1) < _SAME_EDGE for one, other in pairs)
        and band[-1].text[-1].isdigit() == neighbour[-1].text[-1].isdigit()
        and abs(band[0].baseline - neighbour[0].baseline) < _MAX_ROW_STEP * band[0].size
    )


def _margin(bands: Sequence[LineBand], height: float, em: float, top: bool) -> list[TextLine]:
    """The lines in one margin. The bands come from that edge of the page inwards."""
    count = 0
    for at, (band, inner) in enumerate(itertools.pairwise(bands[: _MAX_ROWS + 1])):
        box, inner_box = bounding_box(band), bounding_box(inner)
        depth = (box.y1 if top else height - box.y0) / height
        ends_with_number = any(PAGE_NUMBER.fullmatch(line.text) for line in (band[0], band[-1]))
        numbered = not at and ends_with_number and len(band) <= _MAX_TEXTS
        is_title = top and (not numbered or len(band) == 1) and max(line.size for line in band) > _TITLE_SIZE * em
        if (
            any(line.block for line in band)
            or depth > (_NUMBER_MARGIN_DEPTH if numbered else _MARGIN_DEPTH)
            or is_title
            or _is_body_text(band)
            or _is_table_row(band, inner)
            or len(baseline_groups(band)) > _MAX_ROWS
        ):
            break
        clearance = inner_box.y0 - box.y1 if top else box.y0 - inner_box.y1
        if clearance > _MIN_CLEARANCE * min(em, band[0].size * _SMALL_PRINT_FACTOR):
            count = at + 1
            if numbered or top:
                break
    return lines_of(bands[:count])


def margin_lines(lines: Sequence[TextLine], height: float) -> tuple[list[TextLine], list[TextLine]]:
    """The lines above the body and those below it. Only the last pass can tell which are headers and footers."""
    bands, em = split_into_bands(lines), dominant_size(lines)
    top = _margin(bands, height, em, top=True)
    # The last band of the top margin stays in the list, so that a footer has a neighbour on a page without a body.
    rest = bands[max(sum(band[0] in top for band in bands) - 1, 0) :]
    return top, _margin(rest[::-1], height, em, top=False)


def line_numbers(lines: Sequence[TextLine], height: float) -> list[TextLine]:
    """The numbers down the left edge of a court filing, which count the lines whether those hold text or not."""
    figures = sorted(
        (line for line in lines if len(line.text) <= _MAX_DIGITS and line.text.isdecimal()), key=by_baseline
    )
    first = min((line for line in figures if line.text == "1"), key=by_x, default=None)
    if not first:
        return []
    numbers = [line for line in figures if abs(line.x1 - first.x1) < first.size]
    if len(numbers) < _MIN_NUMBERED_LINES or [int(line.text) for line in numbers] != list(range(1, len(numbers) + 1)):
        return []
    steps = [below.baseline - above.baseline for above, below in itertools.pairwise(numbers)]
    if max(steps) > _EVEN_STEPS * min(steps) or sum(steps) < height / 2:
        return []
    beside = [line for line in lines if first.top <= line.middle < numbers[-1].bottom and line not in numbers]
    # A numbered table or list differs in that each of its lines has a number, and its sentences do not run on.
    text = full_lines(beside)
    is_text = len(text) != len(numbers) or (is_prose(text) and sentences_run_on(text))
    return numbers if is_text and all(line.x0 > first.x1 for line in beside) else []


def margin_texts(lines: Sequence[TextLine]) -> list[TextLine]:
    """The separate texts of a margin, such as a title and a page number, in reading order."""
    return [text for group in baseline_groups(lines) for text in join_near_lines(group, _TEXT_GAP)]
