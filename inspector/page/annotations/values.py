"""Checks what fields and text boxes store against what they draw, and adds the values that have no glyphs."""

from __future__ import annotations

import functools
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from inspector.checks.visibility import Appearance, Extent, Patch, is_dark
from inspector.model import Box, Code, DocumentWarning, Layer, Style, warn
from inspector.model.colours import BLACK, channels
from inspector.model.geometry import SpatialIndex
from inspector.model.phrases import quote
from inspector.model.reasons.pages import Garbled
from inspector.model.reasons.visibility import Hidden, Redacted
from inspector.page.annotations.stored_values import is_masked, same_meaning
from inspector.page.evidence import AnnotationKind, PageAnnotation, PageEvidence
from inspector.page.glyphs.runs import Glyph, GlyphRun, text_of
from inspector.page.judged_page import Span
from inspector.page.layout.lines.orientation import PageOrientation
from inspector.page.rendering import RenderCache
from inspector.page.verdicts.visibility.detection import judged

# A value without glyphs gets the measures of ordinary type.
_USUAL_SIZE = 10.0  # In points.
_ASCENT, _DESCENT, _LETTER_WIDTH = 0.8, 0.2, 0.5  # In ems.
_BORDER = 2  # Points. A field's border is no wider.
_CHOSEN = "☒ "
_REMEDY = "Go by the page. A program that reads the form's data gets the stored value."


class CheckedValues(NamedTuple):
    runs: dict[int, list[GlyphRun]]  # By the place of their annotation.
    warnings: list[DocumentWarning]
    secrets: set[str]


def runs_by_annotation(runs: Sequence[GlyphRun]) -> dict[int, list[GlyphRun]]:
    found = defaultdict(list)
    for run in runs:
        if run.annotation is not None:
            found[run.annotation].append(run)
    return found


def _squeezed(text: str) -> str:
    return "".join(text.split())


def _is_red(run: GlyphRun) -> bool:
    red, green, blue = channels(run.span.style.colour or BLACK)
    return red > 2 * max(green, blue)


def _with_choice_marked(run: GlyphRun, chosen: str) -> GlyphRun:
    if f", {run.span.text.strip()}, " not in f", {chosen}, ":
        return run
    glyphs = run.glyphs()
    return run.made_of([*(glyphs[0]._replace(text=sign) for sign in _CHOSEN), *glyphs])


