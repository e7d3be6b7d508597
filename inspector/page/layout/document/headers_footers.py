"""Finds the page furniture: running headers, footers and page numbers, which recur in the same place."""

from __future__ import annotations

import itertools
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from inspector.model import Block, BlockKind, Layer, Run
from inspector.model.reasons.layout import LayoutReason
from inspector.page.layout.page_summary import MarginPosition
from inspector.page.layout.patterns import ROMAN
from inspector.text.words import word_count

_PAGE_WORD = r"(?:page|pg\.?|p\.|seite|página|pagina|стр\.?|страница)"
_TOTAL = r"(?:\s*(?:/|of|von|de|sur|di|из)\s*\d{1,5})"
_NUMBER = rf"(?P<number>\d{{1,5}}|{ROMAN})"
_SEPARATORS = " |•·-–—,"
# The forms of a page number: "Page 2 of 9" anywhere in a text, "- 2 -" alone, "2 | Title" and "Title | 2".
_WORDED = re.compile(
    rf"(?:(?<![\w.]){_PAGE_WORD}(?![^\W\d])|(第))\s*{_NUMBER}(?(1)\s*[页頁](?:\W*共\s*\d+\s*[页頁])?|\b{_TOTAL}?)", re.I
)
_BARE = re.compile(rf"[-–—\[(|]?\s*{_NUMBER}{_TOTAL}?\s*(?:[-–—\])]|\|(?:\s*p ?a ?g ?e)?)?", re.I)
_LEADING = re.compile(rf"^{_NUMBER}(?P<bar>\s*[|•·]\s*|\s+[-–—]\s+)?(?(bar)|\s+)")
_TRAILING = re.compile(rf"(?P<bar>\s*[|•·]\s*|\s+[-–—]\s+)?(?(bar)|\s+){_NUMBER}{_TOTAL}?$")
_FIGURES = re.compile(r"\d{1,9}")
_ROMAN_VALUES = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100}

# Points by which a header may move from page to page, as it does on scans.
_DRIFT = 6
# A text recurs if it is on at least this many pages.
_MIN_REPEATS = 2
# What recurs on fewer than one in so many pages may do so by chance.
_CHANCE_PAGES = 30
# With fewer pages than this, what recurs proves little, so a page number is known by its form alone.
_ENOUGH_PAGES = 3
# A number with more digits than this is then taken for a year.
_MAX_PAGE_DIGITS = 3
# A position is reserved for furniture if this share of the pages that use it have a number or a recurring text there.
_RESERVED_SHARE = 0.4

# Whether it is the top margin, and the distance from the page's edge in steps of the drift.
_Position = tuple[bool, int]


class MarginBlock(NamedTuple):
    """A block in a page's top or bottom margin."""

    page: int
    label: str | None  # The page's label in the file.
    at: int  # The block's index on its page.
    margin: MarginPosition
    block: Block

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


def _value(number: str) -> int:
    if number.isdecimal():
        return int(number)
    values = [_ROMAN_VALUES.get(letter, 0) for letter in number.lower()]
    return sum(-value if value < following else value for value, following in itertools.pairwise([*values, 0]))


def _possible_numbers(text: str) -> Iterator[re.Match[str]]:
    if bare := _BARE.fullmatch(text):
        yield bare
    else:
        yield from filter(None, (_WORDED.search(text), _LEADING.search(text), _TRAILING.search(text)))


def _beyond_chance(pages: int) -> float:
    """On how many of the pages something must recur to be no accident."""
    return max(_MIN_REPEATS, pages / _CHANCE_PAGES)


def _page_number(margin: MarginBlock, offsets: Counter[int], pages: int) -> slice | None:
    """The part of a margin's text that gives the page's number.

    `offsets` counts the pages for each difference between a printed number and the page's position in the file.
    """
    text = margin.text
    for match in _possible_numbers(text):
        number, (start, stop) = match["number"], match.span()
        offset = _value(number) - margin.page
        counts_pages = (
            number == margin.label
            or offsets[offset] >= _beyond_chance(pages)
            or (offsets[offset] >= _MIN_REPEATS and match[0] == text)
        )
        plausible = pages < _ENOUGH_PAGES and (
            len(number) <= _MAX_PAGE_DIGITS if number.isdecimal() else number.islower() and number != "c"
        )
        if match.re is _WORDED:
            before, after = text[:start].rstrip(), text[stop:].lstrip()
            in_sentence = (before and before[-1] not in _SEPARATORS and match[0][0].islower()) or after[:1].islower()
            if not in_sentence and (counts_pages or plausible or not offset):
                return slice(
                    len(before.rstrip(_SEPARATORS)), stop if start else len(text) - len(after.lstrip(_SEPARATORS))
                )
        elif match.re is _BARE:
            if counts_pages or plausible or not offset:
                return slice(start, stop)
        elif (counts_pages and (match["bar"] or word_count(text) > 1)) or (match["bar"] and plausible):
            return slice(start, stop)
    return None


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


def find_furniture(margins: Sequence[MarginBlock], pages: int) -> Iterator[tuple[MarginBlock, Block]]:
    """The margin blocks that are furniture, each with the block that replaces it."""
    printed = {
        (one.page, _value(match["number"]) - one.page) for one in margins for match in _possible_numbers(one.text)
    }
    offsets = Counter(offset for _, offset in printed)
    numbers = [_page_number(margin, offsets, pages) for margin in margins]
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
        if number and (not text or pages < _ENOUGH_PAGES or with_furniture[margin.position] >= _beyond_chance(pages))
    }
    amounts = _varying_amounts(margins, texts)
    for margin, text, number, recurs in zip(margins, texts, numbers, recurring, strict=True):
        count = with_furniture[margin.position]
        # The first and last lines of the body may recur by chance, but only on a small share of the pages.
        is_reserved = count >= max(_beyond_chance(pages), _RESERVED_SHARE * with_text[margin.position])
        # Where most pages have furniture, a text that occurs once is furniture too, such as a short section's title.
        is_usual = count >= max(_ENOUGH_PAGES, pages / 2) and margin.block.kind is not BlockKind.HEADING
        if (margin.page, margin.position) in numbered or (is_reserved and (recurs or is_usual) and text not in amounts):
            reason = LayoutReason.RUNNING_HEADER if margin.margin.top else LayoutReason.RUNNING_FOOTER
            yield margin, _as_furniture(margin.block, number, reason if text else LayoutReason.PAGE_NUMBER)
