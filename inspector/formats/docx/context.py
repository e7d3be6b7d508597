"""What the readers of a Word file share: the document, the current story, and what an element inherits."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from inspector.checks.visibility import Role, layer_of
from inspector.formats.docx.content_controls import ContentControls
from inspector.formats.docx.deferred_rows import DeferredRows
from inspector.formats.docx.fields import FieldStack
from inspector.formats.docx.formatting.colours import page_colour, theme_roles
from inspector.formats.docx.formatting.run_format import RunFormats, TextSurface
from inspector.formats.docx.formatting.styles import WordStyles
from inspector.formats.docx.formatting.table_styles import TableStyles
from inspector.formats.docx.markup import child, is_on
from inspector.formats.docx.numbering.counters import ListCounters
from inspector.formats.docx.numbering.definitions import NumberingDefinitions
from inspector.formats.docx.origins import RunOrigins
from inspector.formats.docx.placement.measuring import Formatting
from inspector.formats.docx.placement.scene import Scene, Scenes
from inspector.formats.docx.stories.comment_anchors import commented_texts
from inspector.formats.ooxml.drawing.pictures import PictureReader
from inspector.formats.ooxml.markup import Element, W
from inspector.formats.ooxml.package import PackagePart
from inspector.formats.ooxml.theme import read_theme
from inspector.model import Block, DocumentWarning, Layer, Options, Run, Style
from inspector.model.reasons import Reason

# A nested element may move its text to a layer with a higher number, but not to one with a lower number.
_PRECEDENCE = {Layer.HIDDEN: 1, Layer.DELETED: 2, Layer.REDACTED: 3}


class PendingNote(NamedTuple):
    """A footnote, endnote or comment that has been read, and will be put at the end of its section."""

    items: list[StoryItem]


# What the readers yield. A warning is about the block before it.
StoryItem = Block | DocumentWarning | PendingNote


class ReadContext(NamedTuple):
    """What an element's text inherits from the element's ancestors."""

    story: Story
    surface: TextSurface
    layer: Layer = Layer.BODY
    reason: Reason | None = None
    detail: str | None = None
    link: str | None = None
    nested: bool = False  # The element's blocks will be merged into a table or a note.

    def in_layer(self, layer: Layer, reason: Reason | None, detail: str | None = None) -> ReadContext:
        """Text that is already hidden, deleted or redacted never becomes more visible."""
        if _PRECEDENCE.get(layer, 0) < _PRECEDENCE.get(self.layer, 0):
            return self
        return self._replace(layer=layer, reason=reason, detail=detail)

    def unseen(self, reason: Reason) -> ReadContext:
        """The context of text that a reader cannot read for this reason. The visibility policy gives the layer."""
        return self.in_layer(layer_of(reason), reason)

    def make_run(self, text: str, source: str, style: Style | None = None) -> Run:
        # Keyword arguments would slow the reading of a long document by several per cent.
        box, confidence, left_out, original = None, None, False, None
        return Run(
            text, self.layer, box, source, style, confidence, self.reason, left_out, self.link, original, self.detail
        )


class NoteReference(NamedTuple):
    mark: str  # What stands in the text, such as `[1]`.
    items: list[StoryItem]  # The note itself, the first time that it is referred to.


class NestedReaders(NamedTuple):
    """Paragraphs hold notes and text boxes, which hold paragraphs. Passing their readers avoids circular imports."""

    blocks: Callable[[Element, ReadContext, str], Iterator[StoryItem]]
    note: Callable[[Element, ReadContext], NoteReference]
    alt_chunk: Callable[[Element, ReadContext, str], Iterator[StoryItem]]


class WordDocument:
    """A package's main part with its styles, numbering and settings, and the state of the reading."""

    def __init__(
        self,
        main: PackagePart,
        options: Options,
        pictures: PictureReader,
        readers: NestedReaders,
        origins: RunOrigins | None,
        deferred: DeferredRows,
    ) -> None:
        self.deferred = deferred
        self.main, self.options, self.pictures, self.readers, self.origins = main, options, pictures, readers, origins
        settings = main.related("settings", holds_text=False)
        self.settings = settings.root if settings else None
        self.theme = theme = read_theme(main.related("theme", holds_text=False), theme_roles(self.settings))
        self.styles = WordStyles(main.related("styles"), theme)
        self.numbering = NumberingDefinitions(main.related("numbering"), self.styles)
        self.run_formats, self.table_styles = RunFormats(self.styles), TableStyles(self.styles)
        self.paper = TextSurface(page_colour(main.root, self.settings, theme))
        self.controls = ContentControls(main)
        self.comments = main.related("comments")
        self.commented = commented_texts(main.root, self.comments.root) if self.comments else {}
        self.section = 0  # The index of the section being read.
        self.reported_tags: set[str] = set()  # Unknown elements that already have a warning.

    @cached_property
    def sections(self) -> list[Element]:
        """Each section's `w:sectPr`, without the earlier versions that tracked changes keep."""
        earlier = set(self.main.root.iterfind(f".//{W}sectPrChange/{W}sectPr"))
        return [section for section in self.main.root.iter(W + "sectPr") if section not in earlier]

    @cached_property
    def headers_and_footers(self) -> dict[str, PackagePart]:
        """Their parts, by the ids of their relationships."""
        ids = [key for key, one in self.main.relationships.items() if one.kind in ("header", "footer")]
        return {key: part for key in ids if (part := self.main.follow(key))}

    @property
    def facing_pages(self) -> bool:
        """Whether odd and even pages have different headers and footers."""
        return is_on(child(self.settings, "evenAndOddHeaders"))

    @cached_property
    def scenes(self) -> Scenes:
        formatting = Formatting(self.styles, self.run_formats, self.table_styles, self.numbering, self.paper)
        return Scenes(self.main, self.sections, list(self.headers_and_footers.values()), formatting, self.facing_pages)


@dataclass(frozen=True, slots=True)
class Story:
    """Word's name for one flow of text: the body, a header, a text box, or all notes of one kind."""

    document: WordDocument
    part: PackagePart
    counters: ListCounters
    fields: FieldStack
    scene: Scene | None  # None if no shape can lie over or behind its text.
    role: Role  # What its hidden text is to the document.

    @staticmethod
    def of_part(document: WordDocument, part: PackagePart, role: Role = Role.CONTENT) -> Story:
        counters = ListCounters(document.numbering)
        document.controls.refresh(part.root)
        return Story(document, part, counters, FieldStack(counters), document.scenes.of_part(part), role)

    def for_text_box(self) -> Story:
        """A text box continues the lists of the text around it, but is outside any field that is open there."""
        return replace(self, fields=FieldStack(self.counters))

    @property
    def name(self) -> str:
        return self.part.name.rpartition("/")[2]
