"""A device in front of MuPDF's text device. It lists the glyphs that pass, and can change what they stand for."""

from __future__ import annotations

import functools
import itertools
import math
import sys
from collections import defaultdict
from collections.abc import Iterator, Set
from dataclasses import dataclass, field
from typing import Any

from pymupdf import mupdf

from inspector.formats.pdf import internals
from inspector.formats.pdf.filters.calls import GRAPHICS_CALLS, NO_CHARACTER, NO_GLYPH, TEXT_CALLS
from inspector.formats.pdf.typefaces import typeface
from inspector.model import Box
from inspector.page.drawn_glyphs import Corrections, MappedGlyph, PlacedGlyph, ReplacementText, Typeface
from inspector.page.glyphs.runs import UNMAPPED


@functools.lru_cache(maxsize=4096)
def _character(unicode: int) -> str:
    return "" if unicode == NO_CHARACTER else chr(unicode) if 0 <= unicode <= sys.maxunicode else UNMAPPED


def _claims(items: internals.TextItems) -> list[str]:
    """The text of each item. A ligature's first item has all of its characters."""
    claims, ids = list(map(_character, items.unicodes)), items.glyph_ids
    at = first = 0
    for _ in range(ids.count(NO_GLYPH)):
        at = ids.index(NO_GLYPH, at)
        first = at - 1 if at and ids[at - 1] != NO_GLYPH else first
        claims[first] += claims[at]
        at += 1
    return claims


def _distinct(items: internals.TextItems) -> set[tuple[int, str]]:
    later, ligatures = items.indexes_of(NO_GLYPH), {}
    for first in {at - 1 for at in later if at} - later:
        own = items.part(first, next(at for at in itertools.count(first + 1) if at not in later))
        ligatures[first] = own.glyph_ids[0], "".join(map(_character, own.unicodes))
    single = {(number, _character(unicode)) for number, unicode in items.distinct(ligatures) if number >= 0}
    return single.union(ligatures.values())


@dataclass(slots=True)
class _DrawnSpan:
    face: Typeface
    data: bytes
    glyph_matrix: tuple[float, ...]
    page_matrix: tuple[float, ...]
    vertical: bool
    replacement: int | None  # The index of the replacement text that it is in.

    @property
    def items(self) -> internals.TextItems:
        return internals.TextItems(self.data)

    def placed(self) -> Iterator[PlacedGlyph]:
        a, b, c, d, e, f = self.page_matrix
        glyph_a, glyph_b, glyph_c, glyph_d, _, _ = self.glyph_matrix
        along_x, along_y = (glyph_c, glyph_d) if self.vertical else (glyph_a, glyph_b)
        step_x, step_y = along_x * a + along_y * c, along_x * b + along_y * d
        size = math.hypot(step_x, step_y)
        for item, claim in zip(self.items, _claims(self.items), strict=True):
            if item.glyph_id != NO_GLYPH:
                x, y = item.x * a + item.y * c + e, item.x * b + item.y * d + f
                end = x + item.advance * step_x, y + item.advance * step_y
                yield PlacedGlyph(MappedGlyph(self.face, item.glyph_id, claim), (x, y), end, size)


@dataclass
class _Replacement:
    text: str
    start: int  # Its glyphs are in the spans from here, and before `stop`.
    stop: int
    other_content: bool = False
    fills: list[Box] = field(default_factory=list)


class PdfDrawnGlyphs:
    """Implements `DrawnGlyphs`."""

    def __init__(self) -> None:
        self.spans: list[_DrawnSpan] = []
        self.replaced: list[_Replacement] = []

    def distinct(self) -> dict[Typeface, set[tuple[int, str]]]:
        data: dict[Typeface, list[bytes]] = defaultdict(list)
        for span in self.spans:
            data[span.face].append(span.data)
        return {face: _distinct(internals.TextItems(b"".join(own))) for face, own in data.items()}

    def placed(self, faces: Set[Typeface], ignored: Set[int] | None = None) -> Iterator[PlacedGlyph]:
        for span in self.spans:
            if span.face in faces and (ignored is None or span.replacement is None or span.replacement in ignored):
                yield from span.placed()

    def codes(self, face: Typeface) -> dict[int, int]:
        return {item.glyph_id: item.code for span in self.spans if span.face is face for item in span.items}

    def replacements(self) -> list[ReplacementText]:
        found, last_stop = [], -1
        for one in self.replaced:
            glyphs = list(itertools.chain.from_iterable(span.placed() for span in self.spans[one.start : one.stop]))
            earlier = list(self.spans[one.start - 1].placed()) if one.start and not glyphs else []
            before = earlier[-1] if earlier else None
            filled = Box.around(one.fills) if one.fills else None
            found.append(ReplacementText(one.text, glyphs, before, one.start == last_stop, one.other_content, filled))
            last_stop = one.stop
        return found


