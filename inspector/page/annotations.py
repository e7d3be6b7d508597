"""Puts form values beside their labels, and turns comments into blocks."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from inspector.checks.visibility import Appearance, Extent, Patch, Visibility, judge
from inspector.model import Block, BlockKind, Box, Layer, Run, Style
from inspector.model.colours import BLACK
from inspector.model.geometry import SpatialIndex
from inspector.model.reasons.pages import Annotated
from inspector.model.reasons.visibility import Hidden
from inspector.page.evidence import AnnotationKind, PageAnnotation
from inspector.page.judged_page import JudgedPage, Span
from inspector.page.layout.lines.invisible_text import is_visible
from inspector.page.layout.lines.orientation import PageOrientation

_SHORTEST_SECRET = 4  # Characters. Shorter redacted texts turn up in comments by chance.
_COVERED = 0.2  # An annotation is under a redaction if the two share this much of the smaller one.
_REDACTION_BAR = Patch(BLACK, Extent.BAR)

# Where a field's label may stand, in points.
_LABEL_BEFORE = 250  # A label may be a whole column to the left of its field.
_LABEL_AFTER = 30  # The label of a check box follows it closely.
_LABEL_ABOVE = 40  # About three lines.
_FIRST_LINE = 25  # In a tall field, the label stands beside the top two lines.
_TOLERANCE = 2  # Fields are placed by hand, and so are never quite level with their labels.

# A value has no glyphs here, so its lines get the measures of ordinary type.
_USUAL_SIZE, _LARGEST_SIZE = 10.0, 12.0  # In points. A label in larger type is a heading.
_ASCENT, _DESCENT, _LETTER_WIDTH = 0.8, 0.2, 0.5  # In ems.
_LEADING, _TIGHTEST_LEADING = 1.2, 0.85  # In ems. Lines that overflow their field must still be separate lines.
_PADDING = 1  # Points between a field's edge and its text.
_LINE_END = re.compile(r"[\r\n]+")


class _AnnotationVisibility:
    """Tells which annotations are hidden, and which would give away what a redaction covers."""

    def __init__(self, page: JudgedPage, annotations: Sequence[PageAnnotation]) -> None:
        redacted = [span for span in page.spans if span.layer is Layer.REDACTED]
        self._boxes = [span.box for span in redacted]
        self._covers = [annotation.box for annotation in annotations if annotation.kind is AnnotationKind.COVER]
        self._texts = {text for span in redacted if len(text := span.text.strip().casefold()) >= _SHORTEST_SECRET}

    def of(self, annotation: PageAnnotation) -> Visibility:
        box, text = annotation.box, " ".join(annotation.text.split()).casefold()
        # A comment often quotes the words that it marks. The comment of a covering shape only says why it is there.
        covers = [cover for cover in self._covers if annotation.kind is not AnnotationKind.COMMENT or cover != box]
        covered = any(box.overlap(other) > _COVERED * min(box.area, other.area) for other in self._boxes + covers)
        if not covered and any(secret in text for secret in self._texts):
            return Visibility(Layer.REDACTED, Annotated.REPEATS_REDACTED)
        flag = Hidden.ANNOTATION_FLAG if annotation.hidden else None
        return judge(Appearance(cover=_REDACTION_BAR if covered else None, not_drawn=flag))


class _FieldLabel(NamedTuple):
    position: int  # Among the page's spans.
    box: Box  # On the page as its reader holds it.


class _FieldLabels:
    """Finds the span that a field belongs to. Each method gives positions among the page's spans."""

    def __init__(self, page: JudgedPage, orientation: PageOrientation) -> None:
        visible = ((at, span) for at, span in enumerate(page.spans) if is_visible(span) and span.text.strip())
        labels = (_FieldLabel(at, orientation.box(span.box)) for at, span in visible)
        self._index = SpatialIndex((label.box, label) for label in labels)

    def _centred_between(self, top: float, bottom: float) -> list[_FieldLabel]:
        band = Box(float("-inf"), top, float("inf"), bottom)
        return [label for label in self._index.overlapping(band) if top <= (label.box.y0 + label.box.y1) / 2 <= bottom]

    def under(self, field: Box) -> list[int]:
        """The spans that are printed inside the field."""
        return [one.position for one in self._index.overlapping(field) if one.box.overlap(field) > one.box.area / 2]

    def beside(self, field: Box, following: bool) -> int | None:
        """The nearest label before or after the field, on its first line."""
        level = self._centred_between(field.y0 - _TOLERANCE, min(field.y1, field.y0 + _FIRST_LINE) + _TOLERANCE)
        gaps = [
            (box.x0 - field.x1 if following else field.x0 - box.x1, position)
            for position, box in level
            if (box.x0 > field.x0) == following
        ]
        gap, nearest = min(gaps, default=(0, None))
        return nearest if gap < (_LABEL_AFTER if following else _LABEL_BEFORE) else None

    def above(self, field: Box) -> int | None:
        near = self._centred_between(field.y0 - _LABEL_ABOVE, field.y0)
        over = [label for label in near if label.box.x1 > field.x0 and label.box.x0 < field.x1]
        return min(over, key=lambda label: (-label.box.y1, label.box.x0)).position if over else None


