"""Finds the page furniture: running headers, footers and page numbers, which recur in the same place."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from inspector.model import Block, BlockKind, Layer, Run
from inspector.model.reasons.layout import LayoutReason
from inspector.page.layout.document.page_numbers import MarginText, beyond_chance, find_page_numbers
from inspector.page.layout.page_summary import MarginPosition
from inspector.text.words import word_count

_FIGURES = re.compile(r"\d{1,9}")

# Points by which a header may move from page to page, as it does on scans.
_DRIFT = 6
# A text recurs if it is on at least this many pages.
_MIN_REPEATS = 2
# With fewer pages than this, what recurs proves little.
_ENOUGH_PAGES = 3
# A position is reserved for furniture if this share of the pages that use it have a number or a recurring text there.
_RESERVED_SHARE = 0.4

# Points: a line of this size is a title even if every page has it, as invoices do, unless it parts a sentence.
_TITLE_SIZE = 17

# Whether it is the top margin, and the distance from the page's edge in steps of the drift.
_Position = tuple[bool, int]


class MarginBlock(NamedTuple):
    """A block in a page's top or bottom margin."""

    page: int
    label: str | None  # The page's label in the file.
    at: int  # The block's index on its page.
    margin: MarginPosition
    block: Block
    interrupts: bool  # The block after it starts in the middle of a sentence.

    @property
    def text(self) -> str:
        return "".join([run.text for run in self.block.runs if run.layer is Layer.BODY])

    @property
    def position(self) -> _Position:
        return self.margin.top, round(self.margin.depth / _DRIFT)

    @property
    def near_positions(self) -> list[_Position]:
        """Its position and the two next to it."""
        top, depth = self.position
        return [(top, depth + step) for step in (-1, 0, 1)]


def _as_furniture(block: Block, number: slice | None, reason: LayoutReason) -> Block:
    """The block in the furniture layer, with its page number as a run of its own that `text` leaves out."""
    start, stop = (number.start, number.stop) if number else (0, 0)
    runs: list[Run] = []
    for run in block.runs:
        if run.layer is not Layer.BODY:
            runs.append(run)
            continue
        first, last = max(start, 0), max(stop, 0)
        runs += [
            run._replace(
                text=text,
                layer=Layer.FURNITURE,
                reason=LayoutReason.PAGE_NUMBER if is_number else reason,
                left_out=is_number,
                original=run.original if text == run.text else None,
            )
            for text, is_number in [(run.text[:first], False), (run.text[first:last], True), (run.text[last:], False)]
            if text
        ]
        start, stop = start - len(run.text), stop - len(run.text)
    return block._replace(kind=BlockKind.PARAGRAPH, runs=tuple(runs), level=None, inferred=False, reason=reason)


