"""Headers and footers (ECMA-376 part 1, 17.10)."""

from __future__ import annotations

from collections.abc import Iterator

from inspector.checks.visibility import Role
from inspector.formats.docx.context import ReadContext, Story, StoryItem, WordDocument
from inspector.formats.docx.markup import child, is_on
from inspector.formats.ooxml.markup import R, W, local_name
from inspector.formats.ooxml.package import PackagePart
from inspector.model import Block, BlockKind, Layer
from inspector.model.reasons.visibility import Hidden
from inspector.model.reasons.word import WordText


def _in_use(document: WordDocument) -> dict[str, bool]:
    """For each header's or footer's id, whether a page shows it. A section inherits the kinds that it does not set."""
    facing = document.facing_pages
    current: dict[tuple[str, str], str] = {}
    used: dict[str, bool] = {}
    for section in document.sections:
        for reference in section.iterchildren(W + "headerReference", W + "footerReference"):
            current[local_name(reference), reference.get(W + "type", "default")] = reference.get(R + "id", "")
        shown = {"even": facing, "first": is_on(child(section, "titlePg"))}
        for (_, pages), key in current.items():
            used[key] = used.get(key) or shown.get(pages, True)
    return used


def _read_part(document: WordDocument, part: PackagePart, shown: bool) -> Iterator[StoryItem]:
    """One that no page shows is a template's leftover: its text is hidden, but that is only information."""
    reason = WordText.FOOTER if part.root.tag == W + "ftr" else WordText.HEADER
    story = Story.of_part(document, part, Role.CONTENT if shown else Role.ARTEFACT)
    context = ReadContext(story, document.paper, Layer.FURNITURE, reason)
    for item in document.readers.blocks(
        part.root, context if shown else context.unseen(Hidden.UNUSED_HEADER), story.name
    ):
        if isinstance(item, Block) and item.kind is BlockKind.HEADING:
            yield item._replace(kind=BlockKind.PARAGRAPH, level=None, title=None, reason=reason, detail=None)
        else:
            yield item


def read_headers_and_footers(document: WordDocument) -> Iterator[StoryItem]:
    """All headers, then all footers."""
    used = _in_use(document)
    for key in used.keys() - document.main.relationships.keys():
        document.main.target(key)  # Reports the missing relationship.
    parts = document.headers_and_footers
    for key in sorted((key for key in used if key in parts), key=lambda key: parts[key].root.tag == W + "ftr"):
        yield from _read_part(document, parts[key], used[key])
