"""Finds the areas that rules or shading mark as tables."""

from __future__ import annotations

import bisect
import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from inspector.model import Box
from inspector.page.layout.graphics import ROUNDING, TOLERANCE, PageGraphics, Ruling, by_position, is_inside, rule_boxes
from inspector.page.layout.lines.grouping import (
    LineIndex,
    baseline_groups,
    bounding_box,
    dominant_size,
    join_lines,
    split_into_bands,
    vertical_gap,
)
from inspector.page.layout.lines.text_line import COLUMN_GAP, TextLine
from inspector.page.layout.order.gutters import find_gaps
from inspector.page.layout.patterns import BULLET, CAPTION, MARKER, SECTION_NUMBER, SOURCE_NOTE
from inspector.page.layout.tables.areas.sections import split_frame
from inspector.page.layout.tables.areas.unruled import is_next_heading
from inspector.page.layout.tables.cell_text.leaders import leads_to_figures
from inspector.page.layout.tables.cell_text.line_splitting import START_SLACK
from inspector.page.layout.tables.grid.cells import GridCell, TableGrid
from inspector.text.sentences import COLONS, FULL_STOPS

# Points: no table is narrower.
_MIN_WIDTH = 50
# Points: the rules of one table end this close to each other.
_SAME_END = 6
# Points within which a rule, a gap or overflowing text still belongs to a table's border.
_BORDER_WIDTH = 3 * TOLERANCE
# Points: a row of one line is no higher.
_MAX_ROW_HEIGHT = 30
# Some rule crosses this share of a table. None does in a diagram of boxes with lines that stick out.
_CROSSING_SHARE = 0.85
# Ems below the baseline: the rule under a row keeps clear of descenders, and an underline does not.
_MAX_UNDERLINE_DEPTH = 0.2
# A line with this share of a table's width is running text.
_WIDE_LINE_SHARE = 0.85
# Between two rules, at least this share of the rows have several cells.
_MIN_CELL_ROWS_SHARE = 0.2
# It takes this share where no third rule shows a table.
_BODY_CELL_ROWS_SHARE = 0.8
# Ems: two rules that are further apart may be those of the page's header and footer.
_MAX_BODY_HEIGHT = 45
# For each such row, there are at most this many lines of running text.
_MAX_WIDE_LINES_SHARE = 0.2
# Ems: the most that a cell's text keeps from the rule above it, and from the rule below it.
_MAX_PADDING_ABOVE, _MAX_PADDING_BELOW = 4, 5
# Ems: text further than this from a complete grid is no row of it.
_MAX_GRID_DISTANCE = 1.1
# Ems: the gap after a list's marker or a heading's number is narrower than this.
_MAX_MARKER_GAP = 2
# Ems: a column of labels is wider than this.
_MIN_LABEL_WIDTH = 3
# A subtitle within a table has at most this many lines.
_MAX_SUBTITLE_LINES = 2
# Ems: a sentence with more white space above and below it stands between two tables, and is no subtitle.
_PARAGRAPH_SPACE = 1.7
# So many rules that reach further left than the others set off a header and groups of rows.
_MIN_GROUP_RULES = 2
# A blank form has at least this many rows under its header.
_MIN_FORM_ROWS = 3
# A table of one column has at least this many rows. Two or three are a note under its title.
_MIN_SINGLE_COLUMN_ROWS = 4
# Each has at most this many lines, and this many ems of white space above and below them.
_MAX_ENTRY_LINES, _MAX_ENTRY_PADDING = 3, 3
# The evidence that makes a table. A strip of cells between two rules counts 1, and ruled columns are enough alone.
_ENOUGH_EVIDENCE = 2


class RuleGroup(NamedTuple):
    """Rules that touch each other and form columns, or a single horizontal rule."""

    box: Box
    has_columns: bool


