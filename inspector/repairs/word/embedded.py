"""Puts repaired copies in the places of a Word file's attachments, and removes those that would carry a secret out."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator

from inspector.formats.ooxml.embedded import embedded_payload
from inspector.model import DOCUMENT, Code
from inspector.model.phrases import count
from inspector.repairs.protocols import AttachmentPlan
from inspector.repairs.results import Change
from inspector.repairs.word.package import EditedPackage, drop_targets


def mend_embedded_files(package: EditedPackage, plan: AttachmentPlan) -> Iterator[Change]:
    """The package must have been read. A file inside an OLE object cannot be replaced, so it goes instead."""
    unsafe = set()
    for name in filter(package.embedded.get, package.embedded):
        content = payload.content if (payload := embedded_payload(package, name)) else b""
        digest = hashlib.sha256(content).hexdigest()
        if plan.must_go(digest) or (digest in plan.mended and content != package.binary(name)):
            unsafe.add(name)
        elif digest in plan.mended:
            package.replace(name, plan.mended[digest].read_bytes())
    for part in list(package.xml_parts()):
        drop_targets(part, {key for key, one in part.relationships.items() if one.target in unsafe})
    if unsafe:
        message = f"Removed {count(len(unsafe), 'embedded file')} that may hold removed words. The page looks the same."
        yield Change(DOCUMENT, message, Code.FAILED_REDACTION)
