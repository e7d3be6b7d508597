"""Recognises a page, and merges the result with the text that the page already has."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from inspector.model import DOUBTFUL, Box, Code, DocumentWarning, Layer, Ocr, Options, Severity, Verdict, warn
from inspector.model.colours import BLACK
from inspector.model.geometry import SpatialIndex
from inspector.model.phrases import count
from inspector.model.reasons.pages import Garbled, Unchecked
from inspector.ocr.languages import how_to_install
from inspector.page.evidence import AnnotationKind, PageEvidence
from inspector.page.glyphs.runs import INVISIBLE_MODE
from inspector.page.judged_page import JudgedPage, Shape, Span
from inspector.page.recognition.page_picture import Render, page_picture
from inspector.page.recognition.redacted_spans import with_redactions_in_line
from inspector.page.recognition.single_words import merged_spans
from inspector.page.recognition.spans import recognised_spans, reskewed

_KNOWN_LINE = 0.9  # A line is skipped only if this much of it is good text, as its words are sorted out afterwards.
_COVERED = 0.5  # A word that is covered for this share is already in the text.
_REPLACED = 0.2  # Recognised words cover at least this share of the span that they replace, spaces included.
_MUCH_UNREAD = 0.25  # Unread lines are a warning from this share of the text on. Less is a signature or a stamp.
_OTHER_TYPE = 2.5  # Text this many times as high as a line, such as a watermark, is not the same text as that line.
_SMALL_TYPE = 8  # Points. A dash or a dot has a far thinner box than its type, so it counts as up to this high.
_END_TOLERANCE, _BOX_TOLERANCE = 0.25, 0.125  # As shares of a line's height: OCR draws its boxes loosely.
_CHECK_RECOGNISED = "The text was recognised instead: check names and figures against the page."


def _indexed(boxes: Iterable[Box], page: JudgedPage) -> SpatialIndex[Box]:
    return SpatialIndex(((box, box) for box in dict.fromkeys(boxes)), page.height)


def _covered_share(box: Box, others: SpatialIndex[Box]) -> float:
    return sum(map(box.overlap, others.overlapping(box))) / (box.area or 1)


def _covered_length(line: Box, others: SpatialIndex[Box]) -> float:
    """The share of a line's length that text of a similar size covers, however thick its box was drawn."""
    x, y, thickness = (line.x0 + line.x1) / 2, (line.y0 + line.y1) / 2, min(line.width, line.height)
    inner, point = line.grown(-_END_TOLERANCE * thickness), Box(x, y, x, y).grown(0.5)
    if line.width >= line.height:
        axis = point._replace(x0=inner.x0, x1=inner.x1)
    else:
        axis = point._replace(y0=inner.y0, y1=inner.y1)
    largest = _OTHER_TYPE * max(thickness, min(max(line.width, line.height), _SMALL_TYPE))
    margin = _BOX_TOLERANCE * thickness
    similar = (box for box in others.overlapping(axis.grown(margin)) if min(box.width, box.height) <= largest)
    return sum(axis.overlap(box.grown(margin)) for box in similar) / (axis.area or 1)


class _OcrCoverage(NamedTuple):
    """Where OCR read words and where it failed on lines, on the page as displayed."""

    read: Sequence[Box]
    unread: Sequence[Box]

    @property
    def much_unread(self) -> bool:
        read, unread = (sum(max(box.width, box.height) for box in boxes) for boxes in (self.read, self.unread))
        return unread >= _MUCH_UNREAD * (read + unread)


class _ExistingText:
    """The text that a page already has: what OCR must not read again, and what it replaces."""

    def __init__(
        self, page: JudgedPage, evidence: PageEvidence, replace_all: bool, untrusted: bool, areas: Sequence[Box]
    ) -> None:
        """Only lines that touch `areas` are read. Without any, the whole page is."""
        self._page, self._replace_all, self._untrusted = page, replace_all, untrusted
        self._areas = _indexed(areas, page)
        kept = [
            span for span in page.spans if span.layer in (Layer.BODY, Layer.DELETED) and not self._replaceable(span)
        ]
        self._upright = _indexed((span.box for span in kept if span.angle % 90 == 0), page)
        # Text that was read from its glyphs' shapes is kept, but its lines are read again as a check.
        self.recovered = [span for span in kept if span.reason is Garbled.RECOVERED_BY_SHAPE]
        self._recovered = _indexed((span.box for span in self.recovered if untrusted), page)
        self._slanted = [span.box for span in kept if span.angle % 90]
        # All that `lacks_line` depends on.
        self.choice = repr((page.width, untrusted, areas, [(span.box, span.angle, span.reason) for span in kept]))
        # Form values and typed annotations are taken from the file.
        typed = (one for one in evidence.annotations() if one.text and one.kind is not AnnotationKind.COMMENT)
        self._fields = _indexed((one.box for one in typed if not one.not_drawn), page)

    def _replaceable(self, span: Span) -> bool:
        old_ocr = self._untrusted and span.style.render_mode == INVISIBLE_MODE
        return span.layer is Layer.BODY and (self._replace_all or old_ocr or span.reason is Garbled.DOUBTFUL_CHARACTERS)

    def lacks_line(self, box: Box) -> bool:
        if self._areas and not _covered_share(box, self._areas):
            return False
        if _covered_share(box, self._recovered):
            return True
        slanted = any(box.overlap(other) > _COVERED * max(box.area, other.area) for other in self._slanted)
        return not slanted and _covered_length(box, self._upright) < _KNOWN_LINE

    def lacks_word(self, box: Box) -> bool:
        return _covered_length(box, self._upright) < _COVERED and _covered_share(box, self._fields) < _COVERED

    def after(self, coverage: _OcrCoverage, spans: Sequence[Span]) -> Iterator[Span]:
        """The spans, with those that OCR replaced in the garbled layer."""
        read, unread = _indexed(coverage.read, self._page), _indexed(coverage.unread, self._page)
        thorough = not coverage.much_unread
        for span in spans:
            # An old OCR layer's boxes may lie beside their words, so it is replaced wherever the new one has no gap.
            stale = span.style.render_mode == INVISIBLE_MODE and thorough and not _covered_share(span.box, unread)
            replaced = self._replaceable(span) and (stale or _covered_share(span.box, read) > _REPLACED)
            yield span._replace(layer=Layer.GARBLED, reason=Garbled.REPLACED_BY_OCR) if replaced else span