def _connected(horizontal: Sequence[Ruling], vertical: Sequence[Ruling]) -> Iterable[tuple[list[Ruling], list[Ruling]]]:
    """The horizontal and vertical rules of each set that touch each other, found by union-find."""
    parents = list(range(len(horizontal) + len(vertical)))

    def root(at: int) -> int:
        while parents[at] != at:
            parents[at] = parents[parents[at]]  # This shortens the path for the next search.
            at = parents[at]
        return at

    for number, rule in enumerate(horizontal):
        first = bisect.bisect_left(vertical, rule.start - TOLERANCE, key=by_position)
        for at in range(first, bisect.bisect_left(vertical, rule.stop + TOLERANCE, key=by_position)):
            if vertical[at].start - TOLERANCE <= rule.at <= vertical[at].stop + TOLERANCE:
                parents[root(len(horizontal) + at)] = root(number)
    groups: dict[int, tuple[list[Ruling], list[Ruling]]] = {}
    for number, rule in enumerate([*horizontal, *vertical]):
        own_horizontal, own_vertical = groups.setdefault(root(number), ([], []))
        (own_horizontal if number < len(horizontal) else own_vertical).append(rule)
    return groups.values()


def _is_underline(rule: Box, index: LineIndex) -> bool:
    """Whether a rule runs just below a line of text, from its first word to its last."""
    near = index.overlapping(rule._replace(y0=rule.y0 - _MAX_ROW_HEIGHT / 2))
    words = [line for line in near if -ROUNDING < rule.y0 - line.baseline < _MAX_UNDERLINE_DEPTH * line.size]
    if not words:
        return False
    box = bounding_box(words)
    return abs(box.x0 - rule.x0) < ROUNDING and abs(box.x1 - rule.x1) < words[0].size / 2  # A space may follow.


def rule_groups(graphics: PageGraphics, index: LineIndex) -> Iterator[RuleGroup]:
    for horizontal, vertical in _connected(graphics.horizontal, graphics.vertical):
        if not horizontal or (box := Box.around(rule_boxes(horizontal, vertical))).width < _MIN_WIDTH:
            continue
        levels = itertools.groupby(horizontal, by_position)
        if all(sum(rule.length for rule in level) < _CROSSING_SHARE * box.width for _, level in levels):
            continue
        if any(box.x0 + _BORDER_WIDTH < rule.at < box.x1 - _BORDER_WIDTH for rule in vertical):
            yield RuleGroup(box, has_columns=True)
        else:
            rules = (rule for rule in rule_boxes(horizontal, ()) if not _is_underline(rule, index))
            yield from (RuleGroup(rule, has_columns=False) for rule in rules)


def _has_cells(row: Sequence[TextLine]) -> bool:
    """Whether a row has gaps, other than the one after a list's marker or a heading's number."""
    first, *rest = row
    numbered = MARKER.fullmatch(first.text) or SECTION_NUMBER.match(f"{first.text} x")
    if len(rest) == 1 and numbered and rest[0].x0 - first.x1 < _MAX_MARKER_GAP * first.size:
        return False
    return bool(find_gaps(row, COLUMN_GAP * first.size))


def _is_caption(row: Sequence[TextLine]) -> bool:
    return bool(CAPTION.match(row[0].text) and (len(row) == 1 or CAPTION.fullmatch(row[0].text.rstrip(".:"))))


def _ends_with_paragraph(rows: Sequence[Sequence[TextLine]], strip: Box) -> bool:
    """Whether a sentence stands apart below the last row of cells, so that the lower rule is not the table's."""
    last = max((at for at, row in enumerate(rows) if len(row) > 1), default=len(rows))
    if last + 1 >= len(rows):
        return False
    first, em = rows[last + 1][0], rows[last][0].size
    is_apart = vertical_gap(rows[last], [first]) > em and strip.y1 - rows[last][0].bottom > _MAX_PADDING_BELOW * em
    return is_apart and first.x1 - first.x0 > strip.width / 2 and first.x0 - strip.x0 < em


