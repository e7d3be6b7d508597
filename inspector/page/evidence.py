"""What the page engine is given. A format with pages implements `PagedFile` and `PageEvidence`.

All positions are in points from the top left of the page as displayed.
"""

from __future__ import annotations

from collections.abc import Container, Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple, Protocol

from inspector.model import Box
from inspector.model.reasons.pages import Leftover
from inspector.model.reasons.visibility import Hidden
from inspector.page.content import FontFacts
from inspector.page.drawn_glyphs import GlyphCheck
from inspector.page.glyphs.runs import Glyph, GlyphRun
from inspector.page.judged_page import Shape
from inspector.page.structure_tags import TaggedText

_LIGHT, _PAPER_LIKE = 0x808080, 0xE0E0E0  # The top bit of each channel, and its top three bits.
_THINNEST_BAR = 4  # In points.


def is_light(colour: int | None) -> bool:
    """Whether all channels are in their upper half, so that dark text is legible on the colour."""
    return colour is not None and colour & _LIGHT == _LIGHT


def is_paper_like(colour: int | None) -> bool:
    return colour is not None and colour & _PAPER_LIKE == _PAPER_LIKE


class PaintKind(Enum):
    RECTANGLE = auto()  # A filled rectangle.
    FILL = auto()  # Any other filled path.
    RULE = auto()  # A horizontal or vertical line.
    STROKE = auto()  # Any other stroked path.
    IMAGE = auto()
    PATTERN = auto()  # A gradient or a tiling.


class PaintOperation(NamedTuple):
    """Something besides text that a page paints. Its box is cut to the clip that was in force."""

    kind: PaintKind
    box: Box
    order: int  # Its place among all painting operations of the page, those of text included.
    harmless: bool = False  # It cannot hide dark text: it is a thin frame, or a light shape with no text under it.
    resolution: float = 0  # Of an image, in pixels to a point.
    colour: int | None = None  # Of a path that is more than a fine rule, if it is given in grey, RGB or CMYK.
    opaque: bool = False  # Nothing shows through it, and only a rectangle clips it.

    @property
    def may_be_bar(self) -> bool:
        """Whether it is thick enough to hide small print, and not so light that it passes for paper."""
        x0, y0, x1, y1 = self.box
        is_frame = self.harmless and self.kind is PaintKind.STROKE
        return not is_frame and min(x1 - x0, y1 - y0) >= _THINNEST_BAR and not is_paper_like(self.colour)


class PagePaint(NamedTuple):
    """All that a page paints besides text, in order."""

    content: list[PaintOperation]
    annotations: list[PaintOperation]
    masked_areas: list[Box]  # Where text may be clipped, masked or blended away.
    complete: bool  # False if there were too many paths to list.
    collapsed_text: bool = False  # Some text is drawn with no size.
    descriptions: Sequence[PageDescription] = ()  # The alternative texts of single shapes and pictures.

    @property
    def operations(self) -> list[PaintOperation]:
        return self.content + self.annotations

    @property
    def images(self) -> list[PaintOperation]:
        return [operation for operation in self.content if operation.kind is PaintKind.IMAGE]


class GlyphPaint(NamedTuple):
    """How one glyph was painted."""

    order: int  # Comparable with `PaintOperation.order`.
    glyph_id: int  # Its number in its font.


class AnnotationKind(Enum):
    VALUE = auto()  # A form field or a text box. Its stored text is a claim about what it draws.
    LIST = auto()  # A list box. It draws all of its options, and its stored text is the chosen ones.
    TICK = auto()  # A check box or a radio button. Its text is ☒ or ☐, and its label follows it.
    COMMENT = auto()  # Any other annotation, such as a note, a shape or a stamp. Its stored text is a comment.


class PageAnnotation(NamedTuple):
    """What an annotation stores. What it draws is among the page's glyph runs and paint."""

    kind: AnnotationKind
    box: Box
    text: str = ""
    not_drawn: Hidden | None = None
    author: str = ""
    pictorial: bool = False  # It draws a picture or outlines, which may show its text.
    marked: tuple[Box, ...] = ()  # The areas of the text that it highlights or underlines.


