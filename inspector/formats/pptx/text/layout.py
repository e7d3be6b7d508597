"""An estimate of where the words of a text body lie. The fonts are not at hand, so their widths are approximate."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from inspector.formats.ooxml.drawing.fills import percentage
from inspector.formats.ooxml.drawing.font_metrics import FontMetrics, font_metrics
from inspector.formats.ooxml.drawing.frames import DEGREE, ShapeFrame
from inspector.formats.ooxml.markup import A, integer
from inspector.formats.pptx.markup import Inherited
from inspector.formats.pptx.text.paragraphs import SlideParagraph, SlideSpan, SpanFormat
from inspector.model import Box
from inspector.text.scripts import UNSPACED, UNSPACED_RANGES

_PIECE = re.compile(rf"[\n\t]|[^\S\n\t]+|[{UNSPACED_RANGES}]|[^\s{UNSPACED_RANGES}]+")
_LINE_HEIGHT = 1.2  # PowerPoint spaces lines by this share of their size, whatever the font.
_BASELINE = 0.8  # As a share of the line's height.
_LETTER_HEIGHT = 0.68  # Of capitals and figures, as a share of the size.
_HEIGHT_ERROR = 0.04  # The share by which programs differ in the height of a line.
_BOLD_WIDTH = 1.06
_TAB = 72  # In points.
_SHRINK_STEP, _MOST_SHRUNK = 0.9, 0.25  # Text that shrinks to fit does so in steps, down to this share of its size.
_MOST_COLUMNS = 16
_SHIFTS = {"ctr": 0.5, "r": 1, "b": 1}
_QUARTER_TURNS = {
    "vert": 90,
    "eaVert": 90,
    "mongolianVert": 90,
    "wordArtVert": 90,
    "wordArtVertRtl": 90,
    "vert270": 270,
}


class Estimate(NamedTuple):
    """One way in which a program may lay text out."""

    bias: float = 0  # How much of the possible error is added to widths and heights, from -1 to 1.
    substituted: bool = False  # It is not PowerPoint, and lacks Office's fonts.


class Insets(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


USUAL_INSETS = Insets(7.2, 3.6, 7.2, 3.6)


def read_insets(settings: Inherited) -> Insets:
    return Insets(*(settings.points(f"{side}Ins", usual) for side, usual in zip("ltrb", USUAL_INSETS, strict=True)))


class TextPlaces(NamedTuple):
    boxes: list[Box]  # Of the letters of each piece, in the coordinates of the text's frame.
    height: float  # Of all lines, with the insets.


@dataclass(slots=True)
class _SetLine:
    top: float = 0
    height: float = 0
    pieces: list[tuple[float, float, float]] = field(default_factory=list)  # The left, right and size of each.
    end: float = 0  # Of its last word.


def _spacing(properties: Inherited, name: str, line: float, default: float) -> float:
    """A distance that is given in points, or as a share of a line."""
    for setting in Inherited([properties.child(A + name)]).below("*").elements:
        value = setting.get("val", "")
        return line * percentage(value) if setting.tag == A + "spcPct" else (integer(value) or 0) / 100
    return default


def _is_glued(first: SlideSpan, second: SlideSpan) -> bool:
    """Whether two pieces are parts of one word."""
    return not (
        first.text.isspace() or first.text.endswith("-") or second.text.isspace() or UNSPACED.match(second.text)
    )


class TextBody:
    """The text of a shape or a cell, cut into words and white space."""

    def __init__(self, paragraphs: list[SlideParagraph], settings: Inherited, insets: Insets) -> None:
        self.paragraphs, self._settings, self._insets = paragraphs, settings, insets
        self.pieces = [
            [SlideSpan(text, span.format) for span in paragraph.spans for text in _PIECE.findall(span.text)]
            for paragraph in paragraphs
        ]
        fit = settings.child(A + "noAutofit", A + "normAutofit", A + "spAutoFit")
        self._shrinks = fit is not None and fit.tag == A + "normAutofit"
        self.grows = fit is not None and fit.tag == A + "spAutoFit"  # Its shape takes the size of the text.
        self.scale = percentage(Inherited([fit]).get("fontScale") or "") or 1
        self._line_reduction = percentage(Inherited([fit]).get("lnSpcReduction") or "")
        self._columns = min(max(integer(settings.get("numCol")) or 1, 1), _MOST_COLUMNS)

    @cached_property
    def all_pieces(self) -> list[SlideSpan]:
        return [piece for pieces in self.pieces for piece in pieces]

    @property
    def is_warped(self) -> bool:
        """Whether it is WordArt that is stretched over its frame."""
        return Inherited([self._settings.child(A + "prstTxWarp")]).get("prst") not in (None, "textNoShape")

    def text_frame(self, shape: ShapeFrame) -> ShapeFrame:
        """Text is never mirrored: in a shape that is upside down it is turned."""
        degrees = 0 if self._settings.is_on("upright") else shape.degrees + 180 * shape.upside_down
        degrees += (integer(self._settings.get("rot")) or 0) / DEGREE
        frame = shape._replace(degrees=degrees, mirrored=False, upside_down=False)
        turn = _QUARTER_TURNS.get(self._settings.get("vert") or "")
        return frame.quarter_turned(turn) if turn else frame

    def _paragraph_lines(
        self, paragraph: SlideParagraph, pieces: list[SlideSpan], width: float, scale: float, estimate: Estimate
    ) -> Iterator[_SetLine]:
        margin, indent = paragraph.properties.points("marL"), paragraph.properties.points("indent")
        x = max(margin, margin + indent + paragraph.size * scale / 2) if paragraph.marker else max(margin + indent, 0)
        widths = [_width(piece, scale, estimate) for piece in pieces]
        to_word_end = widths.copy()
        for index in reversed(range(len(pieces) - 1)):
            to_word_end[index] += to_word_end[index + 1] * _is_glued(pieces[index], pieces[index + 1])
        wraps, line = self._settings.get("wrap") != "none", _SetLine()
        for index, piece in enumerate(pieces):
            is_word = not piece.text.isspace()
            may_break = wraps and is_word and line.end and not _is_glued(pieces[index - 1], piece)
            if may_break and x + to_word_end[index] > width:
                yield line
                line, x = _SetLine(), margin
            end = (x // _TAB + 1) * _TAB if piece.text == "\t" else x + widths[index]
            if wraps and is_word and not line.end:  # A word that is longer than its line is broken, and stays inside.
                end = min(end, max(width, x + piece.format.size))
            line.pieces.append((x, end, piece.format.size * scale))
            x, line.end = end, end if is_word else line.end
            if piece.text == "\n":
                yield line
                line, x = _SetLine(), margin
        yield line

    def _lines(self, width: float, scale: float, estimate: Estimate) -> list[_SetLine]:
        lines: list[_SetLine] = []
        y = 0.0
        for paragraph, pieces in zip(self.paragraphs, self.pieces, strict=True):
            properties, first = paragraph.properties, len(lines)
            single = _LINE_HEIGHT * (1 + estimate.bias * _HEIGHT_ERROR)
            for line in self._paragraph_lines(paragraph, pieces, width, scale, estimate):
                natural = single * max((size for _, _, size in line.pieces), default=paragraph.size * scale)
                if first and len(lines) == first:
                    y += _spacing(properties, "spcBef", natural, 0)
                line.top, line.height = (
                    y,
                    _spacing(properties, "lnSpc", natural, natural) - natural * self._line_reduction,
                )
                y += line.height
                lines.append(_aligned(line, width, properties))
            y += _spacing(properties, "spcAft", natural, 0)
        return lines

    def lay_out(self, frame: ShapeFrame, estimate: Estimate) -> TextPlaces:
        """`frame` is the text's own."""
        insets, gap = self._insets, self._settings.points("spcCol")
        width = (frame.width - insets.left - insets.right + gap) / self._columns - gap
        room, scale = frame.height - insets.top - insets.bottom, self.scale
        while True:
            lines = self._lines(width, scale, estimate)
            height = lines[-1].top + lines[-1].height if lines else 0
            if not self._shrinks or height <= room * self._columns or scale * _SHRINK_STEP < _MOST_SHRUNK:
                break
            scale *= _SHRINK_STEP
        column_height = max(room, height / self._columns)
        left = insets.left
        top = insets.top + (room - min(height, column_height)) * _SHIFTS.get(self._settings.get("anchor") or "", 0)
        # LibreOffice centres a text that does not wrap, as a whole, on its frame.
        if self._settings.is_on("anchorCtr") or (estimate.substituted and self._settings.get("wrap") == "none"):
            start = min((x for line in lines for x, _, _ in line.pieces), default=0)
            left += (width - max((line.end for line in lines), default=0) - start) / 2
        boxes, column, column_top = [], 0, 0.0
        for line in lines:
            if line.top + line.height - column_top > column_height and column + 1 < self._columns:
                column, column_top = column + 1, line.top
            x, y = left + column * (width + gap), top + line.top - column_top + line.height * _BASELINE
            boxes += [Box(x + x0, y - size * _LETTER_HEIGHT, x + x1, y) for x0, x1, size in line.pieces]
        return TextPlaces(boxes, height + insets.top + insets.bottom)


def _metrics(span_format: SpanFormat, estimate: Estimate) -> FontMetrics:
    return font_metrics(span_format.style.font or "Calibri", estimate.substituted)


def _width(piece: SlideSpan, scale: float, estimate: Estimate) -> float:
    span_format, metrics = piece.format, _metrics(piece.format, estimate)
    letters = metrics.width(piece.text.upper() if span_format.capitals else piece.text) * span_format.size * scale
    letters *= (_BOLD_WIDTH if span_format.style.bold else 1) * (1 + estimate.bias * metrics.error)
    return max(letters + span_format.spacing * len(piece.text), 0)


def _aligned(line: _SetLine, width: float, properties: Inherited) -> _SetLine:
    alignment, right_to_left = properties.get("algn") or "l", properties.is_on("rtl")
    share_before = _SHIFTS.get(alignment, 0)
    shift = (width - line.end) * (1 - share_before if right_to_left and alignment != "just" else share_before)
    line.pieces, line.end = [(x0 + shift, x1 + shift, size) for x0, x1, size in line.pieces], line.end + shift
    if right_to_left:
        line.pieces = [(width - x1, width - x0, size) for x0, x1, size in line.pieces]
    return line
