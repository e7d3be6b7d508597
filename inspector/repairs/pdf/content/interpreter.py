"""Follows a content stream and its forms, to find the operation behind each glyph, picture and path.

It judges nothing. It also lists what viewers skip: text without size or ink, and layers that are switched off.
"""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

import pymupdf
from pymupdf import mupdf

from inspector.formats.pdf.corrections.optional_content import OptionalContent
from inspector.formats.pdf.objects import entries, name_at
from inspector.page.glyphs.runs import CLIP_MODE, INVISIBLE_MODE
from inspector.repairs.pdf.content.fonts import ContentFont
from inspector.repairs.pdf.content.painted import (
    ADJUSTMENT_UNITS,
    DrawnPath,
    MarkedText,
    Painted,
    PathSegment,
    Place,
    PlacedPicture,
    Point,
    ShownGlyph,
)
from inspector.repairs.pdf.content.streams import ContentStream, shown_items
from inspector.repairs.pdf.content.syntax import Operation, text_string
from inspector.repairs.pdf.objects import Object, as_matrix, identity, resource

_MIDDLE = 0.3  # In ems: how far the middle of a letter is above its baseline.
_TEXT_PARAMETERS = {"Tc": "spacing", "Tw": "word_spacing", "Tz": "stretch", "TL": "leading", "Ts": "rise", "Tr": "mode"}
_PATH_POINTS = {"m": 1, "l": 1, "c": 3, "v": 2, "y": 2}
PAINTING_OPERATORS = frozenset({"f", "F", "f*", "S", "s", "B", "B*", "b", "b*"})


@dataclass(slots=True)
class _GraphicsState:
    matrix: pymupdf.Matrix
    font: ContentFont | None = None
    size: float = 0
    spacing: float = 0
    word_spacing: float = 0
    stretch: float = 100
    leading: float = 0
    rise: float = 0
    mode: float = 0
    opacity: float = 1
    colour: int | None = 0
    switched_off: bool = False
    marked: tuple[MarkedText, ...] = ()


def _colour(operation: Operation) -> int | None:
    levels = [round(255 * min(max(level, 0), 1)) for level in operation.operands if isinstance(level, float)]
    known = {"g": levels * 3, "rg": levels}.get(operation.operator)
    return int.from_bytes(bytes(known)) if known else None


class Interpreter:
    def __init__(self, document: pymupdf.Document) -> None:
        self.document, self.layers = document, OptionalContent(document)
        self._fonts: dict[int, ContentFont] = {}

    def font(self, source: Object, resources: Object) -> ContentFont:
        key = identity(source) if mupdf.pdf_is_dict(source) else 0
        if key not in self._fonts:
            self._fonts[key] = ContentFont(self.document, source, resources)
        return self._fonts[key]

    def is_off(self, condition: Object) -> bool:
        return bool(self.layers) and bool(mupdf.pdf_is_dict(condition)) and not self.layers.shows(condition)

    def run(self, stream: ContentStream, matrix: pymupdf.Matrix) -> Painted:
        """`matrix` leads from the stream's space to the page as displayed."""
        painted = Painted()
        _StreamRun(self, stream, _GraphicsState(matrix), painted, frozenset()).run()
        return painted


