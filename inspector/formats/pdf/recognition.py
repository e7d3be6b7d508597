"""OCR of a page, merged with the text that the page already has."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from statistics import median
from typing import NamedTuple

import pymupdf

from inspector.formats.pdf.reading.annotations import read_annotations
from inspector.formats.pdf.reading.evidence import Evidence
from inspector.formats.pdf.recognised import BoxIndex, recognised_spans, scaled, tilted
from inspector.model import DOUBTFUL, Box, Code, DocumentWarning, Layer, Ocr, Options, Severity, Verdict, warn
from inspector.model.phrases import count
from inspector.ocr.languages import how_to_install
from inspector.page.annotations import Kind
from inspector.page.judged_page import JudgedPage, Shape, Span

# In pixels to a point. More than 300 dpi reads no better, and outlines over a coarse picture need 150.
_FINEST, _COARSEST = 300 / 72, 150 / 72
_PIXELS = 20_000_000  # A3 at 300 dpi.
_JUST_UNDER = 0.9999  # Sizes in pixels are rounded up, and one pixel too many would blur the whole scan.
_INVISIBLE = 3  # The render mode of an OCR layer.
_MENDED = {Code.NO_TEXT_LAYER, Code.PARTIAL_TEXT_LAYER, Code.GARBLED_TEXT, Code.TEXT_IN_IMAGE}
# A line is skipped only when nearly all of it is good text, since its words are sorted out one by one afterwards.
_SAME_LINE, _COVERED = 0.9, 0.5
_REPLACED = 0.2  # Recognised words cover more of the span that they stand for, whose box includes its spaces.
# Unread lines are an alarm from this share of the text on; under it they are a signature or a stamp.
_MUCH_UNREAD = 0.25
_RECOGNISED = "The text was recognised instead: check names and figures against the page."


class _Outcome(NamedTuple):
    """Where OCR read words and where it failed on lines, on the page as displayed."""

    read: Sequence[Box]
    unread: Sequence[Box]

    @property
    def much_unread(self) -> bool:
        read, unread = (sum(max(box.width, box.height) for box in boxes) for boxes in self)
        return unread >= _MUCH_UNREAD * (read + unread)


class _TextLayer:
    """The text that a page already has: what OCR must not read again, and what it replaces."""

    def __init__(self, sheet: JudgedPage, page: pymupdf.Page, afresh: bool, untrusted: bool, regions: BoxIndex) -> None:
        """Without regions, all of the page is in doubt."""
        self._afresh, self._untrusted, self._regions = afresh, untrusted, regions
        kept = [span for span in sheet.spans if span.layer is Layer.BODY and not self._replaceable(span)]
        self._upright = BoxIndex([span.box for span in kept if span.angle % 90 == 0])
        self._slanted = [span.box for span in kept if span.angle % 90]
        # Layout takes form values and typed annotations from the file.
        typed = (one for one in read_annotations(page) if one.kind in (Kind.VALUE, Kind.TICK) and not one.hidden)
        self._fields = BoxIndex([one.box for one in typed])

    def _replaceable(self, span: Span) -> bool:
        return span.layer is Layer.BODY and (self._afresh or (self._untrusted and span.style.render_mode == _INVISIBLE))

    def lacks_line(self, box: Box) -> bool:
        if self._regions and not self._regions.cover(box):
            return False
        slanted = any(box.overlap(other) > _COVERED * max(box.area, other.area) for other in self._slanted)
        return not slanted and self._upright.cover_along(box) < _SAME_LINE

    def lacks_word(self, box: Box) -> bool:
        return self._upright.cover_along(box) < _COVERED and self._fields.cover(box) < _COVERED

    def after(self, outcome: _Outcome, spans: Sequence[Span]) -> Iterator[Span]:
        """The spans, with those that OCR replaced in the garbled layer."""
        read, unread, thorough = BoxIndex(outcome.read), BoxIndex(outcome.unread), not outcome.much_unread
        for span in spans:
            # An old OCR layer's boxes may lie beside their words, so it goes wherever the new one has no gap.
            stale = span.style.render_mode == _INVISIBLE and thorough and not unread.cover(span.box)
            replaced = self._replaceable(span) and (stale or read.cover(span.box) > _REPLACED)
            yield span._replace(layer=Layer.GARBLED, reason="Replaced by OCR") if replaced else span


def recognise_sheet(
    sheet: JudgedPage,
    verdict: Verdict,
    warnings: Sequence[DocumentWarning],
    page: pymupdf.Page,
    pixels: Callable[[float], pymupdf.Pixmap],
    options: Options,
) -> tuple[JudgedPage, list[DocumentWarning]]:
    """The sheet with recognised text added, and the page's warnings as they then stand.

    `pixels` renders the page at so many pixels to a point, with redacted regions masked. A page in which no fault
    was found was asked for by the user, who wants all of it recognised.
    """
    from inspector.ocr.page import read_picture
    from inspector.ocr.results import grey
    from inspector.ocr.ruling_lines import find_rules

    faults = [warning for warning in warnings if warning.code in _MENDED]
    afresh = options.ocr is Ocr.ALWAYS or not (faults or verdict.untrusted)
    regions = [] if afresh or verdict.untrusted else [box for warning in faults for box in warning.boxes]
    layer = _TextLayer(sheet, page, afresh, verdict.untrusted, BoxIndex(regions))
    pixmap = pixels(_scale(page, sheet))
    picture, point = grey(pixmap.samples_mv, pixmap.width, pixmap.height), sheet.width / pixmap.width
    reading = read_picture(picture, options.languages, lambda box: layer.lacks_line(scaled(box, point)))
    straight = replace(sheet, skew=reading.skew)
    spans, words = (
        recognised_spans(reading.lines, point, lambda box: layer.lacks_word(tilted(box, straight)), by_word)
        for by_word in (False, True)
    )
    outcome = _Outcome(
        [tilted(word.box, straight) for word in words],
        [box for box in (scaled(box, point) for box in reading.unread) if layer.lacks_word(box)],
    )
    notes = list(_notes(len(reading.lines), words, outcome, faults))
    if not words:
        return sheet, [*warnings, *notes]

    def shapes() -> list[Shape]:
        scans = BoxIndex([scan.box for scan in sheet.pictures])
        rules = find_rules(picture, reading.skew, median(line.size for line in reading.lines)) if scans else []
        boxes = (scaled(rule, point) for rule in rules)
        return [*sheet.shapes(), *(Shape(box, None, 0) for box in boxes if scans.cover(box.grown(1)) > _COVERED)]

    merged = replace(
        straight,
        spans=[*layer.after(outcome, sheet.spans), *spans],
        words=functools.cache(lambda: [*layer.after(outcome, sheet.words()), *words]),
        shapes=functools.cache(shapes),
    )
    return merged, [*(replace(one, remedy=_RECOGNISED) if one in faults else one for one in warnings), *notes]


def _scale(page: pymupdf.Page, sheet: JudgedPage) -> float:
    """The scan's own resolution, within bounds."""
    area = sheet.width * sheet.height
    images = Evidence(page).images
    scanned = sum(image.box.area for image in images) >= area / 2
    own = max(image.resolution for image in images) * _JUST_UNDER if scanned else _FINEST
    return min(max(own, _COARSEST), _FINEST, math.sqrt(_PIXELS / area))


def _notes(
    lines: int, words: Sequence[Span], outcome: _Outcome, faults: Sequence[DocumentWarning]
) -> Iterator[DocumentWarning]:
    if words:
        engines = " and ".join(sorted({str(word.style.engine) for word in words}, reverse=True))
        doubtful = sum((word.confidence or 0) < DOUBTFUL for word in words)
        message = f"{engines} recognised {count(lines, 'line')}"
        yield warn(Code.TEXT_RECOGNISED, message + (f", with {count(doubtful, 'doubtful word')}." if doubtful else "."))
    if unread := outcome.unread:
        message = f"OCR could not read {count(len(unread), 'line')}: handwriting, poor print or another script."
        severity = Severity.WARNING if outcome.much_unread else None
        yield warn(Code.NOT_VERIFIED, message, severity=severity, remedy=how_to_install(), boxes=unread)
    elif faults and not words:
        yield warn(Code.NOT_VERIFIED, "OCR found no text to add.", remedy="Read the page by eye, or get a better scan.")
