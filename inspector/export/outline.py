"""The sections as nested YAML."""

from __future__ import annotations

import yaml

from inspector.export.joined_text import JoinedText
from inspector.export.sections import Section, sections
from inspector.model import ExtractedDocument, Reference

# So wide that no line is folded, and the content can be searched as it stands.
_WIDTH = 2**30


class _Dumper(yaml.CSafeDumper):
    pass


def _text(dumper: _Dumper, text: str) -> yaml.ScalarNode:
    # A title such as `1e3` or `08` is text to YAML 1.1 and a number to 1.2, so it is always quoted.
    style = "|" if "\n" in text else "'" if text[:1] in "+-.0123456789" else None
    return dumper.represent_scalar("tag:yaml.org,2002:str", str(text), style)


_Dumper.add_representer(str, _text)
_Dumper.add_representer(Reference, _text)


def _entry(section: Section, text: JoinedText) -> dict[str, object]:
    body = section.body
    return {
        "title": section.title,
        "level": section.level,
        "references": text.section_references(section),
        "content": text.document.text[body[0].start : section.end] if body else "",
        "children": [_entry(child, text) for child in section.children],
    }


def to_outline(document: ExtractedDocument) -> str:
    text = JoinedText(document)
    entries = [_entry(section, text) for section in sections(text.document, text.blocks) if len(section.titles) < 2]
    return yaml.dump(entries, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=_WIDTH)
