"""What a text box gives its text: a background, a colour, and the room that it has."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from inspector.checks.visibility import Extent
from inspector.formats.docx.formatting.run_format import ContainerFormat, TextSurface
from inspector.formats.ooxml.drawing.fills import colour_in, painted
from inspector.formats.ooxml.drawing.shapes import VML, VML_SHAPES, outline_of, shape_fill, vml_style
from inspector.formats.ooxml.markup import A, Element, length
from inspector.formats.ooxml.theme import OfficeTheme
from inspector.model import Box

# Word's margins inside a text box, in points.
_INSETS = {"lIns": 7.2, "tIns": 3.6, "rIns": 7.2, "bIns": 3.6}
_ALIGNMENTS = {"ctr": 0.5, "middle": 0.5, "b": 1, "bottom": 1}


class TextFrame(NamedTuple):
    insets: Box  # The margin at each side.
    alignment: float  # From 0 for text at the top to 1 for text at the bottom.
    wraps: bool
    grows: bool
    continues: bool  # Text that does not fit goes on in another box.
    upright: bool

    @property
    def clips(self) -> bool:
        return not self.grows and not self.continues


@lru_cache(maxsize=64)
def _coloured(colour: int) -> ContainerFormat:
    return ContainerFormat({"colour": colour})


def text_box_surface(content: Element, paper: TextSurface, theme: OfficeTheme) -> TextSurface:
    """The surface of a `w:txbxContent`. Without a fill that is the paper, whatever the box is anchored in."""
    shape = next(content.iterancestors("{*}wsp", *VML_SHAPES), None)
    if shape is None:
        return paper
    fill, colour = shape_fill(shape, theme), colour_in(shape.find(f"{{*}}style/{A}fontRef"), theme).colour
    if 0 < fill.opacity < 1 or outline_of(shape).is_hollow:  # Anything may show through it.
        fill = fill._replace(colour=None)
    return TextSurface(painted(paper.background, fill, Extent.BOX), None if colour is None else _coloured(colour))


def text_frame(shape: Element) -> TextFrame:
    if (box := shape.find(VML + "textbox")) is not None:
        style, given = (
            vml_style(shape) | vml_style(box),
            dict(zip(_INSETS, box.get("inset", "").split(","), strict=False)),
        )
        wraps = style.get("mso-wrap-style") != "none"
        grows = style.get("mso-fit-shape-to-text") in ("t", "true")
        continues = "mso-next-textbox" in style
        anchor, upright = style.get("v-text-anchor", ""), "layout-flow" not in style
    else:
        body = shape.find("{*}bodyPr")
        given = {} if body is None else dict(body.attrib)
        wraps = given.get("wrap") != "none"
        grows = any(shape.find(path) is not None for path in (f"*/{A}spAutoFit", f"*/{A}normAutofit"))
        continues = shape.find("{*}txbx[@id]") is not None
        anchor, upright = given.get("anchor", ""), given.get("vert", "horz") == "horz"
    insets = (usual if (found := length(given.get(side))) is None else found for side, usual in _INSETS.items())
    return TextFrame(Box(*insets), _ALIGNMENTS.get(anchor, 0), wraps, grows, continues, upright)
