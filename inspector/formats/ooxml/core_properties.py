"""A package's core and extended properties: its title, author, dates and producer."""

from __future__ import annotations

from datetime import datetime

from inspector.formats.ooxml.markup import local_name
from inspector.formats.ooxml.package import Package
from inspector.formats.signing import container_signatures
from inspector.model import Properties

_EXTRA = ("subject", "keywords", "description", "category", "lastModifiedBy", "Company", "Manager")
# Programs that have no date to store write the start of their calendar, 1601 or 1899.
_FIRST_REAL_YEAR = 1900


def _stored_values(package: Package) -> dict[str, str]:
    relationships = package.relationships("")
    parts = (
        package.related(relationships, "core-properties", "docProps/core.xml", holds_text=False),
        package.related(relationships, "extended-properties", "docProps/app.xml", holds_text=False),
    )
    return {local_name(one): text for part in parts if part for one in part.root if (text := (one.text or "").strip())}


def _iso_date(text: str | None) -> str | None:
    try:
        date = datetime.fromisoformat(text or "")
    except ValueError:
        return None
    return date.isoformat() if date.year >= _FIRST_REAL_YEAR else None


def read_core_properties(package: Package) -> Properties:
    values = _stored_values(package)
    return Properties(
        title=values.get("title"),
        author=values.get("creator"),
        created=_iso_date(values.get("created")),
        modified=_iso_date(values.get("modified")),
        producer=values.get("Application"),
        language=values.get("language"),
        extra=tuple((name, values[name]) for name in _EXTRA if name in values) + container_signatures(package.names),
    )
