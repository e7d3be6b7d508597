"""Colours, which are integers of the form 0xRRGGBB throughout."""

from __future__ import annotations

from collections.abc import Iterable

BLACK, WHITE = 0x000000, 0xFFFFFF


def channels(colour: int) -> tuple[int, int, int]:
    """Red, green and blue, from 0 to 255."""
    return colour >> 16 & 0xFF, colour >> 8 & 0xFF, colour & 0xFF


def from_channels(rgb: Iterable[float]) -> int:
    """The colour of these channels, each rounded and kept between 0 and 255."""
    red, green, blue = (min(max(round(part), 0), 255) for part in rgb)
    return red << 16 | green << 8 | blue


def blend(top: int, bottom: int, opacity: float) -> int:
    """What shows where one colour is painted over another."""
    pairs = zip(channels(top), channels(bottom), strict=True)
    return from_channels(over * opacity + under * (1 - opacity) for over, under in pairs)


def _luminance(colour: int) -> float:
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4
        for part in (level / 255 for level in channels(colour))
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def contrast_ratio(first: int, second: int) -> float:
    """As WCAG 2 defines it: from 1 for colours of one brightness to 21 for black and white."""
    darker, lighter = sorted(map(_luminance, (first, second)))
    return (lighter + 0.05) / (darker + 0.05)


def difference(first: int, second: int) -> int:
    """The largest difference in any channel."""
    return max(abs(one - other) for one, other in zip(channels(first), channels(second), strict=True))
