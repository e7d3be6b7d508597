"""Hidden sections and paragraphs of an OpenDocument file, which LibreOffice would convert to visible text."""

from __future__ import annotations

from lxml import etree

from inspector.formats.ooxml.markup import Element

_ODF = "urn:oasis:names:tc:opendocument:xmlns:"
_NAMESPACES = {name: f"{_ODF}{name}:1.0" for name in ("office", "style", "text")}
_OFFICE, _STYLE, _TEXT = (f"{{{name}}}" for name in _NAMESPACES.values())
_NAME = "Hidden_with_its_paragraph"
_HIDDEN = (
    "//text:section[@text:display='none' or @text:display='condition' and @text:is-hidden='true']"
    " | //text:hidden-paragraph[@text:is-hidden='true']/ancestor::*[self::text:p or self::text:h][1]"
)


def mark_hidden(content: Element) -> bool:
    """Format their text as hidden, which survives the conversion. Returns whether there was any."""
    hidden = content.xpath(_HIDDEN, namespaces=_NAMESPACES)
    if not hidden:
        return False
    if (styles := content.find(f"{_OFFICE}automatic-styles")) is None:
        content.insert(0, styles := etree.Element(f"{_OFFICE}automatic-styles"))
    style = etree.SubElement(styles, f"{_STYLE}style", {f"{_STYLE}name": _NAME, f"{_STYLE}family": "text"})
    etree.SubElement(style, f"{_STYLE}text-properties", {f"{_TEXT}display": "none"})
    for paragraph in {one for element in hidden for one in element.iter(f"{_TEXT}p", f"{_TEXT}h")}:
        span = etree.Element(f"{_TEXT}span", {f"{_TEXT}style-name": _NAME})
        span.text, paragraph.text = paragraph.text, None
        span.extend(paragraph)
        paragraph.append(span)
    return True
