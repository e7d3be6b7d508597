"""How much a look stands out. A page judges by its own text, and the last pass again by the whole document's."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

# The scores from which a block is a heading, and from which that is beyond doubt.
HEADING_SCORE, CERTAIN_HEADING_SCORE = 2.0, 3.0
# A page with fewer characters of running text than this does not show what its ordinary type is.
_ENOUGH_TEXT = 300
# A recogniser's sizes are off by about this factor.
_ESTIMATE = 1.1
# What it counts to be at least so many times the ordinary size.
_LARGER = (1.7, 4.0), (1.4, 3.25), (1.15, 2.5), (1.06, 1.0)

# Type below these shares of the ordinary size is a little smaller, and small print.
SMALLER, _SMALL_PRINT = 0.94, 0.75
# Sizes that differ by less than this factor are one size.
SAME_SIZE = 1.07
# Of 255 in one channel: dark grey and black are one colour to a reader.
_OTHER_COLOUR = 60


class FontStyle(NamedTuple):
    size: float
    bold: bool
    italic: bool
    family: str
    colour: int


def body_style(amounts: Counter[FontStyle]) -> FontStyle | None:
    """The look of most running text, if there is enough of it to tell."""
    font_style, amount = amounts.most_common(1)[0] if amounts else (None, 0)
    return font_style if amount >= _ENOUGH_TEXT else None


def _distance(one: int, other: int) -> int:
    return max(abs((one >> shift & 255) - (other >> shift & 255)) for shift in (0, 8, 16))


class HeadingCandidate(NamedTuple):
    """A block that may be a heading."""

    font_style: FontStyle
    clues: float  # What its wording, its neighbours and the layout model say for or against that.
    over: float = 0  # The size of the text below it, which in a sidebar is smaller than the page's.
    estimated: bool = False  # Its size is a recogniser's estimate.

    def traits(self, body: FontStyle) -> dict[str, float]:
        font_style = self.font_style
        ratio = font_style.size / max(body.size, 1) / (_ESTIMATE if self.estimated else 1)
        traits = {
            "larger": next((weight for least, weight in _LARGER if ratio >= least), 0),
            "smaller": -2
            if ratio < _SMALL_PRINT
            else -0.75
            if ratio < SMALLER and not 0 < self.over < SAME_SIZE * font_style.size
            else 0,
            "bold": 2.0 * (font_style.bold and not body.bold),
            "in another font": 0.75 * (font_style.family != body.family and not font_style.bold),
            "in italics": 0.5 * (font_style.italic and not body.italic and not font_style.bold),
            "in another colour": 0.75 * (_distance(font_style.colour, body.colour) > _OTHER_COLOUR),
        }
        return {name: weight for name, weight in traits.items() if weight}

    def score(self, body: FontStyle) -> float:
        # A recogniser does not tell bold type, so good clues count for more.
        benefit = 1.5 if self.estimated and self.clues >= 0.5 else 0
        return self.clues + benefit + sum(self.traits(body).values())

    def reason(self, body: FontStyle) -> str:
        names = [name for name, weight in self.traits(body).items() if weight > 0]
        return f"It stands alone and is {' and '.join(names[:2])}" if names else "It stands alone and reads as a title"
