"""Everything in layout that exists for one producer's way of writing a PDF.

| Producer | What it writes | Handled by |
|---|---|---|
| TeX, with its classic fonts | An accent, and then its letter over it | `compose_accents` |
| TeX | "©" and "®" as a letter and then, in another font, a circle | `compose_circled_sign` |
| TeX | Large brackets and corners of boxes, as glyphs without a Unicode value | `is_drawing` |
| Office programs | Bullets from Symbol and Wingdings, as private-use characters | `is_symbol_font_bullet` |
"""

from __future__ import annotations

import re
import unicodedata

from inspector.model import Run

# In other fonts "´" before a letter may be an apostrophe.
_TEX_FONT = re.compile(r"CM(?!TT)|NimbusRom|NimbusSan")
_COMBINING_ACCENTS = dict(zip("´¨ˆ˜ˇ˘˚˝", "\u0301\u0308\u0302\u0303\u030c\u0306\u030a\u030b", strict=True))
_LOOSE_ACCENT = re.compile(f"(?P<accent>[{''.join(_COMBINING_ACCENTS)}])(?P<letter>[A-Za-zı])")
_CIRCLE, _CIRCLED_SIGNS = "\u20dd", {"c": "©", "R": "®"}
_DRAWING_GLYPHS = re.compile("(?:\ufffd ?){1,4}")


def _accented_letter(match: re.Match[str]) -> str:
    letter = unicodedata.normalize("NFC", match["letter"].replace("ı", "i") + _COMBINING_ACCENTS[match["accent"]])
    return letter if len(letter) == 1 else match[0]


def compose_accents(run: Run, font: str | None) -> Run:
    if _LOOSE_ACCENT.search(run.text) and _TEX_FONT.match(font or ""):
        return run._replace(text=_LOOSE_ACCENT.sub(_accented_letter, run.text), original=run.raw)
    return run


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
