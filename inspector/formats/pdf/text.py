"""A page's text layer, as glyph runs in the order of the file."""

from __future__ import annotations

import functools
import itertools
import math
import operator
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import pymupdf
from pymupdf import mupdf

from inspector.formats.pdf.drawing import PagePlayer, TextRecording
from inspector.formats.pdf.filters.clusters import AVERAGE_GLYPH, NARROWEST_GLYPH, ClusterCodes
from inspector.formats.pdf.internals import NativeTextLines
from inspector.model import Box, Style
from inspector.page.glyphs.assembly import assembled
from inspector.page.glyphs.runs import (
    CLIP_MODE,
    FILL_AND_STROKE_MODE,
    FILL_MODE,
    INVISIBLE_MODE,
    STROKE_MODE,
    TYPE_3,
    UNMAPPED,
    Glyph,
    GlyphRun,
    font_name,
)
from inspector.page.glyphs.spacing import has_odd_gaps
from inspector.page.judged_page import Span
from inspector.page.producers import BOLD_FONT, ITALIC_FONT, MONOSPACE_FONT
from inspector.text.scripts import SHAPED

_INK = mupdf.FZ_STEXT_FILLED | mupdf.FZ_STEXT_STROKED
_PAINT = _INK | mupdf.FZ_STEXT_CLIPPED
_MODES = {mupdf.FZ_STEXT_FILLED: FILL_MODE, mupdf.FZ_STEXT_STROKED: STROKE_MODE, _INK: FILL_AND_STROKE_MODE}
_WIDEST_GLYPH = 3  # In ems. No script's average glyph is wider, so a Type 3 font with wider ones misstates its size.
_TELLING_LENGTH = 4  # Glyphs. Fewer may all be narrow ones.
_SPACE_WIDTHS = 6  # A line's real spaces have fewer different widths: the font's own, and a few that MuPDF adds.
_ENOUGH_SPACES = 5  # A line with this many spaces shows how the file makes them.
_ASCENT, _DESCENT = 0.85, 0.25  # In ems: the usual extent of a line above and below its baseline.
_VERTICAL_ASCENT = 0.88  # In ems: from the top of a glyph in vertical writing to its baseline (PDF 32000-1, 9.7.4.3).
_TALLEST = 1.45  # In ems. A taller box comes from wrong metrics in the font.
_SAME_BASELINE = 0.5  # Points. A larger step starts a superscript or a subscript.
_ROUNDING = 0.05  # Points.
_TEXT_RISE = 0.15  # In ems. Within one style, a smaller step is only the slope of a line.

_style_key = operator.itemgetter("font", "size", "color", "alpha")
_LineKey = tuple[int, int]  # A line's block, and its place in that block.


@functools.lru_cache(maxsize=4096)
def _style(font: str, size: float, colour: int, flags: int, paint: int) -> Style:
    """Font descriptors often lack their flags, so the font's name counts too."""
    name = font_name(font)
    bold = bool(flags & pymupdf.TEXT_FONT_BOLD or BOLD_FONT.search(name)) or paint & _INK == _INK
    italic = bool(flags & pymupdf.TEXT_FONT_ITALIC or ITALIC_FONT.search(name))
    monospace = bool(flags & pymupdf.TEXT_FONT_MONOSPACED or MONOSPACE_FONT.search(name)) and paint != 0
    mode = _MODES.get(paint & _INK, CLIP_MODE if paint else INVISIBLE_MODE)
    return Style(name, round(size, 2), colour, bold, italic, monospace, mode, "pymupdf")


def _angle(line: dict[str, Any]) -> int:
    x, y = line["dir"]
    return 0 if x == 1 else round(math.degrees(math.atan2(y, x))) % 360


def _glyph(char: dict[str, Any], level: bool, clusters: Mapping[int, str]) -> Glyph:
    """The box of a glyph that is slanted by its matrix is made upright, or it would hide the gaps beside it."""
    (x0, y0, x1, y1), (x, y) = char["bbox"], char["origin"]
    if level and x - x0 > _ROUNDING and y1 > y and not char["synthetic"]:
        right = x1 - (x - x0) / (y1 - y) * (y - y0)
        x0, x1 = (x, max(right, x)) if right > x - _ROUNDING else (x0, x1)
    return Glyph(char["c"].translate(clusters), Box(x0, y0, x1, y1), (x, y), char["synthetic"])


def _refitted(run: GlyphRun) -> GlyphRun:
    """A horizontal or vertical run with boxes that fit its glyphs. A Type 3 font's size is corrected too."""
    span, size = run.span, run.size
    vertical = span.angle % 180 != 0
    advance = (span.box.height if vertical else span.box.width) / len(span.text)
    if run.font.startswith(TYPE_3) and advance > _WIDEST_GLYPH * size:
        size = round(advance / AVERAGE_GLYPH)
    x, y = span.origin
    baseline = x if vertical else y
    before, after = (_ASCENT, _DESCENT) if span.angle in (0, 270) else (_DESCENT, _ASCENT)
    start, end = baseline - before * size, baseline + after * size

    def fit(box: Box) -> Box:
        return Box(start, box.y0, end, box.y1) if vertical else Box(box.x0, start, box.x1, end)

    def glyphs() -> list[Glyph]:
        return [glyph._replace(box=fit(glyph.box)) for glyph in run.glyphs()]

    return run._replace(span=span._replace(box=fit(span.box), style=span.style._replace(size=size)), glyphs=glyphs)


