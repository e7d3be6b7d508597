"""Footnotes, endnotes and comments (ECMA-376 part 1, 17.11 and 17.13.4)."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import dropwhile

from inspector.checks.comments import comment_label
from inspector.checks.visibility import PAPER
from inspector.formats.docx.content.nested_blocks import BlockMerger
from inspector.formats.docx.context import NoteReference, PendingNote, ReadContext, Story, StoryItem, WordDocument
from inspector.formats.docx.formatting.run_format import TextSurface
from inspector.formats.docx.markup import child, value
from inspector.formats.docx.numbering.definitions import number_format
from inspector.formats.ooxml.list_numbers import write_number
from inspector.formats.ooxml.markup import ON_VALUES, Element, W, integer, local_name
from inspector.model import Block, BlockKind, Layer
from inspector.model.reasons.visibility import Hidden
from inspector.model.reasons.word import WordText

_KINDS = {"footnote": WordText.FOOTNOTE, "endnote": WordText.ENDNOTE, "comment": WordText.COMMENT}
_DEFAULT_FORMATS = {"footnote": "decimal", "endnote": "lowerRoman"}


class _NoteSeries:
    """The notes of one kind."""

    def __init__(self, document: WordDocument, kind: str) -> None:
        part = document.comments if kind == "comment" else document.main.related(kind + "s")
        self._document, self._kind, self._story = document, kind, Story.of_part(document, part) if part else None
        notes = part.root.iterchildren(W + kind) if part else ()
        # Notes of other types are the separator lines above the notes.
        self.unread = {one.get(W + "id"): one for one in notes if one.get(W + "type", "normal") == "normal"}
        self.marks: dict[str | None, str] = {}
        self._count, self._section = 0, 0

    def mark(self, reference: Element, context: ReadContext) -> str:
        """The mark for the text. It is empty for a custom mark, which is ordinary text, and for a deleted note."""
        key = reference.get(W + "id")
        custom = reference.get(W + "customMarkFollows") in ON_VALUES
        if (
            self._kind in _DEFAULT_FORMATS
            and key not in self.marks
            and not custom
            and context.layer is not Layer.DELETED
        ):
            self.marks[key] = f"[{self._next_number()}]"
        return self.marks.get(key, "")

    def _next_number(self) -> str:
        document, name = self._document, self._kind + "Pr"
        section = document.sections[document.section] if document.section < len(document.sections) else None
        own, default = child(section, name), child(document.settings, name)
        if (
            document.section != self._section
            and (value(own, "numRestart") or value(default, "numRestart")) == "eachSect"
        ):
            self._count = 0
        self._count, self._section = self._count + 1, document.section
        start = integer(value(own, "numStart") or value(default, "numStart")) or 1
        form = number_format(own) or number_format(default) or _DEFAULT_FORMATS[self._kind]
        return write_number(start + self._count - 1, form, document.styles.language)

    def read_note(self, key: str | None, mark: str, anchor: ReadContext) -> list[StoryItem]:
        """A note is read once, however often it is referred to."""
        element = self.unread.pop(key, None)
        if element is None or self._story is None:
            return []
        # Comments stand beside the page, so its colour is not behind them.
        surface = TextSurface(PAPER) if self._kind == "comment" else self._document.paper
        context = ReadContext(self._story, surface, Layer.NOTE, _KINDS[self._kind], nested=True)
        if anchor.layer in (Layer.HIDDEN, Layer.DELETED):
            context = context.in_layer(anchor.layer, anchor.reason, anchor.detail)
        source, merger = f"{self._story.name}/{self._kind}[@id={key}]", BlockMerger()
        runs = merger.merge(self._document.readers.blocks(element, context, source), context.layer)
        if not runs:
            return [PendingNote(merger.finish(None))]
        if comment := self._kind == "comment":
            mark = comment_label(element.get(W + "author"))
        if mark:
            first, *others = list(dropwhile(lambda run: run.text.isspace(), runs)) or runs
            runs = [context.make_run(mark + " ", source), first._replace(text=first.text.lstrip()), *others]
        kind = BlockKind.COMMENT if comment else BlockKind.FOOTNOTE
        return [PendingNote(merger.finish(Block(kind, tuple(runs), marker=mark or None, reason=_KINDS[self._kind])))]


class NoteReader:
    def __init__(self) -> None:
        self._series: dict[str, _NoteSeries] = {}

    def _of(self, kind: str, context: ReadContext) -> _NoteSeries:
        if kind not in self._series:
            self._series[kind] = _NoteSeries(context.story.document, kind)
        return self._series[kind]

    def read_reference(self, reference: Element, context: ReadContext) -> NoteReference:
        kind = local_name(reference).removesuffix("Reference")
        series = self._of(kind, context)
        mark = series.mark(reference, context)
        # Word allows a comment in a note, but nothing deeper. Deeper notes are left for `remaining`.
        container = local_name(context.story.part.root)
        nested = container == "comments" or (container in ("footnotes", "endnotes") and kind != "comment")
        return NoteReference(mark, [] if nested else series.read_note(reference.get(W + "id"), mark, context))

    def remaining(self, body: ReadContext) -> Iterator[StoryItem]:
        """Notes that nothing refers to. Word shows no such footnote, but a reply to a comment may lack an anchor."""
        for kind in _KINDS:
            series = self._of(kind, body)
            unseen = body.unseen(Hidden.UNREFERENCED_NOTE)
            for key in list(series.unread):
                mark = series.marks.get(key, "")
                yield from series.read_note(key, mark, body if mark or kind == "comment" else unseen)
