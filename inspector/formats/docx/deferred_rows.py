"""The rows of a very long table, which are parsed only as they are read.

As a tree, a table takes fifteen times the memory of its XML, and seconds to build. So stretches of ordinary rows are
cut out of the XML before it is parsed, and a placeholder stands for each.
"""

from __future__ import annotations

import re
import zlib
from collections.abc import Iterator
from itertools import pairwise
from xml.sax.saxutils import quoteattr

from inspector.formats.docx.markup import REVISIONS
from inspector.formats.docx.recovery import parse_whole
from inspector.formats.ooxml.markup import Element, W
from inspector.formats.ooxml.package import PackagePart
from inspector.formats.ooxml.parsing import ParsedXml, parse_xml

DEFERRED_ROWS = W + "deferredRows"

# In bytes. The tree of a smaller part is built at once, and a stretch is some hundred rows.
_LARGE_PART, _STRETCH = 4_000_000, 100_000
_BETWEEN_ROWS = re.compile(rb"</w:tr>(?=\s*<w:tr[\s>])")
# A stretch must be whole rows of one table, and hold no shape, as the layout needs to know of those from the start.
_OBSTACLES = (b"w:tbl>", b"<w:tbl ", b"Content>", b"w:customXml", b"w:drawing", b"absolute")
# Such an indent may push its text off the page.
_LARGE_INDENT = re.compile(rb'w:ind [^>]*="(?:-\d{3}|\d{4}|[^"]*[a-z])')
_OTHER_ENCODING = re.compile(rb"""<\?xml[^>]*encoding=["'](?!utf-8)""", re.IGNORECASE)


def _stretches(data: bytes) -> Iterator[slice]:
    """The opening rows stay in the tree, where the language and the headings are looked for."""
    edges = (
        match.end()
        for at in range(_STRETCH, len(data), _STRETCH)
        if (match := _BETWEEN_ROWS.search(data, at, at + _STRETCH))
    )
    for start, stop in pairwise(edges):
        if all(data.find(obstacle, start, stop) < 0 for obstacle in _OBSTACLES):
            indent = data.find(b"w:ind ", start, stop)
            if indent < 0 or not _LARGE_INDENT.search(data, indent, stop):
                yield slice(start, stop)


class DeferredRows:
    def __init__(self) -> None:
        self.has_revisions = False  # Whether any of the rows that were parsed so far has a tracked change.
        # By their placeholders' numbers. They are kept compressed, as the XML of such a table is tens of megabytes.
        self._stretches: dict[str | None, bytes] = {}
        self._counts: dict[str | None, int] = {}

    def parse_part(self, data: bytes) -> ParsedXml:
        """The part with its placeholders. A damaged one is parsed whole."""
        if len(data) >= _LARGE_PART and not _OTHER_ENCODING.search(data, 0, _STRETCH):
            pieces, start, stretches = [], 0, list(_stretches(data))
            for number, stretch in enumerate(stretches):
                pieces += [data[start : stretch.start], b'<w:deferredRows number="%d"/>' % number]
                start = stretch.stop
            parsed = parse_xml(b"".join([*pieces, data[start:]]), recover=lambda _: None)
            if not parsed.damage:
                for number, stretch in enumerate(stretches):
                    self._stretches[str(number)] = zlib.compress(data[stretch], level=1)
                    self._counts[str(number)] = data.count(b"</w:tr>", stretch.start, stretch.stop)
                return parsed
        return parse_whole(data)

    def count(self, placeholder: Element) -> int:
        return self._counts.get(placeholder.get("number"), 0)

    def rows(self, placeholder: Element, part: PackagePart) -> Element:
        """An element whose children are the rows."""
        names = "".join(
            f" xmlns{':' + prefix if prefix else ''}={quoteattr(uri)}" for prefix, uri in placeholder.nsmap.items()
        )
        packed = self._stretches.get(placeholder.get("number"))
        markup = zlib.decompress(packed) if packed else b""
        parsed = parse_xml(f"<rows{names}>".encode() + markup + b"</rows>")
        if parsed.damage:
            part.package.report_damage(part.name, parsed.damage)
        rows = placeholder.makeelement("rows") if parsed.root is None else parsed.root
        self.has_revisions |= next(rows.iter(*REVISIONS), None) is not None
        return rows

    def restore(self, part: PackagePart) -> None:
        """Put all rows into the tree."""
        for placeholder in list(part.root.iter(DEFERRED_ROWS)):
            for row in list(self.rows(placeholder, part)):
                placeholder.addprevious(row)
            next(placeholder.iterancestors()).remove(placeholder)
