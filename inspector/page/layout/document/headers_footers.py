"""Running headers, footers and page numbers, which show by recurring in the same place."""

from __future__ import annotations

import itertools
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from inspector.model import Block, BlockKind, Layer, Run
from inspector.page.layout.page_summary import MarginPosition
from inspector.page.layout.patterns import ROMAN
from inspector.text.words import word_count

_PAGE = r"(?:page|pg\.?|p\.|seite|página|pagina|стр\.?|страница)"
_TOTAL = r"(?:\s*(?:/|of|von|de|sur|di|из)\s*\d{1,5})"
_NUMBER = rf"(?P<number>\d{{1,5}}|{ROMAN})"
_WORDED = re.compile(
    rf"(?:(?<![\w.]){_PAGE}(?![^\W\d])|(第))\s*{_NUMBER}(?(1)\s*[页頁](?:\W*共\s*\d+\s*[页頁])?|\b{_TOTAL}?)", re.I
)
_BARS = " |•·-–—,"
_BARE = re.compile(rf"[-–—\[(|]?\s*{_NUMBER}{_TOTAL}?\s*(?:[-–—\])]|\|(?:\s*p ?a ?g ?e)?)?", re.I)
_FIRST = re.compile(rf"^{_NUMBER}(?P<bar>\s*[|•·]\s*|\s+[-–—]\s+)?(?(bar)|\s+)")
_LAST = re.compile(rf"(?P<bar>\s*[|•·]\s*|\s+[-–—]\s+)?(?(bar)|\s+){_NUMBER}{_TOTAL}?$")
_ROMAN_VALUES = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100}
# Points by which a header may move from page to page, as it does on scans.
_DRIFT = 6
# What recurs on fewer than one in so many pages may do so by chance.
_RARE = 30
# A place is kept for furniture if this share of the pages that use it have a number or a recurring text there.
_KEPT = 0.4
# Where a number may stand in a text that is otherwise the same.
_FIGURES = re.compile(r"\d{1,9}")

# The edge of the page, and the distance from it in steps of the drift.
Place = tuple[bool, int]


class MarginBlock(NamedTuple):
    """A block in a page's margin."""

    page: int
    label: str | None
    at: int
    margin: MarginPosition
    block: Block

    @property
    def text(self) -> str:
        return "".join([run.text for run in self.block.runs if run.layer is Layer.BODY])

    @property
    def place(self) -> Place:
        return self.margin.top, round(self.margin.depth / _DRIFT)

    @property
    def places(self) -> list[Place]:
        """Its place and those next to it."""
        top, depth = self.place
        return [(top, depth + step) for step in (-1, 0, 1)]


def _value(number: str) -> int:
    if number.isdecimal():
        return int(number)
    values = [_ROMAN_VALUES.get(letter, 0) for letter in number.lower()]
    return sum(-value if value < following else value for value, following in itertools.pairwise([*values, 0]))


def _numbers(text: str) -> Iterator[re.Match[str]]:
    """The numbers in a margin that may be the page's."""
    if bare := _BARE.fullmatch(text):
        yield bare
    else:
        yield from filter(None, (_WORDED.search(text), _FIRST.search(text), _LAST.search(text)))


def _page_number(item: MarginBlock, offsets: Counter[int], pages: int) -> tuple[int, int] | None:
    """Where a margin's text gives the page's number. A number shows that by counting with the pages."""
    text = item.text
    for match in _numbers(text):
        number, (start, stop) = match["number"], match.span()
        offset = _value(number) - item.page
        counts = (
            number == item.label
            or offsets[offset] >= max(2, pages / _RARE)
            or (offsets[offset] > 1 and not start and stop == len(text))
        )
        # In one or two pages nothing recurs, so the form alone must tell.
        plausible = pages < 3 and (len(number) < 4 if number.isdecimal() else number.islower() and number != "c")
        if match.re is _WORDED:
            before, after = text[:start].rstrip(), text[stop:].lstrip()
            is_apart = (not before or before[-1] in _BARS or not match[0][0].islower()) and not after[:1].islower()
            if is_apart and (counts or plausible or not offset):
                return len(before.rstrip(_BARS)), stop if start else len(text) - len(after.lstrip(_BARS))
        elif match.re is _BARE:
            if counts or plausible or not offset:
                return start, stop
        elif (counts and (match["bar"] or word_count(text) > 1)) or (match["bar"] and plausible):
            return start, stop
    return None


