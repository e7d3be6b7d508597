"""Finds the lines at a page's head and foot that stand apart from its text."""

from __future__ import annotations

import itertools
from collections.abc import Sequence

from inspector.page.layout.blocks.paragraphs import starts_raised
from inspector.page.layout.lines.text_line import (
    Index,
    TextLine,
    bands,
    baseline_groups,
    bounding_box,
    by_baseline,
    by_x,
    dominant_size,
    phrases,
    rows,
)
from inspector.page.layout.order.gutters import is_prose, sentences_run_on
from inspector.page.layout.patterns import BULLET, CAPTION, MARKER, NOTE_MARK, PAGE_NUMBER

# Shares of the page's height: the margins for any text, and for a row with a page number.
_MARGIN, _NUMBER_MARGIN = 0.115, 0.2
# Ems of white space between the margin and the text.
_CLEAR = 0.9
_MOST_ROWS = 3
# Ems between two texts on one line of a margin.
_APART = 2
# Text this many times the usual size at the top of a page is a title.
_TITLE = 1.25
# Pleading paper has 25 to 32 numbered lines, whose distances differ by less than this factor.
_NUMBERED_LINES, _EVEN = 20, 1.2


def _is_content(band: Sequence[TextLine]) -> bool:
    """Whether a band starts as a footnote, a caption or a list item does."""
    first = band[0]
    if starts_raised(first) or CAPTION.match(first.text) or BULLET.match(first.text):
        return True
    near = len(band) > 1 and band[1].x0 - first.x1 < 2 * first.size
    return near and bool(MARKER.fullmatch(first.text) or NOTE_MARK.fullmatch(first.text)) and band[1].text[-1:] == "."


def _is_row(band: Sequence[TextLine], inner: Sequence[TextLine]) -> bool:
    """Whether a band lines up with its neighbour, as the last row of a table or of the contents does."""
    if not 1 < len(band) == len(inner) or abs(band[0].size - inner[0].size) > 0.1:
        return False
    alike = all(
        abs(one.x0 - other.x0) < 2 or abs(one.x1 - other.x1) < 2 for one, other in zip(band, inner, strict=True)
    )
    return (
        alike
        and band[-1].text[-1].isdigit() == inner[-1].text[-1].isdigit()
        and abs(band[0].baseline - inner[0].baseline) < 3 * band[0].size
    )


def _outer(page_bands: Sequence[list[TextLine]], height: float, em: float, top: bool) -> list[TextLine]:
    """The lines of the first bands, which come from the page's edge inwards."""
    count = 0
    for at, band in enumerate(page_bands[: min(_MOST_ROWS, len(page_bands) - 1)]):
        box, inner = bounding_box(band), bounding_box(page_bands[at + 1])
        depth = (box.y1 if top else height - box.y0) / height
        numbered = not at and any(PAGE_NUMBER.fullmatch(line.text) for line in (band[0], band[-1])) and len(band) < 4
        if any(line.block for line in band) or depth > (_NUMBER_MARGIN if numbered else _MARGIN) or _is_content(band):
            break
        if _is_row(band, page_bands[at + 1]):
            break
        if len(baseline_groups(band)) > _MOST_ROWS or (
            top and (not numbered or len(band) == 1) and max(line.size for line in band) > _TITLE * em
        ):
            break
        if (inner.y0 - box.y1 if top else box.y0 - inner.y1) > _CLEAR * min(em, band[0].size * 1.2):
            count = at + 1
            if numbered or top:
                break
    return [line for band in page_bands[:count] for line in band]


def margin_lines(lines: Sequence[TextLine], height: float) -> tuple[list[TextLine], list[TextLine]]:
    """The lines above the text and those below it. Only the last pass can tell which of them are furniture."""
    page_bands, em = bands(lines), dominant_size(lines)
    head = _outer(page_bands, height, em, top=True)
    # The head's last band stays as the neighbour of a footer on a page that has nothing between them.
    rest = page_bands[max(sum(band[0] in head for band in page_bands) - 1, 0) :]
    return head, _outer(rest[::-1], height, em, top=False)


def line_numbers(lines: Sequence[TextLine], height: float) -> list[TextLine]:
    """The numbers down the left edge of a court filing, which count the lines whether those hold text or not."""
    figures = sorted((line for line in lines if len(line.text) < 3 and line.text.isdecimal()), key=by_baseline)
    first = min((line for line in figures if line.text == "1"), key=by_x, default=None)
    if not first:
        return []
    found = [line for line in figures if abs(line.x1 - first.x1) < first.size]
    if len(found) < _NUMBERED_LINES or [int(line.text) for line in found] != list(range(1, len(found) + 1)):
        return []
    steps = [below.baseline - above.baseline for above, below in itertools.pairwise(found)]
    if max(steps) > _EVEN * min(steps) or sum(steps) < height / 2:
        return []
    beside = [line for line in Index(lines).between(first.top, found[-1].bottom) if line not in found]
    # The rows of a table and the items of a list have a number each, and do not read on.
    text = rows(beside)
    is_text = len(text) != len(found) or (is_prose(text, 2) and sentences_run_on(text))
    return found if is_text and all(line.x0 > first.x1 for line in beside) else []


def margin_parts(lines: Sequence[TextLine]) -> list[TextLine]:
    """The separate texts of a margin, such as a title and a page number, in reading order."""
    return [part for level in baseline_groups(lines) for part in phrases(level, _APART)]
