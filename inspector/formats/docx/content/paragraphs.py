"""A paragraph as a block: its kind, its level and its number."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from inspector.formats.docx.content.page_numbers import leave_out_page_phrases
from inspector.formats.docx.content.runs import RunCollector
from inspector.formats.docx.content.traversal import INLINE, content_children, revised_by
from inspector.formats.docx.context import ReadContext, StoryItem
from inspector.formats.docx.formatting.properties import ParagraphProperties, paragraph_properties
from inspector.formats.docx.formatting.styles import heading_level
from inspector.formats.docx.markup import REMOVALS
from inspector.formats.docx.numbering.counters import ListMarker
from inspector.formats.docx.numbering.definitions import LIST_LEVELS
from inspector.formats.ooxml.markup import Element, W
from inspector.formats.ooxml.unseen_text import unseen_text_warnings
from inspector.model import Block, BlockKind, Layer, Run
from inspector.model.phrases import quote
from inspector.model.reasons.revisions import Revision
from inspector.model.reasons.visibility import Hidden
from inspector.model.reasons.word import WordBlock, WordText

_RUN = W + "r"
_CODE_STYLE = re.compile(r"(source ?)?code( ?(block|listing|sample))?|html preformatted|preformatted text|macro")


class _BlockType(NamedTuple):
    kind: BlockKind
    level: int | None = None
    reason: WordBlock | None = None
    detail: str | None = None


_LIST_ITEMS = {
    depth: _BlockType(BlockKind.LIST_ITEM, depth, WordBlock.LIST_NUMBERING) for depth in range(1, LIST_LEVELS + 1)
}


@lru_cache(maxsize=256)
def _type_of_style(name: str) -> _BlockType:
    """What a style's name alone says about its paragraphs."""
    if not name:
        return _BlockType(BlockKind.PARAGRAPH)
    paragraph, name = _BlockType(BlockKind.PARAGRAPH, None, WordBlock.STYLE, quote(name)), name.lower()
    if name == "title":
        return paragraph._replace(kind=BlockKind.HEADING, level=1)
    if name.endswith("caption"):
        return paragraph._replace(kind=BlockKind.CAPTION)
    return paragraph._replace(kind=BlockKind.CODE) if _CODE_STYLE.fullmatch(name) else paragraph


