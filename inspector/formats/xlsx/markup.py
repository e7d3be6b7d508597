"""SpreadsheetML's names, and parts that are too long to parse at once."""

from __future__ import annotations

import re
from collections.abc import Iterator

from inspector.formats.ooxml.markup import OFF_VALUES, ON_VALUES, Element
from inspector.formats.ooxml.package import Package, PackagePart
from inspector.formats.ooxml.parsing import parse_xml

X = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"

# In bytes. The tree of so much XML is built in a few milliseconds.
_STRETCH = 200_000
_LARGEST_SIZE = 1e6
_PREFIX = rb"(?:[\w.-]+:)?"
_ROOT = re.compile(rb"<(?P<name>[\w:.-]+)[^>]*>")


def is_on(element: Element | None, name: str) -> bool:
    return element is not None and element.get(name) in ON_VALUES


def switch(parent: Element, name: str) -> bool | None:
    """The state of a child such as `<b/>` or `<b val="0"/>`, or None if there is no such child."""
    child = parent.find(X + name)
    return None if child is None else child.get("val") not in OFF_VALUES


def number(text: str | None) -> float | None:
    """A size or a share. None also for one that is too large to be meant."""
    try:
        value = float(text or "")
    except ValueError:
        return None
    return value if abs(value) < _LARGEST_SIZE else None


class LongPart:
    """A part in which one element has very many children, such as a sheet's rows. They are parsed a stretch at a time.

    What a sheet says of its merged cells and drawings comes after its rows, and is needed before them.
    """

    def __init__(self, package: Package, name: str, parent: str, child: str) -> None:
        self._package, self._name, self._child = package, name, X + child
        warnings_before = len(package.warnings)
        self._data = data = package.read(name)
        self._reported = len(package.warnings) > warnings_before
        self._child_end = re.compile(rb"</%b%b\s*>|<%b%b\b[^<>]*/>" % ((_PREFIX, child.encode()) * 2))
        self._start = self._stop = 0
        self._opening = self._closing = b""
        root, opening = _ROOT.search(data), re.search(rb"<(%b%b)\b[^>]*(?<!/)>" % (_PREFIX, parent.encode()), data)
        if root and opening:
            end = data.rfind(b"</" + opening[1])
            self._start, self._stop = opening.end(), end if end >= opening.end() else len(data)
            inner = opening.start() > root.start()
            self._opening = data[: root.end()] + opening[0] * inner
            self._closing = b"</%b>" % opening[1] * inner + b"</%b>" % root["name"]
        rest = self._parse(data[: self._start] + data[self._stop :])
        self.rest = None if rest is None else PackagePart(package, name, rest)  # The part without those children.

    def _parse(self, data: bytes) -> Element | None:
        parsed = parse_xml(data)
        if parsed.damage and not self._reported:
            self._reported = True
            self._package.report_damage(self._name, parsed.damage)
        return parsed.root

    def stretches(self) -> Iterator[bytes]:
        """The XML of the children, cut between two of them. The first is empty, and stands for those in `rest`."""
        yield b""
        start = self._start
        while start < self._stop:
            end = self._child_end.search(self._data, start + _STRETCH, self._stop)
            stop = end.end() if end else self._stop
            yield self._data[start:stop]
            start = stop

    def children_in(self, stretch: bytes) -> Iterator[Element]:
        """The children are still in `rest` if the part could not be cut, as in UTF-16."""
        uncut = self.rest.root if self.rest else None
        root = self._parse(self._opening + stretch + self._closing) if stretch else uncut
        return iter(()) if root is None else root.iter(self._child)

    def children(self) -> Iterator[Element]:
        return (child for stretch in self.stretches() for child in self.children_in(stretch))
