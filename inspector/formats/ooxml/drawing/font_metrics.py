"""The widths of letters and the heights of lines in common fonts. The fonts themselves are not at hand."""

from __future__ import annotations

import unicodedata
from typing import NamedTuple

FIGURE_SPACE = "\u2007"  # As wide as a digit. No line breaks at it.


def _widths(thousandths: str) -> dict[str, float]:
    """The widths of the printable ASCII characters, as shares of the size."""
    return {chr(code): int(width) / 1000 for code, width in enumerate(thousandths.split(), ord(" "))}


_TIMES = _widths(
    "250 333 408 500 500 833 778 180 333 333 500 564 250 333 250 278 500 500 500 500 500 500 500 500 500 500 278 278 "
    "564 564 564 444 921 722 667 667 722 611 556 722 722 333 389 722 611 889 722 722 556 722 667 556 611 722 722 944 "
    "722 722 611 333 278 333 469 500 333 444 500 444 500 444 333 500 500 278 278 500 278 778 500 500 500 500 333 389 "
    "278 500 500 722 500 500 444 480 200 480 541 "
)
_ARIAL = _widths(
    "278 278 355 556 556 889 667 191 333 333 389 584 278 333 278 278 556 556 556 556 556 556 556 556 556 556 278 278 "
    "584 584 584 556 1015 667 667 722 722 667 611 778 722 278 500 667 556 833 722 778 667 778 722 667 611 722 667 944 "
    "667 667 611 278 278 278 469 556 333 556 556 500 556 556 278 556 556 222 222 500 222 833 556 556 556 556 333 500 "
    "278 556 500 722 500 500 500 334 260 334 584 "
)
_NOTO_SANS = _widths(
    "260 269 408 646 572 831 732 225 300 300 551 572 268 322 268 372 572 572 572 572 572 572 572 572 572 572 268 268 "
    "572 572 572 434 899 639 650 632 730 556 519 728 741 339 273 619 524 907 760 781 605 781 622 549 556 731 600 930 "
    "586 566 572 329 372 329 572 444 281 561 615 480 615 564 344 615 618 258 258 534 258 935 618 605 615 615 413 479 "
    "361 618 508 786 529 510 470 380 551 380 572 "
)
_COURIER = dict.fromkeys(_ARIAL, 0.6)


class FontMetrics(NamedTuple):
    widths: dict[str, float]
    scale: float  # Of those widths, where they are another font's.
    line_height: float  # As a share of the size.
    error: float  # The share by which the width of some words may be wrong.

    def width(self, text: str) -> float:
        """As a share of the size."""
        widths = self.widths
        return sum([widths.get(character) or self._other_width(character) for character in text]) * self.scale

    def _other_width(self, character: str) -> float:
        if character == FIGURE_SPACE:
            return self.widths["0"]
        if unicodedata.east_asian_width(character) in "WF":
            return 1 / self.scale
        if unicodedata.category(character) in ("Mn", "Cf"):
            return 0
        base = unicodedata.normalize("NFKD", character)[0]
        return self.widths.get(base) or self.widths["n" if character.islower() else "A"]


_BY_NAMES = {
    ("times new roman", "times", "liberation serif", "tinos"): FontMetrics(_TIMES, 1, 1.15, 0.015),
    ("arial", "helvetica", "liberation sans", "arimo"): FontMetrics(_ARIAL, 1, 1.15, 0.015),
    ("calibri", "calibri light", "carlito"): FontMetrics(_ARIAL, 0.9, 1.22, 0.04),
    ("courier new", "courier", "liberation mono"): FontMetrics(_COURIER, 1, 1.13, 0.005),
    ("cambria", "caladea"): FontMetrics(_TIMES, 1.08, 1.17, 0.04),
    ("georgia", "book antiqua", "palatino linotype"): FontMetrics(_TIMES, 1.1, 1.17, 0.05),
    ("aptos", "aptos display", "tahoma", "segoe ui", "trebuchet ms"): FontMetrics(_ARIAL, 0.98, 1.23, 0.05),
    ("verdana", "dejavu sans"): FontMetrics(_ARIAL, 1.14, 1.2, 0.04),
}
_FONTS = {name: metrics for names, metrics in _BY_NAMES.items() for name in names}
_UNKNOWN = FontMetrics(_ARIAL, 0.97, 1.2, 0.1)
# Every system has fonts with the widths of Times, Arial and Courier. For any other, this one commonly stands in.
_SUBSTITUTE = FontMetrics(_NOTO_SANS, 1, 1.36, 0.03)


def font_metrics(font: str | None, substituted: bool) -> FontMetrics:
    """With `substituted`, those of the font that a system without Office's fonts would use."""
    found = _FONTS.get((font or "Times New Roman").lower(), _UNKNOWN)
    return _SUBSTITUTE if substituted and found.scale != 1 else found
