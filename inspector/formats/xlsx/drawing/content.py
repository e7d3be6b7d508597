"""The words in a sheet's drawing: of text boxes and other shapes, charts, SmartArt and pictures."""

from __future__ import annotations

from collections.abc import Iterator

from inspector.checks.visibility import Appearance, Patch, judge
from inspector.formats.ooxml.drawing.covered_charts import read_covered_chart
from inspector.formats.ooxml.drawing.fills import ShapeFill, as_one_fill, colour_in, fill_colours
from inspector.formats.ooxml.drawing.picture_placement import ShapeSize, placement_of
from inspector.formats.ooxml.drawing.picture_views import PictureCover, share_of
from inspector.formats.ooxml.drawing.pictures import PictureReader
from inspector.formats.ooxml.drawing.smartart import read_smartart
from inspector.formats.ooxml.markup import A, Element, R, integer
from inspector.formats.ooxml.theme import OfficeTheme
from inspector.formats.ooxml.warnings import reason_warning
from inspector.formats.xlsx.cell_runs import TextPiece, covered_pieces, merged_runs
from inspector.formats.xlsx.drawing.covers import SheetTextFrame
from inspector.formats.xlsx.drawing.scene import SheetScene, SheetShape
from inspector.formats.xlsx.styles import CellAlignment, CellFont
from inspector.model import Block, BlockKind, Box, Code, DocumentWarning, Run, Severity
from inspector.model.colours import BLACK
from inspector.model.reasons.office import Graphic, UnreadOfficeContent
from inspector.model.reasons.visibility import Hidden

_INSETS = 5, 3.6  # In points: how much further from its edges a shape sets its text than a cell does.
_ALIGNMENTS = {"ctr": "center", "r": "right", "t": "top", "b": "bottom"}
_USUAL_SIZE = 1100  # In hundredths of a point.


