"""The formats that can be repaired, and the findings that each can mend."""

from __future__ import annotations

from pathlib import PurePath
from typing import NamedTuple

from inspector.formats import REGISTRY
from inspector.model import Code, DocumentWarning, ExtractedDocument, Severity, UnsupportedDocumentFormatError
from inspector.model.reasons.office import PictureText
from inspector.model.reasons.pages import Garbled
from inspector.model.reasons.visibility import Unverified


class RepairableFormat(NamedTuple):
    module: str  # Implements `Repairer`.
    codes: frozenset[Code]
    suffix: str = ""  # Added to the name of a copy that has another format than its original.


TEXT_LAYER_CODES = frozenset({Code.NO_TEXT_LAYER, Code.PARTIAL_TEXT_LAYER, Code.GARBLED_TEXT, Code.TEXT_IN_IMAGE})
SECRET_CODES = frozenset({Code.FAILED_REDACTION, Code.EARLIER_VERSION})

# Nothing tells what these should say.
_UNSETTLED = Garbled.STORED_VALUE, Garbled.UNKNOWN_SIGNS
_HARMLESS = PictureText.LABELS, PictureText.TRANSCRIBED

REPAIRABLE = {
    "pdf": RepairableFormat(
        "inspector.repairs.pdf", TEXT_LAYER_CODES | SECRET_CODES | {Code.HIDDEN_TEXT, Code.DAMAGED_FILE}
    ),
    "docx": RepairableFormat(
        "inspector.repairs.word",
        frozenset({Code.FAILED_REDACTION, Code.HIDDEN_TEXT, Code.TRACKED_CHANGES, Code.COMMENTS, Code.DAMAGED_FILE})
        | {Code.TEXT_IN_IMAGE},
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


def _is_mendable(warning: DocumentWarning, repairable: RepairableFormat) -> bool:
    if warning.reason is Unverified.MARKED_PICTURE:
        return Code.FAILED_REDACTION in repairable.codes
    is_left_unread = warning.needs_ocr and warning.code is Code.GARBLED_TEXT and warning.severity is Severity.INFO
    return warning.code in repairable.codes and warning.reason not in (*_UNSETTLED, *_HARMLESS) and not is_left_unread


def mendable_findings(document: ExtractedDocument) -> list[DocumentWarning]:
    """The findings that a repair would mend, in the document and its attachments.

    A format that cannot be repaired has none.
    """
    if not (own := REPAIRABLE.get(document.metadata.kind or "")):
        return []
    kinds = {one.reference.attachments: REPAIRABLE.get(one.metadata.kind or "") for one in document.attachments}

    def is_mendable(warning: DocumentWarning) -> bool:
        if not (route := warning.reference.attachments):
            return _is_mendable(warning, own)
        # An attachment keeps its format, and one with a secret is taken out if it cannot be repaired.
        in_place = (child := kinds.get(route)) and not child.suffix and _is_mendable(warning, child)
        return bool(in_place) or warning.code in SECRET_CODES

    return list(filter(is_mendable, document.warnings))


def copy_name(document: ExtractedDocument, name: str | None = None) -> str:
    """The file name of the document's copy, made from its own name or from this one."""
    name, suffix = name or document.metadata.original_name, repairable_format(document).suffix
    if not suffix and PurePath(name).suffix.lower() not in REGISTRY.extensions:  # An upload may have none.
        suffix = REGISTRY[document.metadata.kind or ""].extensions[0]
    return name + suffix
