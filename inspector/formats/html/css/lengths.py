"""Lengths in pixels, as on a desktop screen."""

from __future__ import annotations

import functools
import math
from typing import TYPE_CHECKING, NamedTuple

from inspector.formats.html.css.syntax import LARGEST_NUMBER, components, function_name, significant, split

if TYPE_CHECKING:
    from tinycss2.ast import Node

SCREEN_WIDTH, SCREEN_HEIGHT = 1280, 800
DEFAULT_FONT_SIZE = 16.0
POINTS_PER_PIXEL = 0.75
_PIXELS = {"px": 1, "pt": 4 / 3, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "q": 96 / 101.6}
_VIEWPORT = {"vw": SCREEN_WIDTH, "vmax": SCREEN_WIDTH, "vh": SCREEN_HEIGHT, "vmin": SCREEN_HEIGHT}
_PIXELS |= {size + unit: side / 100 for unit, side in _VIEWPORT.items() for size in ("", "s", "l", "d")}
_EMS = {"em": 1, "ex": 0.5, "ch": 0.5, "cap": 0.7, "ic": 1, "lh": 1.2}  # As in a typical font.
_SIZE_KEYWORDS = {"xx-small": 9, "x-small": 10, "small": 13, "medium": 16, "initial": 16, "large": 18, "x-large": 24}
_SIZE_KEYWORDS |= {"xx-large": 32, "xxx-large": 48}
_SIZE_STEPS = {"smaller": 1 / 1.2, "larger": 1.2, "inherit": 1, "unset": 1, "revert": 1}
FONT_SIZE_KEYWORDS = frozenset(_SIZE_KEYWORDS | _SIZE_STEPS)


class FontSizes(NamedTuple):
    """What `em` and `rem` stand for. None if it is not known."""

    own: float | None = DEFAULT_FONT_SIZE
    root: float | None = DEFAULT_FONT_SIZE


_DEFAULTS = FontSizes()


@functools.lru_cache(maxsize=4096)
def pixels(value: str | None, fonts: FontSizes = _DEFAULTS, whole: float | None = None) -> float | None:
    """A length or a number. `whole` is what 100% stands for. None if it is absent, a keyword or not understood."""
    tokens = components(value) if value else []
    return measure(tokens[0], fonts, whole) if len(tokens) == 1 else None


def measure(token: Node, fonts: FontSizes = _DEFAULTS, whole: float | None = None) -> float | None:
    """As `pixels`, for a token."""
    try:
        size = _evaluate(token, fonts, whole)
    except (ValueError, ArithmeticError):
        return None
    return None if math.isnan(size) else max(-LARGEST_NUMBER, min(size, LARGEST_NUMBER))


def font_size(value: str, inherited: FontSizes) -> float | None:
    if value in _SIZE_KEYWORDS:
        return _SIZE_KEYWORDS[value]
    if value in _SIZE_STEPS:
        return inherited.own and inherited.own * _SIZE_STEPS[value]
    size = pixels(value, inherited, inherited.own)
    return size and max(size, 0)


def _evaluate(token: Node, fonts: FontSizes, whole: float | None) -> float:
    if token.type == "number":
        return float(token.value)
    if token.type == "percentage":
        return _times(token.value / 100, whole)
    if token.type == "dimension":
        if (unit := token.lower_unit) in _EMS:
            return _times(token.value * _EMS[unit], fonts.own)
        return _times(token.value, fonts.root if unit == "rem" else _PIXELS.get(unit))
    if token.type == "() block":
        return _sum(token.content, fonts, whole)
    if (name := function_name(token)) not in ("calc", "min", "max", "clamp"):
        raise ValueError("This is no length.")
    values = [_sum(group, fonts, whole) for group in split(token.arguments)]
    if name == "clamp":
        least, preferred, most = values
        return max(least, min(preferred, most))
    return min(values) if name == "min" else max(values)


def _times(factor: float, unit: float | None) -> float:
    if factor and unit is None:
        raise ValueError("The unit's size is not known.")
    return factor * (unit or 0)


def _sum(tokens: list[Node], fonts: FontSizes, whole: float | None) -> float:
    first, *rest = significant(tokens)
    terms = [_evaluate(first, fonts, whole)]
    for operator, operand in zip(rest[::2], rest[1::2], strict=True):
        value = _evaluate(operand, fonts, whole)
        if operator in ("+", "-"):
            terms.append(value if operator == "+" else -value)
        elif operator in ("*", "/"):
            terms[-1] *= value if operator == "*" else 1 / value
        else:
            raise ValueError("This is no operator.")
    return sum(terms)
