"""What drawings hold, in DrawingML or the older VML: text boxes, pictures, charts, diagrams and objects."""

from __future__ import annotations

from collections.abc import Iterator

from inspector.formats.docx.context import ReadContext, StoryItem
from inspector.formats.docx.formatting.text_boxes import text_box_surface
from inspector.formats.ooxml.compatibility import chosen_branch
from inspector.formats.ooxml.drawing.charts import read_chart
from inspector.formats.ooxml.drawing.picture_placement import picture_id, placement_of
from inspector.formats.ooxml.drawing.shapes import VML_SHAPES, is_hidden
from inspector.formats.ooxml.drawing.smartart import read_smartart
from inspector.formats.ooxml.drawing.text import drawing_text
from inspector.formats.ooxml.embedded import attach_object
from inspector.formats.ooxml.markup import Element, R, W, local_name
from inspector.formats.ooxml.unseen_text import unseen_text_warnings
from inspector.formats.ooxml.warnings import reason_warning
from inspector.model import Block, BlockKind, Code, Layer, Run, Severity
from inspector.model.joining import in_text
from inspector.model.reasons.office import Graphic, UnreadOfficeContent
from inspector.model.reasons.visibility import Hidden
from inspector.model.reasons.word import WordWarning

_UNREAD_ELEMENTS = {
    "control": UnreadOfficeContent.ACTIVEX_CONTROL,
    "movie": UnreadOfficeContent.VIDEO,
    "contentPart": UnreadOfficeContent.HANDWRITING,
    "ink": UnreadOfficeContent.HANDWRITING,
}
_KNOWN_GRAPHICS = frozenset(
    [
        "picture",
        "chart",
        "chartex",
        "diagram",
        "lockedCanvas",
        "wordprocessingShape",
        "wordprocessingGroup",
        "wordprocessingCanvas",
        "wordprocessingInk",
        "wordprocessingDrawing",
    ]
)


def _text_box(box: Element, context: ReadContext, source: str) -> Iterator[StoryItem]:
    document = context.story.document
    surface = text_box_surface(box, document.paper, document.theme)
    inside = context._replace(story=context.story.for_text_box(), surface=surface)
    return document.readers.blocks(box, inside, f"{source}/txbx")


def _paragraph(text: str, template: Run, reason: Graphic) -> Iterator[Block]:
    if text.strip():
        yield Block(BlockKind.PARAGRAPH, (template._replace(text=text),), reason=reason)


def _template(element: Element, context: ReadContext, source: str) -> Run:
    """An empty run with the layer and the source that the element's text has."""
    origins = context.story.document.origins
    return context.make_run("", origins.add(element) if origins else source)


def _picture(element: Element, context: ReadContext, source: str) -> Iterator[StoryItem]:
    part = context.story.part
    key = picture_id(element)
    relationship = part.target(key, holds_text=False) if key else None
    if relationship and relationship.external:
        reason = UnreadOfficeContent.LINKED_PICTURE
        yield reason_warning(Code.UNREAD_CONTENT, reason, relationship.target, severity=Severity.INFO)
    elif relationship:
        pictures = context.story.document.pictures
        covers = context.story.scene.covers(element) if context.story.scene else ()
        template = _template(element, context, source)
        for item in pictures.read(part.package, relationship.target, placement_of(element), covers, template):
            # A picture without text has no run that would lead back to it.
            if isinstance(item, Block) and context.story.document.origins:
                item = item._replace(runs=(*item.runs, template))
            yield item


def _unread(reason: UnreadOfficeContent, context: ReadContext, name: str | None = None) -> Iterator[StoryItem]:
    if context.layer is not Layer.DELETED:
        yield reason_warning(Code.UNREAD_CONTENT, reason, name)


def _graphic_text(element: Element, name: str, context: ReadContext, source: str) -> Iterator[Block]:
    """Text that is not stored in Word's own paragraphs and runs."""
    part, template = context.story.part, _template(element, context, source)
    if name == "chart":
        return read_chart(part.follow(element.get(R + "id")), template)
    if name == "relIds":
        return read_smartart(part.follow(element.get(R + "dm")), template)
    if name == "textpath":
        return _paragraph(element.get("string", ""), template, Graphic.WORDART)
    return _paragraph(drawing_text(element), template, Graphic.SHAPE_TEXT)


def read_drawing(element: Element, context: ReadContext, source: str) -> Iterator[StoryItem]:
    name, scene = local_name(element), context.story.scene
    if scene and (name == "wsp" or element.tag in VML_SHAPES) and scene.is_doubtful_bar(element):
        yield reason_warning(Code.NOT_VERIFIED, WordWarning.DOUBTFUL_BAR, severity=Severity.WARNING)
    if name == "txbxContent":
        yield from _text_box(element, context, source)
    elif name in ("chart", "relIds", "textpath", "txBody"):
        for block in _graphic_text(element, name, context, source):
            yield block
            yield from unseen_text_warnings(block.runs, context.story.role)
    elif name in ("blip", "imagedata"):
        yield from _picture(element, context, source)
    elif name in ("OLEObject", "objectEmbed", "objectLink"):
        program = element.get("ProgID") or element.get(W + "progId")
        seen = in_text(context.make_run("", source))
        if not (seen and attach_object(context.story.part, element.get(R + "id"), program)):
            yield from _unread(UnreadOfficeContent.EMBEDDED_OBJECT, context, program)
    elif name in _UNREAD_ELEMENTS:
        yield from _unread(_UNREAD_ELEMENTS[name], context)
    elif name == "graphicData" and (kind := element.get("uri", "picture").rpartition("/")[2]) not in _KNOWN_GRAPHICS:
        yield from _unread(UnreadOfficeContent.UNKNOWN_GRAPHIC, context, kind)
    elif name != "shapetype":
        branch = chosen_branch(element) if name == "AlternateContent" else element
        if is_hidden(element):
            context = context.unseen(Hidden.HIDDEN_SHAPE)
        for inner in () if branch is None else branch:
            yield from read_drawing(inner, context, source)
