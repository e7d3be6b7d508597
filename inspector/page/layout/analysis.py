"""The layout of one page, from its sheet to its blocks."""

from __future__ import annotations

import itertools
import re
from collections import Counter
from collections.abc import Callable, Sequence

from inspector.model import Block, BlockKind, Box, Layer
from inspector.page.judged_page import JudgedPage
from inspector.page.layout import file_order
from inspector.page.layout.blocks import classification, headings
from inspector.page.layout.blocks.heading_score import (
    HEADING_SCORE,
    FontStyle,
    HeadingCandidate,
    body_style,
)
from inspector.page.layout.blocks.paragraphs import LineGroup, LineSpacing, group_column, starts_raised
from inspector.page.layout.blocks.runs import RunAssembler, in_layer
from inspector.page.layout.graphics import PageGraphics
from inspector.page.layout.lines.invisible_text import DetachedSpans, is_visible, separate
from inspector.page.layout.lines.orientation import PageOrientation, nearest_right_angle, with_vertical_writing
from inspector.page.layout.lines.text_line import (
    Index,
    TextFragment,
    TextLine,
    bounding_box,
    chain,
    dominant_size,
    rows,
)
from inspector.page.layout.order import xy_cut
from inspector.page.layout.order.margins import line_numbers, margin_lines, margin_parts
from inspector.page.layout.page_summary import MarginPosition, PageLayoutSummary
from inspector.page.layout.tables.charts import with_charts
from inspector.page.layout.tables.finder import TableFinder
from inspector.page.layout.tables.grid import WordSplitter
from inspector.text.hyphenation import Lexicon
from inspector.text.words import word_count

# Points: smaller pictures are bullets, rules or the tiles of a gradient.
_SMALLEST_PICTURE = 12
# Only so many pictures take part in the reading order. The others follow the text.
_MOST_PICTURES = 100
# A recognised picture that covers this share of the page is the page itself.
_SCAN = 0.7
# So many pieces of a table show its type.
_SAMPLE = 100
# The largest type on a page is its title's if it has fewer characters than this.
_TITLE = 150
# Shares of a page's characters. Nearly all of a typewritten page is in one font, and code has more signs than text.
_TYPED, _SIGNS = 0.9, 0.015
# A size with this share of a page's running text is not only that of its headings.
_TEXT_SIZE = 0.15
# Within this share of the page's height, a line in about the text's size is a header and no heading.
_HEADER = 0.07

# TeX draws large brackets and the corners of boxes with glyphs that have no Unicode value.
_STRAY_GLYPHS = re.compile("(?:\ufffd ?){1,4}")


def _pictures(
    page: JudgedPage, orientation: PageOrientation, lines: Sequence[TextLine]
) -> tuple[list[TextLine], list[TextLine]]:
    """The pictures that stand clear of the text, and those behind it."""
    index = Index(lines if page.pictures else ())
    clear: list[TextLine] = []
    behind: list[TextLine] = []
    large = [picture for picture in page.pictures if min(picture.box.width, picture.box.height) >= _SMALLEST_PICTURE]
    if any(span.confidence is not None for span in page.spans):
        large = [picture for picture in large if picture.box.area < _SCAN * page.width * page.height]
    for count, picture in enumerate(large):
        box = orientation.box(picture.box)
        block = Block(BlockKind.IMAGE, (), box=picture.box, picture=f"{page.number}/{picture.number}")
        covered = (
            count >= _MOST_PICTURES
            or min(box.width, box.height) < 3 * _SMALLEST_PICTURE
            or any(line.x0 < box.x1 and box.x0 < line.x1 for line in index.between(box.y0, box.y1))
        )
        (behind if covered else clear).append(TextLine.holding(block, box.grown(-2)))
    return clear, behind


def _is_typewritten(lines: Sequence[TextLine]) -> bool:
    """Whether a fixed-width font is the page's ordinary type, and not a mark of code."""
    fixed = "".join([line.text + " " for line in lines if not line.block and line.main.style.monospace])
    if len(fixed) < _TYPED * sum(len(line.text) + 1 for line in lines):
        return False
    return sum(map(fixed.count, "{}=;_<>#$()[]")) < _SIGNS * len(fixed) and word_count(fixed) > 0.1 * len(fixed)


