"""The plain data of a document, and pure functions on it. Standard library only."""

from inspector.model.blocks import DOUBTFUL, Block, BlockKind, Cell, Layer, Run, Style, table
from inspector.model.document import (
    Attachment,
    DisputedGlyph,
    ExtractedDocument,
    Failure,
    Font,
    GlyphPicture,
    Metadata,
    Page,
    Part,
    Properties,
    Status,
    Verdict,
)
from inspector.model.errors import (
    DocumentExtractionError,
    DocumentLimitError,
    DocumentReadError,
    EmptyDocumentError,
    EncryptedDocumentError,
    ExtractionCancelledError,
    FileValidationError,
    UnsupportedDocumentFormatError,
)
from inspector.model.geometry import Box
from inspector.model.options import Limits, Ocr, Options
from inspector.model.reasons import Reason
from inspector.model.references import DOCUMENT, PartKind, Reference, page_reference
from inspector.model.warnings import Code, DocumentWarning, Severity, warn

__all__ = [
    "DOCUMENT",
    "DOUBTFUL",
    "Attachment",
    "Block",
    "BlockKind",
    "Box",
    "Cell",
    "Code",
    "DisputedGlyph",
    "DocumentExtractionError",
    "DocumentLimitError",
    "DocumentReadError",
    "DocumentWarning",
    "EmptyDocumentError",
    "EncryptedDocumentError",
    "ExtractedDocument",
    "ExtractionCancelledError",
    "Failure",
    "FileValidationError",
    "Font",
    "GlyphPicture",
    "Layer",
    "Limits",
    "Metadata",
    "Ocr",
    "Options",
    "Page",
    "Part",
    "PartKind",
    "Properties",
    "Reason",
    "Reference",
    "Run",
    "Severity",
    "Status",
    "Style",
    "UnsupportedDocumentFormatError",
    "Verdict",
    "page_reference",
    "table",
    "warn",
]
