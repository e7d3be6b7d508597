"""The layout of one page, from its judged text to its blocks."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from inspector.model import Block, BlockKind, Box, Layer
from inspector.model.reasons.layout import LayoutReason
from inspector.page.judged_page import JudgedPage, Span
from inspector.page.layout import file_order
from inspector.page.layout.blocks import classification, headings, producer_quirks
from inspector.page.layout.blocks.block_ends import EndMeasurer
from inspector.page.layout.blocks.bullets import with_bullets
from inspector.page.layout.blocks.code import is_typewritten
from inspector.page.layout.blocks.column_breaks import join_continuations
from inspector.page.layout.blocks.font_styles import page_body_style, running_text_styles
from inspector.page.layout.blocks.formulas import with_formulas, with_inline_signs
from inspector.page.layout.blocks.line_group import LineGroup
from inspector.page.layout.blocks.line_spacing import LineSpacing
from inspector.page.layout.blocks.paragraphs import group_column
from inspector.page.layout.blocks.runs import RunAssembler, move_to_layer
from inspector.page.layout.graphics import (
    PageGraphics,
    picture_rules,
    without_edge_bars,
    without_highlights,
    without_strikes,
)
from inspector.page.layout.lines.building import build_lines
from inspector.page.layout.lines.estimated_sizes import with_steady_sizes
from inspector.page.layout.lines.fixed_width import with_fixed_width_marked
from inspector.page.layout.lines.grouping import DEFAULT_SIZE, bounding_box, dominant_size, full_lines
from inspector.page.layout.lines.invisible_text import DetachedSpans, is_visible, split_by_visibility
from inspector.page.layout.lines.orientation import PageOrientation, nearest_right_angle
from inspector.page.layout.lines.text_line import TextFragment, TextLine, starts_with_note_mark
from inspector.page.layout.order.line_numbers import find_line_numbers
from inspector.page.layout.order.margins import large_headers, margin_groups, margin_lines
from inspector.page.layout.order.pictures import MAX_ORDERED_PICTURES, picture_placeholders
from inspector.page.layout.order.regions import in_regions
from inspector.page.layout.order.watermarks import find_watermarks
from inspector.page.layout.order.xy_cut import columns_in_order
from inspector.page.layout.page_summary import MarginPosition, PageLayoutSummary
from inspector.page.layout.tables.cell_text.broken_words import Vocabulary
from inspector.page.layout.tables.cell_text.line_splitting import WordSplitter
from inspector.page.layout.tables.charts import group_chart_labels
from inspector.page.layout.tables.finder import DetectTables, TableFinder
from inspector.page.layout.tags import blocks as tagged
from inspector.page.layout.tags.lookup import TagLookup
from inspector.page.layout.tags.tables import find_tagged_tables
from inspector.page.structure_tags import TaggedText, TagRole
from inspector.text.hyphenation import Lexicon
from inspector.text.sentences import ends_sentence

# A size that has this share of a page's running text is a size of the body, and not only of its headings.
_BODY_SIZE_SHARE = 0.15
# A line within this share of the page's height from its top is a header, and never a heading.
_HEADER_DEPTH = 0.07


def _rotated_line(fragment: TextFragment, orientation: PageOrientation) -> TextLine:
    """A fragment that runs in another direction than the page's text, as a small line in the middle of its box."""
    box = orientation.box(fragment.span.box)
    size = min(fragment.style.size or DEFAULT_SIZE, max(min(box.width, box.height), 1))
    return TextLine.of([replace(fragment, size=size, baseline=(box.y0 + box.y1) / 2)])


def _lines(fragments: Sequence[TextFragment], orientation: PageOrientation) -> tuple[list[TextLine], list[TextLine]]:
    """The lines that run in the page's main direction, and the rotated ones."""
    level, rotated = [], []
    for fragment in fragments:
        if fragment.span.angle == orientation.angle or nearest_right_angle(fragment.span.angle) == orientation.angle:
            level.append(fragment)
        else:
            rotated.append(_rotated_line(fragment, orientation))
    return build_lines(level, orientation), rotated