def _on_vertical_ink(run: GlyphRun, direction: tuple[float, float]) -> GlyphRun:
    """A run in vertical writing mode with its boxes on its ink, and its origins where its glyphs are painted from.

    MuPDF starts each box at the glyph's level baseline, nearly an em too late, and takes the box's end for the origin.
    """
    across, down = direction
    left, up = across * _VERTICAL_ASCENT * run.size, down * _VERTICAL_ASCENT * run.size

    def moved(glyph: Glyph) -> Glyph:
        box, (x, y) = glyph.box, glyph.origin
        half = ((x - (box.x0 + box.x1) / 2) * across) + ((y - (box.y0 + box.y1) / 2) * down)
        if half <= 0:
            return glyph
        box = Box(box.x0 - left, box.y0 - up, box.x1 - left, box.y1 - up)
        return glyph._replace(box=box, origin=(x - 2 * half * across, y - 2 * half * down))

    return run.made_of(list(map(moved, run.glyphs())))


def _overstates_size(span: dict[str, Any]) -> bool:
    """A Type 3 font that has a name cannot be told from other fonts here, except by its widths."""
    (x0, y0, x1, y1), size, text = span["bbox"], span["size"], span["text"]
    if x1 - x0 >= NARROWEST_GLYPH * size * len(text) or y1 - y0 > 2 * _TALLEST * size:
        return False
    return sum(map(str.isalnum, text)) >= _TELLING_LENGTH


def _cut_at_text_rise(run: GlyphRun) -> list[GlyphRun]:
    """MuPDF starts no span where only the baseline changes."""
    baselines = [glyph.origin[1] for glyph in run.glyphs()]
    steps = [abs(one - last) > _TEXT_RISE * run.size for last, one in itertools.pairwise(baselines)]
    return [piece for _, piece in run.split(itertools.accumulate(steps, initial=0))] if any(steps) else [run]


def _letters_mapped_to_spaces(blank: GlyphRun) -> list[GlyphRun]:
    """Spaces of many different widths are letters that the font's map calls spaces. They become unmapped glyphs."""
    glyphs = blank.glyphs() if len(blank.span.text) >= _SPACE_WIDTHS and not blank.inkless else ()
    if len({round(glyph.box.width, 1) for glyph in glyphs}) < _SPACE_WIDTHS:
        return []
    return [blank.made_of([glyph._replace(text=UNMAPPED) for glyph in glyphs])]


def _with_jump(run: GlyphRun) -> GlyphRun:
    """A run of a line that has gaps in place of spaces. Where it has several words, they are examined later."""
    text = run.span.text
    has_jump = " " in text.strip() or (text.endswith(" ") and run.glyphs()[-1].inferred)
    return run._replace(span=run.span._replace(has_jump=has_jump))


def _style_ranges(spans: list[dict[str, Any]], angle: int) -> Iterator[tuple[int, int]]:
    """The ranges of spans that have one style. MuPDF also starts a span at each wide space and change of direction."""
    start = 0
    for index in range(1, len(spans)):
        span, first = spans[index], spans[start]
        if span["text"] != " " and (
            _style_key(span) != _style_key(first)
            or (span["char_flags"] ^ first["char_flags"]) & _PAINT
            or (not angle and abs(span["origin"][1] - first["origin"][1]) > _SAME_BASELINE)
        ):
            yield start, index
            start = index
    yield start, len(spans)


