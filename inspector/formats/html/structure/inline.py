"""What inline elements add to a run: emphasis, a link, text of their own, or a reason to be furniture."""

from __future__ import annotations

import functools
import re
from collections.abc import Callable
from urllib.parse import urljoin

from lxml.html import HtmlElement

from inspector.formats.html import known_producers
from inspector.formats.html.css.lengths import pixels
from inspector.formats.html.css.properties import Declarations
from inspector.formats.html.elements import HEADINGS, has_ancestor
from inspector.formats.html.structure.formulas import signs, source_of
from inspector.formats.html.style.text_paint import TextPaint
from inspector.model import Run, Style
from inspector.model.reasons.web import InlineFurniture
from inspector.text.raised import lowered, raised
from inspector.text.scripts import PRIVATE_USE_RANGES

_PLAIN = Style()
_MONOSPACE = {"code", "kbd", "samp", "tt"}
# Controls and SVG text are boxes of their own, so spaces keep their words apart from their neighbours.
_AROUND = {"q": ("“", "”"), "rt": ("(", ")")} | dict.fromkeys(("button", "option", "textarea", "text"), (" ", " "))
_NO_VALUE = {"hidden", "password", "submit", "button", "reset", "image", "file", "search", "range", "color"}
_FURNITURE_CLASSES = (
    (known_producers.EDIT_LINK_CLASS, InlineFurniture.EDIT_LINK),
    (known_producers.LINE_NUMBERS_CLASS, InlineFurniture.LINE_NUMBERS),
    (known_producers.ICON_CLASS, InlineFurniture.ICON),
)
_SCHEME_LENGTH = 40  # In characters: room for a link's scheme with white space in it, which browsers ignore.
_LEAST_SHIFT = 0.1  # In ems. Text that is moved less is only being aligned.
_LONGEST_SCRIPT = 24  # In characters. A longer raised or lowered text is small print.
_AMOUNT_END = re.compile(r"[$¢-¥₠-₿]\s?\d[\d,]{0,12}\.\Z")
PRIVATE_USE = re.compile(f"[{PRIVATE_USE_RANGES}]")
_ICON = re.compile(rf"\s*{PRIVATE_USE.pattern}\s*")
_PERMALINKS = {"¶", "#", "§", "🔗", "\uf0c1", "◆"}


def furniture_reason(element: HtmlElement) -> InlineFurniture | None:
    """Why an element is no part of the text, even inside the main content."""
    tag = element.tag
    if tag == "a":
        is_permalink = "#" in element.get("href", "") and element.text_content().strip() in _PERMALINKS
        return InlineFurniture.PERMALINK if is_permalink else None
    if tag == "button":
        # The button that opens a panel is that panel's title.
        is_title = element.get("aria-expanded") and element.get("aria-controls") and not element.get("aria-haspopup")
        return None if is_title or has_ancestor(element, *HEADINGS, "dt", "th") else InlineFurniture.BUTTON
    if tag == "option":
        return InlineFurniture.UNSELECTED_OPTION if element.get("selected") is None else None
    return _furniture_class(names) if (names := element.get("class")) else None


@functools.lru_cache(maxsize=4096)
def _furniture_class(names: str) -> InlineFurniture | None:
    return next((reason for pattern, reason in _FURNITURE_CLASSES if pattern.search(names)), None)


def emphasised(run: Run, element: HtmlElement, paint: TextPaint) -> Run:
    style = run.style or _PLAIN
    monospace = style.monospace or element.tag in _MONOSPACE
    if monospace == style.monospace and paint.bold == style.bold and paint.italic == style.italic:
        return run
    style = Style(bold=paint.bold, italic=paint.italic, monospace=monospace)
    return run._replace(style=None if style == _PLAIN else style)


def link_of(element: HtmlElement, base: str | None) -> str | None:
    target = element.get("href", "").strip()
    if not target or "".join(target[:_SCHEME_LENGTH].split()).lower().startswith(("javascript:", "data:", "vbscript:")):
        return None
    try:
        return urljoin(base, target) if base else target
    except ValueError:
        return target


def replacement_text(element: HtmlElement) -> str | None:
    """The text to read in place of an element: an emoji that is a picture, or a formula's source."""
    if element.tag == "img" and "emoji" in element.get("class", "") and not element.get("alt", "").isascii():
        return None if any(map(str.isalnum, element.get("alt", ""))) else element.get("alt")
    return source_of(element)


def is_icon(text: str) -> bool:
    """Whether the whole text of an element is one private-use character."""
    return not text.isascii() and bool(_ICON.fullmatch(text))


def script_writer(
    element: HtmlElement, style: Declarations, paint: TextPaint, outer: TextPaint
) -> Callable[[str, str], str] | None:
    """The function that writes the element's text if that is a superscript or a subscript."""
    alignment = style.get("vertical-align") or style.get("font-variant-position")
    if element.tag in ("sup", "sub"):
        height = 1.0 if element.tag == "sup" else -1.0  # Style sheets often raise it in another way.
    elif alignment in ("super", "sub"):
        height = 1 if alignment == "super" else -1
    elif paint.font_size and paint.font_size < (outer.fonts.own or 0):
        fonts, size = paint.fonts, paint.font_size
        height = size if alignment in ("top", "text-top") else pixels(alignment, fonts, size) or 0
        if style.get("position") == "relative":
            height += (pixels(style.get("bottom"), fonts) or 0) - (pixels(style.get("top"), fonts) or 0)
        height = height if abs(height) > _LEAST_SHIFT * size and "display" not in style else 0
    else:
        return None
    if not height or _is_cents(element) or len(element.text_content().strip()) > _LONGEST_SCRIPT:
        return None
    return raised if height > 0 else lowered


def _is_cents(element: HtmlElement) -> bool:
    """Shops raise the cents of a price. After a decimal point they are part of the amount."""
    before, parent = element.getprevious(), element.getparent()
    text = (before.tail or before.text_content()) if before is not None else parent.text if parent is not None else None
    return bool(_AMOUNT_END.search(text or "") and re.fullmatch(r"\d\d", element.text_content().strip()))


def generated_text(element: HtmlElement) -> tuple[str, str]:
    """What a browser shows before and after an element's content."""
    if element.tag != "input":
        return _AROUND.get(str(element.tag)) or signs(element)
    kind = element.get("type", "").lower()
    return "" if kind in _NO_VALUE else f" {element.get('value', '')} ", ""
