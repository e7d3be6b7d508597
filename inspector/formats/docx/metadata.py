"""A Word file's metadata: its core properties, language and media type."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from itertools import islice

from inspector.formats.docx.formatting.styles import WordStyles
from inspector.formats.docx.markup import REVISIONS, child, value
from inspector.formats.ooxml.core_properties import read_core_properties
from inspector.formats.ooxml.markup import W
from inspector.formats.ooxml.package import PackagePart
from inspector.model import Properties
from inspector.model.document import ExtraProperty
from inspector.text.scripts import HAN, LATIN, script_of

# This many runs, each cut to this length, are a few pages: enough to tell the language.
_SAMPLED_RUNS, _SAMPLED_CHARACTERS = 300, 100
# The attribute of `w:lang` that applies to each script. Other scripts use `w:val`.
_LANGUAGE_ATTRIBUTES = {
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


def _language(main: PackagePart, styles: WordStyles) -> str | None:
    """The proofing language of most of the opening text. A run has up to three, for different scripts."""
    amounts: Counter[str | None] = Counter()
    for run in islice(main.root.iter(W + "r"), _SAMPLED_RUNS):
        text = run.findtext(W + "t", "")[:_SAMPLED_CHARACTERS]
        if script := script_of(text):
            style = value(next(run.iterancestors(W + "p"), None), "pPr/pStyle")
            candidates = child(run, "rPr/lang"), styles.of_paragraph(style).languages, styles.languages
            names = (one.get(W + _LANGUAGE_ATTRIBUTES.get(script, "val")) for one in candidates if one is not None)
            name = next(filter(None, names), "zxx")
            # Programs often leave their template's English on text in another script.
            unknown = name in ("zxx", "x-none") or (name.startswith("en") and script != LATIN)
            amounts[None if unknown else name] += len(text)
    return max(amounts, key=lambda name: amounts[name], default=None)


def read_metadata(main: PackagePart, styles: WordStyles) -> Properties:
    core, content_type = read_core_properties(main.package), main.package.content_type(main.name)
    media_type = next((media_type for sign, media_type in _MEDIA_TYPES.items() if sign in content_type), None)
    authors = "; ".join(dict.fromkeys(filter(None, (one.get(W + "author") for one in main.root.iter(*REVISIONS)))))
    extra = (*core.extra, (ExtraProperty.CHANGED_BY.value, authors)) if authors else core.extra
    return replace(core, language=_language(main, styles) or core.language, media_type=media_type, extra=extra)
