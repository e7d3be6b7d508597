"""Finds the covers of text that leaves no trace in a rendering even where nothing covers it.

Such text is too small, lies in a layer that is off, or is an OCR layer. numpy is loaded only if it meets some paint.
"""

from __future__ import annotations

import functools
from collections.abc import Iterator, Sequence

from inspector.checks.visibility import Appearance, Extent, Patch, judge
from inspector.model import Box, Layer
from inspector.model.colours import BLACK
from inspector.model.geometry import MOST_NEIGHBOURS, SpatialIndex
from inspector.model.reasons.visibility import Hidden
from inspector.page.evidence import PageEvidence, PaintKind, PaintOperation
from inspector.page.glyphs.runs import GlyphRun
from inspector.page.rendering import RenderedArea

_TRACELESS = Hidden.TOO_SMALL, Hidden.LAYER_OFF
_BODY_SIZE = 11  # Points. A bar over smaller text is still made for a line of about this size.
_THICKEST_BAR = 2.2  # In ems. Thicker paint is a box or a panel.
_SPOT = 0.25  # Points around the middle of a word.
_FILLS = PaintKind.RECTANGLE, PaintKind.FILL


def _middle(box: Box) -> Box:
    x, y = (box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2
    return Box(x, y, x, y).grown(_SPOT)


class _Covers:
    def __init__(self, runs: Sequence[GlyphRun], evidence: PageEvidence) -> None:
        self._runs, self._evidence, self._rendered = runs, evidence, RenderedArea(evidence, evidence.area)
        self._paint = SpatialIndex(((one.box, one) for one in evidence.paint.operations), evidence.area.height)
        self._marks = SpatialIndex(((mark, mark) for mark in evidence.redaction_marks), evidence.area.height)

    @functools.cached_property
    def _visible(self) -> SpatialIndex[Box]:
        boxes = (run.span.box for run in self._runs if run.span.layer is Layer.BODY)
        return SpatialIndex(((box, box) for box in boxes), self._evidence.area.height)

    def _bars(self, box: Box) -> list[PaintOperation]:
        return [one for one in self._paint.overlapping(box, MOST_NEIGHBOURS) if one.may_be_bar]

    def _bar_facts(self, word: GlyphRun) -> Appearance:
        from inspector.page.verdicts.visibility.pixels.bars import find_bar

        box, spot = word.span.box, _middle(word.span.box)
        if self._marks.overlapping(spot, 1):
            return Appearance(marked_for_redaction=True)
        bar = find_bar(self._rendered, spot) if (paint := self._bars(spot)) else None
        # A patch of one colour in a photo or a chart is not a bar that was drawn.
        drawn = [one for one in paint if bar and one.box.lies_mostly_in(bar.box)]
        if not bar or not drawn or not box.lies_mostly_in(bar.box):
            return Appearance()
        if max(bar.box.width, bar.box.height) < word.size:  # A tile that a display letter fills is no bar.
            return Appearance()
        is_narrow = min(bar.box.width, bar.box.height) <= _THICKEST_BAR * max(word.size, _BODY_SIZE)
        patch = Patch(bar.colour, Extent.BAR if is_narrow else Extent.BOX)
        own = None if word.span.reason is Hidden.LAYER_OFF else self._evidence.glyph_paint(word.glyphs()[0])
        if own:
            is_over = any(one.order > own.order for one in drawn)
        else:  # A bar with a text of its own may be a label, of which the unseen words are another version.
            near = self._visible.overlapping(bar.box, MOST_NEIGHBOURS)
            is_over = is_narrow and not any(text.lies_mostly_in(bar.box) for text in near)
        return Appearance(ink=word.span.style.colour or BLACK, background=patch, cover=patch if is_over else None)

    def under_bars(self, run: GlyphRun) -> Iterator[GlyphRun]:
        near = self._bars(run.span.box) or self._marks.overlapping(run.span.box, 1)
        verdicts = [(word, judge(self._bar_facts(word))) for word in run.words()] if near else []
        if not any(verdict.layer is Layer.REDACTED for _, verdict in verdicts):
            yield run
            return
        for word, verdict in verdicts:
            yield word.moved_to(verdict.layer, verdict.reason) if verdict.layer is Layer.REDACTED else word

    def _shapes_on_scan(self, box: Box) -> list[Box]:
        here = self._paint.overlapping(box, MOST_NEIGHBOURS)
        scan = min((one.order for one in here if one.kind is PaintKind.IMAGE), default=None)
        return [one.box for one in here if scan is not None and one.order > scan and one.opaque and one.kind in _FILLS]

    def _is_blanked(self, word: GlyphRun) -> bool:
        from inspector.page.verdicts.visibility.pixels.backgrounds import measure_background, x_height_band

        band = x_height_band(word)
        return any(band.lies_mostly_in(shape) for shape in self._shapes_on_scan(band)) and (
            measure_background(self._rendered.without_text[self._rendered.window(band)]).even
        )

    def under_shapes(self, run: GlyphRun) -> list[GlyphRun]:
        words = [(word, self._is_blanked(word)) for word in run.words()] if self._shapes_on_scan(run.span.box) else []
        if not any(blanked for _, blanked in words):
            return [run]
        verdict = judge(Appearance(not_drawn=Hidden.UNDER_SHAPE))
        return [word.moved_to(verdict.layer, verdict.reason) if blanked else word for word, blanked in words]


def with_covered_unseen(runs: list[GlyphRun], page_runs: Sequence[GlyphRun], evidence: PageEvidence) -> list[GlyphRun]:
    """The runs, with the words that are too small or switched off redacted where a bar or a mark stands on them."""
    if not any(run.span.reason in _TRACELESS for run in runs):
        return runs
    covers = _Covers(page_runs, evidence)
    return [piece for run in runs for piece in (covers.under_bars(run) if run.span.reason in _TRACELESS else [run])]


def with_blanked_words(runs: list[GlyphRun], evidence: PageEvidence) -> list[GlyphRun]:
    """The runs, with the words of an OCR layer hidden where a shape blanks them out in the scan."""
    if not any(one.kind in _FILLS for one in evidence.paint.operations):
        return runs
    covers = _Covers(runs, evidence)
    return [piece for run in runs for piece in (covers.under_shapes(run) if run.ocr_layer else [run])]
