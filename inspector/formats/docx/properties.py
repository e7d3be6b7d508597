"""What a Word file says about itself."""

from __future__ import annotations

from collections import Counter
from datetime import datetime
from itertools import islice

from inspector.formats.docx.markup import W, child, local_name, value
from inspector.formats.docx.package import Package, Part
from inspector.formats.docx.styles import Styles
from inspector.model import Properties
from inspector.text.scripts import HAN, LATIN, script_of

_EXTRA = ("subject", "keywords", "description", "category", "lastModifiedBy", "Company")
# Writers that know no date store the start of their calendar, 1601 or 1899.
_FIRST_REAL_YEAR = 1900
# A few pages tell the language.
_SAMPLED_RUNS, _SAMPLED_CHARACTERS = 300, 100
_LANGUAGE_SLOTS = {
    HAN: "eastAsia",
    "Hangul": "eastAsia",
    "Arabic": "bidi",
    "Hebrew": "bidi",
    "Thai": "bidi",
    "Devanagari": "bidi",
}
_MEDIA_TYPES = {
    "wordprocessingml.template": "application/vnd.openxmlformats-officedocument.wordprocessingml.template",
    "document.macroEnabled": "application/vnd.ms-word.document.macroEnabled.12",
    "template.macroEnabled": "application/vnd.ms-word.template.macroEnabled.12",
}


def _values(package: Package) -> dict[str, str]:
    relations = package.relations("")
    parts = (
        package.related(relations, "core-properties", "docProps/core.xml", holds_text=False),
        package.related(relations, "extended-properties", "docProps/app.xml", holds_text=False),
    )
    return {local_name(one): text for part in parts if part for one in part.root if (text := (one.text or "").strip())}


def _date(text: str | None) -> str | None:
    try:
        date = datetime.fromisoformat(text or "")
    except ValueError:
        return None
    return date.isoformat() if date.year >= _FIRST_REAL_YEAR else None


def _language(main: Part, styles: Styles) -> str | None:
    """The proofing language of most of the opening text. A run names three, for different scripts."""
    amounts: Counter[str | None] = Counter()
    for run in islice(main.root.iter(W + "r"), _SAMPLED_RUNS):
        text = run.findtext(W + "t", "")[:_SAMPLED_CHARACTERS]
        if script := script_of(text):
            style = value(next(run.iterancestors(W + "p"), None), "pPr/pStyle")
            settings = child(run, "rPr/lang"), styles.of_paragraph(style).languages, styles.languages
            names = (one.get(W + _LANGUAGE_SLOTS.get(script, "val")) for one in settings if one is not None)
            name = next(filter(None, names), "zxx")
            # Generators leave their template's English on text in any script.
            unknown = name in ("zxx", "x-none") or (name.startswith("en") and script != LATIN)
            amounts[None if unknown else name] += len(text)
    return max(amounts, key=lambda name: amounts[name], default=None)


def read_properties(main: Part, styles: Styles) -> Properties:
    values, content_type = _values(main.package), main.package.content_type(main.name)
    return Properties(
        title=values.get("title"),
        author=values.get("creator"),
        created=_date(values.get("created")),
        modified=_date(values.get("modified")),
        producer=values.get("Application"),
        language=_language(main, styles) or values.get("language"),
        media_type=next((media_type for sign, media_type in _MEDIA_TYPES.items() if sign in content_type), None),
        extra=tuple((name, values[name]) for name in _EXTRA if name in values),
    )