class ContentDamage(NamedTuple):
    """What went wrong while a page's content was parsed."""

    cut_off: bool = False  # A stream could not be read to its end.
    malformed: bool = False
    fontless: bool = False  # Some text was skipped because no font was set. That is no damage to what a reader sees.

    @property
    def found(self) -> bool:
        return self.cut_off or self.malformed


class SecondReading(NamedTuple):
    """A page's plain text from another parser. It includes whatever is hidden or redacted."""

    text: str
    engine: str


class PageDescription(NamedTuple):
    """A string that the file keeps about a page's words, and that the page does not show."""

    kind: Leftover
    text: str
    box: Box | None = None  # Of a link, a comment or the shape that it describes.


class RenderMode(Enum):
    """Which parts of a page are drawn."""

    EVERYTHING = auto()
    WITHOUT_TEXT = auto()
    TEXT_ONLY = auto()  # On a transparent background, and with nothing clipping or covering it.


class Raster(NamedTuple):
    """Rows of RGB bytes without padding. `RenderMode.TEXT_ONLY` adds a fourth byte for alpha."""

    width: int
    height: int
    samples: bytes


class PageEvidence(Protocol):
    """What one page stores and shows. Every page needs the attributes; the methods are called only when needed."""

    number: int
    area: Box
    paint: PagePaint
    damage: ContentDamage
    redaction_marks: Sequence[Box]  # Areas that were marked for a redaction that was never applied.

    def glyph_runs(self, codes_as_letters: bool = False) -> list[GlyphRun]:
        """The text in the order of the file, and then that which annotations draw.

        A glyph without a Unicode value is U+FFFD, or its code if so asked.
        """

    def glyph_checks(self) -> Sequence[GlyphCheck]:
        """What `check_glyphs` made of the drawn glyphs. Its corrections are already made in `glyph_runs`."""

    def switched_off_runs(self) -> list[GlyphRun]:
        """The text in optional layers that are switched off."""

    def glyph_paint(self, glyph: Glyph) -> GlyphPaint | None:
        """None for a glyph that is not painted by itself, such as the second letter of a ligature."""

    def font_facts(self, fonts: Sequence[str]) -> Mapping[str, FontFacts]: ...

    def shapes(self) -> Sequence[Shape]:
        """The page's paths, cut into the lines and rectangles that layout looks for."""

    def annotations(self) -> Sequence[PageAnnotation]: ...

    def has_annotation_text(self) -> bool:
        """Whether form fields show a value without glyphs. It is asked only if the page has no glyph runs."""

    def has_attachments(self) -> bool:
        """Whether files are pinned to the page."""

    def structure_tags(self) -> Sequence[TaggedText]:
        """The text that the file tags as headings, paragraphs and so on, in the order of those tags."""

    def detect_tables(self) -> Sequence[Box]:
        """Where a layout model finds tables. This is slow."""

    def render(self, scale: float, area: Box, mode: RenderMode) -> Raster:
        """An area at `scale` pixels to a point. Redactions are not masked, so these pixels must reach no output."""

    def render_under(self, scale: float, area: Box, omitted: Container[int]) -> Raster:
        """The same without text, and without the painting operations that have these orders."""


class PagedFile(Protocol):
    """An open file with pages, which count from 1."""

    repaired: bool  # It needed repair to open.

    def area(self, number: int) -> Box: ...

    def evidence(self, number: int) -> PageEvidence:
        """Raises `DocumentReadError` if the page is too damaged to read."""

    def may_hold_redaction(self, number: int) -> bool:
        """A quick test. It is false only for a page on which `evidence` would lead to no secret."""

    def descriptions(self, number: int) -> Sequence[PageDescription]: ...

    def second_reading(self, number: int) -> SecondReading | None: ...

    def render(self, number: int, scale: float, area: Box | None, masks: Sequence[Box]) -> Raster:
        """The page or an area of it as a viewer shows it, with the masks painted black."""