def _body(amounts: Counter[FontStyle], groups: Sequence[LineGroup]) -> FontStyle | None:
    """The page's ordinary look. Where it has little running text, the commonest in all its text but the largest."""
    if font_style := body_style(amounts):
        return font_style
    every: Counter[FontStyle] = Counter()
    for line in (line for group in groups for line in group.lines):
        for part in [TextLine([fragment]) for fragment in line.fragments[:_SAMPLE]] if line.block else [line]:
            every[headings.font_style_of(part)] += len(part.text)
    largest = max(every, key=lambda font_style: font_style.size, default=None)
    if largest and every[largest] < min(_TITLE, 0.7 * every.total()):
        del every[largest]
    return every.most_common(1)[0][0] if every else None


def _mark_headings(groups: Sequence[LineGroup], body: FontStyle) -> dict[LineGroup, HeadingCandidate]:
    found = {}
    for group, candidate in headings.candidates(groups):
        if candidate.score(body) >= HEADING_SCORE:
            group.kind, group.reason, group.level = BlockKind.HEADING, candidate.reason(body), 1
            group.hard_breaks.clear()
        found[group] = candidate
    return found


def _block(group: LineGroup, assembler: RunAssembler) -> Block:
    if block := group.lines[0].block:
        return block
    runs = (
        assembler.code(group.lines) if group.kind is BlockKind.CODE else assembler.prose(group.lines, group.hard_breaks)
    )
    marker = group.marker
    if group.kind is BlockKind.FOOTNOTE:
        runs = in_layer(runs, Layer.NOTE)
        if len(runs) > 1 and starts_raised(group.lines[0]):
            runs[1] = runs[1]._replace(text=" " + runs[1].text.lstrip())
    elif _STRAY_GLYPHS.fullmatch(group.text):
        runs = in_layer(runs, Layer.GARBLED, "These glyphs are drawings, and stand for no characters")
    elif marker and "\uf020" <= marker <= "\uf0ff":
        runs[0], marker = runs[0]._replace(text=runs[0].text.replace(marker, "•", 1), original=runs[0].text), "•"
    box = Box.around([fragment.span.box for line in group.lines for fragment in line.fragments])
    inferred = group.kind is BlockKind.HEADING
    return Block(group.kind, tuple(runs), group.level, box, (), group.tight, marker, None, inferred, group.reason)


def _line_numbers(lines: Sequence[TextLine], assembler: RunAssembler) -> Block:
    block, reason = _block(LineGroup(list(lines), 0, 0), assembler), "Line numbers"
    return block._replace(runs=tuple(in_layer(block.runs, Layer.FURNITURE, reason)), reason=reason)


def _places(
    groups: Sequence[LineGroup], detached: Sequence[DetachedSpans], loose: Sequence[TextLine]
) -> dict[int, list[Block]]:
    """The blocks that stand outside the flow, by the number of drafts before them."""
    places: dict[int, list[Block]] = {}
    boxes = [bounding_box(group.lines) for group in groups] if loose else []
    for count, line in enumerate(loose):
        below = (at for at, box in enumerate(boxes) if box.y1 > line.top and box.x0 < line.x1 and line.x0 < box.x1)
        at = next(below, len(groups)) if count < _MOST_PICTURES else len(groups)
        places.setdefault(at, []).extend(filter(None, [line.block]))
    if detached:
        owners = {
            fragment.order: at
            for at, group in enumerate(groups, 1)
            for line in group.lines
            for fragment in line.fragments
        }
        for spans, follows in detached:
            at = owners.get(follows.order, len(groups)) if follows else 0
            places.setdefault(at, []).extend(file_order.paragraphs(spans))
    return places


def _turned_line(fragment: TextFragment, orientation: PageOrientation) -> TextLine:
    """A piece that does not run with the page, as a small line at the middle of its box."""
    box = orientation.box(fragment.span.box)
    fragment.size = min(fragment.style.size or 10, max(min(box.width, box.height), 1))
    fragment.x0, fragment.x1, fragment.baseline = box.x0, box.x1, (box.y0 + box.y1) / 2
    return TextLine([fragment])


