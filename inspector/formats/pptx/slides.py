"""The blocks and findings of one slide: its title, its other shapes in reading order, its notes and comments."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from inspector.checks.visibility import Role
from inspector.formats.ooxml.drawing.pictures import PictureReader
from inspector.formats.ooxml.markup import A, local_name
from inspector.formats.ooxml.unseen_text import unseen_run
from inspector.formats.pptx.deck import Slide
from inspector.formats.pptx.findings import SlideItem, with_warnings
from inspector.formats.pptx.graphics import read_graphic, read_picture, unseen_picture
from inspector.formats.pptx.markup import Inherited, P
from inspector.formats.pptx.notes import commented_ranges, read_comments, read_notes, with_comment_anchors
from inspector.formats.pptx.reading_order import reading_order
from inspector.formats.pptx.scene.paint import SlidePaint, background, shape_fill, shape_paints
from inspector.formats.pptx.scene.surroundings import PictureFills, SlideScene
from inspector.formats.pptx.scene.visibility import graphic_reason, piece_reasons
from inspector.formats.pptx.shapes import SlideShape, read_shapes
from inspector.formats.pptx.tables import SlideCell, read_cells
from inspector.formats.pptx.text.blocks import as_lines, text_blocks
from inspector.formats.pptx.text.placed import PlacedText, shape_text
from inspector.model import Block, BlockKind, Box, Cell, Layer, Run, table
from inspector.model.reasons.slides import SlideText
from inspector.text.prompt_injection import addresses_model

# LibreOffice writes the empty fields of a master as text, such as `<footer>`. Its numbers are the slide's.
_FIELD_PROMPT = re.compile(r"<[^<>]*>|\d*")
_TITLE_ZONE = 0.3  # A title that is no placeholder starts within this share of the slide's height.
_LONGEST_TITLE = 120  # In characters.
_TITLE_RATIO = 1.15  # It is so much larger than any other text.


def _size(text: PlacedText) -> float:
    return max(piece.format.size for piece in text.body.all_pieces if piece.text.strip()) * text.body.scale


def _shape_id(shape: SlideShape) -> str | None:
    return Inherited([shape.element.find(f"*/{P}cNvPr")]).get("id")


def _source(shape: SlideShape) -> str:
    return f"{shape.part.name.rpartition('/')[2]}/{local_name(shape.element)}[@id={_shape_id(shape)}]"


class SlideReader:
    def __init__(self, slide: Slide, pictures: PictureReader, fills: PictureFills, reported: set[str]) -> None:
        """`reported` has the unseen text of layouts and masters that earlier slides have given already."""
        self._slide, self._pictures, self._reported = slide, pictures, reported
        self._shapes, self._commented = read_shapes(slide), commented_ranges(slide)
        self._texts: dict[SlideShape, PlacedText] = {}
        self._tables: dict[SlideShape, list[SlideCell]] = {}
        paints: list[SlidePaint] = []
        for shape in (leaf for one in self._shapes for leaf in one.leaves()):
            if (grid := shape.element.find(f"{A}graphic/{A}graphicData/{A}tbl")) is not None:
                self._tables[shape] = cells = read_cells(grid, shape, slide)
                paints += [one.text.cell for one in cells if one.text.cell and not shape.hidden]
                continue
            if text := shape_text(shape, slide):
                self._texts[shape] = text
            if not shape.hidden:
                paints += shape_paints(shape, slide)
        self._background = background(slide)
        self._scene = SlideScene(self._background, paints, fills)

    def _template(self, shape: SlideShape) -> Run:
        run = Run("", source=_source(shape))
        if shape.is_furniture:
            reason = SlideText.FOOTER if shape.part is self._slide.part else SlideText.TEMPLATE
            run = run._replace(layer=Layer.FURNITURE, reason=reason, left_out=shape.placeholder == "sldNum")
        return unseen_run(run, self._slide.unseen)

    def _text_blocks(self, text: PlacedText) -> list[Block]:
        shape, reasons = text.shape, piece_reasons(self._scene, text)
        if self._commented and not shape.is_furniture and (ranges := self._commented.get(_shape_id(shape))):
            reasons = list(with_comment_anchors(text.body, reasons, ranges))
        return list(text_blocks(text.body, reasons, self._template(shape)))

    def _title(self) -> SlideShape | None:
        """The title's placeholder, or else a short line at the top that is larger than all other text."""
        area = self._scene.area
        texts = [text for shape, text in self._texts.items() if not shape.is_furniture and not shape.hidden]
        if named := [text.shape for text in texts if text.shape.placeholder == "title"]:
            return named[0]
        shown = [text for text in texts if text.frame and text.frame.box.overlap(area)]
        if len(shown) + len(self._tables) < 2 or not shown:
            return None
        *others, largest = sorted(shown, key=_size)
        words = "".join(piece.text for piece in largest.body.all_pieces)
        is_line = sum(bool(one.spans) for one in largest.body.paragraphs) == 1 and len(words) <= _LONGEST_TITLE
        at_top = largest.frame is not None and largest.frame.box.y0 < _TITLE_ZONE * area.height
        stands_out = not others or _size(largest) >= _TITLE_RATIO * _size(others[-1])
        return largest.shape if is_line and at_top and stands_out and any(map(str.isalpha, words)) else None

    def _heading(self, shape: SlideShape) -> Block:
        inferred = shape.placeholder != "title"
        runs = tuple(as_lines(self._text_blocks(self._texts[shape])))
        reason = SlideText.LARGEST_LINE if inferred else SlideText.TITLE
        return Block(BlockKind.HEADING, runs, 1, inferred=inferred, reason=reason)

    def _in_order(self, shapes: Sequence[SlideShape]) -> Iterator[SlideShape]:
        """The members of a group stay together. A picture that lies under or over text comes after it."""
        boxes = {shape: self._worded_box(shape) for shape in shapes}
        worded = {shape: box for shape, box in boxes.items() if box}
        for shape in shapes:
            box = shape.frame.box if shape.frame and shape.element.tag == P + "pic" else None
            if box and not any(other and box.overlap(other) for other in boxes.values()):
                worded[shape] = box
        placed = [shape for shape in shapes if shape in worded]
        paragraphs = [one for shape in placed if shape in self._texts for one in self._texts[shape].body.paragraphs]
        right_to_left = sum(one.properties.is_on("rtl") for one in paragraphs) > len(paragraphs) / 2
        ordered = [placed[at] for at in reading_order([worded[shape] for shape in placed], right_to_left)]
        for shape in (*ordered, *(shape for shape in shapes if shape not in worded)):
            yield from self._in_order(shape.members) if shape.members else [shape]

    def _worded_box(self, shape: SlideShape) -> Box | None:
        leaves = (one for one in shape.leaves() if one in self._texts or one.element.tag == P + "graphicFrame")
        boxes = [one.frame.box for one in leaves if one.frame]
        return Box.around(boxes) if boxes else None

    def _table(self, cells: list[SlideCell]) -> Iterator[Block]:
        contents: dict[Cell, list[Block]] = {}
        for one in cells:
            contents.setdefault(one.cell, []).extend(self._text_blocks(one.text))
        if any(contents.values()):
            yield table(((cell, as_lines(blocks)) for cell, blocks in contents.items()), reason=SlideText.TABLE)

    def _graphics(self, shape: SlideShape) -> Iterator[SlideItem]:
        is_frame = shape.element.tag == P + "graphicFrame"
        # An embedded object is shown by a picture.
        picture = shape.element.find(f".//{P}pic//{A}blip") if is_frame else shape_fill(shape, self._slide).picture
        if shape.is_furniture or (shape.element.tag in (P + "sp", P + "cxnSp") and picture is None):
            return
        unseen, template = graphic_reason(self._scene, shape), self._template(shape)
        covers = tuple(self._scene.covers_of(shape, shape.frame)) if shape.frame and not unseen else ()
        if picture is not None and picture.getroottree().getroot() is shape.part.root:
            items = read_picture(self._pictures, picture, shape.part, shape.frame, covers, template)
            reason = unseen or self._slide.unseen
            yield from unseen_picture(list(items), reason) if reason else items
        yield from read_graphic(shape, covers, unseen_run(template, unseen), self._slide, self._scene)

    def _shape_items(self, shape: SlideShape) -> Iterator[SlideItem]:
        if shape in self._tables:
            yield from self._table(self._tables[shape])
            return
        if shape in self._texts:
            yield from self._text_blocks(self._texts[shape])
        yield from self._graphics(shape)

    def _furniture(self) -> Iterator[SlideItem]:
        """Unseen text here is only information: templates keep hints beside the slide, and designs cover footers."""
        for shape in self._in_order([one for one in self._shapes if one.is_furniture]):
            blocks = [item for item in self._shape_items(shape) if isinstance(item, Block)]
            text = "".join(run.text for block in blocks for run in block.runs)
            if shape.part is not self._slide.part and _FIELD_PROMPT.fullmatch(text):
                continue
            if not any(run.layer is Layer.FURNITURE for block in blocks for run in block.runs):
                if text in self._reported or shape.placeholder == "sldNum" or self._slide.unseen:
                    continue
                self._reported.add(text)
            yield from with_warnings(blocks, Role.CONTENT if addresses_model(text) else Role.ARTEFACT)

    def read(self) -> Iterator[SlideItem]:
        slide = self._slide
        if title := self._title():
            yield from with_warnings([self._heading(title)])
            del self._texts[title]
        for shape in self._in_order([one for one in self._shapes if not one.is_furniture]):
            yield from with_warnings(list(self._shape_items(shape)))
        if (fill := self._background.fill).picture is not None and fill.part is slide.part and not slide.unseen:
            template = Run("", source=slide.part.name.rpartition("/")[2])
            yield from read_picture(self._pictures, fill.picture, slide.part, self._background.frame, (), template)
        yield from self._furniture()
        for block in (*read_notes(slide), *read_comments(slide)):
            if slide.unseen:
                block = block._replace(runs=tuple(unseen_run(run, slide.unseen) for run in block.runs), marker=None)
            yield from with_warnings([block])
