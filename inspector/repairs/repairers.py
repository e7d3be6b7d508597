"""The formats that can be repaired, and the findings that each can mend."""

from __future__ import annotations

from typing import NamedTuple

from inspector.model import Code, DocumentWarning, ExtractedDocument, UnsupportedDocumentFormatError


class RepairableFormat(NamedTuple):
    module: str  # Implements `Repairer`.
    codes: frozenset[Code]
    suffix: str = ""  # Added to the name of a copy that has another format than its original.


TEXT_LAYER_CODES = frozenset({Code.NO_TEXT_LAYER, Code.PARTIAL_TEXT_LAYER, Code.GARBLED_TEXT, Code.TEXT_IN_IMAGE})
SECRET_CODES = frozenset({Code.FAILED_REDACTION, Code.EARLIER_VERSION})

REPAIRABLE = {
    "pdf": RepairableFormat(
        "inspector.repairs.pdf", TEXT_LAYER_CODES | SECRET_CODES | {Code.HIDDEN_TEXT, Code.DAMAGED_FILE}
    ),
    "image": RepairableFormat("inspector.repairs.image", TEXT_LAYER_CODES, ".pdf"),
}


def repairable_format(document: ExtractedDocument) -> RepairableFormat:
    if found := REPAIRABLE.get(document.metadata.kind or ""):
        return found
    raise UnsupportedDocumentFormatError(
        f"{document.metadata.format_name or 'Such'} files cannot be repaired.",
        "Save it as PDF or DOCX, and repair that.",
    )


def mendable_findings(document: ExtractedDocument) -> list[DocumentWarning]:
    """The document's own findings that a repair would mend. A format that cannot be repaired has none."""
    found = REPAIRABLE.get(document.metadata.kind or "")
    own = (warning for warning in document.warnings if not warning.reference.attachments)
    return [warning for warning in own if found and warning.code in found.codes]


def copy_name(document: ExtractedDocument, name: str | None = None) -> str:
    """The file name of the document's copy, made from its own name or from this one."""
    return (name or document.metadata.original_name) + repairable_format(document).suffix
