"""Safe parsing of a part's XML, which keeps as much of a damaged part as it can."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple

from lxml import etree

from inspector.formats.ooxml.markup import Element
from inspector.model.reasons.office import PartDamage

_STRICT = re.compile(rb"""(xmlns(?::[\w.-]+)?\s*=\s*["'])http://purl\.oclc\.org/ooxml/(\w+)/""")
_NAMED = {b"amp": "&", b"lt": "<", b"gt": ">", b"quot": '"', b"apos": "'"}
_AMPERSAND = re.compile(rb"&(?:(amp|lt|gt|quot|apos);|(?!#))")


class ParsedXml(NamedTuple):
    root: Element | None
    damage: PartDamage | None


# Makes what it can of XML that is not well-formed.
XmlRecovery = Callable[[bytes], Element | None]


def _parse(data: bytes, recover: bool) -> Element | None:
    # The parser's own limit of 256 levels is left on, because it also bounds the recursion of the readers.
    parser = etree.XMLParser(
        recover=recover,
        resolve_entities=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
        collect_ids=False,
    )
    try:
        root: Element | None = etree.fromstring(data, parser)
    except etree.XMLSyntaxError:
        if not recover:
            raise
        return None
    if root is not None and (recover or root.getroottree().docinfo.doctype):
        etree.strip_tags(root, etree.Entity)
    return root


def recover_xml(data: bytes) -> Element | None:
    """The tree that the parser's own recovery gives."""
    return _parse(data, recover=True)


def parse_xml(data: bytes, recover: XmlRecovery = recover_xml) -> ParsedXml:
    """Strict files are given the namespaces of Transitional, so that readers need to know only those."""
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        data = re.sub(r"^<\?xml[^>]*>", "", data.decode("utf-16", "replace")).encode()
    if b"http://purl.oclc.org/ooxml/" in data:
        data = _STRICT.sub(rb"\1http://schemas.openxmlformats.org/\2/2006/", data)
    data = data.lstrip()
    try:
        root = _parse(data, recover=False)
    except etree.XMLSyntaxError as error:
        damage = PartDamage.TOO_DEEP if "Excessive depth" in str(error) else PartDamage.MALFORMED_XML
        return ParsedXml(recover(_with_numeric_references(data)), damage)
    has_doctype = root is not None and root.getroottree().docinfo.doctype
    return ParsedXml(root, PartDamage.ENTITIES if has_doctype else None)


def _with_numeric_references(data: bytes) -> bytes:
    """After its first error the parser drops `&lt;` and bare ampersands, but it still reads `&#60;`."""
    return _AMPERSAND.sub(lambda match: b"&#%d;" % ord(_NAMED.get(match[1], "&")), data)
