"""A text body at its place on the slide."""

from __future__ import annotations

from typing import NamedTuple

from inspector.formats.ooxml.drawing.fills import colour_in
from inspector.formats.ooxml.drawing.frames import ShapeFrame
from inspector.formats.ooxml.drawing.outlines import ELLIPSE
from inspector.formats.ooxml.markup import A
from inspector.formats.pptx.deck import Slide
from inspector.formats.pptx.markup import P
from inspector.formats.pptx.scene.paint import SlidePaint, outline_of, shape_fill
from inspector.formats.pptx.shapes import SlideShape
from inspector.formats.pptx.text.layout import TextBody, read_insets
from inspector.formats.pptx.text.paragraphs import TextDefaults, read_paragraphs
from inspector.model import Box
from inspector.model.reasons.visibility import Hidden, Unverified

_ELLIPSE_MARGIN = 0.146  # The share of each side that lies outside the largest box in an ellipse.


class PlacedText(NamedTuple):
    shape: SlideShape
    body: TextBody
    frame: ShapeFrame | None
    cell: SlidePaint | None = None  # The paint of its cell, if it is in a table.
    not_drawn: Hidden | None = None
    doubt: Unverified | None = None  # Why its colours may not be the real ones.


def shape_text(shape: SlideShape, slide: Slide) -> PlacedText | None:
    """None if the shape has no words."""
    if (element := shape.element.find(P + "txBody")) is None:
        return None
    bodies, font = shape.lineage.below(P + "txBody"), shape.lineage.below(f"{P}style/{A}fontRef").elements
    inherited = [body.find(A + "lstStyle") for body in bodies.elements if body is not element]
    defaults = TextDefaults(
        slide,
        shape.part,
        [*inherited, *slide.text_styles(shape.placeholder)],
        colour=colour_in(font[0], slide.theme) if font and len(font[0]) else None,
        effects=None if shape_fill(shape, slide).plain.opacity else shape.properties.child(A + "effectLst"),
    )
    paragraphs = read_paragraphs(element, defaults)
    if not any(span.text.strip() for paragraph in paragraphs for span in paragraph.spans):
        return None
    settings = bodies.below(A + "bodyPr")
    body, frame = TextBody(paragraphs, settings, read_insets(settings)), shape.frame
    if frame and outline_of(shape) is ELLIPSE:
        across, down = frame.width * _ELLIPSE_MARGIN, frame.height * _ELLIPSE_MARGIN
        frame = frame.part(Box(across, down, frame.width - across, frame.height - down))
    return PlacedText(shape, body, frame and body.text_frame(frame))
