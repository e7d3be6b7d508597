"""A page's text layer, as passages in the order of the file."""

from __future__ import annotations

import functools
import itertools
import math
import operator
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import pymupdf
from pymupdf import mupdf

from inspector.formats.pdf.reading.direction import RIGHT_TO_LEFT, in_logical_order
from inspector.formats.pdf.reading.drawing import Drawing
from inspector.formats.pdf.reading.passages import CLIP_MODE, INVISIBLE_MODE, TYPE_3, Glyph, Passage, font_name
from inspector.formats.pdf.reading.repairs import NO_ROOM, WIDE_GAP, respace
from inspector.model import Box, Style
from inspector.page.judged_page import Span

_looks = operator.itemgetter("font", "size", "color", "alpha")
# Font descriptors often lack the flags, so names count too. The short ones are TeX's.
_BOLD = re.compile(r"bold|black|heavy|demi(?!light)|-medi(?!um)|[-,.](bd|b|bi)$|^(cm|ec|sf)(ss)?bx|^cmb\d|^cmmib", re.I)
_ITALIC = re.compile(r"ital|obli|slant|-(bold|semibold|light)?it$|[.-]b?i$|^(cm|ec|sf)(bx)?(ti|sl)|^cmmi|^cmitt", re.I)
_MONOSPACE = re.compile(r"mono(?!type)|courier|consol|menlo|typewriter|nimbusmon|^(cm|ec|sf|tx)(i|sl)?tt", re.I)
_INK = mupdf.FZ_STEXT_FILLED | mupdf.FZ_STEXT_STROKED
_PAINT = _INK | mupdf.FZ_STEXT_CLIPPED
_MODES = {mupdf.FZ_STEXT_FILLED: 0, mupdf.FZ_STEXT_STROKED: 1, _INK: 2}
# No script's average glyph is this many times as wide as the font's size. Type 3 fonts can state any size.
_WIDEST_GLYPH = 3
_KINDS_OF_SPACE = 6  # Widths in one line. A font has one space, and MuPDF adds a few for gaps.
_SPACE = ord(" ")
_WORDY = 5  # Spaces in a line: enough to show how the file makes them.
# As shares of the font's size: the usual extent of a line, and the most that one is believed to have.
_ASCENT, _DESCENT, _TALLEST = 0.85, 0.25, 1.45


@functools.lru_cache(maxsize=4096)
def _style(font: str, size: float, colour: int, flags: int, paint: int) -> Style:
    name = font_name(font)
    bold = bool(flags & pymupdf.TEXT_FONT_BOLD or _BOLD.search(name)) or paint & _INK == _INK
    italic = bool(flags & pymupdf.TEXT_FONT_ITALIC or _ITALIC.search(name))
    monospace = bool(flags & pymupdf.TEXT_FONT_MONOSPACED or _MONOSPACE.search(name)) and paint != 0
    mode = _MODES.get(paint & _INK, CLIP_MODE if paint else INVISIBLE_MODE)
    return Style(name, round(size, 2), colour, bold, italic, monospace, mode, "pymupdf")


def _angle(line: dict[str, Any]) -> int:
    x, y = line["dir"]
    return 0 if x == 1 else round(math.degrees(math.atan2(y, x))) % 360


def _refitted(passage: Passage) -> Passage:
    """A level or upright passage with boxes, and in a Type 3 font a size, that fit its glyphs, whatever is stated."""
    span, size = passage.span, passage.size
    upright = span.angle % 180 != 0
    advance = (span.box.height if upright else span.box.width) / len(span.text)
    if passage.font.startswith(TYPE_3) and advance > _WIDEST_GLYPH * size:
        size = round(2 * advance)
    baseline = span.origin[0 if upright else 1]
    before, after = (_ASCENT, _DESCENT) if span.angle in (0, 270) else (_DESCENT, _ASCENT)
    start, end = baseline - before * size, baseline + after * size

    def fit(box: tuple[float, float, float, float]) -> Box:
        return Box(start, box[1], end, box[3]) if upright else Box(box[0], start, box[2], end)

    def glyphs() -> list[Glyph]:
        return [Glyph(text, fit(box), origin) for text, box, origin in passage.glyphs()]

    return passage._replace(span=span._replace(box=fit(span.box), style=span.style._replace(size=size)), glyphs=glyphs)


def _chain(link: Any) -> list[Any]:
    """One of MuPDF's linked lists. Its own iterators take ten times as long."""
    found = []
    while link:
        found.append(link)
        link = link.next
    return found


def _unmasked(blank: Passage) -> list[Passage]:
    """Spaces of many widths are letters that a font's map calls spaces."""
    glyphs = blank.glyphs() if len(blank.span.text) >= _KINDS_OF_SPACE and not blank.invisible else ()
    if len({round(glyph.box[2] - glyph.box[0], 1) for glyph in glyphs}) < _KINDS_OF_SPACE:
        return []
    return [blank.made_of([glyph._replace(text="\ufffd") for glyph in glyphs])]


