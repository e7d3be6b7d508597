"""The ZIP package of an Office file: its parts, their relationships, and the limit on what is unpacked.

A part is unpacked only when it is asked for. A missing or broken part does not stop the others from being read.
"""

from __future__ import annotations

import posixpath
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import IO, NamedTuple
from urllib.parse import unquote

from inspector.formats.ooxml.markup import Element
from inspector.formats.ooxml.parsing import ParsedXml, parse_xml
from inspector.formats.ooxml.warnings import reason_warning
from inspector.model import DOCUMENT, Code, DocumentReadError, DocumentWarning, Limits, Severity
from inspector.model.options import MEGABYTE
from inspector.model.reasons.office import PartDamage

# A corrupt stream loses the whole chunk in which it breaks, so chunks are small.
_CHUNK_BYTES = 1 << 14
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError, OverflowError)


class UnpackBudget:
    """What is left of the limit on unpacked XML. A file shares it with the files embedded in it."""

    def __init__(self, limits: Limits) -> None:
        self.limits, self._left = limits, limits.max_xml_mb * MEGABYTE

    def check(self, size: int) -> None:
        if size > self._left:
            raise self.limits.exceeded("max_xml_mb")

    def spend(self, size: int) -> None:
        self.check(size)
        self._left -= size


class Package:
    def __init__(
        self, file: Path | IO[bytes], budget: UnpackBudget, scratch: Path, route: tuple[str, ...] = ()
    ) -> None:
        try:
            self._archive = zipfile.ZipFile(file)
        except _ZIP_ERRORS as error:
            raise DocumentReadError("The file is damaged or cut short: its list of contents is missing.") from error
        self.budget, self.scratch = budget, scratch
        self.route = route  # For an embedded package, the names of the parts that hold it, outermost first.
        self.warnings: list[DocumentWarning] = []  # Collected while reading; the format's reader passes them on.
        self.embedded: dict[str, bool] = {}  # For each object that a reader sees, whether it holds an attachment.
        self._members = {part_key(member.filename): member for member in self._archive.infolist()}
        budget.check(sum(one.file_size for name, one in self._members.items() if name.endswith((".xml", ".rels"))))

    @property
    def names(self) -> list[str]:
        return [member.filename for member in self._members.values()]

    def close(self) -> None:
        self._archive.close()

    def __contains__(self, name: str) -> bool:
        return part_key(name) in self._members

    def size(self, name: str) -> int:
        """Of a part once it is unpacked."""
        return member.file_size if (member := self._members.get(part_key(name))) else 0

    def report_damage(self, name: str, damage: PartDamage, holds_text: bool = True) -> None:
        """Damage is an error if the part holds text, and otherwise a warning."""
        warning = reason_warning(Code.DAMAGED_FILE, damage, name, reference=DOCUMENT)
        if holds_text:
            warning = replace(warning, severity=Severity.ERROR, message=f"{warning.message} Text may be lost.")
        self.warnings.append(warning)

    def binary(self, name: str) -> bytes:
        """A part such as a picture does not count as XML, but may be no larger than a file."""
        member, limits = self._members.get(part_key(name)), self.budget.limits
        if member and member.file_size > limits.max_file_mb * MEGABYTE:
            raise limits.exceeded("max_file_mb")
        return self._unpack(name, holds_text=False)

    def read(self, name: str, holds_text: bool = True) -> bytes:
        """As much of a part as can be unpacked. `zipfile` never gives more than a member's declared size."""
        if member := self._members.get(part_key(name)):
            self.budget.spend(member.file_size)
        return self._unpack(name, holds_text)

    def _unpack(self, name: str, holds_text: bool) -> bytes:
        member, chunks = self._members.get(part_key(name)), []
        if member is None:
            self.report_damage(name, PartDamage.MISSING, holds_text)
        elif member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            self.report_damage(name, PartDamage.COMPRESSION, holds_text)
        else:
            try:
                with self._archive.open(member) as stream:
                    stream._expected_crc = None  # type: ignore[attr-defined]  # A mismatch would drop the last chunk.
                    while chunk := stream.read(_CHUNK_BYTES):
                        chunks.append(chunk)
            except _ZIP_ERRORS:
                pass
            data = b"".join(chunks)
            if zlib.crc32(data) != member.CRC:
                self.report_damage(name, PartDamage.CORRUPT, holds_text)
            return data
        return b""

    def part(self, name: str, holds_text: bool = True) -> PackagePart | None:
        return self.parsed_part(name, parse_xml, holds_text)

    def parsed_part(
        self, name: str, parse: Callable[[bytes], ParsedXml], holds_text: bool = True
    ) -> PackagePart | None:
        warnings_before = len(self.warnings)
        parsed = parse(self.read(name, holds_text))
        if parsed.damage and len(self.warnings) == warnings_before:  # One warning for each part is enough.
            self.report_damage(name, parsed.damage, holds_text)
        return None if parsed.root is None else PackagePart(self, name, parsed.root)

    def relationships(self, name: str) -> dict[str, Relationship]:
        """A part's relationships by their ids; those of the package itself for an empty name."""
        folder, file = posixpath.split(name)
        listing = posixpath.join(folder, "_rels", file + ".rels")
        part = self.part(listing, holds_text=bool(name)) if listing in self else None
        found = {}
        for one in part.root if part else ():
            target, external = one.get("Target", ""), one.get("TargetMode") == "External"
            if not external and not target.startswith("#"):
                target = posixpath.normpath(posixpath.join("/", folder, target.replace("\\", "/"))).lstrip("/")
            found[one.get("Id", "")] = Relationship(one.get("Type", ""), target, external)
        return found

    def related_name(self, relationships: dict[str, Relationship], kind: str, default: str) -> str | None:
        """The name of the part that a relationship of this kind points to. Without such a part, `default` is tried."""
        names = [one.target for one in relationships.values() if one.kind == kind and not one.external]
        return next((name for name in (*names, default) if name in self), names[0] if names else None)

    def related(
        self, relationships: dict[str, Relationship], kind: str, default: str, holds_text: bool = True
    ) -> PackagePart | None:
        name = self.related_name(relationships, kind, default)
        return self.part(name, holds_text) if name else None

    @cached_property
    def _content_types(self) -> dict[str, str]:
        part = self.part("[Content_Types].xml", holds_text=False)
        entries = part.root if part else ()
        return {
            part_key(one.get("PartName") or one.get("Extension", "")): one.get("ContentType", "") for one in entries
        }

    def content_type(self, name: str) -> str:
        key = part_key(name)
        return self._content_types.get(key) or self._content_types.get(key.rpartition(".")[2], "")


