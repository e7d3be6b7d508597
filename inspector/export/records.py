"""The shape of the JSON. The encoder and the schema both follow from these; a field with a default may be absent.

`python -m inspector.export.records > docs/schema.json` writes the schema, with the descriptions given here.
"""

from __future__ import annotations

import re
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from inspector.model import BlockKind, Code, Layer, Severity, Status, Verdict, references

Edges = Annotated[
    tuple[float, float, float, float],
    Meta(description="Left, top, right and bottom, in points from the top left of the page as displayed."),
]
ReferenceText = Annotated[str, Meta(pattern=references.PATTERN)]


class _JsonRecord(msgspec.Struct, omit_defaults=True, gc=False):
    pass


class StyleRecord(_JsonRecord):
    """How a run is drawn, as far as its format tells."""

    font: str | None = None
    size: float | None = None
    colour: Annotated[int | None, Meta(description="0xRRGGBB")] = None
    bold: bool = False
    italic: bool = False
    monospace: bool = False
    render_mode: int | None = None
    engine: Annotated[str | None, Meta(description="The parser or recogniser that supplied the text.")] = None


class RunRecord(_JsonRecord):
    """A stretch of text in one layer and one place. Redacted words are `[redacted]` unless that layer is included."""

    text: str
    raw: Annotated[str, Meta(description="The text before cleaning.")]
    layer: Layer
    box: Edges | None
    source: Annotated[int | str | None, Meta(description="Where there are no pages: its line or its element.")]
    style: StyleRecord | None = None
    confidence: Annotated[float | None, Meta(description="From 0 to 1, for recognised text.")] = None
    reason: Annotated[str | None, Meta(description="A code for why it is in its layer.")] = None
    explanation: Annotated[str | None, Meta(description="The reason as a sentence.")] = None
    left_out: Annotated[bool, Meta(description="Furniture that `text` omits.")] = False
    link: str | None = None


class CellRecord(_JsonRecord):
    """A table's cell. Rows and columns count from 0, and its runs are the block's from `start` up to `stop`."""

    row: int
    column: int
    row_span: int
    column_span: int
    header: bool
    box: Edges | None
    start: int
    stop: int
    text: str


class AxesRecord(_JsonRecord):
    """Where a table lies on its sheet: the sheet's number, from 1, for each of the table's rows and columns."""

    rows: list[int]
    columns: list[int]
    hidden_rows: list[int] = []
    hidden_columns: list[int] = []


class BlockRecord(_JsonRecord):
    """A heading, paragraph, table or the like."""

    id: str
    kind: BlockKind
    text: str
    start: Annotated[int | None, Meta(description="Where its text starts in the document's, in code points.")]
    box: Edges | None
    runs: list[RunRecord]
    cells: list[CellRecord] | None = None
    level: Annotated[int | None, Meta(description="A heading's level or a list item's depth, from 1.")] = None
    marker: Annotated[str | None, Meta(description="The bullet or number that a list item starts with.")] = None
    inferred: Annotated[bool, Meta(description="A heading that was recognised by its formatting alone.")] = False
    reason: Annotated[str | None, Meta(description="A code for why it has its kind.")] = None
    explanation: Annotated[str | None, Meta(description="The reason as a sentence.")] = None
    picture: Annotated[str | None, Meta(description="The file that --images saved its picture to.")] = None
    continues: Annotated[str | None, Meta(description="The id of the earlier block that it carries on.")] = None
    tight: Annotated[bool, Meta(description="No empty line comes before it, or no space if it continues one.")] = False
    title: Annotated[str | None, Meta(description="A heading's title, where that is not its text.")] = None
    opens_part: Annotated[str | None, Meta(description="The title of the selection that it starts.")] = None
    axes: AxesRecord | None = None


class PartRecord(_JsonRecord):
    """A page, a section, or the text before the first heading."""

    reference: ReferenceText
    text: str
    page_number: int | None
    section_title: str | None
    heading_level: int | None
    blocks: list[BlockRecord]


class PageRecord(_JsonRecord):
    """A page of a PDF or an image, with or without text."""

    number: int
    label: str | None
    verdict: Verdict | None
    width: float | None
    height: float | None
    recognised: bool


class WarningRecord(_JsonRecord):
    """A warning."""

    code: Code
    severity: Severity
    reference: ReferenceText
    message: str
    remedy: str
    boxes: list[Edges]
    block: str | None
    reason: Annotated[str | None, Meta(description="A code for its cause; its own code if it has only one.")] = None
    id: Annotated[str, Meta(description="It stays the same while the warning's place and words do.")] = ""


class FontRecord(_JsonRecord):
    """A font of a PDF, and what the checks made of it."""

    name: str
    embedded: bool
    unicode_map: bool
    pages: list[int]
    verdict: str


class FailureRecord(_JsonRecord):
    """Why the file could not be read."""

    code: Literal["unsupported", "unreadable", "encrypted", "limit"]
    message: str
    remedy: str
    limit: str | None = None


class MetadataRecord(_JsonRecord):
    """What is not known is null or absent. Dates are in ISO 8601."""

    original_name: str
    kind: str | None
    media_type: str | None
    size_bytes: int | None
    sha256: str | None
    part_count: int | None
    page_count: int | None
    character_count: int | None
    title: str | None = None
    author: str | None = None
    created: str | None = None
    modified: str | None = None
    producer: str | None = None
    language: str | None = None
    encoding: str | None = None
    version: str | None = None
    extra: dict[str, str] = {}


class AttachmentRecord(_JsonRecord):
    """A child document. Its parts and warnings are among its parent's."""

    reference: ReferenceText
    name: str
    status: Status
    error: FailureRecord | None
    metadata: MetadataRecord
    pages: list[PageRecord] = []
    fonts: list[FontRecord] = []
    markdown: Annotated[str | None, Meta(description="A Markdown file's own markup, without its unseen text.")] = None


class DocumentRecord(_JsonRecord):
    """What `inspector extract --format json` writes. That of `inspector check` has no text and no parts."""

    schema: Literal[1]
    path: str
    status: Status
    error: FailureRecord | None
    metadata: MetadataRecord
    pages: list[PageRecord]
    warnings: list[WarningRecord]
    fonts: list[FontRecord] = []
    attachments: list[AttachmentRecord] = []
    include: Annotated[list[Layer], Meta(description="The layers that were added to the text.")] = []
    text: Annotated[str | None, Meta(description="The texts of the parts, joined by an empty line.")] = None
    parts: list[PartRecord] | None = None
    empty_parts: Annotated[list[PartRecord] | None, Meta(description="Parts without text, but not empty pages.")] = None
    markdown: Annotated[str | None, Meta(description="A Markdown file's own markup, without its unseen text.")] = None


def _published_name(record: re.Match[str]) -> str:
    """Version 1 of the schema names each record without the suffix, and calls a warning `Finding`."""
    return "Finding" if record["name"] == "Warning" else record["name"]


def schema() -> str:
    generated = {"$schema": "https://json-schema.org/draft/2020-12/schema", **msgspec.json.schema(DocumentRecord)}
    text = msgspec.json.format(msgspec.json.encode(generated), indent=1).decode()
    return re.sub(r'(?P<name>\w+)Record(?=")', _published_name, text)


if __name__ == "__main__":
    print(schema())