def _flow(lines: list[TextLine], tables: TableFinder, orientation: PageOrientation) -> list[LineGroup]:
    """The page's text in reading order, with its footnotes last."""
    columns = []
    for region in xy_cut.columns(lines, tables.aligned):
        classification.raise_centred_numbers(region)
        columns.append(rows(region))
    for line in itertools.chain(*columns) if tables.graphics.dots else ():
        line.has_drawn_bullet = not line.block and tables.graphics.has_dot_before(line.box, line.size)
    spacing, typewritten = LineSpacing(columns), _is_typewritten(lines)
    drafted = [group_column(column, spacing, typewritten) for column in columns]
    groups = [group for column in drafted for group in column]
    classification.mark_captions(groups)
    classification.mark_contents(groups)
    amounts = headings.running_text_styles(groups)
    size = max(
        (font_style.size for font_style, amount in amounts.items() if amount > _TEXT_SIZE * amounts.total()), default=0
    )
    floor = max((line.bottom for line in lines), default=0)
    for column in drafted:
        classification.mark_footnotes(column, size or dominant_size(lines), floor, orientation.height, tables.graphics)
    return sorted(groups, key=lambda group: group.kind is BlockKind.FOOTNOTE)


def lay_out(
    page: JudgedPage, detect_tables: Callable[[], Sequence[Box]] | None = None, lexicon: Lexicon | None = None
) -> tuple[list[Block], PageLayoutSummary]:
    """The page's blocks in reading order, and what the last pass needs to know of them."""

    spans = with_vertical_writing(page.spans)
    orientation = PageOrientation.of([span for span in spans if is_visible(span)], page.width, page.height)
    fragments, detached = separate(spans, orientation)
    level = [
        fragment
        for fragment in fragments
        if fragment.span.angle == orientation.angle or nearest_right_angle(fragment.span.angle) == orientation.angle
    ]
    turned = [
        _turned_line(fragment, orientation)
        for fragment in sorted(set(fragments) - set(level), key=lambda fragment: fragment.order)
    ]
    lines = chain(level, orientation)
    assembler = RunAssembler(orientation.mirrored, lexicon)
    model = detect_tables if orientation.upright else None
    tables = TableFinder(
        PageGraphics(page.shapes() if lines else (), orientation),
        WordSplitter(page.words, orientation),
        orientation,
        assembler,
        model,
    )
    clear, behind = _pictures(page, orientation, lines)
    numbers = line_numbers(lines, orientation.height)
    lines, turned = tables.ruled([line for line in lines if line not in numbers], turned)
    lines = with_charts(lines, tables.graphics, assembler)
    head, foot = margin_lines(lines, orientation.height)
    outer = {*head, *foot}
    flow = _flow(tables.captioned([line for line in lines if line not in outer] + clear), tables, orientation)

    flow = classification.join_numbers(flow)
    amounts = headings.running_text_styles(flow)
    above, below = ([LineGroup([line], line.x0, line.x1) for line in margin_parts(side)] for side in (head, foot))
    body = _body(amounts, flow)
    titles = above if len(above) == 1 and above[0].lines[0].baseline > _HEADER * orientation.height else []
    candidates = _mark_headings(titles + flow, body) if body else {}
    classification.mark_list_items(flow)
    groups = above + classification.join_continuations(flow) + below

    places = _places(groups, detached, behind)
    blocks: list[Block] = []
    notes = PageLayoutSummary(amounts, body)
    margins = {*above, *below}
    for at, group in enumerate(groups):
        blocks += places.get(at, ())
        if group in candidates:
            notes.candidates[len(blocks)] = candidates[group]
        if group in margins:
            line = group.lines[0]
            top = line.baseline < orientation.height / 2
            notes.margins[len(blocks)] = MarginPosition(
                top, line.baseline if top else orientation.height - line.baseline
            )
        blocks.append(_block(group, assembler))
    if numbers:
        blocks.append(_line_numbers(numbers, assembler))
    strays = (
        span
        for line in turned
        for fragment in line.fragments
        for span in (*fragment.before, fragment.span, *fragment.after)
    )
    return [
        *blocks,
        *places.get(len(groups), ()),
        *file_order.paragraphs(strays, "It runs across the page's text"),
    ], notes