def _body_groups(
    lines: list[TextLine], tables: TableFinder, graphics: PageGraphics, height: float, tags: TagLookup
) -> list[LineGroup]:
    """The body's lines as paragraphs and other groups, in reading order, with the footnotes last."""
    columns = [
        with_inline_signs(full_lines(classification.with_numbers_at_first_line(column)))
        for region in in_regions(lines)
        for column in columns_in_order(region, tables.find_unruled)
    ]
    columns = [with_bullets(column, graphics) for column in columns]
    spacing, typewritten = LineSpacing(columns), is_typewritten(lines)
    grouped = [group_column(column, spacing, typewritten) for column in columns]
    grouped = [tagged.regrouped(column, tags) for column in grouped] if tags.texts else grouped
    groups = [group for column in grouped for group in column]
    classification.mark_captions(groups)
    classification.mark_contents(groups)
    styles = running_text_styles(groups)
    sizes = (style.size for style, amount in styles.items() if amount > _BODY_SIZE_SHARE * styles.total())
    body_size = max(sizes, default=0) or dominant_size(lines)
    text_bottom = max((line.bottom for line in lines), default=0)
    for column in grouped:
        classification.mark_footnotes(column, body_size, text_bottom, height, graphics)
        classification.mark_side_notes(column, body_size, groups)
    notes = [group for group in groups if group.kind is BlockKind.FOOTNOTE]
    body = with_formulas([group for group in groups if group.kind is not BlockKind.FOOTNOTE])
    body = tagged.in_tagged_order(body, tags) if tags.texts else body
    return classification.join_titles(body, body_size) + notes


def _to_block(group: LineGroup, assembler: RunAssembler) -> Block:
    if block := group.lines[0].block:
        return block
    is_code = group.kind is BlockKind.CODE
    runs = assembler.code(group.lines) if is_code else assembler.prose(group.lines, group.hard_breaks)
    marker = group.marker
    if group.kind is BlockKind.FOOTNOTE:
        runs = move_to_layer(runs, Layer.NOTE)
        if len(runs) > 1 and starts_with_note_mark(group.lines[0]):
            runs[1] = runs[1]._replace(text=" " + runs[1].text.lstrip())
    elif producer_quirks.is_drawing(group.text):
        runs = move_to_layer(runs, Layer.GARBLED, LayoutReason.DRAWING_GLYPHS)
    elif marker and producer_quirks.is_symbol_font_bullet(marker):
        runs[0], marker = runs[0]._replace(text=runs[0].text.replace(marker, "•", 1), original=runs[0].text), "•"
    return Block(
        group.kind,
        tuple(runs),
        group.level,
        Box.around([fragment.span.box for line in group.lines for fragment in line.fragments]),
        tight=group.tight,
        marker=marker,
        inferred=group.kind is BlockKind.HEADING and group.reason is not LayoutReason.TAGGED,
        reason=group.reason,
    )


def _as_furniture(block: Block, reason: LayoutReason) -> Block:
    return block._replace(runs=tuple(move_to_layer(block.runs, Layer.FURNITURE, reason)), reason=reason)


def _spans(fragments: Iterable[TextFragment]) -> Iterator[Span]:
    return (span for one in fragments for span in (*one.before, one.span, *one.after))


def _insertions(
    groups: Sequence[LineGroup], detached: Sequence[DetachedSpans], pictures: Sequence[TextLine]
) -> dict[int, list[Block]]:
    """The blocks that took no part in the reading order, each under the index of the group that it goes before."""
    insertions: dict[int, list[Block]] = {}
    boxes = [bounding_box(group.lines) for group in groups] if pictures else []
    for count, picture in enumerate(pictures):
        below = (
            at for at, box in enumerate(boxes) if box.y1 > picture.top and box.x0 < picture.x1 and picture.x0 < box.x1
        )
        at = next(below, len(groups)) if count < MAX_ORDERED_PICTURES else len(groups)
        insertions.setdefault(at, []).extend(filter(None, [picture.block]))
    if detached:
        next_group = {
            one.order: at for at, group in enumerate(groups, 1) for line in group.lines for one in line.fragments
        }
        for text in detached:
            at = 0 if text.follows is None else next_group.get(text.follows, len(groups))
            insertions.setdefault(at, []).extend(file_order.paragraphs(text.spans))
    return insertions


def _is_body(line: TextLine, tags: TagLookup, graphics: PageGraphics) -> bool:
    """Whether a line in a margin is shown to be a heading or a list's item."""
    is_tagged = tags.element(line, TagRole.HEADING, TagRole.LIST_ITEM)
    return bool(is_tagged) or (ends_sentence(line.text) and graphics.has_bullet_before(line.box, line.size))


def _margin_position(line: TextLine, height: float, is_large: bool) -> MarginPosition:
    top = line.baseline < height / 2
    number_apart = any(part.text.isdecimal() for part in (*line.parts[:1], *line.parts[-1:]))
    return MarginPosition(top, line.baseline if top else height - line.baseline, is_large, number_apart)


