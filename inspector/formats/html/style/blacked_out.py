"""Signs that a text which cannot be read is blacked out: a reader sees a bar in its place, and no icon or badge."""

from __future__ import annotations

import re

from lxml.html import HtmlElement

from inspector.checks.visibility import Appearance, Extent, Paint, Patch, is_dark
from inspector.formats.html.css.cascade import Cascade
from inspector.formats.html.css.lengths import DEFAULT_FONT_SIZE, pixels
from inspector.formats.html.css.properties import Declarations
from inspector.formats.html.elements import has_ancestor
from inspector.formats.html.style.display import is_block, is_out_of_flow
from inspector.formats.html.style.overlays import SHORTEST_BAR, shows_blocks
from inspector.formats.html.style.text_paint import TextPaint
from inspector.model.colours import BLACK
from inspector.model.reasons import Reason
from inspector.model.reasons.visibility import Hidden
from inspector.text.redaction_labels import BLOCK_CHARACTERS

_CONTROLS = "a", "button", "input", "select", "label", "img"  # One that shows no text is an icon or a swatch.
_BLOCKS_BEFORE, _BLOCKS_AFTER = re.compile(rf"[{BLOCK_CHARACTERS}]{{2}}\Z"), re.compile(rf"[{BLOCK_CHARACTERS}]{{2}}")


def bar_in_place(element: HtmlElement, reason: Reason, paint: TextPaint, cascade: Cascade) -> Appearance | None:
    """What a reader sees if a bar or block characters stand for an element that is hidden for this reason."""
    if _is_beside_blocks(element, cascade):
        return Appearance(cover=Patch(BLACK, Extent.BAR, Paint.FILL))
    if paint.background and paint.background.extent is Extent.BAR and _is_alone_on_bar(element, reason, cascade):
        return Appearance(opacity=0, background=paint.background)
    return None


def _is_beside_blocks(element: HtmlElement, cascade: Cascade) -> bool:
    """Whether a row of block characters stands directly before or after the element."""
    before, after, parent = element.getprevious(), element.getnext(), element.getparent()
    if parent is None or is_block(str(element.tag), {}):
        return False
    preceding = parent.text if before is None else before.tail or before.text
    following = element.tail or (after.text if after is not None else "")
    if _BLOCKS_BEFORE.search((preceding or "")[-2:]) or _BLOCKS_AFTER.match(following or ""):
        return True
    hosts = cascade.with_pseudo_elements.intersection((element, parent))
    return any(shows_blocks(style) for host in hosts for style in cascade.pseudo_elements(host))


def _is_alone_on_bar(element: HtmlElement, reason: Reason, cascade: Cascade) -> bool:
    """Whether the hidden text is all that a filled box holds, so that a reader sees an empty bar."""
    bar, own = element.getparent(), cascade.of(element)
    if "background-color" in own and reason is Hidden.TOO_SMALL:
        bar = element
    elif (
        bar is None
        or len(bar) > 1
        or (bar.text or "").strip()
        or (element.tail or "").strip()
        or "background-color" in own
    ):
        return False
    style = cascade.of(bar)
    if "background-color" not in style or bar.tag in _CONTROLS or has_ancestor(bar, *_CONTROLS):
        return False
    keeps_room = reason in (Hidden.TRANSPARENT, Hidden.INVISIBLE) and not is_out_of_flow(own)
    return keeps_room or (pixels(style.get("width")) or 0) >= SHORTEST_BAR * DEFAULT_FONT_SIZE


def may_be_blacked_out(element: HtmlElement, style: Declarations, paint: TextPaint) -> bool:
    """Whether words get a black highlight and no colour to go with it, unlike a badge or a button."""
    patch = paint.background
    if not patch or patch.extent is not Extent.BAR or patch.colour is None or not is_dark(patch.colour):
        return False
    plain = element.tag in ("span", "mark", "font") and "color" not in style and not has_ancestor(element, *_CONTROLS)
    return plain and any(map(str.isalnum, element.text or ""))


def is_blank_control(element: HtmlElement, paint: TextPaint) -> bool:
    """Whether it is a picture, an icon or a swatch whose label is made transparent."""
    transparent = not paint.appearance().opacity
    if element.tag == "input":
        return element.get("type", "").lower() in ("submit", "button", "reset", "image", "checkbox", "radio")
    return element.tag in ("img", "button") or (
        transparent and (element.tag in _CONTROLS or has_ancestor(element, "button"))
    )
