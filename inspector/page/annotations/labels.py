"""Puts the text of form fields and text boxes beside their labels. In the file it follows all other text."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from inspector.model import Box, Layer
from inspector.model.geometry import SpatialIndex
from inspector.page.evidence import AnnotationKind, PageAnnotation
from inspector.page.glyphs.runs import Glyph, GlyphRun
from inspector.page.layout.lines.orientation import PageOrientation

# Where a field's label may stand, in points.
_LABEL_BEFORE = 250  # A label may be a whole column to the left of its field.
_LABEL_AFTER = 30  # The label of a check box follows it closely.
_LABEL_ABOVE = 40  # About three lines.
_FIRST_LINE = 25  # In a tall field, the label stands beside the top two lines.
_TOLERANCE = 2  # Fields are placed by hand, and so are never quite level with their labels.


class _FieldLabel(NamedTuple):
    position: int  # Among the page's runs.
    box: Box  # On the page as its reader holds it.


class _FieldLabels:
    """Finds the run that a field belongs to. Each method gives positions among the page's runs."""

    def __init__(self, runs: Sequence[GlyphRun], orientation: PageOrientation) -> None:
        visible = (
            (at, run.span) for at, run in enumerate(runs) if run.span.layer is Layer.BODY and run.span.text.strip()
        )
        labels = (_FieldLabel(at, orientation.box(span.box)) for at, span in visible)
        self._index = SpatialIndex((label.box, label) for label in labels)

    def _centred_between(self, top: float, bottom: float) -> list[_FieldLabel]:
        band = Box(float("-inf"), top, float("inf"), bottom)
        return [label for label in self._index.overlapping(band) if top <= (label.box.y0 + label.box.y1) / 2 <= bottom]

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


def _on_baseline(runs: Sequence[GlyphRun], label: GlyphRun) -> list[GlyphRun]:
    """The runs, with their first line level with the label, so that it is not taken for raised or lowered text."""
    first, (label_x, label_y) = runs[0].span, label.span.origin
    x, y = first.origin
    across, down = (label_x - x, 0.0) if first.angle % 180 else (0.0, label_y - y)
    if first.angle != label.span.angle or first.angle % 90 or abs(across + down) > max(runs[0].size, label.size):
        return list(runs)

    def moved(glyph: Glyph) -> Glyph:
        x, y = glyph.origin
        return glyph._replace(origin=(x + across, y + down))

    return [run.made_of(list(map(moved, run.glyphs()))) if run.line == runs[0].line else run for run in runs]


def _set_apart(runs: list[GlyphRun]) -> list[GlyphRun]:
    """The runs with a space at both ends. A field may touch its label or the next field."""
    glyphs = runs[0].glyphs()
    runs[0] = runs[0].made_of([glyphs[0]._replace(text=" "), *glyphs])
    glyphs = runs[-1].glyphs()
    runs[-1] = runs[-1].made_of([*glyphs, glyphs[-1]._replace(text=" ")])
    return runs


def beside_labels(
    content: Sequence[GlyphRun],
    values: Mapping[int, Sequence[GlyphRun]],
    annotations: Sequence[PageAnnotation],
    orientation: PageOrientation,
) -> list[GlyphRun]:
    """The content's runs in the order of the file, with the runs of each annotation inserted next to its label."""
    labels = _FieldLabels(content, orientation)
    added: dict[int, list[GlyphRun]] = defaultdict(list)
    for at in sorted(values, key=lambda at: orientation.box(annotations[at].box).x0):
        kind, box, runs = annotations[at].kind, orientation.box(annotations[at].box), list(values[at])
        if kind is AnnotationKind.COMMENT:  # A stamp has no label.
            added[len(content) + 1] += _set_apart(runs)
            continue
        following = labels.beside(box, following=True) if kind is AnnotationKind.TICK else None
        beside = labels.beside(box, following=False) if following is None else following
        label = labels.above(box) if beside is None else beside
        place = len(content) if label is None else label + (following is None)
        added[place] += _set_apart(runs if beside is None else _on_baseline(runs, content[beside]))
    merged = [one for at, run in enumerate(content) for one in (*added.get(at, ()), run)]
    return merged + added[len(content)] + added[len(content) + 1]