class ParagraphReader:
    """Reads a `w:p`, and any following ones that Word shows as part of the same paragraph."""

    def __init__(self, element: Element, context: ReadContext, source: str) -> None:
        self._properties = properties = paragraph_properties(element, context.story.document.theme)
        self._style = context.story.document.styles.of_paragraph(properties.get("style"))
        self._context, self._source = context, source
        self._collector = RunCollector(properties.get("style"), source, context.story.document.origins)
        self._heading_level = heading_level(properties, self._style)
        self._marker: ListMarker | None = None
        self._counted = False  # The paragraph has been counted in its list, if it has one.
        # These three describe the element that was read last.
        self._mark_deleted = self._drop_cap = self._stray_run = False
        self._read(element, context, properties)

    def join(self, element: Element, context: ReadContext) -> None:
        """Add the content of the next element, for which `can_join` holds."""
        properties = paragraph_properties(element, context.story.document.theme)
        self._collector.continue_in(properties.get("style"))
        self._read(element, context, properties)

    def _read(self, element: Element, context: ReadContext, properties: ParagraphProperties) -> None:
        collector, story = self._collector, context.story
        if shading := properties.get("shading", self._style.paragraph.get("shading")):
            context = context._replace(surface=context.surface.shaded(shading))
        if properties.get("clipped", self._style.paragraph.get("clipped")):
            context = context._replace(surface=context.surface._replace(clipped=True))
        mark_context = revised_by(properties["mark"], context) if "mark" in properties else context
        self._mark_deleted = mark_context.layer is Layer.DELETED
        self._drop_cap, self._stray_run = properties.get("drop_cap", False), element.tag == _RUN
        # Count the paragraph before its content, so that text boxes and fields in it get later numbers.
        if not self._counted and self._is_counted(element, properties):
            self._counted, self._marker = True, self._next_marker()
        # Some programs put a run or an equation where a paragraph belongs.
        collector.read([(element, context)] if element.tag in INLINE else content_children(element, context))
        if story.fields.open:
            collector.runs += story.fields.end_paragraph()
        if "ends_section" in properties:
            story.document.section += 1

    def _is_counted(self, element: Element, properties: ParagraphProperties) -> bool:
        """Word numbers neither a deleted paragraph nor one that holds only a section break."""
        if not self._mark_deleted and "ends_section" not in properties:
            return True
        kept = (run for run in element.iter(_RUN) if next(run.iterancestors(*REMOVALS), None) is None)
        return self._context.layer is not Layer.DELETED and any(run.find(W + "t") is not None for run in kept)

    def _next_marker(self) -> ListMarker | None:
        own, inherited, story = self._properties, self._style.paragraph, self._context.story
        list_id = own.get("list_id", inherited.get("list_id"))
        if not list_id:
            return None
        depth = own.get("list_level")
        if depth is None:
            depth = story.document.numbering.depth_of_style(list_id, self._style.numbered_as)
        return story.counters.next(list_id, inherited.get("list_level", 0) if depth is None else depth)

    @property
    def joins_next(self) -> bool:
        """True for a drop cap, a stray run, or text whose paragraph mark is deleted, unless it is a heading."""
        return ((self._mark_deleted and self._counted) or self._drop_cap or self._stray_run) and not self._heading_level

    def can_join(self, element: Element) -> bool:
        """Whether the next element can be joined to this paragraph without losing its heading level or its number."""
        if self._stray_run:
            return element.tag == _RUN
        properties = paragraph_properties(element, self._context.story.document.theme)
        style = self._context.story.document.styles.of_paragraph(properties.get("style"))
        numbered = properties.get("list_id", style.paragraph.get("list_id"))
        return element.tag == W + "p" and not heading_level(properties, style) and bool(self._marker or not numbered)

    def _block_type(self) -> _BlockType:
        by_style = _type_of_style(self._style.name)
        if self._heading_level:
            if "outline_level" in self._properties:
                return _BlockType(BlockKind.HEADING, self._heading_level, WordBlock.OWN_OUTLINE_LEVEL)
            return _BlockType(BlockKind.HEADING, self._heading_level, WordBlock.STYLE_OUTLINE_LEVEL, by_style.detail)
        if self._marker and self._marker.text and by_style.kind is not BlockKind.HEADING:
            return _LIST_ITEMS[self._marker.depth]
        return by_style

    def _marker_run(self, marker: ListMarker) -> Run:
        """A number or bullet has the format of the paragraph mark, and is hidden with it."""
        context, runs = self._context, self._collector.runs
        mark_format = self._collector.run_format(self._properties.get("mark"), context)
        shows_text = any(run.layer is context.layer and run.text.strip() for run in runs)
        if marker.hidden or (mark_format.unseen is Hidden.FORMATTED and not shows_text):
            context = context.unseen(Hidden.FORMATTED)
        elif mark_format.struck_out and not shows_text:
            context = context.in_layer(Layer.DELETED, Revision.STRUCK_OUT)
        elif marker.bullet and not shows_text:  # A bullet alone says nothing, so it takes the layer of its text.
            first = next(run for run in runs if run.text.strip())
            context = context.in_layer(first.layer, first.reason, first.detail)
        return context.make_run(marker.text + " ", self._source, mark_format.style)

    def finish(self) -> list[StoryItem]:
        """The paragraph's block, its warnings, and what is anchored in it."""
        collector, marker, context = self._collector, self._marker, self._context
        runs, block_type = collector.finish(), self._block_type()
        kind, level = block_type.kind, block_type.level
        has_text = bool(runs) and (not runs[0].text.isspace() or any(run.text.strip() for run in runs))
        if marker and (not marker.text or (marker.bullet and not has_text)):
            marker = None
        if not has_text and not marker and kind is not BlockKind.CODE:
            return collector.anchored
        warnings = unseen_text_warnings(runs, context.story.role) if collector.has_reasons else ()
        if context.layer is Layer.FURNITURE and any(run.left_out for run in runs):
            runs = leave_out_page_phrases(runs)
        shown_marker = title = None
        if marker:
            runs = [self._marker_run(marker), *runs]
            shown_marker = marker.text if runs[0].layer is context.layer else None
        if kind is BlockKind.HEADING and not has_text:
            kind, level = BlockKind.PARAGRAPH, None
        elif kind is BlockKind.HEADING and any(run.reason is WordText.NOTE_MARK for run in runs):
            title = "".join(
                run.text for run in runs if run.layer is context.layer and run.reason is not WordText.NOTE_MARK
            )
        block = Block(
            kind,
            tuple(runs),
            level,
            marker=shown_marker,
            title=title,
            reason=block_type.reason,
            detail=block_type.detail,
        )
        return [block, *warnings, *collector.anchored]
