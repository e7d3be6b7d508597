"""Whether each word on a slide can be read, from its surroundings in several estimated layouts."""

from __future__ import annotations

from collections import Counter
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from inspector.checks.visibility import Appearance, Extent, Patch, judge
from inspector.formats.ooxml.drawing.fills import UNKNOWN_FILL, ShapeFill, painted
from inspector.formats.ooxml.drawing.frames import ShapeFrame
from inspector.formats.ooxml.drawing.outlines import RECTANGLE, Point
from inspector.formats.ooxml.markup import A
from inspector.formats.pptx.scene.animations import Animation
from inspector.formats.pptx.scene.paint import SlidePaint
from inspector.formats.pptx.scene.surroundings import SlideScene, Surroundings, is_above, is_caption, is_temporary
from inspector.formats.pptx.shapes import SlideShape
from inspector.formats.pptx.text.layout import Estimate
from inspector.formats.pptx.text.paragraphs import SpanFormat
from inspector.formats.pptx.text.placed import PlacedText
from inspector.model import Box
from inspector.model.reasons import Reason
from inspector.model.reasons.visibility import Hidden, Redacted, Unverified

# A word is sampled at these shares of its height, in a column for about each letter.
_ROWS = (1 / 6, 1 / 2, 5 / 6)
_FEWEST_COLUMNS, _MOST_COLUMNS = 3, 24
# The share of its columns in which a word must be unseen. Less will do under a bar, as no part of a name may leak.
_COVERED, _BARRED, _BARRED_LETTERS = 0.6, 0.3, 4
_SNUG = 0.4  # A bar fits its words if its ends are no further from theirs than this share of their height.
_GRAPHIC_SAMPLES = 12  # Across and down. A graphic is unseen if it is so at each of these places.
_NOT_KNOWN = Surroundings(Patch(None, Extent.PAGE))


class _Lettering(NamedTuple):
    """What the policy needs to know of a text itself."""

    inks: tuple[ShapeFill, ...] = (UNKNOWN_FILL,)
    highlight: ShapeFill | None = None
    size: float | None = None
    not_drawn: Hidden | None = None
    doubt: Unverified | None = None


class _WordVerdict(NamedTuple):
    reason: Reason | None = None
    barred: Box | None = None  # Its place, if it is under a bar.


@lru_cache(maxsize=1024)
def _reason(lettering: _Lettering, around: Surroundings) -> Reason | None:
    """Letters can be read if any of their colours can."""
    facts = Appearance(
        background=painted(around.background, lettering.highlight, Extent.BAR),
        cover=around.cover,
        size=lettering.size,
        off_page=around.off_page,
        not_drawn=lettering.not_drawn,
        doubt=around.doubt if around.cover else lettering.doubt,
    )
    reasons = [judge(facts._replace(ink=ink.colour, opacity=ink.opacity)).reason for ink in lettering.inks]
    return reasons[0] if all(reasons) else None


def _lettering(text: PlacedText, span_format: SpanFormat) -> _Lettering:
    return _Lettering(
        (UNKNOWN_FILL,) if Animation.CHANGES_COLOUR in text.shape.animation else span_format.inks,
        span_format.highlight,
        None if text.body.is_warped else span_format.size * text.body.scale,
        Hidden.HIDDEN_SHAPE if text.shape.hidden else text.not_drawn,
        text.doubt,
    )


def _is_even_over(paint: SlidePaint, box: Box) -> bool:
    return paint.outline is RECTANGLE and not paint.frame.degrees and Box.around([box, place := paint.box]) == place


