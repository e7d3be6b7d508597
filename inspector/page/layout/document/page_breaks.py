"""Finds the paragraphs, lists, tables, code and footnotes that go on over a page break, and clears their way."""

from __future__ import annotations

import itertools
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from inspector.model import Block, BlockKind, Layer
from inspector.model.joining import block_text
from inspector.model.reasons.layout import LayoutReason
from inspector.page.layout.blocks.block_ends import FULL_PAGE, MAX_END_BLOCKS, SAME_TEXT_SIZE, goes_on
from inspector.page.layout.blocks.heading_score import SAME_SIZE
from inspector.page.layout.document.long_tables import (
    CONTINUED,
    continues_table,
    with_cut_row,
    with_missing_columns,
)
from inspector.page.layout.document.loose_rows import LooseRows, gather_loose_rows
from inspector.page.layout.document.page_flow import PageFlow
from inspector.page.layout.page_summary import BlockEnds
from inspector.page.layout.patterns import NOTE_MARK
from inspector.text.sentences import ends_sentence
from inspector.text.words import unspaced

# Ems within which the items of one level start.
_SAME_INDENT = 0.6
# Ems: an item that starts further in than this is in another column, and no level deeper.
_MAX_INDENT = 5
# Characters: code that starts further in than this on the next page is in another column.
_MAX_CODE_INDENT = 24
# So many pages of figures and tables may lie within a paragraph.
_MAX_FLOAT_PAGES = 4
# Points: the size that stands in for an item's own.
_USUAL_SIZE = 10
# A shorter text in a margin is a header or a footer. Counting bytes makes up for the width of Chinese characters.
_MIN_BODY_BYTES = 70
# Ems by which a full line may end short of a ragged edge.
_RAGGED_EDGE = 6
_FLOATS = BlockKind.IMAGE, BlockKind.CAPTION, BlockKind.TABLE
_LOOSE_TEXT = LayoutReason.CHART_LABELS, LayoutReason.CROSSWISE_TEXT
_FIRST_COUNTS = frozenset("1aAiI")
_LINE_START = re.compile(r"(?<=\n)(?!\n)")
_FIGURES = re.compile(r"\d+")


class _Joint(NamedTuple):
    """The indexes of a block that goes on, and of the block on the next page that carries it on."""

    earlier: int
    later: int


def reads_as_body(block: Block, ends: BlockEnds | None) -> bool:
    """Whether a text in a margin is the start or the end of the body: it is long, and is a sentence or a full line."""
    if not ends or len((text := block_text(block)).encode()) < _MIN_BODY_BYTES:
        return False
    return ends_sentence(text) or (not ends.indented and ends.room < _RAGGED_EDGE * ends.size)


def _running_text(page: PageFlow, indexes: Sequence[int]) -> Iterator[int]:
    """The blocks at one end of a page that may be its outermost running text, from that end inwards.

    A figure or table may stand in the way, with its caption and labels, and so may small print or a line in the margin.
    """
    blocks = [page.blocks[at] for at in indexes[:MAX_END_BLOCKS]]
    sizes = [page.ends[one.id].size for one in blocks if one.id in page.ends and one.kind is BlockKind.PARAGRAPH]
    captions = [block.box for block in blocks if block.kind is BlockKind.CAPTION and block.box]
    for at, block in zip(indexes, blocks, strict=False):
        if block.kind in _FLOATS or block.reason in _LOOSE_TEXT:
            continue
        if not (ends := page.ends.get(block.id)):
            return
        is_text = block.kind in (BlockKind.PARAGRAPH, BlockKind.LIST_ITEM)
        if is_text:
            yield at
        is_small = is_text and SAME_TEXT_SIZE * ends.size < max(sizes, default=0)
        is_label = ends.is_centred and block.box and any(block.box.y1 < caption.y1 for caption in captions)
        if not (is_small or is_label or (is_text and block.id in page.margins)):
            return


