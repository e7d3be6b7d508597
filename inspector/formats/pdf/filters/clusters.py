"""A device in front of MuPDF's text device, for pages that it would assemble wrongly.

In shaped scripts MuPDF reverses the letters of ligatures, moves marks, and spreads a syllable's ActualText over the
wrong glyphs. So each cluster goes to it as one private-use character, which it leaves alone, and is put back later.
It also judges distances by a font's stated size, so the size of a Type 3 font is corrected before it gets there.
"""

from __future__ import annotations

import functools
import math
import re
import statistics
import sys
import unicodedata
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from pymupdf import mupdf

from inspector.formats.pdf import internals
from inspector.formats.pdf.filters.calls import GRAPHICS_CALLS, NO_CHARACTER, NO_GLYPH, TEXT_CALLS
from inspector.text.scripts import RIGHT_TO_LEFT, SHAPED

NARROWEST_GLYPH = 0.2  # In ems. No script's average glyph is narrower, so such a Type 3 font misstates its size.
AVERAGE_GLYPH = 0.5  # In ems: the width from which such a font's real size is estimated.

_FIRST_CODE = 0x100000  # The last private-use plane.
_OTHER_LINE = 0.9  # In ems. Marks stand closer than this to the baseline.
_TYPE_3_CODES = 256
_PRESENTATION_FORMS = re.compile("[\ufb1d-\ufdff\ufe70-\ufefc]")


class _Item(NamedTuple):
    """One of the characters that a text operation shows."""

    span: Any
    position: int  # In its span.
    values: internals.TextItem

    def change(self, **fields: Any) -> None:
        internals.set_text_item(self.span, self.position, self.values._replace(**fields))


class ClusterCodes:
    """The private-use characters that stand for the clusters of one page."""

    def __init__(self) -> None:
        self._codes: dict[str, int] = {}
        self.texts: dict[int, str] = {}

    def code(self, text: str) -> int:
        if text not in self._codes:
            self._codes[text] = code = min(_FIRST_CODE + len(self._codes), sys.maxunicode)
            self.texts[code] = _PRESENTATION_FORMS.sub(
                lambda form: unicodedata.normalize("NFKC", form[0]).strip(), text
            )
        return self._codes[text]


def _glyphs(items: Sequence[_Item]) -> Iterator[tuple[list[_Item], str]]:
    """Each glyph's items, of which a ligature has several, and its text."""
    starts = [at for at, item in enumerate(items) if not at or item.values.glyph_id != NO_GLYPH]
    for start, stop in zip(starts, [*starts[1:], len(items)], strict=False):
        own = list(items[start:stop])
        yield own, "".join([chr(one.values.unicode) for one in own if 0 <= one.values.unicode <= sys.maxunicode])


def _places(items: Sequence[_Item]) -> list[tuple[float, float]]:
    """How far along the line and across it each item starts, in ems."""
    a, b, c, d, _, _ = internals.matrix_values(items[0].span.trm)
    scale = a * d - b * c or 1
    return [
        ((one.values.x * d - one.values.y * c) / scale, (one.values.y * a - one.values.x * b) / scale) for one in items
    ]


