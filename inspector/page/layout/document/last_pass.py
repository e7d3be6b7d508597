"""Revises the blocks of all pages together: headers and footers, headings, and what goes on over a page break."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from inspector.model import Block, BlockKind, Layer
from inspector.model.continuation import is_aside
from inspector.model.joining import block_text
from inspector.model.parts import leave_out_repeats
from inspector.model.reasons.layout import LayoutReason
from inspector.page.content import Overview, PageContent
from inspector.page.layout.blocks.heading_score import (
    CERTAIN_HEADING_SCORE,
    HEADING_SCORE,
    SAME_SIZE,
    SMALLER,
    FontStyle,
    HeadingCandidate,
    body_style,
)
from inspector.page.layout.document.dehyphenation import dehyphenate
from inspector.page.layout.document.headers_footers import MarginBlock, find_furniture
from inspector.page.layout.document.heading_levels import DetectedHeading, heading_levels
from inspector.page.layout.document.loose_rows import LooseRows
from inspector.page.layout.document.numbered_items import mark_numbered_items, unmark_lone_letters
from inspector.page.layout.document.numbering import NumberForm, section_number
from inspector.page.layout.document.outline import REST_SUFFIX, with_bookmarks, with_correct_page
from inspector.page.layout.document.page_breaks import link_pages, reads_as_body
from inspector.page.layout.document.page_flow import PageFlow
from inspector.page.layout.document.run_in_titles import split_run_in_titles
from inspector.page.layout.document.title_page import as_paragraph, unmark_byline
from inspector.page.layout.page_summary import Bookmark, PageLayoutSummary

# A title that recurs this often is a label, such as "Note" or "Example", unless its type is clearly a title's.
_LABEL_REPEATS = 5
# A block gains this much if it looks like at least so many numbered headings, and is numbered like them or is in
# capitals, as "REFERENCES" often is.
_LIKENESS_SCORE, _MIN_ALIKE = 1.25, 2
# So many different lines of one look must each stand between two texts to make that the look of a heading.
_MIN_OPENERS = 3
# With so many tagged headings, a file is taken to tag them all.
_MIN_TAGGED = 2

# The keys of both are page numbers.
_Blocks = dict[int, list[Block]]
_Summaries = Mapping[int, PageLayoutSummary]


class _PlacedCandidate(NamedTuple):
    page: int
    at: int  # The block's index on its page.
    text: str
    candidate: HeadingCandidate
    body: FontStyle

    @property
    def look(self) -> tuple[FontStyle, bool]:
        return self.candidate.style, self.text.isupper()

    @property
    def rank(self) -> tuple[NumberForm, int] | None:
        """The rank of its section number, if it has one."""
        return number.rank if (number := section_number(self.text)) else None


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
    margins = [
        MarginBlock(number, labels[number - 1], at, position, pages[number][at])
        for number, summary in summaries.items()
        for at, position in summary.margins.items()
    ]
    pages_with_text = sum(bool(summary.body_style) for summary in summaries.values())
    for margin, block in find_furniture(margins, _stray_rows(margins, pages, summaries), pages_with_text):
        pages[margin.page][margin.at] = block
    seen: set[str] = set()
    for blocks in pages.values():
        blocks[:] = leave_out_repeats(blocks, seen)


def _body_style(summary: PageLayoutSummary, document_style: FontStyle | None) -> FontStyle | None:
    """The style to judge a page's headings against. It is the document's if the page has mostly small print."""
    own = body_style(summary.font_styles)
    if document_style and (
        not own or (own.size < document_style.size * SMALLER and summary.font_styles[document_style])
    ):
        return document_style
    return own or summary.body_style


def _judge_headings(pages: _Blocks, summaries: _Summaries, has_outline: bool) -> dict[str, HeadingCandidate]:
    """Judge each candidate again with all pages in view. Returns the candidates by their blocks' ids."""
    amounts: Counter[FontStyle] = Counter()
    for summary in summaries.values():
        amounts.update(summary.font_styles)
    document_style = body_style(amounts)
    placed = [
        _PlacedCandidate(number, at, block_text(pages[number][at]), candidate, body)
        for number, summary in summaries.items()
        if (body := _body_style(summary, document_style))
        for at, candidate in summary.candidates.items()
        if all(run.layer is not Layer.FURNITURE for run in pages[number][at].runs)
    ]
    repeats = Counter(one.text for one in placed)
    tagged = {
        block.id
        for blocks in pages.values()
        for block in blocks
        if block.kind is BlockKind.HEADING and not block.inferred
    }
    is_declared = has_outline or len(tagged) >= _MIN_TAGGED
    needed = CERTAIN_HEADING_SCORE if is_declared else HEADING_SCORE
    sure = [one for one in placed if one.candidate.score(one.body) >= needed and not one.candidate.in_margin]
    numbered = Counter(one.look for one in sure if one.rank)
    series = Counter((one.look, one.rank) for one in sure)
    titles = {one.text for one in sure}
    openers = Counter(
        one.look
        for one in placed
        if one.candidate.opens_text and repeats[one.text] == 1 and one.candidate.score(one.body) >= HEADING_SCORE
    )
    for one in placed:
        block, candidate = pages[one.page][one.at], one.candidate
        if block.id in tagged or block.reason is LayoutReason.SLIDE_TITLE:
            continue
        is_label = repeats[one.text] >= _LABEL_REPEATS and (is_declared or not candidate.has_title_type(one.body))
        in_series = series[one.look, one.rank] >= _MIN_ALIKE and bool(candidate.traits(one.body))
        is_alike = (numbered[one.look] >= _MIN_ALIKE and one.text.isupper()) or (in_series and one.rank is not None)
        # In a margin, a heading must look like others, and an unnumbered one must not repeat a title as headers do.
        if candidate.in_margin and not ((is_alike or in_series) and (one.rank or one.text not in titles)):
            continue
        # A look that opens text again and again is a level of headings, even if the outline leaves that level out.
        is_opener = openers[one.look] >= _MIN_OPENERS and candidate.clues >= 0 and not candidate.in_margin
        is_opener = is_opener and candidate._replace(opens_text=True).score(one.body) >= HEADING_SCORE
        if not is_label and (is_opener or candidate.score(one.body) + _LIKENESS_SCORE * is_alike >= needed):
            reason = candidate.reason(one.body)
            block = block._replace(kind=BlockKind.HEADING, marker=None, tight=False, inferred=True, reason=reason)
        elif block.kind is BlockKind.HEADING:
            block = as_paragraph(block)
        pages[one.page][one.at] = block
    body_sized = {pages[one.page][one.at].id for one in placed if one.candidate.style.size < SAME_SIZE * one.body.size}
    mark_numbered_items(pages.values(), body_sized - tagged)
    return {pages[one.page][one.at].id: one.candidate for one in placed}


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
    candidates = _judge_headings(pages, summaries, has_outline=len({entry.page for entry in overview.outline}) > 1)
    _apply_outline(pages, summaries, overview.outline)
    candidates |= split_run_in_titles(pages.values())
    unmark_byline(pages, candidates)
    _set_levels(pages, candidates)
    unmark_lone_letters(pages.values())
    link_pages({one.page.number: _flow(one, one.layout, pages[one.page.number]) for one in contents if one.layout})
    dehyphenate(pages)
    return [replace(content, blocks=tuple(pages[content.page.number])) for content in contents]
