"""Compares one glyph with its claim. The result depends on nothing else, so it is found once for each document."""

from __future__ import annotations

import itertools
import math
import string
import weakref
from collections.abc import Iterable, Mapping
from enum import Enum, auto

from inspector.page.drawn_glyphs import Typeface
from inspector.page.verdicts.garbled.shapes.features import GlyphShape, shape_of
from inspector.page.verdicts.garbled.shapes.homoglyphs import homoglyphs, reference_for
from inspector.page.verdicts.garbled.shapes.references import distance, nearest, shapes_of
from inspector.text.hyphenation import SOFT_HYPHEN

# Distances between shapes. A letter of an ordinary font is about 0.03 from its references, and 0.17 from any others.
EXACT, CLOSE, SIMILAR = 0.025, 0.06, 0.12
_PLAUSIBLE = 0.11  # No other character can be so much nearer that it would disprove a claim at this distance.
_DISPROOF_RATIO, _DISPROOF_MARGIN = 2.5, 0.05  # How much further a claim must be than the nearest character.
_DIGIT_RATIO, _DIGIT_MARGIN = 1.5, 0.02  # The same between two digits.
_DIGITS = frozenset(string.digits)
_SEPARATORS = frozenset(",.")
_DISTINCT_CAPITALS = frozenset("abcdefghkmnopqrstuvwxyz")  # A tall i, j or l is no sign of a capital.
_COMMA_DEPTH = -0.04  # Ems. The tail of every comma reaches below this.
_SEPARATOR_SPREAD = 0.2  # Commas and stops differ so much from font to font, which is more than letters do.
_CAPITAL_HEIGHT = 0.7  # Ems. A font that does not keep to the em is scaled so that its tall glyphs are this high.
_USUAL_HEIGHTS = 0.35, 1.1  # Ems. A font whose tall glyphs are within these keeps to the em.
_SCALE_STEPS = 8  # To a doubling. Scales are rounded, so that most pages share their findings.
_TALLEST = 4  # Ems. Anything larger is a drawing.


class ShapeFit(Enum):
    """How a glyph's shape fits its claim."""

    CONFIRMED = auto()
    DISPROVED = auto()  # It is clearly another character.
    UNDECIDED = auto()  # It is unlike its claim, but not clearly anything else.
    UNCHECKED = auto()  # Its claim has no reference shapes.
    BLANK = auto()