def _recurring(margins: Sequence[MarginBlock], texts: Sequence[str], pages: int) -> list[bool]:
    """Whether each text is in the same position on other pages too."""
    seen: defaultdict[tuple[str, _Position], set[int]] = defaultdict(set)
    for margin, text in zip(margins, texts, strict=True):
        for position in margin.near_positions:
            seen[text, position].add(margin.page)
    # Slides repeat their titles, so a heading is furniture only if it is on half of the pages.
    heading_repeats = max(min(_ENOUGH_PAGES, pages), _MIN_REPEATS, pages // 2)
    return [
        len(seen[text, margin.position])
        >= (heading_repeats if margin.block.kind is BlockKind.HEADING else _MIN_REPEATS)
        for margin, text in zip(margins, texts, strict=True)
    ]


def _varying_amounts(margins: Sequence[MarginBlock], texts: Sequence[str]) -> set[str]:
    """The texts whose figures go up and down from page to page, as a total does. A chapter's number only rises."""
    series: defaultdict[tuple[str, _Position], list[str]] = defaultdict(list)
    for margin, text in zip(margins, texts, strict=True):
        series[_FIGURES.sub("", text), margin.position].append(text)
    found: set[str] = set()
    for own in series.values():
        figures = [list(map(int, _FIGURES.findall(text))) for text in own]
        if figures != sorted(figures) and len(set(own)) > len(own) / 2:
            found.update(own)
    return found


def _count_pages(margins: Iterable[MarginBlock]) -> Counter[_Position]:
    """How many pages have one of these blocks at each position."""
    used = {(margin.page, position) for margin in margins for position in margin.near_positions}
    return Counter(position for _, position in used)


def _without_rows(margins: Sequence[MarginBlock], rows: Iterable[Sequence[MarginBlock]]) -> list[MarginBlock]:
    """The blocks, without the rows of tables. A line whose words recur on other pages only happens to fit a table."""
    seen = Counter((_FIGURES.sub("", one.text), one.position) for one in margins)
    stray = {
        (one.page, one.at)
        for row in rows
        if any(seen[_FIGURES.sub("", one.text), one.position] == 1 and word_count(one.text) for one in row)
        for one in row
    }
    return [one for one in margins if (one.page, one.at) not in stray]


def _without_titles(margins: Sequence[MarginBlock], pages: int) -> list[MarginBlock]:
    """The blocks, with only those in large type that head so many of the pages as no title does."""
    seen = Counter((one.text, one.position) for one in margins)
    needed = max(_ENOUGH_PAGES, _RESERVED_SHARE * pages)
    interrupting = {one.text for one in margins if one.interrupts}

    def may_be_header(one: MarginBlock) -> bool:
        size = max((run.style.size or 0 for run in one.block.runs if run.style), default=0)
        return seen[one.text, one.position] >= needed and (size < _TITLE_SIZE or one.text in interrupting)

    return [one for one in margins if not one.margin.is_large or may_be_header(one)]


def find_furniture(
    margins: Sequence[MarginBlock], rows: Iterable[Sequence[MarginBlock]], pages: int
) -> Iterator[tuple[MarginBlock, Block]]:
    """The margin blocks that are furniture, each with the block that replaces it. `rows` may be rows of tables."""
    margins = _without_rows(_without_titles(margins, pages), rows)
    numbers = find_page_numbers([MarginText(one.page, one.label, one.margin, one.text) for one in margins], pages)
    texts = [
        (margin.text[: number.start] + margin.text[number.stop :] if number else margin.text).strip()
        for margin, number in zip(margins, numbers, strict=True)
    ]
    recurring = _recurring(margins, texts, pages)
    likely = [margin for margin, number, recurs in zip(margins, numbers, recurring, strict=True) if number or recurs]
    with_furniture, with_text = _count_pages(likely), _count_pages(margins)
    # A sentence may happen to end with "page 12" on page 12, so other pages must have furniture in that position too.
    numbered = {
        (margin.page, margin.position)
        for margin, text, number in zip(margins, texts, numbers, strict=True)
        if number and (not text or pages < _ENOUGH_PAGES or with_furniture[margin.position] >= beyond_chance(pages))
    }
    amounts = _varying_amounts(margins, texts)
    for margin, text, number, recurs in zip(margins, texts, numbers, recurring, strict=True):
        count = with_furniture[margin.position]
        # The first and last lines of the body may recur by chance, but only on a small share of the pages.
        is_reserved = count >= max(beyond_chance(pages), _RESERVED_SHARE * with_text[margin.position])
        # Where most pages have furniture, a text that occurs once is furniture too, such as a short section's title.
        is_usual = count >= max(_ENOUGH_PAGES, pages / 2) and margin.block.kind is not BlockKind.HEADING
        if (margin.page, margin.position) in numbered or (is_reserved and (recurs or is_usual) and text not in amounts):
            reason = LayoutReason.RUNNING_HEADER if margin.margin.top else LayoutReason.RUNNING_FOOTER
            yield margin, _as_furniture(margin.block, number, reason if text else LayoutReason.PAGE_NUMBER)
