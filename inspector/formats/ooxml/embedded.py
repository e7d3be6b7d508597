"""Files that an Office document embeds as objects. They are its attachments; a chart's own workbook is none."""

from __future__ import annotations

import contextlib
import io
import posixpath
import struct
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from inspector.formats.ooxml.package import Package, PackagePart
from inspector.formats.protocols import AttachedFile
from inspector.intake.file_types import OLE_SIGNATURE
from inspector.model.options import MEGABYTE

if TYPE_CHECKING:
    from olefile import OleFileIO

# olefile trusts the sizes and offsets in a file, so damage comes out as any of these.
OLE_ERRORS = OSError, ValueError, OverflowError, IndexError, struct.error
# The extension of a compound file that is a document itself, by the stream that has its content.
_DOCUMENT_STREAMS = {"WordDocument": ".doc", "Workbook": ".xls", "Book": ".xls", "PowerPoint Document": ".ppt"}
# The streams in which programs keep a whole file, and how such a file starts.
_FILE_STREAMS = {"Package": b"PK", "package_stream": b"PK", "EmbeddedOdf": b"PK", "CONTENTS": b"%PDF"}
# These objects are stored as documents, but they are drawings and formulas, which the page shows in full.
_DRAWING_PROGRAMS = "word.picture", "msgraph.", "excel.chart", "equation.", "opendocument.math", "opendocument.chart"


def open_compound_file(data: bytes) -> OleFileIO[str]:
    """No stream is longer than the file. olefile would follow a loop of sectors up to any stated size."""
    import olefile

    container = olefile.OleFileIO(io.BytesIO(data))
    for entry in filter(None, container.direntries):  # type: ignore[attr-defined]
        entry.size = min(entry.size, len(data))
    return container


class OlePayload(NamedTuple):
    name: str  # Empty if the object has none.
    content: bytes


def _packaged_file(data: bytes) -> OlePayload | None:
    """What Windows' Packager wraps: a label, the file's path, the path of a temporary copy, and the content."""
    with contextlib.suppress(ValueError, struct.error):
        label, _, rest = data[6:].split(b"\0", 2)
        flag, path_size = struct.unpack_from("<2xHI", rest)
        (size,) = struct.unpack_from("<I", rest, 8 + path_size)
        content = rest[12 + path_size :][:size]
        if data[4:6] == b"\x02\0" and flag == 3 and len(content) == size:  # Otherwise it is a link, or a bitmap.
            return OlePayload(label.decode("cp1252", "replace"), content)
    return None


def ole_payload(container: OleFileIO[str], storage: tuple[str, ...] = ()) -> OlePayload | None:
    """The file that an OLE object wraps, if it wraps one."""

    def stream(name: str) -> bytes:
        return container.openstream([*storage, name]).read() if container.exists("/".join([*storage, name])) else b""

    for name, start in _FILE_STREAMS.items():
        if (content := stream(name)).startswith(start):
            return OlePayload("", content)
    return _packaged_file(stream("\x01Ole10Native"))


def embedded_payload(package: Package, name: str) -> OlePayload | None:
    data, file_name = package.binary(name), posixpath.basename(name)
    if not data.startswith(OLE_SIGNATURE):
        return OlePayload(file_name, data) if data else None

    stem = posixpath.splitext(file_name)[0]
    with contextlib.suppress(*OLE_ERRORS), open_compound_file(data) as container:
        for stream, extension in _DOCUMENT_STREAMS.items():
            if container.exists(stream):
                return OlePayload(stem + extension, data)
        if container.exists("__properties_version1.0") or container.exists("EncryptedPackage"):
            return OlePayload(stem, data)
        if payload := ole_payload(container):
            return payload._replace(name=payload.name or stem)
    return None


def attach_object(part: PackagePart, relation_id: str | None, program: str | None) -> bool:
    """Note an object that a reader sees, for `embedded_files`. False if it holds no file that could be read."""
    relationship, package = part.relationships.get(relation_id or ""), part.package
    if not relationship or relationship.external or (program or "").lower().startswith(_DRAWING_PROGRAMS):
        return False
    if package.route:  # Merged content is closed again before the attachments are asked for.
        return False
    if (name := relationship.target) not in package.embedded:
        # An object must be unpacked to see what it holds. A bomb among them must not cost the file its own text.
        if sum(map(package.size, [*package.embedded, name])) > package.budget.limits.max_file_mb * MEGABYTE:
            return False
        package.embedded[name] = embedded_payload(package, name) is not None
    return package.embedded[name]


def embedded_files(package: Package) -> Iterator[AttachedFile]:
    """The objects that were noted while the package was read. Each is unpacked anew, so that only one is in memory."""
    for name, holds_file in package.embedded.items():
        if payload := holds_file and embedded_payload(package, name):
            yield AttachedFile(payload.name, [payload.content], len(payload.content))
