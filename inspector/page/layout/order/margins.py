"""Finds the lines in a page's margins, which may be headers and footers."""

from __future__ import annotations

import itertools
from collections.abc import Sequence

from inspector.page.layout.blocks.heading_score import SAME_SIZE
from inspector.page.layout.blocks.line_group import LineGroup
from inspector.page.layout.lines.grouping import (
    LineBand,
    baseline_groups,
    bounding_box,
    by_baseline,
    dominant_size,
    join_near_lines,
    lines_of,
    split_into_bands,
)
from inspector.page.layout.lines.prose import MIN_PROSE_WORDS, is_prose
from inspector.page.layout.lines.text_line import MAX_LINE_STEP, TextLine, next_word_fits, starts_with_note_mark
from inspector.page.layout.patterns import BULLET, CAPTION, CHAPTER_PAGE, MARKER, NOTE_MARK, PAGE_NUMBER
from inspector.text.sentences import FULL_STOPS, ends_sentence
from inspector.text.words import word_count

# Shares of the page's height: how deep the margin is for any text, and for a row with a page number.
_MARGIN_DEPTH, _NUMBER_MARGIN_DEPTH = 0.115, 0.2
# The share within which a library or a publisher stamps its notice.
_STAMP_DEPTH = 0.04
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
_MAX_ROW_STEP = 4
# Ems within which two distances from baseline to baseline are equal.
_SAME_STEP = 0.05
# It takes so many rows to show that they are evenly spaced.
_EVEN_ROWS = 3
# So many lines next to a margin show their spacing and their columns.
_SPACING_SAMPLE = 8
# Points: text of this size at the top of a page is a title, however large the rest is.
_SLIDE_TITLE_SIZE = 20
# A line that is wider than this share of the widest may have wrapped.
_WRAPPED_SHARE = 0.8


def _is_body_text(band: LineBand) -> bool:
    """Whether a band starts like a footnote, a caption or a list item."""
    first = band[0]
    if starts_with_note_mark(first) or CAPTION.match(first.text) or BULLET.match(first.text):
        return True
    if len(band) == 1 and MARKER.match(first.text) and ends_sentence(first.text, FULL_STOPS):
        return word_count(first.text) > MIN_PROSE_WORDS
    return (
        len(band) > 1
        and band[1].x0 - first.x1 < _TEXT_GAP * first.size
        and bool(MARKER.fullmatch(first.text) or NOTE_MARK.fullmatch(first.text))
        and ends_sentence(band[1].text, FULL_STOPS)
    )


def _is_table_row(band: LineBand, inner: Sequence[LineBand]) -> bool:
    """Whether a band lines up with the next ones, as the last row of a table or of the contents does."""
    neighbour = inner[0]
    if len(band) == 1 or abs(band[0].size - neighbour[0].size) > _SAME_SIZE:
        return False
    if any(line.block for line in neighbour):  # A finished table or chart has no text to compare.
        return False
    if len(band) > 2:  # Any of the rows may have empty cells.
        near = itertools.takewhile(lambda pair: _are_close(*pair), itertools.pairwise([band, *inner]))
        cells = lines_of(one for _, one in near if len(one) > 1)
    elif len(neighbour) == 2 and band[-1].text[-1].isdigit() == neighbour[-1].text[-1].isdigit():
        cells = neighbour
    else:
        return False
    return _are_close(band, neighbour) and all(any(_is_in_line(one, other) for other in cells) for one in band)


def _are_close(one: LineBand, other: LineBand) -> bool:
    return abs(one[0].baseline - other[0].baseline) < _MAX_ROW_STEP * one[0].size


def _is_in_line(one: TextLine, other: TextLine) -> bool:
    return min(abs(one.x0 - other.x0), abs(one.x1 - other.x1), abs(one.centre - other.centre)) < _SAME_EDGE


def _is_spaced_like_rows(bands: Sequence[LineBand]) -> bool:
    """Whether the first of these bands is one of evenly spaced rows of cells, however few cells it has itself."""
    if len(bands) < _EVEN_ROWS or any(len(band) == 1 or band[0].block for band in bands[1:]):
        return False
    first, second, third = (max(band, key=by_baseline) for band in bands)
    steps = abs(first.baseline - second.baseline), abs(second.baseline - third.baseline)
    return abs(first.size - second.size) < _SAME_SIZE and max(steps) - min(steps) < _SAME_STEP * first.size


def _wraps(above: TextLine, line: TextLine, width: float) -> bool:
    """Whether a line of running text is so wide that it may go on in the line below. `width` is that of all text."""
    return (
        abs(above.size - line.size) < _SAME_SIZE
        and 0 < line.baseline - above.baseline < MAX_LINE_STEP * line.size
        and above.x1 - above.x0 > _WRAPPED_SHARE * width
        and is_prose([above], min_lines=1)
    )


def _is_spaced_text(bands: Sequence[LineBand], top: bool) -> bool:
    """Whether the first of these bands is a line of a widely spaced paragraph, and so only seems to stand apart."""
    if any(line.block for line in lines_of(bands[:2])):
        return False
    # A title that runs into its paragraph has a wide space after it.
    rows = [join_near_lines(row, _TEXT_GAP) for band in bands[:2] for row in baseline_groups(band)]
    if len(rows) > 2 or any(len(row) > 1 for row in rows):
        return False
    lines = [band[0] for band in (*rows, *bands[2:])]
    step, *others = (abs(one.baseline - other.baseline) for one, other in itertools.pairwise(lines))
    above, below = lines[:2] if top else lines[1::-1]
    return (
        _wraps(above, below, max(line.x1 - line.x0 for line in lines))
        and any(abs(step - other) < _SAME_STEP * above.size for other in others)
        and (word_count(lines[0].text) > MIN_PROSE_WORDS or not ends_sentence(above.text))
        and not PAGE_NUMBER.fullmatch(lines[0].text)
    )