def _is_tabular(lines: Sequence[TextLine], strip: Box) -> bool | None:
    """Whether the text between two rules is cells. None means that it could be an empty row or a subtitle."""
    if not lines:
        return None if strip.height < _MAX_ROW_HEIGHT else False
    box, em = bounding_box(lines), lines[0].size
    if any(line.block for line in lines) or box.x0 < strip.x0 - _BORDER_WIDTH or box.x1 > strip.x1 + _BORDER_WIDTH:
        return False
    if box.y0 - strip.y0 > _MAX_PADDING_ABOVE * em or strip.y1 - box.y1 > _MAX_PADDING_BELOW * em:
        return False
    rows = baseline_groups(lines)
    if any(map(_is_caption, rows)):
        return False
    if len(rows) > 1 and is_next_heading(rows[-1], max(line.size for row in rows[:-1] for line in row)):
        return False  # The lower rule underlines that heading.
    if _ends_with_paragraph(rows, strip):
        return False
    if any(map(leads_to_figures, rows)):
        return True
    labels_end = min(row[0].x1 for row in rows)
    wide = sum(line.x1 - line.x0 > _WIDE_LINE_SHARE * strip.width and line.x0 < labels_end for line in lines)
    with_cells = sum(map(_has_cells, rows)) or sum(map(_has_cells, split_into_bands(lines)))
    if not with_cells:
        text = join_lines(rows[0]).text
        is_heading = (section := SECTION_NUMBER.match(text)) and "." in section["number"]
        is_spaced = strip.height > (len(rows) + _PARAGRAPH_SPACE) * em
        is_sentence = is_spaced and any(row[-1].text[-1] in COLONS + FULL_STOPS for row in rows)
        is_text = wide or is_heading or is_sentence or SOURCE_NOTE.match(text)
        return None if len(rows) <= _MAX_SUBTITLE_LINES and not is_text else False
    labelled = sum(row[0].x0 < labels_end for row in rows)  # The other lines carry on cells further right.
    return wide <= _MAX_WIDE_LINES_SHARE * with_cells and (
        with_cells >= _MIN_CELL_ROWS_SHARE * labelled or _is_blank_form(lines)
    )


def _keeps_starts(lines: Sequence[TextLine], starts: Sequence[float], strip: Box) -> bool:
    """Whether text is a row whose cells nearly touch, since each of them starts exactly where its column does."""
    if not lines or not starts or any(line.block for line in lines) or not is_inside(bounding_box(lines), strip):
        return False
    first, *wrapped = baseline_groups(lines)
    later = [fragment.x0 for line in first for fragment in line.fragments][1:]
    return (
        not _is_caption(first)
        and all(any(abs(x - start) < START_SLACK for x in later) for start in starts)
        and all(row[0].x0 > starts[0] - START_SLACK for row in wrapped)
    )


def _is_rest_of_cell(lines: Sequence[TextLine], strip: Box) -> bool:
    """Whether the text between two rules is one cell in a later column, as where a page break cuts a row."""
    if not lines or any(line.block or line.monospace or abs(line.x0 - lines[0].x0) > ROUNDING for line in lines):
        return False
    box, em = bounding_box(lines), lines[0].size
    return box.x0 - strip.x0 > _MIN_LABEL_WIDTH * em and strip.height - box.height < _MAX_ENTRY_PADDING * em


def _has_only_labels(lines: Sequence[TextLine], starts: Sequence[float], strip: Box) -> bool:
    """Whether the text between two rules is the labels of rows that are left blank, to be filled in."""
    if not lines or not starts or any(line.block for line in lines):
        return False
    box = bounding_box(lines)
    return (
        is_inside(box, strip._replace(x1=starts[0])) and strip.height - box.height < _MAX_ENTRY_PADDING * lines[0].size
    )


def _is_blank_form(lines: Sequence[TextLine]) -> bool:
    """Whether these are a header over rows that have only their labels."""
    header, *rows = baseline_groups(lines)
    return len(header) > 1 and len(rows) >= _MIN_FORM_ROWS and all(row[-1].x1 < header[1].x0 for row in rows)


