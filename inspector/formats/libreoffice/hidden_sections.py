"""Hidden sections and paragraphs of an OpenDocument file, which LibreOffice would convert to visible text."""

from __future__ import annotations

from lxml import etree

from inspector.formats.libreoffice.markup import NAMESPACES, OFFICE, STYLE, TEXT
from inspector.formats.ooxml.markup import Element

_NAME = "Hidden_with_its_paragraph"
_HIDDEN = (
    "//text:section[@text:display='none' or @text:display='condition' and @text:is-hidden='true']"
    " | //text:hidden-paragraph[@text:is-hidden='true']/ancestor::*[self::text:p or self::text:h][1]"
)


def mark_hidden(content: Element) -> bool:
    """Format their text as hidden, which survives the conversion. Returns whether there was any."""
    hidden = content.xpath(_HIDDEN, namespaces=NAMESPACES)
    if not hidden:
        return False
    if (styles := content.find(f"{OFFICE}automatic-styles")) is None:
        content.insert(0, styles := etree.Element(f"{OFFICE}automatic-styles"))
    style = etree.SubElement(styles, f"{STYLE}style", {f"{STYLE}name": _NAME, f"{STYLE}family": "text"})
    etree.SubElement(style, f"{STYLE}text-properties", {f"{TEXT}display": "none"})
    for paragraph in {one for element in hidden for one in element.iter(f"{TEXT}p", f"{TEXT}h")}:
        span = etree.Element(f"{TEXT}span", {f"{TEXT}style-name": _NAME})
        span.text, paragraph.text = paragraph.text, None
        span.extend(paragraph)
        paragraph.append(span)
    return True
