"""What is known about a file, as the names and values that the window and the reports list."""

from __future__ import annotations

import re
from collections import Counter
from datetime import datetime

from inspector.model.document import ExtractedDocument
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


def metadata_rows(document: ExtractedDocument) -> list[tuple[str, str]]:
    """The names and values of what is known about the file."""
    about = document.metadata
    kind = " ".join(filter(None, [about.format_name, about.version]))
    size = None if about.size_bytes is None else file_size(about.size_bytes)
    own = [part for part in document.all_parts if not part.reference.attachments]
    filled = sum(bool(part.text) for part in own)
    with_text = "" if about.part_count is None or filled == about.page_count else f" ({filled:,} with text)"
    kinds = Counter(part.reference.kind for part in own)
    amounts = {
        "Sections": kinds[PartKind.SECTION],
        "Sheets": kinds[PartKind.SHEET],
        "Slides": kinds[PartKind.SLIDE],
        "Attachments": len(document.attachments),
    }
    rows = [
        ("Format", ", ".join(filter(None, [kind, size]))),
        ("Pages", about.page_count and f"{about.page_count:,}{with_text}"),
        *((name, number and f"{number:,}") for name, number in amounts.items()),
        ("Characters", about.character_count is not None and f"{about.character_count:,}"),
        ("Title", about.title),
        ("Author", about.author),
        ("Producer", about.producer),
        ("Created", _date(about.created)),
        ("Modified", _date(about.modified)),
        ("Language", about.language),
        ("Encoding", about.encoding),
        *((_field_title(name), value) for name, value in about.extra),
        ("SHA-256", about.sha256),
    ]
    return [(name, str(value)) for name, value in rows if value]