def recognise_page(
    page: JudgedPage,
    verdict: Verdict,
    warnings: Sequence[DocumentWarning],
    evidence: PageEvidence,
    render: Render,
    options: Options,
) -> tuple[JudgedPage, list[DocumentWarning]]:
    """The page with recognised text added, and its warnings as they then stand.

    A page without a fault comes here only because the user asked for it, so all of its text is replaced.
    """
    from inspector.ocr.cache import read_with_cache

    faults = [warning for warning in warnings if warning.needs_ocr]
    replace_all = options.ocr is Ocr.ALWAYS or not (faults or verdict.untrusted)
    # Words from shapes and from OCR do not mix well in a line, so OCR takes a page that was only partly recovered.
    is_recovered = any(warning.reason is Garbled.RECOVERED_BY_SHAPE for warning in warnings)
    replace_all = replace_all or (is_recovered and any(fault.severity is Severity.ERROR for fault in faults))
    areas = [] if replace_all or verdict.untrusted else [box for warning in faults for box in warning.boxes]
    existing = _ExistingText(page, evidence, replace_all, verdict.untrusted, areas)
    picture = page_picture(evidence, render, areas)
    pixel = page.width / picture.shape[1]
    result = read_with_cache(picture, options, lambda box: existing.lacks_line(box.scaled(pixel)), existing.choice)
    deskewed = replace(page, skew=result.skew)
    spans = recognised_spans(result.lines, pixel, lambda box: existing.lacks_word(reskewed(box, deskewed)))
    words = [word for span in spans for word in span.words()]
    coverage = _OcrCoverage(
        read=[reskewed(word.box, deskewed) for word in words],
        unread=[box for box in (box.scaled(pixel) for box in result.unread) if existing.lacks_word(box)],
    )
    added = list(_ocr_warnings(len(result.lines), words, coverage, faults))
    if not words and existing.recovered and result.lines:
        every_word = [word for span in recognised_spans(result.lines, pixel, lambda _: True) for word in span.words()]
        return page, [*warnings, _second_reading(len(result.lines), every_word, existing.recovered)]
    if not words:
        return page, [*warnings, *added]

    def shapes() -> list[Shape]:
        """The page's own shapes, and the ruling lines in its scans."""
        scans = _indexed((scan.box for scan in page.pictures), page)
        boxes = (rule.scaled(pixel) for rule in result.rules)
        scanned = (Shape(box, None, BLACK) for box in boxes if _covered_share(box.grown(1), scans) > _COVERED)
        return [*page.shapes(), *scanned]

    old = list(existing.after(coverage, page.spans))
    both = [*old, *spans] if replace_all else merged_spans(page.spans, old, spans, page.height)
    merged = replace(deskewed, spans=list(with_redactions_in_line(both)), shapes=functools.cache(shapes))
    return merged, [*(replace(one, remedy=_CHECK_RECOGNISED) if one in faults else one for one in warnings), *added]


def _second_reading(lines: int, words: Sequence[Span], recovered: Sequence[Span]) -> DocumentWarning:
    """Says how far OCR bears out the text that was read from its glyphs' shapes."""
    own = {word for span in recovered for word in span.text.split()}
    share = sum(word.text.strip() in own for word in words) / (len(words) or 1)
    message = f"OCR recognised {count(lines, 'line')} as a check. The recovered text has {share:.0%} of their words."
    return warn(Code.TEXT_RECOGNISED, message)


def _ocr_warnings(
    lines: int, words: Sequence[Span], coverage: _OcrCoverage, faults: Sequence[DocumentWarning]
) -> Iterator[DocumentWarning]:
    if words:
        engines = " and ".join(sorted({str(word.style.engine) for word in words}, reverse=True))
        doubtful = sum((word.confidence or 0) < DOUBTFUL for word in words)
        message = f"{engines} recognised {count(lines, 'line')}"
        yield warn(Code.TEXT_RECOGNISED, message + (f", with {count(doubtful, 'doubtful word')}." if doubtful else "."))
    if coverage.unread:
        yield warn(
            Code.NOT_VERIFIED,
            f"OCR could not read {count(len(coverage.unread), 'line')}: handwriting, poor print or another script.",
            reason=Unchecked.UNREAD_LINES,
            severity=Severity.WARNING if coverage.much_unread else None,
            remedy=how_to_install(),
            boxes=coverage.unread,
        )
    elif faults and not words:
        reason = Unchecked.NOTHING_RECOGNISED
        yield warn(
            Code.NOT_VERIFIED, reason.sentence, reason=reason, remedy="Read the page by eye, or get a better scan."
        )