def _text_joint(
    before: PageFlow, after: PageFlow, tail: Sequence[int], head: Sequence[int], facing: bool = True
) -> _Joint | None:
    def is_outermost(page: PageFlow, indexes: Sequence[int], at: int) -> bool:
        return all(page.blocks[outer].id in page.margins for outer in indexes[: indexes.index(at)])

    for earlier, later in itertools.product(_running_text(before, tail), _running_text(after, head)):
        one, other = before.blocks[earlier], after.blocks[later]
        if (
            other.kind is BlockKind.PARAGRAPH
            and not other.continues
            and (end := block_text(one))
            and (start := block_text(other))
        ):
            adjacent = facing and is_outermost(before, tail, earlier) and is_outermost(after, head, later)
            # A short text in a margin is a header or a footer, unless it reads as the start or the rest of a sentence.
            in_margin = one.id in before.margins or (other.id in after.margins and not ends_sentence(start))
            ends = before.ends[one.id], after.ends[other.id]
            if (start[0].islower() or not in_margin) and goes_on(end, start, *ends, adjacent):
                return _Joint(earlier, later)
    return None


def _has_only_floats(page: PageFlow, text_size: float) -> bool:
    """Whether a page has figures or tables with their captions and notes, and no running text."""
    blocks = [page.blocks[at] for at in page.body()]
    return any(one.kind is BlockKind.CAPTION for one in blocks) and all(
        one.kind in _FLOATS
        or one.reason in _LOOSE_TEXT
        or one.id in page.margins
        or (one.id in page.ends and SAME_SIZE * page.ends[one.id].size < text_size)
        for one in blocks
    )


def _link_past_floats(pages: Mapping[int, PageFlow], number: int, tail: Sequence[int]) -> None:
    """Link a page's last paragraph to its rest, if whole pages of figures or tables lie between them."""
    before = pages[number]
    size = max((before.ends[before.blocks[at].id].size for at in _running_text(before, tail)), default=0)
    for later in range(number + 2, number + 2 + _MAX_FLOAT_PAGES):
        if not (size and later in pages and _has_only_floats(pages[later - 1], size)):
            return
        after = pages[later]
        if joint := _text_joint(before, after, tail, after.body(), facing=False):
            after.blocks[joint.later] = _continuing(after.blocks[joint.later], before.blocks[joint.earlier])
            return


def _indented(code: Block, points: float) -> Block:
    """The code with each line moved right, as its first lines on the page before stood further out."""
    longest = max(code.runs, key=lambda run: len(run.text.strip()))
    width = longest.box.width / len(longest.text.strip()) if longest.box else 0
    if not width or not 0 < (count := round(points / width)) <= _MAX_CODE_INDENT:
        return code
    first, *rest = (run._replace(text=_LINE_START.sub(" " * count, run.text)) for run in code.runs)
    return code._replace(runs=(first._replace(text=" " * count + first.text), *rest))


def _code_joint(before: PageFlow, after: PageFlow, tail: Sequence[int], head: Sequence[int]) -> _Joint | None:
    """Code goes on if it ends a full page, and the next starts with code of the same size."""

    def outermost(page: PageFlow, indexes: Sequence[int]) -> int | None:
        for at in indexes[:MAX_END_BLOCKS]:
            block = page.blocks[at]
            if block.kind is BlockKind.CODE and block.id in page.ends and block_text(block):
                return at
            if block.kind is BlockKind.HEADING or block.id not in page.margins:
                break
        return None

    if (earlier := outermost(before, tail)) is None or (later := outermost(after, head)) is None:
        return None
    end, start = before.ends[before.blocks[earlier].id], after.ends[after.blocks[later].id]
    if max(end.size, start.size) >= SAME_TEXT_SIZE * min(end.size, start.size) or end.bottom <= FULL_PAGE:
        return None
    one, other = before.blocks[earlier], after.blocks[later]
    if one.box and other.box:
        # Facing pages have different margins, and a page of code alone does not show its own. So both must agree.
        after.blocks[later] = _indented(other, min(start.inset - end.inset, other.box.x0 - one.box.x0))
    return _Joint(earlier, later)


def _starts_another_form(before: PageFlow, after: PageFlow) -> bool:
    """Whether a header comes again with other figures, as it does in a file of several invoices."""

    def headers(page: PageFlow) -> dict[str, str]:
        blocks = (
            one for one in page.blocks if one.id in page.margins and one.reason is not LayoutReason.RUNNING_FOOTER
        )
        texts = ("".join(run.text for run in one.runs if run.reason is not LayoutReason.PAGE_NUMBER) for one in blocks)
        return {_FIGURES.sub("0", text): text for text in texts if not CONTINUED.search(text)}

    earlier = headers(before)
    return any(earlier.get(pattern, text) != text for pattern, text in headers(after).items())


