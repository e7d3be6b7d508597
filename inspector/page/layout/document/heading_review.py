"""Judges each possible heading again, with the type and the numbering of all pages in view."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from inspector.model import Block, BlockKind, Layer
from inspector.model.joining import block_text
from inspector.model.reasons.layout import LayoutReason
from inspector.page.layout.blocks.heading_score import (
    CERTAIN_HEADING_SCORE,
    HEADING_SCORE,
    SAME_SIZE,
    SMALLER,
    FontStyle,
    HeadingCandidate,
    body_style,
)
from inspector.page.layout.document.numbered_items import mark_numbered_items
from inspector.page.layout.document.numbering import NumberForm, section_number
from inspector.page.layout.document.title_page import as_paragraph
from inspector.page.layout.page_summary import PageLayoutSummary
from inspector.text.words import word_count

# A title that recurs this often is a label, such as "Note" or "Example", unless its type is clearly a title's.
_LABEL_REPEATS = 5
# A block gains this much if it looks like at least so many numbered headings, and is numbered like them or is in
# capitals, as "REFERENCES" often is.
_LIKENESS_SCORE, _MIN_ALIKE = 1.25, 2
# So many different lines of one look must each head a text to make that the look of a heading.
_MIN_REPEATED = 3
_EMPHASIS = frozenset({LayoutReason.BOLD, LayoutReason.ITALIC})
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
    look: tuple[FontStyle, bool]  # Its style, and whether it is in capitals.
    rank: tuple[NumberForm, int] | None  # That of its section number, if it has one.


def _placed(page: int, at: int, text: str, candidate: HeadingCandidate, body: FontStyle) -> _PlacedCandidate:
    number = section_number(text)
    return _PlacedCandidate(
        page, at, text, candidate, body, (candidate.style, text.isupper()), number.rank if number else None
    )


def _body_style(summary: PageLayoutSummary, document_style: FontStyle | None) -> FontStyle | None:
    """The style to judge a page's headings against. It is the document's if the page has mostly small print."""
    own = body_style(summary.font_styles)
    if document_style and (
        not own or (own.size < document_style.size * SMALLER and summary.font_styles[document_style])
    ):
        return document_style
    return own or summary.body_style


def _is_counted(one: _PlacedCandidate) -> bool:
    """Whether it heads a text, with a number that only sections have, or with any number and in bold or italics."""
    if not (one.candidate.heads_text and (rank := one.rank)):
        return False
    form, depth = rank
    return form <= NumberForm.HAN or depth > 1 or not _EMPHASIS.isdisjoint(one.candidate.traits(one.body))


def _repeated_titles(placed: Sequence[_PlacedCandidate]) -> set[tuple[int, int]]:
    """The page and index of each line that is one of several alike over texts, however little its type stands out."""
    counted = list(filter(_is_counted, placed))
    series = Counter((one.look, one.rank) for one in counted)
    found = [one for one in counted if series[one.look, one.rank] >= _MIN_REPEATED]
    openers = Counter(
        one.look for one in placed if one.candidate.opens_text and one.candidate.score(one.body) >= HEADING_SCORE
    )
    found += [
        one
        for one in placed
        if openers[one.look] >= _MIN_REPEATED and one.candidate.clues >= 0
        if one.candidate._replace(opens_text=True).score(one.body) >= HEADING_SCORE
    ]
    return {(one.page, one.at) for one in found}


def judge_headings(pages: _Blocks, summaries: _Summaries, has_outline: bool) -> dict[str, HeadingCandidate]:
    """Judge each candidate again with all pages in view. Returns the candidates by their blocks' ids."""
    amounts: Counter[FontStyle] = Counter()
    for summary in summaries.values():
        amounts.update(summary.font_styles)
    document_style = body_style(amounts)
    placed = [
        _placed(number, at, block_text(pages[number][at]), candidate, body)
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
    label_looks = {one.look for one in sure if repeats[one.text] >= _LABEL_REPEATS}
    titles = {one.text for one in sure}
    repeated = _repeated_titles([one for one in placed if repeats[one.text] == 1 and not one.candidate.in_margin])
    for one in placed:
        block, candidate = pages[one.page][one.at], one.candidate
        if block.id in tagged or block.reason is LayoutReason.SLIDE_TITLE:
            continue
        is_label = repeats[one.text] >= _LABEL_REPEATS and (is_declared or not candidate.has_title_type(one.body))
        # A rarer label, such as "Warning", looks like a frequent one. If it were a heading, the outline would have it.
        is_label = is_label or (is_declared and one.look in label_looks and word_count(one.text) == 1)
        in_series = series[one.look, one.rank] >= _MIN_ALIKE and bool(candidate.traits(one.body))
        is_alike = (numbered[one.look] >= _MIN_ALIKE and one.text.isupper()) or (in_series and one.rank is not None)
        # In a margin, a heading must look like others, and an unnumbered one must not repeat a title as headers do.
        if candidate.in_margin and not ((is_alike or in_series) and (one.rank or one.text not in titles)):
            continue
        if not is_label and (
            (one.page, one.at) in repeated or candidate.score(one.body) + _LIKENESS_SCORE * is_alike >= needed
        ):
            reason = candidate.reason(one.body)
            block = block._replace(kind=BlockKind.HEADING, marker=None, tight=False, inferred=True, reason=reason)
        elif block.kind is BlockKind.HEADING:
            block = as_paragraph(block)
        pages[one.page][one.at] = block
    body_sized = {pages[one.page][one.at].id for one in placed if one.candidate.style.size < SAME_SIZE * one.body.size}
    mark_numbered_items(pages.values(), body_sized - tagged)
    return {pages[one.page][one.at].id: one.candidate for one in placed}
