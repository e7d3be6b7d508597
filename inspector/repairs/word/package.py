"""A Word package whose parts are edited in memory, and saved with python-docx."""

from __future__ import annotations

import io
import posixpath
import re
from collections.abc import Callable, Iterator, Set
from pathlib import Path
from typing import IO
from urllib.parse import quote

from docx.opc.package import OpcPackage
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from lxml import etree

from inspector.formats.ooxml.markup import Element, W, tags
from inspector.formats.ooxml.package import Package, PackagePart, Relationship, UnpackBudget, part_key
from inspector.formats.ooxml.parsing import ParsedXml

_STRICT = "http://purl.oclc.org/ooxml/"
# The namespaces that the parser gave their Transitional names.
_TRANSITIONAL = re.compile(
    rb'(xmlns(?::[\w.-]+)?=")http://schemas\.openxmlformats\.org/(\w+ml|officeDocument|schemaLibrary)/2006/'
)
# A part of these kinds is used only where an element names its relationship.
_NAMED_BY_ELEMENTS = tags(
    "image hdphoto hyperlink oleObject package chart chartEx diagramData diagramLayout diagramQuickStyle "
    "diagramColors header footer aFChunk control video media",
    "",
)


class EditedPackage(Package):
    """Each part is parsed once, so that the reader's trees are the ones that are edited and saved."""

    def __init__(self, file: Path | IO[bytes], budget: UnpackBudget, scratch: Path) -> None:
        super().__init__(file, budget, scratch)
        self._parts: dict[str, PackagePart | None] = {}
        self._relationships: dict[str, dict[str, Relationship]] = {}
        self._added: dict[str, tuple[bytes, str]] = {}

    def parsed_part(
        self, name: str, parse: Callable[[bytes], ParsedXml], holds_text: bool = True
    ) -> PackagePart | None:
        if (key := part_key(name)) not in self._parts:
            self._parts[key] = super().parsed_part(name, parse, holds_text)
        return self._parts[key]

    def relationships(self, name: str) -> dict[str, Relationship]:
        """Changes to the result are saved."""
        if (key := part_key(name)) not in self._relationships:
            self._relationships[key] = super().relationships(name)
        return self._relationships[key]

    def __contains__(self, name: str) -> bool:
        return name in self._added or super().__contains__(name)

    def add_picture(self, content: bytes, extension: str) -> str:
        """The name of the new part."""
        names = (
            f"word/media/picture{number}{extension}" for number in range(1, len(self.names) + len(self._added) + 2)
        )
        name = next(name for name in names if name not in self)
        self._added[name] = content, "image/jpeg" if extension == ".jpg" else "image/png"
        return name

    def replace(self, name: str, content: bytes) -> None:
        self._added[name] = content, self.content_type(name)

    def content(self, name: str) -> bytes:
        """A part as it will be saved."""
        if name in self._added:
            return self._added[name][0]
        if (part := self._parts.get(part_key(name))) is None:
            return self.binary(name)
        xml = etree.tostring(part.root, encoding="UTF-8", standalone=True)
        return _TRANSITIONAL.sub(rb"\1" + _STRICT.encode() + rb"\2/", xml) if self._is_strict else xml

    @property
    def _is_strict(self) -> bool:
        return any(one.type.startswith(_STRICT) for one in self.relationships("").values())

    def linked_names(self) -> list[str]:
        """The parts that relationships lead to. Only these are saved."""
        names, met = [""], {""}
        for name in names:
            for one in self.relationships(name).values():
                if not one.external and one.target in self and part_key(one.target) not in met:
                    met.add(part_key(one.target))
                    names.append(one.target)
        return names[1:]

    def xml_parts(self) -> Iterator[PackagePart]:
        for name in self.linked_names():
            is_xml = name.lower().endswith(".xml") or part_key(name) in self._parts
            if is_xml and (part := self.part(name, holds_text=False)):
                yield part

    def drop_relationships(self, *kinds: str) -> bool:
        """Leave out the parts of these kinds. Returns whether there were any."""
        listings = [self.relationships(name) for name in ("", *self.linked_names())]
        dropped = [(listing, key) for listing in listings for key, one in listing.items() if one.kind in kinds]
        for listing, key in dropped:
            del listing[key]
        return bool(dropped)

    def drop_unused_relationships(self) -> None:
        """Leave out the pictures, links and the like that no element names any more."""
        for part in list(self.xml_parts()):
            unused = {key for key, one in part.relationships.items() if one.kind in _NAMED_BY_ELEMENTS}
            if unused:
                unused.difference_update(value for element in part.root.iter() for value in element.attrib.values())
            for key in unused:
                del part.relationships[key]

    def saved(self, renamed: frozenset[str] = frozenset()) -> io.BytesIO:
        """The file. The parts in `renamed` get a number for a name."""
        package, parts = OpcPackage(), {}
        for number, name in enumerate(names := self.linked_names()):
            content_type = self._added[name][1] if name in self._added else self.content_type(name)
            folder, extension = posixpath.dirname(name), posixpath.splitext(name)[1]
            path = posixpath.join("/", folder, f"part{number}{extension}") if name in renamed else f"/{name}"
            uri = PackURI(quote(path, safe="/%[]"))
            parts[part_key(name)] = Part(uri, content_type or "application/octet-stream", self.content(name))
        for name in ("", *names):
            owner = parts[part_key(name)] if name else package
            for key, one in self.relationships(name).items():
                is_address = one.external or one.target.startswith("#")
                if is_address or part_key(one.target) in parts:
                    owner.load_rel(one.type, one.target if is_address else parts[part_key(one.target)], key, is_address)
        package.save(file := io.BytesIO())
        return file


def remove(element: Element) -> None:
    if (parent := element.getparent()) is not None:
        parent.remove(element)


def unwrap(element: Element) -> None:
    """Put an element's children in its place."""
    if element.getparent() is not None:
        for inner in list(element):
            element.addprevious(inner)
        remove(element)


def drop_targets(part: PackagePart, keys: Set[str]) -> None:
    """Remove these relationships with the elements that use them. A link's text and an object's picture stay."""
    for element in [one for one in part.root.iter() if not keys.isdisjoint(one.attrib.values())] if keys else ():
        (unwrap if element.tag == W + "hyperlink" else remove)(element)
    for key in keys:
        del part.relationships[key]
