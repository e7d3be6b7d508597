"""Spans together with their glyphs, so that they can be cut anywhere."""

from __future__ import annotations

import itertools
import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from inspector.model import Box, Layer
from inspector.page.judged_page import Span

K = TypeVar("K")
_MARGIN = 0.08  # Of the page's size: its body starts further in.
WHOLE_PAGE = 0.9  # A shape or a picture that takes this share of the page is its background.
_WIDE = re.compile(r"[\u2e80-\ud7ff]")
INVISIBLE_MODE, CLIP_MODE = 3, 7  # PDF 32000-1, 9.3.6
TYPE_3 = "Type3"  # How MuPDF's name for a font of that kind starts.


def font_name(font: str) -> str:
    """A font's name without the prefix of a subset (PDF 32000-1, 9.6.4)."""
    return font[7:] if font[6:7] == "+" else font


class Glyph(NamedTuple):
    text: str
    box: tuple[float, float, float, float]
    origin: tuple[float, float]


class Passage(NamedTuple):
    span: Span
    glyphs: Callable[[], Sequence[Glyph]]  # On demand: they cost more than all else on a plain page.
    font: str  # With its subset prefix, because each subset has a character map of its own.
    opacity: float
    line: int  # Passages with the same number were printed in one go along one baseline.
    transcript: bool = False  # It is not seen itself, but stands for a picture of its words.

    @property
    def invisible(self) -> bool:
        """Whether it is printed without ink."""
        return self.span.style.render_mode in (INVISIBLE_MODE, CLIP_MODE) or self.opacity == 0

    @property
    def size(self) -> float:
        return self.span.style.size or 0

    def moved_to(self, layer: Layer, reason: str | None) -> Passage:
        return self._replace(span=self.span._replace(layer=layer, reason=reason))

    def made_of(self, glyphs: Sequence[Glyph]) -> Passage:
        """The part of this passage that has these glyphs. Spaces at its ends take no room in its box."""
        inked = [glyph for glyph in glyphs if not glyph.text.isspace()] or glyphs
        x0, y0, x1, y1 = zip(*[glyph.box for glyph in inked], strict=True)
        text, box = "".join([glyph.text for glyph in glyphs]), Box(min(x0), min(y0), max(x1), max(y1))
        origin = inked[0].origin if self.span.angle else (box.x0, inked[0].origin[1])
        return Passage(Span(text, box, origin, *self.span[3:]), lambda: glyphs, *self[2:])

    def split(self, keys: Iterable[K]) -> Iterator[tuple[K, Passage]]:
        """Cut it wherever the key changes; there is one key for each glyph."""
        for key, group in itertools.groupby(zip(keys, self.glyphs(), strict=True), lambda pair: pair[0]):
            yield key, self.made_of([glyph for _, glyph in group])

    def words(self) -> list[Passage]:
        """Each keeps the space that follows it."""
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


def gap(first: Glyph, second: Glyph, angle: int) -> float:
    """The room between two glyphs along their baseline, whichever comes first."""
    if angle % 90:
        reach = max(math.dist(glyph.box[:2], glyph.box[2:]) for glyph in (first, second))
        return max(math.dist(first.origin, second.origin) - reach, reach / 4)
    axis = 1 if angle % 180 else 0
    return max(second.box[axis] - first.box[axis + 2], first.box[axis] - second.box[axis + 2])


def text_of(passages: Iterable[Passage]) -> str:
    """Their words on one line."""
    lines = itertools.groupby(passages, lambda passage: passage.line)
    return " ".join(" ".join("".join([passage.span.text for passage in line]) for _, line in lines).split())


def amount(passages: Iterable[Passage]) -> int:
    """Of text, in Latin characters: a Chinese, Japanese or Korean one takes the room of two."""
    text = "".join([passage.span.text for passage in passages])
    return len(text) if text.isascii() else len(text) + len(_WIDE.findall(text))


def in_margin(passages: Iterable[Passage], page: Box) -> bool:
    """Whether all of them lie outside the body of the page, as stamps and running heads do."""
    body = Box(page.x1 * _MARGIN, page.y1 * _MARGIN, page.x1 * (1 - _MARGIN), page.y1 * (1 - _MARGIN))
    return not any(passage.span.box.overlap(body) for passage in passages)
