"""What is known about a file, as the names and values that the window and the reports list."""

from __future__ import annotations

import re
from collections import Counter
from datetime import datetime

from inspector.model.document import ExtractedDocument, Metadata
from inspector.model.phrases import file_size
from inspector.model.references import PartKind


def _date(text: str | None) -> str | None:
    try:
        moment = datetime.fromisoformat(text or "")
    except ValueError:
        return text
    return f"{moment.day} {moment:%B %Y}"


def _field_title(name: str) -> str:
    """`Last modified by` for `lastModifiedBy` or `last_modified_by`."""
    words = re.sub(r"(?<=[a-z])[A-Z](?=[a-z])", lambda capital: f" {capital[0].lower()}", name).replace("_", " ")
    return words[:1].upper() + words[1:]


def format_and_size(metadata: Metadata) -> str:
    """`PDF 1.7, 1.8 MB`."""
    kind = " ".join(filter(None, [metadata.format_name, metadata.version]))
    size = None if metadata.size_bytes is None else file_size(metadata.size_bytes)
    return ", ".join(filter(None, [kind, size]))


def metadata_rows(document: ExtractedDocument) -> list[tuple[str, str]]:
    """The names and values of what is known about the file."""
    metadata = document.metadata
    own = [part for part in document.all_parts if not part.reference.attachments]
    filled = sum(bool(part.text) for part in own)
    with_text = "" if metadata.part_count is None or filled == metadata.page_count else f" ({filled:,} with text)"
    kinds = Counter(part.reference.kind for part in (() if metadata.page_count else own))
    amounts = {
        "Sections": kinds[PartKind.SECTION],
        "Sheets": kinds[PartKind.SHEET],
        "Slides": kinds[PartKind.SLIDE],
        "Attachments": len(document.attachments),
    }
    rows = [
        ("Format", format_and_size(metadata)),
        ("Pages", metadata.page_count and f"{metadata.page_count:,}{with_text}"),
        *((name, number and f"{number:,}") for name, number in amounts.items()),
        ("Characters", metadata.character_count is not None and f"{metadata.character_count:,}"),
        ("Title", metadata.title),
        ("Author", metadata.author),
        ("Producer", metadata.producer),
        ("Created", _date(metadata.created)),
        ("Modified", _date(metadata.modified)),
        ("Language", metadata.language),
        ("Encoding", metadata.encoding),
        *((_field_title(name), value) for name, value in metadata.extra),
        ("SHA-256", metadata.sha256),
    ]
    return [(name, str(value)) for name, value in rows if value]
