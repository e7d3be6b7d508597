"""Whether the text on both sides of a gutter is two columns, or rows that read across it.

The order of the file is the main evidence. A file that writes one side before the other has columns there. One that
goes back and forth has rows, unless both sides are running text.
"""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from operator import attrgetter

from inspector.page.layout.lines.grouping import (
    baseline_groups,
    dominant_size,
    full_lines,
    join_near_lines,
    vertical_gap,
)
from inspector.page.layout.lines.prose import has_running_text, is_prose, sentences_run_on
from inspector.page.layout.lines.text_line import TextLine, starts_with_note_mark
from inspector.page.layout.patterns import MARKER, share
from inspector.text.sentences import COLONS, INDEX_ENTRY
from inspector.text.words import word_count

# From these values of `alternation` on, a file may be writing cell by cell, and is writing line by line.
CELL_BY_CELL, LINE_BY_LINE = 0.3, 0.6
# A file changes sides once or twice for a title or a footer alone.
_MIN_SIDE_CHANGES = 3
# So many rows, whose cells are at most so many ems high, are written one after another only in a table.
_MIN_WRITTEN_ROWS, _MAX_CELL_HEIGHT = 2, 12
# Ems to which a space stretches in a narrow justified column.
_JUSTIFIED_SPACE = 1.6
# So many lines of running text on a side leave no doubt that it is a column.
_CERTAIN_LINES = 5
# A file that writes line by line has columns only with so many lines of running text on each side.
MIN_INTERLEAVED_LINES = 3
# So many lines on each side are more than a table's cell holds.
_LONG_SIDE = 8
# Labels stand level with their values on at least this share of the lines.
_LEVEL_SHARE = 0.7
# At least this share of labels are short, or end with a colon.
_LABEL_SHARE = 0.6
# Characters: a shorter line is a bullet, a number or an abbreviation.
_SHORT_LABEL = 5
# Notes in the margin are smaller than this share of the text's size.
_SIDE_NOTE_SIZE = 0.9
# More lines than this under a title are a table's column, and no card.
_MAX_CARD_LINES = 10
# Ems: the titles of two cards are level to within the first, and the cards are further apart than the second.
_CARD_TITLE_SHIFT, _MIN_CARD_GAP = 0.2, 2


def alternation(left: Sequence[TextLine], right: Sequence[TextLine]) -> float:
    """How often the file changes sides, for each line of the shorter side."""
    placed = sorted((line.order, side) for side, lines in enumerate((left, right)) for line in lines if line.order >= 0)
    changes = sum(one != other for (_, one), (_, other) in itertools.pairwise(placed))
    if changes < _MIN_SIDE_CHANGES:
        return 0
    return changes / min(len(baseline_groups(left)), len(baseline_groups(right)))


def is_written_in_rows(left: Sequence[TextLine], right: Sequence[TextLine]) -> bool:
    """Whether the file several times writes a few lines on the left, and then goes back up to write beside them."""
    on_left = set(left)
    stored = sorted((line for line in (*left, *right) if not line.block), key=attrgetter("order"))
    cells = [list(cell) for _, cell in itertools.groupby(stored, on_left.__contains__)]
    returns = sum(
        one[0] in on_left and 0 < max(line.top for line in one) - other[0].bottom < _MAX_CELL_HEIGHT * other[0].size
        for one, other in itertools.pairwise(cells)
    )
    return returns >= _MIN_WRITTEN_ROWS


def _next_to_gutter(left: Sequence[TextLine], right: Sequence[TextLine]) -> tuple[list[TextLine], list[TextLine]]:
    """For each side, the text on each baseline that is nearest to the gutter."""
    return (
        [join_near_lines(group, _JUSTIFIED_SPACE)[-1] for group in baseline_groups(left)],
        [join_near_lines(group, _JUSTIFIED_SPACE)[0] for group in baseline_groups(right)],
    )


def _level_share(side: Sequence[TextLine], other: Sequence[TextLine], em: float) -> float:
    """The share of a side's lines that have a line of the other side on their baseline, to within half an em."""
    baselines = {round(2 * line.baseline / em) + step for line in other if not line.block for step in (-1, 0, 1)}
    return sum(round(2 * line.baseline / em) in baselines for line in side) / len(side)