class _TextPageReader:
    """Turns one of PyMuPDF's text pages into glyph runs. The glyphs of a line are read when they are first needed."""

    def __init__(self, page: pymupdf.TextPage, clusters: Mapping[int, str], names: Callable[[str], str]) -> None:
        """`clusters` has the text of each character that stands for a cluster. `names` gives a font's full name."""
        self._names = names
        self._page, self._native, self._clusters = page, NativeTextLines(page), clusters
        self._with_gaps = self._native.join_words()
        blocks = page.extractDICT()["blocks"]
        self._lines = {(block["number"], at): line for block in blocks for at, line in enumerate(block["lines"])}
        self._glyphs_by_span: dict[_LineKey, list[list[Glyph]]] = {}

    def _glyphs(self, key: _LineKey, level: bool, start: int, stop: int) -> list[Glyph]:
        if key not in self._glyphs_by_span:
            self._glyphs_by_span[key] = [
                [_glyph(char, level, self._clusters) for char in span["chars"]] for span in self._native.spans(*key)
            ]
        return [glyph for span in self._glyphs_by_span[key][start:stop] for glyph in span]

    def _word_gaps(self) -> dict[_LineKey, list[float]]:
        """The room between the words of each line."""
        gaps, last_right = defaultdict(list), 0.0
        for left, _, right, _, _, block, line, word_number in self._page.extractWORDS():
            if word_number:
                gaps[block, line].append(left - last_right)
            last_right = right
        return gaps

    def _line(self, number: int, key: _LineKey, line: dict[str, Any]) -> list[GlyphRun]:
        found = []
        angle, spans = _angle(line), line["spans"]
        for start, stop in _style_ranges(spans, angle) if len(spans) > 1 else [(0, 1)] * len(spans):
            first = spans[start]
            text, box, (x, y), font = first["text"], Box._make(first["bbox"]), first["origin"], first["font"]
            if stop - start > 1:
                text = "".join([span["text"] for span in spans[start:stop]])
                box = Box.around([span["bbox"] for span in spans[start:stop] if span["text"] != " "] or [box])
            text = text.translate(self._clusters) if self._clusters else text
            origin = box.x0 if not angle and box.x0 < x else x, y
            name, paint = self._names(font), first["char_flags"] & _PAINT
            style = _style(name, first["size"], first["color"], first["flags"], paint)
            glyphs = functools.partial(self._glyphs, key, not angle, start, stop)
            run = GlyphRun(Span(text, box, origin, style, angle), glyphs, font, first["alpha"] / 255, number)
            if line["wmode"]:
                run = _on_vertical_ink(run, line["dir"])
            misfit = font.startswith(TYPE_3) or (not angle and box.y1 - box.y0 > _TALLEST * first["size"])
            extent = max(first["ascender"] - first["descender"], 1)  # PyMuPDF makes every box at least an em high.
            uneven = not angle and box.height > (extent + _TEXT_RISE) * first["size"]
            for piece in _cut_at_text_rise(run) if uneven else (run,):
                found.append(_refitted(piece) if misfit and not angle % 90 else piece)
        return found

    def _prints_spaces(self, keys: Sequence[_LineKey], lines: Sequence[list[GlyphRun]]) -> bool:
        """Whether the file has spaces of its own. Where it only leaves gaps, MuPDF's spaces need no repair."""
        wordiest = max(itertools.chain(*lines), key=lambda run: run.span.text.count(" "), default=None)
        spaces = 0
        for synthetic in self._native.synthetic_spaces(*keys[wordiest.line]) if wordiest else ():
            if not synthetic:
                return True
            spaces += 1
        return spaces < _ENOUGH_SPACES

    def _has_jump(self, key: _LineKey) -> bool:
        """Whether a line may have a gap in place of a space. It is read in full only on a page that shows some."""
        is_likely = len(self._with_gaps) > 1 or any(span["text"] == " " for span in self._lines[key]["spans"])
        return key in self._with_gaps or (is_likely and any(self._native.synthetic_spaces(*key)))

    def needs_clusters(self) -> bool:
        """Whether the page has text that MuPDF assembles wrongly without a `ClusterFilter`."""
        spans = [span for line in self._lines.values() for span in line["spans"]]
        foreign = "".join([text for span in spans if not (text := span["text"]).isascii()])
        telling = [span for span in spans if len(span["text"]) >= _TELLING_LENGTH]
        return bool(SHAPED.search(foreign)) or any(map(_overstates_size, telling))

    def runs(self) -> list[GlyphRun]:
        keyed = self._lines
        lines = [self._line(number, key, line) for number, (key, line) in enumerate(keyed.items())]
        gaps = self._word_gaps() if self._prints_spaces(list(keyed), lines) else {}
        odd_gaps = set()
        for number, (key, runs) in enumerate(zip(keyed, lines, strict=True)):
            if not any(run.span.text.strip() for run in runs):
                lines[number] = [piece for run in runs for piece in _letters_mapped_to_spaces(run)]
            elif key in gaps and has_odd_gaps(gaps[key], max([run.size for run in runs])):
                odd_gaps.add(number)
            if key in gaps and self._has_jump(key):
                lines[number] = list(map(_with_jump, lines[number]))
        return assembled(lines, odd_gaps)


def read_glyph_runs(
    player: PagePlayer, *, codes_as_letters: bool = False, all_layers: bool = False, played: TextRecording | None = None
) -> list[GlyphRun]:
    """Ligatures become letters. A glyph without a Unicode value becomes U+FFFD, or its code if so asked."""
    flags = pymupdf.TEXT_CID_FOR_UNKNOWN_UNICODE if codes_as_letters else 0
    reader = _TextPageReader(player.text(flags, all_layers, played=played), {}, player.font_name)
    if reader.needs_clusters():
        codes = ClusterCodes()
        reader = _TextPageReader(player.text(flags, all_layers, codes), codes.texts, player.font_name)
    return reader.runs()