def _table_joint(
    before: PageFlow, after: PageFlow, tail: Sequence[int], head: Sequence[int], firsts: Mapping[str, Block]
) -> _Joint | None:
    """`firsts` gives the first piece of a table, by the id of each later piece."""

    def outermost(page: PageFlow, indexes: Sequence[int]) -> int | None:
        for at in indexes[:MAX_END_BLOCKS]:
            block = page.blocks[at]
            if block.cells:
                return at if block.id in page.ends else None
            is_note = block.kind is not BlockKind.HEADING and block.id in page.margins
            if not (
                is_note or (block.kind is BlockKind.IMAGE and not block.runs) or CONTINUED.search(block_text(block))
            ):
                break
        return None

    if (earlier := outermost(before, tail)) is None or (later := outermost(after, head)) is None:
        return None
    one, other = before.blocks[earlier], after.blocks[later]
    announced = any(CONTINUED.search(block_text(after.blocks[at])) for at in head[: head.index(later)])
    if not announced and (before.ends[one.id].bottom < FULL_PAGE or _starts_another_form(before, after)):
        return None
    other = with_missing_columns(LooseRows(one).with_narrow_start(other), one)
    if not continues_table(firsts.get(one.id, one), one, other):
        return None
    after.blocks[later] = other
    return _Joint(earlier, later)


def _link_columns(page: PageFlow, firsts: dict[str, Block]) -> None:
    """Link each table that ends a column to its rest at the top of the next. Tables that start level stay apart."""
    for earlier, later in itertools.pairwise(page.body()):
        one, other = page.blocks[earlier], page.blocks[later]
        if not (one.cells and other.cells and one.box and other.box):
            continue
        is_beside = one.box.x1 < other.box.x0 or other.box.x1 < one.box.x0
        is_flowing = one.continues is not None or other.box.y0 < one.box.y0 - _USUAL_SIZE
        if is_beside and is_flowing and continues_table(firsts.get(one.id, one), one, other):
            page.blocks[later] = _continuing_table(other, one, firsts)


def _link_footnote(before: PageFlow, after: PageFlow) -> None:
    earlier = next((one for one in reversed(before.blocks) if one.kind is BlockKind.FOOTNOTE), None)
    at = next((at for at, one in enumerate(after.blocks) if one.kind is BlockKind.FOOTNOTE), None)
    if earlier and at is not None and (end := block_text(earlier)) and (start := block_text(after.blocks[at])):
        is_marked = any(NOTE_MARK.match(block_text(one)) for one in before.blocks if one.kind is BlockKind.FOOTNOTE)
        if is_marked and not NOTE_MARK.match(start) and not ends_sentence(end):
            after.blocks[at] = _continuing(after.blocks[at], earlier)


def _continuing(block: Block, earlier: Block) -> Block:
    tight = block.kind is not BlockKind.CODE and unspaced(block_text(earlier), block_text(block))
    return block._replace(continues=earlier.id, tight=tight)


def _continuing_table(table: Block, earlier: Block, firsts: dict[str, Block]) -> Block:
    """The later piece, linked to the earlier one. The table's first piece is noted in `firsts`."""
    first = firsts[table.id] = firsts.get(earlier.id, earlier)
    return with_cut_row(first, earlier, table._replace(continues=earlier.id, tight=False))


def _starts_other_list(item: Block, before: Block) -> bool:
    """Whether an item has another bullet than the one before it, or counts from the start."""
    count = (item.marker or "").strip("().")
    return count in _FIRST_COUNTS if count.isalnum() else item.marker != before.marker


def _continue_levels(earlier: Sequence[Block], blocks: list[Block], indexes: Sequence[int]) -> None:
    """Give the items at a page's top the levels of the items that start as far in on the page before."""
    indents = {item.level or 1: item.box.x0 for item in earlier if item.box}
    shift, last = 0, earlier[-1].level or 1
    for at in indexes:
        item = blocks[at]
        if item.kind is BlockKind.LIST_ITEM and item.box and item.level:
            near = (level for level, x in indents.items() if abs(x - item.box.x0) < _SAME_INDENT * _USUAL_SIZE)
            starts_list = at == indexes[0] and _starts_other_list(item, earlier[-1])
            is_deeper = starts_list and 0 < item.box.x0 - indents.get(last, math.inf) < _MAX_INDENT * _USUAL_SIZE
            shift = next(near, last + 1 if is_deeper else item.level + shift) - item.level
            blocks[at] = item._replace(level=max(item.level + shift, 1))


