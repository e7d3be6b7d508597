"""Scores a possible heading against the body's font style.

A page scores against its own body, and the last pass scores again against the whole document's.
"""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from inspector.model import colours
from inspector.model.reasons.layout import LayoutReason

# The score from which a block is a heading, and the one from which that is beyond doubt.
HEADING_SCORE, CERTAIN_HEADING_SCORE = 2.0, 3.0
# Sizes that differ by less than this factor are one size.
SAME_SIZE = 1.07
# OCR only estimates sizes, so those within this factor are one size.
SAME_ESTIMATED_SIZE = 1.35
# Type below these shares of the body's size is slightly smaller, and small print.
SMALLER, _SMALL_PRINT = 0.94, 0.75
# Fewer characters of running text than this do not show which style is the body's.
_MIN_BODY_LENGTH = 300
# The sizes that OCR estimates are off by about this factor.
_OCR_SIZE_ERROR = 1.1
# Of 255 in one channel: dark grey and black are one colour to a reader.
_MIN_COLOUR_DIFFERENCE = 60

# The score for being at least so many times the body's size. From 1.15 on, size alone makes a heading.
_SIZE_SCORES = {1.7: 4.0, 1.4: 3.25, 1.15: 2.5, 1.06: 1.0}
# Bold type alone makes a heading too. The other differences need further clues.
_BOLD_SCORE, _OTHER_FONT_SCORE, _ITALIC_SCORE, _OTHER_COLOUR_SCORE = 2.0, 0.75, 0.5, 0.75
# What italics or another font gain where the line's place is that of a heading and nothing else.
_OPENING_BONUS = 1.25
# Small print cancels bold type, and slightly smaller type needs further clues.
_SMALL_PRINT_PENALTY, _SMALLER_PENALTY = 2.0, 0.75
# OCR does not report bold type, so a block from OCR whose clues reach the first score gets the second on top.
_OCR_MIN_CLUES, _OCR_BONUS = 0.5, 1.5


class FontStyle(NamedTuple):
    size: float
    bold: bool
    italic: bool
    family: str
    colour: int


def body_style(amounts: Counter[FontStyle]) -> FontStyle | None:
    """The style of most running text, if there is enough of it to tell."""
    style = max(amounts, key=amounts.__getitem__, default=None)
    return style if style and amounts[style] >= _MIN_BODY_LENGTH else None


class HeadingCandidate(NamedTuple):
    """A block that may be a heading."""

    style: FontStyle
    clues: float  # The score of its wording and its neighbours.
    size_below: float  # The size of the text below it, which in a sidebar is smaller than the body's. 0 if none.
    from_ocr: bool
    in_margin: bool = False  # It stands where a header or a footer would.
    opens_text: bool = False  # It is a line by itself between a finished sentence and a new paragraph.
    heads_text: bool = False  # It is short, ends without a stop, and has running text below it.

    def _size_ratio(self, body: FontStyle) -> float:
        return self.style.size / max(body.size, 1) / (_OCR_SIZE_ERROR if self.from_ocr else 1)

    def traits(self, body: FontStyle) -> dict[LayoutReason, float]:
        """Each way in which its type stands out from the body, with its score. Size and weight come first."""
        style, ratio = self.style, self._size_ratio(body)
        is_coloured = (
            style.colour != body.colour and colours.difference(style.colour, body.colour) > _MIN_COLOUR_DIFFERENCE
        )
        scores = {
            LayoutReason.LARGER: next((score for least, score in _SIZE_SCORES.items() if ratio >= least), 0),
            LayoutReason.BOLD: _BOLD_SCORE * (style.bold and not body.bold),
            LayoutReason.OTHER_FONT: _OTHER_FONT_SCORE * (style.family != body.family and not style.bold),
            LayoutReason.ITALIC: _ITALIC_SCORE * (style.italic and not body.italic and not style.bold),
            LayoutReason.OTHER_COLOUR: _OTHER_COLOUR_SCORE * is_coloured,
        }
        return {trait: score for trait, score in scores.items() if score}

    def _size_penalty(self, body: FontStyle) -> float:
        ratio = self._size_ratio(body)
        if ratio < _SMALL_PRINT:
            return _SMALL_PRINT_PENALTY
        heads_small_text = 0 < self.size_below < SAME_SIZE * self.style.size
        return _SMALLER_PENALTY if ratio < SMALLER and not heads_small_text else 0

    def score(self, body: FontStyle) -> float:
        bonus = _OCR_BONUS if self.from_ocr and self.clues >= _OCR_MIN_CLUES else 0
        traits = self.traits(body)
        if self.opens_text and traits.keys() & {LayoutReason.ITALIC, LayoutReason.OTHER_FONT}:
            bonus += _OPENING_BONUS
        return self.clues + bonus + sum(traits.values()) - self._size_penalty(body)

    def has_title_type(self, body: FontStyle) -> bool:
        """Whether it is larger than the body, and its type alone puts it beyond doubt."""
        traits = self.traits(body)
        return LayoutReason.LARGER in traits and sum(traits.values()) >= CERTAIN_HEADING_SCORE

    def reason(self, body: FontStyle) -> LayoutReason:
        traits = self.traits(body)
        if LayoutReason.LARGER in traits and LayoutReason.BOLD in traits:
            return LayoutReason.LARGER_AND_BOLD
        return next(iter(traits), LayoutReason.TITLE_WORDING)
