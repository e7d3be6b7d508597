"""Puts form values beside their labels, and makes notes of comments."""

from __future__ import annotations

import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from inspector.model import Block, BlockKind, Box, Layer, Run, Style
from inspector.page.judged_page import JudgedPage, Span
from inspector.page.layout.lines.invisible_text import is_visible
from inspector.page.layout.lines.orientation import PageOrientation

# Points: the size of a value that has no label to take its size from, and the distance within which a label stands.
_SIZE, _REACH = 10.0, 250
# Shorter redacted texts turn up in comments by chance.
_TELLING = 4
# An annotation is under a redaction if they share this much of the smaller one.
_COVERED = 0.2
_LINE_END = re.compile(r"[\r\n]+")


class Kind(Enum):
    VALUE = auto()  # It is shown on the page.
    TICK = auto()  # The state of a check box or a radio button, whose label follows it.
    COMMENT = auto()
    COVER = auto()  # A redaction mark or an opaque shape. It has no text.


class Annotation(NamedTuple):
    kind: Kind
    box: Box
    text: str = ""
    hidden: bool = False


class _Secrets:
    """Tells which annotations would give away what a redaction covers."""

    def __init__(self, sheet: JudgedPage, annotations: Sequence[Annotation]) -> None:
        redacted = [span for span in sheet.spans if span.layer is Layer.REDACTED]
        self._boxes = [span.box for span in redacted]
        self._covers = [annotation.box for annotation in annotations if annotation.kind is Kind.COVER]
        self._texts = {text for span in redacted if len(text := span.text.strip().casefold()) >= _TELLING}

    def layer(self, annotation: Annotation, usual: Layer) -> tuple[Layer, str | None]:
        box, text = annotation.box, " ".join(annotation.text.split()).casefold()
        # A comment often quotes the words that it marks. That on a covering shape only says why it is there.
        covers = self._covers if annotation.kind is not Kind.COMMENT else [c for c in self._covers if c != box]
        touched = any(box.overlap(other) > _COVERED * min(box.area, other.area) for other in self._boxes + covers)
        if touched or any(secret in text for secret in self._texts):
            return Layer.REDACTED, "It lies under a redaction, or repeats what does"
        return (Layer.HIDDEN, "The annotation is not shown") if annotation.hidden else (usual, None)


class _Labels:
    """Finds the span that a field belongs to."""

    def __init__(self, sheet: JudgedPage, frame: PageOrientation) -> None:
        self._rows: dict[int, list[tuple[int, Box]]] = {}
        for at, span in enumerate(sheet.spans):
            if is_visible(span) and span.text.strip():
                box = frame.box(span.box)
                self._rows.setdefault(int((box.y0 + box.y1) / 2 // _SIZE), []).append((at, box))

    def _between(self, top: float, bottom: float) -> list[tuple[int, Box]]:
        rows = range(int(top // _SIZE), int(min(bottom, top + _REACH) // _SIZE) + 1)
        return [one for row in rows for one in self._rows.get(row, ()) if top <= (one[1].y0 + one[1].y1) / 2 <= bottom]

    def under(self, field: Box) -> list[int]:
        return [at for at, box in self._between(field.y0, field.y1) if box.overlap(field) > 0.5 * box.area]

    def beside(self, field: Box, following: bool) -> int | None:
        """The label on the field's first line."""
        level = self._between(field.y0 - 2, min(field.y1, field.y0 + 2.5 * _SIZE) + 2)
        gaps = [
            (box.x0 - field.x1 if following else field.x0 - box.x1, at)
            for at, box in level
            if (box.x0 > field.x0) == following
        ]
        gap, at = min(gaps, default=(_REACH, None))
        return at if gap < (3 * _SIZE if following else _REACH) else None

    def above(self, field: Box) -> int | None:
        over = [
            (-box.y1, box.x0, at)
            for at, box in self._between(field.y0 - 4 * _SIZE, field.y0)
            if box.x1 > field.x0 and box.x0 < field.x1
        ]
        return min(over)[2] if over else None


def _spans(annotation: Annotation, label: Span | None, level: bool, frame: PageOrientation) -> list[Span]:
    """A value's lines, in the size of its label and on that label's baseline."""
    box = frame.box(annotation.box)
    lines = [line.strip() for line in _LINE_END.split(annotation.text) if line.strip()]
    size = min(label.style.size or _SIZE, 1.2 * _SIZE) if label else _SIZE
    step = min(1.2 * size, box.height / len(lines))
    base = frame.point(*label.origin)[1] if label and level else box.y0 + 0.8 * step
    spans = []
    for number, text in enumerate(lines):
        y = base + number * max(step, 0.85 * size)
        place = frame.displayed(
            Box(
                box.x0 + 1,
                y - 0.8 * size,
                max(min(box.x1 - 1, box.x0 + 0.5 * size * len(text)), box.x0 + 2),
                y + 0.2 * size,
            )
        )
        origin = frame.displayed(Box(box.x0, y, box.x0, y))[:2]
        spans.append(Span(f" {text} ", place, origin, Style(size=size), frame.angle))
    return spans


def with_values(sheet: JudgedPage, annotations: Sequence[Annotation]) -> list[Span]:
    """The page's spans, with each value next to its label in the order of the file."""
    values = [annotation for annotation in annotations if annotation.kind in (Kind.VALUE, Kind.TICK)]
    if not values:
        return list(sheet.spans)
    frame = PageOrientation.of([span for span in sheet.spans if is_visible(span)], sheet.width, sheet.height)
    secrets, labels = _Secrets(sheet, annotations), _Labels(sheet, frame)
    added: dict[int, list[Span]] = {}
    for value in sorted(values, key=lambda value: frame.box(value.box).x0):
        box = frame.box(value.box)
        printed = "".join([sheet.spans[at].text for at in labels.under(box)])
        if value.kind is Kind.VALUE and "".join(value.text.split()) in "".join(printed.split()):
            continue
        following = labels.beside(box, following=True) if value.kind is Kind.TICK else None
        level = labels.beside(box, following=False) if following is None else following
        at = labels.above(box) if level is None else level
        layer, reason = secrets.layer(value, Layer.BODY)
        spans = _spans(value, None if at is None else sheet.spans[at], level is not None, frame)
        place = len(sheet.spans) if at is None else at + (following is None)
        added.setdefault(place, []).extend(span._replace(layer=layer, reason=reason) for span in spans)
    spans = [one for at, span in enumerate(sheet.spans) for one in (*added.get(at, ()), span)]
    return spans + added.get(len(sheet.spans), [])


def comments(sheet: JudgedPage, annotations: Sequence[Annotation]) -> list[Block]:
    secrets = _Secrets(sheet, annotations) if annotations else None
    blocks = []
    for comment in sorted(annotations, key=lambda annotation: annotation.box.y0):
        if secrets and comment.kind is Kind.COMMENT:
            layer, reason = secrets.layer(comment, Layer.NOTE)
            run = Run(comment.text.strip(), layer, comment.box, reason=reason)
            blocks.append(Block(BlockKind.COMMENT, (run,), box=comment.box, reason="It is a comment on the page"))
    return blocks
