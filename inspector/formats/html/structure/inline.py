"""What inline elements add to a run: emphasis, a link, text of their own, or a reason to be furniture."""

from __future__ import annotations

import re
from urllib.parse import urljoin

from lxml.html import HtmlElement

from inspector.formats.html import known_producers
from inspector.formats.html.elements import HEADINGS, has_ancestor
from inspector.formats.html.structure.formulas import signs, source_of
from inspector.formats.html.style.text_paint import TextPaint
from inspector.model import Run, Style
from inspector.model.reasons.web import InlineFurniture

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
_RAISED = str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")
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
    if names := element.get("class"):
        for pattern, reason in _FURNITURE_CLASSES:
            if pattern.search(names):
                return reason
    return None


def emphasised(run: Run, element: HtmlElement, paint: TextPaint) -> Run:
    style = run.style or _PLAIN
    monospace = style.monospace or element.tag in _MONOSPACE
    if monospace == style.monospace and paint.bold == style.bold and paint.italic == style.italic:
        return run
    style = Style(bold=paint.bold, italic=paint.italic, monospace=monospace)
    return run._replace(style=None if style == _PLAIN else style)


def link_of(element: HtmlElement, base: str | None) -> str | None:
    target = element.get("href", "").strip()
    if not target or re.sub(r"\s", "", target[:_SCHEME_LENGTH]).lower().startswith(
        ("javascript:", "data:", "vbscript:")
    ):
        return None
    try:
        return urljoin(base, target) if base else target
    except ValueError:
        return target


def replacement_text(element: HtmlElement) -> str | None:
    """The text to read in place of an element: an emoji that is a picture, a formula's source, or an exponent."""
    if element.tag == "img" and "emoji" in element.get("class", "") and not element.get("alt", "").isascii():
        return None if any(map(str.isalnum, element.get("alt", ""))) else element.get("alt")
    return source_of(element) or _exponent(element)


def _exponent(element: HtmlElement) -> str | None:
    """A superscript number after a digit, in raised figures, so that ten squared does not read as 102."""
    if element.tag != "sup" or len(element) or not re.fullmatch(r"[-−+]?[0-9]+", element.text or ""):
        return None
    before, parent = element.getprevious(), element.getparent()
    text = before.tail if before is not None else parent.text if parent is not None else None
    return (element.text or "").translate(_RAISED) if text and text[-1].isdigit() else None


def generated_text(element: HtmlElement) -> tuple[str, str]:
    """What a browser shows before and after an element's content."""
    if element.tag != "input":
        return _AROUND.get(str(element.tag)) or signs(element)
    kind = element.get("type", "").lower()
    if kind in ("checkbox", "radio"):
        return "☐" if element.get("checked") is None else "☒", " "
    return "" if kind in _NO_VALUE else f" {element.get('value', '')} ", ""
