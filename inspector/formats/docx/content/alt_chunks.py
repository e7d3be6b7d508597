"""`w:altChunk`: content in another format that Word merges into the text on opening (ECMA-376 part 1, 17.17.2.1)."""

from __future__ import annotations

import io
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from inspector.formats.docx.context import ReadContext, StoryItem
from inspector.formats.ooxml.markup import Element, R
from inspector.formats.ooxml.package import Package
from inspector.formats.ooxml.warnings import reason_warning
from inspector.intake.file_types import ZIP_SIGNATURE
from inspector.model import (
    Block,
    BlockKind,
    Code,
    DocumentExtractionError,
    DocumentLimitError,
    DocumentReadError,
    Layer,
    Run,
)
from inspector.model.reasons.word import WordWarning

_RTF = b"{\\rtf"
# Merged reports embed files that embed files. Deeper nesting serves only to exhaust the reader.
_MAX_NESTING = 4


def embedded_package(package: Package, name: str, data: bytes) -> Package:
    """A part that is itself a Word or RTF file."""
    if len(package.route) >= _MAX_NESTING:
        raise DocumentReadError("It is nested too deeply.")
    if data.startswith(_RTF):
        from inspector.formats.libreoffice.conversion import convert

        data = convert(data, "rtf", package.scratch, package.budget.limits).read_bytes()
    return Package(io.BytesIO(data), package.budget, package.scratch, (*package.route, name))


def _read_items(
    package: Package, name: str, read_word: Callable[[Package], Iterable[StoryItem]]
) -> Iterable[StoryItem]:
    data, kind = package.read(name), package.content_type(name)
    if data.startswith((ZIP_SIGNATURE, _RTF)):
        return read_word(embedded_package(package, name, data))
    from inspector.formats.decoding import decode
    from inspector.formats.html import read_markup
    from inspector.formats.html.markup import decode_page

    if kind in ("message/rfc822", "multipart/related") or name.lower().endswith((".mht", ".mhtml")):
        return read_markup(decode_page(data, archived=True).markup)
    if "html" in kind or name.lower().endswith((".htm", ".html", ".xhtml")):
        return read_markup(data)
    if kind == "text/plain" or name.lower().endswith(".txt"):
        return [Block(BlockKind.PARAGRAPH, (Run(line),)) for line in decode(data).text.split("\n") if line.strip()]
    raise DocumentReadError("Its format is not known.")


def read_alt_chunk(
    read_word: Callable[[Package], Iterable[StoryItem]], element: Element, context: ReadContext, source: str
) -> Iterator[StoryItem]:
    part = context.story.part
    if (relationship := part.target(element.get(R + "id"))) is None:
        return
    try:
        if relationship.external:
            raise DocumentReadError("It is kept in another file.")
        items = list(_read_items(part.package, relationship.target, read_word))
    except DocumentLimitError:
        raise
    except DocumentExtractionError as error:
        warning = reason_warning(Code.UNREAD_CONTENT, WordWarning.UNREAD_ALT_CHUNK, relationship.target)
        yield replace(warning, message=f"{warning.message} {error.message}")
        return

    def in_context(run: Run) -> Run:
        run = run._replace(source=source)
        if run.layer is not Layer.BODY:
            return run
        origin = run if run.reason else context
        return run._replace(layer=context.layer, reason=origin.reason, detail=origin.detail)

    for item in items:
        yield item._replace(runs=tuple(map(in_context, item.runs))) if isinstance(item, Block) else item
