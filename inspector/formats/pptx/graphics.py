"""What a slide holds beside text and tables: pictures, charts, diagrams, and objects that are not read."""

from __future__ import annotations

from collections.abc import Iterator

from inspector.formats.ooxml.drawing.covered_charts import read_covered_chart
from inspector.formats.ooxml.drawing.frames import ShapeFrame
from inspector.formats.ooxml.drawing.picture_placement import ShapeSize, picture_id, placement_of
from inspector.formats.ooxml.drawing.picture_views import PictureCover
from inspector.formats.ooxml.drawing.pictures import PictureReader
from inspector.formats.ooxml.embedded import attach_object
from inspector.formats.ooxml.markup import A, Element, R, local_name
from inspector.formats.ooxml.package import PackagePart
from inspector.formats.ooxml.unseen_text import unseen_run
from inspector.formats.ooxml.warnings import reason_warning
from inspector.formats.pptx.deck import Slide
from inspector.formats.pptx.diagrams import smartart_items
from inspector.formats.pptx.markup import Inherited, P, children
from inspector.formats.pptx.scene.surroundings import SlideScene
from inspector.formats.pptx.shapes import SlideShape
from inspector.model import Block, Code, DocumentWarning, Run, Severity
from inspector.model.joining import in_text
from inspector.model.reasons import Reason
from inspector.model.reasons.office import UnreadOfficeContent
from inspector.model.reasons.visibility import Redacted


def read_picture(
    pictures: PictureReader,
    picture: Element,
    part: PackagePart,
    frame: ShapeFrame | None,
    covers: tuple[PictureCover, ...],
    template: Run,
) -> Iterator[Block | DocumentWarning]:
    """`picture` is an `a:blip`."""
    key = picture_id(picture)
    if (target := part.target(key, holds_text=False) if key else None) is None:
        return
    if target.external:
        yield reason_warning(
            Code.UNREAD_CONTENT, UnreadOfficeContent.LINKED_PICTURE, target.target, severity=Severity.INFO
        )
        return
    names = Inherited(owner.find(f"*/{P}cNvPr") for owner in picture.iterancestors(P + "pic", P + "sp"))
    placement = placement_of(picture)._replace(
        size=ShapeSize(frame.width, frame.height) if frame else None, description=names.get("descr") or ""
    )
    yield from pictures.read(part.package, target.target, placement, covers, template)


def unseen_picture(items: list[Block | DocumentWarning], reason: Reason) -> Iterator[Block | DocumentWarning]:
    """Of a picture that a reader does not see, only its writing matters. The picture itself is not handed out."""
    has_writing = any(isinstance(item, DocumentWarning) and item.code is Code.TEXT_IN_IMAGE for item in items)
    for block in (item for item in items if isinstance(item, Block)):
        if runs := tuple(unseen_run(run, reason) for run in block.runs if in_text(run)):
            yield block._replace(runs=runs, picture=None)
        elif has_writing:  # It was not read.
            yield block._replace(runs=(), picture=None)
            yield reason_warning(Code.FAILED_REDACTION if isinstance(reason, Redacted) else Code.HIDDEN_TEXT, reason)


def read_graphic(
    shape: SlideShape, covers: tuple[PictureCover, ...], template: Run, slide: Slide, scene: SlideScene
) -> Iterator[Block | DocumentWarning]:
    """What a shape holds that is neither text, a table nor a picture."""
    element, part = shape.element, shape.part
    if element.tag == P + "contentPart":
        yield reason_warning(Code.UNREAD_CONTENT, UnreadOfficeContent.HANDWRITING)
    elif element.find(f"*/{P}nvPr/{A}videoFile") is not None:
        yield reason_warning(Code.UNREAD_CONTENT, UnreadOfficeContent.VIDEO, severity=Severity.INFO)
    for graphic in (one for data in element.iterfind(f"{A}graphic/{A}graphicData") for one in children(data)):
        match local_name(graphic):
            case "chart":
                size = ShapeSize(shape.frame.width, shape.frame.height) if shape.frame else None
                yield from read_covered_chart(part.follow(graphic.get(R + "id")), size, covers, template)
            case "relIds":
                yield from smartart_items(part.follow(graphic.get(R + "dm")), shape, covers, template, slide, scene)
            case "oleObj":
                program = graphic.get("progId")
                if covers or not (in_text(template) and attach_object(part, graphic.get(R + "id"), program)):
                    yield reason_warning(Code.UNREAD_CONTENT, UnreadOfficeContent.EMBEDDED_OBJECT, program)
            case name:
                yield reason_warning(Code.UNREAD_CONTENT, UnreadOfficeContent.UNKNOWN_GRAPHIC, name)