class _Reading:
    def __init__(self, page: pymupdf.TextPage) -> None:
        self._page = page
        self._read: dict[int, list[list[Glyph]]] = {}
        self._keys: list[tuple[int, int]] = []  # Of each line: its block, and its place in that.
        self._native_lines: dict[int, list[Any]] = {}

    @functools.cached_property
    def _native_blocks(self) -> list[Any]:
        return _chain(self._page.this.m_internal.first_block)

    def _native_line(self, line: int) -> Any:
        block, at = self._keys[line]
        if block not in self._native_lines:
            self._native_lines[block] = _chain(mupdf.FzStextBlock(self._native_blocks[block]).begin().m_internal)
        return self._native_lines[block][at]

    def _spans(self, number: int) -> list[dict[str, Any]]:
        """`extractRAWDICT` gives these for every line of the page, which takes longer than all the rest."""
        found: dict[str, Any] = {}
        line = mupdf.FzStextLine(self._native_line(number))
        scratch, everywhere = mupdf.fz_new_buffer(16), mupdf.FzRect(mupdf.FzRect.Fixed_INFINITE)
        pymupdf.extra.JM_make_spanlist(found, line, True, scratch, everywhere)
        spans: list[dict[str, Any]] = found["spans"]
        return spans

    def _glyphs(self, line: int, start: int, stop: int) -> list[Glyph]:
        if line not in self._read:
            chars = (span["chars"] for span in self._spans(line))
            self._read[line] = [[Glyph(char["c"], char["bbox"], char["origin"]) for char in span] for span in chars]
        return [glyph for span in self._read[line][start:stop] for glyph in span]

    def _word_gaps(self) -> dict[tuple[int, int], list[float]]:
        """The room between the words of each line, by its block and its place in that."""
        gaps = defaultdict(list)
        for before, word in itertools.pairwise(self._page.extractWORDS()):
            if word[7]:
                gaps[word[5:7]].append(word[0] - before[2])
        return gaps

    def _line(self, number: int, line: dict[str, Any]) -> list[Passage]:
        found = []
        angle, spans = _angle(line), line["spans"]
        for start, stop in _alike(spans, angle) if len(spans) > 1 else [(0, 1)] * len(spans):
            first = spans[start]
            text, box, origin, font = first["text"], first["bbox"], first["origin"], first["font"]
            if stop - start > 1:
                text = "".join([span["text"] for span in spans[start:stop]])
                box = Box.around([span["bbox"] for span in spans[start:stop] if span["text"] != " "] or [box])
            if not angle and box[0] < origin[0]:
                origin = box[0], origin[1]
            style = _style(font, first["size"], first["color"], first["flags"], first["char_flags"] & _PAINT)
            glyphs = functools.partial(self._glyphs, number, start, stop)
            passage = Passage(Span(text, Box(*box), origin, style, angle), glyphs, font, first["alpha"] / 255, number)
            misfit = font.startswith(TYPE_3) or (not angle and box[3] - box[1] > _TALLEST * first["size"])
            found.append(_refitted(passage) if misfit and not angle % 90 else passage)
        return found

    def _prints_spaces(self, lines: Sequence[list[Passage]]) -> bool:
        """Whether the file has spaces of its own. TeX leaves gaps, and MuPDF's spaces for those need no repair."""
        wordiest = max(itertools.chain(*lines), key=lambda one: one.span.text.count(" "), default=None)
        chars = _chain(self._native_line(wordiest.line).first_char) if wordiest else []
        spaces = [char.flags & mupdf.FZ_STEXT_SYNTHETIC for char in chars if char.c == _SPACE]
        return len(spaces) < _WORDY or not all(spaces)

    def passages(self) -> list[Passage]:
        blocks = self._page.extractDICT()["blocks"]
        keyed = {(block["number"], at): line for block in blocks for at, line in enumerate(block["lines"])}
        self._keys = list(keyed)
        lines = [self._line(number, line) for number, line in enumerate(keyed.values())]
        gaps = self._word_gaps() if self._prints_spaces(lines) else {}
        found = []
        for key, passages in zip(keyed, lines, strict=True):
            text = "".join([passage.span.text for passage in passages])
            if not text.strip():
                found += [piece for passage in passages for piece in _unmasked(passage)]
                continue
            odd = key in gaps and _are_odd(gaps[key], max([passage.size for passage in passages]))
            if not text.isascii() and not passages[0].span.angle and RIGHT_TO_LEFT.search(text):
                passages = in_logical_order(passages)
            elif " " in text and (odd or passages[0].span.angle or text.startswith(" ") or text.endswith("  ")):
                passages = respace(passages)
            found += passages
        return found


def _are_odd(gaps: Sequence[float], size: float) -> bool:
    return not NO_ROOM * size < min(gaps) <= max(gaps) < WIDE_GAP * size


def _alike(spans: list[dict[str, Any]], angle: int) -> Iterator[tuple[int, int]]:
    """The ranges of spans that look alike. MuPDF also starts a span at each wide space and change of direction."""
    start = 0
    for index in range(1, len(spans)):
        span, first = spans[index], spans[start]
        if span["text"] != " " and (
            _looks(span) != _looks(first)
            or (span["char_flags"] ^ first["char_flags"]) & _PAINT
            or (not angle and abs(span["origin"][1] - first["origin"][1]) > 0.5)
        ):
            yield start, index
            start = index
    yield start, len(spans)


def read_passages(drawing: Drawing, *, guess: bool = False, all_layers: bool = False) -> list[Passage]:
    """Ligatures become letters. A glyph without a Unicode value becomes U+FFFD, or its code if `guess` is set."""
    return _Reading(drawing.text(pymupdf.TEXT_CID_FOR_UNKNOWN_UNICODE if guess else 0, all_layers)).passages()