class ShapeVisibility:
    """Judges what one shape, or one cell of a table, shows."""

    def __init__(self, scene: SlideScene, shape: SlideShape, text: PlacedText | None = None) -> None:
        self._scene, self._shape = scene, shape
        self._cell = text.cell if text else None
        self._fits_own_fill = bool(text and (text.cell or text.body.grows))

    def _reaches(self, paint: SlidePaint, point: Point) -> bool | None:
        if paint.shape is None:
            return self._scene.area.contains(*point) or None
        if paint.shape is self._shape and not paint.stroke:
            return self._fits_own_fill or paint.contains(point) is not False
        return paint.contains(point)

    def _at_point(
        self, lettering: _Lettering, paints: list[SlidePaint], point: Point, word: ShapeFrame
    ) -> _WordVerdict:
        """A point is unseen only if it is so with and without the shapes that animations put behind it."""
        shape = self._shape
        there = [(paint, reaches) for paint in paints if (reaches := self._reaches(paint, point)) is not False]
        lasting = [(paint, reaches) for paint, reaches in there if not is_temporary(paint, shape)]
        around = self._scene.surroundings(shape, lasting, point, word)
        if Animation.MOVES in shape.animation:
            is_on_own = any(paint.shape for paint, _ in lasting)
            around = around._replace(off_page=False, background=(around if is_on_own else _NOT_KNOWN).background)
        reason = _reason(lettering, around)
        if reason and not around.cover and len(lasting) < len(there):
            behind = [(paint, reaches) for paint, reaches in there if not is_above(paint, shape)]
            reason = _reason(lettering, self._scene.surroundings(shape, behind, point, word)) and reason
        return _WordVerdict(reason, word.box if around.barred and isinstance(reason, Redacted) else None)

    def _paints_at(self, box: Box) -> list[SlidePaint]:
        paints = [one for one in self._scene.paints_at(box) if not self._cell or one.shape is not self._shape]
        if self._cell:
            paints.insert(sum(not is_above(one, self._shape) for one in paints), self._cell)
        return paints

    def is_plainly_seen(self, letterings: set[_Lettering], text: ShapeFrame) -> bool:
        """Whether all words in an area can be read, as they have one plain background and nothing lies over them."""
        paints = self._paints_at(box := text.box)
        if any(
            paint.fill.picture is not None or is_above(paint, self._shape) or not _is_even_over(paint, box)
            for paint in paints
        ):
            return False
        return not any(self._at_point(one, paints, (text.x, text.y), text).reason for one in letterings)

    def of_word(self, lettering: _Lettering, word: ShapeFrame) -> _WordVerdict:
        paints = self._paints_at(box := word.box)
        if all(_is_even_over(paint, box) for paint in paints):  # The background is among them, so it is on the slide.
            return self._at_point(lettering, paints, (word.x, word.y), word)
        count = min(max(round(word.width / (word.height or 1)), _FEWEST_COLUMNS), _MOST_COLUMNS)
        unseen: list[Reason] = []
        barred: list[Reason] = []
        for column in range(count):
            points = (word.to_slide(word.width * (column + 0.5) / count, word.height * row) for row in _ROWS)
            verdicts = [self._at_point(lettering, paints, point, word) for point in points]
            reasons = [one.reason for one in verdicts if one.reason]
            if len(reasons) == len(_ROWS):
                unseen += reasons
            if sum(bool(one.barred) for one in verdicts) > len(_ROWS) / 2:
                barred.append(next(one.reason for one in verdicts if one.barred and one.reason))
        if len(barred) >= min(_BARRED * count, _BARRED_LETTERS):
            return _WordVerdict(barred[0], box)
        if len(unseen) < _COVERED * count * len(_ROWS):
            return _WordVerdict()
        [(reason, _)] = Counter(unseen).most_common(1)
        return _WordVerdict(reason)


def graphic_reason(scene: SlideScene, shape: SlideShape) -> Reason | None:
    """Why a reader sees nothing of a picture, a chart or a diagram."""
    if shape.hidden:
        return Hidden.HIDDEN_SHAPE
    if (frame := shape.frame) is None or not frame.width or not frame.height:
        return None
    visibility, reason = ShapeVisibility(scene, shape), None
    for column, row in product(range(_GRAPHIC_SAMPLES), repeat=2):
        x, y = frame.width * (column + 0.5) / _GRAPHIC_SAMPLES, frame.height * (row + 0.5) / _GRAPHIC_SAMPLES
        reason = visibility.of_word(_Lettering(), frame.part(Box(x, y, x, y).grown(1))).reason
        if not isinstance(reason, Hidden | Redacted):
            return None
    return reason


