"""Document Inspector: extracts a document's text, and says where that text is wrong and why."""

import os

from inspector.lazy_imports import TYPE_CHECKING, lazy_names

# PyMuPDF's layout model and the OCR engine load onnxruntime, which reports usage unless told not to before its import.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

__version__ = "0.5.0"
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

# Every worker imports this package, and the command does before it starts one, so each name loads on first use.
if TYPE_CHECKING:
    from inspector.api.comparing import compare
    from inspector.api.exporting import from_json, tables, to_chunks, to_json, to_markdown, to_outline
    from inspector.api.reading import check, extract, stream
    from inspector.api.repairing import repair
    from inspector.comparison import Cause, CauseCount, Comparison, ComparisonEngine, Difference, DifferenceKind
    from inspector.export.chunks import Chunk
    from inspector.export.tables import Table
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
    from inspector.repairs import Change, RepairedCopy, RepairError
else:
    _SOURCES = {
        "api.comparing": ["compare"],
        "api.exporting": ["from_json", "tables", "to_chunks", "to_json", "to_markdown", "to_outline"],
        "api.reading": ["check", "extract", "stream"],
        "api.repairing": ["repair"],
        "comparison": ["Cause", "CauseCount", "Comparison", "ComparisonEngine", "Difference", "DifferenceKind"],
        "export.chunks": ["Chunk"],
        "export.tables": ["Table"],
        "formats.registry": ["Format"],
        "intake": ["Probe", "Source"],
        "pipeline": ["Event", "Finished", "Opened", "PageRead", "Progress"],
        "repairs": ["Change", "RepairedCopy", "RepairError"],
    }
    # All other names are the model's.
    __getattr__ = lazy_names(__name__, {"model": __all__, **_SOURCES})


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
