"""Reads a Word package from start to end: headers and footers, the body, then the remaining notes and warnings."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from inspector.formats.docx.content.alt_chunks import read_alt_chunk
from inspector.formats.docx.content.blocks import read_blocks
from inspector.formats.docx.context import NestedReaders, ReadContext, Story, StoryItem, WordDocument
from inspector.formats.docx.deferred_rows import DeferredRows
from inspector.formats.docx.markup import REVISIONS, child
from inspector.formats.docx.origins import RunOrigins
from inspector.formats.docx.postprocessing.block_sequence import join_code
from inspector.formats.docx.postprocessing.heading_inference import infer_headings, marks_headings
from inspector.formats.docx.recovery import parse_whole
from inspector.formats.docx.stories.headers_footers import read_headers_and_footers
from inspector.formats.docx.stories.notes import NoteReader
from inspector.formats.ooxml.drawing.pictures import PictureReader
from inspector.formats.ooxml.markup import W, local_name
from inspector.formats.ooxml.package import Package, PackagePart
from inspector.formats.ooxml.parsing import ParsedXml
from inspector.formats.ooxml.warnings import reason_warning
from inspector.model import (
    DOCUMENT,
    Block,
    Code,
    DocumentReadError,
    DocumentWarning,
    Options,
    Severity,
    UnsupportedDocumentFormatError,
)
from inspector.model.reasons.office import UnreadOfficeContent
from inspector.model.reasons.word import WordWarning

_OTHER_FORMATS = {"workbook": "an Excel spreadsheet", "presentation": "a PowerPoint presentation"}


def _main_part(package: Package, parse: Callable[[bytes], ParsedXml]) -> PackagePart:
    main_name = package.related_name(package.relationships(""), "officeDocument", "word/document.xml")
    main = package.parsed_part(main_name, parse) if main_name else None
    name = "workbook" if "xl/workbook.bin" in package else local_name(main.root) if main else None
    if name in _OTHER_FORMATS:
        raise UnsupportedDocumentFormatError(f"The file is {_OTHER_FORMATS[name]}, which is not a supported format.")
    if main is None or child(main.root, "body") is None:
        cause = package.warnings[-1].message if package.warnings else ""
        raise DocumentReadError(f"The file is damaged: it has no body of text. {cause}".strip())
    return main


class WordReader:
    def __init__(
        self, package: Package, options: Options, pictures: PictureReader, origins: RunOrigins | None = None
    ) -> None:
        def read_word(inner: Package) -> Iterator[StoryItem]:
            return WordReader(inner, options, pictures).read()

        self._notes = NoteReader()
        readers = NestedReaders(read_blocks, self._notes.read_reference, partial(read_alt_chunk, read_word))
        deferred = DeferredRows()
        main = _main_part(package, deferred.parse_part if origins is None else parse_whole)  # A repair edits the tree.
        self.document = WordDocument(main, options, pictures, readers, origins, deferred)

    def _with_warnings(self, items: Iterable[StoryItem]) -> Iterator[StoryItem]:
        """Put each warning that the package has collected after the block that was being read at the time."""
        waiting = self.document.main.package.warnings
        for item in items:
            yield item
            if waiting and isinstance(item, Block):
                yield from waiting
                waiting.clear()

    def _stories(self) -> Iterator[StoryItem]:
        document = self.document
        yield from self._with_warnings(read_headers_and_footers(document))
        context = ReadContext(Story.of_part(document, document.main), document.paper)
        if (scene := context.story.scene) and scene.needs_whole_tree:
            document.deferred.restore(document.main)
        for body in document.main.root.iterchildren(W + "body"):
            items = self._with_warnings(join_code(read_blocks(body, context, context.story.name)))
            yield from items if marks_headings(document) else infer_headings(items)
        yield from self._notes.remaining(context)

    def read(self) -> Iterator[StoryItem]:
        main = self.document.main
        revised = False
        for item in self._stories():
            yield item
            revised = revised or (isinstance(item, DocumentWarning) and item.code is Code.TRACKED_CHANGES)
        yield from main.package.warnings
        if not revised and (self.document.deferred.has_revisions or next(main.root.iter(*REVISIONS), None) is not None):
            yield reason_warning(Code.TRACKED_CHANGES, WordWarning.OTHER_REVISIONS, reference=DOCUMENT)
        if main.has_macros:
            yield reason_warning(
                Code.UNREAD_CONTENT, UnreadOfficeContent.MACROS, severity=Severity.INFO, reference=DOCUMENT
            )
