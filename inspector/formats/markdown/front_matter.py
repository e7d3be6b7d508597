"""The YAML at the top of a Markdown file, as the document's properties."""

from __future__ import annotations

import yaml

from inspector.model import Properties

# Repeating a value of this many characters costs little more than its alias does.
_SHORT_VALUE = 100
_PROPERTY_KEYS = {
    "title": "title",
    "author": "author",
    "authors": "author",
    "date": "created",
    "created": "created",
    "modified": "modified",
    "updated": "modified",
    "lang": "language",
    "language": "language",
}


def read_front_matter(content: str) -> Properties | None:
    try:
        # The base loader keeps every value as written: `no` stays Norwegian, and a date stays a date's text.
        values = yaml.load(content, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        return None
    if not isinstance(values, dict):
        return None
    known, extra = {}, []
    seen: set[int] = set()
    for key, value in values.items():
        if name := _PROPERTY_KEYS.get(key.lower()):
            known[name] = _flatten(value, seen) or None
        else:
            extra.append((key, _flatten(value, seen)))
    return Properties(**known, extra=tuple(extra))


def _flatten(value: object, seen: set[int]) -> str:
    """A value on one line. What is long or nested is given once, because YAML's aliases can multiply it without end."""
    if isinstance(value, str) and len(value) <= _SHORT_VALUE:
        return value.strip()
    if id(value) in seen:
        return "…"
    seen.add(id(value))
    if isinstance(value, dict):
        return ", ".join(f"{_flatten(key, seen)}: {_flatten(item, seen)}" for key, item in value.items())
    if isinstance(value, list):
        return ", ".join(_flatten(item, seen) for item in value)
    return str(value).strip()