def _value_spans(value: PageAnnotation, label: Span | None, beside: bool, orientation: PageOrientation) -> list[Span]:
    """A value's lines, in the size of its label. They start on the label's baseline if it stands beside them."""
    box = orientation.box(value.box)
    lines = [line.strip() for line in _LINE_END.split(value.text) if line.strip()]
    size = min(label.style.size or _USUAL_SIZE, _LARGEST_SIZE) if label else _USUAL_SIZE
    step = min(_LEADING * size, box.height / len(lines))
    baseline = box.y0 + _ASCENT * step
    if label and beside:
        _, baseline = orientation.point(*label.origin)
    spans = []
    for number, text in enumerate(lines):
        y = baseline + number * max(step, _TIGHTEST_LEADING * size)
        right = max(min(box.x1 - _PADDING, box.x0 + _LETTER_WIDTH * size * len(text)), box.x0 + 2 * _PADDING)
        place = orientation.displayed(Box(box.x0 + _PADDING, y - _ASCENT * size, right, y + _DESCENT * size))
        start = orientation.displayed(Box(box.x0, y, box.x0, y))
        spans.append(Span(f" {text} ", place, (start.x0, start.y0), Style(size=size), orientation.angle))
    return spans


def spans_with_values(page: JudgedPage, annotations: Sequence[PageAnnotation]) -> list[Span]:
    """The page's spans in the order of the file, with each value inserted next to its label."""
    values = [one for one in annotations if one.kind in (AnnotationKind.VALUE, AnnotationKind.TICK)]
    if not values:
        return list(page.spans)
    orientation = PageOrientation.of([span for span in page.spans if is_visible(span)], page.width, page.height)
    visibility, labels = _AnnotationVisibility(page, annotations), _FieldLabels(page, orientation)
    added: dict[int, list[Span]] = {}
    for value in sorted(values, key=lambda value: orientation.box(value.box).x0):
        box = orientation.box(value.box)
        printed = "".join([page.spans[at].text for at in labels.under(box)])
        if value.kind is AnnotationKind.VALUE and "".join(value.text.split()) in "".join(printed.split()):
            continue
        following = labels.beside(box, following=True) if value.kind is AnnotationKind.TICK else None
        beside = labels.beside(box, following=False) if following is None else following
        at = labels.above(box) if beside is None else beside
        spans = _value_spans(value, None if at is None else page.spans[at], beside is not None, orientation)
        place, seen = len(page.spans) if at is None else at + (following is None), visibility.of(value)
        added.setdefault(place, []).extend(span._replace(layer=seen.layer, reason=seen.reason) for span in spans)
    spans = [one for at, span in enumerate(page.spans) for one in (*added.get(at, ()), span)]
    return spans + added.get(len(page.spans), [])


def comment_blocks(page: JudgedPage, annotations: Sequence[PageAnnotation]) -> list[Block]:
    """A block for each comment, from the top of the page down."""
    comments = sorted((one for one in annotations if one.kind is AnnotationKind.COMMENT), key=lambda one: one.box.y0)
    if not comments:
        return []
    visibility, blocks = _AnnotationVisibility(page, annotations), []
    for comment in comments:
        seen = visibility.of(comment)
        run = Run(comment.text.strip(), seen.layer if seen.reason else Layer.NOTE, comment.box, reason=seen.reason)
        blocks.append(Block(BlockKind.COMMENT, (run,), box=comment.box, reason=Annotated.COMMENT))
    return blocks
