"""Tells how many rows at the top of a table name its columns."""

from __future__ import annotations

import itertools
import re
from collections.abc import Sequence

from inspector.page.layout.blocks.line_group import is_from_ocr
from inspector.page.layout.graphics import PageGraphics, ParallelRules
from inspector.page.layout.lines.text_line import TextLine
from inspector.page.layout.patterns import is_figure, share
from inspector.page.layout.tables.grid.cells import GridCell, TableGrid
from inspector.text.sentences import COLONS, FULL_STOPS
from inspector.text.words import word_count

# A first cell that spans more rows than this names a group in the body, and is no header.
_MAX_HEADER_ROWS = 3
# So many rows show what the body looks like.
_SAMPLE_ROWS = 12
# The name of a column has no more words than this, unless it stands out in some way.
_MAX_NAME_WORDS = 5
# So many entries are not in alphabetical order by chance. Their name seldom sorts before them all.
_MIN_SORTED = 6
# A name of so many words may end with the full stop of an abbreviation.
_MAX_ABBREVIATED_WORDS = 2
# So many numbers that follow each other across a row count its columns, if they have no more digits than this.
_MIN_STEPS, _MAX_DIGITS = 3, 4
# Tables of two columns seldom have a header that does not stand out, unless it is a word such as "Value".
_PAIR = 2
_LETTERS, _DIGIT = re.compile(r"[^\W\d_]|[\s()]"), re.compile(r"\d")


def _text(cell: GridCell) -> str:
    return " ".join(line.text for line in cell.lines)


def _signs(text: str) -> set[str]:
    """What a text has besides words. Values, paths and identifiers of one kind have the same."""
    return set(_DIGIT.sub("0", _LETTERS.sub("", text)))


def _look(line: TextLine) -> tuple[object, ...]:
    style = line.main.style
    return style.font, style.bold, style.italic, style.monospace, style.colour, round(line.size)


def _has_figures(row: Sequence[GridCell]) -> bool:
    return any(is_figure(cell.lines[0].text) and not cell.lines[0].bold for cell in row)


def _is_bold(row: Sequence[GridCell]) -> bool:
    return bool(row) and all(cell.lines[0].bold for cell in row)


def _counts_columns(row: Sequence[GridCell]) -> bool:
    numbers = [int(text) for cell in row[1:] if (text := _text(cell)).isdecimal() and len(text) <= _MAX_DIGITS]
    steps = {high - low for low, high in itertools.pairwise(numbers)}
    return len(numbers) >= _MIN_STEPS and steps in ({1}, {-1})


def _is_set_off(grid: TableGrid, graphics: PageGraphics) -> bool:
    """Whether a rule or shading parts the first row from the next, in a way that it does not part later ones."""
    box, ys = grid.box, grid.ys[:_SAMPLE_ROWS]
    rules = ParallelRules(graphics.horizontal_in(box))
    strokes = [sum(rule.covers(box.x0, box.x1) for rule in rules.at(y)) for y in ys[1:-1]]
    if share([later < strokes[0] for later in strokes[1:]]) > 1 / 2:
        return True
    x = (grid.xs[-2] + grid.xs[-1]) / 2
    fills = [fill for fill in graphics.fills if fill.x0 < x < fill.x1]
    middles = ((top + bottom) / 2 for top, bottom in itertools.pairwise(ys))
    first, *later = (any(fill.y0 < y < fill.y1 for fill in fills) for y in middles)
    return first and not any(later[:2])  # Stripes shade the third row too.


def _is_entry(cell: GridCell, below: Sequence[GridCell]) -> bool | None:
    """Whether a cell reads like the entries below it, or else like their name. None means that it could be either."""
    text, texts = _text(cell), list(map(_text, below))
    if not cell.lines[0].monospace and all(_look(one.lines[0]) != _look(cell.lines[0]) for one in below):
        return False
    if share(list(map(is_figure, texts))) > 1 / 2:
        return is_figure(text)
    is_like = (
        text in texts
        or (len(texts) >= _MIN_SORTED and sorted([text, *texts], key=str.casefold) == [text, *texts])
        or word_count(text) > _MAX_NAME_WORDS
        or (text[-1] in COLONS and not cell.left and all(one[-1] in COLONS for one in texts))
        or (text[-1] in FULL_STOPS and word_count(text) > _MAX_ABBREVIATED_WORDS)
        or (bool(signs := _signs(text)) and sum(_signs(one) == signs for one in texts) > max(1, len(texts) / 2))
    )
    return is_like or None


def _are_pairs(rows: Sequence[Sequence[GridCell]]) -> bool:
    """Whether the rows are each a label and its value, and the first could not be the names of those."""
    if any(len(row) != _PAIR or row[1].right != _PAIR or is_from_ocr(row[0].lines[0]) for row in rows):
        return False
    first, *labels = (_signs(_text(row[0])) for row in rows)
    if not first and all(labels):  # A plain word over identifiers is their name.
        return False
    return word_count(_text(rows[0][1])) > 1 and not all(cell.lines[0].bold for cell in rows[0])


def _starts_with_entries(rows: Sequence[Sequence[GridCell]]) -> bool:
    """Whether some cell of the first row reads like an entry, and none like the name of its column."""
    first, *later = rows[:_SAMPLE_ROWS]
    if not first or first[0].left or _counts_columns(first):
        return False
    if [_text(row[0]).partition(" ")[0] for row in rows[:2] if row] in (["1.", "2."], ["1)", "2)"]):
        return True
    columns = ((cell, [one for row in later for one in row if one.left == cell.left]) for cell in first)
    answers = {_is_entry(cell, below) for cell, below in columns if below}
    return False not in answers and (True in answers or _are_pairs([first, *later]))


def count_header_rows(grid: TableGrid, graphics: PageGraphics) -> int:
    """The first row is a header unless it shows otherwise. So are the rows that divide or complete it."""
    rows: list[list[GridCell]] = [[] for _ in range(grid.row_count)]
    for cell in grid.filled:
        rows[cell.top].append(cell)
    count = max((cell.bottom for cell in rows[0]), default=1)
    is_body_plain = share([cell.lines[0].bold for row in rows[2:] for cell in row if cell.left] or [True]) < 1 / 2
    while count < grid.row_count and not _has_figures(rows[count]):
        above, row = rows[count - 1], rows[count]
        # A header over several columns has their own headers below it.
        names_columns = len(row) > 1 and (_is_bold(row) or any(map(_has_figures, rows[count + 1 : count + 2])))
        is_divided = any(cell.right - cell.left > 1 and (cell.left or names_columns) for cell in above)
        if not is_divided and not (len(row) > 1 and _is_bold([*above, *row]) and is_body_plain):
            break
        count += 1
    if 1 < count < grid.row_count and count <= _MAX_HEADER_ROWS:
        return count
    return int(not _starts_with_entries(rows) or _is_set_off(grid, graphics))