def lay_out(
    page: JudgedPage,
    detect_tables: DetectTables | None = None,
    lexicon: Lexicon | None = None,
    tagged_texts: Sequence[TaggedText] = (),
) -> tuple[list[Block], PageLayoutSummary]:
    """The page's blocks in reading order, and what the last pass needs to know about them."""
    spans = with_fixed_width_marked(with_steady_sizes(page.spans))
    orientation = PageOrientation.of([span for span in spans if is_visible(span)], page.width, page.height)
    height = orientation.height
    fragments, detached = split_by_visibility(spans, orientation)
    watermarks = find_watermarks(fragments, orientation.angle)
    lines, rotated = _lines(
        [one for one in fragments if one not in watermarks] if watermarks else fragments, orientation
    )
    tags = TagLookup(tagged_texts)
    shapes = [*without_strikes(page.shapes(), spans), *picture_rules(page.pictures)] if lines else []
    shapes = without_highlights(shapes, spans)
    if page.width > page.height:
        shapes = without_edge_bars(shapes, page.width, page.height)
    graphics = PageGraphics(shapes, orientation)
    assembler = RunAssembler(orientation.mirrored, lexicon)
    words, vocabulary = WordSplitter(orientation), Vocabulary(lines)
    tables = TableFinder(
        graphics, words, vocabulary, orientation, assembler, detect_tables if orientation.upright else None
    )

    # Take out whatever is not running text, so that it does not disturb the reading order.
    free_pictures, background_pictures = picture_placeholders(page, orientation, lines)
    numbers = find_line_numbers(lines, height)
    lines, rotated = tables.find_ruled([line for line in lines if line not in numbers], rotated)
    lines = find_tagged_tables(lines, tags, words, vocabulary, orientation, assembler)
    pictures = [one.box for one in free_pictures + background_pictures]
    lines, rotated = group_chart_labels(lines, rotated, graphics, pictures, assembler)
    top_lines, bottom_lines = (
        [] if any(_is_body(line, tags, graphics) for line in side) else side for side in margin_lines(lines, height)
    )
    in_margins = {*top_lines, *bottom_lines}
    lines = tables.find_captioned([line for line in lines if line not in in_margins] + free_pictures)

    body = _body_groups(lines, tables, graphics, height, tags)
    header, footer = margin_groups(top_lines, lines), margin_groups(bottom_lines, lines)
    font_styles = running_text_styles(body)
    body_style = page_body_style(font_styles, body)
    title = header if len(header) == 1 and header[0].lines[0].baseline > _HEADER_DEPTH * height else []
    candidates = headings.mark_headings(title + body, body_style) if body_style else {}
    candidates |= headings.margin_candidates([group for group in header + footer if group not in title])
    if orientation.width > height:
        candidates |= headings.mark_slide_title(body, height)
    tagged.mark_tagged_headings(body, tags)
    classification.mark_list_items(body)
    tagged.mark_tagged_items(body, tags)
    measurer = EndMeasurer(body, height, tags)
    groups = header + join_continuations(body, measurer) + footer
    large = [] if header or orientation.width > height else large_headers(groups, height)

    insertions = _insertions(groups, detached, background_pictures)
    # A title that runs across the page is read before the vertical text under it.
    top = (
        min((one.span.box.y0 for one in fragments if one.span.angle), default=0)
        if orientation.angle == 90
        else -math.inf
    )
    crosswise = [one for line in rotated for one in line.fragments]
    blocks = file_order.paragraphs(
        _spans(one for one in crosswise if one.span.box.y1 < top), LayoutReason.CROSSWISE_TEXT
    )
    indexes: dict[LineGroup, int] = {}
    for at, group in enumerate(groups):
        blocks += insertions.get(at, ())
        indexes[group] = len(blocks)
        blocks.append(_to_block(group, assembler))
    if numbers:
        blocks.append(_as_furniture(_to_block(LineGroup.alone(numbers), assembler), LayoutReason.LINE_NUMBERS))
    blocks += insertions.get(len(groups), ())
    blocks += file_order.paragraphs(
        _spans(one for one in crosswise if one.span.box.y1 >= top), LayoutReason.CROSSWISE_TEXT
    )
    blocks += [
        _as_furniture(block, LayoutReason.WATERMARK)
        for block in file_order.paragraphs(_spans(sorted(watermarks, key=lambda one: one.order)))
    ]
    return blocks, PageLayoutSummary(
        font_styles,
        body_style,
        {indexes[group]: candidate for group, candidate in candidates.items() if group in indexes},
        {indexes[group]: _margin_position(group.lines[0], height, group in large) for group in header + large + footer},
        {indexes[group]: ends for group, ends in measurer.outer_ends(groups).items()},
    )
