"""Text that MuPDF leaves out of a page's text and other extractors return: it has no size, or no colourant."""

from __future__ import annotations

import math
import sys
from collections.abc import Iterator, Sequence
from typing import Any

import pymupdf
from pymupdf import mupdf

from inspector.formats.pdf import internals
from inspector.model import Box, Style
from inspector.page.glyphs.runs import FILL_MODE, INVISIBLE_MODE, UNMAPPED, Glyph, GlyphRun, extra_pieces, font_name
from inspector.page.judged_page import Span

# Square points. MuPDF drops a glyph whose box rounds to nothing, and that can happen from this size down.
_NO_AREA = 0.0005 * 0.0005
_SPOT = 0.5  # Points around such a glyph's origin, so that a finding has a place to show.
_LONGEST_STEP = 20  # Points from one glyph of a line to the next.


def _collapsed_spans(text: Any, matrix: Any) -> Iterator[Any]:
    """The spans whose matrix leaves them no area, as a font size or a horizontal scaling of 0 does."""
    spans = zip(internals.text_spans(text), internals.span_areas(text, matrix), strict=True)
    return (span for span, area in spans if area < _NO_AREA)


def has_collapsed_glyphs(text: Any, matrix: Any) -> bool:
    """Takes the arguments of a device's call for text."""
    return any(map(_NO_AREA.__gt__, internals.span_areas(text, matrix)))


def _run(glyphs: Sequence[Glyph], font: str, line: int) -> GlyphRun:
    style = Style(font_name(font), 0, render_mode=FILL_MODE, engine="pymupdf")
    text, box = "".join([glyph.text for glyph in glyphs]), Box.around(glyph.box for glyph in glyphs)
    return GlyphRun(Span(text, box, glyphs[0].origin, style), lambda: glyphs, font, 1, line)


class _CollapsedTextRecorder(mupdf.FzDevice2):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.runs: list[GlyphRun] = []
        for name in ("fill_text", "stroke_text", "clip_text", "ignore_text"):
            getattr(self, f"use_virtual_{name}")()

    def fill_text(self, _context: Any, text: Any, matrix: Any, *_: Any) -> None:
        for span in _collapsed_spans(text, matrix):
            lines: list[list[Glyph]] = []
            for item in map(mupdf.FzTextSpan(span).items, range(span.len)):
                x = item.x * matrix.a + item.y * matrix.c + matrix.e
                y = item.x * matrix.b + item.y * matrix.d + matrix.f
                letter = chr(item.ucs) if 0 < item.ucs <= sys.maxunicode else UNMAPPED
                if not lines or math.dist((x, y), lines[-1][-1].origin) > _LONGEST_STEP:
                    lines.append([])
                lines[-1].append(Glyph(letter, Box(x, y, x, y).grown(_SPOT), (x, y)))
            for glyphs in lines:
                run = _run(glyphs, mupdf.ll_fz_font_name(span.font), len(self.runs))
                # Text that is both filled and stroked comes twice.
                if run.span.text.strip() and not (self.runs and self.runs[-1].span == run.span):
                    self.runs.append(run)

    clip_text = ignore_text = fill_text

    def stroke_text(self, context: Any, text: Any, _stroke: Any, matrix: Any, *_: Any) -> None:
        self.fill_text(context, text, matrix)


def _appended(runs: Sequence[GlyphRun], more: Sequence[GlyphRun]) -> list[GlyphRun]:
    first = max((run.line for run in runs), default=0) + 1
    return [*runs, *(run._replace(line=first + run.line) for run in more)]


def with_collapsed_text(runs: Sequence[GlyphRun], page: pymupdf.Page) -> list[GlyphRun]:
    """The runs, followed by the page's text that has no size."""
    recorder = _CollapsedTextRecorder()
    mupdf.fz_run_page_contents(page.this, recorder, mupdf.FzMatrix(), mupdf.FzCookie())
    mupdf.fz_close_device(recorder)
    # MuPDF keeps some of these glyphs, each as a line of its own.
    spots = {(round(glyph.origin[0]), round(glyph.origin[1])) for run in recorder.runs for glyph in run.glyphs()}

    def is_recorded(run: GlyphRun) -> bool:
        return not run.size and any((round(one.origin[0]), round(one.origin[1])) in spots for one in run.glyphs())

    return _appended([run for run in runs if not is_recorded(run)], recorder.runs)


def with_inkless_text(runs: Sequence[GlyphRun], painted: Sequence[GlyphRun]) -> list[GlyphRun]:
    """The runs, followed by the text that comes out only if the colourant None is painted."""
    inkless = [
        run._replace(span=run.span._replace(style=run.span.style._replace(render_mode=INVISIBLE_MODE)))
        for run in extra_pieces(painted, runs)
    ]
    return _appended(runs, inkless)
