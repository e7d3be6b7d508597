"""Where a page paints something besides text, and in which order."""

from __future__ import annotations

from typing import Any

from pymupdf import mupdf

from inspector.formats.pdf import internals
from inspector.formats.pdf.corrections.undrawn_text import has_collapsed_glyphs
from inspector.formats.pdf.drawing import PagePlayer, TextRecording
from inspector.model import Box
from inspector.model.colours import from_channels
from inspector.model.reasons.pages import Leftover
from inspector.page.evidence import PageDescription, PagePaint, PaintKind, PaintOperation, is_light

# Past this many paths, looking at the page's pixels is quicker than listing them.
_MOST_PATHS = 5000
_HAIRLINE = 0.25  # Points: a line without a width is drawn about so thick.
_FINE_RULE = 1.01  # Points.
_OPAQUE = 0.98  # With this much opacity, paint lets too little through to be seen.
_FRAME = 10  # A rectangle this many times as wide as its line is a frame.
_BAR_OPERATIONS = 2  # A bar is painted by no more: its fill and its outline.


def _colour(space: Any, colour: Any) -> int | None:
    """A colour in grey, RGB or CMYK. The last is converted roughly, which is enough to tell colours apart."""
    count, part = mupdf.ll_fz_colorspace_n(space) if space else 0, mupdf.floats_getitem
    if count == 1 and mupdf.ll_fz_colorspace_is_gray(space):
        return int(part(colour, 0) * 255) * 0x010101
    if count == 3 and mupdf.ll_fz_colorspace_is_rgb(space):
        return int(part(colour, 0) * 255) << 16 | int(part(colour, 1) * 255) << 8 | int(part(colour, 2) * 255)
    if count == 4 and mupdf.ll_fz_colorspace_is_cmyk(space):
        return from_channels((1 - part(colour, at) - part(colour, 3)) * 255 for at in range(3))
    return None


