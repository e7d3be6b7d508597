"""Where a drawing asks to be placed (ECMA-376 part 1, 20.4), and the geometry of a section's pages."""

from __future__ import annotations

from typing import NamedTuple

from inspector.formats.docx.markup import child, points
from inspector.formats.ooxml.drawing.shapes import VML_SHAPES, DrawnShape, drawn_shapes, vml_box, vml_style
from inspector.formats.ooxml.markup import ON_VALUES, Element, W, integer, length
from inspector.formats.ooxml.theme import OfficeTheme
from inspector.model import Box

# In points: US Letter with margins of an inch, which Word assumes where a file says nothing.
_PAGE_WIDTH, _PAGE_HEIGHT, _MARGIN, _HEADER_DISTANCE = 612, 792, 72, 36
# In points. A lower shape is a rule, and a higher one is a panel and not a bar over a few lines.
LOWEST_BAR, HIGHEST_BAR = 4, 60
_ALIGNMENTS = {"left": 0, "top": 0, "inside": 0, "center": 0.5, "right": 1, "bottom": 1, "outside": 1}
_VML_ORIGINS = {
    "char": "character",
    "left-margin-area": "leftMargin",
    "right-margin-area": "rightMargin",
    "top-margin-area": "topMargin",
    "bottom-margin-area": "bottomMargin",
}


class PageSetup(NamedTuple):
    page: Box
    text: Box  # Within the margins.
    header: float  # The distances of the header and the footer from the page's edge.
    footer: float
    columns: int
    line_pitch: float  # Of the grid that lines snap to; 0 without one.


def _measure(element: Element | None, name: str, default: float) -> float:
    found = None if element is None else points(element.get(W + name))
    return default if found is None else abs(found)


def page_setup(section: Element | None) -> PageSetup:
    size, margins, columns, grid = (child(section, name) for name in ("pgSz", "pgMar", "cols", "docGrid"))
    width, height = _measure(size, "w", 0) or _PAGE_WIDTH, _measure(size, "h", 0) or _PAGE_HEIGHT
    left, top, right, bottom = (_measure(margins, side, _MARGIN) for side in ("left", "top", "right", "bottom"))
    snaps = grid is not None and grid.get(W + "type") in ("lines", "linesAndChars")
    return PageSetup(
        page=Box(0, 0, width, height),
        text=Box(left + _measure(margins, "gutter", 0), top, width - right, height - bottom),
        header=_measure(margins, "header", _HEADER_DISTANCE),
        footer=_measure(margins, "footer", _HEADER_DISTANCE),
        columns=max((None if columns is None else integer(columns.get(W + "num"))) or 1, 1),
        line_pitch=_measure(grid, "linePitch", 0) if snaps else 0,
    )


class AnchorPosition(NamedTuple):
    """A drawing's position in one direction."""

    origin: str  # By DrawingML's names, such as `page` or `paragraph`.
    offset: float = 0
    alignment: float = 0  # From 0 for the origin's start to 1 for its end.

    def start(self, size: float, low: float, high: float) -> float:
        return low + self.offset + self.alignment * (high - low - size)


class Anchor(NamedTuple):
    across: AnchorPosition
    down: AnchorPosition
    behind_text: bool
    order: int  # A drawing with a higher number is painted later.
    wraps: bool  # Text keeps clear of it.
    in_cell: bool  # In a table, its position is measured from its cell.


class Drawing(NamedTuple):
    width: float
    height: float
    shapes: list[DrawnShape]
    anchor: Anchor | None  # None if it stands in its line, like a letter.


def _position(frame: Element, name: str, default: str) -> AnchorPosition:
    # A position in per cent comes with a plain one as its fallback.
    for position in (*frame.iterfind("{*}" + name), *frame.iterfind("{*}AlternateContent/{*}Fallback/{*}" + name)):
        offset, alignment = length(position.findtext("{*}posOffset")), position.findtext("{*}align") or ""
        return AnchorPosition(position.get("relativeFrom", default), offset or 0, _ALIGNMENTS.get(alignment.strip(), 0))
    return AnchorPosition(default)


def _vml_position(style: dict[str, str], direction: str, offset: float, default: str) -> AnchorPosition:
    origin = style.get(f"mso-position-{direction}-relative", "text")
    origin = default if origin == "text" else _VML_ORIGINS.get(origin, origin)
    alignment = _ALIGNMENTS.get(style.get(f"mso-position-{direction}", ""))
    return AnchorPosition(origin, offset) if alignment is None else AnchorPosition(origin, 0, alignment)


def _vml_drawing(shape: Element, theme: OfficeTheme) -> Drawing:
    box, style, anchor = vml_box(shape), vml_style(shape), None
    if style.get("position") == "absolute":
        order, wrap = integer(style.get("z-index")) or 0, shape.find("{*}wrap")
        anchor = Anchor(
            across=_vml_position(style, "horizontal", box.x0, "column"),
            down=_vml_position(style, "vertical", box.y0, "paragraph"),
            behind_text=order < 0,
            order=order,
            wraps=wrap is not None and wrap.get("type", "none") != "none",
            in_cell=shape.get("{urn:schemas-microsoft-com:office:office}allowincell") != "f",
        )
    return Drawing(box.width, box.height, drawn_shapes(shape, box.width, box.height, theme), anchor)


def wraps_text(frame: Element) -> bool:
    """Whether text keeps clear of a `wp:anchor`."""
    kinds = ("{*}wrapSquare", "{*}wrapTight", "{*}wrapThrough", "{*}wrapTopAndBottom")
    return next(frame.iterchildren(*kinds), None) is not None


def read_frame(frame: Element, theme: OfficeTheme) -> Drawing:
    """A `wp:inline`, a `wp:anchor` or a VML shape."""
    if frame.tag in VML_SHAPES:
        return _vml_drawing(frame, theme)
    extent, anchor = frame.find("{*}extent"), None
    width, height = (0 if extent is None else length(extent.get(name)) or 0 for name in ("cx", "cy"))
    if str(frame.tag).endswith("}anchor"):
        order = frame.get("relativeHeight", "")
        anchor = Anchor(
            across=_position(frame, "positionH", "column"),
            down=_position(frame, "positionV", "paragraph"),
            behind_text=frame.get("behindDoc") in ON_VALUES,
            order=round(length(order, 1) or 0),
            wraps=wraps_text(frame),
            in_cell=frame.get("layoutInCell", "1") in ON_VALUES,
        )
    return Drawing(width, height, drawn_shapes(frame, width, height, theme), anchor)


def anchored_box(
    drawing: Drawing, anchor: Anchor, setup: PageSetup, paragraph: Box, character: Box, cell: Box | None
) -> Box:
    """A drawing's place on its page, given those of its paragraph, its anchor and the cell that it is laid out in."""
    page, text = setup.page, setup.text
    origins = {
        "page": cell or page,
        "margin": cell._replace(x0=paragraph.x0, x1=paragraph.x1) if cell else text,
        "column": paragraph,
        "paragraph": paragraph,
        "character": character,
        "line": character,
        "rightMargin": page._replace(x0=text.x1),
        "bottomMargin": page._replace(y0=text.y1),
    }
    corner = Box(0, 0, text.x0, text.y0)  # The left and the top margin.
    across, down = origins.get(anchor.across.origin, corner), origins.get(anchor.down.origin, corner)
    x = anchor.across.start(drawing.width, across.x0, across.x1)
    y = anchor.down.start(drawing.height, down.y0, down.y1)
    return Box(x, y, x + drawing.width, y + drawing.height)