class _ValueCheck:
    def __init__(self, content: Sequence[GlyphRun], evidence: PageEvidence, orientation: PageOrientation) -> None:
        self.result = CheckedValues({}, [], set())
        self._content, self._evidence, self._orientation = content, evidence, orientation
        self._renderings = RenderCache(evidence)
        self._marks = SpatialIndex((mark, mark) for mark in evidence.redaction_marks)

    @functools.cached_property
    def _printed(self) -> SpatialIndex[GlyphRun]:
        return SpatialIndex((run.span.box, run) for run in self._content if run.span.layer is Layer.BODY)

    @functools.cached_property
    def _solid_paint(self) -> SpatialIndex[Box]:
        solid = (one.box for one in self._evidence.paint.operations if one.may_be_bar)
        return SpatialIndex((box, box) for box in solid)

    def _is_also_printed(self, text: str, box: Box) -> bool:
        inside = (run for run in self._printed.overlapping(box) if run.span.box.lies_mostly_in(box))
        return _squeezed(text) in _squeezed(text_of(inside))

    def _bar_on(self, field: PageAnnotation) -> Patch | None:
        """The black bar that a reader sees in place of the field. A field may well have a colour of its own."""
        inside = field.box.grown(-_BORDER)
        if not any(map(inside.lies_mostly_in, self._solid_paint.overlapping(inside))):
            return None
        from inspector.page.verdicts.visibility.pixels.bars import find_bar

        bar = find_bar(self._renderings.covering(self._evidence.area), inside)
        return Patch(bar.colour, Extent.BAR) if bar and is_dark(bar.colour) else None

    def _stored_run(self, at: int, field: PageAnnotation) -> GlyphRun:
        """The stored text as one line in the middle of the field."""
        text, box = " ".join(field.text.split()), self._orientation.box(field.box)
        size = max(min(_USUAL_SIZE, box.height), 1)
        y = (box.y0 + box.y1 + (_ASCENT - _DESCENT) * size) / 2
        step = min(_LETTER_WIDTH * size, box.width / len(text))
        glyphs = []
        for number, letter in enumerate(text):
            x = box.x0 + number * step
            start = self._orientation.displayed(Box(x, y, x, y))
            place = self._orientation.displayed(Box(x, y - _ASCENT * size, x + step, y + _DESCENT * size))
            glyphs.append(Glyph(letter, place, (start.x0, start.y0)))
        span = Span(text, field.box, glyphs[0].origin, Style(size=size), self._orientation.angle)
        return GlyphRun(span, lambda: glyphs, "", 1, -1 - at, annotation=at).made_of(glyphs)

    def _without_glyphs(self, at: int, field: PageAnnotation) -> list[GlyphRun]:
        is_tick = field.kind is AnnotationKind.TICK
        facts = Appearance(
            not_drawn=field.not_drawn or (None if is_tick or field.pictorial else Hidden.UNSHOWN_VALUE),
            off_page=not field.box.overlap(self._evidence.area),
        )
        if field.kind is not AnnotationKind.COMMENT:
            marked = any(map(field.box.lies_mostly_in, self._marks.overlapping(field.box)))
            # A ticked box may itself be drawn solid black.
            facts = facts._replace(marked_for_redaction=marked, cover=None if is_tick else self._bar_on(field))
        run = judged(self._stored_run(at, field), facts)
        return [] if is_tick and run.span.layer is Layer.HIDDEN else [run]

    def _with_claim_checked(self, at: int, field: PageAnnotation, drawn: list[GlyphRun]) -> list[GlyphRun]:
        shown = text_of(drawn)
        if any(run.span.layer is Layer.REDACTED for run in drawn):
            self.result.secrets.add(field.text)
        elif same_meaning(field.text, shown, _is_red(drawn[0])) or any(
            run.span.layer is Layer.GARBLED for run in drawn
        ):
            pass
        elif is_masked(field.text, shown) or self._bar_on(field):
            return [*drawn, self._stored_run(at, field).moved_to(Layer.REDACTED, Redacted.MASKED_VALUE)]
        else:
            message = f"A field or a text box shows {quote(shown)}, but stores {quote(field.text)}."
            self.result.warnings.append(
                warn(Code.GARBLED_TEXT, message, reason=Garbled.STORED_VALUE, remedy=_REMEDY, boxes=[field.box])
            )
        return drawn

    def runs_of(self, at: int, field: PageAnnotation, drawn: list[GlyphRun]) -> list[GlyphRun]:
        if not field.text.strip() or (field.kind is AnnotationKind.COMMENT and not field.not_drawn):
            return drawn
        if field.kind is AnnotationKind.LIST and drawn:
            return [_with_choice_marked(run, field.text) for run in drawn]
        repeated = self._is_also_printed(text_of(drawn) or field.text, field.box)
        if not drawn:
            return [] if repeated else self._without_glyphs(at, field)
        checked = self._with_claim_checked(at, field, drawn)
        return [run for run in checked if not repeated or run.span.layer is not Layer.BODY]


def checked_values(runs: Sequence[GlyphRun], evidence: PageEvidence, orientation: PageOrientation) -> CheckedValues:
    """The runs that each annotation adds to the page, and the findings about what the annotations store."""
    check = _ValueCheck([run for run in runs if run.annotation is None], evidence, orientation)
    drawn = runs_by_annotation(runs)
    for at, annotation in enumerate(evidence.annotations()):
        if found := check.runs_of(at, annotation, drawn.get(at, [])):
            check.result.runs[at] = found
    return check.result
