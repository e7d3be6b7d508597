"""Recovery of a main part whose XML is broken."""

from __future__ import annotations

import re

from lxml import etree

from inspector.formats.docx.markup import child
from inspector.formats.ooxml.markup import Element, W
from inspector.formats.ooxml.parsing import ParsedXml, parse_xml, recover_xml

_DOCUMENT_START_TAG = re.compile(rb"<(?P<prefix>\w+:|)document\s[^<>]*>")


def _recover_paragraphs(data: bytes) -> Element | None:
    """A broken tag can make the parser close the document early. If it does, parse each paragraph on its own."""
    root, start = recover_xml(data), _DOCUMENT_START_TAG.search(data)
    if start is None:
        return root
    _, *paragraphs = re.split(b"(?=<" + start["prefix"] + b"p[ />])", data)
    body = child(root, "body")
    if body is not None and sum(1 for _ in body.iter(W + "p")) >= len(paragraphs):
        return root
    root = etree.Element(W + "document")
    body = etree.SubElement(root, W + "body")
    for paragraph in paragraphs:
        if (recovered := recover_xml(start.group() + paragraph)) is not None:
            body.extend(recovered)
    return root


def parse_whole(data: bytes) -> ParsedXml:
    return parse_xml(data, _recover_paragraphs)
