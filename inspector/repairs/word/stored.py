"""All that a Word copy stores, read with python-docx and not with the code that judged or wrote it."""

from __future__ import annotations

import io
import zipfile
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from docx.opc.package import OpcPackage
from docx.oxml.parser import parse_xml

from inspector.formats.ooxml.encryption import decrypted
from inspector.intake.file_types import ZIP_SIGNATURE
from inspector.model import Options
from inspector.repairs.protocols import ContentKind, StoredContent
from inspector.repairs.word.repeats import is_data, worded_attributes, worded_values


def _strings(name: str, xml: bytes) -> Iterator[StoredContent]:
    root = parse_xml(xml)
    attributes = (element.get(key, "") for element in root.iter("*") for key in worded_attributes(element))
    values = (element.text or "" for element in worded_values(root)) if is_data(name) else ()
    for text in {*attributes, *values}:
        yield StoredContent(ContentKind.STRING, "a property or a description", text)
    for paragraph in root.iter("{*}p"):
        if code := "".join(element.text or "" for element in paragraph.iter("{*}instrText")):
            yield StoredContent(ContentKind.STRING, "a field", code)
    paragraphs = ("".join(one.text or "" for one in p.iter("{*}t", "{*}delText")) for p in root.iter("{*}p"))
    yield StoredContent(ContentKind.BODY, "its text", "\n".join(paragraphs))


def stored_content(copy: Path, options: Options) -> Iterator[StoredContent]:
    package = OpcPackage.open(decrypted(copy, options.password) or io.BytesIO(copy.read_bytes()))
    for relationship in package.iter_rels():
        if relationship.is_external:
            yield StoredContent(ContentKind.STRING, "a link", unquote(relationship.target_ref))
    for part in package.iter_parts():
        yield StoredContent(ContentKind.BYTES, "one of its parts", blob := part.blob)
        if blob.startswith(ZIP_SIGNATURE):
            with zipfile.ZipFile(io.BytesIO(blob)) as inner:
                yield from (
                    StoredContent(ContentKind.BYTES, "an embedded file", inner.read(n)) for n in inner.namelist()
                )
        elif part.partname.lower().endswith(".xml") and blob:
            yield from _strings(part.partname, blob)
