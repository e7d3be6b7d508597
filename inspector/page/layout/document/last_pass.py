"""The last pass over all pages. It runs in the caller's process, and so needs the standard library only."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from inspector.model import Block, BlockKind, Layer
from inspector.model.joining import block_text
from inspector.page.content import Overview, PageContent
from inspector.page.layout.blocks.heading_score import (
    CERTAIN_HEADING_SCORE,
    HEADING_SCORE,
    SMALLER,
    FontStyle,
    HeadingCandidate,
    body_style,
)
from inspector.page.layout.document.dehyphenation import dehyphenate
from inspector.page.layout.document.headers_footers import MarginBlock, find_furniture
from inspector.page.layout.document.heading_levels import DetectedHeading, heading_levels
from inspector.page.layout.document.outline import corrected, with_bookmarks
from inspector.page.layout.page_summary import Bookmark, PageLayoutSummary

# A title that recurs this often is a label, such as "Note" or "Example", unless its type is clearly a title's.
_LABEL_REPEATS = 5

Pages = dict[int, list[Block]]


def _mark_furniture(pages: Pages, notes: Mapping[int, PageLayoutSummary], labels: Sequence[str | None]) -> None:
    items = [
        MarginBlock(number, labels[number - 1], at, margin, pages[number][at])
        for number, own in notes.items()
        for at, margin in own.margins.items()
    ]
    for item, block in find_furniture(items, sum(bool(own.body) for own in notes.values())):
        pages[item.page][item.at] = block


def _judge_headings(
    pages: Pages, notes: Mapping[int, PageLayoutSummary], outlined: bool
) -> dict[str, HeadingCandidate]:
    """Judge again with all pages in view, and return each candidate by its block's id."""
    amounts: Counter[FontStyle] = Counter()
    for own in notes.values():
        amounts.update(own.font_styles)
    usual = body_style(amounts)
    judged: list[tuple[list[Block], int, HeadingCandidate, FontStyle, str]] = []
    for number, own in notes.items():
        body = body_style(own.font_styles)
        if usual and (not body or (body.size < usual.size * SMALLER and own.font_styles[usual])):
            body = usual
        if body := body or own.body:
            blocks = pages[number]
            judged += [
                (blocks, at, candidate, body, block_text(blocks[at]))
                for at, candidate in own.candidates.items()
                if all(run.layer is not Layer.FURNITURE for run in blocks[at].runs)
            ]
    repeats = Counter(text for *_, text in judged)
    for blocks, at, candidate, body, text in judged:
        block = blocks[at]
        traits = candidate.traits(body)
        is_label = repeats[text] >= _LABEL_REPEATS and (
            outlined or "larger" not in traits or sum(traits.values()) < CERTAIN_HEADING_SCORE
        )
        if candidate.score(body) >= (CERTAIN_HEADING_SCORE if outlined else HEADING_SCORE) and not is_label:
            blocks[at] = block._replace(
                kind=BlockKind.HEADING, marker=None, tight=False, inferred=True, reason=candidate.reason(body)
            )
        elif block.kind is BlockKind.HEADING:
            blocks[at] = block._replace(kind=BlockKind.PARAGRAPH, level=None, inferred=False, reason=None)
    return {blocks[at].id: candidate for blocks, at, candidate, _, _ in judged}


def _set_levels(pages: Pages, candidates: Mapping[str, HeadingCandidate]) -> None:
    places = [
        (blocks, at) for blocks in pages.values() for at, block in enumerate(blocks) if block.kind is BlockKind.HEADING
    ]
    headings = []
    for block in (blocks[at] for blocks, at in places):
        found, level = candidates.get(block.id), None if block.inferred else block.level
        headings.append(
            DetectedHeading(
                block_text(block), found.font_style if found else None, level, bool(found and found.estimated)
            )
        )
    for (blocks, at), level in zip(places, heading_levels(headings), strict=True):
        blocks[at] = blocks[at]._replace(level=level)


def finish(contents: Sequence[PageContent], overview: Overview) -> Sequence[PageContent]:
    pages = {content.page.number: list(content.blocks) for content in contents}
    notes = {content.page.number: content.layout for content in contents if content.layout}
    outline = overview.outline
    _mark_furniture(pages, notes, overview.labels)
    candidates = _judge_headings(pages, notes, outlined=len({entry.page for entry in outline}) > 1)
    entries: dict[int, list[Bookmark]] = {}
    for entry in outline:
        entry = corrected(entry, pages)
        entries.setdefault(entry.page, []).append(entry)
    for number in entries.keys() & notes.keys():
        pages[number] = with_bookmarks(pages[number], entries[number])
    _set_levels(pages, candidates)
    dehyphenate(pages)
    return [replace(content, blocks=tuple(pages[content.page.number])) for content in contents]
