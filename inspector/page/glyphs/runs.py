"""Glyph runs: spans that know their glyphs, so that they can be cut anywhere."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from inspector.model import Box, Layer
from inspector.model.reasons import Reason
from inspector.page.judged_page import Span
from inspector.text.words import text_width

K = TypeVar("K")

FILL_MODE, STROKE_MODE, FILL_AND_STROKE_MODE, INVISIBLE_MODE, CLIP_MODE = 0, 1, 2, 3, 7  # PDF 32000-1, 9.3.6
TYPE_3 = "Type3"  # The name of a font whose glyphs are small drawings starts with this.
UNMAPPED = "\ufffd"  # The text of a glyph that has no Unicode value.
WHOLE_PAGE = 0.9  # A shape or a picture that takes this share of the page is its background.
_MARGIN = 0.08  # As a share of the page's size. The body of a page starts further in.
_SUBSET_TAG = 6  # Letters before the plus sign in the name of a subset (PDF 32000-1, 9.6.4).


def font_name(font: str) -> str:
    """A font's name without the tag of a subset."""
    return font[_SUBSET_TAG + 1 :] if font.startswith("+", _SUBSET_TAG) else font


class Glyph(NamedTuple):
    text: str
    box: Box
    origin: tuple[float, float]
    inferred: bool = False  # It is a space that stands for a gap, and is not in the file.
    overprinted: bool = False  # The same glyph is printed again in its place.


class GlyphRun(NamedTuple):
    span: Span
    glyphs: Callable[[], Sequence[Glyph]]  # Read on demand, because they cost more than all else on a plain page.
    font: str  # With its subset tag, because each subset has a character map of its own.
    opacity: float
    line: int  # Runs with the same number were printed one after another along one baseline.
    ocr_layer: bool = False  # It is not visible itself, but transcribes a picture of its words.
    annotation: int | None = None  # The place among the page's annotations of the one that draws it.

    @property
    def inkless(self) -> bool:
        """Whether it is printed without ink."""
        return self.span.style.render_mode in (INVISIBLE_MODE, CLIP_MODE) or self.opacity == 0

    @property
    def size(self) -> float:
        return self.span.style.size or 0

    @property
    def baseline(self) -> float:
        """How far down its baseline lies, once the page is turned so that the run reads rightwards."""
        (x, y), angle = self.span.origin, self.span.angle
        return y if not angle else self.upright(Box(x, y, x, y)).y0

    def upright(self, box: Box) -> Box:
        """Where a box lies once the page is turned by right angles, so that the run reads rightwards."""
        match self.span.angle:
            case 90:
                return Box(box.y0, -box.x1, box.y1, -box.x0)
            case 180:
                return Box(-box.x1, -box.y1, -box.x0, -box.y0)
            case 270:
                return Box(-box.y1, box.x0, -box.y0, box.x1)
        return box

    def reading(self, text: str, box: Box, origin: tuple[float, float] | None = None) -> GlyphRun:
        """A run in this one's style, and by default on its baseline, whose one glyph has this text and box."""
        return self.made_of([Glyph(text, box, origin or self.span.origin)])

    def moved_to(self, layer: Layer, reason: Reason | None) -> GlyphRun:
        return self._replace(span=self.span._replace(layer=layer, reason=reason))

    def made_of(self, glyphs: Sequence[Glyph]) -> GlyphRun:
        """The part of this run that has these glyphs. Spaces at its ends take no room in its box."""
        old, inked = self.span, [glyph for glyph in glyphs if not glyph.text.isspace()] or glyphs
        text, box = "".join([glyph.text for glyph in glyphs]), Box.around([glyph.box for glyph in inked])
        x, y = inked[0].origin
        origin = x if old.angle else box.x0, y
        jumps = any(glyph.inferred for glyph in glyphs)
        span = Span(text, box, origin, old.style, old.angle, old.layer, old.confidence, old.reason, old.claims, jumps)
        return GlyphRun(span, lambda: glyphs, self.font, self.opacity, self.line, self.ocr_layer, self.annotation)

    def split(self, keys: Iterable[K]) -> Iterator[tuple[K, GlyphRun]]:
        """Cut the run wherever the key changes. There is one key for each glyph."""
        for key, group in itertools.groupby(zip(keys, self.glyphs(), strict=True), lambda pair: pair[0]):
            yield key, self.made_of([glyph for _, glyph in group])

    def words(self) -> list[GlyphRun]:
        """The run cut into words. Each word keeps the space that follows it."""
        if " " not in self.span.text.strip():
            return [self]
        groups: list[list[Glyph]] = [[]]
        inked = ended = False
        for glyph in self.glyphs():
            space = glyph.text.isspace()
            if ended and not space:
                groups.append([])
            groups[-1].append(glyph)
            inked, ended = inked or not space, inked and space
        return [self.made_of(group) for group in groups]

    def splittable_span(self) -> Span:
        """Its span, with the means to find its words."""
        if " " not in self.span.text:
            return self.span
        return self.span._replace(split=lambda: [word.span for word in self.words()])


def text_of(runs: Iterable[GlyphRun]) -> str:
    """The words of these runs, joined by single spaces."""
    lines = itertools.groupby(runs, lambda run: run.line)
    return " ".join(" ".join("".join([run.span.text for run in line]) for _, line in lines).split())


def extra_pieces(runs: Iterable[GlyphRun], known: Iterable[GlyphRun]) -> list[GlyphRun]:
    """The pieces of these runs that another reading of the page lacks. Those that are only spaces are left out."""
    unmatched = Counter((glyph.text, glyph.origin) for run in known for glyph in run.glyphs())

    def is_extra(glyph: Glyph) -> bool:
        unmatched[glyph.text, glyph.origin] -= 1
        return unmatched[glyph.text, glyph.origin] < 0

    pieces = (piece for run in runs for extra, piece in run.split(map(is_extra, run.glyphs())) if extra)
    return [piece for piece in pieces if piece.span.text.strip()]


def text_amount(runs: Iterable[GlyphRun]) -> int:
    """How much text these runs hold, in Latin characters."""
    return text_width("".join([run.span.text for run in runs]))


def in_margin(runs: Iterable[GlyphRun], page: Box) -> bool:
    """Whether all of these runs lie outside the body of the page, as stamps and running headers do."""
    body = Box(page.x1 * _MARGIN, page.y1 * _MARGIN, page.x1 * (1 - _MARGIN), page.y1 * (1 - _MARGIN))
    return not any(run.span.box.overlap(body) for run in runs)


def may_be_alphanumeric(character: str) -> bool:
    """Whether it is a letter or a digit, or an unmapped glyph that may be one."""
    return character.isalnum() or character == UNMAPPED or character < " "
