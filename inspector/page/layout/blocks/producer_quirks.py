"""Everything in layout that exists for one producer's way of writing a PDF.

| Producer | What it writes | Handled by |
|---|---|---|
| TeX | "©" and "®" as a letter and then, in another font, a circle | `compose_circled_sign` |
| TeX | Large brackets and corners of boxes, as glyphs without a Unicode value | `is_drawing` |
| Office programs | Bullets from Symbol and Wingdings, as private-use characters | `is_symbol_font_bullet` |
"""

from __future__ import annotations

import re

from inspector.model import Run

_CIRCLE, _CIRCLED_SIGNS = "\u20dd", {"c": "©", "R": "®"}
_DRAWING_GLYPHS = re.compile("(?:\ufffd ?){1,4}")


def compose_circled_sign(previous: Run, run: Run) -> tuple[Run, Run]:
    """Both runs. If the second starts with a circle around the first one's last letter, it gets the sign instead."""
    text = run.text.lstrip()
    if text.startswith(_CIRCLE) and (sign := _CIRCLED_SIGNS.get(previous.text[-1:])):
        previous = previous._replace(text=previous.text[:-1], original=previous.raw)
        run = run._replace(text=sign + text[1:], original=run.raw)
    return previous, run


def is_drawing(text: str) -> bool:
    """Whether a block's whole text is a few glyphs without a Unicode value."""
    return bool(_DRAWING_GLYPHS.fullmatch(text))


def is_symbol_font_bullet(marker: str) -> bool:
    return "\uf020" <= marker <= "\uf0ff"
