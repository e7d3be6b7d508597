"""Document Inspector: extracts a document's text, and says where that text is wrong and why."""

import importlib
import os
from typing import TYPE_CHECKING

# PyMuPDF's layout model and the OCR engine load onnxruntime, which reports usage unless told not to before its import.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

from inspector.api.comparing import compare
from inspector.api.exporting import from_json, tables, to_chunks, to_json, to_markdown, to_outline
from inspector.api.reading import check, extract, stream
from inspector.api.repairing import repair
from inspector.formats.registry import Format
from inspector.intake import Probe, Source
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
    Options,
    Page,
    Part,
    Properties,
    Reference,
    Run,
    Severity,
    Status,
    UnsupportedDocumentFormatError,
    Verdict,
    warn,
)
from inspector.pipeline import Event, Finished, Opened, PageRead, Progress

# These load on first use, since every worker imports this package and needs none of them.
_LAZY = {
    **dict.fromkeys(
        ["Cause", "CauseCount", "Comparison", "ComparisonEngine", "Difference", "DifferenceKind"],
        "inspector.comparison",
    ),
    **dict.fromkeys(["Change", "RepairError", "RepairedCopy"], "inspector.repairs"),
    "Chunk": "inspector.export.chunks",
    "Table": "inspector.export.tables",
}
if TYPE_CHECKING:
    from inspector.comparison import Cause, CauseCount, Comparison, ComparisonEngine, Difference, DifferenceKind
    from inspector.export.chunks import Chunk
    from inspector.export.tables import Table
    from inspector.repairs import Change, RepairedCopy, RepairError
else:

    def __getattr__(name):
        if name not in _LAZY:
            raise AttributeError(f"module 'inspector' has no attribute '{name}'")
        return getattr(importlib.import_module(_LAZY[name]), name)


__version__ = "0.3.0"
__all__ = [
    "Attachment",
    "Block",
    "BlockKind",
    "Box",
    "Cause",
    "CauseCount",
    "Cell",
    "Change",
    "Chunk",
    "Code",
    "Comparison",
    "ComparisonEngine",
    "Difference",
    "DifferenceKind",
    "DocumentExtractionError",
    "DocumentLimitError",
    "DocumentReadError",
    "DocumentWarning",
    "EmptyDocumentError",
    "EncryptedDocumentError",
    "Event",
    "ExtractedDocument",
    "FileValidationError",
    "Finished",
    "Format",
    "Layer",
    "Limits",
    "Metadata",
    "Opened",
    "Options",
    "Page",
    "PageRead",
    "Part",
    "Probe",
    "Progress",
    "Properties",
    "Reference",
    "RepairError",
    "RepairedCopy",
    "Run",
    "Severity",
    "Source",
    "Status",
    "Table",
    "UnsupportedDocumentFormatError",
    "Verdict",
    "check",
    "compare",
    "extract",
    "from_json",
    "repair",
    "stream",
    "tables",
    "to_chunks",
    "to_json",
    "to_markdown",
    "to_outline",
    "warn",
]