def _ends_with_number(band: LineBand) -> bool:
    return any(PAGE_NUMBER.fullmatch(one.text) or CHAPTER_PAGE.fullmatch(one.text) for one in (band[0], band[-1]))


def _margin(bands: Sequence[LineBand], height: float, em: float, top: bool) -> list[TextLine]:
    """The lines in one margin. The bands come from that edge of the page inwards."""
    count = 0
    for at, (band, inner) in enumerate(itertools.pairwise(bands[: _MAX_ROWS + 1])):
        box, inner_box = bounding_box(band), bounding_box(inner)
        depth = (box.y1 if top else height - box.y0) / height
        ends_with_number = _ends_with_number(band)
        # A notice that was stamped on later stands further out than the page's number.
        numbered = ends_with_number and len(band) <= _MAX_TEXTS and (not at or (count and (top or len(band) == 1)))
        is_title = (
            top
            and (not numbered or len(band) == 1)
            and max(line.size for line in band) > min(_TITLE_SIZE * em, _SLIDE_TITLE_SIZE)
        )
        if (
            any(line.block for line in band)
            or depth > (_NUMBER_MARGIN_DEPTH if numbered else _MARGIN_DEPTH)
            or is_title
            or _is_body_text(band)
            or _is_table_row(band, bands[at + 1 : at + _SPACING_SAMPLE])
            or _is_spaced_like_rows(bands[at : at + _EVEN_ROWS])
            or _is_spaced_text(bands[at : at + _SPACING_SAMPLE], top)
            or len(baseline_groups(band)) > _MAX_ROWS
        ):
            break
        clearance = inner_box.y0 - box.y1 if top else box.y0 - inner_box.y1
        # A page's number may stand directly under the text, away from where a line of that would start.
        is_under_text = numbered and not top and len(band) == 1 and box.x1 > inner[0].centre
        is_clear = clearance > _MIN_CLEARANCE * min(em, band[0].size * _SMALL_PRINT_FACTOR)
        if is_clear or (is_under_text and is_prose(inner, min_lines=1)):
            count = at + 1
            if numbered or (top and not (depth < _STAMP_DEPTH and _ends_with_number(inner))):
                break
    return lines_of(bands[:count])


def margin_lines(lines: Sequence[TextLine], height: float) -> tuple[list[TextLine], list[TextLine]]:
    """The lines above the body and those below it. Only the last pass can tell which are headers and footers."""
    bands, em = split_into_bands(lines), dominant_size(lines)
    if len(bands) == 1 and all(line.text for line in lines):  # A blank page may have its header or footer.
        if min(line.top for line in lines) > (1 - _MARGIN_DEPTH) * height:
            return [], list(lines)
        if (
            max(line.bottom for line in lines) < _MARGIN_DEPTH * height
            and len(lines) > 1
            and _ends_with_number(bands[0])
        ):
            return list(lines), []
    top = _margin(bands, height, em, top=True)
    # The last band of the top margin stays in the list, so that a footer has a neighbour on a page without a body.
    rest = bands[max(sum(band[0] in top for band in bands) - 1, 0) :]
    return top, _margin(rest[::-1], height, em, top=False)


def large_headers(body: Sequence[LineGroup], height: float) -> list[LineGroup]:
    """The single lines above all other text and within the margin's depth. If they recur, they are no titles."""
    top = [group for group in body if group.lines[0].bottom < _MARGIN_DEPTH * height]
    highest = min((group.lines[0].bottom for group in top), default=0)
    row = [group for group in top if group.lines[0].top < highest]
    are_lines = all(len(one.lines) == 1 and one.lines[0].text for one in row)
    return row if len(row) <= _MAX_TEXTS and are_lines else []


def _is_title_wrapped(above: TextLine, line: TextLine, body: Sequence[TextLine]) -> bool:
    """Whether two lines in one style that is larger than the body's are centred directly over each other."""
    return (
        above.main.style == line.main.style
        and abs(above.centre - line.centre) < _SAME_EDGE
        and line.top - above.bottom < _MIN_CLEARANCE * line.size
        and not line.text[-1].isdigit()  # It may give the page's number.
        and line.size > SAME_SIZE * dominant_size(body or [line])
    )


def margin_groups(lines: Sequence[TextLine], body: Sequence[TextLine]) -> list[LineGroup]:
    """The separate texts of a margin, such as a title and a page number, in reading order.

    Lines that wrap stay together. They may be a long footer, a title, or a few lines that a page break cuts off.
    """
    if not lines:
        return []
    groups: list[LineGroup] = []
    box = bounding_box([*lines, *body])

    def goes_on(above: TextLine, line: TextLine) -> bool:
        if _is_title_wrapped(above, line, body):
            return True
        is_full = _wraps(above, line, box.width) and not next_word_fits(above, line, box.x1)
        return is_full and line.x0 < above.x0 + above.size and not PAGE_NUMBER.fullmatch(line.text)

    for row in baseline_groups(lines):
        texts = join_near_lines(row, _TEXT_GAP)
        if groups and len(texts) == 1 and goes_on(groups[-1].lines[-1], texts[0]):
            groups[-1].lines += texts
        else:
            groups += [LineGroup([text], box.x0, box.x1) for text in texts]
    return groups
