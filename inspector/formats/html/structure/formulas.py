"""Formulas as one line of text, whether a page has them as MathML, as TeX or as pictures."""

from __future__ import annotations

import functools

from lxml.html import HtmlElement

from inspector.formats.html.known_producers import FORMULA_PICTURE_CLASS, TYPESET_FORMULA_CLASS, is_untypeset_formula

# The sign before each argument of an element (MathML Core, 3.3 and 3.4).
_SIGNS = {
    "mfrac": ("", "/"),
    "msup": ("", "^"),
    "msub": ("", "_"),
    "munder": ("", "_"),
    "msubsup": ("", "_", "^"),
    "munderover": ("", "_", "^"),
    "mroot": ("", "^(1/"),
}
_AROUND = {"msqrt": ("√(", ")"), "mroot": ("", ")"), "mtd": ("", " "), "mtr": ("", "; ")}


def mathml_of(element: HtmlElement) -> HtmlElement | None:
    """The MathML to read in place of a typeset formula."""
    names = element.get("class")
    return element.find(".//math") if names and _is_typeset(names) else None


@functools.lru_cache(maxsize=4096)
def _is_typeset(names: str) -> bool:
    return bool(TYPESET_FORMULA_CLASS.search(names))


def source_of(element: HtmlElement) -> str | None:
    """The TeX of a formula that is a picture, or that a script has yet to typeset."""
    if element.tag == "img":
        return element.get("alt") if FORMULA_PICTURE_CLASS.search(element.get("class", "")) else None
    return element.text if is_untypeset_formula(element) else None


def signs(element: HtmlElement) -> tuple[str, str]:
    """The signs to write before and after a piece of MathML, so that a half reads as 1/2 and not as 12."""
    before, after = _AROUND.get(str(element.tag), ("", ""))
    parent = element.getparent()
    if parent is not None and (own := _SIGNS.get(str(parent.tag))) and len(parent) == len(own):
        if len(element) > 1 and (parent.tag == "mfrac" or element is not parent[0] or element.tag == "mfrac"):
            before, after = f"({before}", f"{after})"
        before = own[parent.index(element)] + before
    elif _would_fuse(element):
        before = f" {before}"
    return before, after


def _would_fuse(element: HtmlElement) -> bool:
    """Whether figures on different levels would meet, as those of the mixed number 2 1/2 do."""
    previous = element.getprevious()
    if previous is None or (element.tag not in _SIGNS and previous.tag not in _SIGNS):
        return False
    return previous.text_content().rstrip()[-1:].isdigit() and element.text_content().lstrip()[:1].isdigit()