class _StreamRun:
    def __init__(
        self, owner: Interpreter, stream: ContentStream, state: _GraphicsState, painted: Painted, outer: frozenset[int]
    ) -> None:
        """`outer` has the forms that are being drawn. One that draws itself is followed once."""
        self._owner, self._stream, self._state, self._painted, self._outer = owner, stream, state, painted, outer
        self._saved: list[_GraphicsState] = []
        self._marks: list[tuple[bool, tuple[MarkedText, ...]]] = [(state.switched_off, state.marked)]
        self._line, self._pen = pymupdf.Matrix(1, 1), (0.0, 0.0)  # The pen is measured from the start of the line.
        self._segments: list[PathSegment] = []
        self._clips = False

    def run(self) -> None:
        for index, operation in enumerate(self._stream.operations):
            operator, place = operation.operator, Place(self._stream, index)
            if operator in _PATH_POINTS or operator in PAINTING_OPERATORS or operator in ("re", "h", "n", "W", "W*"):
                self._path(operation, index)
            elif operator.startswith("T") or operator in ("BT", "'", '"'):
                self._text(operation, place)
            elif operator in ("BDC", "BMC", "EMC", "DP"):
                self._marked_content(operation, place)
            elif operator == "Do":
                self._draw(resource(self._stream.resources, "XObject", operation.name), place)
            elif operator == "BI":
                self._painted.pictures.append(PlacedPicture(place, None, self._state.matrix))
            else:
                self._graphics_state(operation)

    def _graphics_state(self, operation: Operation) -> None:
        state = self._state
        match operation.operator:
            case "q":
                self._saved.append(replace(state))
            case "Q" if self._saved:
                self._state = self._saved.pop()
            case "cm":
                state.matrix = pymupdf.Matrix(operation.numbers(6)) * state.matrix
            case "g" | "rg" | "k" | "cs" | "sc" | "scn":
                state.colour = _colour(operation)
            case "gs":
                parameters = resource(self._stream.resources, "ExtGState", operation.name)
                if mupdf.pdf_is_number(opacity := mupdf.pdf_dict_gets(parameters, "ca")):
                    state.opacity = mupdf.pdf_to_real(opacity)
                if mupdf.pdf_is_array(font := mupdf.pdf_dict_gets(parameters, "Font")):
                    state.font = self._font(mupdf.pdf_array_get(font, 0))
                    state.size = mupdf.pdf_array_get_real(font, 1)

    def _font(self, source: Object) -> ContentFont:
        return self._owner.font(source, self._stream.resources)

    def _placed(self, x: float, y: float) -> Point:
        m = self._state.matrix
        return x * m.a + y * m.c + m.e, x * m.b + y * m.d + m.f

    def _path(self, operation: Operation, index: int) -> None:
        operator, segments = operation.operator, self._segments
        if operator in _PATH_POINTS:
            numbers = iter(operation.numbers(2 * _PATH_POINTS[operator]))
            start = segments[-1].points[-1:] if segments and operator != "m" else []
            segments.append(PathSegment(index, [*start, *map(self._placed, numbers, numbers)], operator == "m"))
        elif operator == "re":
            x, y, width, height = operation.numbers(4)
            corners = [self._placed(across, up) for across in (x + width, x) for up in (y + height, y)]
            segments.append(PathSegment(index, corners, True))
        elif operator == "h" and segments:
            segments.append(PathSegment(index, segments[-1].points[-1:], False))
        elif operator in ("W", "W*"):
            self._clips = True
        else:
            if operator in PAINTING_OPERATORS and segments and not self._clips:
                self._painted.paths.append(DrawnPath(self._stream, segments))
            self._segments, self._clips = [], False

    def _marked_content(self, operation: Operation, place: Place) -> None:
        if operation.operator == "EMC":
            self._marks = self._marks[:-1] or self._marks
            return
        switched_off, marked = self._marks[-1]
        properties = operation.operands[-1] if len(operation.operands) > 1 else None
        texts, content_id = [], None
        if isinstance(properties, str):
            named = resource(self._stream.resources, "Properties", properties)
            if operation.name == "OC":
                switched_off = switched_off or self._owner.is_off(named)
            else:
                texts = [mupdf.pdf_to_text_string(value) for _, value in entries(named) if mupdf.pdf_is_string(value)]
                if mupdf.pdf_is_int(number := mupdf.pdf_dict_gets(named, "MCID")):
                    content_id = mupdf.pdf_to_int(number)
        elif isinstance(properties, list):
            for key, value in zip(properties[::2], properties[1::2], strict=False):
                if isinstance(value, bytes) and key != "Lang":
                    texts.append(text_string(value))
                elif key == "MCID" and isinstance(value, float):
                    content_id = int(value)
        if texts:
            self._painted.marked.append(own := MarkedText(place, texts, content_id))
            marked = (*marked, own)
        if operation.operator != "DP":  # A marked point encloses nothing.
            self._marks.append((switched_off, marked))

    def _draw(self, drawing: Object, place: Place) -> None:
        kind, number = name_at(drawing, "Subtype"), mupdf.pdf_to_num(drawing)
        if kind == "Image":
            self._painted.pictures.append(PlacedPicture(place, drawing, self._state.matrix))
        elif kind == "Form" and number not in self._outer:
            form = ContentStream.of_form(self._owner.document, drawing, self._stream.resources)
            switched_off, marked = self._marks[-1]
            state = replace(
                self._state,
                matrix=as_matrix(mupdf.pdf_xobject_matrix(drawing)) * self._state.matrix,
                switched_off=switched_off or self._owner.is_off(mupdf.pdf_dict_gets(drawing, "OC")),
                marked=marked,
            )
            self._stream.forms[place.operation] = form
            _StreamRun(self._owner, form, state, self._painted, self._outer | {number}).run()

    def _start_line(self, line: pymupdf.Matrix) -> None:
        self._line, self._pen = line, (0.0, 0.0)

    def _move_line(self, across: float, up: float) -> None:
        self._start_line(pymupdf.Matrix(1, 0, 0, 1, across, up) * self._line)

    def _text(self, operation: Operation, place: Place) -> None:
        state, operator = self._state, operation.operator
        first, second = operation.numbers(2)
        if operator in _TEXT_PARAMETERS:
            setattr(state, _TEXT_PARAMETERS[operator], first)
        elif operator == "Tf":
            state.font, state.size = self._font(resource(self._stream.resources, "Font", operation.name)), first
        elif operator in ("BT", "Tm"):
            self._start_line(pymupdf.Matrix(operation.numbers(6)) if operator == "Tm" else pymupdf.Matrix(1, 1))
        elif operator in ("Td", "TD"):
            state.leading = -second if operator == "TD" else state.leading
            self._move_line(first, second)
        if operator == '"':
            state.word_spacing, state.spacing = first, second
        if operator in ("T*", "'", '"'):
            self._move_line(0, -state.leading)
        if operator in ("Tj", "TJ", "'", '"'):
            self._show(operation, place)

    def _show(self, operation: Operation, place: Place) -> None:
        state, (switched_off, marked) = self._state, self._marks[-1]
        font = state.font or self._font(Object())
        a, b, c, d, e, f = self._line * state.matrix
        size, stretch = state.size, state.stretch / 100
        shown_size = abs(size) * math.sqrt(abs(stretch * (a * d - b * c)))
        inkless = state.mode in (INVISIBLE_MODE, CLIP_MODE) or not state.opacity

        def point(across: float, up: float) -> Point:
            """A place that is so many ems from the pen."""
            x, y = self._pen[0] + across * size * stretch, self._pen[1] + up * size + state.rise
            return x * a + y * c + e, x * b + y * d + f

        def advance(distance: float) -> None:
            x, y = self._pen
            self._pen = (x, y + distance) if font.vertical else (x + distance * stretch, y)

        for string, item in enumerate(shown_items(operation)):
            if isinstance(item, float):
                advance(-item * size / ADJUSTMENT_UNITS)
            offset = 0
            for code in font.codes(item) if isinstance(item, bytes) else ():
                width, origin = font.metrics(code)
                spacing = state.spacing + (state.word_spacing if code == b" " else 0)
                glyph = ShownGlyph(
                    place=place,
                    offset=(string, offset),
                    font=font,
                    code=code,
                    spacing=spacing / size if size else 0.0,
                    origin=point(*origin),
                    centre=point(0, width / 2) if font.vertical else point(width / 2, _MIDDLE),
                    size=shown_size,
                    inkless=inkless,
                    colour=state.colour,
                    switched_off=switched_off,
                    marked=marked,
                )
                self._painted.glyphs.append(glyph)
                advance(width * size + spacing)
                offset += len(code)
