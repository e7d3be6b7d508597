"""A run's effective format, with the facts that the visibility policy judges."""

from __future__ import annotations

import re
from typing import NamedTuple

from inspector.checks.visibility import PAPER, Appearance, Extent, Patch, judge
from inspector.formats.docx.formatting.properties import RunProperties, Shading
from inspector.model import Style
from inspector.model.colours import BLACK
from inspector.model.reasons import Reason
from inspector.model.reasons.visibility import Hidden
from inspector.text.symbol_fonts import is_symbol_font

# Word's size for text whose styles give none.
_DEFAULT_POINTS = 10.0
# With any of these, letters can be read even in their background's colour.
_TEXT_EFFECTS = ("outline", "shadow", "emboss", "imprint", "glow", "text_outline", "text_fill")
_MONOSPACE = re.compile(r"courier|consol|menlo|monaco|\bmono\b|\bcode\b|typewriter", re.IGNORECASE)


class RunFormat(NamedTuple):
    style: Style
    unseen: Reason | None  # Why a reader cannot read the run, as the policy judges it.
    matches_paper: bool  # It is unseen only because it has the paper's colour, so a shape behind it would reveal it.
    superscript: bool
    symbol_font: bool


def _background(properties: RunProperties, block_shading: Shading | None) -> Patch:
    """The topmost paint behind a run. What surrounds it is not worked out, so it is judged as if on white paper."""
    if shading := properties.get("highlight") or properties.get("shading"):
        return Patch(shading.colour, Extent.BAR)
    return Patch(block_shading.colour, Extent.BOX) if block_shading else PAPER


def _ink(properties: RunProperties) -> int | None:
    """The automatic colour adapts to shading, so it is not known. Under a highlight it stays black."""
    colour = properties.get("colour")
    return BLACK if colour is None and properties.get("highlight") else colour


def resolve_format(properties: RunProperties, block_shading: Shading | None) -> RunFormat:
    """`block_shading` is that of the paragraph, cell or text box around the run, and None on bare paper."""
    font, size = properties.get("font"), properties.get("size") or _DEFAULT_POINTS
    appearance = Appearance(
        ink=_ink(properties),
        background=_background(properties, block_shading),
        size=size,
        not_drawn=Hidden.FORMATTED if properties.get("vanish") else None,
        legible=True if any(map(properties.get, _TEXT_EFFECTS)) else None,
    )
    unseen = judge(appearance).reason
    style = Style(
        font=font,
        size=size,
        colour=properties.get("colour"),
        bold=properties.get("bold", False),
        italic=properties.get("italic", False),
        monospace=bool(font and _MONOSPACE.search(font)),
    )
    return RunFormat(
        style=style,
        unseen=unseen,
        matches_paper=unseen is Hidden.SAME_COLOUR and appearance.background == PAPER,
        superscript=properties.get("superscript", False),
        symbol_font=is_symbol_font(font),
    )