class ClusterFilter(mupdf.FzDevice2):  # type: ignore[misc]
    """Passes text on to `target`, after changing it in place."""

    def __init__(self, target: Any, codes: ClusterCodes) -> None:
        super().__init__()
        self._target, self._codes = internals.c_struct(target), codes
        self._scales: dict[int, float] = {}  # By font.
        self._last_text = 0
        self._waiting: str | None = None  # Shaped ActualText whose glyphs have not come yet.
        self._passed_on: list[bool] = []  # For each open metatext, whether the target was told of it.
        for name in (*TEXT_CALLS, *GRAPHICS_CALLS, "begin_metatext", "end_metatext"):
            getattr(self, f"use_virtual_{name}")()

    def _as_one(self, items: Sequence[_Item], text: str) -> None:
        """The glyph that is furthest left stands for the cluster, and gets the width of all of them."""
        starts = [along for along, _ in _places(items)] if len(items) > 1 else [0]
        wide = [at for at, one in enumerate(items) if one.values.advance and one.values.glyph_id != NO_GLYPH] or [0]
        first = min(wide, key=starts.__getitem__)
        advance = max(starts[at] + items[at].values.advance for at in wide) - starts[first]
        for item in items:
            item.change(unicode=NO_CHARACTER)
        main, code = items[first], self._codes.code(text)
        if RIGHT_TO_LEFT.match(text) and (not advance or unicodedata.category(text[0]) == "Mn"):
            # Only its ink shows which letter a mark belongs to.
            a, b, *_ = internals.matrix_values(main.span.trm)
            ink = mupdf.ll_fz_bound_glyph(main.span.font, main.values.glyph_id, mupdf.fz_identity)
            centre = (ink.x0 + ink.x1) / 2
            main.change(unicode=code, advance=0, x=main.values.x + centre * a, y=main.values.y + centre * b)
        else:
            main.change(unicode=code, advance=advance)

    def _correct_size(self, span: Any) -> None:
        font = span.font
        if (key := internals.address(font)) not in self._scales:
            codes = range(_TYPE_3_CODES) if mupdf.ll_fz_font_t3_procs(font) else ()
            widths = [width for code in codes if (width := mupdf.ll_fz_advance_glyph(font, code, 0)) > 0]
            usual = statistics.median(widths) if widths else math.inf
            self._scales[key] = usual / AVERAGE_GLYPH if usual < NARROWEST_GLYPH else 1
        if (scale := self._scales[key]) != 1:
            matrix = span.trm
            matrix.a, matrix.b, matrix.c, matrix.d = (one * scale for one in (matrix.a, matrix.b, matrix.c, matrix.d))
            for at, item in enumerate(internals.TextItems.of(span)):
                internals.set_text_item(span, at, item._replace(advance=item.advance / scale))

    def _rewrite(self, text: Any) -> None:
        items: list[_Item] = []
        for span in internals.text_spans(text):
            span.bidi_level = 0  # MuPDF would reverse the span.
            self._correct_size(span)
            items += [_Item(span, at, values) for at, values in enumerate(internals.TextItems.of(span))]
        if not items:
            return
        if self._waiting:
            across = [across for _, across in _places(items)]
            if " " not in self._waiting.strip() or max(across) - min(across) < _OTHER_LINE:
                self._as_one(items, self._waiting)
                self._waiting = None
                return
            self._pass_on_waiting()
        if not all(self._passed_on):  # These are further glyphs of a cluster that is done.
            for item in items:
                item.change(unicode=NO_CHARACTER)
        elif not self._passed_on:
            for own, claim in _glyphs(items):
                if SHAPED.search(claim) or max(claim, default="") >= chr(_FIRST_CODE):
                    self._as_one(own, claim)

    def _pass_on_waiting(self) -> None:
        if self._waiting:
            mupdf.ll_fz_begin_metatext(self._target, mupdf.FZ_METATEXT_ACTUALTEXT, self._waiting)
            self._waiting, self._passed_on[-1] = None, True

    def _text(self, name: str, _context: Any, text: Any, *rest: Any) -> None:
        # Text that is filled and then stroked comes twice. The target holds the last one, so its address is unique.
        if internals.address(text) != self._last_text:
            self._rewrite(text)
            self._last_text = internals.address(text)
        internals.pass_on(self._target, name, text, *rest)
        if name.startswith("clip"):
            mupdf.ll_fz_pop_clip(self._target)

    def _graphics(self, name: str, _context: Any, *arguments: Any) -> None:
        self._pass_on_waiting()
        internals.pass_on(self._target, name, *arguments)

    fill_text, stroke_text, clip_text, clip_stroke_text, ignore_text = map(
        functools.partial(functools.partialmethod, _text), TEXT_CALLS
    )
    fill_path, stroke_path, fill_shade, fill_image, fill_image_mask = map(
        functools.partial(functools.partialmethod, _graphics), GRAPHICS_CALLS
    )

    def begin_metatext(self, _context: Any, kind: int, text: str) -> None:
        """The glyph filter in front of this one passes on no other metatext than ActualText."""
        self._pass_on_waiting()
        is_cluster = not self._passed_on and SHAPED.search(text)
        self._passed_on.append(not is_cluster)
        if is_cluster:
            self._waiting = text
        else:
            mupdf.ll_fz_begin_metatext(self._target, kind, text)

    def end_metatext(self, _context: Any) -> None:
        self._pass_on_waiting()
        if self._passed_on and self._passed_on.pop():
            mupdf.ll_fz_end_metatext(self._target)