def _is_whole_body(lines: Sequence[TextLine], strip: Box) -> bool:
    """Whether the text between two rules has enough rows with several cells to be a table without a third rule."""
    em = dominant_size(lines)
    if strip.height - bounding_box(lines).height > _MAX_ENTRY_PADDING * em or strip.height > _MAX_BODY_HEIGHT * em:
        return False
    rows = baseline_groups(lines)
    labels_end = min(row[0].x1 for row in rows)
    rows = [row for row in rows if row[0].x0 < labels_end]  # The other lines carry on cells further right.
    is_code = 2 * sum(all(line.monospace or line.text[0] in "#%/" for line in row) for row in rows) > len(rows)
    return not is_code and sum(map(_has_cells, rows)) >= max(_MIN_FORM_ROWS, _BODY_CELL_ROWS_SHARE * len(rows))


def _stacks(groups: Iterable[RuleGroup]) -> list[list[RuleGroup]]:
    """Gather the groups that have the same left and right ends. Each stack goes from the top down."""
    stacks: list[list[RuleGroup]] = []
    for group in sorted(groups, key=lambda group: group.box.y0):
        for stack in stacks:
            if max(abs(stack[0].box.x0 - group.box.x0), abs(stack[0].box.x1 - group.box.x1)) < _SAME_END:
                stack.append(group)
                break
        else:
            stacks.append([group])
    return stacks


def _is_apart_from_grid(lines: Sequence[TextLine], above: RuleGroup, below: RuleGroup) -> bool:
    """Whether text is further from a complete grid above or below it than a row of that grid would be."""
    box, em = bounding_box(lines), lines[0].size
    return any(
        group.has_columns and group.box.height > _MAX_ROW_HEIGHT and distance > _MAX_GRID_DISTANCE * em
        for group, distance in [(above, box.y0 - above.box.y1), (below, below.box.y0 - box.y1)]
    )


def _table_areas(stack: Sequence[RuleGroup], index: LineIndex) -> Iterator[Box]:
    """The parts of a stack that have cells between their rules."""
    x0, x1 = min(group.box.x0 for group in stack), max(group.box.x1 for group in stack)
    top, bottom, evidence = stack[0].box.y0, stack[0].box.y1, _ENOUGH_EVIDENCE * stack[0].has_columns
    starts: list[float] = []  # Where the later cells of the table's first row start.
    is_blank = False  # So far the table is a bold header over rows that have only their labels.
    for above, below in itertools.pairwise(stack):
        strip = Box(x0, above.box.y1, x1, below.box.y0)
        lines = index.overlapping(strip)
        tabular = (bool(evidence) and _keeps_starts(lines, starts, strip)) or _is_tabular(lines, strip)
        is_blank = is_blank and bool(evidence) and _has_only_labels(lines, starts, strip)
        tabular = is_blank or tabular
        if tabular and not (evidence and starts):
            starts, is_blank = [line.x0 for line in baseline_groups(lines)[0][1:]], all(line.bold for line in lines)
        if above.has_columns and below.has_columns and tabular is None and (lines or strip.height > _BORDER_WIDTH):
            # Two single rows, such as shaded stripes, belong together. Two complete grids do not.
            tabular = None if max(above.box.height, below.box.height) < _MAX_ROW_HEIGHT else False
        if lines and _is_apart_from_grid(lines, above, below):
            tabular = False
        is_rest = not (tabular or evidence) and above.box.y0 == top and _is_rest_of_cell(lines, strip)
        may_be_title = len(lines) == 1 and above.box.y0 == top
        if not is_rest and (tabular is False or (tabular is None and not evidence and not may_be_title)):
            if evidence >= _ENOUGH_EVIDENCE:
                yield Box(x0, top, x1, bottom)
            top, evidence = below.box.y0, 0
        evidence += (
            bool(tabular)
            + _ENOUGH_EVIDENCE * below.has_columns
            + bool(tabular and (_is_blank_form(lines) or _is_whole_body(lines, strip)))
        )
        if tabular or below.has_columns:
            bottom = below.box.y1
    if evidence >= _ENOUGH_EVIDENCE:
        yield Box(x0, top, x1, bottom)