class ShapeMatcher:
    """What is known of the glyphs of one font, which are `scale` times as large as the font says."""

    def __init__(self, face: Typeface, scale: float) -> None:
        self._face, self._scale = weakref.proxy(face), scale
        self.true_to_size = face.true_to_size
        self._shapes: dict[int, GlyphShape | None] = {}
        self._nearest: dict[int, Mapping[str, float]] = {}
        self._fits: dict[tuple[int, str], ShapeFit] = {}
        self._capitals: dict[tuple[int, str], bool] = {}
        self.sound: set[tuple[int, str]] = set()  # Glyphs and claims that raise no question on any page.

    def shape(self, glyph_id: int) -> GlyphShape | None:
        if glyph_id not in self._shapes:
            shape, scale = shape_of(self._face, glyph_id), self._scale
            if shape and scale != 1:
                shape = GlyphShape(shape.edges, shape.top * scale, shape.bottom * scale, shape.width * scale)
            self._shapes[glyph_id] = shape
        return self._shapes[glyph_id]

    def advance(self, glyph_id: int) -> float:
        return float(self._face.advance(glyph_id)) * self._scale

    def nearest(self, glyph_id: int) -> Mapping[str, float]:
        """The characters that it is most like, the nearest first."""
        if glyph_id not in self._nearest:
            shape = self.shape(glyph_id)
            self._nearest[glyph_id] = nearest(shape) if shape and shape.top - shape.bottom < _TALLEST else {}
        return self._nearest[glyph_id]

    def least_distance(self, glyph_id: int) -> float:
        return next(iter(self.nearest(glyph_id).values()), 1)

    def is_capital(self, glyph_id: int, claim: str) -> bool:
        """Whether a glyph that claims a small letter has the shape and the height of its capital."""
        if (glyph_id, claim) not in self._capitals:
            shape = self.shape(glyph_id) if claim in _DISTINCT_CAPITALS else None
            small = distance(shape, shapes_of(claim), enough=CLOSE) if shape else 0
            self._capitals[glyph_id, claim] = bool(
                shape and small > CLOSE and distance(shape, shapes_of(claim.upper())) < min(small / 2, SIMILAR)
            )
        return self._capitals[glyph_id, claim]

    def digit_distances(self, glyph_id: int) -> dict[str, float]:
        """How far a glyph is from each digit, at any size and height."""
        shape = self.shape(glyph_id)
        return {digit: distance(shape, shapes_of(digit), placed=False) if shape else 1 for digit in string.digits}

    def is_sound(self, glyph_id: int, claim: str) -> bool:
        """Whether a glyph gives no cause to look at its font's other glyphs, or at its words."""
        fit = self.fit(glyph_id, claim)
        if fit is ShapeFit.BLANK:
            return claim.isspace()
        if claim == SOFT_HYPHEN:  # Only its place shows whether it is a real hyphen.
            return False
        return fit in (ShapeFit.CONFIRMED, ShapeFit.UNDECIDED) and not self.is_capital(glyph_id, claim)

    def fit(self, glyph_id: int, claim: str) -> ShapeFit:
        if (glyph_id, claim) not in self._fits:
            self._fits[glyph_id, claim] = self._fit(glyph_id, claim)
        return self._fits[glyph_id, claim]

    def _fit(self, glyph_id: int, claim: str) -> ShapeFit:
        if not self._face.ink(glyph_id):
            return ShapeFit.BLANK
        if not (references := shapes_of(reference_for(claim))) or not (shape := self.shape(glyph_id)):
            return ShapeFit.UNCHECKED
        if claim in _DIGITS and _is_other_digit(shape, claim):
            return ShapeFit.DISPROVED
        if claim in _SEPARATORS and _is_other_separator(shape, claim):
            return ShapeFit.DISPROVED
        # Its place is left out, since fonts have raised figures, small capitals and odd sizes.
        alike = itertools.chain.from_iterable(map(shapes_of, sorted(homoglyphs(claim))))
        own = distance(shape, itertools.chain(references, alike), enough=_PLAUSIBLE, placed=False)
        if own <= _PLAUSIBLE:
            return ShapeFit.CONFIRMED
        best = self.least_distance(glyph_id)
        is_disproved = best <= _PLAUSIBLE and own >= _DISPROOF_RATIO * best + _DISPROOF_MARGIN
        return ShapeFit.DISPROVED if is_disproved else ShapeFit.UNDECIDED


def _is_other_digit(shape: GlyphShape, claim: str) -> bool:
    """Digits are more like each other than letters are, and matter more, so a smaller lead counts."""
    own = distance(shape, shapes_of(claim), enough=2 * _DIGIT_MARGIN, placed=False)
    if own <= 2 * _DIGIT_MARGIN:
        return False
    best = distance(shape, itertools.chain.from_iterable(map(shapes_of, string.digits)), placed=False)
    return best <= _PLAUSIBLE and own >= _DIGIT_RATIO * best + _DIGIT_MARGIN


def _is_other_separator(shape: GlyphShape, claim: str) -> bool:
    """A stop is much like a comma, but takes the other's place in a number."""
    shown = "," if shape.bottom <= _COMMA_DEPTH else "."
    if shown == claim or (other := distance(shape, shapes_of(shown))) > _SEPARATOR_SPREAD:
        return False
    return distance(shape, shapes_of(claim)) >= _DISPROOF_RATIO * other


def font_scale(face: Typeface, glyph_ids: Iterable[int]) -> float:
    tops = [] if face.true_to_size else sorted(ink.y1 for ink in map(face.ink, glyph_ids) if ink)
    tall = tops[len(tops) * 3 // 4] if tops else 0
    if tall <= 0 or _USUAL_HEIGHTS[0] < tall < _USUAL_HEIGHTS[1]:
        return 1
    return 2 ** (round(math.log2(_CAPITAL_HEIGHT / tall) * _SCALE_STEPS) / _SCALE_STEPS)


_matchers: weakref.WeakKeyDictionary[Typeface, dict[float, ShapeMatcher]] = weakref.WeakKeyDictionary()


def matcher_for(face: Typeface, scale: float) -> ShapeMatcher:
    own = _matchers.setdefault(face, {})
    if scale not in own:
        own[scale] = ShapeMatcher(face, scale)
    return own[scale]