def _are_independent(left: Sequence[TextLine], right: Sequence[TextLine]) -> bool:
    """Whether both sides are long, and are running text, an index, or too seldom level with each other to be rows."""
    if min(len(left), len(right)) < _LONG_SIDE:
        return False
    if has_running_text(left) and has_running_text(right):
        return True
    if all(2 * share([INDEX_ENTRY.search(line.text) for line in side]) > 1 for side in (left, right)):
        return True
    baselines = {round(line.baseline) for line in right}
    return sum(round(line.baseline) in baselines for line in left) < len(left) / 2


def _are_labels(side: Sequence[TextLine], other: Sequence[TextLine], em: float) -> bool:
    """Whether a side only holds bullets, numbers or labels that each belong to a line of the other side."""
    if any(line.block for line in side) or _level_share(side, other, em) < _LEVEL_SHARE:
        return False
    texts = [line.text for line in side]
    short = sum(len(text) < _SHORT_LABEL or not word_count(text) or bool(MARKER.fullmatch(text)) for text in texts)
    with_colon = sum(text[-1] in COLONS for text in texts)
    return len(baseline_groups(side)) == 1 or max(short, with_colon) >= _LABEL_SHARE * len(side)


def _is_card(lines: Sequence[TextLine]) -> bool:
    """Whether these are a few lines under a title in another style. The title may take two lines."""
    title, *body = lines
    return (
        1 < len(lines) <= _MAX_CARD_LINES
        and not (title.block or body[0].block)
        and word_count(title.text) > 0
        and all(line.block or line.main.style != title.main.style for line in body[1:] or body)
    )


def _are_cards(left: Sequence[TextLine], right: Sequence[TextLine], em: float) -> bool:
    """Whether each side is a few lines under its own title, as on a slide."""
    one, other = full_lines(left), full_lines(right)
    return (
        _is_card(one)
        and _is_card(other)
        and abs(one[0].baseline - other[0].baseline) < _CARD_TITLE_SHIFT * em
        and one[0].main.style == other[0].main.style
        and min(line.x0 for line in right) - max(line.x1 for line in left) > _MIN_CARD_GAP * em
    )


def _are_text_columns(sides: Sequence[Sequence[TextLine]]) -> bool:
    """Whether one side is clearly running text, and the other is text, a long list, a table or a picture."""
    return any(is_prose(side, _CERTAIN_LINES) for side in sides) and all(
        is_prose(side) or len(side) >= _CERTAIN_LINES or any(line.block for line in side) for side in sides
    )


def _are_interleaved_columns(left: Sequence[TextLine], right: Sequence[TextLine]) -> bool:
    """Whether both sides are running text, although the file goes back and forth between them."""
    if min(len(left), len(right)) < MIN_INTERLEAVED_LINES:
        return False
    near_left, near_right = _next_to_gutter(left, right)
    return 2 * len(near_left) > len(near_right) and all(
        is_prose(side, MIN_INTERLEAVED_LINES) and sentences_run_on(side) for side in (near_left, near_right)
    )


def are_side_notes(text: Sequence[TextLine], notes: Sequence[TextLine]) -> bool:
    """Whether small print that starts with a note mark stands beside running text. The file has each at its mark."""
    if not (notes and notes[0].text and starts_with_note_mark(notes[0])):
        return False
    size = dominant_size(text)
    return all(0 < line.size < _SIDE_NOTE_SIZE * size for line in notes) and is_prose(text, _CERTAIN_LINES)


def are_columns(left: Sequence[TextLine], right: Sequence[TextLine], em: float, strict: bool) -> bool:
    """Whether the two sides read one after the other. With `strict`, only where they cannot be a table."""
    if not left or not right:
        return False
    if strict and max(len(left), len(right)) < MIN_INTERLEAVED_LINES:
        return False
    if vertical_gap(left, right) >= 0 or vertical_gap(right, left) >= 0:
        return False
    if are_side_notes(left, right):
        return True
    rate = alternation(left, right)
    if rate >= LINE_BY_LINE:
        return _are_interleaved_columns(left, right) or (not strict and _are_cards(left, right, em))
    may_be_text = rate < CELL_BY_CELL and max(len(left), len(right)) >= _CERTAIN_LINES
    if strict and not (
        (not rate and _are_independent(left, right))
        or (may_be_text and _are_text_columns(_next_to_gutter(left, right)))
    ):
        return False
    return not (_are_labels(left, right, em) or _are_labels(right, left, em))
