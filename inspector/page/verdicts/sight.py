"""Whether a glyph is seen: the page must look different without it. This module loads numpy."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Sequence

import numpy as np

from inspector.formats.pdf.reading.evidence import Evidence
from inspector.formats.pdf.reading.marks import Mark, Paint
from inspector.formats.pdf.reading.passages import CLIP_MODE, TYPE_3, WHOLE_PAGE, Glyph, Passage, in_margin
from inspector.formats.pdf.reading.views import Pixels, Views
from inspector.model import Box, Layer
from inspector.model.geometry import MOST_NEIGHBOURS, SpatialIndex
from inspector.page.verdicts.grounds import BLACK, band, brightest, changed, colour_of, core, darkened, ground_of
from inspector.page.verdicts.hiding import Hiding, is_substance
from inspector.page.verdicts.unmapped import is_symbol_font

# A gap in a line's ink that is narrower than this share of the font's size cannot hold a letter and its spaces.
_GAP = 0.7
# A redaction's bar is at most this many times as high as its text.
_BAR = 3
# Hatching hides a glyph once it darkens this share of it. A line through a word darkens a fifth.
_HATCHED = 0.55
_LINES = 3  # More lines over one glyph are no border or underline.
# Passages that share this much of the smaller one's box lie on each other; the boxes of close lines share less.
_STACKED = 0.4
# A line that is black for this share of its height, over the width of a letter or two, may have a word blacked out.
_BLACKENED = 0.8
# In pixels. Smaller letters on a huge page leave too faint a trace to judge them by.
_LEGIBLE = 2.5
_SOLID = Paint.RECTANGLE, Paint.IMAGE


class Sight:
    def __init__(self, evidence: Evidence, views: Views, passages: Sequence[Passage]) -> None:
        self._evidence, self._views, self._passages = evidence, views, passages
        marks = evidence.marks.content + evidence.marks.annotations
        self._marks = SpatialIndex(((mark.box, mark) for mark in marks), evidence.area.height)

    @functools.cached_property
    def _printed(self) -> SpatialIndex[Passage]:
        inked = (one for one in self._passages if one.span.layer is Layer.BODY and not one.invisible)
        return SpatialIndex(
            ((one.span.box, one) for one in inked if one.span.angle % 90 == 0), self._evidence.area.height
        )

    def judge(self, passage: Passage) -> list[Passage]:
        """The passage, cut into what is seen and what is not."""
        if passage.invisible:
            return [passage] if self._is_painted_otherwise(passage) else self._without_ink(passage, Hiding.INVISIBLE)
        # The ink of arcs and large brackets lies outside their boxes, and without a map they say nothing.
        if not passage.span.text.strip("\ufffd ") and is_symbol_font(passage.font):
            return [passage]
        window = self._views.window(band(passage))
        ink = changed(self._views.shown[window], self._views.bare[window])
        if not ink.any():
            keys = [True if is_substance(one.text) and Box(*one.box).area else None for one in passage.glyphs()]
        elif (rivals := self._rivals(passage)) or not self._is_plainly_seen(passage, ink):
            keys = self._unseen(passage, rivals)
        else:
            return [passage]
        pieces = []
        for unseen, piece in passage.split(_smoothed(keys)):
            hiding = self._cause(piece) if unseen else None
            if hiding in (Hiding.UNDER_PICTURE, Hiding.INVISIBLE):
                pieces += self._without_ink(piece, hiding)
            else:
                pieces.append(hiding.apply(piece) if hiding else piece)
        return pieces if any(piece.span.layer is not Layer.BODY for piece in pieces) else [passage]

    def _is_painted_otherwise(self, passage: Passage) -> bool:
        """MuPDF paints coloured Type 3 glyphs as graphics, and text in a gradient as a clip for that gradient."""
        stencil = passage.font.startswith(TYPE_3) or passage.span.style.render_mode == CLIP_MODE
        return stencil and not ground_of(self._views.bare[self._views.window(band(passage))]).even

    def _rivals(self, passage: Passage) -> list[Passage]:
        """Other text in the same place, whose ink could be taken for this passage's."""
        box = passage.span.box
        others = (other for other in self._printed.overlapping(box, MOST_NEIGHBOURS) if other.line != passage.line)
        return [one for one in others if one.span.box.overlap(box) > _STACKED * min(box.area, one.span.box.area)]

    def _is_plainly_seen(self, passage: Passage, ink: Pixels) -> bool:
        """Whether it leaves ink all along its line. This needs no glyphs."""
        if passage.span.angle % 90:
            return False
        across = _across(passage)
        inked = ink.any(axis=across)
        if self._may_be_hatched(passage):
            bare = self._views.bare[self._views.window(band(passage))]
            inked &= darkened(bare, passage).mean(axis=across) < _HATCHED
        gap = bytes(max(round(_GAP * passage.size * self._views.scale), 1))
        return bool(inked.any()) and gap not in inked.tobytes()

    def _may_be_hatched(self, passage: Passage) -> bool:
        drawn = (mark for mark in self._marks.overlapping(band(passage)) if not mark.harmless)
        return any(mark.paint not in _SOLID or mark.box.area < passage.size**2 for mark in drawn)

    def _over(self, glyph: Glyph, box: Box) -> list[Mark]:
        """What was, or may have been, painted here after the glyph."""
        stroke = self._evidence.stroke(glyph)
        return [
            mark
            for mark in self._marks.overlapping(box)
            if (mark.order > stroke.order if stroke else not mark.harmless)
        ]

    def _is_hatched(self, glyph: Glyph, passage: Passage) -> bool:
        box = core(glyph, passage)
        if darkened(self._views.bare[self._views.window(box)], passage).mean() < _HATCHED:
            return False
        around = self._views.bare[self._views.window(box.grown(passage.size / 4))]
        lines = [mark for mark in self._over(glyph, box) if mark.paint is not Paint.IMAGE]
        if sum(min(line.box.width, line.box.height) < passage.size / 3 for line in lines) > _LINES:
            return True
        return bool(lines) and not ground_of(around).even and _contrasts(around, passage)

    def _leaves_ink(self, box: Box, passage: Passage, contested: bool) -> bool:
        window = self._views.window(box)
        shown, bare = self._views.shown[window], self._views.bare[window]
        ink = changed(shown, bare)
        if contested and passage.span.style.render_mode == 0:
            # Its own ink would move the pixels towards its colour.
            colour = colour_of(passage)
            ink &= np.abs(shown - colour).sum(axis=2) < np.abs(bare - colour).sum(axis=2)
        return bool(ink.any())

    def _unseen(self, passage: Passage, rivals: Sequence[Passage]) -> list[bool | None]:
        """For each glyph; None where it has too little ink to tell."""
        found: list[bool | None] = []
        hatching = self._may_be_hatched(passage)
        for glyph in passage.glyphs():
            box = core(glyph, passage)
            if glyph.text == " " or not box.area:
                found.append(None)
                continue
            contested = any(rival.span.box.overlap(box) for rival in rivals)
            seen = self._leaves_ink(box, passage, contested) and not (hatching and self._is_hatched(glyph, passage))
            plain = seen and not rivals and not hatching
            found.append(not seen if is_substance(glyph.text) else False if plain else None)
        return self._with_buried(found, passage, rivals) if rivals else found

    def _with_buried(self, unseen: list[bool | None], passage: Passage, rivals: Sequence[Passage]) -> list[bool | None]:
        """Text, a cover, and other text on that: the first is unseen, unless it shows through the cover elsewhere."""
        glyphs = passage.glyphs()
        seen = {index: core(glyphs[index], passage) for index, hidden in enumerate(unseen) if hidden is False}
        covers = {
            mark for index, box in seen.items() for mark in self._over(glyphs[index], box) if mark.paint in _SOLID
        }
        for cover in covers:
            later = [rival.span.box for rival in rivals if self._is_printed_after(rival, cover)]
            under = {index: box for index, box in seen.items() if cover.box.overlap(box) > box.area / 2}
            if all(any(map(box.overlap, later)) for box in under.values()):
                unseen = [index in under or hidden for index, hidden in enumerate(unseen)]
        return unseen

    def _is_printed_after(self, passage: Passage, mark: Mark) -> bool:
        stroke = next(filter(None, map(self._evidence.stroke, passage.glyphs())), None)
        return stroke is not None and stroke.order > mark.order

    def _cause(self, piece: Passage) -> Hiding | None:
        """Why these glyphs are not seen; None if nothing hides them, as when the font lacks their shapes."""
        glyphs = [glyph for glyph in piece.glyphs() if is_substance(glyph.text)]
        middle = glyphs[len(glyphs) // 2]
        spot = core(middle, piece)
        window = self._views.window(spot if piece.span.angle % 90 else Box.around(core(one, piece) for one in glyphs))
        ground, marks = ground_of(self._views.bare[window]), self._evidence.marks
        here, over = self._marks.overlapping(spot), self._over(middle, spot)
        over = [mark for mark in over if mark.box.overlap(spot) > spot.area / 2] or over
        pictured = any(mark.paint is Paint.IMAGE for mark in over)
        if not pictured and not self._views.ink[window].any():
            return Hiding.INVISIBLE if any(mark.paint is Paint.IMAGE for mark in here) else None
        if piece.size * self._views.scale < _LEGIBLE and not ground.matches(piece):
            return None
        if not over and not ground.matches(piece) and marks.complete:
            clipped = any(veil.overlap(spot) for veil in marks.veils)
            return Hiding.CLIPPED if clipped else Hiding.COLOUR if piece.opacity < 1 else None
        top = (over or here)[-1].box if here and marks.complete else None
        whole_page = top is not None and top.area > WHOLE_PAGE * self._evidence.area.area
        bar = top is not None and min(top.width, top.height) < _BAR * piece.size
        # A page that overrides its template's running head paints the same band again.
        if in_margin([piece], self._evidence.area) and over and any(one.box == top and one not in over for one in here):
            return Hiding.UNDER_BACKGROUND
        if ground.black and (bar or not top or (over and not whole_page)):
            return Hiding.BLACKED_OUT
        if ground.even and not ground.paper and over and bar and not pictured:
            return Hiding.BLACKED_OUT
        if self._is_hatched(middle, piece):
            return Hiding.HATCHED
        if pictured:
            return Hiding.UNDER_PICTURE
        if ground.matches(piece) and (not over or ground.paper):
            return Hiding.COLOUR
        return Hiding.UNDER_BACKGROUND if whole_page else Hiding.COVERED

    def _without_ink(self, passage: Passage, hiding: Hiding) -> list[Passage]:
        """Text that may be an OCR layer. Its words on solid black were blacked out in the picture alone."""
        bare = self._views.bare
        black = (brightest(bare[self._views.window(band(passage))]) < BLACK).mean(axis=_across(passage)) > _BLACKENED
        if b"\1" * min(round(passage.size * self._views.scale / 2), len(black)) not in black.tobytes():
            return [hiding.apply(passage)]
        grounds = ((word, ground_of(bare[self._views.window(band(word))])) for word in passage.words())
        return [(Hiding.BLACKED_OUT if ground.black else hiding).apply(word) for word, ground in grounds]


def _across(passage: Passage) -> int:
    """The axis of a picture that crosses its line."""
    return 1 if 45 < passage.span.angle % 180 < 135 else 0


def _contrasts(bare: Pixels, passage: Passage) -> bool:
    """Whether some of the ground has the text's very colour and some has not, unlike a tint that it is printed on."""
    distances = brightest(np.abs(bare - colour_of(passage)))
    return bool(distances.min() < BLACK and distances.max() > 2 * BLACK)


def _smoothed(unseen: Sequence[bool | None]) -> list[bool]:
    """Spaces go with the letters before them, and a lone unseen letter goes with the rest of its word."""
    keys = list(unseen)
    known = [index for index, key in enumerate(keys) if key is not None]
    for hidden, group in itertools.groupby(known, unseen.__getitem__):
        first, *rest = group
        if hidden and not rest and False in unseen[max(first - 1, 0) : first + 2]:
            keys[first] = False
    last = bool(keys[known[0]]) if known else False
    return [last := last if key is None else key for key in keys]