class GlyphFilter(mupdf.FzDevice2):  # type: ignore[misc]
    """Passes text on to `target`, with the corrections made. `drawn` has the glyphs as they came."""

    def __init__(self, target: Any, corrections: Corrections | None = None) -> None:
        super().__init__()
        self.drawn = PdfDrawnGlyphs()
        self._target = internals.c_struct(target)
        self._ignored = corrections.ignored if corrections else frozenset()
        self._characters: dict[Typeface, dict[tuple[int, str], int]] = {}
        for glyph, character in corrections.characters.items() if corrections else ():
            self._characters.setdefault(glyph.face, {})[glyph.glyph_id, glyph.claim] = ord(character)
        self._faces: dict[tuple[int, bool], Typeface] = {}  # By the address of their font, which they keep alive.
        self._passed_on: list[bool] = []  # For each open metatext, whether the target was told of it.
        self._replacement: int | None = None
        self._replacement_depth = 0
        for name in (*TEXT_CALLS, "begin_metatext", "end_metatext"):
            getattr(self, f"use_virtual_{name}")()

    def _note(self, text: Any, matrix: Any) -> None:
        page_matrix, spans = internals.matrix_values(matrix), self.drawn.spans
        first = len(spans)
        for font, glyph_matrix, vertical, data in internals.span_copies(text):
            # The page's y runs down, so the matrices of upright text have opposite signs across and down.
            flipped = glyph_matrix[3] * page_matrix[3] > 0 and glyph_matrix[0] * page_matrix[0] > 0
            if not (face := self._faces.get((font, flipped))):
                span = next(itertools.islice(internals.text_spans(text), len(spans) - first, None))
                face = self._faces[font, flipped] = typeface(span.font, flipped)
            spans.append(_DrawnSpan(face, data, glyph_matrix, page_matrix, vertical, self._replacement))
        if self._characters and (self._replacement is None or self._replacement in self._ignored):
            for original, copy in zip(internals.text_spans(text), spans[first:], strict=True):
                if copy.face in self._characters:
                    _correct(original, copy.items, self._characters[copy.face])
        if self._replacement is not None:
            self.drawn.replaced[self._replacement].stop = len(spans)

    def _note_other_content(self) -> None:
        if self._replacement is not None:
            self.drawn.replaced[self._replacement].other_content = True

    def fill_text(self, _context: Any, text: Any, matrix: Any, *rest: Any) -> None:
        self._note(text, matrix)
        internals.pass_on(self._target, "fill_text", text, matrix, *rest)

    def stroke_text(self, _context: Any, text: Any, stroke: Any, matrix: Any, *rest: Any) -> None:
        # Text that is filled and then stroked comes twice, and counts once.
        places = [[(item.x, item.y) for item in internals.TextItems.of(span)] for span in internals.text_spans(text)]
        last = self.drawn.spans[-len(places) :]
        if places != [[(item.x, item.y) for item in span.items] for span in last]:
            self._note(text, matrix)
        internals.pass_on(self._target, "stroke_text", text, stroke, matrix, *rest)

    def clip_text(self, _context: Any, *arguments: Any) -> None:
        self._note_other_content()
        mupdf.ll_fz_clip_text(self._target, *arguments)
        mupdf.ll_fz_pop_clip(self._target)

    def clip_stroke_text(self, _context: Any, *arguments: Any) -> None:
        self._note_other_content()
        mupdf.ll_fz_clip_stroke_text(self._target, *arguments)
        mupdf.ll_fz_pop_clip(self._target)

    def ignore_text(self, _context: Any, *arguments: Any) -> None:
        self._note_other_content()
        mupdf.ll_fz_ignore_text(self._target, *arguments)

    def _graphics(self, name: str, _context: Any, *arguments: Any) -> None:
        self._note_other_content()
        if name == "fill_path" and self._replacement is not None:
            path, _, matrix, *_ = arguments
            bounds = mupdf.ll_fz_bound_path(path, None, matrix)
            self.drawn.replaced[self._replacement].fills.append(Box(bounds.x0, bounds.y0, bounds.x1, bounds.y1))
        internals.pass_on(self._target, name, *arguments)

    fill_path, stroke_path, fill_shade, fill_image, fill_image_mask = map(
        functools.partial(functools.partialmethod, _graphics), GRAPHICS_CALLS
    )

    def _watch_graphics(self, watch: bool) -> None:
        """Graphics matter only inside replacement text, which takes its place from them if it has no glyphs."""
        for name in GRAPHICS_CALLS:
            getattr(self, f"use_virtual_{name}")(watch)

    def begin_metatext(self, _context: Any, kind: int, text: str | None) -> None:
        wanted = kind == mupdf.FZ_METATEXT_ACTUALTEXT
        text = (text or "").encode(errors="replace").decode()
        if wanted and self._replacement is None:
            self._replacement, self._replacement_depth = len(self.drawn.replaced), len(self._passed_on)
            self.drawn.replaced.append(_Replacement(text, len(self.drawn.spans), len(self.drawn.spans)))
            self._watch_graphics(True)
        self._passed_on.append(wanted and self._replacement not in self._ignored)
        if self._passed_on[-1]:
            mupdf.ll_fz_begin_metatext(self._target, kind, text)

    def end_metatext(self, _context: Any) -> None:
        if self._passed_on and self._passed_on.pop():
            mupdf.ll_fz_end_metatext(self._target)
        if self._replacement is not None and len(self._passed_on) == self._replacement_depth:
            self._replacement = None
            self._watch_graphics(False)


def _correct(span: Any, items: internals.TextItems, characters: dict[tuple[int, str], int]) -> None:
    corrected = False
    for index, (glyph_id, claim) in enumerate(zip(items.glyph_ids, _claims(items), strict=True)):
        continues = glyph_id == NO_GLYPH
        corrected = corrected if continues else (glyph_id, claim) in characters
        if corrected:
            internals.set_unicode(span, index, NO_CHARACTER if continues else characters[glyph_id, claim])
