"""Puts each reading that is printed over Chinese characters, or beside them in vertical text, after its word."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from inspector.model import Box, Layer
from inspector.model.geometry import MOST_NEIGHBOURS, SpatialIndex
from inspector.model.lazy_patterns import lazy_pattern
from inspector.page.glyphs.runs import Glyph, GlyphRun
from inspector.text.scripts import FIRST_WIDE

_IDEOGRAPH = lazy_pattern("[々〆ヶ\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003134f]")
# Kana, bopomofo or pinyin.
_READING = lazy_pattern("[ \u3041-\u30ff\u3105-\u312fˊˇˋ˙]+|[ a-züāáǎàēéěèīíǐìōóǒòūúǔùǖǘǚǜ]+")
_SMALLEST, _LARGEST = 0.3, 0.65  # As shares of the word's size. Ruby is usually half as large.
_HIGHEST = 1.35  # In the word's ems, from its baseline to the reading's. The line above is further away.
_LOWEST = 0.7
_READING_GAP = 1.05  # In its own ems. A short reading is spread over its word with smaller gaps than this.
_LEAST_COVER = 0.3  # A character belongs to a reading that lies over this share of it. Long readings overhang by less.


def _readings(runs: Sequence[GlyphRun]) -> Iterator[list[int]]:
    """The positions of consecutive runs that could make one reading."""
    group: list[int] = []
    for at, run in enumerate(runs):
        is_reading = run.span.layer is Layer.BODY and not run.span.angle % 90 and _READING.fullmatch(run.span.text)
        if group:
            last = runs[group[-1]]
            gap = run.upright(run.span.box).x0 - last.upright(last.span.box).x1
            level = run.size == last.size and abs(run.baseline - last.baseline) < run.size / 2
            if not (is_reading and level and -run.size < gap < _READING_GAP * run.size):
                yield group
                group = []
        if is_reading:
            group.append(at)
    if group:
        yield group


def _word_end(reading: Sequence[GlyphRun], near: dict[int, GlyphRun]) -> tuple[int, Glyph] | None:
    """The last character of the word that a reading belongs to, with the position of its run."""
    first = reading[0]
    extent = first.upright(Box.around([run.span.box for run in reading]))
    covered = [
        (box.x0, at, glyph)
        for at, run in near.items()
        if run.span.angle == first.span.angle
        and _SMALLEST * run.size < first.size < _LARGEST * run.size
        and _LOWEST * run.size < run.baseline - first.baseline < _HIGHEST * run.size
        for glyph in run.glyphs()
        if _IDEOGRAPH.match(glyph.text)
        and min((box := run.upright(glyph.box)).x1, extent.x1) - max(box.x0, extent.x0) > _LEAST_COVER * box.width
    ]
    # A line of small print above a heading reaches much further than the characters under it.
    if not covered or extent.width > (len(covered) + 2) * near[covered[0][1]].size:
        return None
    _, at, glyph = max(covered)
    return at, glyph


def with_ruby(runs: Sequence[GlyphRun]) -> Sequence[GlyphRun]:
    """The runs, with each reading in brackets after its word, as it comes from a Word file."""
    words = [
        (run.span.box, at)
        for at, run in enumerate(runs)
        if not (text := run.span.text).isascii() and max(text) >= FIRST_WIDE
        if run.span.layer is Layer.BODY and _IDEOGRAPH.search(text)
    ]
    if not words:
        return runs
    index, largest = SpatialIndex(words), max(runs[at].size for _, at in words)
    readings: dict[int, dict[Glyph, str]] = defaultdict(dict)
    moved = set()
    for group in _readings(runs):
        reading = [runs[at] for at in group]
        if reading[0].size < _LARGEST * largest:
            around = Box.around([run.span.box for run in reading]).grown(reading[0].size)
            if end := _word_end(reading, {at: runs[at] for at in index.overlapping(around, MOST_NEIGHBOURS)}):
                at, glyph = end
                text = "".join([run.span.text for run in reading]).strip()
                is_pinyin = text <= "\u3000"  # Only pinyin keeps the spaces between its syllables.
                readings[at][glyph] = readings[at].get(glyph, "") + (text if is_pinyin else text.replace(" ", ""))
                moved.update(group)

    def annotated(run: GlyphRun, after: dict[Glyph, str]) -> GlyphRun:
        return run.made_of(
            [one._replace(text=f"{one.text}({after[one]})") if one in after else one for one in run.glyphs()]
        )

    return [annotated(run, readings[at]) if at in readings else run for at, run in enumerate(runs) if at not in moved]