class _PaintRecorder(mupdf.FzDevice2):  # type: ignore[misc]
    """A device that lists paint. It counts operations as PyMuPDF's text trace does, so that their orders match."""

    def __init__(self, area: Box, text: TextRecording | None) -> None:
        super().__init__()
        self.text = text  # It is given filled text too, and becomes None at any other kind.
        self.operations: list[PaintOperation] = []
        self.masked_areas: list[Box] = []
        self.descriptions: list[PageDescription] = []
        # For each open metatext, its alternative text if it is one, and the number of operations before it.
        self._metatexts: list[tuple[str, int]] = []
        self.complete, self.collapsed_text = True, False
        self._area, self._order, self._paths = area, 0, 0
        self._texts: list[tuple[float, float, float, float]] = []
        # The clips and groups that are open, by depth: True for those that let only a part of the paint through.
        self._thinning: list[bool] = []
        self._last_clip, self._open_tiles = area, 0
        self._device = internals.c_struct(self)
        for name in vars(_PaintRecorder):
            if not name.startswith("_"):
                getattr(self, f"use_virtual_{name}")()

    def _clipped(self, bounds: Any, margin: float = 0) -> Box:
        left, top, right, bottom = self._clip() if self._device.container_len else self._area
        x0, y0, x1, y1 = bounds.x0 - margin, bounds.y0 - margin, bounds.x1 + margin, bounds.y1 + margin
        if left <= x0 and top <= y0 and x1 <= right and y1 <= bottom:
            return Box(x0, y0, x1, y1)
        return Box(max(x0, left), max(y0, top), min(x1, right), min(y1, bottom))

    def _clip(self) -> Box:
        clip = mupdf.ll_fz_device_current_scissor(self._device)
        return Box(max(clip.x0, 0), max(clip.y0, 0), min(clip.x1, self._area.x1), min(clip.y1, self._area.y1))

    def _add(self, operation: PaintOperation) -> None:
        x0, y0, x1, y1 = operation.box
        if x0 < x1 and y0 < y1 and not self._open_tiles:
            self.operations.append(operation)
        self._order += 1

    def _open(self, thinning: bool) -> None:
        """MuPDF has already counted the clip or group that opens, and closes it without being asked."""
        self._thinning[self._device.container_len - 1 :] = [thinning]
        self._last_clip = self._clip()

    def _is_opaque(self, alpha: float) -> bool:
        return alpha >= _OPAQUE and not (any(self._thinning) and any(self._thinning[: self._device.container_len]))

    def _has_text_under(self, box: Box) -> bool:
        left, top, right, bottom = box
        return any(y1 > top and y0 < bottom and x1 > left and x0 < right for x0, y0, x1, y1 in reversed(self._texts))

    def _count_path(self) -> None:
        self._paths += 1
        if self._paths > _MOST_PATHS:
            self.complete = False
            internals.ignore_calls(self, ("fill_path", "stroke_path"))

    def fill_path(self, _context: Any, path: Any, _rule: int, matrix: Any, *ink: Any) -> None:
        space, parts, alpha, _ = ink
        kind = PaintKind.RECTANGLE if mupdf.ll_fz_path_is_rect(path, matrix) else PaintKind.FILL
        box, colour = self._clipped(mupdf.ll_fz_bound_path(path, None, matrix)), _colour(space, parts)
        harmless = is_light(colour) and not self._has_text_under(box)
        self._add(PaintOperation(kind, box, self._order, harmless, 0, colour, self._is_opaque(alpha)))
        self._count_path()

    def stroke_path(self, _context: Any, path: Any, stroke: Any, matrix: Any, *ink: Any) -> None:
        space, parts, alpha, _ = ink
        width = max(stroke.linewidth * mupdf.ll_fz_matrix_expansion(matrix), _HAIRLINE)
        x0, y0, x1, y1 = box = self._clipped(mupdf.ll_fz_bound_path(path, None, matrix), width / 2)
        breadth = min(x1 - x0, y1 - y0)
        frame = breadth > _FRAME * width and bool(mupdf.ll_fz_path_is_rect(path, matrix))
        kind = PaintKind.RULE if breadth < width + _HAIRLINE else PaintKind.STROKE
        if breadth <= _FINE_RULE:  # Tables have thousands of these, and their colours do not matter.
            self._add(PaintOperation(kind, box, self._order))
        else:
            self._add(PaintOperation(kind, box, self._order, frame, 0, _colour(space, parts), self._is_opaque(alpha)))
        self._count_path()

    def fill_image(self, _context: Any, image: Any, matrix: Any, *_: Any) -> None:
        points = abs(matrix.a * matrix.d - matrix.b * matrix.c)
        resolution = (image.w * image.h / points) ** 0.5 if points else 0
        box = self._clipped(mupdf.ll_fz_transform_rect(mupdf.fz_unit_rect, matrix))
        self._add(PaintOperation(PaintKind.IMAGE, box, self._order, resolution=resolution))

    fill_image_mask = fill_image

    def fill_shade(self, _context: Any, shade: Any, matrix: Any, *_: Any) -> None:
        self._add(PaintOperation(PaintKind.PATTERN, self._clipped(mupdf.ll_fz_bound_shade(shade, matrix)), self._order))

    def begin_tile(self, *_: Any) -> int:
        """A tiling fills the clip that was opened for it. MuPDF's clip inside a tiling is not in the page's space."""
        x0, y0, x1, y1 = box = self._last_clip
        if x0 < x1 and y0 < y1 and not self._open_tiles:
            self.operations.append(PaintOperation(PaintKind.PATTERN, box, self._order))
        self._open(True)
        self._open_tiles += 1
        return 0

    def end_tile(self, *_: Any) -> None:
        self._open_tiles -= 1

    def fill_text(self, context: Any, text: Any, matrix: Any, *ink: Any) -> None:
        if self.text:
            self.text.device.fill_text(context, text, matrix, *ink)
        self.collapsed_text |= has_collapsed_glyphs(text, matrix)
        bounds = mupdf.ll_fz_bound_text(text, None, matrix)
        # MuPDF's bounds have a margin of a point.
        edges = bounds.x0 + 1, bounds.y0 + 1, bounds.x1 - 1, bounds.y1 - 1
        self._texts.append(edges)
        if self._device.container_len and self._clipped(bounds).area < self._area.overlap(box := Box(*edges)):
            self.masked_areas.append(box)
        self._order += 1

    def stroke_text(self, context: Any, text: Any, _stroke: Any, matrix: Any, *_: Any) -> None:
        self.text = None
        self.fill_text(context, text, matrix)

    def ignore_text(self, _context: Any, text: Any, matrix: Any) -> None:
        self.text = None
        self.collapsed_text |= has_collapsed_glyphs(text, matrix)
        self._order += 1

    def clip_path(self, _context: Any, path: Any, _rule: int, matrix: Any, *_: Any) -> None:
        self._open(shaped := not mupdf.ll_fz_path_is_rect(path, matrix))
        if shaped:
            self.masked_areas.append(self._clipped(mupdf.ll_fz_bound_path(path, None, matrix)))

    def clip_text(self, *_: Any) -> None:
        self.text = None
        self._open(True)

    def clip_image_mask(self, *_: Any) -> None:
        self._open(True)

    clip_stroke_text, clip_stroke_path = clip_text, clip_image_mask

    def begin_metatext(self, _context: Any, kind: int, text: str | None) -> None:
        if kind == mupdf.FZ_METATEXT_ACTUALTEXT:
            self.text = None
        self._metatexts.append((text or "" if kind == mupdf.FZ_METATEXT_ALT else "", len(self.operations)))

    def end_metatext(self, _context: Any) -> None:
        text, start = self._metatexts.pop() if self._metatexts else ("", 0)
        if text and 0 < len(self.operations) - start <= _BAR_OPERATIONS:
            box = Box.around(one.box for one in self.operations[start:])
            self.descriptions.append(PageDescription(Leftover.TAG, text.encode(errors="replace").decode(), box))

    def begin_mask(self, _context: Any, area: Any, *_: Any) -> None:
        self._open(True)
        self.masked_areas.append(self._clipped(area))

    def begin_group(self, _context: Any, area: Any, *settings: Any) -> None:
        *_, blend_mode, opacity = settings
        self._open(thinning := bool(blend_mode or opacity < 1))
        if thinning:
            self.masked_areas.append(self._clipped(area))


def read_paint(player: PagePlayer, text: TextRecording | None = None) -> tuple[PagePaint, TextRecording | None]:
    """The paint, and `text` if it got all of the content's text on the way. Most pages are then played only once."""
    recorder = _PaintRecorder(player.area, text)
    player.play_content(recorder)
    count, text, recorder.text = len(recorder.operations), recorder.text, None
    player.play_annotations(recorder)
    mupdf.fz_close_device(recorder)
    content, annotations = recorder.operations[:count], recorder.operations[count:]
    paint = PagePaint(
        content, annotations, recorder.masked_areas, recorder.complete, recorder.collapsed_text, recorder.descriptions
    )
    return paint, text
