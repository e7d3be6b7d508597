"""Document Inspector: extracts a document's text, and says where that text is wrong and why."""

import os

# PyMuPDF's layout model and the OCR engine load onnxruntime, which reports usage unless told not to before its import.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

from inspector.api import check, extract, repair, stream
from inspector.model import (
    Attachment,
    Block,
    BlockKind,
    Box,
    Cell,
    Code,
    DocumentExtractionError,
    DocumentLimitError,
    DocumentReadError,
    DocumentWarning,
    EmptyDocumentError,
    EncryptedDocumentError,
    ExtractedDocument,
    FileValidationError,
    Layer,
    Limits,
    Metadata,
    Page,
    Part,
    Reference,
    Run,
    Severity,
    Status,
    UnsupportedDocumentFormatError,
    Verdict,
)
from inspector.pipeline import Finished, Opened, PageRead, Progress
from inspector.repairs import Change, RepairedCopy, RepairError

__version__ = "0.3.0"
__all__ = [
    "Attachment",
    "Block",
    "BlockKind",
    "Box",
    "Cell",
    "Change",
    "Code",
    "DocumentExtractionError",
    "DocumentLimitError",
    "DocumentReadError",
    "DocumentWarning",
    "EmptyDocumentError",
    "EncryptedDocumentError",
    "ExtractedDocument",
    "FileValidationError",
    "Finished",
    "Layer",
    "Limits",
    "Metadata",
    "Opened",
    "Page",
    "PageRead",
    "Part",
    "Progress",
    "Reference",
    "RepairError",
    "RepairedCopy",
    "Run",
    "Severity",
    "Status",
    "UnsupportedDocumentFormatError",
    "Verdict",
    "check",
    "extract",
    "repair",
    "stream",
]
