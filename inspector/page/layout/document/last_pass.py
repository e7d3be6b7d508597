"""Revises the blocks of all pages together: headers and footers, headings, and what goes on over a page break."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from inspector.model import Block, BlockKind
from inspector.model.continuation import is_aside
from inspector.model.joining import block_text
from inspector.model.parts import leave_out_repeats
from inspector.model.reasons.layout import LayoutReason
from inspector.page.content import Overview, PageContent
from inspector.page.layout.blocks.heading_score import (
    HeadingCandidate,
)
from inspector.page.layout.document.dehyphenation import dehyphenate
from inspector.page.layout.document.headers_footers import MarginBlock, find_furniture
from inspector.page.layout.document.heading_levels import DetectedHeading, heading_levels
from inspector.page.layout.document.heading_review import judge_headings
from inspector.page.layout.document.loose_rows import LooseRows
from inspector.page.layout.document.numbered_items import unmark_lone_letters
from inspector.page.layout.document.numbering import section_number
from inspector.page.layout.document.outline import REST_SUFFIX, with_bookmarks, with_correct_page
from inspector.page.layout.document.page_breaks import link_pages, reads_as_body
from inspector.page.layout.document.page_flow import PageFlow
from inspector.page.layout.document.run_in_titles import split_run_in_titles
from inspector.page.layout.document.title_page import unmark_byline
from inspector.page.layout.page_summary import Bookmark, MarginPosition, PageLayoutSummary

# The keys of both are page numbers.
_Blocks = dict[int, list[Block]]
_Summaries = Mapping[int, PageLayoutSummary]


def _stray_rows(margins: Sequence[MarginBlock], pages: _Blocks, summaries: _Summaries) -> Iterator[list[MarginBlock]]:
    """The lines in a margin that fit the table on the other side of the page break, as a row of it would."""
    small = (one for one in margins if not one.margin.is_large)
    for (number, (top, _)), level in itertools.groupby(small, lambda one: (one.page, one.position)):
        row, facing = list(level), number - 1 if top else number + 1
        if len(row) > 1 and facing in summaries:
            body = [at for at in summaries[facing].ends if at not in summaries[facing].margins]
            blocks = (pages[facing][at] for at in sorted(body, reverse=top))
            table = next(itertools.filterfalse(is_aside, blocks), None)
            if table and table.cells and LooseRows(table).fits([run for one in row for run in one.block.runs]):
                yield row


def _mark_furniture(pages: _Blocks, summaries: _Summaries, labels: Sequence[str | None]) -> None:
    def interrupts(blocks: Sequence[Block], at: int, position: MarginPosition) -> bool:
        return position.is_large and any(block_text(one)[:1].islower() for one in blocks[at + 1 : at + 2])

    margins = [
        MarginBlock(
            number, labels[number - 1], at, position, pages[number][at], interrupts(pages[number], at, position)
        )
        for number, summary in summaries.items()
        for at, position in summary.margins.items()
    ]
    pages_with_text = sum(bool(summary.body_style) for summary in summaries.values())
    for margin, block in find_furniture(margins, _stray_rows(margins, pages, summaries), pages_with_text):
        pages[margin.page][margin.at] = block
    seen: set[str] = set()
    for blocks in pages.values():
        blocks[:] = leave_out_repeats(blocks, seen)


def _apply_outline(pages: _Blocks, summaries: _Summaries, outline: Sequence[Bookmark]) -> None:
    by_page: dict[int, list[Bookmark]] = {}
    for entry in outline:
        entry = with_correct_page(entry, pages)
        by_page.setdefault(entry.page, []).append(entry)
    for number in by_page.keys() & summaries.keys():
        pages[number] = with_bookmarks(pages[number], by_page[number])


def _set_levels(pages: _Blocks, candidates: Mapping[str, HeadingCandidate]) -> None:
    def is_given(block: Block) -> bool:
        return not block.inferred or block.reason is LayoutReason.SLIDE_TITLE

    def describe(block: Block, is_title: bool) -> DetectedHeading:
        candidate, level = candidates.get(block.id), block.level if is_given(block) else None
        text, style = block_text(block), candidate.style if candidate else None
        return DetectedHeading(
            text, section_number(text), style, level, block.reason is LayoutReason.IN_OUTLINE, is_title
        )

    headings = [
        (blocks, at) for blocks in pages.values() for at, one in enumerate(blocks) if one.kind is BlockKind.HEADING
    ]
    opening = itertools.islice((one for blocks in pages.values() for one in blocks if block_text(one)), 2)
    has_title = all(block.kind is BlockKind.HEADING for block in opening)
    levels = heading_levels([describe(blocks[at], has_title and not n) for n, (blocks, at) in enumerate(headings)])
    for (blocks, at), level in zip(headings, levels, strict=True):
        blocks[at] = blocks[at]._replace(level=level)


def _flow(content: PageContent, summary: PageLayoutSummary, blocks: list[Block]) -> PageFlow:
    """The summary goes by the indexes that the blocks had before the outline split or added any."""
    ends = {content.blocks[at].id: own for at, own in summary.ends.items()}
    ends |= {name + REST_SUFFIX: own for name, own in ends.items()}
    margins = (content.blocks[at] for at, position in summary.margins.items() if not position.is_large)
    return PageFlow(blocks, ends, frozenset(one.id for one in margins if not reads_as_body(one, ends.get(one.id))))


def finish(contents: Sequence[PageContent], overview: Overview) -> Sequence[PageContent]:
    """The pages with their final blocks."""
    pages = {content.page.number: list(content.blocks) for content in contents}
    summaries = {content.page.number: content.layout for content in contents if content.layout}
    _mark_furniture(pages, summaries, overview.labels)
    candidates = judge_headings(pages, summaries, has_outline=len({entry.page for entry in overview.outline}) > 1)
    _apply_outline(pages, summaries, overview.outline)
    candidates |= split_run_in_titles(pages.values())
    unmark_byline(pages, candidates)
    _set_levels(pages, candidates)
    unmark_lone_letters(pages.values())
    link_pages({one.page.number: _flow(one, one.layout, pages[one.page.number]) for one in contents if one.layout})
    dehyphenate(pages)
    return [replace(content, blocks=tuple(pages[content.page.number])) for content in contents]