class Relationship(NamedTuple):
    type: str  # A URI.
    target: str  # A part's name, or an address if it is external.
    external: bool

    @property
    def kind(self) -> str:
        """The last segment of its type, which is the same in Strict and Transitional."""
        return self.type.rpartition("/")[2]


class PackagePart:
    """A parsed XML part."""

    def __init__(self, package: Package, name: str, root: Element) -> None:
        self.package, self.name, self.root = package, name, root

    @cached_property
    def relationships(self) -> dict[str, Relationship]:
        return self.package.relationships(self.name)

    def related(self, kind: str, holds_text: bool = True) -> PackagePart | None:
        """The part of this kind. If no relationship names one, `<kind>.xml` in this part's folder is tried."""
        default = posixpath.join(posixpath.dirname(self.name), f"{kind}.xml")
        return self.package.related(self.relationships, kind, default, holds_text)

    def all_related(self, kind: str) -> Iterator[PackagePart]:
        """Every part that a relationship of this kind names."""
        names = (one.target for one in self.relationships.values() if one.kind == kind and not one.external)
        return filter(None, map(self.package.part, names))

    @property
    def has_macros(self) -> bool:
        """Whether a file with this main part has any."""
        return any(one.kind == "vbaProject" for one in self.relationships.values())

    def target(self, relation_id: str | None, holds_text: bool = True) -> Relationship | None:
        relationship = self.relationships.get(relation_id or "")
        if relationship is None:
            self.package.report_damage(self.name, PartDamage.UNLISTED_TARGET, holds_text)
        return relationship

    def follow(self, relation_id: str | None) -> PackagePart | None:
        relationship = self.target(relation_id)
        return self.package.part(relationship.target) if relationship and not relationship.external else None


def part_key(name: str) -> str:
    """Part names match whatever their case and escaping (ECMA-376 part 2, 6.2.2.3)."""
    return unquote(name).replace("\\", "/").lstrip("/").lower()