def _is_single_cell(lines: Sequence[TextLine], strip: Box) -> bool:
    """Whether the text between two rules is one short entry that takes up the height between them."""
    if not 0 < len(lines) <= _MAX_ENTRY_LINES or _is_tabular(lines, strip):
        return False
    box, em = bounding_box(lines), lines[0].size
    is_text = not any(line.block or line.monospace or CAPTION.match(line.text) for line in lines)
    return is_text and is_inside(box, strip) and strip.height - box.height < _MAX_ENTRY_PADDING * em


def _is_column_of_entries(cells: Sequence[GridCell]) -> bool:
    """Whether ruled rows are a header over entries, rather than a form's labels, a list or underlined prose."""
    if len(cells) < _MIN_SINGLE_COLUMN_ROWS:
        return False
    header, *entries = cells
    firsts = [cell.lines[0] for cell in entries]
    return (
        all(line.bold for line in header.lines)
        and not any(line.bold or line.text[-1] in COLONS or BULLET.match(line.text) for line in firsts)
        and len({round(line.size) for line in firsts}) == 1
        and all(
            len(baseline_groups(cell.lines)) == len(cell.lines) or MARKER.match(cell.lines[0].text) for cell in cells
        )
    )


def single_column_grids(groups: Iterable[RuleGroup], index: LineIndex) -> Iterator[TableGrid]:
    """The tables of one column. Only a rule or a change of shading at every row shows these."""
    for stack in _stacks(group for group in groups if not group.has_columns):
        if len(stack) <= _MIN_SINGLE_COLUMN_ROWS:
            continue
        x0, x1 = stack[0].box.x0, stack[0].box.x1
        between = (Box(x0, above.box.y1, x1, below.box.y0) for above, below in itertools.pairwise(stack))
        strips = (strip for strip in between if strip.height > _BORDER_WIDTH / 2)
        for is_cell, group in itertools.groupby(strips, lambda strip: _is_single_cell(index.overlapping(strip), strip)):
            rows = list(group) if is_cell else []
            cells = [GridCell(at, 0, at + 1, 1, index.overlapping(row)) for at, row in enumerate(rows)]
            if _is_column_of_entries(cells):
                yield TableGrid([x0, x1], [*(row.y0 for row in rows), rows[-1].y1], cells, lattice=True)


def _with_group_names(area: Box, graphics: PageGraphics) -> Box:
    """The area with a first column whose cells span several rows, so that only some of its rules reach that far."""
    starts = [rule.start for rule in graphics.horizontal_in(area) if abs(rule.stop - area.x1) < ROUNDING]
    further = [start for start in starts if start < area.x0 - _SAME_END]
    return area._replace(x0=max(further)) if len(further) >= _MIN_GROUP_RULES else area


def ruled_areas(groups: Iterable[RuleGroup], graphics: PageGraphics, index: LineIndex) -> list[Box]:
    """The areas that may be tables. The smallest come first, so that a frame around a table does not take its place."""
    framed = (_with_group_names(area, graphics) for stack in _stacks(groups) for area in _table_areas(stack, index))
    areas = [part for area in framed for part in split_frame(area, graphics)]

    def rank(area: Box) -> tuple[float, bool]:
        # Shorter rules that end with a table's own only divide its groups of rows, so that table goes before them.
        wider = (one for one in areas if abs(one.x1 - area.x1) < ROUNDING and one != area and is_inside(area, one))
        whole = None if graphics.vertical_in(area) else next(wider, None)
        return (whole or area).area, whole is not None

    return sorted(areas, key=rank)