def _as_furniture(block: Block, number: tuple[int, int] | None, reason: str) -> Block:
    start, stop = number or (0, 0)
    runs: list[Run] = []
    for run in block.runs:
        if run.layer is not Layer.BODY:
            runs.append(run)
            continue
        first, last = max(start, 0), max(stop, 0)
        parts = [(run.text[:first], False), (run.text[first:last], True), (run.text[last:], False)]
        for text, is_number in parts:
            if text:
                why, original = "Page number" if is_number else reason, run.original if text == run.text else None
                runs.append(
                    run._replace(text=text, layer=Layer.FURNITURE, reason=why, left_out=is_number, original=original)
                )
        start, stop = start - len(run.text), stop - len(run.text)
    return block._replace(kind=BlockKind.PARAGRAPH, runs=tuple(runs), level=None, inferred=False, reason=reason)


def _recurring(items: Sequence[MarginBlock], texts: Sequence[str], pages: int) -> list[bool]:
    """Whether each text stands in its place on other pages too."""
    seen: defaultdict[tuple[str, Place], set[int]] = defaultdict(set)
    for item, text in zip(items, texts, strict=True):
        for place in item.places:
            seen[text, place].add(item.page)
    # Slides repeat their titles, so a heading must be on most pages.
    most = max(min(3, pages), 2, pages // 2)
    return [
        len(seen[text, item.place]) >= (most if item.block.kind is BlockKind.HEADING else 2)
        for item, text in zip(items, texts, strict=True)
    ]


def _values(items: Sequence[MarginBlock], texts: Sequence[str]) -> set[str]:
    """The texts whose figures go up and down from page to page, as a total does. A chapter's number only rises."""
    series: defaultdict[tuple[str, Place], list[str]] = defaultdict(list)
    for item, text in zip(items, texts, strict=True):
        series[_FIGURES.sub("", text), item.place].append(text)
    found: set[str] = set()
    for own in series.values():
        figures = [list(map(int, _FIGURES.findall(text))) for text in own]
        if figures != sorted(figures) and 2 * len(set(own)) > len(own):
            found.update(own)
    return found


def _pages_at(items: Iterable[MarginBlock]) -> Counter[Place]:
    return Counter(place for _, place in {(item.page, place) for item in items for place in item.places})


def find_furniture(items: Sequence[MarginBlock], pages: int) -> Iterator[tuple[MarginBlock, Block]]:
    """The slots that hold furniture, each with its block marked as such."""
    counted = {(item.page, _value(match["number"]) - item.page) for item in items for match in _numbers(item.text)}
    offsets = Counter(offset for _, offset in counted)
    numbers = [_page_number(item, offsets, pages) for item in items]
    texts = [
        (item.text[: number[0]] + item.text[number[1] :] if number else item.text).strip()
        for item, number in zip(items, numbers, strict=True)
    ]
    recurring = _recurring(items, texts, pages)
    likely = [item for item, number, recurs in zip(items, numbers, recurring, strict=True) if number or recurs]
    proven, used = _pages_at(likely), _pages_at(items)
    least = max(2, pages / _RARE)
    # A sentence may well end with "page 12" on page 12, but not in a place where other pages have their number.
    numbered = {
        (item.page, item.place)
        for item, text, number in zip(items, texts, numbers, strict=True)
        if number and (not text or pages < 3 or proven[item.place] >= least)
    }
    values = _values(items, texts)
    for item, text, number, recurs in zip(items, texts, numbers, recurring, strict=True):
        # The text's own first and last lines recur by chance, but rarely.
        is_kept_place = proven[item.place] >= max(least, _KEPT * used[item.place])
        is_usual = proven[item.place] >= max(3, pages / 2) and item.block.kind is not BlockKind.HEADING
        if (item.page, item.place) in numbered or (is_kept_place and (recurs or is_usual) and text not in values):
            name = "Page number" if not text else "Running header" if item.margin.top else "Running footer"
            yield item, _as_furniture(item.block, number, name)