class DrawingReader:
    def __init__(self, scene: SheetScene, theme: OfficeTheme, pictures: PictureReader, hidden: Hidden | None) -> None:
        """`hidden` is why the whole sheet is."""
        self._scene, self._theme, self._pictures, self._hidden = scene, theme, pictures, hidden

    def _not_drawn(self, shape: SheetShape) -> Hidden | None:
        return self._hidden or (Hidden.HIDDEN_SHAPE if shape.hidden else None)

    def _ink(self, shape: Element, properties: Element | None) -> ShapeFill:
        listed = shape.find(f"{{*}}txBody/{A}lstStyle/{A}lvl1pPr/{A}defRPr")
        if colours := fill_colours(properties, self._theme) or fill_colours(listed, self._theme):
            return as_one_fill(colours)
        reference = shape.find(f"{{*}}style/{A}fontRef")
        return ShapeFill(BLACK) if reference is None or not len(reference) else colour_in(reference, self._theme)

    def _piece(self, shape: SheetShape, node: Element, background: Patch) -> TextPiece:
        properties = node.find(A + "rPr")
        settings = {} if properties is None else dict(properties.attrib)
        ink, size = self._ink(shape.drawn.element, properties), (integer(settings.get("sz")) or _USUAL_SIZE) / 100
        # WordArt is often white, and is seen by its outline or its shadow.
        outlined = properties is not None and any(len(one) for one in properties.iterfind(A + "effectLst"))
        outlined |= properties is not None and any(
            one.opacity for one in fill_colours(properties.find(A + "ln"), self._theme)
        )
        facts = Appearance(ink.colour, ink.opacity, background, size=size, not_drawn=self._not_drawn(shape))
        font = CellFont(None, size, ink.colour, struck=settings.get("strike", "noStrike") != "noStrike")
        text = "\n" if node.tag == A + "br" else node.findtext(A + "t") or ""
        return TextPiece(text, font, facts._replace(legible=outlined or None))

    def _text(self, shape: SheetShape, source: str) -> Iterator[Block]:
        element, box = shape.drawn.element, shape.drawn.box
        if not any((text.text or "").strip() for text in element.iter(A + "t")):
            return
        background = self._scene.background(shape)
        pieces: list[TextPiece] = []
        for paragraph in element.iterfind(f"{{*}}txBody/{A}p"):
            pieces += [last._replace(text="\n") for last in pieces[-1:]]
            pieces += [
                self._piece(shape, one, background) for one in paragraph.iterchildren(A + "r", A + "fld", A + "br")
            ]
        if pieces and (covers := self._scene.covers(box, above=shape.order)):
            body, first = element.find(f".//{A}bodyPr"), element.find(f".//{A}pPr")
            across = _ALIGNMENTS.get("" if first is None else first.get("algn", ""), "left")
            down = _ALIGNMENTS.get("" if body is None else body.get("anchor", ""), "top")
            side, top = _INSETS
            inner = Box(box.x0 + side, box.y0 + top, box.x1 - side, box.y1 - top)
            frame = SheetTextFrame(inner, box, pieces[0].font, CellAlignment(across, down, wraps=True))
            pieces = covered_pieces(pieces, frame, covers)
        runs = tuple(template._replace(text=text, source=source) for text, template in merged_runs(pieces))
        yield Block(BlockKind.PARAGRAPH, runs, reason=Graphic.SHAPE_TEXT)

    def _covers(self, shape: SheetShape) -> tuple[PictureCover, ...]:
        box = shape.drawn.box
        over = [one for one in self._scene.covers(box, above=shape.order) if one.patch.colour is not None]
        return tuple(PictureCover(share_of(one.box, shape.drawn, box), one.patch, False) for one in over)

    def _picture(self, shape: SheetShape, blip: Element, template: Run) -> Iterator[Block | DocumentWarning]:
        box, names = shape.drawn.box, shape.drawn.element.find("*/{*}cNvPr")
        if (name := self._scene.picture_name(shape.drawn)) is None:
            yield reason_warning(Code.UNREAD_CONTENT, UnreadOfficeContent.LINKED_PICTURE, severity=Severity.INFO)
            return
        description = "" if names is None else names.get("descr", "")
        placement = placement_of(blip)._replace(size=ShapeSize(box.width, box.height), description=description)
        yield from self._pictures.read(self._scene.part.package, name, placement, self._covers(shape), template)

    def _graphic(self, shape: SheetShape, template: Run) -> Iterator[Block | DocumentWarning]:
        size = ShapeSize(shape.drawn.box.width, shape.drawn.box.height)
        # A chart's own transform is all zeros: its anchor alone places it.
        shape = shape._replace(drawn=shape.drawn._replace(size=size))
        for graphic in shape.drawn.element.iterfind(f"{A}graphic/{A}graphicData/*"):
            if diagram := graphic.get(R + "dm"):
                yield from read_smartart(self._scene.part.follow(diagram), template)
            elif (key := graphic.get(R + "id")) and (chart := self._scene.part.follow(key)):
                # Values from the workbook's own cells are in the text already. Those from another file are not.
                own = any(one.text and "[" not in one.text for one in chart.root.iter("{*}f"))
                yield from read_covered_chart(chart, size, self._covers(shape), template, with_values=not own)

    def read(self) -> Iterator[Block | DocumentWarning]:
        """From the top of the sheet down."""
        for shape in sorted(self._scene.shapes, key=lambda one: (round(one.drawn.box.y0), one.drawn.box.x0)):
            element, source = shape.drawn.element, f"{self._scene.part.name}#{shape.order + 1}"
            seen = judge(Appearance(not_drawn=self._not_drawn(shape)))
            template = Run("", seen.layer, source=source, reason=seen.reason)
            if shape.drawn.picture is not None:
                yield from self._picture(shape, shape.drawn.picture, template)
            yield from self._graphic(shape, template)
            if element.find("{*}txBody") is not None:
                yield from self._text(shape, source)