def _in_list(block: Block) -> bool:
    return block.kind is BlockKind.LIST_ITEM or (block.kind is BlockKind.PARAGRAPH and block.continues is not None)


def _link_list(before: PageFlow, after: PageFlow, tail: Sequence[int], head: Sequence[int]) -> _Joint | None:
    """If a list goes on, the joint is between its first item on the earlier page and its last on the later one."""
    earlier = list(itertools.takewhile(lambda at: _in_list(before.blocks[at]), tail))
    later = list(itertools.takewhile(lambda at: _in_list(after.blocks[at]), head))
    items = [before.blocks[at] for at in reversed(earlier) if before.blocks[at].kind is BlockKind.LIST_ITEM]
    if not items or not later:
        return None
    _continue_levels(items, after.blocks, later)
    if (first := next((at for at in later if not after.blocks[at].continues), None)) is not None:
        after.blocks[first] = after.blocks[first]._replace(tight=True)
    return _Joint(earlier[-1], later[-1])


def _interrupts(block: Block) -> bool:
    return any(run.layer is not Layer.FURNITURE or not run.left_out for run in block.runs) or not block.runs


def _cleared(page: PageFlow, opening: range | None, closing: range | None) -> list[Block]:
    """The blocks, with what would interrupt the text at the page's top or bottom moved to between the two.

    `opening` has the blocks that carry on the page before, and `closing` those that go on to the next.
    """
    blocks = page.blocks
    start, stop = opening.stop if opening else 0, closing.start if closing else len(blocks)
    # A table keeps its caption, and a paragraph its heading.
    while closing and stop > start and blocks[stop - 1].kind in (BlockKind.HEADING, BlockKind.CAPTION):
        stop -= 1
    above, below = blocks[: opening.start] if opening else [], blocks[closing.stop :] if closing else []
    first, last = len(above), len(blocks) - len(below)
    if stop < start:  # The whole page lies within one paragraph, list or table.
        return blocks
    return [
        *itertools.filterfalse(_interrupts, above),
        *blocks[first:start],
        *filter(_interrupts, above),
        *blocks[start:stop],
        *(one._replace(tight=False) if one.tight and not one.continues else one for one in below if _interrupts(one)),
        *blocks[stop:last],
        *itertools.filterfalse(_interrupts, below),
    ]


def link_pages(pages: Mapping[int, PageFlow]) -> None:
    """Set `continues`, and reorder the blocks in place. The keys of `pages` are page numbers, in rising order."""
    gather_loose_rows(pages)
    openings: dict[int, range] = {}
    closings: dict[int, range] = {}
    firsts: dict[str, Block] = {}
    for number, before in pages.items():
        _link_columns(before, firsts)
        if not (after := pages.get(number + 1)):
            continue
        tail, head = before.body()[::-1], after.body()
        _link_footnote(before, after)
        joint = _table_joint(before, after, tail, head, firsts) or _code_joint(before, after, tail, head)
        if joint := joint or _text_joint(before, after, tail, head):
            one, other = before.blocks[joint.earlier], after.blocks[joint.later]
            after.blocks[joint.later] = _continuing_table(other, one, firsts) if one.cells else _continuing(other, one)
            tail, head = tail[tail.index(joint.earlier) :], head[head.index(joint.later) :]
        elif any(one.kind is BlockKind.CAPTION for one in after.blocks):
            _link_past_floats(pages, number, tail)
        if outer := _link_list(before, after, tail, head) or joint:
            # A list that fills its page is interrupted in any case, but the sentence of an item need not be.
            fills_page = number in openings and outer.earlier < openings[number].stop
            closings[number] = range(tail[0] if fills_page else outer.earlier, tail[0] + 1)
            openings[number + 1] = range(head[0], outer.later + 1)
            if fills_page and openings[number].start < tail[0]:
                openings[number] = range(openings[number].start, min(openings[number].stop, tail[0]))
    for number in openings.keys() | closings.keys():
        pages[number].blocks[:] = _cleared(pages[number], openings.get(number), closings.get(number))