def _verdicts(scene: SlideScene, text: PlacedText, frame: ShapeFrame, estimate: Estimate) -> list[_WordVerdict]:
    visibility, pieces = ShapeVisibility(scene, text.shape, text), text.body.all_pieces
    whole = Box(0, 0, frame.width, frame.height)
    boxes = [whole] * len(pieces) if text.body.is_warped else text.body.lay_out(frame, estimate).boxes
    letterings = {_lettering(text, span.format) for paragraph in text.body.paragraphs for span in paragraph.spans}
    if not boxes or visibility.is_plainly_seen(letterings, frame.part(Box.around(boxes))):
        return [_WordVerdict()] * len(pieces)
    words = map(frame.part, boxes)
    return [
        _WordVerdict() if piece.text.isspace() else visibility.of_word(_lettering(text, piece.format), word)
        for piece, word in zip(pieces, words, strict=True)
    ]


def _fits(bars: list[Box], verdicts: list[_WordVerdict]) -> bool:
    """Whether each bar starts and ends with its words, which shows that they lay so for whoever drew it."""
    barred = [one.barred for one in verdicts if one.barred]
    for bar in bars:
        if not (words := [word for word in barred if word.overlap(bar)]):
            return False
        span = Box.around(words)
        if max(abs(bar.x0 - span.x0), abs(bar.x1 - span.x1)) > _SNUG * words[0].height:
            return False
    return True


def _agreed(best: _WordVerdict, others: list[_WordVerdict]) -> Reason | None:
    """A word that is under no bar is unseen only if all layouts agree."""
    if best.barred:
        return None
    if best.reason is None or all(one.reason for one in others):
        return best.reason
    if isinstance(best.reason, Redacted):
        return best.reason if any(one.reason for one in others) else Unverified.COVER
    if best.reason is Hidden.OFF_PAGE:  # It lies at the very edge.
        return None
    return Unverified.BACKGROUND if best.reason is Hidden.SAME_COLOUR else Unverified.COVER


def piece_reasons(scene: SlideScene, text: PlacedText) -> list[Reason | None]:
    """For each word of a text body, why it cannot be read. White space has no reason."""
    pieces, frame, shape = text.body.all_pieces, text.frame, text.shape
    if frame is None or shape.hidden:
        return [None if one.text.isspace() else _reason(_lettering(text, one.format), _NOT_KNOWN) for one in pieces]
    best, box = _verdicts(scene, text, frame, Estimate()), frame.box
    covers = [one for one in scene.paints_at(box) if is_above(one, shape) and not is_temporary(one, shape)]
    bars = [one.box for one in covers if not is_caption(one) and box.contains(one.frame.x, one.frame.y)]
    if not bars and not any(one.reason for one in best):
        return [None] * len(pieces)
    layouts = [best, *(_verdicts(scene, text, frame, Estimate(bias)) for bias in (-1, 1))]
    agreed = [_agreed(one, others) for one, *others in zip(*layouts, strict=True)]
    # Whoever drew a bar may have seen the text in other fonts, unless PowerPoint has marked it as proofread.
    if (bars or any(one.barred for one in best)) and shape.element.find(f".//{A}rPr[@dirty]") is None:
        layouts += [_verdicts(scene, text, frame, Estimate(bias, substituted=True)) for bias in (0, -1, 1)]
    # A word under a bar must not get out, so all layouts count, unless the bars show which are right.
    likely = [layout for layout in layouts if _fits(bars, layout)] or layouts
    return [
        next((one.reason for one in verdicts if one.barred), reason)
        for reason, *verdicts in zip(agreed, *likely, strict=True)
    ]
